"""K15: the plain token, which is an emblem and a number and grows with the stack; and the neutrals' ring."""

from functools import lru_cache

import pygame
from pygame import Surface

from boardroom_client.ui import art, theme
from boardroom_client.ui.text import rendering

_DIGITS = theme.Font("Inter-Bold", 16)
_USUAL_HEIGHT = 20
_LAYER = 2.2


def height_for(armies: int) -> int:
    return 25 if armies >= 10 else 22 if armies >= 5 else _USUAL_HEIGHT


@lru_cache(maxsize=1024)
def plain_token(flag: str, armies: int, scale: float, is_friendly: bool, is_changing: bool) -> Surface:
    """Round and ivory for the viewer's side, square and ink for rivals. A layer lies beneath at 10 and at 20 armies."""
    height = round(height_for(armies) * scale)
    ink = theme.INK if is_friendly or is_changing else theme.TEXT
    number = rendering.sprite(str(armies), _DIGITS, ink, height / _USUAL_HEIGHT * 0.94)
    cap = round(height * (0.86 if is_friendly else 0.82))
    width = cap + round(height * (0.32 + 0.5 * len(str(armies))))
    ground = theme.GOOD if is_changing else theme.TEXT if is_friendly else theme.INK
    sprite = _body(flag, width, height, cap, min(2, armies // 10), ground, is_friendly, scale).copy()
    sprite.blit(number, number.get_rect(center=((cap + width - is_friendly * scale) / 2, height / 2)))
    return sprite


@lru_cache(maxsize=256)
def _body(
    flag: str, width: int, height: int, cap: int, layers: int, ground: str, is_round: bool, scale: float
) -> Surface:
    line, step = max(1.0, 1.4 * scale), round(_LAYER * scale)
    radius = (height - line) / 2 if is_round else height * 0.2
    plate = f'x="{line / 2}" width="{width - line}" height="{height - line}" rx="{radius}"'
    edge = f'stroke="{theme.INK}" stroke-width="{line}"'
    colour = "#{:02X}{:02X}{:02X}".format(*pygame.Color(theme.seat_colours(flag).flag).lerp("white", 0.2)[:3])
    top, bottom, arc = line / 2, height - line / 2, f"A{radius} {radius} 0 0 0"
    left_end = (
        f"M{cap} {top}H{top + radius}{arc} {top} {top + radius}V{bottom - radius}{arc} {top + radius} {bottom}H{cap}Z"
    )
    parts = [
        *(f'<rect {plate} y="{top + step * n}" fill="{theme.TEXT}" {edge}/>' for n in range(layers, 0, -1)),
        f'<rect {plate} y="{top}" fill="{ground}" {edge}/>',
        f'<path d="{left_end}" fill="{colour}" {edge}/>',
        art.emblem_svg(flag, cap / 2 + is_round * height * 0.04, height / 2, height * 0.58),
    ]
    return art.shape("".join(parts), width, height + step * layers)


@lru_cache(maxsize=64)
def neutral_token(armies: int, scale: float) -> Surface:
    side = round(21 * scale)
    number = rendering.sprite(str(armies), theme.NUMBER, "#DDE2E8", scale * 0.95)
    width = max(side, number.width + side // 3)
    sprite = art.box(width, side, side / 2, "#39424E", "#AAB4C0", 1.4 * scale).copy()
    sprite.blit(number, number.get_rect(center=(width / 2, side / 2)))
    return sprite
