"""Pictures and smooth shapes, drawn from SVG at their final size in pixels, and cached."""

import io
from functools import cache, lru_cache
from pathlib import Path
from xml.etree import ElementTree

import pygame
from pygame import Surface

from boardroom_client.ui.theme import INK, known_flag, seat_colours

ASSETS = Path(__file__).parent.parent / "assets"
SHADOW_REACH = 24

_PIPS = {
    1: [(0, 0)],
    2: [(1, -1), (-1, 1)],
    3: [(1, -1), (0, 0), (-1, 1)],
    4: [(-1, -1), (1, -1), (-1, 1), (1, 1)],
    5: [(-1, -1), (1, -1), (0, 0), (-1, 1), (1, 1)],
    6: [(x, y) for x in (-1, 1) for y in (-1, 0, 1)],
}


def rasterise(body: str, width: int, height: int) -> Surface:
    """Lets other threads run meanwhile. The result is not in the display's pixel order."""
    width, height = max(1, width), max(1, height)
    svg = f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}">{body}</svg>'
    return pygame.image.load_sized_svg(io.BytesIO(svg.encode()), (width, height))


def shape(body: str, width: int, height: int) -> Surface:
    return rasterise(body, width, height).convert_alpha()


def paint(attribute: str, colour: str | None) -> str:
    """SVG attributes for #RRGGBB or #RRGGBBAA."""
    if colour is None:
        return f'{attribute}="none"'
    return f'{attribute}="{colour[:7]}" {attribute}-opacity="{int(colour[7:] or "FF", 16) / 255:.3f}"'


@lru_cache(maxsize=512)
def drawing(name: str, height: int, colour: str = "#FFFFFF") -> Surface:
    """One of the files in assets/art, with `colour` in place of its white."""
    svg = (ASSETS / "art" / f"{name}.svg").read_text("utf-8").replace("#FFFFFF", colour)
    return pygame.image.load_sized_svg(io.BytesIO(svg.encode()), (height * 4, height)).convert_alpha()


@cache
def _emblem_path(flag: str) -> str:
    """The second shape of the flag's drawing. Its middle is at (17, 13)."""
    return ElementTree.parse(ASSETS / "art" / f"flag-{known_flag(flag)}.svg").getroot()[1].attrib["d"]


def emblem_svg(flag: str, x: float, y: float, size: float) -> str:
    """A flag's emblem in ink, `size` pixels across."""
    place = f"translate({x} {y}) scale({size / 15}) translate(-17 -13)"
    return f'<path d="{_emblem_path(flag)}" transform="{place}" fill="{INK}"/>'


@lru_cache(maxsize=128)
def emblem(flag: str, size: int, roundness: float = 0.5) -> Surface:
    """On a disc of the flag's colour, or with less `roundness` on a tile."""
    ground = f'<rect width="{size}" height="{size}" rx="{size * roundness}" fill="{seat_colours(flag).flag}"/>'
    return shape(ground + emblem_svg(flag, size / 2, size / 2, size * 0.6), size, size)


@lru_cache(maxsize=256)
def box(width: int, height: int, radius: float, fill: str | None, line: str | None, line_width: float) -> Surface:
    inset = line_width / 2 if line else 0
    radius = min(radius, width / 2, height / 2) - inset
    return shape(
        f'<rect x="{inset}" y="{inset}" width="{width - 2 * inset}" height="{height - 2 * inset}" rx="{radius}" '
        f'{paint("fill", fill)} {paint("stroke", line)} stroke-width="{line_width}"/>',
        width,
        height,
    )


@lru_cache(maxsize=32)
def shadow(width: int, height: int, reach: int) -> Surface:
    """Larger than its box by `reach` on each side. It is blurred small and stretched, which costs little."""
    size = (width + 2 * reach, height + 2 * reach)
    small = Surface((size[0] // 4, size[1] // 4), pygame.SRCALPHA)
    small.fill((4, 8, 14, 0))
    small.fill((4, 8, 14, 110), small.get_rect().inflate(-reach // 2, -reach // 2))
    return pygame.transform.smoothscale(pygame.transform.gaussian_blur(small, max(1, reach // 10)), size)


@lru_cache(maxsize=256)
def die(value: int, size: int, colour: str, pip_colour: str = INK) -> Surface:
    pip = f'r="{size * 0.085}" fill="{pip_colour}"'
    pips = "".join(
        f'<circle cx="{size * (0.5 + x * 0.24)}" cy="{size * (0.48 + y * 0.23)}" {pip}/>'
        for x, y in _PIPS.get(value, [])
    )
    top = f'<rect width="{size}" rx="{size * 0.22}" fill="{colour}"'
    edge = f'<rect width="{size}" height="{size}" rx="{size * 0.22}" fill="{INK}" fill-opacity=".25"/>'
    return shape(f'{top} height="{size}"/>{edge}{top} height="{size * 0.94}"/>{pips}', size, size)


@cache
def _photo(name: str) -> Surface:
    return pygame.image.load(ASSETS / name).convert_alpha()


@lru_cache(maxsize=8)
def cover(name: str, width: int, height: int, radius: float) -> Surface:
    """The middle of a picture, filling a rounded box."""
    whole = _photo(name)
    part = pygame.Rect(0, 0, width, height).fit(whole.get_rect())
    picture = pygame.transform.smoothscale(whole.subsurface(part), (width, height))
    picture.blit(box(width, height, radius, "#FFFFFF", None, 0), (0, 0), special_flags=pygame.BLEND_RGBA_MULT)
    return picture


def faded(sprite: Surface, opacity: float) -> Surface:
    if opacity >= 1:
        return sprite
    copy = sprite.copy()
    copy.set_alpha(round(255 * max(0.0, opacity)))
    return copy


@lru_cache(maxsize=8)
def cursor(name: str, size: int) -> pygame.Cursor:
    """One of the drawings, outlined so that it shows on any ground. It points with its middle."""
    sheet = Surface((size + 4, size + 4), pygame.SRCALPHA)
    sheet.fblits([(drawing(name, size, INK), (x, y)) for x in (0, 2, 4) for y in (0, 2, 4)])
    sheet.blit(drawing(name, size), (2, 2))
    return pygame.Cursor(sheet.get_rect().center, sheet)
