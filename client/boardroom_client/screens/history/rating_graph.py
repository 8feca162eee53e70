"""A player's rating over time, with the bots' ratings as yardsticks."""

import math
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise

from pygame import Rect

from boardroom_client.phrases import bot_name
from boardroom_client.screens.history.time_axis import ticks
from boardroom_client.ui import plot, theme
from boardroom_client.ui.canvas import Point
from boardroom_client.ui.controls import Ui
from boardroom_client.ui.text import rendering
from boardroom_protocol.formats import moment
from boardroom_protocol.player_record import RatingPoint
from boardroom_protocol.words import _, ngettext

_AXIS, _DATES = 44, 24
_LEAST_SPAN, _POINTS_A_STEP = 100, 36
_MOST_DOTS = 40
_LATEST_TIME = 1e10
_A_TICK = 90
# A rating changes at an instant, but is drawn as a slope of this width. So is the first, from the start.
_SLOPE = 16


def draw_rating_graph(ui: Ui, room: Rect, points: Sequence[RatingPoint], bots: Mapping[str, int]) -> None:
    canvas, first, last = ui.canvas, points[0], points[-1]
    begin, end = _time(first), _time(last)
    frame = Rect(room.left + _AXIS, room.top + 6, room.width - _AXIS - 6, room.height - _DATES - 6)
    lowest, highest = (pick(point.rating for point in points) for pick in (min, max))
    step = plot.round_step(max(_LEAST_SPAN, highest - lowest), max(2, frame.height // _POINTS_A_STEP))
    low, high = (lowest - 1) // step * step, highest // step * step + step

    def height_of(rating: int) -> float:
        return frame.bottom - frame.height * (rating - low) / (high - low)

    def x_of(time: float) -> float:
        share = (time - begin) / (end - begin) if end > begin else 1.0
        return frame.left + _SLOPE + (frame.width - _SLOPE) * min(1.0, max(0.0, share))

    def at(point: RatingPoint) -> Point:
        return frame.left if point is first else x_of(_time(point)), height_of(point.rating)

    for rating in range(low, high + 1, step):
        canvas.fill(Rect(frame.left, height_of(rating), frame.width, 1), theme.BUTTON)
        canvas.text(str(rating), theme.HINT, theme.MUTED, (frame.left - 8, height_of(rating)), "right")
    for level, rating in bots.items():
        if low <= rating <= high:
            y = height_of(rating)
            plot.draw_line(canvas, frame, [(frame.left, y), (frame.right, y)], theme.FAINT, 1.5, is_dashed=True)
            # On the side that the line does not end on, unless that is outside.
            is_under = y < frame.top + 16 or (last.rating > rating and y < frame.bottom - 16)
            canvas.text(bot_name(level), theme.HINT, theme.MUTED, (frame.right, y + (10 if is_under else -10)), "right")
    marked = ticks(begin, end, max(2, frame.width // _A_TICK)) if end > begin else []
    _draw_dates(ui, frame, [(x_of(time), label) for time, label in marked or [(end, moment(end))]])
    line = list(_held(list(map(at, points)))) if end > begin else list(map(at, points))
    plot.draw_line(canvas, frame, line, theme.FOCUS, 2.5 if len(points) <= _MOST_DOTS else 1.75)
    for point in points if len(points) <= _MOST_DOTS else (last,):
        canvas.box(Rect(0, 0, 7, 7).move_to(center=at(point)), theme.FOCUS, radius=3.5)
    if ui.place(_("The graph of your rating"), frame.inflate(12, 12)) and (pointer := ui.pointer.position):
        # By height too, since an evening's games stand above each other on an axis of months.
        nearest = min(points, key=lambda point: math.dist(at(point), pointer))
        _draw_reading(ui, frame, at(nearest), nearest)


def _time(point: RatingPoint) -> float:
    return point.time if 0 <= point.time < _LATEST_TIME else 0


def _held(points: Sequence[Point]) -> Iterator[Point]:
    """Level between games, when the rating does not change."""
    yield points[0]
    for (x, y), following in pairwise(points):
        if following[0] - _SLOPE > x:
            yield following[0] - _SLOPE, y
        yield following


def _draw_dates(ui: Ui, frame: Rect, dates: Sequence[tuple[float, str]]) -> None:
    free_from = -math.inf
    for x, label in dates:
        width = rendering.width(label, theme.HINT)
        left = min(x - width / 2, frame.right + 6 - width)
        ui.canvas.fill(Rect(x, frame.bottom, 1, 5), theme.FAINT)
        if left >= free_from:
            ui.canvas.text(label, theme.HINT, theme.MUTED, (left, frame.bottom + 16))
            free_from = left + width + 8


def _draw_reading(ui: Ui, frame: Rect, at: Point, point: RatingPoint) -> None:
    canvas, date = ui.canvas, moment(_time(point))
    words = ngettext("{rating} after {count} game", "{rating} after {count} games", point.games, rating=point.rating)
    words = words if point.games else _("{rating} at the start", rating=point.rating)
    canvas.fill(Rect(at[0], frame.top, 1, frame.height), theme.FAINT)
    canvas.box(Rect(0, 0, 12, 12).move_to(center=at), theme.MAIN, theme.INK, 6, 2)
    width = round(max(rendering.width(words, theme.SMALL_BOLD), rendering.width(date, theme.HINT))) + 24
    card = Rect(at[0] + 12 if at[0] + 12 + width <= frame.right else at[0] - 12 - width, at[1] - 24, width, 48)
    canvas.box(card := card.clamp(frame), theme.WINDOW, theme.LINE, 8)
    canvas.text(words, theme.SMALL_BOLD, theme.TEXT, (card.left + 12, card.top + 15))
    canvas.text(date, theme.HINT, theme.MUTED, (card.left + 12, card.top + 34))
