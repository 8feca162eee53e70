"""Each side's chance to win, through the game."""

from bisect import bisect_right
from collections.abc import Callable, Sequence
from functools import partial
from itertools import pairwise

from pygame import Rect

from boardroom_client.games.conquest.model.scene import Scene
from boardroom_client.screens.history.playback import Playback
from boardroom_client.ui import plot, theme
from boardroom_client.ui.canvas import Canvas, Point
from boardroom_client.ui.controls import Ui
from boardroom_protocol.conquest.review import ChancePoint, WholeReview
from boardroom_protocol.words import _

HEIGHT = 168
_LABEL_ROOM = 64


def point_at(game: WholeReview, step: int) -> ChancePoint | None:
    """The latest up to that step, once the review has come so far."""
    place = bisect_right(game.points, step, key=lambda point: point.step)
    is_reached = place and (place < len(game.points) or game.points[-1].step == step)
    return game.points[place - 1] if is_reached else None


def as_percent(chance: float) -> str:
    return _("{percent}%", percent=round(100 * chance))


def draw_number(canvas: Canvas, centre: Point, number: int, *, is_chosen: bool) -> None:
    """Of a mistake, on the graph and in the list."""
    disc = Rect(0, 0, 20, 20).move_to(center=centre)
    canvas.box(disc, theme.MAIN if is_chosen else theme.LOSS, theme.INK, 10, 1.5)
    canvas.text(str(number), theme.BADGE, theme.INK, disc.center, "centre")


def draw_graph(
    ui: Ui,
    rect: Rect,
    game: WholeReview,
    scene: Scene,
    playback: Playback,
    seat: int,
    chosen: int | None,
    choose: Callable[[int], object],
) -> None:
    """That seat's line is the boldest, and has its mistakes. A click elsewhere goes to that moment."""
    canvas, last = ui.canvas, max(1, playback.last_step)
    frame = Rect(rect.left + 60, rect.top + 36, rect.width - 84, rect.height - 62)

    def at(step: float, chance: float) -> Point:
        return frame.left + frame.width * step / last, frame.bottom - frame.height * chance

    def go_to_pointer() -> None:
        if ui.pointer.position:
            playback.go_to(round((ui.pointer.position[0] - frame.left) / frame.width * last))

    ui.place("", rect)
    canvas.fill(rect, theme.PANEL)
    canvas.fill(rect.move_to(height=1), theme.LINE)
    canvas.text(_("CHANCE TO WIN"), theme.CAPITALS, theme.MUTED, (rect.left + 16, rect.top + 16))
    canvas.box(frame.inflate(12, 12), theme.WINDOW, radius=8)
    ui.place(_("The graph of the chances"), frame.inflate(12, 12), go_to_pointer, takes_focus=False)
    for chance in (0, 0.5, 1):
        canvas.fill(Rect(frame.left, at(0, chance)[1], frame.width, 1), theme.BUTTON)
        canvas.text(as_percent(chance), theme.HINT, theme.MUTED, (frame.left - 12, at(0, chance)[1]), "right")
    _draw_rounds(canvas, frame, game.points, last)
    canvas.fill(Rect(at(playback.step, 0)[0] - 1, frame.top - 6, 2, frame.height + 12), theme.FAINT)
    for each in sorted(range(len(scene.seats)), key=lambda each: each == seat):
        points = [at(point.step, point.chances[each]) for point in _while_in(game.points, each)]
        if len(points) > 1:
            colour = theme.seat_colours(scene.flag(each)).flag
            plot.draw_line(canvas, frame, points, colour, 3.2 if each == seat else 1.6)
    for number, mistake in enumerate(game.seats[seat].mistakes if game.seats else ()):
        centre = at(mistake.step, _on_the_line(game.points, seat, mistake.step))
        disc, label = Rect(0, 0, 24, 24).move_to(center=centre), _("Mistake {number}", number=number + 1)
        ui.place(label, disc, partial(choose, number), tip=scene.say(mistake.text), takes_focus=False)
        draw_number(canvas, centre, number + 1, is_chosen=number == chosen)


def _on_the_line(points: Sequence[ChancePoint], seat: int, step: int) -> float:
    for one, other in pairwise(points):
        if one.step < step <= other.step:
            part = (step - one.step) / (other.step - one.step)
            return one.chances[seat] + part * (other.chances[seat] - one.chances[seat])
    return 0.0


def _while_in(points: Sequence[ChancePoint], seat: int) -> Sequence[ChancePoint]:
    """A line ends where its seat's chance is gone for good."""
    alive = [place for place, point in enumerate(points) if point.chances[seat]]
    return points[: alive[-1] + 2] if alive else ()


def _draw_rounds(canvas: Canvas, frame: Rect, points: Sequence[ChancePoint], last: int) -> None:
    free = frame.left + canvas.text(
        _("Round {round}", round=1), theme.HINT, theme.MUTED, (frame.left, frame.bottom + 16)
    )
    for earlier, point in pairwise(points):
        x = frame.left + frame.width * point.step / last
        if point.round > earlier.round and free + _LABEL_ROOM / 2 < x:
            free = x + canvas.text(str(point.round), theme.HINT, theme.MUTED, (x, frame.bottom + 16), "centre") / 2
