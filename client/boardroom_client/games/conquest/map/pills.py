"""A continent's label: its name, its bonus, and the emblem of the player whom it pays."""

from functools import lru_cache
from typing import Literal

import pygame
from pygame import Rect, Surface

from boardroom_client.ui import theme
from boardroom_client.ui.canvas import Canvas
from boardroom_client.ui.text import rendering
from boardroom_protocol.maps import Continent

# A stacked one has its name above its bonus, and fits a narrow sea.
Shape = Literal["whole", "stacked", "bonus"]

_HEIGHT, _STACKED_NAME_HEIGHT = 22, 13
_STACKED_NAME = theme.Font("Inter-SemiBold", 11, spacing=0.5)
_WIDEST_NAME = 210
_EMBLEM_ROOM = 19


def _name(continent: Continent) -> str:
    return rendering.elided(continent.name.upper(), theme.CAPITALS, _WIDEST_NAME)


def _badge_width(continent: Continent) -> int:
    return 18 + 8 * len(str(continent.bonus))


def _width(continent: Continent, shape: Shape, *, has_emblem: bool) -> int:
    name = round(rendering.width(_name(continent), theme.CAPITALS)) + 11 if shape == "whole" else 0
    return _EMBLEM_ROOM * has_emblem + name + _badge_width(continent) + 6


def pill_size(continent: Continent, shape: Shape) -> tuple[int, int]:
    """With room for an emblem, so that no label has to move when a continent changes hands."""
    width = _width(continent, shape, has_emblem=True)
    if shape != "stacked":
        return width, _HEIGHT
    return max(width, round(rendering.width(_name(continent), _STACKED_NAME))), _HEIGHT + _STACKED_NAME_HEIGHT


@lru_cache(maxsize=512)
def pill(continent: Continent, scale: float, shape: Shape, holder: str | None, is_pointed: bool = False) -> Surface:
    """`holder` is a flag."""
    (width, height), colour = pill_size(continent, shape), continent.colour
    canvas = Canvas(Surface((round(width * scale), round(height * scale)), pygame.SRCALPHA), scale)
    rect = Rect(0, 0, _width(continent, shape, has_emblem=bool(holder)), _HEIGHT).move_to(midbottom=(width / 2, height))
    ground, ink = (colour, theme.INK) if is_pointed else ("#14263A", colour)
    canvas.box(rect, ground, theme.TEXT if is_pointed else colour + "A0", _HEIGHT / 2, 1.5 if is_pointed else 1)
    badge = Rect(0, 0, _badge_width(continent), _HEIGHT - 6).move_to(midright=(rect.right - 3, rect.centery))
    if shape == "whole":
        canvas.text(_name(continent), theme.CAPITALS, ink, (badge.left - 4, rect.centery), "right")
    elif shape == "stacked":
        canvas.text(_name(continent), _STACKED_NAME, colour, (width / 2, _STACKED_NAME_HEIGHT / 2 - 1), "centre")
    canvas.box(badge, ink)
    canvas.text(f"+{continent.bonus}", theme.BADGE, colour if is_pointed else theme.INK, badge.center, "centre")
    if holder:
        canvas.emblem(holder, (rect.left + _HEIGHT / 2, rect.centery), _HEIGHT - 3)
    return canvas.surface
