"""Conquest's part of the set-up screen: the map, and the rules."""

from functools import partial

from pygame import Rect

from boardroom_client.games.conquest.setup.map_chooser import MapChooser, draw_map, map_facts, readable_map
from boardroom_client.games.conquest.setup.presets import PresetLookup, differences, in_force, summary
from boardroom_client.games.conquest.setup.rules_dialog import open_rules
from boardroom_client.session.table_session import TableSession
from boardroom_client.session.updates import Choices, SessionUpdate
from boardroom_client.ui import theme
from boardroom_client.ui.controls import Ui
from boardroom_client.ui.overlays import Overlays
from boardroom_client.ui.text import rendering
from boardroom_client.ui.widgets import Button, Style, panel
from boardroom_protocol import requests
from boardroom_protocol.presets import Preset
from boardroom_protocol.words import _, render

_RULES_WIDTH, _RULES_HEIGHT = 280, 128


class ConquestOptions:
    def __init__(self, overlays: Overlays, table: TableSession) -> None:
        self._overlays = overlays
        self._table = table
        self._presets = PresetLookup(table)

    def on_update(self, update: SessionUpdate) -> None:
        if isinstance(update, Choices) and isinstance(dialog := self._overlays.dialog, MapChooser):
            dialog.on_update(update)

    def draw(self, ui: Ui, rect: Rect) -> None:
        panel(ui, rect)
        inner = rect.inflate(-32, -32)
        if inner.width > 2 * _RULES_WIDTH:
            self._draw_map(ui, inner.move_to(width=inner.width - _RULES_WIDTH - 20))
            rules = inner.move_to(size=(_RULES_WIDTH, _RULES_HEIGHT), midright=inner.midright)
            ui.canvas.text(_("RULES"), theme.CAPITALS, theme.MUTED, (rules.left, rules.top - 18))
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
            ui.place(_("Choose a map"), picture, self._choose_map)
            maps = Button(_("Maps…"), self._choose_map, Style.OUTLINE, least_width=88)
            maps.draw(ui, row.move_to(width=maps.width, right=row.right))
            row.width -= maps.width + theme.GAP
        if game_map is not None:
            facts = map_facts(game_map)
            room = row.width - rendering.width(facts, theme.SMALL) - 14
            used = canvas.text(game_map.name, theme.NAME, theme.TEXT, (row.left + 4, row.centery), room=room)
            canvas.text(facts, theme.SMALL, theme.MUTED, (row.left + used + 12, row.centery + 1))

    def _draw_rules(self, ui: Ui, rect: Rect) -> None:
        told, values = self._presets.told, in_force(self._table.snapshot)
        if not told.presets:
            ui.canvas.paragraph(self._presets.trouble, theme.SMALL, theme.MUTED, rect.topleft, rect.width)
            return
        step = (rect.width + theme.GAP) // len(told.presets)
        for number, preset in enumerate(told.presets):
            is_chosen = not differences(told, preset, values)
            choose = partial(self._choose_preset, preset) if self._table.is_creator or is_chosen else None
            button = Button(
                render(preset.title, preset.name),
                choose,
                Style.CHOSEN if is_chosen else Style.PLAIN,
                tip=render(preset.meaning),
            )
            button.draw(ui, Rect(rect.left + number * step, rect.top, step - theme.GAP, 40))
        words = Rect(rect.left, rect.top + 44, rect.width, 44)
        lines = rendering.wrapped(summary(told, values), theme.SMALL, words.width - 8)
        shown = (lines[0], " ".join(lines[1:]))[: min(2, len(lines))]
        for number, line in enumerate(shown):
            at = (words.centerx, words.centery + 18 * number - 9 * (len(shown) - 1))
            ui.canvas.text(line, theme.SMALL, theme.MUTED, at, "centre", words.width - 8)
        show = partial(open_rules, self._overlays, self._table, self._presets)
        Button(_("All options…"), show, Style.OUTLINE, "sliders").draw(ui, rect.move_to(height=38, bottom=rect.bottom))

    def _choose_map(self) -> None:
        self._overlays.dialog = MapChooser(self._overlays, self._table)

    def _choose_preset(self, preset: Preset) -> None:
        if self._table.is_creator:
            self._table.request(requests.SetOptions, preset.options)
