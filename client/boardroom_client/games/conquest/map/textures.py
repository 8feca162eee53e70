"""Neutral land is dotted and closed land hatched, so that neither is told by its colour alone."""

from functools import lru_cache

import pygame
from pygame import Rect, Surface

from boardroom_client.ui import art, theme

Colour = tuple[int, int, int]

_REPEATS = 12


def rgb(colour: str) -> Colour:
    red, green, blue, _ = pygame.Color(colour)
    return red, green, blue


_NEUTRAL, _CLOSED = rgb(theme.NEUTRAL_LAND), rgb(theme.CLOSED_LAND)


@lru_cache(maxsize=16)
def _tile(colour: Colour, step: int) -> Surface:
    side = step * _REPEATS
    if colour == _NEUTRAL:
        ground, dot = theme.NEUTRAL_LAND, f'r="{step * 0.12}" fill="{theme.NEUTRAL_DOTS}"'
        middles = (((x + 0.25 + y % 2 / 2) * step, (y + 0.5) * step) for x in range(_REPEATS) for y in range(_REPEATS))
        marks = "".join(f'<circle cx="{x}" cy="{y}" {dot}/>' for x, y in middles)
    else:
        lines = "".join(
            f"M{n * step + step},{-step}l{-side - 2 * step},{side + 2 * step}" for n in range(2 * _REPEATS + 1)
        )
        ground, marks = (
            theme.CLOSED_LAND,
            f'<path d="{lines}" stroke="{theme.CLOSED_HATCH}" stroke-width="{step * 0.2}"/>',
        )
    return art.rasterise(f'<rect width="{side}" height="{side}" fill="{ground}"/>{marks}', side, side)


def tinted(mask: Surface, place: Rect, colour: Colour, pen_pixels: float) -> Surface:
    """The mask in that colour. A pattern runs on from one country into the next, which is why it needs the `place`."""
    sprite = mask.copy()
    if colour not in (_NEUTRAL, _CLOSED):
        sprite.fill(colour, special_flags=pygame.BLEND_RGB_MULT)
        return sprite
    tile = _tile(colour, 2 * max(3, round(4 * pen_pixels)))
    side = tile.width
    corners = ((x, y) for x in range(-(place.x % side), place.w, side) for y in range(-(place.y % side), place.h, side))
    sprite.fblits(((tile, corner) for corner in corners), pygame.BLEND_RGB_MULT)
    return sprite
