"""Text as sprites. All of it passes through here, so nobody's text is ever more than text."""

import math
from functools import lru_cache

import pygame
import regex
from pygame import Surface

from boardroom_client import graphemes
from boardroom_client.graphemes import ending_of
from boardroom_client.ui.text import direction, glyphs, shaping, typefaces
from boardroom_client.ui.theme import Font
from boardroom_protocol.text import plain

# Hinting distorts small letters, so they are drawn large and shrunk.
_OVERSAMPLING = 4
_LONGEST_LINE = 400
_SMALLEST_FITTED, _LEAST_SHARE_OF_SIZE = 10, 0.75
# How far marks may stand out of Inter's line, in shares of its size. Higher piles are cut off.
_MOST_OVERHANG = 0.4
# Chinese and Japanese have no spaces: a line may end anywhere, but not between a bracket or stop and its word.
_UNSPACED = r"[\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}\uff01-\uff60]"
_LINE_END = rf"(?r)(?= )|(?<![\p{{Ps}}\p{{Pi}}])(?:(?<={_UNSPACED})|(?={_UNSPACED}))(?![^\P{{P}}\p{{Ps}}\p{{Pi}}]|ー)"


def font_path(font_name: str) -> str:
    return str(typefaces.FONTS / f"{font_name}.otf")


@lru_cache(maxsize=96)
def _large_font(font_name: str, pixels: float) -> pygame.Font:
    return pygame.Font(font_path(font_name), round(pixels * _OVERSAMPLING))


@lru_cache(maxsize=4096)
def width(text: str, font: Font) -> float:
    """In points."""
    if line := _shaped(text, font):
        return line.width * font.size
    text = plain(text[:_LONGEST_LINE])
    return _large_font(font.font_name, font.size).size(text)[0] / _OVERSAMPLING + font.spacing * len(text)


@lru_cache(maxsize=1024)
def sprite(text: str, font: Font, colour: str, scale: float) -> Surface:
    if line := _shaped(text, font):
        return _shaped_sprite(line, font, colour, scale)
    text = plain(text[:_LONGEST_LINE])
    large = _large_font(font.font_name, font.size * scale)
    pieces = [large.render(piece, True, colour) for piece in (text if font.spacing else [text]) if large.size(piece)[0]]
    gap = round(font.spacing * scale * _OVERSAMPLING)
    size = [sum(piece.width + gap for piece in pieces), large.get_height()]
    small_size = [side // _OVERSAMPLING + 1 for side in size]
    sheet = Surface([side * _OVERSAMPLING for side in small_size], pygame.SRCALPHA)
    sheet.fill((*pygame.Color(colour)[:3], 0))
    x, y = 0, (sheet.height - size[1]) // 2
    for piece in pieces:
        sheet.blit(piece, (x, y), special_flags=pygame.BLEND_RGBA_MAX)
        x += piece.width + gap
    return pygame.transform.smoothscale(sheet, small_size)


def _shaped(text: str, font: Font) -> shaping.Line | None:
    """None for text that needs nothing but Inter."""
    shown = plain(text[:_LONGEST_LINE])
    if typefaces.is_all_in(font.font_name, shown):
        return None
    from_right = text.startswith(direction.RIGHT_TO_LEFT_MARK) or direction.is_read_from_right(shown)
    return shaping.shaped(shown, font, from_right=from_right, isolates_names=True)


def _shaped_sprite(line: shaping.Line, font: Font, colour: str, scale: float) -> Surface:
    pixels = font.size * scale
    height, baseline = line_box(font, scale)
    above, below = glyphs.reach(line, font.font_name)
    overhang = min(max(0, above * pixels - baseline, below * pixels + baseline - height), _MOST_OVERHANG * pixels)
    # Sprites are placed by their middle. The same even margin above and below leaves the baseline where it is.
    margin = 2 * math.ceil(overhang / 2)
    size = (max(0, int(line.width * pixels)) + 1, height + 2 * margin)
    return glyphs.painted(line, font.font_name, pixels, colour, size, (0, baseline + margin))


def line_box(font: Font, scale: float) -> tuple[int, float]:
    """The height of a sprite in Inter, and how far down its baseline is, in pixels."""
    large = _large_font(font.font_name, font.size * scale)
    height = large.get_height() // _OVERSAMPLING + 1
    return height, ((height * _OVERSAMPLING - large.get_height()) // 2 + large.get_ascent()) / _OVERSAMPLING


def quotation(line: str, whole: str) -> str:
    """Marks a line of what somebody wrote, so that it runs as the whole does, whatever English is in it."""
    return direction.RIGHT_TO_LEFT_MARK + line if direction.starts_from_right(whole) else line


@lru_cache(maxsize=1024)
def outlined(text: str, font: Font, colour: str, outline: str, scale: float) -> Surface:
    """Readable also where it runs over a line or off its ground."""
    letters, ground = sprite(text, font, colour, scale), sprite(text, font, outline, scale)
    if not text.isascii():  # Emoji keep their own colours, and would be smeared.
        ground = ground.copy()
        ground.fill("black", special_flags=pygame.BLEND_RGB_MIN)
        ground.fill(outline, special_flags=pygame.BLEND_RGB_MAX)
    reach = max(1, round(scale))
    sheet = Surface((letters.width + 2 * reach, letters.height + 2 * reach), pygame.SRCALPHA)
    sheet.fblits([(ground, (x * reach, y * reach)) for x in range(3) for y in range(3)] * 2)
    sheet.blit(letters, (reach, reach))
    return sheet


@lru_cache(maxsize=1024)
def fitted(text: str, font: Font, room: float) -> Font:
    """A little smaller, if that saves the text from being cut short. Many languages are longer than English."""
    size = font.size
    while size >= min(font.size, max(_SMALLEST_FITTED, font.size * _LEAST_SHARE_OF_SIZE)):
        if width(text, smaller := font._replace(size=size)) <= room:
            return smaller
        size -= 1
    return font


@lru_cache(maxsize=1024)
def elided(text: str, font: Font, room: float, *, keeps_ending: bool = True) -> str:
    if width(text, font) <= room:
        return text
    end = "…" + ending_of(text) * keeps_ending
    return _longest_start(text, font, room - width(end, font)).rstrip() + end


@lru_cache(maxsize=128)
def wrapped(text: str, font: Font, room: float, most: int | None = None) -> tuple[str, ...]:
    """The last of the `most` lines has all that is left, and may be too long."""
    lines: list[str] = []
    rest = plain(text)
    while rest:
        if len(lines) + 1 == most:
            return *lines, rest
        line = _longest_start(rest, font, room) or rest[: graphemes.cuts(rest[:_LONGEST_LINE])[1]]
        if line != rest:
            line = _up_to_a_break(rest[: len(line) + 2], len(line)).rstrip() or line
        lines.append(line)
        rest = rest[len(line) :].lstrip()
    return tuple(lines)


def _up_to_a_break(text: str, longest: int) -> str:
    cuts = set(graphemes.cuts(text))
    ends = (found.start() for found in regex.finditer(_LINE_END, text))
    return text[: next((end for end in ends if end <= longest and end in cuts), longest)]


def _longest_start(text: str, font: Font, room: float) -> str:
    cuts = [cut for cut in graphemes.cuts(text[: _LONGEST_LINE + 1]) if cut <= _LONGEST_LINE]
    fits, too_long = 0, len(cuts)
    while too_long - fits > 1:
        # From the short side, because long text is slow to measure.
        middle = min((fits + too_long) // 2, 2 * fits + 32)
        if width(text[: cuts[middle]], font) <= room:
            fits = middle
        else:
            too_long = middle
    return text[: cuts[fits]]
