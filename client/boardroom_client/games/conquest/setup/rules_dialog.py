"""The dialog with every option of the table. Its creator can change them until the start."""

from functools import partial

import pygame
from pygame import Rect

from boardroom_client.games.conquest.setup.presets import PresetLookup, in_force, words_for
from boardroom_client.session.table_session import TableSession
from boardroom_client.ui import theme
from boardroom_client.ui.controls import Ui
from boardroom_client.ui.overlays import Item, Overlays, dialog_buttons, dialog_frame
from boardroom_client.ui.widgets import ENTER, ESCAPE, Button, Style, Tick
from boardroom_protocol import requests
from boardroom_protocol.presets import Option
from boardroom_protocol.seats import Status
from boardroom_protocol.words import _, render

_ROW, _USUAL_ROWS = 50, 8


def open_rules(overlays: Overlays, table: TableSession, presets: PresetLookup | None = None) -> None:
    overlays.dialog = RulesDialog(overlays, table, presets or PresetLookup(table))


class RulesDialog:
    def __init__(self, overlays: Overlays, table: TableSession, presets: PresetLookup) -> None:
        self._presets = presets
        self._overlays = overlays
        self._table = table

    def handle(self, event: pygame.Event) -> bool:
        return False

    def draw(self, ui: Ui) -> None:
        table, told, values = self._table, self._presets.told, in_force(self._table.snapshot)
        is_waiting = table.snapshot.status == Status.WAITING
        may_change = is_waiting and table.is_creator
        body = dialog_frame(
            ui, _("This table's rules"), 820, _ROW * (len(told.options) or _USUAL_ROWS) + 72 * is_waiting
        )
        ui.canvas.paragraph(self._presets.trouble, theme.BODY, theme.MUTED, body.topleft, body.width)
        for number, topic in enumerate(told.options):
            row = Rect(body.left, body.top + number * _ROW, body.width, _ROW - 4)
            self._draw_topic(ui, row, topic, values.get(topic.option), may_change=may_change)
        switches = [each for each in told.switches if is_waiting and each.needs.items() <= values.items()]
        for number, switch in enumerate(switches):
            option, label, meaning = switch.option, render(switch.title, switch.option), render(switch.meaning)
            rect = Rect(body.left + 16 + number * body.width // 2, body.bottom - 56, body.width // 2 - 24, 28)
            is_on = values.get(option) is True
            Tick(label, is_on, partial(self._set, option, not is_on) if may_change else None).draw(ui, rect)
            ui.canvas.text(meaning, theme.SMALL, theme.MUTED, (rect.left + 30, rect.bottom + 8), room=rect.width - 30)
        done = Button(_("Done"), self._overlays.close, Style.MAIN, keys=ENTER + ESCAPE, least_width=112)
        dialog_buttons(ui, body, [done])

    def _draw_topic(self, ui: Ui, row: Rect, topic: Option, value: object, *, may_change: bool) -> None:
        label, meaning = words_for(topic, value)
        ui.canvas.box(row, theme.ROW)
        ui.canvas.text(
            render(topic.title, topic.option), theme.BODY, theme.MUTED, (row.left + 16, row.centery), room=100
        )
        chooser = Rect(row.left + 120, row.top + 4, 152, row.height - 8)
        if may_change:
            items = [
                Item(
                    words_for(topic, each.value)[0],
                    partial(self._set, topic.option, each.value),
                    is_checked=each.value == value,
                )
                for each in topic.values
            ]
            self._overlays.draw_chooser(ui, chooser, label, items)
        else:
            ui.canvas.text(label, theme.LABEL, theme.TEXT, chooser.midleft, room=chooser.width)
        at = (chooser.right + 16, row.centery)
        ui.canvas.text(meaning, theme.SMALL, theme.TEXT, at, room=row.right - at[0] - 8)

    def _set(self, option: str, value: object) -> None:
        self._table.request(requests.SetOptions, {option: value})
