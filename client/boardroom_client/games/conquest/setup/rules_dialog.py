"""The dialog with every option of the table. Its creator can change them until the start."""

from functools import partial

import pygame
from pygame import Rect

from boardroom_client.games.conquest.setup.presets import PresetLookup, in_force, matters, words_for
from boardroom_client.screens.dialogs.text_dialog import ask_for_number
from boardroom_client.session.table_session import TableSession
from boardroom_client.session.updates import Answered, SessionUpdate
from boardroom_client.ui import theme
from boardroom_client.ui.canvas import paragraph_height
from boardroom_client.ui.controls import Ui
from boardroom_client.ui.overlays import Item, Overlays, dialog_buttons, dialog_frame
from boardroom_client.ui.widgets import ENTER, ESCAPE, Button, Style, Tick, draw_tabs
from boardroom_protocol import requests
from boardroom_protocol.presets import Option
from boardroom_protocol.seats import Status
from boardroom_protocol.text import cause_of
from boardroom_protocol.words import _, render

_WIDTH, _ROW, _USUAL_ROWS, _SWITCHES = 880, 46, 9, 52


def open_rules(overlays: Overlays, table: TableSession, presets: PresetLookup | None = None) -> None:
    overlays.dialog = RulesDialog(overlays, table, presets or PresetLookup(table))


class RulesDialog:
    def __init__(self, overlays: Overlays, table: TableSession, presets: PresetLookup) -> None:
        self._presets = presets
        self._overlays = overlays
        self._table = table
        self._shows_house_rules = False
        self._clash = ""

    def handle(self, event: pygame.Event) -> bool:
        return False

    def on_update(self, update: SessionUpdate) -> None:
        """A refused mix stays in sight until the next change."""
        if isinstance(update, Answered):
            self._clash = cause_of(update.refusal) if update.refusal else ""
            self._overlays.withdraw_complaint()

    def draw(self, ui: Ui) -> None:
        self._presets.refresh()
        table, told, values = self._table, self._presets.told, in_force(self._table.snapshot)
        is_waiting = table.snapshot.status == Status.WAITING
        may_change = is_waiting and table.is_creator
        relevant = [each for each in told.options if matters(each, values)]
        usual, house = ([each for each in relevant if each.is_house_rule == kind] for kind in (False, True))
        height = _ROW * max(len(usual), len(house), _USUAL_ROWS) + _SWITCHES * is_waiting
        body = dialog_frame(ui, _("This table's rules"), _WIDTH, height)
        if not told.options:
            ui.canvas.paragraph(self._presets.trouble, theme.BODY, theme.MUTED, body.topleft, body.width)
        if house:
            self._draw_tabs(
                ui, body, sum(values.get(each.option) != each.values[0].value for each in house if each.values)
            )
        for number, topic in enumerate(house if self._shows_house_rules else usual):
            row = Rect(body.left, body.top + number * _ROW, body.width, _ROW - 4)
            self._draw_topic(ui, row, topic, values.get(topic.option), may_change=may_change)
        switches = [each for each in told.switches if is_waiting and matters(each, values)]
        for number, switch in enumerate([] if self._shows_house_rules else switches):
            option, label, meaning = switch.option, render(switch.title, switch.option), render(switch.meaning)
            rect = Rect(body.left + 16 + number * body.width // 2, body.bottom - 44, body.width // 2 - 24, 28)
            is_on = values.get(option) is True
            Tick(label, is_on, partial(self._set, option, not is_on) if may_change else None).draw(ui, rect)
            ui.canvas.text(meaning, theme.SMALL, theme.MUTED, (rect.left + 30, rect.bottom + 8), room=rect.width - 30)
        done = Button(_("Done"), self._overlays.close, Style.MAIN, keys=ENTER + ESCAPE, least_width=112)
        room = body.width - done.width - 24
        top = body.bottom + 46 - paragraph_height(self._clash, theme.BODY, room) // 2
        ui.canvas.paragraph(self._clash, theme.BODY, theme.LOSS, (body.left, top), room)
        dialog_buttons(ui, body, [done])

    def _draw_tabs(self, ui: Ui, body: Rect, in_use: int) -> None:
        house = _("House rules ({count})", count=in_use) if in_use else _("House rules")
        tabs, rect = [_("Usual rules"), house], Rect(body.right - 340, body.top - 50, 340, 40)
        draw_tabs(
            ui, rect, tabs, tabs[self._shows_house_rules], lambda tab: setattr(self, "_shows_house_rules", tab == house)
        )

    def _draw_topic(self, ui: Ui, row: Rect, topic: Option, value: object, *, may_change: bool) -> None:
        label, meaning = words_for(topic, value)
        ui.canvas.box(row, theme.ROW)
        ui.canvas.text(
            render(topic.title, topic.option), theme.BODY, theme.MUTED, (row.left + 16, row.centery), room=112
        )
        chooser = Rect(row.left + 132, row.top + 3, 164, row.height - 6)
        if may_change:
            items = [
                Item(
                    words_for(topic, each.value)[0],
                    partial(self._set, topic.option, each.value),
                    is_checked=each.value == value,
                )
                for each in topic.values
            ]
            if topic.least is not None and topic.most is not None:
                items.append(Item(_("Another number…"), partial(self._ask_for_number, topic, topic.least, topic.most)))
            self._overlays.draw_chooser(ui, chooser, label, items)
        else:
            ui.canvas.text(label, theme.LABEL, theme.TEXT, chooser.midleft, room=chooser.width)
        at = (chooser.right + 16, row.centery)
        ui.canvas.text(meaning, theme.SMALL, theme.TEXT, at, room=row.right - at[0] - 8)

    def _ask_for_number(self, topic: Option, least: int, most: int) -> None:
        ask_for_number(self._overlays, render(topic.title, topic.option), least, most, partial(self._set, topic.option))

    def _set(self, option: str, value: object) -> None:
        self._table.request(requests.SetOptions, {option: value})
