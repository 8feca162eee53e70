"""Smooth lines for graphs."""

from collections.abc import Sequence
from functools import lru_cache

from pygame import Rect, Surface

from boardroom_client.ui import art
from boardroom_client.ui.canvas import Canvas, Point

_MARGIN = 4


def draw_line(
    canvas: Canvas, room: Rect, points: Sequence[Point], colour: str, width: float = 2.5, *, is_dashed: bool = False
) -> None:
    """All points lie in `room`."""
    area = canvas.pixels(room.inflate(2 * _MARGIN, 2 * _MARGIN))
    path = " ".join(f"{x * canvas.scale - area.x:.1f},{y * canvas.scale - area.y:.1f}" for x, y in points)
    canvas.surface.blit(_line(path, area.size, colour, width * canvas.scale, is_dashed), area)


@lru_cache(maxsize=48)
def _line(path: str, size: tuple[int, int], colour: str, width: float, is_dashed: bool) -> Surface:
    dashes = f'stroke-dasharray="{width * 1.2} {width * 2}"' * is_dashed
    pen = f'{art.paint("stroke", colour)} stroke-width="{width}" stroke-linejoin="round" stroke-linecap="round"'
    return art.shape(f'<polyline points="{path}" fill="none" {pen} {dashes}/>', *size)


def round_step(span: float, most_steps: int) -> int:
    """1, 2 or 5 times a power of ten."""
    steps = (int(digit * 10**power) for power in range(20) for digit in (1, 2, 5))
    return next(step for step in steps if step * most_steps >= span)
