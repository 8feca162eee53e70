"""K15: a country's token is its owner's flag, its armies as figures, and their number."""

from functools import lru_cache
from typing import Literal, NamedTuple

import pygame
from pygame import Surface

from boardroom_client.ui import art, theme
from boardroom_client.ui.text import rendering

_WORTHS = (("cannon", 10), ("cavalry", 5), ("infantry", 1))
_MOST_OF_A_KIND = 4
_FIGURE_HEIGHT = 28
_FLAG_HEIGHT = 29
_PLATE_HEIGHT = 20
# The plate's middle is the sprite's middle, and the figures stand on it.
_HEIGHT = 42


class Form(NamedTuple):
    """How tokens are drawn. `width` is that of a usual one; `top` and `bottom` are from its middle."""

    kind: Literal["all_figures", "figures", "flag", "number"]
    size: float
    width: float
    top: float
    bottom: float

    def sprite(self, flag: str, armies: int, scale: float, is_changing: bool, room: float) -> Surface:
        """One that would be wider than `room` points shows fewer figures, so as not to cover a neighbour's number."""
        if self.kind in ("flag", "number"):
            return _small_token(flag, armies, scale * self.size, self.kind == "flag", is_changing)
        for in_full in (True, False) if self.kind == "all_figures" else (False,):
            sprite = token(flag, armies, scale * self.size, in_full, is_changing)
            if sprite.width <= room * scale:
                return sprite
        return token(flag, armies, scale * self.size, False, is_changing, most_figures=1)


# Each with the clearance between tokens that it needs, in points. They are few, so that zooming keeps the caches.
_FORMS = (
    (60, Form("all_figures", 1.15, 62, -21, 11.5)),
    (36, Form("figures", 1.0, 52, -18, 10)),
    (26, Form("figures", 0.86, 45, -15, 8.6)),
    (17, Form("flag", 0.86, 31, -10, 8)),
    (11, Form("number", 0.8, 17, -7, 7)),
    (0, Form("number", 0.62, 13, -5.5, 5.5)),
)


def form_for(clearance: float, *, is_zoomed_in: bool) -> Form:
    """The largest that there is room for."""
    return next(form for needed, form in _FORMS[0 if is_zoomed_in else 1 :] if clearance >= needed)


def figures(armies: int, *, in_full: bool) -> list[str]:
    """On the fitted map there is room for one each of the two largest kinds."""
    kinds = []
    for kind, worth in _WORTHS:
        count, armies = divmod(armies, worth)
        kinds += [kind] * min(count, _MOST_OF_A_KIND if in_full else 1)
    return kinds if in_full else kinds[:2]


@lru_cache(maxsize=1024)
def token(
    flag: str, armies: int, scale: float, in_full: bool, is_changing: bool, most_figures: int | None = None
) -> Surface:
    """`is_changing` marks a number that the player has raised or lowered and can still take back."""
    banner = art.drawing(f"flag-{flag}", round(_FLAG_HEIGHT * scale))
    number = rendering.sprite(str(armies), theme.NUMBER, theme.GOOD if is_changing else theme.TEXT, scale)
    kinds = figures(armies, in_full=in_full)[:most_figures]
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


@lru_cache(maxsize=1024)
def _small_token(flag: str, armies: int, scale: float, has_flag: bool, is_changing: bool) -> Surface:
    """For a crowded map, until it is zoomed in."""
    number = rendering.sprite(str(armies), theme.NUMBER, theme.GOOD if is_changing else theme.TEXT, scale)
    banner = art.drawing(f"flag-{flag}", round(22 * scale))
    left = banner.width - round(3 * scale) if has_flag else 0
    width, height = left + max(number.width + round(8 * scale), round(18 * scale)), round(26 * scale)
    sprite = Surface((width, height), pygame.SRCALPHA)
    line = theme.GOOD if is_changing else theme.LINE if has_flag else theme.seat_colours(flag).flag
    plate = art.box(width, round(18 * scale), 9 * scale, theme.INK, line, scale)
    sprite.blit(plate, plate.get_rect(midleft=(0, height // 2)))
    if has_flag:
        sprite.blit(banner, (0, 0))
    sprite.blit(number, number.get_rect(center=((left + width) // 2, height // 2)))
    return sprite
