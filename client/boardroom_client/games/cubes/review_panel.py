"""The review under the board: Master's verdict in words, and its evaluation of each position as a graph."""

from functools import partial

from pygame import Rect

from boardroom_client.games.cubes.colours import RED, WHITE
from boardroom_client.games.cubes.review import Review
from boardroom_client.games.cubes.scene import Scene
from boardroom_client.screens.history.playback import Playback
from boardroom_client.ui import plot, theme
from boardroom_client.ui.canvas import Canvas, badge_width
from boardroom_client.ui.controls import Ui
from boardroom_client.ui.text import rendering
from boardroom_client.ui.widgets import Button
from boardroom_protocol.cubes import messages
from boardroom_protocol.cubes.views import Judged
from boardroom_protocol.formats import sentences
from boardroom_protocol.words import Text, _, ngettext, pgettext, render

HEIGHT = 176


def draw_review(ui: Ui, rect: Rect, review: Review, scene: Scene, playback: Playback) -> None:
    canvas, inner = ui.canvas, rect.inflate(-40, 0)
    ui.place("", rect)
    canvas.fill(rect, theme.PANEL)
    canvas.fill(rect.move_to(height=1), theme.LINE)
    verdict, blunder, top = review.game.verdict, review.blunder, rect.top + 24
    margin = max(
        44, round(max(rendering.width(render(word), theme.HINT) for word in (messages.WHITE(), messages.RED()))) + 8
    )
    graph = Rect(inner.left + margin, rect.top + 72, inner.width - margin - 8, rect.height - 100)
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
        show = Button(_("Show me"), partial(playback.go_to, blunder.step))
        show.draw(ui, Rect(inner.right - show.width, rect.top + 7, show.width, 32))
        line = Rect(inner.left, top - 10, inner.width - show.width - 12, 20)
        _draw_verdict(canvas, line, scene.say(Text(verdict.key, verdict.args)), verdict.proved)
    if now := review.at(scene.view.moves):
        line = Rect(inner.left, top + 16, inner.width, 20)
        canvas.text(sentences(*map(scene.say, now.sentences)), theme.SMALL, theme.MUTED, line.midleft, room=line.width)
    _draw_graph(ui, graph, review, scene, playback, blunder)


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
    for side, colour, height in ((messages.WHITE(), WHITE, frame.top + 2), (messages.RED(), RED, frame.bottom - 2)):
        canvas.text(render(side), theme.HINT, colour, (frame.left - 14, height), "right")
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
    x, y = frame.right + 8, frame.bottom + 18
    for word, fill, line, radius in (
        (pgettext("review", "proved"), theme.WARN, None, 1.5),
        (pgettext("review", "estimated"), theme.WINDOW, theme.FOCUS, 4),
    ):
        x -= round(canvas.text(word, theme.HINT, theme.MUTED, (x, y), "right")) + 14
        canvas.box(Rect(x, y - 4, 8, 8), fill, line, radius, 1.5)
        x -= 14
