"""The dialog with a server's maps."""

from functools import partial

import pygame
from pygame import Rect

from boardroom_client.games.conquest.setup.random_map import draw_another, has_random_map, open_random_map
from boardroom_client.games.conquest.setup.thumbnail import draw_map, map_facts, readable_map
from boardroom_client.session.table_session import TableSession
from boardroom_client.session.updates import Choices
from boardroom_client.ui import art, theme
from boardroom_client.ui.controls import Ui
from boardroom_client.ui.overlays import Overlays, dialog_buttons, dialog_frame
from boardroom_client.ui.paging import Pages
from boardroom_client.ui.widgets import ESCAPE, Button
from boardroom_protocol import RANDOM_MAPS, requests
from boardroom_protocol.answers import Choice
from boardroom_protocol.conquest.options import RANGES
from boardroom_protocol.words import _, place_name

_COLUMNS, _ROWS = 3, 2
_TILE, _GAP, _WORDS = (296, 224), 12, 56
_MOST_MAPS = 10_000


class MapChooser:
    def __init__(self, overlays: Overlays, table: TableSession) -> None:
        self._overlays = overlays
        self._table = table
        self._pages = Pages()
        self._choices: dict[int, Choice] = {}
        self._count = _COLUMNS  # Every server has so many, and the tiles must not move when they come.
        self._asked: int | None = None

    def on_update(self, update: Choices) -> None:
        self._choices |= dict(enumerate(update.page.choices, update.offset))
        self._count = min(update.page.count, _MOST_MAPS)

    def handle(self, event: pygame.Event) -> bool:
        if event.type == pygame.MOUSEWHEEL:
            self._pages.scroll(-event.y * _COLUMNS)
        return False

    def draw(self, ui: Ui) -> None:
        welcome = self._table.welcome
        tiles = range(-1 if welcome and RANDOM_MAPS in welcome.features else 0, self._count)
        rows = max(1, min(_ROWS, -(-len(tiles) // _COLUMNS)))
        body = dialog_frame(
            ui, _("Choose a map"), _COLUMNS * (_TILE[0] + _GAP) - _GAP + 56, rows * (_TILE[1] + _GAP) - _GAP
        )
        for place, number in enumerate(self._pages.draw(ui, body, tiles, _COLUMNS * _ROWS)):
            row, column = divmod(place, _COLUMNS)
            tile = Rect((body.left + column * (_TILE[0] + _GAP), body.top + row * (_TILE[1] + _GAP)), _TILE)
            if number < 0:
                self._draw_random_tile(ui, tile)
            elif number in self._choices:
                self._draw_tile(ui, tile, self._choices[number])
            elif self._asked is None or self._asked in self._choices:
                self._asked = number
                self._table.fetch_choices("map", number)
        advice = _(
            "To add one, drop its file, folder or archive on this window. Domination, Conquest and KsirK maps work."
        )
        advice = advice if self._table.is_hosted_here else _("These are the maps that this server's host has added.")
        ui.canvas.text(advice, theme.SMALL, theme.MUTED, (body.left, body.bottom + 46), room=body.width - 140)
        dialog_buttons(ui, body, [Button(_("Cancel"), self._overlays.close, keys=ESCAPE, least_width=104)])

    def _draw_tile(self, ui: Ui, tile: Rect, choice: Choice) -> None:
        canvas, game_map = ui.canvas, readable_map(choice.preview)
        name = game_map.name if game_map else choice.value
        # It tells apart maps of one name.
        tip = "" if choice.value == name.lower().replace(" ", "-") else choice.value
        name = place_name(choice.value, name)
        is_hovered = ui.place(name, tile, partial(self._choose, choice.value), tip=tip)
        line = theme.MAIN if choice.value == self._table.snapshot.options.get("map") else None
        canvas.box(tile, theme.BUTTON_HOVER if is_hovered else theme.BUTTON, line, 14, 2)
        draw_map(canvas, Rect(tile.left + 6, tile.top + 6, tile.width - 12, tile.height - _WORDS), choice.preview)
        middle = tile.bottom - 26
        used = canvas.text(
            map_facts(game_map) if game_map else "", theme.SMALL, theme.MUTED, (tile.right - 14, middle), "right"
        )
        canvas.text(name, theme.NAME, theme.TEXT, (tile.left + 14, middle), room=tile.width - used - 40)

    def _draw_random_tile(self, ui: Ui, tile: Rect) -> None:
        canvas, (least, most) = ui.canvas, RANGES["countries"]
        is_hovered = ui.place(_("Random map"), tile, self._choose_random)
        line = theme.MAIN if has_random_map(self._table) else None
        canvas.box(tile, theme.BUTTON_HOVER if is_hovered else theme.BUTTON, line, 14, 2)
        picture, middle = Rect(tile.left + 6, tile.top + 6, tile.width - 12, tile.height - _WORDS), tile.bottom - 26
        draw_map(canvas, picture, b"")
        canvas.put(art.die(5, canvas.px(64), theme.MAIN, theme.SEA), (picture.centerx, picture.centery - 14))
        promise = (picture.centerx, picture.centery + 44)
        canvas.text(_("A new one every time"), theme.BODY, theme.MUTED, promise, "centre", picture.width - 16)
        sizes = _("{least} to {most} countries", least=least, most=most)
        used = canvas.text(sizes, theme.SMALL, theme.MUTED, (tile.right - 14, middle), "right")
        canvas.text(_("Random map"), theme.NAME, theme.TEXT, (tile.left + 14, middle), room=tile.width - used - 40)

    def _choose_random(self) -> None:
        if not has_random_map(self._table):
            draw_another(self._table)
        open_random_map(self._overlays, self._table)

    def _choose(self, name: str) -> None:
        self._overlays.close()
        self._table.request(requests.SetOptions, {"map": name})
