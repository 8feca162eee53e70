"""The curved arrow of an attack or a move."""

from functools import lru_cache

import pygame
from pygame import Surface, Vector2

from boardroom_client.ui import art, theme
from boardroom_client.ui.canvas import Canvas, Point

_STEPS = 10
_HEAD = 20
_LEAST_BOW = 40
_MARGIN = 24
# A longer arrow is drawn without smooth edges: its sprite would cost most of a frame.
_LARGEST_SPRITE = 250_000


def draw_arrow(canvas: Canvas, start: Point, tip: Point, colour: str) -> None:
    reach = Vector2(tip) - start
    if reach.length() < _HEAD:
        return
    origin = Vector2(start) * canvas.scale
    if (abs(reach.x) + 2 * _MARGIN) * (abs(reach.y) + reach.length() / 4) * canvas.scale**2 > _LARGEST_SPRITE:
        outline = [origin + point * canvas.scale for point in _outline(reach)]
        pygame.draw.polygon(canvas.surface, colour, outline)
        pygame.draw.aalines(canvas.surface, theme.INK, True, outline)
        return
    sprite, corner = _sprite(round(reach.x), round(reach.y), colour, canvas.scale)
    canvas.surface.blit(sprite, origin + corner)


@lru_cache(maxsize=8)
def _sprite(dx: int, dy: int, colour: str, scale: float) -> tuple[Surface, Vector2]:
    outline = [point * scale for point in _outline(Vector2(dx, dy))]
    corner = Vector2(min(p.x for p in outline) - 3, min(p.y for p in outline) - 3)
    size = Vector2(max(p.x for p in outline) + 3, max(p.y for p in outline) + 3) - corner
    points = " ".join(f"{p.x - corner.x:.1f},{p.y - corner.y:.1f}" for p in outline)
    edge = f'stroke="{theme.INK}" stroke-width="{1.8 * scale}" stroke-linejoin="round"'
    body = f'<polygon points="{points}" fill="{colour}" {edge}/>'
    return art.shape(body, round(size.x), round(size.y)), corner


def bend_of(reach: Vector2) -> Vector2:
    """It bows upwards, like a thrown thing; between close neighbours, enough to rise above their tokens."""
    return reach / 2 + reach.rotate(-90 if reach.x > 0 else 90) * max(
        0.16, min(0.6, _LEAST_BOW / (reach.length() or 1))
    )


def _outline(reach: Vector2) -> list[Vector2]:
    bend = bend_of(reach)
    heading = (reach - bend).normalize()
    neck = reach - heading * min(_HEAD, reach.length() / 2)
    left, right = [], []
    for step in range(_STEPS + 1):
        t = step / _STEPS
        middle = bend * 2 * t * (1 - t) + neck * t * t
        along = bend * (1 - t) + (neck - bend) * t
        across = (along.normalize() if along and step < _STEPS else heading).rotate(90) * (2.5 + 4.5 * t)
        left.append(middle + across)
        right.append(middle - across)
    barb = heading.rotate(90) * 13
    return [*left, neck + barb, reach, neck - barb, *reversed(right)]
