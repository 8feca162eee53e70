"""The end of every game's menu."""

from functools import partial

from boardroom_client.phrases import duration
from boardroom_client.profile.profile import Profile
from boardroom_client.screens.dialogs.moving import move_out
from boardroom_client.screens.dialogs.settings_dialog import open_settings
from boardroom_client.screens.history.saving import save_table
from boardroom_client.screens.history.sources import of_table
from boardroom_client.screens.screen import Navigator
from boardroom_client.screens.setup.invitation import copy_link, invite
from boardroom_client.screens.table.pausing import clock_items
from boardroom_client.session.table_session import TableSession
from boardroom_client.ui.overlays import Item, Overlays
from boardroom_protocol.seats import Status
from boardroom_protocol.words import _, pgettext


def table_items(overlays: Overlays, profile: Profile, navigator: Navigator, table: TableSession) -> list[Item]:
    is_over = table.snapshot.status == Status.FINISHED
    source = of_table(table.server, table.snapshot.table, seq=0 if is_over else None)
    items = [
        *clock_items(table),
        Item(_("Settings…"), partial(open_settings, overlays, profile, table), "gear"),
        Item(pgettext("verb", "Replay") if is_over else _("Look back"), partial(navigator.replay, source), "history"),
    ]
    if table.snapshot.offers.export:
        items.append(Item(_("Save to a file"), partial(save_table, overlays, table), "save"))
    if table.is_hosted_here and not is_over:
        items.append(Item(_("Invite friends…"), partial(invite, overlays, table), "people"))
    if table.link:
        items.append(Item(_("Copy link"), partial(copy_link, overlays, table), "copy"))
    if table.is_member and not is_over:
        items.append(Item(_("Move to another device…"), partial(move_out, overlays, table), "swap"))
    if not table.is_member or is_over:
        return [*items, Item(_("Go home"), navigator.go_home, "home")]
    return [*items, Item(_("Save and go home"), partial(_save_and_go, overlays, navigator, table), "home")]


def _save_and_go(overlays: Overlays, navigator: Navigator, table: TableSession) -> None:
    terms, others = table.snapshot.terms, table.chat_state.people.keys() - {table.player}
    plays_on = table.snapshot.you and any(seat.player in others for seat in table.snapshot.seats)
    navigator.go_home()
    if plays_on and terms.grace is not None and not terms.is_long:
        overlays.notify(
            _("The others play on. After {time} a bot plays for you, until you resume.", time=duration(terms.grace))
        )
