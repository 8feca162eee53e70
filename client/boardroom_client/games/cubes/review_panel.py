"""The review under the board: Master's verdict in words, and its evaluation of each position as a graph.

While the player tries other moves, it has Master's answer instead.
"""

from functools import partial

import pygame
from pygame import Rect

from boardroom_client.games.cubes.colours import RED, WHITE
from boardroom_client.games.cubes.review import Review
from boardroom_client.games.cubes.review_trial import TrialLine
from boardroom_client.games.cubes.scene import Scene
from boardroom_client.screens.history.playback import Playback
from boardroom_client.ui import plot, theme
from boardroom_client.ui.canvas import Canvas, badge_width
from boardroom_client.ui.controls import Action, Ui
from boardroom_client.ui.text import rendering
from boardroom_client.ui.widgets import ESCAPE, Button, Style, Widget, row_from_right
from boardroom_protocol.cubes import messages
from boardroom_protocol.cubes.explanations import Explanation
from boardroom_protocol.cubes.notation import PILES
from boardroom_protocol.cubes.views import Judged
from boardroom_protocol.formats import percent, sentences
from boardroom_protocol.words import Text, _, ngettext, pgettext, render

HEIGHT = 204
_MOST_LINES = 2


def draw_trial(ui: Ui, rect: Rect, line: TrialLine, scene: Scene, take_back: Action, leave: Action) -> None:
    canvas, inner, trial = ui.canvas, _draw_panel(ui, rect), line.latest
    undo = take_back if trial is not None and line.asked is None else None
    buttons: list[Widget] = [
        Button(_("Take back"), undo, icon="undo", keys=(pygame.K_BACKSPACE,), tip=_("Take back (Backspace)")),
        Button(_("Back to the game"), leave, Style.MAIN, keys=ESCAPE, tip="Esc"),
    ]
    row_from_right(ui, buttons, inner.right, rect.bottom - 38)
    colour, words = theme.TEXT, sentences(*map(scene.say, trial.sentences if trial else ()))
    if line.failure is not None:
        colour, words = theme.LOSS, line.failure
    elif line.asked is not None:
        words = _("Master is thinking about {pile}…", pile=line.asked)
    used = canvas.paragraph(words, theme.LABEL, colour, (inner.left, rect.top + 13), inner.width)
    if trial is not None and line.asked is None:
        advice = _("Click the board to go on.") if trial.view.result is None else ""
        _draw_words(canvas, inner.move(0, used + 21), trial.explanation, advice, scene)


def draw_review(ui: Ui, rect: Rect, review: Review, scene: Scene, playback: Playback, *, may_try: bool) -> None:
    canvas, inner, now = ui.canvas, _draw_panel(ui, rect), review.at(scene.view.moves)
    verdict, blunder, top = review.game.verdict, review.blunder, rect.top + 24
    margin = max(44, round(max(rendering.width(word, theme.HINT) for word in (_("White"), _("Red")))) + 8)
    graph = Rect(inner.left + margin, rect.top + 98, inner.width - margin - 8, rect.height - 134)
    if review.failure is not None:
        canvas.text(
            sentences(_("The review has stopped."), review.failure),
            theme.BODY,
            theme.LOSS,
            (inner.left, top),
            room=inner.width,
        )
    elif verdict is None:
        used = round(canvas.text(_("Master is going through the game…"), theme.LABEL, theme.TEXT, (inner.left, top)))
        track = Rect(inner.left + used + 16, top - 3, inner.width - used - 16, 8)
        canvas.box(track, theme.LINE)
        canvas.box(track.move_to(width=max(8, round(track.width * review.progress))), theme.FOCUS)
    elif blunder is None:
        canvas.text(scene.say(Text(verdict.key, verdict.args)), theme.LABEL, theme.TEXT, (inner.left, top))
    else:
        line, words = Rect(inner.left, top - 10, inner.width, 20), scene.say(Text(verdict.key, verdict.args))
        if now is blunder:
            _draw_verdict(canvas, line, words, verdict.proved)
        else:  # Faint, and without its badge, or it would seem to be about the position that shows.
            show = Button(_("Show me"), partial(playback.go_to, blunder.step))
            show.draw(ui, Rect(inner.right - show.width, rect.top + 7, show.width, 32))
            canvas.text(words, theme.SMALL, theme.MUTED, line.midleft, room=line.width - show.width - 12)
    if now is not None:
        _draw_words(canvas, inner.move(0, 43), now.explanation, _opinion(review, now, scene), scene)
    _draw_graph(ui, graph, review, scene, playback, blunder)
    if may_try:
        at = (graph.left - 8, graph.bottom + 21)
        canvas.text(_("Click the board to try a move."), theme.HINT, theme.MUTED, at, room=graph.width - 200)


def _opinion(review: Review, now: Judged, scene: Scene) -> str:
    """Its first sentence says who is ahead."""
    said = list(map(scene.say, now.sentences))
    if now.explanation is not None and now.explanation.is_mistake:
        return sentences(*said[1:])  # Beside a proved mistake, an estimate would only cast doubt on it.
    if now.mistake and now.played in PILES and (after := review.after(now.cubes + 1)):
        cost = _(
            "{pile} is a mistake by Master’s estimate: {side}’s chance falls from {before} to {after}.",
            pile=now.played,
            side=render(messages.WHITE() if now.seat == scene.white else messages.RED()),
            before=percent(now.score),
            after=percent(after.score_of(now.seat)),
        )
        return sentences(cost, *said[1:])
    return sentences(*said)


def _draw_panel(ui: Ui, rect: Rect) -> Rect:
    ui.place("", rect)
    ui.canvas.fill(rect, theme.PANEL)
    ui.canvas.fill(rect.move_to(height=1), theme.LINE)
    return rect.inflate(-40, 0)


def _draw_words(canvas: Canvas, room: Rect, explanation: Explanation | None, more: str, scene: Scene) -> None:
    """`more` follows the explanation if there is room for it."""
    told = sentences(*map(scene.say, explanation.sentences if explanation else ()))
    words = sentences(told, more)
    if told and len(rendering.wrapped(words, theme.SMALL, room.width)) > _MOST_LINES:
        words = told
    for number, line in enumerate(rendering.wrapped(words, theme.SMALL, room.width, most=2)):
        at = (room.left, room.top + 10 + 20 * number)
        canvas.text(line, theme.SMALL, theme.TEXT, at, room=room.width)


def _draw_verdict(canvas: Canvas, line: Rect, words: str, is_proved: bool) -> None:
    word = pgettext("review", "Proved") if is_proved else pgettext("review", "Estimated")
    used = canvas.text(words, theme.LABEL, theme.TEXT, line.midleft, room=line.width - badge_width(word) - 12)
    at = (line.left + used + 12, line.centery)
    if is_proved:
        canvas.badge(word, theme.WARN, theme.INK, at)
    else:
        canvas.badge(word, theme.BUTTON, theme.MUTED, at)


def _draw_graph(ui: Ui, frame: Rect, review: Review, scene: Scene, playback: Playback, blunder: Judged | None) -> None:
    canvas, last = ui.canvas, max(1, len(review.game.moves))

    def at(judged: Judged) -> tuple[float, float]:
        score = min(1.0, max(0.0, judged.score_of(scene.white)))
        return frame.left + frame.width * min(1, max(0, judged.cubes / last)), frame.bottom - frame.height * score

    canvas.box(frame.inflate(16, 16), theme.WINDOW, radius=8)
    canvas.fill(Rect(frame.left, frame.centery, frame.width, 1), theme.LINE)
    for side, colour, height in ((_("White"), WHITE, frame.top + 2), (_("Red"), RED, frame.bottom - 2)):
        canvas.text(side, theme.HINT, colour, (frame.left - 14, height), "right")
    if now := review.at(scene.view.moves):
        canvas.fill(Rect(at(now)[0] - 1, frame.top - 8, 2, frame.height + 16), theme.FAINT)
    plot.draw_line(canvas, frame, list(map(at, review.game.positions)), theme.FOCUS, 2, is_dashed=True)
    width = max(6, frame.width // last)
    for judged in review.game.positions:
        x, y = at(judged)
        column = Rect(x - width / 2, frame.top - 8, width, frame.height + 16)
        label = ngettext("After {count} cube", "After {count} cubes", judged.cubes)
        ui.place(label, column, partial(playback.go_to, judged.step), takes_focus=False)
        dot = Rect(0, 0, 8, 8).move_to(center=(x, y))
        if judged.value is None:
            canvas.box(dot, theme.WINDOW, theme.FOCUS, 4, 1.5)
        else:
            canvas.box(dot, theme.WARN, radius=1.5)
    if blunder is not None and (after := review.after(blunder.cubes + 1)):
        canvas.box(Rect(0, 0, 20, 20).move_to(center=at(after)), None, theme.LOSS, 10, 2.5)
    x, y = frame.right + 8, frame.bottom + 21
    for word, fill, line, radius in (
        (pgettext("review", "proved"), theme.WARN, None, 1.5),
        (pgettext("review", "estimated"), theme.WINDOW, theme.FOCUS, 4),
    ):
        x -= round(canvas.text(word, theme.HINT, theme.MUTED, (x, y), "right")) + 14
        canvas.box(Rect(x, y - 4, 8, 8), fill, line, radius, 1.5)
        x -= 14
