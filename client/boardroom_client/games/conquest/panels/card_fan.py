"""K25: a hand as fanned cards, each with its country's shape and its figure. Those that are picked stand raised."""

import math
import re
from collections.abc import Callable, Collection, Sequence
from functools import lru_cache, partial

import pygame
from pygame import FRect, Rect, Surface

from boardroom_client.games.conquest.model.scene import Scene
from boardroom_client.games.conquest.panels.hand import card_name, draw_figure
from boardroom_client.ui import art, theme
from boardroom_client.ui.canvas import Canvas
from boardroom_client.ui.controls import Ui
from boardroom_client.ui.text import rendering
from boardroom_protocol.conquest.secrets import Card
from boardroom_protocol.maps import Country
from boardroom_protocol.words import _

HEIGHT = 124
_SIZE = (70, 100)
_WIDEST_STEP, _MOST_TILT, _RAISE, _DROP = 44, 9, 12, 5
_PLAIN_LAND, _NIGHT = "#D2BF92", "#1B3048"
_NAME = theme.Font("Inter-SemiBold", 10.5)
_LONG_NAME = _NAME._replace(size=9)
_NAME_ROOM, _LINE = _SIZE[0] - 10, 11
# Cards are drawn larger, and shrunk as they are turned, which smooths their edges.
_FINER = 2


def draw_fan(
    ui: Ui, room: Rect, scene: Scene, cards: Sequence[Card], picked: Collection[int], pick: Callable[[int], None] | None
) -> int | None:
    """Returns the country on the card that is pointed at."""
    step = min(_WIDEST_STEP, (room.width - _SIZE[0] - 12) / max(1, len(cards) - 1))
    first, pointed, sprites = room.centerx - step * (len(cards) - 1) / 2, None, []
    bonus = scene.view.card_bonus
    for number, card in enumerate(cards):
        x = first + number * step
        side = (x - room.centerx) / ((room.width - _SIZE[0]) / 2)
        is_picked, is_own = card.id in picked, scene.owns(card.country)
        y = room.bottom - _SIZE[1] / 2 - 10 + _DROP * side**2 - _RAISE * is_picked
        left = round(x - _SIZE[0] / 2)
        right = left + _SIZE[0] if number == len(cards) - 1 else round(x + step - _SIZE[0] / 2)
        label = card_name(scene, card)
        tip = _("{card} (yours)", card=label) if is_own else label
        is_pointed = ui.place(
            label, Rect(left, room.top, right - left, room.height), pick and partial(pick, card.id), tip=tip
        )
        sprite = _card(
            card,
            None if card.country is None else scene.map.countries[card.country],
            _("Joker"),
            theme.seat_colours(scene.flag(scene.snapshot.seat or 0)).land if is_own else _PLAIN_LAND,
            bonus.armies if bonus and card.id in bonus.cards else 0,
            is_picked,
            round(-side * _MOST_TILT),
            ui.canvas.scale,
        )
        sprites.append((is_pointed, sprite, (x, y)))
        pointed = card.country if is_pointed else pointed
    for _is_pointed, sprite, at in sorted(sprites, key=lambda each: each[0]):
        ui.canvas.put(sprite, at)
    return pointed


def draw_backs(canvas: Canvas, room: Rect, count: int) -> None:
    """Cards that lie face down."""
    step = min(_WIDEST_STEP / 2, (room.width - _SIZE[0] - 24) / max(1, count - 1))
    for number in range(count):
        back = Rect((0, 0), _SIZE).move_to(center=(room.centerx + step * (number - (count - 1) / 2), room.centery))
        canvas.box(back, _NIGHT, theme.FAINT, 8, 1.5)
        canvas.icon("logo", back.center, 28)


@lru_cache(maxsize=48)
def _card(
    card: Card, country: Country | None, joker: str, land: str, bonus: int, is_picked: bool, tilt: int, scale: float
) -> Surface:
    fine = scale * _FINER
    canvas = Canvas(Surface([math.ceil((side + 8) * fine) for side in _SIZE], pygame.SRCALPHA), fine)
    rect = Rect((4, 4), _SIZE)
    if is_picked:
        canvas.box(rect.inflate(5, 5), theme.GOOD, radius=10)
    canvas.box(rect, theme.MAIN, theme.INK, 8, 1.2)
    ground = Rect(rect.left + 4, rect.bottom - 38, rect.width - 8, 34)
    canvas.box(ground, _NIGHT, radius=5)
    lines = name_lines(country.short_name if country else joker)
    for number, line in enumerate(lines):
        font = _NAME if rendering.width(line, _NAME) <= _NAME_ROOM else _LONG_NAME
        canvas.text(line, font, theme.INK, (rect.left + 6, rect.top + 12 + number * _LINE), room=_NAME_ROOM)
    lower = _LINE * (len(lines) - 1)
    if country:
        shape = _shape(country, land, canvas.px(54), canvas.px(38 - lower))
        canvas.put(shape, (rect.centerx, rect.top + 40 + lower / 2))
    else:
        canvas.icon("logo", (rect.centerx, rect.top + 40), 32)
    draw_figure(canvas, card, (ground.left + 19, ground.centery), 28)
    if bonus:
        pill = Rect(rect.left + 4, rect.top + 21 + lower, 24, 16)
        canvas.box(pill, _NIGHT)
        canvas.text(f"+{bonus}", _NAME, theme.GOOD, pill.center, "centre")
    return pygame.transform.rotozoom(canvas.surface, tilt, 1 / _FINER)


def name_lines(name: str) -> tuple[str, ...]:
    """Two if one is too short, since names often differ only in their ends. A word is never broken."""
    cuts = (len(name), *reversed([found.end() for found in re.finditer("[ -]", name)]))
    cut = next((cut for cut in cuts if rendering.width(name[:cut].rstrip(), _NAME) <= _NAME_ROOM), len(name))
    return (name[:cut].rstrip(), name[cut:]) if name[cut:] else (name,)


def _shape(country: Country, colour: str, width: int, height: int) -> Surface:
    points = [FRect(point, (0.01, 0.01)) for ring in country.shape for point in ring] or [FRect(0, 0, 1, 1)]
    box = points[0].unionall(points)
    scale = min((width - 4) / box.width, (height - 4) / box.height)
    path = "".join(
        "M"
        + "L".join(
            f"{(x - box.centerx) * scale + width / 2:.1f} {(y - box.centery) * scale + height / 2:.1f}" for x, y in ring
        )
        + "Z"
        for ring in country.shape
    )
    style = (
        f'fill="{colour}" fill-rule="evenodd" stroke="{theme.INK}" stroke-width="{width / 70}" stroke-linejoin="round"'
    )
    return art.shape(f'<path d="{path}" {style}/>', width, height)
