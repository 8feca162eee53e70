"""Paints the glyphs of a shaped line. SDL_ttf cannot: it takes text, in one font and one direction."""

import math
from functools import lru_cache

import pygame
import uharfbuzz as hb  # type: ignore[import-untyped]
from pygame import Surface

from boardroom_client.ui.text import typefaces
from boardroom_client.ui.text.shaping import EMOJI_SIZE, Line
from boardroom_client.ui.text.typefaces import EM, EMOJI

# No glyph's ink is further from its origin, in shares of the font's size.
_WIDEST_GLYPH = 12


def reach(line: Line, font_name: str) -> tuple[float, float]:
    """How far the ink goes above and below the baseline, in shares of the font's size."""
    above = below = 0.0
    for glyph in line.glyphs:
        top, bottom = _heights(glyph.typeface, font_name, glyph.number)
        above, below = max(above, glyph.y + top), max(below, -glyph.y - bottom)
    return above, below


@lru_cache(maxsize=8192)
def _heights(typeface: str, font_name: str, number: int) -> tuple[float, float]:
    extents = None if typeface == EMOJI else typefaces.font(typeface, font_name).get_glyph_extents(number)
    return (extents.y_bearing / EM, (extents.y_bearing + extents.height) / EM) if extents else (0, 0)


def painted(
    line: Line, font_name: str, pixels: float, colour: str, size: tuple[int, int], origin: tuple[float, float]
) -> Surface:
    """`pixels` is the font's size, and `origin` the left end of the baseline."""
    if min(size) <= 0:
        return Surface((0, 0))
    outlines = hb.RasterDraw()
    outlines.extents = hb.RasterExtents(0, 0, *size, 0)
    pictures = []
    for glyph in line.glyphs:
        x, y = origin[0] + glyph.x * pixels, origin[1] - glyph.y * pixels
        if not -_WIDEST_GLYPH * pixels < x < size[0] + pixels:
            continue
        if glyph.typeface == EMOJI:
            picture, rise = _emoji(glyph.number, pixels * EMOJI_SIZE)
            pictures.append((picture, (round(x), round(y) - rise)))
        else:
            outlines.transform = (pixels / EM, 0, 0, -pixels / EM, x, y)
            outlines.draw_glyph(typefaces.font(glyph.typeface, font_name), glyph.number)
    cover = outlines.render()
    ink = bytearray(tuple(pygame.Color(colour))) * len(cover.buffer)
    ink[3::4] = cover.buffer
    sheet = Surface(size, pygame.SRCALPHA)
    letters = pygame.image.frombuffer(ink, (cover.extents.stride, size[1]), "RGBA")
    sheet.blit(letters, special_flags=pygame.BLEND_RGBA_MAX)
    sheet.fblits(pictures)
    if (opacity := pygame.Color(colour).a) < 255:
        sheet.fill((255, 255, 255, opacity), special_flags=pygame.BLEND_RGBA_MULT)
    return sheet


@lru_cache(maxsize=1024)
def _emoji(number: int, pixels: float) -> tuple[Surface, int]:
    """The picture, and how many of its rows are above the baseline."""
    from PIL import Image  # Not at the top, where it would slow every start.

    rise = math.ceil(pixels)
    size = (math.ceil(pixels * 1.25), rise + math.ceil(pixels * 0.3))
    paint = hb.RasterPaint()
    paint.extents = hb.RasterExtents(0, 0, *size, 0)
    paint.transform = (pixels / EM, 0, 0, -pixels / EM, 0, rise)
    paint.paint_glyph(typefaces.font(EMOJI, EMOJI), number)
    if (image := paint.render()) is None:
        return Surface(size, pygame.SRCALPHA), rise
    # HarfBuzz's colours are multiplied by their alpha, and pygame's are not.
    straight = Image.frombytes("RGBA", size, image.buffer, "raw", "BGRa")
    return pygame.image.frombytes(straight.tobytes(), size, "RGBA"), rise
