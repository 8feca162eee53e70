"""Conquest's part of the set-up screen: the map, and the rules."""

from functools import partial

from pygame import Rect

from boardroom_client.games.conquest.model.option_text import PRESETS, Preset, preset_of, summary
from boardroom_client.games.conquest.setup.map_chooser import MapChooser, draw_map, map_facts, readable_map
from boardroom_client.games.conquest.setup.rules_dialog import RulesDialog, rules_of
from boardroom_client.session.table_session import TableSession
from boardroom_client.session.updates import Choices, SessionUpdate
from boardroom_client.ui import theme
from boardroom_client.ui.controls import Ui
from boardroom_client.ui.overlays import Overlays
from boardroom_client.ui.text import rendering
from boardroom_client.ui.widgets import Button, Style, panel
from boardroom_protocol import requests
from boardroom_protocol.conquest.options import Rules

_RULES_WIDTH, _RULES_HEIGHT = 280, 128


class ConquestOptions:
    def __init__(self, overlays: Overlays, table: TableSession) -> None:
        self._overlays = overlays
        self._table = table

    def on_update(self, update: SessionUpdate) -> None:
        if isinstance(update, Choices) and isinstance(dialog := self._overlays.dialog, MapChooser):
            dialog.on_update(update)

    def draw(self, ui: Ui, rect: Rect) -> None:
        panel(ui, rect)
        inner = rect.inflate(-32, -32)
        if inner.width > 2 * _RULES_WIDTH:
            self._draw_map(ui, inner.move_to(width=inner.width - _RULES_WIDTH - 20))
            rules = inner.move_to(size=(_RULES_WIDTH, _RULES_HEIGHT), midright=inner.midright)
            ui.canvas.text("RULES", theme.CAPITALS, theme.MUTED, (rules.left, rules.top - 18))
            self._draw_rules(ui, rules)
            return
        self._draw_map(ui, inner.move_to(height=inner.height - _RULES_HEIGHT - 12))
        self._draw_rules(ui, inner.move_to(height=_RULES_HEIGHT, bottom=inner.bottom))

    def _draw_map(self, ui: Ui, rect: Rect) -> None:
        canvas, table = ui.canvas, self._table
        picture, row = rect.move_to(height=rect.height - 40), rect.move_to(height=34, bottom=rect.bottom)
        game_map = readable_map(packed := table.attachment("map"))
        draw_map(canvas, picture, packed)
        if table.is_creator:
            ui.place("Choose a map", picture, self._choose_map)
            Button("Maps…", self._choose_map, Style.OUTLINE).draw(ui, row.move_to(width=88, right=row.right))
            row.width -= 96
        if game_map is not None:
            facts = map_facts(game_map)
            room = row.width - rendering.width(facts, theme.SMALL) - 14
            used = canvas.text(game_map.name, theme.NAME, theme.TEXT, (row.left + 4, row.centery), room=room)
            canvas.text(facts, theme.SMALL, theme.MUTED, (row.left + used + 12, row.centery + 1))

    def _draw_rules(self, ui: Ui, rect: Rect) -> None:
        rules, step = rules_of(self._table), (rect.width + theme.GAP) // len(PRESETS)
        for number, preset in enumerate(PRESETS):
            is_chosen = preset is preset_of(rules)
            choose = partial(self._choose_preset, preset) if self._table.is_creator or is_chosen else None
            button = Button(preset.name, choose, Style.CHOSEN if is_chosen else Style.PLAIN, tip=preset.meaning)
            button.draw(ui, Rect(rect.left + number * step, rect.top, step - theme.GAP, 40))
        words = Rect(rect.left, rect.top + 44, rect.width, 44)
        lines = rendering.wrapped(summary(rules), theme.SMALL, words.width - 8)
        shown = (lines[0], " ".join(lines[1:]))[: min(2, len(lines))]
        for number, line in enumerate(shown):
            at = (words.centerx, words.centery + 18 * number - 9 * (len(shown) - 1))
            ui.canvas.text(line, theme.SMALL, theme.MUTED, at, "centre", words.width - 8)
        show = partial(setattr, self._overlays, "dialog", RulesDialog(self._overlays, self._table))
        Button("All options…", show, Style.OUTLINE, "sliders").draw(ui, rect.move_to(height=38, bottom=rect.bottom))

    def _choose_map(self) -> None:
        self._overlays.dialog = MapChooser(self._overlays, self._table)

    def _choose_preset(self, preset: Preset) -> None:
        if self._table.is_creator:
            chosen = {name: getattr(preset.options, name) for name in ("rules", *Rules.__struct_fields__)}
            self._table.request(requests.SetOptions, chosen)
