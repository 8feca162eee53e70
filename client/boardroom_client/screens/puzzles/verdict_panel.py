"""The panel under a puzzle's board: the server's verdict, and what the player can do next."""

from functools import partial

import pygame
from pygame import Rect

from boardroom_client.screens.puzzles.puzzle_session import PuzzleSession
from boardroom_client.session.puzzle_try import PuzzleTry
from boardroom_client.ui import theme
from boardroom_client.ui.canvas import paragraph_height
from boardroom_client.ui.controls import Ui
from boardroom_client.ui.widgets import ENTER, Button, Style, Widget, row_from_right
from boardroom_protocol.formats import sentences
from boardroom_protocol.puzzles import Outcome
from boardroom_protocol.words import _, render

HEIGHT = 116
_SIGNS: dict[str | None, tuple[str, str]] = {
    Outcome.RIGHT: ("check", theme.GOOD),
    Outcome.WRONG: ("close", theme.LOSS),
    Outcome.SOLVED: ("trophy", theme.WARN),
    Outcome.SHOWN: ("eye", theme.FOCUS),
}


def draw_verdict(ui: Ui, rect: Rect, session: PuzzleSession) -> None:
    canvas, current = ui.canvas, session.current
    canvas.fill(rect, theme.PANEL)
    canvas.fill(rect.move_to(height=1), theme.LINE)
    ui.place("", rect)
    icon, colour, title, detail = _words(session)
    buttons = _buttons(session, current) if current is not None and current.verdict is not None else []
    right = row_from_right(ui, buttons, rect.right - 20, rect.centery)
    tile = Rect(rect.left + 20, rect.centery - 24, 48, 48)
    canvas.box(tile, colour + "26", radius=12)
    canvas.icon(icon, tile.center, 26, colour)
    left = tile.right + 16
    room = right - left - 16
    top = rect.centery - (28 + paragraph_height(detail, theme.BODY, room)) // 2
    canvas.text(title, theme.STATUS, theme.TEXT, (left, top + 12), room=room)
    canvas.paragraph(detail, theme.BODY, theme.MUTED, (left, top + 28), room)


def draw_steps(ui: Ui, right: int, middle: int, current: PuzzleTry) -> None:
    """To go through a refutation or the solution at one's own pace."""
    if current.can_step(-1) or current.can_step(1):
        ways = ((-1, _("A move back"), "step-back", pygame.K_COMMA), (1, _("A move on"), "step-on", pygame.K_PERIOD))
        buttons: list[Widget] = [
            Button(
                label,
                partial(current.step, way) if current.can_step(way) else None,
                icon=icon,
                keys=(key,),
                icon_only=True,
            )
            for way, label, icon, key in ways
        ]
        row_from_right(ui, buttons, right, middle)


def _words(session: PuzzleSession) -> tuple[str, str, str, str]:
    current = session.current
    if failure := current.failure if current else session.lists.failure:
        return "warning", theme.LOSS, _("The puzzle did not open"), failure
    if current is None or current.verdict is None:
        return "hourglass", theme.FOCUS, _("Opening the puzzle…"), ""
    verdict = current.verdict
    icon, colour = _SIGNS.get(verdict.outcome, ("bulb", theme.WARN) if current.has_idea else ("target", theme.FOCUS))
    return icon, colour, render(verdict.title), sentences(*map(render, verdict.detail))


def _buttons(session: PuzzleSession, current: PuzzleTry) -> list[Widget]:
    solution = Button(_("Solution"), current.ask_solution, Style.OUTLINE, "eye", keys=(pygame.K_s,), tip="S")
    if current.goes_on:
        has_move = current.verdict is not None and current.verdict.hint is not None
        label = _("Show the move") if current.has_idea else _("Hint")
        return [
            solution,
            Button(label, None if has_move else current.ask_hint, icon="bulb", keys=(pygame.K_h,), tip="H"),
        ]
    if current.outcome == Outcome.WRONG:
        return [solution, Button(_("Try again"), current.retry, Style.MAIN, "undo", keys=ENTER)]
    following = session.next
    onward = Button(
        _("Next puzzle"), partial(session.open, following) if following else None, Style.MAIN, "arrow", keys=ENTER
    )
    return (
        [Button(_("Try it yourself"), current.restart, icon="undo"), onward]
        if current.outcome == Outcome.SHOWN
        else [onward]
    )
