"""Conquest's part of the set-up screen: the map, and the rules."""

from collections.abc import Sequence
from functools import partial

from pygame import Rect

from boardroom_client.games.conquest.setup.map_chooser import MapChooser
from boardroom_client.games.conquest.setup.own_presets import OwnPresets
from boardroom_client.games.conquest.setup.presets import PresetLookup, summary
from boardroom_client.games.conquest.setup.random_map import draw_shortcut
from boardroom_client.games.conquest.setup.rules_dialog import RulesDialog, open_rules
from boardroom_client.games.conquest.setup.thumbnail import draw_map, map_facts, readable_map
from boardroom_client.session.table_session import TableSession
from boardroom_client.session.updates import Choices, SessionUpdate
from boardroom_client.ui import theme
from boardroom_client.ui.controls import Ui
from boardroom_client.ui.overlays import Overlays
from boardroom_client.ui.text import rendering
from boardroom_client.ui.widgets import Button, Style, panel, tab_rects
from boardroom_protocol import requests
from boardroom_protocol.presets import Preset
from boardroom_protocol.words import _, place_name, render

_RULES_WIDTH, _RULES_HEIGHT = 320, 128


class ConquestOptions:
    def __init__(self, overlays: Overlays, table: TableSession) -> None:
        self._overlays = overlays
        self._table = table
        self._presets = PresetLookup(table)
        self._own_presets = OwnPresets(overlays, table)

    def on_update(self, update: SessionUpdate) -> None:
        if isinstance(update, Choices) and isinstance(dialog := self._overlays.dialog, MapChooser):
            dialog.on_update(update)
        if isinstance(rules := self._overlays.dialog, RulesDialog):
            rules.on_update(update)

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
        draw_shortcut(ui, picture, self._overlays, table)
        if game_map is not None:
            facts = map_facts(game_map)
            room = row.width - rendering.width(facts, theme.SMALL) - 14
            name = place_name(table.snapshot.options.get("map"), game_map.name)
            used = canvas.text(name, theme.NAME, theme.TEXT, (row.left + 4, row.centery), room=room)
            canvas.text(facts, theme.SMALL, theme.MUTED, (row.left + used + 12, row.centery + 1))

    def _draw_rules(self, ui: Ui, rect: Rect) -> None:
        table = self._table
        if table.is_creator:
            self._presets.refresh()
        told = self._presets.told
        if not told.presets:
            ui.canvas.paragraph(self._presets.trouble, theme.SMALL, theme.MUTED, rect.topleft, rect.width)
            return
        self._draw_presets(ui, rect.move_to(height=40), told.presets)
        words = Rect(rect.left, rect.top + 44, rect.width, 44)
        shown = rendering.wrapped(summary(told, table.snapshot), theme.SMALL, words.width - 8, most=2)
        for number, line in enumerate(shown):
            at = (words.centerx, words.centery + 18 * number - 9 * (len(shown) - 1))
            ui.canvas.text(line, theme.SMALL, theme.MUTED, at, "centre", words.width - 8)
        half = rect.move_to(size=((rect.width - theme.GAP) // 2, 38), bottomleft=rect.bottomleft)
        show = partial(open_rules, self._overlays, table, self._presets)
        Button(_("All options…"), show, Style.OUTLINE, "sliders").draw(ui, half)
        half, in_use = half.move_to(right=rect.right), self._own_presets.in_use
        Button(
            in_use or _("My presets"),
            partial(self._own_presets.open_menu, half),
            Style.CHOSEN if in_use else Style.OUTLINE,
            tip=_("Save these rules under a name, and use them again"),
            opens=True,
        ).draw(ui, half)

    def _draw_presets(self, ui: Ui, rect: Rect, presets: Sequence[Preset]) -> None:
        """The nearest is lit, and has a rim if nothing differs from it."""
        about, may_choose = self._table.snapshot.description, self._table.is_creator
        ui.canvas.box(rect, theme.WINDOW, theme.LINE)
        titles = [render(preset.title, preset.name) for preset in presets]
        for preset, title, tab in zip(presets, titles, tab_rects(rect, titles, theme.SMALL_BOLD), strict=True):
            is_nearest = about is not None and about.preset == preset.name
            choose = partial(self._choose_preset, preset) if may_choose else None
            is_in_use = is_nearest and about and not about.changed  # Its meaning then stands where the tip would.
            is_hovered = ui.place(title, tab, choose, tip="" if is_in_use else render(preset.meaning)) and may_choose
            rim = theme.MAIN if is_in_use else None
            ui.canvas.box(tab, theme.BUTTON_HOVER if is_nearest else theme.ROW if is_hovered else None, rim, 8, 1.5)
            colour = theme.MAIN if is_nearest else theme.TEXT if may_choose else theme.FAINT
            ui.canvas.text(title, theme.SMALL_BOLD, colour, tab.center, "centre", tab.width - 4)

    def _choose_map(self) -> None:
        self._overlays.dialog = MapChooser(self._overlays, self._table)

    def _choose_preset(self, preset: Preset) -> None:
        self._table.request(requests.SetOptions, preset.options, preset.seat_count)
