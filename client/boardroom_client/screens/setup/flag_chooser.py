"""Picking a free flag at a table that has not started."""

from functools import partial

import pygame
from pygame import Rect

from boardroom_client.phrases import flag_names
from boardroom_client.session.table_session import TableSession
from boardroom_client.ui import theme
from boardroom_client.ui.controls import Ui
from boardroom_client.ui.overlays import Overlays, dialog_buttons, dialog_frame
from boardroom_client.ui.widgets import ESCAPE, Button
from boardroom_protocol.requests import PickFlag
from boardroom_protocol.seats import FLAGS
from boardroom_protocol.words import _

_COLUMNS, _TILE = 4, (118, 104)


def draw_flag_button(ui: Ui, rect: Rect, overlays: Overlays, table: TableSession, seat: int) -> None:
    """Call it before drawing a seat's flag in `rect`. It is a button only if this player can change that flag."""
    if seat not in table.snapshot.you or not table.snapshot.offers.flags:
        return
    label, show = _("Change flag"), partial(setattr, overlays, "dialog", FlagChooser(overlays, table, seat))
    ui.canvas.box(rect, theme.BUTTON_HOVER if ui.place(label, rect, show, tip=label) else theme.BUTTON, theme.LINE)
    ui.canvas.icon("down", (rect.right - 10, rect.bottom - 10), 12, theme.MUTED)


class FlagChooser:
    def __init__(self, overlays: Overlays, table: TableSession, seat: int) -> None:
        self._overlays, self._table, self._seat = overlays, table, seat

    def handle(self, event: pygame.Event) -> bool:
        return False

    def draw(self, ui: Ui) -> None:
        across, down = (side + theme.GAP for side in _TILE)
        size = (_COLUMNS * across - theme.GAP + 56, len(FLAGS) // _COLUMNS * down - theme.GAP)
        body = dialog_frame(ui, _("Pick a flag"), *size)
        for number, (flag, name) in enumerate(flag_names().items()):
            row, column = divmod(number, _COLUMNS)
            self._draw_tile(ui, Rect((body.left + column * across, body.top + row * down), _TILE), flag, name)
        dialog_buttons(ui, body, [Button(_("Cancel"), self._overlays.close, keys=ESCAPE, least_width=104)])

    def _draw_tile(self, ui: Ui, rect: Rect, flag: str, name: str) -> None:
        snapshot, canvas = self._table.snapshot, ui.canvas
        holder = next((number for number, seat in enumerate(snapshot.seats) if seat.flag == flag), None)
        is_free, is_own = flag in snapshot.offers.flags, holder == self._seat
        is_hovered = ui.place(name, rect, partial(self._pick, flag) if is_free else None) and is_free
        fill = theme.BUTTON_HOVER if is_hovered else theme.BUTTON if is_free or is_own else None
        canvas.box(rect, fill, theme.MAIN if is_own else theme.LINE, 12, 2 if is_own else 1)
        canvas.flag(flag, (rect.centerx, rect.top + 42), 52, 1 if is_free or is_own else 0.3)
        words = name if holder is None or is_own else snapshot.seats[holder].name
        colour = theme.TEXT if is_free or is_own else theme.MUTED
        canvas.text(words, theme.SMALL_BOLD, colour, (rect.centerx, rect.bottom - 18), "centre", rect.width - 12)

    def _pick(self, flag: str) -> None:
        self._overlays.close()
        self._table.request(PickFlag, flag, self._seat)
