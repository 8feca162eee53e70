"""A knob on a track. It gives shares from 0 to 1."""

from collections.abc import Callable, Sequence

import pygame
from pygame import Rect

from boardroom_client.ui import theme
from boardroom_client.ui.controls import Ui


class Slider:
    def __init__(self, label: str, on_move: Callable[[float], object]) -> None:
        self._label, self._on_move = label, on_move
        self.track = Rect()
        self._is_held = False

    def handle(self, event: pygame.Event, ui: Ui) -> bool:
        """Give it the events before the controls get them."""
        if event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
            self._is_held = (hit_area := ui.hit_area_at_pointer()) is not None and hit_area.label == self._label
        if not self._is_held or event.type not in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEMOTION, pygame.MOUSEBUTTONUP):
            return False
        self._is_held = event.type != pygame.MOUSEBUTTONUP
        if self._is_held and ui.pointer.position is not None:
            self._on_move(min(1.0, max(0.0, (ui.pointer.position[0] - self.track.left) / self.track.width)))
        return True

    def draw(self, ui: Ui, track: Rect, share: float, ticks: Sequence[float] = ()) -> None:
        canvas, self.track, x = ui.canvas, track, track.left + round(track.width * share)
        is_lit = ui.place(self._label, track.inflate(20, 26)) or self._is_held
        canvas.box(track, theme.LINE)
        canvas.fill(Rect(track.left + 3, track.top, max(0, x - track.left - 3), track.height), theme.FOCUS)
        canvas.box(track.move_to(width=8), theme.FOCUS)
        for tick in ticks:
            canvas.fill(Rect(track.left + round(track.width * tick), track.top, 2, track.height), theme.WINDOW)
        size = 20 if is_lit else 16
        canvas.box(Rect(0, 0, size, size).move_to(center=(x, track.centery)), theme.MAIN, theme.INK, size / 2, 2)
