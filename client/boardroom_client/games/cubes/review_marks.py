"""An explanation on the board: its lines, and the cubes that would follow, with their numbers."""

from collections.abc import Collection, Iterator

from pygame import Rect

from boardroom_client.games.cubes.colours import RED, WHITE, Place
from boardroom_client.games.cubes.planes import field_rect
from boardroom_client.games.cubes.projection import Projection
from boardroom_client.games.cubes.solid import EDGE, centre_of
from boardroom_client.ui import plot, theme
from boardroom_client.ui.canvas import Canvas, Point
from boardroom_protocol.cubes.explanations import Explanation


def draw_in_picture(
    canvas: Canvas, rect: Rect, angle: float, explanation: Explanation, white: int, filled: Collection[Place]
) -> None:
    """Over everything, since piles may hide the fields."""
    view = Projection(rect.size, angle)

    def at(place: Place) -> Point:
        x, y = view(*centre_of(place))
        return rect.x + x, rect.y + y

    # Without a plumb line, nothing tells which pile a mark in the air is on.
    gaps = (Place.of(threat.gap) for threat in explanation.threats)
    for place in {*gaps, *(place for place, *_ in _numbered(explanation, white, filled))} - set(filled):
        height = sum(each.pile == place.pile for each in filled)
        x, y = view(*centre_of(place._replace(level=height), -EDGE / 2))
        ends = [at(place), (rect.x + x, rect.y + y)]
        plot.draw_line(canvas, _square(ends[0], 2).union(_square(ends[1], 2)), ends, theme.MUTED, 1.5, is_dashed=True)
    for threat in explanation.threats:
        points = [at(Place.of(field)) for field in threat.fields]
        beads = [_square(point, 12) for point in points]
        for colour, width in ((theme.INK, 7), (theme.WARN, 3)):
            plot.draw_line(canvas, beads[0].unionall(beads), points, colour, width)
        for bead in beads:
            canvas.box(bead, theme.WARN, theme.INK, 6, 2)
    for threat in explanation.threats:
        gap = at(Place.of(threat.gap))
        canvas.box(_square(gap, 26), theme.INK, radius=13)
        canvas.box(_square(gap, 22), None, theme.WARN, 11, 3)
    for place, number, is_white in _numbered(explanation, white, filled):
        _draw_number(canvas, _square(at(place), 24), number, is_white)


def draw_in_planes(canvas: Canvas, room: Rect, explanation: Explanation, white: int, filled: Collection[Place]) -> None:
    for threat in explanation.threats:
        for field in threat.fields:
            rect = field_rect(room, Place.of(field))
            canvas.box(rect.inflate(2, 2), None, theme.WARN, rect.width / 5 + 1, 2)
        canvas.box(_square(field_rect(room, Place.of(threat.gap)).center, 12), None, theme.WARN, 6, 2)
    for place, number, is_white in _numbered(explanation, white, filled):
        _draw_number(canvas, _square(field_rect(room, place).center, 20), number, is_white)


def _numbered(explanation: Explanation, white: int, filled: Collection[Place]) -> Iterator[tuple[Place, int, bool]]:
    """Master may have played the first of them already."""
    coming = (cube for cube in explanation.cubes if Place.of(cube.field) not in filled)
    return ((Place.of(cube.field), number, cube.seat == white) for number, cube in enumerate(coming, start=1))


def _draw_number(canvas: Canvas, disc: Rect, number: int, is_white: bool) -> None:
    canvas.box(disc, WHITE if is_white else RED, theme.INK, disc.width / 2, 1.5)
    canvas.text(str(number), theme.BADGE, theme.INK if is_white else theme.TEXT, disc.center, "centre")


def _square(centre: Point, size: int) -> Rect:
    return Rect(0, 0, size, size).move_to(center=centre)
