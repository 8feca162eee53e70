"""What can be clicked. Drawing a control also places it, so what is seen and what is hit cannot differ."""

import math
import time
from collections.abc import Callable
from dataclasses import dataclass

import pygame
from pygame import Rect, Surface

from boardroom_client.ui import theme
from boardroom_client.ui.canvas import Canvas, Point
from boardroom_client.ui.focus import Focus
from boardroom_client.ui.pointer import Pointer

Action = Callable[[], object]

_DOUBLE_CLICK_SECONDS = 0.4
_STILL_POINTS = 4


@dataclass(frozen=True)
class Spot:
    """A place that takes the mouse. One without an action only shields what is under it."""

    label: str
    rect: Rect
    action: Action | None = None
    keys: tuple[int, ...] = ()
    tip: str = ""
    moment: int = 0
    takes_focus: bool = True


class Ui:
    def __init__(self, pointer: Pointer) -> None:
        self.pointer = pointer
        self.canvas = Canvas(Surface((1, 1)), 1)
        self.spots: list[Spot] = []
        self.moment = 0
        """Set by a screen, for the controls that follow, when one label comes to mean a new deed."""
        self.redraw_at = 0.0
        self.notices_from = 0
        """How far down a card reaches that notices must keep clear of."""
        self.ledge: Rect | None = None
        """Offered by a screen whose board fills its room. The first card or notice goes there, and takes it."""
        self.cursor: str | None = None
        """The drawing that a screen wants as the pointer in this frame."""
        self.has_motion = True
        self.is_menu_open = False
        self._focus = Focus[Spot]()
        self._refocus: str | None = None
        self._covered = 0
        self.hovered: Spot | None = None
        """What had the focus, or else was under the pointer, when this frame began."""
        self._pressed: Spot | None = None
        self._last_click: tuple[Spot, Point, float] | None = None

    def begin_frame(self, canvas: Canvas) -> None:
        self.hovered, self.is_menu_open = self.active_spot, False
        # At another size, the control with the focus is somewhere else.
        self._refocus = focused.label if (focused := self.focused) and canvas.rect != self.canvas.rect else None
        self.canvas, self.spots, self.moment, self._covered = canvas, [], 0, 0
        self.redraw_at, self.cursor, self.notices_from, self.ledge = math.inf, None, 0, None

    def end_frame(self) -> None:
        if self._refocus is not None:
            self.focus_on(self._refocus)
        if focused := self.focused:
            self.canvas.box(focused.rect.inflate(8, 8), None, theme.FOCUS, 13, 2.5)
        if _identity(self.active_spot) != _identity(self.hovered):
            self.redraw()

    def redraw(self, after: float = 0.0) -> None:
        """Frames are drawn only on request."""
        self.redraw_at = min(self.redraw_at, time.monotonic() + after)

    def place(
        self,
        label: str,
        rect: Rect,
        action: Action | None = None,
        keys: tuple[int, ...] = (),
        tip: str = "",
        *,
        takes_focus: bool = True,
    ) -> bool:
        """Returns whether the pointer is on it."""
        spot = Spot(label, rect, action, keys, tip, self.moment, takes_focus)
        self.spots.append(spot)
        return _identity(spot) == _identity(self.hovered)

    def cover(self, on_click_beside: Action | None = None) -> None:
        """Puts everything drawn so far out of reach, as under a dialog or menu."""
        self._covered, self.cursor = len(self.spots), None
        self.place("", self.canvas.rect, on_click_beside)

    @property
    def is_covered(self) -> bool:
        return self._covered > 0

    @property
    def reachable(self) -> list[Spot]:
        """The topmost first."""
        return self.spots[self._covered :][::-1]

    def spot_at_pointer(self) -> Spot | None:
        position = self.pointer.position
        return next((spot for spot in self.reachable if position and spot.rect.collidepoint(position)), None)

    @property
    def focused(self) -> Spot | None:
        return self._focus.among(self._focusable)

    @property
    def active_spot(self) -> Spot | None:
        return self.focused or self.spot_at_pointer()

    @property
    def active_rect(self) -> Rect:
        """Where a menu belongs that the control in use opens."""
        return spot.rect if (spot := self.active_spot) else Rect(self.canvas.rect.center, (0, 0))

    def focus_on(self, label: str) -> None:
        self._focus.hold(next((spot for spot in self._focusable if spot.label == label), None))

    def steer(self, event: pygame.Event) -> bool:
        """The keys that move the focus and press. Returns whether the event was one of them."""
        is_taken, pressed = self._focus.handle(
            event, self._focusable, is_menu=self.is_menu_open, is_dialog=self.is_covered
        )
        if pressed is not None and pressed.action is not None and not self.pointer.is_repeat:
            pressed.action()
        return is_taken

    @property
    def _focusable(self) -> list[Spot]:
        return [
            spot
            for spot in self.spots[self._covered :]
            if spot.action and spot.label and spot.rect and spot.takes_focus
        ]

    def handle(self, event: pygame.Event) -> bool:
        """Returns whether a control took the event."""
        if self._last_click and math.dist(self._last_click[1], self.pointer.position or (0, 0)) > _STILL_POINTS:
            self._last_click = None
        if event.type == pygame.KEYDOWN and not self.pointer.command:
            for candidate in self.reachable:
                if event.key in candidate.keys and candidate.action:
                    if not self.pointer.is_repeat:
                        candidate.action()
                    return True
        elif event.type == pygame.MOUSEBUTTONDOWN:
            spot = self.spot_at_pointer()
            self._pressed = spot if event.button == pygame.BUTTON_LEFT else None
            return spot is not None
        elif event.type == pygame.MOUSEBUTTONUP and event.button == pygame.BUTTON_LEFT and self._pressed:
            pressed, spot, self._pressed = self._pressed, self.spot_at_pointer(), None
            if spot is not None and spot.label == pressed.label:
                self._click(spot)
            return True
        return False

    def _click(self, spot: Spot) -> None:
        now, last = time.monotonic(), self._last_click
        # The second half of a double click on Finish must not press the End turn that took its place.
        if (
            last
            and now - last[2] < _DOUBLE_CLICK_SECONDS
            and (last[0].label, last[0].moment) != (spot.label, spot.moment)
        ):
            return
        self._last_click = (spot, self.pointer.position or (0, 0), now)
        if spot.action is not None:
            spot.action()


def _identity(spot: Spot | None) -> tuple[str, Rect] | None:
    return None if spot is None else (spot.label, spot.rect)
