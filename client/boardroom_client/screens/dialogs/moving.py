"""Taking one's seats on a server to another device or browser, by a code."""

import time
from collections.abc import Callable
from dataclasses import replace
from functools import partial

import pygame
from pygame import Rect

from boardroom_client.net.connection import new_id
from boardroom_client.net.dialling import CannotConnect, redeem
from boardroom_client.phrases import countdown, shortened
from boardroom_client.profile.profile import Identity, Profile
from boardroom_client.screens.dialogs.text_dialog import TextDialog
from boardroom_client.screens.setup.invitation import why_no_link
from boardroom_client.session.connector import Connector
from boardroom_client.session.table_session import TableSession
from boardroom_client.ui import theme
from boardroom_client.ui.canvas import paragraph_height
from boardroom_client.ui.controls import Ui
from boardroom_client.ui.overlays import Overlays, dialog_buttons, dialog_frame
from boardroom_client.ui.qr_code import draw_qr_code
from boardroom_client.ui.text_field import TextField
from boardroom_client.ui.widgets import ESCAPE, Button
from boardroom_protocol.addresses import Reach, reach_of
from boardroom_protocol.answers import Identified
from boardroom_protocol.formats import sentences
from boardroom_protocol.links import ID_PATTERN, Link
from boardroom_protocol.requests import GetMoveCode
from boardroom_protocol.text import MAX_NAME_LENGTH, plain
from boardroom_protocol.words import _

_WIDTH, _CODE = 620, 200
_LONGEST_TOKEN = 300

Go = Callable[[Link], object]


class MoveOutDialog:
    def __init__(self, overlays: Overlays, table: TableSession) -> None:
        self._overlays, self._table, self._opened_at = overlays, table, time.monotonic()
        table.move_code = None
        table.let_guests_in()
        table.send(GetMoveCode(new_id(), table.snapshot.table if table.has_arrived else None))

    def handle(self, event: pygame.Event) -> bool:
        return False

    def draw(self, ui: Ui) -> None:
        canvas, table, move = ui.canvas, self._table, self._table.move_code
        start = table.link if table.has_arrived else table.public_link
        left = move.seconds - (time.monotonic() - self._opened_at) if move else 0
        how = _directions(start) if start else ""
        warning = _("Whoever has it can play as you. It works once, for the next {time}.", time=countdown(left))
        if table.is_hosted_here:
            warning = sentences(warning, _("Keep Boardroom open on this computer, since the game runs here."))
        room = _WIDTH - 56 - _CODE - 24
        height = sum(paragraph_height(text, theme.BODY, room) for text in (how, warning)) + 72
        body = dialog_frame(ui, _("Move to another device"), _WIDTH, max(_CODE, height))
        buttons = [Button(_("Close"), self._overlays.close, keys=ESCAPE, least_width=104)]
        if start is None and table.is_hosted_here:
            canvas.paragraph(why_no_link(table), theme.BODY, theme.MUTED, body.topleft, body.width)
        elif move is None or start is None or left <= 0:
            why = _("This code is too old. Ask for a new one.") if move and start else _("Asking for a code…")
            canvas.paragraph(why, theme.BODY, theme.MUTED, body.topleft, body.width)
        else:
            link = replace(start, move_code=move.code).web
            draw_qr_code(canvas, Rect(body.topleft, (_CODE, _CODE)), link)
            x = body.right - room
            y = body.top + canvas.paragraph(how, theme.BODY, theme.TEXT, (x, body.top), room)
            canvas.text(plain(move.code[:20]), theme.DISPLAY, theme.TEXT, (x, y + 34), room=room)
            canvas.paragraph(warning, theme.BODY, theme.MUTED, (x, y + 72), room)
            copy = partial(self._overlays.copy, link, _("Link copied. Send it only to yourself."), link)
            buttons.insert(0, Button(_("Copy private link"), copy, icon="copy"))
        dialog_buttons(ui, body, [*buttons])
        ui.redraw(0.5)


def _directions(start: Link) -> str:
    address = replace(start, table=None).web
    if reach_of(start.host) is Reach.THIS_COMPUTER:
        return _("No other device can reach {address}. Open it on this computer, and enter this code:", address=address)
    return _("Scan this with your other device. Or open {address} there, and enter this code:", address=address)


def move_out(overlays: Overlays, table: TableSession) -> None:
    overlays.dialog = MoveOutDialog(overlays, table)


def ask_for_code(overlays: Overlays, server: Link, go: Go) -> None:
    advice = _("On the device where you have played, choose “Move to another device” in the game’s menu.")
    field = TextField(_("Code"), longest=40)
    overlays.dialog = TextDialog(
        overlays, _("Enter a code"), advice, field, lambda code: go(replace(server, move_code=code))
    )


def move_in(overlays: Overlays, connector: Connector, link: Link, go: Go) -> None:
    async def fetch() -> None:
        try:
            then = partial(_offer, overlays, connector.profile, replace(link, move_code=None), await redeem(link), go)
        except CannotConnect as failure:
            then = partial(overlays.tell, _("That code does not work"), str(failure))
        connector.network.for_window.append(then)

    connector.network.run(fetch())


def _offer(overlays: Overlays, profile: Profile, link: Link, about: Identified, go: Go) -> None:
    moved = about.moved
    if moved is None or len(moved.token) > _LONGEST_TOKEN or not ID_PATTERN.fullmatch(moved.table or "-"):
        return overlays.tell(_("That code does not work"), _("Get a new one on your other device."))
    name = plain(moved.name[:MAX_NAME_LENGTH])

    def adopt() -> None:
        # Anyone can claim a server's id, so the password and addresses that went with another token are not kept.
        profile.change_identity(
            about.server, lambda old: (old if old.token == moved.token else Identity(moved.token)).at(link.url)
        )
        profile.change_settings(name=profile.settings.name or name)
        go(replace(link, table=moved.table, server=about.server))

    text = _(
        "This computer gets that player’s seats at {address}. Go on only if the code is your own.", address=link.address
    )
    if (known := profile.identities.get(about.server)) and known.token not in ("", moved.token):
        # The address that we know, since a stranger's server may claim the id of another.
        known_as = known.addresses[-1].partition("://")[2] if known.addresses else link.address
        text = sentences(
            text, _("It gives up any seats that it has had as someone else at {address}.", address=known_as)
        )
    overlays.confirm(_("Play here as {name}?", name=shortened(name)), text, _("Play here"), adopt)
