"""Draws the countries' names where the layout has put them."""

import math
import time
from collections.abc import Iterable

import pygame
from cachetools import LRUCache
from pygame import FRect, Surface, Vector2

from boardroom_client.games.conquest.map.layout import NAME, NAME_HEIGHT, Layout, Name
from boardroom_client.ui import theme
from boardroom_client.ui.canvas import Canvas, Point
from boardroom_client.ui.text import rendering

_BUDGET_SECONDS = 0.002
_IN_THE_SEA = (theme.TEXT, theme.INK)
_DARK_LANDS = {theme.SEATS["tower"].land, theme.NEUTRAL_LAND, theme.UNKNOWN_LAND}


def _inks(name: Name, land: str) -> tuple[str, str]:
    """The letters' colour, and their outline's."""
    if land == theme.CLOSED_LAND:
        return theme.MUTED, land
    if not name.is_on_land or name.has_leader:
        return _IN_THE_SEA
    return (theme.TEXT if land in _DARK_LANDS else theme.INK), land


class Names:
    def __init__(self, count: int) -> None:
        self._sprites = LRUCache[tuple[object, ...], Surface](4 * count + 500)
        self.boxes: dict[int, FRect] = {}
        """Of those that the last frame showed."""
        self.is_complete = False
        self._shown: dict[int, tuple[Surface, Point | None]] = {}

    def place(self, layout: Layout, tokens: dict[int, Point], lands: list[str], scale: float) -> None:
        """For the `tokens` in sight. Many new names at once would hold up a frame, so they take several."""
        spare = _BUDGET_SECONDS if self._sprites else math.inf
        self.boxes, self._shown, self.is_complete = {}, {}, True
        for number, token in tokens.items():
            if (name := layout.names.get(number)) is None:
                continue
            key = (name.lines, _inks(name, lands[number]), scale * name.size)
            if (sprite := self._sprites.get(key)) is None:
                if spare < 0:
                    self.is_complete = False
                    continue
                began = time.monotonic()
                sprite = self._sprites[key] = _sprite(*key)
                spare -= time.monotonic() - began
            self.boxes[number] = name.box.move_to(center=(token[0] + name.offset[0], token[1] + name.offset[1]))
            self._shown[number] = sprite, token if name.has_leader else None

    def draw(self, canvas: Canvas, countries: Iterable[int]) -> None:
        for number in self._shown.keys() & countries:
            (sprite, leader), box = self._shown[number], self.boxes[number]
            if leader and (crossing := box.inflate(2, 2).clipline(leader, box.center)):
                start, end = (Vector2(point) * canvas.scale for point in (leader, crossing[0]))
                pygame.draw.aaline(canvas.surface, theme.TEXT, start, end)
            canvas.put(sprite, box.center)


def _sprite(lines: tuple[str, ...], inks: tuple[str, str], scale: float) -> Surface:
    rows = [rendering.outlined(line, NAME, *inks, scale) for line in lines]
    step, tallest = round(NAME_HEIGHT * scale), max(row.height for row in rows)
    sprite = Surface((max(row.width for row in rows), tallest + step * (len(rows) - 1)), pygame.SRCALPHA)
    for number, row in enumerate(rows):
        sprite.blit(row, ((sprite.width - row.width) // 2, step * number + (tallest - row.height) // 2))
    return sprite
