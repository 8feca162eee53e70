"""What closing the window would do to other people, and the question that goes with it."""

from boardroom_client.hosting.guest_access import GuestAccess
from boardroom_client.hosting.own_server import OwnServer
from boardroom_client.profile.profile import Profile
from boardroom_client.session.table_session import TableSession
from boardroom_client.ui.controls import Action
from boardroom_client.ui.overlays import Overlays
from boardroom_protocol.seats import Status
from boardroom_protocol.words import _


def ask_before_closing(
    overlays: Overlays,
    profile: Profile,
    own_server: OwnServer,
    guest_access: GuestAccess,
    table: TableSession | None,
    close: Action,
) -> bool:
    """Returns whether there is anything to ask."""
    server = own_server

    def stop() -> None:
        server.dismiss()
        close()

    def keep() -> None:
        server.is_kept = True
        close()

    is_waiting = table is not None and table.has_arrived and table.snapshot.status == Status.WAITING
    closes = table if table is not None and is_waiting and table.is_creator and not table.waits_without_us else None
    hosted = [saved for saved in profile.tables if saved.link is None and saved.shared]
    if server.is_ours_and_open and any(closes is None or saved.table != closes.snapshot.table for saved in hosted):
        text = _(
            "Your guests' games are on this computer. Every move is saved either way.\n"
            "Keep it running: they play on, for as long as this computer is awake. It stops by itself an hour after "
            "the last one has left, unless a long clock is running.\n"
            "Stop the server: their games wait until you open Boardroom and press Resume."
        )
        if guest_access.tunnel.link is not None:
            text += "\n" + _("The tunnel and its link last as long as the server runs.")
        if guest_access.open_port is not None:
            text += "\n" + _("A kept server's port on the router stays open for 12 hours. Some routers never close it.")
        overlays.ask(_("Keep the server running?"), text, {_("Stop the server"): stop, _("Keep it running"): keep})
    elif closes is not None and closes.has_guests:
        text = _("The game has not started, so the table closes too, and your guests are told.")
        overlays.confirm(_("Close the table?"), text, _("Close Boardroom"), stop)
    else:
        return False
    return True
