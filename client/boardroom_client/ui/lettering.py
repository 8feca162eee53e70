"""Text as sprites. All of it passes through here, so nobody's text is ever more than text."""

import re
from functools import lru_cache

import pygame
from pygame import Surface

from boardroom_client.ui.art import ASSETS
from boardroom_client.ui.theme import Font
from boardroom_protocol.text import plain

# Hinting distorts small letters, so they are drawn large and shrunk.
_OVERSAMPLING = 4
_LONGEST_LINE = 400


def font_path(face: str) -> str:
    return str(ASSETS / "fonts" / f"{face}.otf")


@lru_cache(maxsize=96)
def _large_font(face: str, pixels: float) -> pygame.Font:
    return pygame.Font(font_path(face), round(pixels * _OVERSAMPLING))


@lru_cache(maxsize=4096)
def width(text: str, font: Font) -> float:
    """In points."""
    text = plain(text[:_LONGEST_LINE])
    return _large_font(font.face, font.size).size(text)[0] / _OVERSAMPLING + font.spacing * len(text)


@lru_cache(maxsize=1024)
def sprite(text: str, font: Font, colour: str, scale: float) -> Surface:
    text = plain(text[:_LONGEST_LINE])
    large = _large_font(font.face, font.size * scale)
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


@lru_cache(maxsize=1024)
def outlined(text: str, font: Font, colour: str, outline: str, scale: float) -> Surface:
    """Readable also where it runs over a line or off its ground."""
    letters, ground = sprite(text, font, colour, scale), sprite(text, font, outline, scale)
    reach = max(1, round(scale))
    sheet = Surface((letters.width + 2 * reach, letters.height + 2 * reach), pygame.SRCALPHA)
    sheet.fblits([(ground, (x * reach, y * reach)) for x in range(3) for y in range(3)] * 2)
    sheet.blit(letters, (reach, reach))
    return sheet


@lru_cache(maxsize=1024)
def elided(text: str, font: Font, room: float, *, keeps_ending: bool = True) -> str:
    if width(text, font) <= room:
        return text
    end = "…" + ending_of(text) * keeps_ending
    return _longest_start(text, font, room - width(end, font)).rstrip() + end


def ending_of(text: str) -> str:
    """What must outlast a shortening: the number that tells equal names apart, and a speaker's colon."""
    return found.group() if (found := re.search(r" \d{1,3}:?$|:$", text)) else ""


@lru_cache(maxsize=128)
def wrapped(text: str, font: Font, room: float) -> tuple[str, ...]:
    lines = []
    rest = plain(text)
    while rest:
        line = _longest_start(rest, font, room) or rest[0]
        if line != rest and rest[len(line)] != " " and " " in line:
            line = line.rpartition(" ")[0]
        lines.append(line)
        rest = rest[len(line) :].lstrip()
    return tuple(lines)


def _longest_start(text: str, font: Font, room: float) -> str:
    fits, too_long = 0, min(len(text), _LONGEST_LINE) + 1
    while too_long - fits > 1:
        middle = (fits + too_long) // 2
        if width(text[:middle], font) <= room:
            fits = middle
        else:
            too_long = middle
    return text[:fits]
