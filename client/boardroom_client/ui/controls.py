"""What can be clicked. Drawing a control also places it, so what is seen and what is hit cannot differ."""

import math
import time
from collections.abc import Callable, Sequence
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
# What it costs a card to cover something.
RATHER_NOT, IF_NEED_BE, NEVER = 1, 10, 1000


@dataclass(frozen=True)
class HitArea:
    """A place that takes the mouse. One without an action only shields what is under it."""

    label: str
    rect: Rect
    action: Action | None = None
    keys: tuple[int, ...] = ()
    tip: str = ""
    moment: int = 0
    takes_focus: bool = True


@dataclass(frozen=True)
class Card:
    """A banner, tip or notice that looks for a free place in `room`. `key` tells it from frame to frame.

    Each of its `wishes` is a shape that it can take, where it would like to be, with the way to draw it so.
    """

    key: str
    room: Rect
    wishes: Sequence[tuple[Rect, Callable[[Rect], None]]]
    moment: int = 0


class Ui:
    def __init__(self, pointer: Pointer) -> None:
        self.pointer = pointer
        self.canvas = Canvas(Surface((1, 1)), 1)
        self.hit_areas: list[HitArea] = []
        self.moment = 0
        """Set by a screen, for the controls that follow, when one label comes to mean a new action."""
        self.redraw_at = 0.0
        self.keep_clear: list[tuple[Rect, int]] = []
        """What banners, tips and notices should not cover besides the controls, each with the cost of doing so."""
        self.notice_room: Rect | None = None
        """Set by a screen that wants its notices in a part of the window."""
        self.cards: list[Card] = []
        """They are drawn after the screen, when all that they must keep clear of is known."""
        self.cursor: str | None = None
        """The drawing that a screen wants as the pointer in this frame."""
        self.typing_area: Rect | None = None
        """The text field that has the keyboard in this frame."""
        self.has_motion = True
        self.wheel_zooms = self.has_plain_tokens = False
        self.is_menu_open = False
        self._focus = Focus[HitArea]()
        self._refocus: str | None = None
        self._covered = 0
        self.hovered: HitArea | None = None
        """What had the focus, or else was under the pointer, when this frame began."""
        self._pressed: HitArea | None = None
        self._last_click: tuple[HitArea, Point, float] | None = None

    def begin_frame(self, canvas: Canvas) -> None:
        self.hovered, self.is_menu_open = self.active_hit_area, False
        # At another size, the control with the focus is somewhere else.
        self._refocus = focused.label if (focused := self.focused) and canvas.rect != self.canvas.rect else None
        self.canvas, self.hit_areas, self.moment, self._covered = canvas, [], 0, 0
        self.redraw_at, self.cursor, self.typing_area = math.inf, None, None
        self.keep_clear, self.notice_room, self.cards = [], None, []

    def end_frame(self) -> None:
        if self._refocus is not None:
            self.focus_on(self._refocus)
        if focused := self.focused:
            self.canvas.box(focused.rect.inflate(8, 8), None, theme.FOCUS, 13, 2.5)
        if _identity(self.active_hit_area) != _identity(self.hovered):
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
        hit_area = HitArea(label, rect, action, keys, tip, self.moment, takes_focus)
        self.hit_areas.append(hit_area)
        return _identity(hit_area) == _identity(self.hovered)

    def cover(self, on_click_beside: Action | None = None) -> None:
        """Puts everything drawn so far out of reach, as under a dialog or menu."""
        self._covered, self.cursor, self.typing_area = len(self.hit_areas), None, None
        self.keep_clear, self.notice_room, self.cards = [], None, []
        self.place("", self.canvas.rect, on_click_beside)

    @property
    def is_covered(self) -> bool:
        return self._covered > 0

    @property
    def reachable(self) -> list[HitArea]:
        """The topmost first."""
        return self.hit_areas[self._covered :][::-1]

    def hit_area_at_pointer(self) -> HitArea | None:
        position = self.pointer.position
        return next(
            (hit_area for hit_area in self.reachable if position and hit_area.rect.collidepoint(position)), None
        )

    @property
    def focused(self) -> HitArea | None:
        return self._focus.among(self._focusable)

    @property
    def active_hit_area(self) -> HitArea | None:
        return self.focused or self.hit_area_at_pointer()

    @property
    def active_rect(self) -> Rect:
        """Where a menu belongs that the control in use opens."""
        return hit_area.rect if (hit_area := self.active_hit_area) else Rect(self.canvas.rect.center, (0, 0))

    def focus_on(self, label: str) -> None:
        self._focus.hold(next((hit_area for hit_area in self._focusable if hit_area.label == label), None))

    def steer(self, event: pygame.Event) -> bool:
        """The keys that move the focus and press. Returns whether the event was one of them."""
        is_taken, pressed = self._focus.handle(
            event, self._focusable, is_menu=self.is_menu_open, is_dialog=self.is_covered
        )
        if pressed is not None and pressed.action is not None and not self.pointer.is_repeat:
            pressed.action()
        return is_taken

    @property
    def _focusable(self) -> list[HitArea]:
        return [
            hit_area
            for hit_area in self.hit_areas[self._covered :]
            if hit_area.action and hit_area.label and hit_area.rect and hit_area.takes_focus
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
            hit_area = self.hit_area_at_pointer()
            self._pressed = hit_area if event.button == pygame.BUTTON_LEFT else None
            return hit_area is not None
        elif event.type == pygame.MOUSEBUTTONUP and event.button == pygame.BUTTON_LEFT and self._pressed:
            pressed, hit_area, self._pressed = self._pressed, self.hit_area_at_pointer(), None
            if hit_area is not None and hit_area.label == pressed.label:
                self._click(hit_area)
            return True
        return False

    def _click(self, hit_area: HitArea) -> None:
        now, last = time.monotonic(), self._last_click
        # The second half of a double click on Finish must not press the End turn that took its place.
        if (
            last
            and now - last[2] < _DOUBLE_CLICK_SECONDS
            and (last[0].label, last[0].moment) != (hit_area.label, hit_area.moment)
        ):
            return
        self._last_click = (hit_area, self.pointer.position or (0, 0), now)
        if hit_area.action is not None:
            hit_area.action()


def _identity(hit_area: HitArea | None) -> tuple[str, Rect] | None:
    return None if hit_area is None else (hit_area.label, hit_area.rect)
