"""Finds a place for each banner, tip and notice, where it covers no control and nothing that is in play."""

import math
from collections.abc import Iterable

from pygame import Rect

from boardroom_client.ui.controls import IF_NEED_BE, NEVER, Card, Ui

_MARGIN, _STEP, _APART = 12, 16, 4
# Going this many points from its wish is as bad for a card as covering the least thing.
_DISTANCE_WORTH_ONE = 1500

Obstacles = dict[int, list[Rect]]


def obstacles(ui: Ui) -> Obstacles:
    """By their cost. A hit area without a label or a tip is the bare part of a panel."""
    found: Obstacles = {}
    areas = [(area.rect, NEVER if area.label or area.tip else IF_NEED_BE) for area in ui.reachable]
    for rect, cost in (*areas, *ui.keep_clear):
        if rect and rect != ui.canvas.rect:
            found.setdefault(cost, []).append(rect)
    return found


def cost_of(rect: Rect, among: Obstacles, least: int = 0) -> int:
    return sum(cost * len(rect.collidelistall(rects)) for cost, rects in among.items() if cost >= least)


class Placement:
    """A card stays where it is until something that matters comes under it, and always while it is pointed at."""

    def __init__(self) -> None:
        self.placed: dict[str, Rect] = {}
        self._before: dict[str, tuple[object, int, Rect, int]] = {}
        self._now: dict[str, tuple[object, int, Rect, int]] = {}

    def begin_frame(self) -> None:
        self._before, self._now, self.placed = self._now, {}, {}

    def draw(self, ui: Ui, card: Card) -> None:
        among = obstacles(ui)
        form = (tuple(card.room), [wish.size for wish, _draw in card.wishes])
        was, shape, rect, cost = self._before.get(card.key, (None, 0, Rect(), 0))
        is_pointed_at = ui.hovered is not None and ui.hovered.label and rect.contains(ui.hovered.rect)
        if was != form or (cost_of(rect, among, IF_NEED_BE) > cost and not is_pointed_at):
            shape, rect = _best_place(card, among)
            cost = cost_of(rect, among, IF_NEED_BE)
        self._now[card.key], self.placed[card.key] = (form, shape, rect, cost), rect
        ui.moment = card.moment
        card.wishes[shape][1](rect)
        ui.moment = 0
        ui.keep_clear.append((rect, NEVER))


def place_beside(ui: Ui, rect: Rect, control: Rect) -> Rect:
    """For a control's own tip, which may lie over the bare parts of a panel."""
    among, room, around = (
        {NEVER: obstacles(ui).get(NEVER, [])},
        ui.canvas.rect.inflate(-16, -16),
        control.inflate(12, 12),
    )
    sides = [
        rect.move_to(midbottom=around.midtop).clamp(room),
        rect.move_to(midtop=around.midbottom).clamp(room),
        rect.move_to(midleft=around.midright).clamp(room),
        rect.move_to(midright=around.midleft).clamp(room),
    ]
    nearest = next((side for side in sides if not cost_of(side, among)), None)
    return nearest or next((at for _distance, at in _places(sides[0], room) if not cost_of(at, among)), sides[0])


def _best_place(card: Card, among: Obstacles) -> tuple[int, Rect]:
    room = card.room.inflate(-2 * _MARGIN, -2 * _MARGIN)
    best = (math.inf, 0, Rect())
    for shape, (wanted, _draw) in enumerate(card.wishes):
        wish = wanted.clamp(room)
        for distance, rect in _places(wish, room):
            if (price := distance / _DISTANCE_WORTH_ONE + shape / 10) >= best[0]:
                break
            best = min(
                best, (price + cost_of(rect.inflate(_APART, _APART), among), shape, rect), key=lambda each: each[0]
            )
    return best[1], best[2]


def _places(wish: Rect, room: Rect) -> Iterable[tuple[float, Rect]]:
    """The nearest first, each with its distance."""
    last_x, last_y = room.right - wish.width, room.bottom - wish.height
    xs = {wish.left, *range(room.left, last_x, 2 * _STEP), max(room.left, last_x)}
    ys = {wish.top, *range(room.top, last_y, _STEP), max(room.top, last_y)}
    corners = sorted((math.dist((x, y), wish.topleft), x, y) for x in xs for y in ys)
    return ((distance, Rect((x, y), wish.size)) for distance, x, y in corners)
