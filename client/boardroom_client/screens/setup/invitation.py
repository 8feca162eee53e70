"""The link that brings friends to a table, and who can use it."""

from functools import partial

import pygame
from pygame import Rect

from boardroom_client.phrases import shortened
from boardroom_client.screens.setup.guest_addresses import draw_addresses, reach_words
from boardroom_client.screens.table_text import map_name, rules_name
from boardroom_client.session.table_session import TableSession
from boardroom_client.ui import theme
from boardroom_client.ui.controls import Ui
from boardroom_client.ui.overlays import Overlays, dialog_buttons, dialog_frame, draw_question
from boardroom_client.ui.qr_code import draw_qr_code
from boardroom_client.ui.widgets import ESCAPE, Button, Style, Widget, panel
from boardroom_protocol.addresses import Reach, reach_of
from boardroom_protocol.formats import sentences
from boardroom_protocol.links import Link
from boardroom_protocol.requests import LetIn
from boardroom_protocol.text import game_title
from boardroom_protocol.words import _

HEIGHT = 308
_SMALL_CODE, _LARGE_CODE = 136, 288


def draw_invitation(ui: Ui, rect: Rect, overlays: Overlays, table: TableSession) -> None:
    panel(ui, rect)
    ui.canvas.text(_("Invite friends"), theme.SUBHEADING, theme.TEXT, (rect.left + 20, rect.top + 32))
    _draw_password_note(ui, (rect.right - 20, rect.top + 31), overlays, table)
    _draw_body(ui, Rect(rect.left + 20, rect.top + 52, rect.width - 40, rect.height - 72), overlays, table, _SMALL_CODE)


def height_for(table: TableSession) -> int:
    return HEIGHT if table.is_hosted_here else HEIGHT - 48


def invite(overlays: Overlays, table: TableSession) -> None:
    table.let_guests_in()
    overlays.dialog = _InvitationDialog(overlays, table)


def copy_link(overlays: Overlays, table: TableSession) -> None:
    if table.link is not None:
        _copy(overlays, table, table.link.web, _("Link copied. Your friends open it in any browser."))


def _copy_invitation(overlays: Overlays, table: TableSession, link: Link, reach: str) -> None:
    first = _("Play {game} with me, in any browser: {link}", game=game_title(table.snapshot.game), link=link.web)
    notes = [reach] * bool(reach) + [_("It will want a password: ask me for it.")] * _needs_password(table)
    if about := table.snapshot.description:
        notes.insert(0, _("The rules are {rules}, and the map is {map}.", rules=rules_name(about), map=map_name(about)))
    _copy(overlays, table, f"{first}\n{sentences(*notes)}".strip(), _("Invitation copied. Send it to your friends."))


def _copy(overlays: Overlays, table: TableSession, text: str, success: str) -> None:
    if _needs_password(table):
        success = sentences(success, _("Tell them the password too."))
    overlays.copy(text, success, _("Pass this link on yourself: {link}", link=table.link and table.link.web))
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
        body = dialog_frame(ui, _("Invite friends"), 560, height_for(self._table) - 68 + _LARGE_CODE - _SMALL_CODE)
        _draw_password_note(ui, (body.right, body.top - 28), self._overlays, self._table)
        _draw_body(ui, body, self._overlays, self._table, _LARGE_CODE)
        dialog_buttons(ui, body, [Button(_("Close"), self._overlays.close, keys=ESCAPE, least_width=104)])
        draw_join_question(ui, self._table)


def _draw_body(ui: Ui, rect: Rect, overlays: Overlays, table: TableSession, side: int) -> None:
    """`side` is the size of the code."""
    canvas, link = ui.canvas, table.link
    if link is None:
        canvas.paragraph(why_no_link(table), theme.BODY, theme.MUTED, rect.topleft, rect.width)
        ui.redraw(1)
        return
    address = table.guest_access.chosen if table.is_hosted_here else None
    reach = address.reach if address else reach_of(link.host)
    icon, colour, words = reach_words(reach)[:3]
    for_guests = "" if reach is Reach.INTERNET else words
    if address and address.is_typed and reach is Reach.INTERNET:
        colour, words = theme.WARN, _("Anywhere, if port {port} is forwarded.", port=link.port)
    elif address and address.is_tunnel and not table.guest_access.tunnel.status.has_answered:
        colour, words = theme.WARN, _("The tunnel has not answered here. Try it.")
    canvas.icon(icon, (rect.left + 9, rect.top + 11), 18, colour)
    canvas.text(words, theme.BODY, theme.TEXT, (rect.left + 26, rect.top + 11), room=rect.width - 26)
    code = Rect(rect.left, rect.top + 32, side, side)
    if side == _SMALL_CODE:
        ui.place(_("Show a larger code"), code, partial(invite, overlays, table), tip=_("Show a larger code"))
    draw_qr_code(canvas, code, link.web)
    row = Rect(code.right + 12, code.bottom - 40, rect.right - code.right - 12, 40)
    advice = _("A phone cannot reach it.") if reach is Reach.THIS_COMPUTER else _("Scan it with a phone’s camera.")
    canvas.paragraph(advice, theme.SMALL, theme.MUTED, (row.left, code.top), row.width)
    Button(_("Copy invitation"), partial(_copy_invitation, overlays, table, link, for_guests)).draw(
        ui, row.move(0, -48)
    )
    Button(_("Copy link"), partial(copy_link, overlays, table)).draw(ui, row)
    canvas.text(link.web, theme.HINT, theme.MUTED, (rect.left, code.bottom + 16), room=rect.width)
    if address is not None:
        draw_addresses(ui, Rect(rect.left, code.bottom + 32, rect.width, 40), overlays, table, address)


def draw_join_question(ui: Ui, table: TableSession) -> None:
    for person in table.asking_to_join[:1]:
        answer = partial(table.request, LetIn, person.player)
        answers: list[Widget] = [
            Button(_("Decline"), partial(answer, False)),
            Button(_("Let them in"), answer, Style.MAIN),
        ]
        ui.moment = hash(person.player)  # The next guest's question looks the same, but is another.
        title = _("{name} asks to join", name=shortened(person.name))
        draw_question(ui, ui.canvas.rect, title, _("They are on your network."), answers)
        ui.moment = 0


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


def why_no_link(table: TableSession) -> str:
    if not table.is_shared:
        return _("Only this computer can reach the table. Set a seat to Open to get a link for your friends.")
    if table.connector.own_server.port_for_guests is None:
        return _("Opening the table to your network…")
    return _("This computer is on no network, so nobody can join. The link appears when you connect it.")
