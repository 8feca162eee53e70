"""The choice of the address that goes into a host's links, and the ways to one that works from other homes."""

from functools import partial

from pygame import Rect

from boardroom_client.hosting.guest_access import GuestAddress
from boardroom_client.screens.dialogs.text_dialog import TextDialog
from boardroom_client.session.table_session import TableSession
from boardroom_client.ui import theme
from boardroom_client.ui.controls import Ui
from boardroom_client.ui.overlays import Item, Overlays
from boardroom_client.ui.text_field import TextField
from boardroom_client.ui.widgets import Button
from boardroom_protocol.addresses import Reach
from boardroom_protocol.local import find_cloudflared
from boardroom_protocol.words import _

_GET_CLOUDFLARED = "github.com/cloudflare/cloudflared"


def reach_words(reach: Reach) -> tuple[str, str, str, str]:
    """Its icon, colour, sentence and name."""
    return {
        Reach.THIS_COMPUTER: ("server", theme.WARN, _("Only this computer can use this link."), _("This computer")),
        Reach.NETWORK: ("lan", theme.FOCUS, _("Only people on this network can join."), _("This network")),
        Reach.VPN: ("lock", theme.FOCUS, _("Only people in the same VPN can join."), _("VPN")),
        Reach.INTERNET: ("globe", theme.GOOD, _("Friends anywhere can join."), _("Internet")),
    }[reach]


def draw_addresses(ui: Ui, rect: Rect, overlays: Overlays, table: TableSession, chosen: GuestAddress) -> None:
    guest_access = table.guest_access
    if guest_access.is_asking_router:
        Button(_("Asking your router…"), None, icon="hourglass").draw(ui, rect)
        ui.redraw(0.2)
        return
    tunnel = guest_access.tunnel
    if tunnel.status.state == "opening":
        cancel = [Item(_("Close the tunnel"), tunnel.close, "close")]
        return overlays.draw_chooser(ui, rect, _("Opening the tunnel…"), cancel, "hourglass")
    items: list[Item | None] = [
        Item(
            f"{reach_words(address.reach)[3]} · {address.link.host}",
            partial(guest_access.choose, address),
            reach_words(address.reach)[0],
            address == chosen,
        )
        for address in guest_access.addresses
    ]
    if tunnel.link is None:
        items += [None, Item(_("Open a tunnel…"), partial(_ask_for_tunnel, overlays, table), "globe")]
    else:
        items += [None, Item(_("Close the tunnel"), tunnel.close, "close")]
    if guest_access.open_port is None:
        items.append(Item(_("Open my router's port…"), partial(_ask_to_open, overlays, table), "globe"))
    else:
        items.append(Item(_("Close my router's port"), guest_access.close_router, "close"))
    items.append(Item(_("Type an address…"), partial(_ask_for_address, overlays, table), "pencil"))
    label = _("Friends in other homes?") if chosen.reach is Reach.NETWORK else _("Change the address")
    overlays.draw_chooser(ui, rect, label, items)


def _ask_for_address(overlays: Overlays, table: TableSession) -> None:
    advice = _(
        "The name or address at which your friends reach this computer. From the internet, your router must "
        "forward TCP port {port} to it. Add :PORT if the outer port is another.",
        port=table.connector.own_server.port_for_guests,
    )
    field = TextField(_("Such as me.example.org"), table.connector.profile.settings.typed_address, 260)
    overlays.dialog = TextDialog(overlays, _("Your address"), advice, field, table.guest_access.choose_typed)


def _ask_to_open(overlays: Overlays, table: TableSession) -> None:
    behind = overlays.dialog

    def open_port() -> None:
        overlays.dialog = behind
        table.guest_access.open_router()

    text = _(
        "Boardroom asks your router, by UPnP, to pass one port on to this computer until you close Boardroom. "
        "Anyone on the internet can then reach your server, but a private table still takes its link."
    )
    overlays.confirm(_("Open your router's port?"), text, _("Open the port"), open_port)


def _ask_for_tunnel(overlays: Overlays, table: TableSession) -> None:
    behind = overlays.dialog

    def open_tunnel() -> None:
        overlays.dialog = behind
        table.guest_access.tunnel.open()

    if find_cloudflared() is None:
        text = _(
            "A tunnel needs Cloudflare’s free program cloudflared, and no account. Install it, then try again.\n"
            "On Windows, run: {windows}\nOn macOS, run: {mac}\nFor Linux, see {site}",
            windows="winget install Cloudflare.cloudflared",
            mac="brew install cloudflared",
            site=_GET_CLOUDFLARED,
        )
        return overlays.interrupt(_("First install cloudflared"), text)
    text = _(
        "You get an https link that works from anywhere, until your server stops.\n"
        "Cloudflare carries the traffic, and can read it: moves, chat, names and passwords.\n"
        "It is a free service for trials, which can drop at any time.\n"
        "Anyone with the address can reach your server, but a private table still takes its link."
    )
    overlays.confirm(_("Open a tunnel through Cloudflare?"), text, _("Open the tunnel"), open_tunnel)
