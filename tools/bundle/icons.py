"""The logo as an icon."""

import io
from pathlib import Path

import pygame
from PIL import Image

from boardroom_client.ui import art, theme

_SIZES = {".png": [256], ".ico": [256, 64, 48, 32, 24, 16], ".icns": [1024, 512, 256, 128, 64, 32]}


def write_icon(path: Path) -> None:
    """In the format that its suffix names. Each size is drawn anew."""
    margin = 5 if path.suffix == ".icns" else 0  # Icons in the Dock leave a tenth free on each side.
    largest, *others = (_drawn(size, margin) for size in _SIZES[path.suffix])
    if others:
        largest.save(path, append_images=others, sizes=[each.size for each in (largest, *others)])
    else:
        largest.save(path)


def _drawn(size: int, margin: int) -> Image.Image:
    """On a dark tile, since the die's top is nearly white."""
    logo = (art.ASSETS / "art/logo.svg").read_text("utf-8").partition(">")[2].rpartition("</svg>")[0]
    side = 48 + 2 * margin
    svg = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{side}" height="{side}">'
        f'<rect x="{margin}" y="{margin}" width="48" height="48" rx="10.5" fill="{theme.PANEL}"/>'
        f'<g transform="translate({margin + 5} {margin + 4.5}) scale(.95)">{logo}</g></svg>'
    )
    drawn = pygame.image.load_sized_svg(io.BytesIO(svg.encode()), (size, size))
    return Image.frombytes("RGBA", drawn.size, pygame.image.tobytes(drawn, "RGBA"))
