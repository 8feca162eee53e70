"""What floats over a screen: a menu, a dialog, a notice, a tip."""

import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Protocol

import pygame
from pygame import Rect

from boardroom_client.ui import clipboard, theme
from boardroom_client.ui.canvas import paragraph_height
from boardroom_client.ui.controls import Action, Card, HitArea, Ui
from boardroom_client.ui.placement import Placement, place_beside
from boardroom_client.ui.question import Question
from boardroom_client.ui.text import rendering
from boardroom_client.ui.widgets import ENTER, ESCAPE, Button, Style, Widget, panel, row_from_right
from boardroom_protocol.words import _

_ROW = 38
_RULE = 9
_MOST_NOTICE_LINES, _NARROW_NOTICES = 9, (288, 136)
_WIDEST_TIP, _LINE = 760, 18
_NOTICE_TOP = 24
_TIP_AFTER_SECONDS = 0.5


@dataclass(frozen=True)
class Item:
    label: str
    action: Action
    icon: str | None = None
    is_checked: bool = False


def switch(label: str, action: Action, is_on: bool) -> Item:
    return Item(label, action, "box-ticked" if is_on else "box")


class Dialog(Protocol):
    def draw(self, ui: Ui) -> None: ...

    def handle(self, event: pygame.Event) -> bool: ...


class Overlays:
    def __init__(self) -> None:
        self.dialog: Dialog | None = None
        self.notice = ""
        self._notice_colour = theme.TEXT
        self._notice_until = 0.0
        self._menu: tuple[Rect, Sequence[Item | None]] | None = None
        self._tip: tuple[str, float] = ("", 0.0)
        self.placement = Placement()

    def open_menu(self, anchor: Rect, items: Sequence[Item | None]) -> None:
        """None draws a rule."""
        self._menu = (anchor, items)

    def draw_chooser(
        self, ui: Ui, rect: Rect, label: str, items: Sequence[Item | None], icon: str | None = None, tip: str = ""
    ) -> None:
        """A button that opens a menu."""
        Button(label, partial(self.open_menu, rect, items), Style.OUTLINE, icon, tip=tip, opens=True).draw(ui, rect)

    def close(self) -> None:
        self.dialog = self._menu = None

    def clear(self) -> None:
        """For a new screen: the notice goes too."""
        self.close()
        self.notice = ""

    def copy(self, text: str, success: str, otherwise: str) -> None:
        if clipboard.write(text):
            self.notify(success, theme.GOOD)
        else:
            self.tell(_("The clipboard is out of reach"), otherwise)

    def notify(self, text: str, colour: str = theme.TEXT) -> None:
        self.notice, self._notice_colour = text, colour
        self._notice_until = time.monotonic() + 2 + len(text) / 25

    def withdraw_complaint(self) -> None:
        """Play has gone on, so a refusal no longer holds. Other notices remain for their time."""
        if self._notice_colour == theme.LOSS:
            self.notice = ""

    def tell(self, title: str, text: str) -> None:
        self.dialog = _Message(
            title, text, [Button(_("OK"), self.close, Style.MAIN, keys=ENTER + ESCAPE, least_width=104)]
        )

    @property
    def is_telling(self) -> bool:
        return isinstance(self.dialog, _Message)

    def interrupt(self, title: str, text: str) -> None:
        """Like `tell`, but the dialog that is open comes back afterwards."""
        back = partial(setattr, self, "dialog", self.dialog)
        self.dialog = _Message(title, text, [Button(_("OK"), back, Style.MAIN, keys=ENTER + ESCAPE, least_width=104)])

    def confirm(self, title: str, text: str, label: str, action: Action) -> None:
        self.ask(title, text, {label: action})

    def ask(
        self, title: str, text: str, choices: Mapping[str, Action], otherwise: str = "", keys: tuple[int, ...] = ()
    ) -> None:
        """The last choice is the main one, which `keys` press."""
        buttons: list[Widget] = [Button(otherwise or _("Cancel"), self.close, keys=ESCAPE, least_width=104)]
        for number, (label, action) in enumerate(choices.items(), 1):
            style, own_keys = (Style.MAIN, keys) if number == len(choices) else (Style.PLAIN, ())
            buttons.append(Button(label, partial(self._choose, action), style, keys=own_keys, least_width=104))
        self.dialog = _Message(title, text, buttons)

    def draw(self, ui: Ui, trouble: str | None) -> None:
        self.placement.begin_frame()
        for card in ui.cards:
            self.placement.draw(ui, card)
        if self.dialog is not None:
            ui.cover()
            ui.canvas.dim()
            self.dialog.draw(ui)
        if self._menu is not None:
            self._draw_menu(ui, *self._menu)
        if trouble:
            self.placement.draw(ui, _notice(ui, trouble, theme.WARN))
        if self.notice and time.monotonic() >= self._notice_until:
            self.notice = ""
        if self.notice:
            self.placement.draw(ui, _notice(ui, self.notice, self._notice_colour))
            ui.redraw(self._notice_until - time.monotonic())
        self._draw_tip(ui, ui.active_hit_area)

    def _choose(self, action: Action) -> None:
        self.close()
        action()

    def _pick(self, action: Action | None = None) -> None:
        """A dialog under the menu stays."""
        self._menu = None
        if action is not None:
            action()

    def _draw_menu(self, ui: Ui, anchor: Rect, items: Sequence[Item | None]) -> None:
        canvas = ui.canvas
        widest = max(rendering.width(item.label, theme.BODY) + 30 * bool(item.icon) for item in items if item)
        rows = sum(item is not None for item in items)
        frame = _RULE * (len(items) - rows) + 12
        step = min(_ROW, (canvas.rect.height - 16 - frame) // rows)
        rect = Rect(0, 0, max(anchor.width, round(widest) + 72), rows * step + frame)
        rect.topright = (anchor.right, anchor.bottom + 6)
        if rect.bottom > canvas.rect.bottom - theme.GAP:
            rect.bottom = anchor.top - 6
        rect.clamp_ip(canvas.rect.inflate(-16, -16))
        ui.cover(self._pick)
        ui.is_menu_open = True
        ui.place("", rect)
        ui.place(_("Close the menu"), Rect(0, 0, 0, 0), self._pick, ESCAPE)
        canvas.shadow(rect)
        canvas.box(rect, theme.BUTTON, theme.LINE, 12)
        y = rect.top + 6
        for item in items:
            if item is None:
                canvas.fill(Rect(rect.left + 12, y + _RULE // 2, rect.width - 24, 1), "#3D5572")
                y += _RULE
                continue
            row = Rect(rect.left + 6, y, rect.width - 12, step)
            if ui.place(item.label, row, partial(self._pick, item.action)):
                canvas.box(row, "#314A67", radius=8)
            if item.icon:
                canvas.icon(item.icon, (row.left + 20, row.centery), 18, theme.MUTED)
            canvas.text(item.label, theme.BODY, theme.TEXT, (row.left + 12 + 30 * bool(item.icon), row.centery))
            if item.is_checked:
                canvas.icon("check", (row.right - 20, row.centery), 18, theme.FOCUS)
            y += step

    def _draw_tip(self, ui: Ui, hit_area: HitArea | None) -> None:
        now, text = time.monotonic(), hit_area.tip if hit_area else ""
        if text != self._tip[0]:
            self._tip = (text, now + _TIP_AFTER_SECONDS)
        if hit_area is None or not text:
            return
        if now < self._tip[1]:
            ui.redraw(self._tip[1] - now)
            return
        lines = rendering.wrapped(text, theme.HINT, _WIDEST_TIP)
        rect = Rect(0, 0, round(max(rendering.width(line, theme.HINT) for line in lines)) + 20, 10 + _LINE * len(lines))
        rect = self.placement.placed[text] = place_beside(ui, rect, hit_area.rect)
        ui.canvas.box(rect, theme.INK, theme.LINE, 8)
        for number, line in enumerate(lines):
            ui.canvas.text(line, theme.HINT, theme.TEXT, (rect.centerx, rect.top + 14 + _LINE * number), "centre")


@dataclass(frozen=True)
class _Message:
    """The lines of `text` after the first are a list."""

    title: str
    text: str
    buttons: list[Widget]

    def handle(self, event: pygame.Event) -> bool:
        return False

    def draw(self, ui: Ui) -> None:
        lead, *steps = self.text.split("\n")
        width = max(500, 56 + sum(button.width + theme.GAP for button in self.buttons))
        heights = [paragraph_height(step, theme.BODY, width - 76) + theme.GAP for step in steps]
        rect = dialog_frame(ui, self.title, width, paragraph_height(lead, theme.BODY, width - 56) + sum(heights))
        top = rect.top + ui.canvas.paragraph(lead, theme.BODY, theme.MUTED, rect.topleft, rect.width) + theme.GAP
        for step, height in zip(steps, heights, strict=True):
            ui.canvas.box(Rect(rect.left + 3, top + 8, 6, 6), theme.FOCUS)
            ui.canvas.paragraph(step, theme.BODY, theme.TEXT, (rect.left + 20, top), rect.width - 20)
            top += height
        dialog_buttons(ui, rect, self.buttons)


def dialog_frame(ui: Ui, title: str, width: int, body_height: int) -> Rect:
    """Draws the panel and its title, and returns the room between the title and the buttons."""
    rect = Rect(0, 0, width, body_height + 164).move_to(center=ui.canvas.rect.center)
    panel(ui, rect, floats=True)
    ui.canvas.text(title, theme.HEADING, theme.TEXT, (rect.left + 28, rect.top + 40), room=width - 56)
    return Rect(rect.left + 28, rect.top + 68, width - 56, body_height)


def dialog_buttons(ui: Ui, body: Rect, buttons: list[Widget]) -> None:
    row_from_right(ui, buttons, body.right, body.bottom + 46)


def draw_question(ui: Ui, room: Rect, title: str, hint: str, answers: list[Widget]) -> None:
    """A card under which play can go on. It lies at the top of `room`, or wherever there it is least in the way."""
    question = Question(ui, title, hint, answers)
    wishes = [
        (Rect((0, 0), size).move_to(midtop=(room.centerx, room.top + 12)), draw)
        for size, draw in question.shapes(room.width - 32)
    ]
    ui.cards.append(Card(title, room, wishes, ui.moment))


def _notice(ui: Ui, text: str, colour: str) -> Card:
    canvas, room = ui.canvas, ui.notice_room or ui.canvas.rect.inflate(0, -_NOTICE_TOP)

    def draw(lines: Sequence[str], rect: Rect) -> None:
        canvas.shadow(rect)
        canvas.box(rect, theme.INK, colour, 20, 1.5)
        for number, line in enumerate(lines):
            canvas.text(line, theme.BODY, theme.TEXT, (rect.centerx, rect.top + 20 + 20 * number), "centre")

    wishes: list[tuple[Rect, Callable[[Rect], None]]] = []
    for widest in (room.width - 80, *_NARROW_NOTICES):
        lines = rendering.wrapped(text, theme.BODY, widest) or [""]
        if wishes and len(lines) > _MOST_NOTICE_LINES:
            break
        lines = lines[:_MOST_NOTICE_LINES]
        width = round(max(rendering.width(line, theme.BODY) for line in lines)) + 40
        wishes.append((Rect(0, 0, width, 20 + 20 * len(lines)).move_to(midtop=room.midtop), partial(draw, lines)))
    return Card(text, room, wishes)
