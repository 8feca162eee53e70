"""Lets the keys reach every control: Tab goes round, and Enter or Space presses."""

from collections.abc import Sequence
from typing import Generic, Protocol, TypeVar

import pygame
from pygame import Rect

_PRESS = (pygame.K_RETURN, pygame.K_KP_ENTER, pygame.K_SPACE)
_WAYS = {pygame.K_DOWN: 1, pygame.K_UP: -1}
_SIDEWAYS = {pygame.K_RIGHT: 1, pygame.K_LEFT: -1}
_MODIFIERS = (pygame.K_LSHIFT, pygame.K_RSHIFT, pygame.K_LALT, pygame.K_RALT)


class Control(Protocol):
    @property
    def rect(self) -> Rect: ...


T = TypeVar("T", bound=Control)


class Focus(Generic[T]):
    """Controls are made anew for each frame, so it knows its own by its place."""

    def __init__(self) -> None:
        self._held: Rect | None = None
        self._has_pressed_space = False

    def hold(self, control: T | None) -> None:
        self._held = None if control is None else control.rect

    def among(self, controls: Sequence[T]) -> T | None:
        """A button that only changes its words, like Play and Pause, keeps the focus."""
        return next((control for control in controls if control.rect == self._held), None)

    def handle(
        self, event: pygame.Event, controls: Sequence[T], *, is_menu: bool, is_dialog: bool
    ) -> tuple[bool, T | None]:
        """Returns whether it took the event, and the control to press."""
        if event.type == pygame.TEXTINPUT and self._has_pressed_space:
            self._has_pressed_space = False
            return event.text == " ", None
        if event.type == pygame.MOUSEBUTTONDOWN:
            self._held = None
        if event.type != pygame.KEYDOWN or event.key in _MODIFIERS:
            return False, None
        focused, self._has_pressed_space = self.among(controls), False
        if event.key in _PRESS and focused is not None:
            self._has_pressed_space = event.key == pygame.K_SPACE
            return True, focused
        if event.key == pygame.K_TAB and not event.mod & (pygame.KMOD_ALT | pygame.KMOD_GUI):
            way = -1 if event.mod & pygame.KMOD_SHIFT else 1
        elif event.key in _WAYS and is_menu:
            way = _WAYS[event.key]
        elif event.key in _SIDEWAYS and is_dialog and focused is not None:
            way = _SIDEWAYS[event.key]
        elif event.key in _WAYS and is_dialog and focused is not None:
            self.hold(_nearest_beyond(focused, controls, _WAYS[event.key]))
            return True, None
        else:
            self._held = None
            return False, None
        if controls:
            at = controls.index(focused) if focused is not None else -1 if way > 0 else 0
            self.hold(controls[(at + way) % len(controls)])
        return True, None


def _nearest_beyond(start: T, controls: Sequence[T], way: int) -> T:
    """In the next row down, or with -1 up."""
    beyond = [each for each in controls if (each.rect.centery - start.rect.centery) * way > start.rect.height / 2]
    return min(
        beyond, key=lambda each: (each.rect.centery * way, abs(each.rect.centerx - start.rect.centerx)), default=start
    )
