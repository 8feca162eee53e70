"""K15: which token a country gets, and the one that is its owner's flag, its armies as figures, and their number."""

from functools import lru_cache
from typing import NamedTuple

import pygame
from pygame import FRect, Surface

from boardroom_client.games.conquest.map.plain_token import height_for, neutral_token, plain_token
from boardroom_client.ui import art, theme
from boardroom_client.ui.text import rendering

_WORTHS = (("cannon", 10), ("cavalry", 5), ("infantry", 1))
_MOST_OF_A_KIND = 4
_FIGURE_HEIGHT = 28
_FLAG_HEIGHT = 29
_PLATE_HEIGHT = 20
# The plate's middle is the sprite's middle, and the figures stand on it.
_HEIGHT = 42
_STANDING_HEIGHT, _FEET = 24, 3


class Stack(NamedTuple):
    """The armies on a country. Neutrals have no `flag`. Those of the viewer's side are `friendly`."""

    flag: str | None
    armies: int
    is_friendly: bool = False
    is_changing: bool = False
    is_chosen: bool = False


class Token(NamedTuple):
    """`corner` is the sprite's, in pixels from the token's place. `box` is what it covers, in points from there."""

    sprite: Surface
    corner: tuple[int, int]
    box: FRect


class Form(NamedTuple):
    """How tokens are drawn. With `all_figures`, every country shows its whole stack as figures."""

    is_plain: bool
    size: float
    all_figures: bool = False

    @property
    def usual_box(self) -> FRect:
        """What a token of under ten armies may cover. Labels leave it free, so that they seldom have to move."""
        left, top, width, height = (-18.5, -11, 37, 22) if self.is_plain else (-24, -18, 48, 28)
        return FRect(left * self.size, top * self.size, width * self.size, height * self.size)

    def token(self, stack: Stack, scale: float, room: float, *, has_teams: bool) -> Token:
        """One that would be wider than `room` points shows fewer figures, so as not to cover a neighbour's number."""
        if stack.flag is None or self.is_plain:
            return _plain(stack, scale, self.size, self.all_figures)
        for in_full, most in ((True, None), (False, None), (False, 1))[not self.all_figures :]:
            is_mates = has_teams and stack.is_friendly
            sprite = token(stack.flag, stack.armies, scale * self.size, in_full, stack.is_changing, most, is_mates)
            if sprite.width <= room * scale:
                break
        width, usual = sprite.width / scale, self.usual_box
        return Token(sprite, (-sprite.width // 2, -sprite.height // 2), FRect(-width / 2, usual.y, width, usual.h))


CLEARANCE_FOR_FULL_SIZE = 36
# Each with the clearance between tokens that it needs, in points. They are few, so that zooming keeps the caches.
_WITH_FLAGS = ((CLEARANCE_FOR_FULL_SIZE, Form(False, 1.0)), (24, Form(False, 0.86)))
_PLAIN = tuple((needed, Form(True, size)) for needed, size in ((42, 1.1), (29, 1), (22, 0.86), (17, 0.72), (13, 0.62)))
_SMALLEST = Form(True, 0.54)
_CLEARANCE_FOR_ALL_FIGURES = 60


def form_for(clearance: float, *, is_zoomed_in: bool, is_plain: bool) -> Form:
    """The largest that there is room for."""
    if is_zoomed_in and clearance >= _CLEARANCE_FOR_ALL_FIGURES:
        return Form(is_plain, 1.15, all_figures=True)
    forms = _PLAIN if is_plain else _WITH_FLAGS + _PLAIN
    return next((form for needed, form in forms if clearance >= needed), _SMALLEST)


def figures(armies: int, *, in_full: bool) -> list[str]:
    """On the fitted map there is room for one each of the two largest kinds."""
    kinds = []
    for kind, worth in _WORTHS:
        count, armies = divmod(armies, worth)
        kinds += [kind] * min(count, _MOST_OF_A_KIND if in_full else 1)
    return kinds if in_full else kinds[:2]


def _in_a_row(kinds: list[str], height: int, left: int) -> tuple[list[tuple[Surface, int]], int]:
    """Each figure with its left edge, and where the row ends. Those of a kind stand close."""
    places = []
    for kind, following in zip(kinds, [*kinds[1:], None], strict=False):
        figure = art.drawing(kind, height)
        places.append((figure, left))
        left += round(figure.width * (0.55 if following == kind else 0.94))
    return places, left


@lru_cache(maxsize=1024)
def token(
    flag: str,
    armies: int,
    scale: float,
    in_full: bool,
    is_changing: bool,
    most_figures: int | None = None,
    is_mates: bool = False,
) -> Surface:
    """`is_changing` marks a number that the player has raised or lowered and can still take back.

    At a table with teams, the number of the viewer's own team `is_mates`, and stands on ivory.
    """
    banner = art.drawing(f"flag-{flag}", round(_FLAG_HEIGHT * scale))
    ink = theme.INK if is_mates else theme.GOOD if is_changing else theme.TEXT
    number = rendering.sprite(str(armies), theme.NUMBER, ink, scale)
    kinds = figures(armies, in_full=in_full)[:most_figures]
    places, x = _in_a_row(kinds, round(_FIGURE_HEIGHT * scale), banner.width - round(2 * scale))
    width, height = x + number.width + round(8 * scale), round(_HEIGHT * scale)
    sprite = Surface((width, height), pygame.SRCALPHA)
    line, line_width = (theme.GOOD, 1.5) if is_changing else (theme.LINE, 1)
    plate = art.box(width, round(_PLATE_HEIGHT * scale), 10 * scale, theme.INK, line, line_width * scale)
    floor = (height + plate.height) // 2
    sprite.blit(plate, (0, floor - plate.height))
    if is_mates:
        ivory = art.box(*plate.size, 10 * scale, theme.GOOD if is_changing else theme.TEXT, theme.INK, 1.2 * scale)
        sprite.blit(ivory, (x, floor - plate.height), (x, 0, width, height))
    sprite.blit(banner, (0, floor - banner.height))
    for figure, left in places:
        sprite.blit(figure, (left, floor - figure.height - round(scale)))
    sprite.blit(number, number.get_rect(midleft=(x + round(2 * scale), height // 2)))
    return sprite


@lru_cache(maxsize=1024)
def _plain(stack: Stack, scale: float, size: float, all_figures: bool) -> Token:
    pixels = scale * size
    if stack.flag is None:
        sprite = neutral_token(stack.armies, pixels)
        top = -sprite.height // 2
    else:
        sprite = plain_token(stack.flag, stack.armies, pixels, stack.is_friendly, stack.is_changing)
        top = -round(height_for(stack.armies) * pixels) // 2
    kinds = figures(stack.armies, in_full=all_figures) if stack.flag and (all_figures or stack.is_chosen) else []
    if kinds:
        places, row = _in_a_row(kinds, round(_STANDING_HEIGHT * pixels), 0)
        plate, rise = sprite, round((_STANDING_HEIGHT - _FEET) * pixels)
        sprite = Surface((max(plate.width, row + round(2 * pixels)), plate.height + rise), pygame.SRCALPHA)
        sprite.fblits((figure, ((sprite.width - row) // 2 + left, 0)) for figure, left in places)
        sprite.blit(plate, ((sprite.width - plate.width) // 2, rise))
        top -= rise
    left = -sprite.width // 2
    return Token(sprite, (left, top), FRect([side / scale for side in (left, top, *sprite.size)]))
