"""A player's rating after each rated game, with dates along the way and the bots' ratings as yardsticks."""

from collections.abc import Mapping, Sequence

from pygame import Rect

from boardroom_client.phrases import bot_name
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


def draw_rating_graph(ui: Ui, room: Rect, points: Sequence[RatingPoint], bots: Mapping[str, int]) -> None:
    """Games are evenly spaced, or an evening's would be one spot beside a month without any."""
    canvas, first, last = ui.canvas, points[0], points[-1]
    frame = Rect(room.left + _AXIS, room.top + 6, room.width - _AXIS - 6, room.height - _DATES - 6)
    lowest, highest = (pick(point.rating for point in points) for pick in (min, max))
    step = plot.round_step(max(_LEAST_SPAN, highest - lowest), max(2, frame.height // _POINTS_A_STEP))
    low, high = (lowest - 1) // step * step, highest // step * step + step

    def height_of(rating: int) -> float:
        return frame.bottom - frame.height * (rating - low) / (high - low)

    def at(point: RatingPoint) -> Point:
        share = (point.games - first.games) / max(1, last.games - first.games)
        return frame.left + frame.width * min(1.0, max(0.0, share)), height_of(point.rating)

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
    _draw_dates(ui, frame, [(at(point)[0], _date(point)) for point in (first, points[len(points) // 2], last)])
    plot.draw_line(canvas, frame, list(map(at, points)), theme.FOCUS, 2.5 if len(points) <= _MOST_DOTS else 1.75)
    for point in points if len(points) <= _MOST_DOTS else (last,):
        canvas.box(Rect(0, 0, 7, 7).move_to(center=at(point)), theme.FOCUS, radius=3.5)
    if ui.place(_("The graph of your rating"), frame.inflate(12, 12)) and (pointer := ui.pointer.position):
        nearest = min(points, key=lambda point: abs(at(point)[0] - pointer[0]))
        _draw_reading(ui, frame, at(nearest), nearest)


def _date(point: RatingPoint) -> str:
    return moment(point.time) if 0 <= point.time < _LATEST_TIME else ""


def _draw_dates(ui: Ui, frame: Rect, dates: Sequence[tuple[float, str]]) -> None:
    """The middle one only where it is new, and has room."""
    (left, first), (x, middle), (right, last), y = *dates, frame.bottom + 16
    left += ui.canvas.text(first, theme.HINT, theme.MUTED, (left, y))
    if last != first:
        right -= ui.canvas.text(last, theme.HINT, theme.MUTED, (right, y), "right")
    if middle not in (first, last) and min(x - left, right - x) > rendering.width(middle, theme.HINT) / 2 + 12:
        ui.canvas.text(middle, theme.HINT, theme.MUTED, (x, y), "centre")


def _draw_reading(ui: Ui, frame: Rect, at: Point, point: RatingPoint) -> None:
    canvas, date = ui.canvas, _date(point)
    words = ngettext("{rating} after {count} game", "{rating} after {count} games", point.games, rating=point.rating)
    words = words if point.games else _("{rating} at the start", rating=point.rating)
    canvas.fill(Rect(at[0], frame.top, 1, frame.height), theme.FAINT)
    canvas.box(Rect(0, 0, 12, 12).move_to(center=at), theme.MAIN, theme.INK, 6, 2)
    width = round(max(rendering.width(words, theme.SMALL_BOLD), rendering.width(date, theme.HINT))) + 24
    card = Rect(at[0] + 12 if at[0] + 12 + width <= frame.right else at[0] - 12 - width, at[1] - 24, width, 48)
    canvas.box(card := card.clamp(frame), theme.WINDOW, theme.LINE, 8)
    canvas.text(words, theme.SMALL_BOLD, theme.TEXT, (card.left + 12, card.top + 15))
    canvas.text(date, theme.HINT, theme.MUTED, (card.left + 12, card.top + 34))
