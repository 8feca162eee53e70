"""C12, C13: the 3D picture. It is drawn roughly while anything moves, and smoothly once, when all is at rest."""

import math
import time
from collections.abc import Collection, Iterable, Mapping
from functools import lru_cache
from itertools import combinations, pairwise

import pygame
from pygame import Rect, Surface

from boardroom_client.games.cubes.colours import Cube, Place
from boardroom_client.games.cubes.picking import landing_at
from boardroom_client.games.cubes.projection import Projection
from boardroom_client.games.cubes.solid import Solid, centre_of, visible_faces
from boardroom_client.ui import art, plot, theme
from boardroom_client.ui.canvas import Canvas, Point
from boardroom_client.ui.controls import Ui
from boardroom_protocol.cubes.notation import SIDE
from boardroom_protocol.words import _

FIRST_ANGLE = -20.0
TURN_DEGREES = 45.0
_BEAD = "#FFF3C4"
_TURN_SECONDS = 0.3
_FALL_SECONDS = 0.25
_FALL_HEIGHT = 1.3
_DEGREES_A_POINT = 0.4
_REST_SECONDS = 0.12
# A hand that clicks moves a little too.
_DRAG_FROM_POINTS = 5
_MOST_SAMPLES = 9_000_000


@lru_cache(maxsize=2)
def backdrop(width: int, height: int) -> Surface:
    gradient = (
        '<defs><radialGradient id="glow" gradientUnits="userSpaceOnUse" cx="64" cy="62" r="70">'
        f'<stop offset="0" stop-color="#223A58"/><stop offset="1" stop-color="{theme.WINDOW}"/></radialGradient></defs>'
    )
    small = art.rasterise(f'{gradient}<rect width="128" height="128" fill="url(#glow)"/>', 128, 128)
    return pygame.transform.smoothscale(small.convert(), (width, height))


def smooth_picture(size: tuple[int, int], degrees: float, scale: float, cubes: Mapping[Place, Cube]) -> Surface:
    sampling = 3 if size[0] * size[1] * 9 <= _MOST_SAMPLES else 2
    large = pygame.transform.scale_by(backdrop(*size), sampling)
    Solid(large, degrees, scale, sampling).paint(cubes, {})
    return pygame.transform.smoothscale(large, size)


class Picture:
    def __init__(self) -> None:
        self._goal = self._turned_from = FIRST_ANGLE
        self._turned_at = self._fell_at = self._moved_at = float("-inf")
        self._grip: float | None = None
        self._pressed_at: Point | None = None
        """Until the press has become a drag."""
        self._falling: Place | None = None
        self._at_rest: tuple[object, Surface] | None = None

    @property
    def angle(self) -> float:
        left = max(0.0, 1 - (time.monotonic() - self._turned_at) / _TURN_SECONDS)
        return self._goal + (self._turned_from - self._goal) * left**3

    def turn(self, degrees: float) -> None:
        self._turned_from, self._turned_at = self.angle, time.monotonic()
        self._goal += degrees
        self._moved_at = self._turned_at + _TURN_SECONDS

    def handle(self, event: pygame.Event, pointer: Point | None, room: Rect) -> bool:
        """Dragging turns it. Returns whether it was clicked instead."""
        if event.type == pygame.MOUSEBUTTONUP or pointer is None:
            was_clicked = pointer is not None and self._pressed_at is not None and event.button == pygame.BUTTON_LEFT
            self._grip = self._pressed_at = None
            return was_clicked
        if event.type == pygame.MOUSEBUTTONDOWN and event.button <= pygame.BUTTON_RIGHT:
            self._grip, self._pressed_at = (pointer[0], pointer) if room.collidepoint(pointer) else (None, None)
        elif event.type == pygame.MOUSEMOTION and self._grip is not None:
            if self._pressed_at is not None and math.dist(self._pressed_at, pointer) < _DRAG_FROM_POINTS:
                return False
            self._goal = self._turned_from = self.angle + (pointer[0] - self._grip) * _DEGREES_A_POINT
            self._grip, self._pressed_at, self._moved_at = pointer[0], None, time.monotonic()
        return False

    def landing_under(self, pointer: Point | None, room: Rect, cubes: Collection[Place]) -> Place | None:
        """Nothing while it is dragged."""
        if pointer is None or not room.collidepoint(pointer) or (self._grip is not None and self._pressed_at is None):
            return None
        return landing_at(Projection(room.size, self.angle), (pointer[0] - room.x, pointer[1] - room.y), cubes)

    def hurry(self) -> None:
        """More changes may follow at once, so the slow, smooth picture waits a moment."""
        self._moved_at, self._falling = time.monotonic(), None

    def drop(self, place: Place) -> None:
        self._falling, self._fell_at = place, time.monotonic()

    def draw(
        self,
        ui: Ui,
        rect: Rect,
        cubes: Mapping[Place, Cube],
        pointed: Place | None,
        marks: Mapping[Place, str] | None = None,
    ) -> None:
        if not ui.has_motion:
            self._turned_from, self._falling = self._goal, None
        canvas, now, angle = ui.canvas, time.monotonic(), self.angle
        area, fallen = canvas.pixels(rect), (now - self._fell_at) / _FALL_SECONDS
        if fallen < 1 or now < self._moved_at + _REST_SECONDS:
            lifts = {self._falling: _FALL_HEIGHT * (1 - fallen**2)} if self._falling and fallen < 1 else {}
            canvas.surface.blit(backdrop(*area.size), area)
            Solid(canvas.surface.subsurface(area.clip(canvas.surface.get_rect())), angle, canvas.scale, 1).paint(
                cubes, lifts
            )
            ui.redraw()
        else:
            shown = (area.size, angle, canvas.scale, dict(cubes))
            if self._at_rest is None or self._at_rest[0] != shown:
                self._at_rest = (shown, smooth_picture(*shown))
            canvas.surface.blit(self._at_rest[1], area)
        for place, colour in {**(marks or {}), **({pointed: theme.FOCUS} if pointed else {})}.items():
            _draw_pointed(canvas, area, angle, place, colour, is_free=place not in cubes)


def draw_line(canvas: Canvas, rect: Rect, angle: float, line: Iterable[Place]) -> None:
    """A bead for each cube of a winning line, over everything: piles may hide the cubes themselves."""
    view = Projection(rect.size, angle)
    seen = {place: view(*centre_of(place)) for place in line}
    points = {place: (rect.x + x, rect.y + y) for place, (x, y) in seen.items()}
    beads = [Rect(0, 0, 14, 14).move_to(center=point) for point in points.values()]
    for four in straight_fours(points):
        for colour, width in ((theme.INK, 7), (_BEAD, 3)):
            plot.draw_line(canvas, beads[0].unionall(beads), [points[place] for place in four], colour, width)
    for bead in beads:
        canvas.box(bead, _BEAD, theme.INK, line_width=2)


def straight_fours(places: Iterable[Place]) -> list[tuple[Place, ...]]:
    """One cube can complete several lines, whose fields come mixed."""
    return [
        four
        for four in combinations(sorted(places), SIDE)
        if len({tuple(b - a for a, b in zip(*pair, strict=True)) for pair in pairwise(four)}) == 1
    ]


def _draw_pointed(canvas: Canvas, area: Rect, angle: float, place: Place, colour: str, *, is_free: bool) -> None:
    """Over everything, so that a field behind a pile can be found too."""
    view, (x, y, z) = Projection(area.size, angle), centre_of(place)
    faces = [corners for _, corners in visible_faces(view, (x, y, z))]
    (top_x, top_y), (foot_x, foot_y) = view(x, y, z), view(x, y, 0)
    box = Rect(top_x - view.unit, top_y - view.unit, 2 * view.unit, foot_y - top_y + 2 * view.unit)
    pen = f'stroke="{colour}" stroke-width="{2 * canvas.scale}" stroke-linejoin="round"'
    fill = art.paint("fill", colour + "50" if is_free else None)
    outlines = (" ".join(f"{px},{py}" for px, py in corners) for corners in faces)
    body = "".join(f'<polygon points="{points}" {fill} {pen}/>' for points in outlines)
    plumb = f'<path d="M{top_x} {top_y}L{foot_x} {foot_y}" {pen} stroke-dasharray="{4 * canvas.scale}"/>'
    sprite = art.shape(
        f'<g transform="translate({-box.x} {-box.y})">{plumb * (is_free and place.level > 0)}{body}</g>', *box.size
    )
    canvas.surface.blit(sprite, box.move(area.topleft))


def turns() -> tuple[tuple[str, str, float], ...]:
    """The label, icon and degrees of the two buttons that turn the picture."""
    return (_("Turn left"), "turn-left", -TURN_DEGREES), (_("Turn right"), "turn-right", TURN_DEGREES)
