"""K15: a country's token is its owner's flag, its armies as figures, and their number."""

from functools import lru_cache

import pygame
from pygame import Surface

from boardroom_client.ui import art, lettering, theme

_WORTHS = (("cannon", 10), ("cavalry", 5), ("infantry", 1))
_MOST_OF_A_KIND = 4
_FIGURE_HEIGHT = 28
_FLAG_HEIGHT = 29
_PLATE_HEIGHT = 20
# The plate's middle is the sprite's middle, and the figures stand on it.
_HEIGHT = 42


def figures(armies: int, *, in_full: bool) -> list[str]:
    """On the fitted map there is room for one each of the two largest kinds."""
    kinds = []
    for kind, worth in _WORTHS:
        count, armies = divmod(armies, worth)
        kinds += [kind] * min(count, _MOST_OF_A_KIND if in_full else 1)
    return kinds if in_full else kinds[:2]


@lru_cache(maxsize=1024)
def token(flag: str, armies: int, scale: float, in_full: bool, is_changing: bool) -> Surface:
    """`is_changing` marks a number that the player has raised or lowered and can still take back."""
    banner = art.drawing(f"flag-{flag}", round(_FLAG_HEIGHT * scale))
    number = lettering.sprite(str(armies), theme.NUMBER, theme.GOOD if is_changing else theme.TEXT, scale)
    kinds = figures(armies, in_full=in_full)
    x = banner.width - round(2 * scale)
    places = []
    for kind, following in zip(kinds, [*kinds[1:], None], strict=False):
        figure = art.drawing(kind, round(_FIGURE_HEIGHT * scale))
        places.append((figure, x))
        x += round(figure.width * (0.55 if following == kind else 0.94))
    width, height = x + number.width + round(8 * scale), round(_HEIGHT * scale)
    sprite = Surface((width, height), pygame.SRCALPHA)
    line, line_width = (theme.GOOD, 1.5) if is_changing else (theme.LINE, 1)
    plate = art.box(width, round(_PLATE_HEIGHT * scale), 10 * scale, theme.INK, line, line_width * scale)
    floor = (height + plate.height) // 2
    sprite.blit(plate, (0, floor - plate.height))
    sprite.blit(banner, (0, floor - banner.height))
    for figure, left in places:
        sprite.blit(figure, (left, floor - figure.height - round(scale)))
    sprite.blit(number, number.get_rect(midleft=(x + round(2 * scale), height // 2)))
    return sprite
