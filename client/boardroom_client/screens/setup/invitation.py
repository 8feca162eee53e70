"""The link that brings friends to a table, and who can use it."""

from functools import partial

import pygame
from pygame import Rect

from boardroom_client.hosting.guest_access import GuestAddress
from boardroom_client.hosting.invitation_text import invitation_text, own_source
from boardroom_client.net.addresses import Reach, reach_of
from boardroom_client.screens.dialogs.text_dialog import TextDialog
from boardroom_client.session.table_session import TableSession
from boardroom_client.ui import theme
from boardroom_client.ui.controls import Ui
from boardroom_client.ui.overlays import Item, Overlays, dialog_buttons, dialog_frame
from boardroom_client.ui.text_field import TextField
from boardroom_client.ui.widgets import ESCAPE, Button, panel
from boardroom_protocol.links import Link
from boardroom_protocol.text import game_title
from boardroom_protocol.words import _

HEIGHT = 268
_BODY_HEIGHT = 196


def _reach_words(reach: Reach) -> tuple[str, str, str, str]:
    """Its icon, colour, sentence and name."""
    return {
        Reach.THIS_COMPUTER: ("server", theme.WARN, _("Only this computer can use this link."), _("This computer")),
        Reach.NETWORK: ("lan", theme.FOCUS, _("Only people on this network can join."), _("This network")),
        Reach.VPN: ("lock", theme.FOCUS, _("Only people in the same VPN can join."), _("VPN")),
        Reach.INTERNET: ("globe", theme.GOOD, _("Friends anywhere can join."), _("Internet")),
    }[reach]


def draw_invitation(ui: Ui, rect: Rect, overlays: Overlays, table: TableSession) -> None:
    panel(ui, rect)
    ui.canvas.text(_("Invite friends"), theme.SUBHEADING, theme.TEXT, (rect.left + 20, rect.top + 32))
    _draw_password_note(ui, (rect.right - 20, rect.top + 31), overlays, table)
    _draw_body(ui, Rect(rect.left + 20, rect.top + 52, rect.width - 40, rect.height - 72), overlays, table)


def height_for(table: TableSession) -> int:
    return HEIGHT if table.is_hosted_here else HEIGHT - 52


def invite(overlays: Overlays, table: TableSession) -> None:
    table.let_guests_in()
    overlays.dialog = _InvitationDialog(overlays, table)


def copy_link(overlays: Overlays, table: TableSession) -> None:
    _copy(overlays, table, str(table.link), _("Link copied. Your friends paste it under Join."))


def _copy_invitation(overlays: Overlays, table: TableSession, link: Link, reach: str) -> None:
    text = invitation_text(
        game_title(table.snapshot.game), link, reach, own_source(), has_password=_needs_password(table)
    )
    _copy(overlays, table, text, _("Invitation copied. Send it to your friends."))


def _copy(overlays: Overlays, table: TableSession, text: str, success: str) -> None:
    if _needs_password(table):
        success += " " + _("Tell them the password too.")
    overlays.copy(text, success, _("Pass this link on yourself: {link}", link=table.link))
    table.link_was_copied = True


def _needs_password(table: TableSession) -> bool:
    return table.is_hosted_here and table.connector.own_server.has_password


class _InvitationDialog:
    def __init__(self, overlays: Overlays, table: TableSession) -> None:
        self._overlays = overlays
        self._table = table

    def handle(self, event: pygame.Event) -> bool:
        return False

    def draw(self, ui: Ui) -> None:
        body = dialog_frame(ui, _("Invite friends"), 460, _BODY_HEIGHT - HEIGHT + height_for(self._table))
        _draw_password_note(ui, (body.right, body.top - 28), self._overlays, self._table)
        _draw_body(ui, body, self._overlays, self._table)
        dialog_buttons(ui, body, [Button(_("Close"), self._overlays.close, keys=ESCAPE, least_width=104)])


def _draw_body(ui: Ui, rect: Rect, overlays: Overlays, table: TableSession) -> None:
    canvas, link = ui.canvas, table.link
    if link is None:
        canvas.paragraph(_why_no_link(table), theme.BODY, theme.MUTED, rect.topleft, rect.width)
        ui.redraw(1)
        return
    address = table.guest_access.chosen if table.is_hosted_here else None
    icon, colour, words = _reach_words(address.reach if address else reach_of(link.host))[:3]
    if address and address.is_typed and address.reach is Reach.INTERNET:
        colour, words = theme.WARN, _("Anywhere, if port {port} is forwarded.", port=link.port)
    canvas.icon(icon, (rect.left + 9, rect.top + 11), 18, colour)
    canvas.text(words, theme.BODY, theme.TEXT, (rect.left + 26, rect.top + 11), room=rect.width - 26)
    field = Rect(rect.left, rect.top + 32, rect.width, 56)
    canvas.box(field, theme.WINDOW, theme.LINE)
    start, rest = str(link).rsplit("/", 1)
    canvas.text(f"{start}/", theme.SMALL_BOLD, theme.TEXT, (field.left + 12, field.top + 18), room=field.width - 24)
    canvas.text(rest, theme.HINT, theme.MUTED, (field.left + 12, field.top + 38), room=field.width - 24)
    row = Rect(rect.left, field.bottom + 12, rect.width, theme.BUTTON_HEIGHT)
    left = row.move_to(width=round(row.width * 0.56))
    invite = partial(_copy_invitation, overlays, table, link, words)
    Button(_("Copy invitation"), invite, icon="copy", tip=_("The link, and how to install Boardroom")).draw(ui, left)
    right = row.move_to(width=row.width - left.width - theme.GAP, right=row.right)
    Button(_("Copy link"), partial(copy_link, overlays, table)).draw(ui, right)
    if address is not None:
        _draw_addresses(ui, row.move(0, row.height + theme.GAP), overlays, table, address)


def _draw_password_note(ui: Ui, midright: tuple[int, int], overlays: Overlays, table: TableSession) -> None:
    if not _needs_password(table):
        return
    command = f'boardroom-server serve --no-password --data "{table.connector.own_server.folder}"'
    why = _(
        "This computer's games have been put behind a password, and stay behind it. To lift it, close Boardroom, "
        "and run this once: {command}",
        command=command,
    )
    explain = partial(overlays.tell, _("Your guests need the password"), why)
    button = Button(_("Needs password"), explain, icon="lock", tip=_("Your guests must give it to join"))
    button.draw(ui, Rect(0, 0, max(176, button.width), 30).move_to(midright=midright))


def _draw_addresses(ui: Ui, rect: Rect, overlays: Overlays, table: TableSession, chosen: GuestAddress) -> None:
    guest_access = table.guest_access
    if guest_access.is_asking_router:
        Button(_("Asking your router…"), None, icon="hourglass").draw(ui, rect)
        ui.redraw(0.2)
        return
    items: list[Item | None] = [
        Item(
            f"{_reach_words(address.reach)[3]} · {address.link.host}",
            partial(guest_access.choose, address),
            _reach_words(address.reach)[0],
            address == chosen,
        )
        for address in guest_access.addresses
    ]
    items += [None, Item(_("Type an address…"), partial(_ask_for_address, overlays, table), "pencil")]
    if guest_access.open_port is None:
        items.append(Item(_("Open my router's port…"), partial(_ask_to_open, overlays, table), "globe"))
    else:
        items.append(Item(_("Close my router's port"), guest_access.close_router, "close"))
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


def _why_no_link(table: TableSession) -> str:
    if not table.is_shared:
        return _("Only this computer can reach the table. Set a seat to Open to get a link for your friends.")
    if table.connector.own_server.port_for_guests is None:
        return _("Opening the table to your network…")
    return _("This computer is on no network, so nobody can join. The link appears when you connect it.")
