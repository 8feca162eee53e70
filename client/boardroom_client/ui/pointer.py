"""The mouse and the modifier keys, as the events have told of them."""

import sys

import pygame

from boardroom_client.ui.canvas import Point
from boardroom_protocol.words import pgettext

_MOUSE_EVENTS = (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP)


class Pointer:
    def __init__(self, *, is_mac: bool = sys.platform == "darwin") -> None:
        self.is_mac = is_mac
        self.position: Point | None = None
        """In points; None outside the window."""
        self.has_focus = True
        self.is_repeat = False
        """Whether the latest key event came from holding the key down."""
        self.key_down: int | None = None
        self._modifiers = 0

    @property
    def shift(self) -> bool:
        return bool(self._modifiers & pygame.KMOD_SHIFT)

    @property
    def alt(self) -> bool:
        return bool(self._modifiers & pygame.KMOD_ALT)

    @property
    def command(self) -> bool:
        """Ctrl, or Cmd on macOS."""
        return bool(self._modifiers & (pygame.KMOD_GUI if self.is_mac else pygame.KMOD_CTRL))

    @property
    def command_name(self) -> str:
        return "Cmd" if self.is_mac else pgettext("key", "Ctrl")

    @property
    def sideways(self) -> bool:
        return bool(self._modifiers & (pygame.KMOD_SHIFT | pygame.KMOD_ALT | pygame.KMOD_GUI))

    def is_right_click(self, event: pygame.Event) -> bool:
        with_control = self.is_mac and bool(self._modifiers & pygame.KMOD_CTRL)
        return bool(event.button == pygame.BUTTON_RIGHT or (event.button == pygame.BUTTON_LEFT and with_control))

    def follow(self, event: pygame.Event, zoom: float) -> None:
        """`zoom` is the window's units for one point."""
        if event.type in _MOUSE_EVENTS:
            self.position = (event.pos[0] / zoom, event.pos[1] / zoom)
        elif event.type in (pygame.KEYDOWN, pygame.KEYUP):
            self._modifiers = event.mod
            self.is_repeat = event.type == pygame.KEYDOWN and event.key == self.key_down
            self.key_down = event.key if event.type == pygame.KEYDOWN else None
        elif event.type == pygame.WINDOWLEAVE:
            self.position = None
        elif event.type in (pygame.WINDOWFOCUSGAINED, pygame.WINDOWFOCUSLOST):
            self.has_focus = event.type == pygame.WINDOWFOCUSGAINED
            self._modifiers = pygame.key.get_mods() if self.has_focus else 0
