"""The dialog with every option of the table. Its creator can change them until the start."""

from functools import partial

import pygame
from pygame import Rect

from boardroom_client.games.conquest.model.option_text import TOPICS, Topic
from boardroom_client.session.table_session import TableSession
from boardroom_client.ui import theme
from boardroom_client.ui.controls import Ui
from boardroom_client.ui.overlays import Item, Overlays, dialog_buttons, dialog_frame
from boardroom_client.ui.widgets import ENTER, ESCAPE, Button, Style, Tick
from boardroom_protocol import requests
from boardroom_protocol.codec import convert
from boardroom_protocol.conquest.options import Rules
from boardroom_protocol.conquest.views import View
from boardroom_protocol.seats import Status

_ROW = 50
_TICKS = (
    ("always_most", "Always defend with the most", "Attacks never wait for the defender."),
    ("always_go_on", "Always go on", "Skips the vote on placing the armies again."),
)


def rules_of(table: TableSession) -> Rules:
    return convert(table.snapshot.view, View, "view").rules


class RulesDialog:
    def __init__(self, overlays: Overlays, table: TableSession) -> None:
        self._overlays = overlays
        self._table = table

    def handle(self, event: pygame.Event) -> bool:
        return False

    def draw(self, ui: Ui) -> None:
        table, rules = self._table, rules_of(self._table)
        is_waiting = table.snapshot.status == Status.WAITING
        may_change = is_waiting and table.is_creator
        body = dialog_frame(ui, "This table's rules", 820, _ROW * len(TOPICS) + 72 * is_waiting)
        for number, topic in enumerate(TOPICS):
            row = Rect(body.left, body.top + number * _ROW, body.width, _ROW - 4)
            self._draw_topic(ui, row, topic, getattr(rules, topic.option), may_change=may_change)
        for number, (option, label, meaning) in enumerate(_TICKS[: 1 + (not rules.reinforces_each_turn)] * is_waiting):
            rect = Rect(body.left + 16 + number * body.width // 2, body.bottom - 56, body.width // 2 - 24, 28)
            is_on = table.snapshot.options.get(option) is True
            Tick(label, is_on, partial(self._set, option, not is_on) if may_change else None).draw(ui, rect)
            ui.canvas.text(meaning, theme.SMALL, theme.MUTED, (rect.left + 30, rect.bottom + 8))
        done = Button("Done", self._overlays.close, Style.MAIN, keys=ENTER + ESCAPE, least_width=112)
        dialog_buttons(ui, body, [done])

    def _draw_topic(self, ui: Ui, row: Rect, topic: Topic, value: object, *, may_change: bool) -> None:
        label, meaning = topic.words_for(value)
        ui.canvas.box(row, theme.ROW)
        ui.canvas.text(topic.title, theme.BODY, theme.MUTED, (row.left + 16, row.centery))
        chooser = Rect(row.left + 120, row.top + 4, 152, row.height - 8)
        if may_change:
            items = [
                Item(words[0], partial(self._set, topic.option, each), is_checked=each == value)
                for each, words in topic.values.items()
            ]
            self._overlays.draw_chooser(ui, chooser, label, items)
        else:
            ui.canvas.text(label, theme.LABEL, theme.TEXT, chooser.midleft, room=chooser.width)
        at = (chooser.right + 16, row.centery)
        ui.canvas.text(meaning, theme.SMALL, theme.TEXT, at, room=row.right - at[0] - 8)

    def _set(self, option: str, value: object) -> None:
        self._table.request(requests.SetOptions, {option: value})
