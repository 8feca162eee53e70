"""The review under the board: Master's verdict in words, and its evaluation of each position as a graph."""

from functools import partial

from pygame import Rect

from boardroom_client.games.cubes.colours import RED, WHITE
from boardroom_client.games.cubes.review import Blunder, Judged, Review
from boardroom_client.games.cubes.scene import Scene
from boardroom_client.screens.history.playback import Playback
from boardroom_client.ui import plot, theme
from boardroom_client.ui.canvas import Canvas, badge_width
from boardroom_client.ui.controls import Ui
from boardroom_client.ui.widgets import Button

HEIGHT = 176


def draw_review(ui: Ui, rect: Rect, review: Review, scene: Scene, playback: Playback) -> None:
    canvas, inner = ui.canvas, rect.inflate(-40, 0)
    ui.place("", rect)
    canvas.fill(rect, theme.PANEL)
    canvas.fill(rect.move_to(height=1), theme.LINE)
    blunder, top = review.blunder(), rect.top + 24
    graph = Rect(inner.left + 44, rect.top + 72, inner.width - 52, rect.height - 100)
    if review.failure is not None:
        canvas.text(
            f"The review has stopped. {review.failure}", theme.BODY, theme.LOSS, (inner.left, top), room=inner.width
        )
    elif not review.is_done:
        used = round(canvas.text("Master is going through the game…", theme.LABEL, theme.TEXT, (inner.left, top)))
        track = Rect(inner.left + used + 16, top - 3, inner.width - used - 16, 8)
        canvas.box(track, theme.LINE)
        canvas.box(track.move_to(width=max(8, round(track.width * review.progress))), theme.FOCUS)
    elif blunder is None:
        canvas.text("No single move lost this game.", theme.LABEL, theme.TEXT, (inner.left, top))
    else:
        show = Button("Show me", partial(playback.go_to, blunder.before.step))
        show.draw(ui, Rect(inner.right - show.width, rect.top + 14, show.width, 40))
        line = Rect(inner.left, top - 10, inner.width - show.width - 12, 20)
        _draw_verdict(
            canvas, line, _blunder_words(blunder, review.line[-1], scene), theme.LABEL, theme.TEXT, blunder.is_proved
        )
    if now := review.at(scene.view.moves):
        line = Rect(inner.left, top + 14, inner.width - 110, 20)
        canvas.text(_position_words(now, scene), theme.SMALL, theme.MUTED, line.midleft, room=line.width)
    _draw_graph(ui, graph, review, scene, playback, blunder)


def _colour_name(seat: int, scene: Scene) -> str:
    return "White" if seat == scene.white else "Red"


def _blunder_words(blunder: Blunder, last: Judged, scene: Scene) -> str:
    move = blunder.before
    who = "Your" if move.seat == scene.you else f"{_colour_name(move.seat, scene)}’s"
    better = {"win": "would have won", "draw": "would have drawn"}.get(move.value or "", "was better")
    is_lost = last.value is not None and last.score_of(move.seat) == 0
    effect = "lost it" if is_lost else "let a win go" if move.value == "win" else "was the worst slip"
    return f"{who} {move.played} in move {move.cubes // 2 + 1} {effect}: {move.best} {better}."


def _position_words(now: Judged, scene: Scene) -> str:
    leader = max((0, 1), key=now.score_of)
    if now.value is not None:
        state = "Proved: a draw" if now.value == "draw" else f"Proved: {_colour_name(leader, scene)} wins"
    elif now.score_of(leader) < 0.55:
        state = "Estimated: about even"
    else:
        state = f"Estimated: {min(0.99, now.score_of(leader)):.0%} for {_colour_name(leader, scene)}"
    if now.best is None or now.value == "loss":
        return f"{state}."
    played = "" if now.played is None else ", as was played" if now.played == now.best else f"; {now.played} was played"
    return f"{state}. Master would play {now.best} for {_colour_name(now.seat, scene)}{played}."


def _draw_verdict(canvas: Canvas, line: Rect, words: str, font: theme.Font, colour: str, is_proved: bool) -> None:
    word = "Proved" if is_proved else "Estimated"
    used = canvas.text(words, font, colour, line.midleft, room=line.width - badge_width(word) - 12)
    at = (line.left + used + 12, line.centery)
    if is_proved:
        canvas.badge(word, theme.WARN, theme.INK, at)
    else:
        canvas.badge(word, theme.BUTTON, theme.MUTED, at)


def _draw_graph(ui: Ui, frame: Rect, review: Review, scene: Scene, playback: Playback, blunder: Blunder | None) -> None:
    canvas, last = ui.canvas, max(1, len(review.moves))

    def at(judged: Judged) -> tuple[float, float]:
        return frame.left + frame.width * judged.cubes / last, frame.bottom - frame.height * judged.score_of(
            scene.white
        )

    canvas.box(frame.inflate(16, 16), theme.WINDOW, radius=8)
    canvas.fill(Rect(frame.left, frame.centery, frame.width, 1), theme.LINE)
    for word, colour, height in (("White", WHITE, frame.top + 2), ("Red", RED, frame.bottom - 2)):
        canvas.text(word, theme.HINT, colour, (frame.left - 14, height), "right")
    if now := review.at(scene.view.moves):
        canvas.fill(Rect(at(now)[0] - 1, frame.top - 8, 2, frame.height + 16), theme.FAINT)
    plot.draw_line(canvas, frame, list(map(at, review.line)), theme.FOCUS, 2, is_dashed=True)
    width = max(6, frame.width // last)
    for judged in review.line:
        x, y = at(judged)
        column = Rect(x - width / 2, frame.top - 8, width, frame.height + 16)
        ui.place(f"After {judged.cubes} cubes", column, partial(playback.go_to, judged.step), takes_focus=False)
        dot = Rect(0, 0, 8, 8).move_to(center=(x, y))
        if judged.value is None:
            canvas.box(dot, theme.WINDOW, theme.FOCUS, 4, 1.5)
        else:
            canvas.box(dot, theme.WARN, radius=1.5)
    if blunder is not None:
        canvas.box(Rect(0, 0, 20, 20).move_to(center=at(blunder.after)), None, theme.LOSS, 10, 2.5)
    x, y = frame.right + 8, frame.bottom + 18
    for word, fill, line, radius in (("proved", theme.WARN, None, 1.5), ("estimated", theme.WINDOW, theme.FOCUS, 4)):
        x -= round(canvas.text(word, theme.HINT, theme.MUTED, (x, y), "right")) + 14
        canvas.box(Rect(x, y - 4, 8, 8), fill, line, radius, 1.5)
        x -= 14
