"""C12, C14: the four levels as flat grids, the top one on top. They do not turn."""

from collections.abc import Callable, Mapping
from functools import lru_cache, partial
from itertools import product

from pygame import Color, Rect, Surface

from boardroom_client.games.cubes.colours import Cube, Place
from boardroom_client.ui import art, theme
from boardroom_client.ui.canvas import Canvas
from boardroom_client.ui.controls import Ui
from boardroom_protocol.cubes.notation import LETTERS, SIDE
from boardroom_protocol.words import _, pgettext

_LETTERS_HEIGHT = 18
_LARGEST_FIELD = 35


def field_label(place: Place) -> str:
    return _("{pile} level {level}", pile=place.pile, level=place.level + 1)


def draw_cube(canvas: Canvas, rect: Rect, cube: Cube) -> None:
    canvas.put(_tile(cube, canvas.px(rect.width)), (rect.x + rect.width / 2, rect.y + rect.height / 2))


@lru_cache(maxsize=32)
def _tile(cube: Cube, size: int) -> Surface:
    square = f'<rect width="{size}" rx="{size / 5}"'
    edge = f'{square} height="{size}" fill="{_darker(cube.colour, 0.3)}"/>'
    face = f'{square} height="{size * 0.92}" fill="{cube.colour}"/>'
    dot = f'<circle cx="{size / 2}" cy="{size * 0.46}" r="{size / 6.5}" fill="{_darker(cube.colour, 0.4)}"/>'
    return art.shape(edge + face + dot * cube.has_dot, size, size)


def _darker(colour: str, share: float) -> str:
    return "#{:02X}{:02X}{:02X}".format(*Color(colour).lerp("#3A1018", share)[:3])


def field_rect(room: Rect, place: Place) -> Rect:
    height = (room.height - _LETTERS_HEIGHT) // SIDE
    step = min(_LARGEST_FIELD, (height - 16) // SIDE)
    top = room.top + (SIDE - 1 - place.level) * height + height // 2 - SIDE * step // 2 + 1
    return Rect(room.right - (SIDE - place.column) * step + 2, top + (SIDE - 1 - place.row) * step, step - 2, step - 2)


def draw_planes(
    ui: Ui,
    room: Rect,
    cubes: Mapping[Place, Cube],
    last: Place | None,
    click: Callable[[Place], None] | None,
    *,
    is_over: bool = False,
    marks: Mapping[Place, str] | None = None,
) -> Place | None:
    """Returns the field under the pointer. Without `click` the fields take no clicks. `marks` are colours."""
    canvas, pointed = ui.canvas, None
    height = (room.height - _LETTERS_HEIGHT) // SIDE
    notes = {0: pgettext("of the board", "bottom"), SIDE - 1: pgettext("of the board", "top")}
    for level in range(SIDE):
        band = Rect(room.left, room.top + (SIDE - 1 - level) * height, room.width, height)
        top = field_rect(room, Place(0, SIDE - 1, level)).top
        if level < SIDE - 1:
            canvas.fill(band.move_to(height=1), theme.LINE)
        canvas.text(pgettext("of the board", "LEVEL"), theme.CAPITALS, theme.MUTED, (band.left, top + 8))
        canvas.text(str(level + 1), theme.TITLE, theme.TEXT, (band.left, top + 34))
        canvas.text(notes.get(level, ""), theme.HINT, theme.MUTED, (band.left, top + 59))
        for row, column in product(range(SIDE), repeat=2):
            place = Place(column, row, level)
            rect = field_rect(room, place)
            if column == 0:
                canvas.text(str(row + 1), theme.HINT, theme.MUTED, (rect.left - 12, rect.centery), "centre")
            if level == row == 0:
                canvas.text(LETTERS[column], theme.HINT, theme.MUTED, (rect.centerx, rect.bottom + 12), "centre")
            is_free = not is_over and place not in cubes and (level == 0 or place._replace(level=level - 1) in cubes)
            if ui.place(
                field_label(place), rect.inflate(2, 2), partial(click, place) if click else None, takes_focus=is_free
            ):
                pointed = place
            if place in cubes:
                draw_cube(canvas, rect, cubes[place])
            elif marks and place in marks:
                canvas.box(rect, marks[place] + "60", marks[place], rect.width / 5, 2)
            elif is_free:
                canvas.box(rect, "#2C4260", "#6488B4", rect.width / 5)
            else:
                canvas.box(rect, theme.WINDOW, radius=rect.width / 5)
            if place in (pointed, last):
                ring = theme.FOCUS if place == pointed else theme.WARN
                canvas.box(rect.inflate(4, 4), None, ring, rect.width / 5 + 2, 2)
    return pointed
