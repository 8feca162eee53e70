"""A link as a code for a phone's camera."""

from functools import lru_cache

import pygame
import segno
from pygame import Rect, Surface

from boardroom_client.ui.canvas import Canvas

# In modules. Cameras need a light margin.
_MARGIN = 3


def draw_qr_code(canvas: Canvas, rect: Rect, text: str) -> None:
    canvas.box(rect, "#FFFFFF", radius=8)
    canvas.put(_sprite(text, canvas.px(rect.width)), rect.center)


@lru_cache(4)
def _sprite(text: str, room: int) -> Surface:
    """Every module gets the same whole number of pixels."""
    rows = segno.make_qr(text).matrix
    step = max(1, room // (len(rows) + 2 * _MARGIN))
    pixels = b"".join(b"\0\0\0" if is_dark else b"\xff\xff\xff" for row in rows for is_dark in row)
    return pygame.transform.scale_by(pygame.image.frombytes(pixels, (len(rows), len(rows)), "RGB"), step)
