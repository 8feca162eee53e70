"""K14: the wheel, the keys, the window's edges and dragging move the camera."""

import time
from functools import partial

import pygame
from pygame import Rect, Vector2

from boardroom_client.games.conquest.map.camera import Camera
from boardroom_client.ui.canvas import Point
from boardroom_client.ui.controls import Action, Ui
from boardroom_client.ui.widgets import Button, Style, panel
from boardroom_protocol.words import _

_ZOOM_STEP = 1.25
_WHEEL_ZOOM = 1.15
_WHEEL_POINTS = 60
_POINTS_A_SECOND = 900
_EDGE = 8
_LONGEST_STEP = 0.05
ARROWS = {pygame.K_LEFT: (-1, 0), pygame.K_RIGHT: (1, 0), pygame.K_UP: (0, -1), pygame.K_DOWN: (0, 1)}
_ZOOM_KEYS = {
    pygame.K_PLUS: _ZOOM_STEP,
    pygame.K_EQUALS: _ZOOM_STEP,
    pygame.K_KP_PLUS: _ZOOM_STEP,
    pygame.K_MINUS: 1 / _ZOOM_STEP,
    pygame.K_KP_MINUS: 1 / _ZOOM_STEP,
}


class Scrolling:
    def __init__(self, camera: Camera, ui: Ui) -> None:
        self._camera = camera
        self._ui = ui
        self.buttons_room = Rect()
        self._held: set[int] = set()
        self._grip: Point | None = None
        self._updated_at = time.monotonic()

    def grab(self) -> None:
        """The map follows the pointer until the button is let go."""
        self._grip = self._ui.pointer.position

    def handle(self, event: pygame.Event) -> None:
        pointer, camera = self._ui.pointer, self._camera
        if event.type == pygame.MOUSEWHEEL:
            is_plain = not (pointer.sideways or event.precise_x)
            if pointer.command or (self._ui.wheel_zooms and is_plain):
                camera.zoom_by(_WHEEL_ZOOM**event.precise_y, pointer.position)
            elif pointer.sideways and not event.precise_x:
                camera.scroll(-event.precise_y * _WHEEL_POINTS, 0)
            else:
                camera.scroll(event.precise_x * _WHEEL_POINTS, -event.precise_y * _WHEEL_POINTS)
        elif event.type == pygame.KEYDOWN and event.key in ARROWS:
            self._held.add(event.key)
            # A tap that is over before the next frame still moves the map.
            camera.scroll(*Vector2(ARROWS[event.key]) * _POINTS_A_SECOND / 60)
        elif event.type == pygame.KEYDOWN and event.key in _ZOOM_KEYS:
            camera.zoom_by(_ZOOM_KEYS[event.key])
        elif event.type == pygame.KEYUP:
            self._held.discard(event.key)
        elif event.type == pygame.WINDOWFOCUSLOST:
            self._held.clear()
        elif event.type == pygame.MOUSEBUTTONUP:
            self._grip = None
        elif event.type == pygame.MOUSEMOTION and self._grip and pointer.position:
            camera.scroll(*Vector2(self._grip) - pointer.position)
            self._grip = pointer.position

    def update(self) -> None:
        now = time.monotonic()
        seconds, self._updated_at = min(_LONGEST_STEP, now - self._updated_at), now
        direction = sum((Vector2(ARROWS[key]) for key in self._held), self._towards_edge())
        if direction and self._camera.scroll(*direction * _POINTS_A_SECOND * seconds):
            self._ui.redraw()

    def draw_buttons(self, ui: Ui) -> None:
        camera, rect = self._camera, Rect(self.buttons_room.move(8, 8).topleft, (36, 108))
        panel(ui, rect, floats=True)
        actions: tuple[tuple[str, str, Action], ...] = (
            (_("Zoom in"), "plus", partial(camera.zoom_by, _ZOOM_STEP)),
            (_("Zoom out"), "minus", partial(camera.zoom_by, 1 / _ZOOM_STEP)),
            (_("Fit the map"), "fit", camera.fit),
        )
        for number, (label, icon, action) in enumerate(actions):
            button = Button(label, action, Style.BARE, icon, icon_only=True)
            button.draw(ui, Rect(rect.left + 2, rect.top + 2 + 36 * number, 32, 32))

    def _towards_edge(self) -> Vector2:
        ui, position = self._ui, self._ui.pointer.position
        if position is None or not ui.pointer.has_focus or ui.is_covered or self._grip:
            return Vector2()
        x, y = ((at >= side - _EDGE) - (at < _EDGE) for at, side in zip(position, ui.canvas.rect.size, strict=True))
        hit_area = ui.hit_area_at_pointer() if x or y else None
        return Vector2() if hit_area and hit_area.action else Vector2(x, y)
