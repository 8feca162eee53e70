"""One seat's review in words: the progress, then what decided its game, and its costliest choices."""

from collections.abc import Callable
from functools import partial

from babel.numbers import format_decimal
from pygame import Rect

from boardroom_client.games.conquest.model.scene import Scene
from boardroom_client.games.conquest.review.asking import ReviewRequest
from boardroom_client.games.conquest.review.graph import as_percent, draw_number
from boardroom_client.ui import theme
from boardroom_client.ui.canvas import Canvas, badge_width, line_height
from boardroom_client.ui.controls import Ui
from boardroom_client.ui.text import rendering
from boardroom_client.ui.widgets import Button
from boardroom_protocol.conquest.review import CostlyChoice, SeatReview
from boardroom_protocol.words import _, language, ngettext, pgettext

WIDTH = 372
_PART_ROW, _MOST_CARD_LINES = 26, 3


def draw_sidebar(
    ui: Ui,
    rect: Rect,
    request: ReviewRequest,
    scene: Scene,
    seat: int,
    chosen: int | None,
    choose: Callable[[int], object],
) -> None:
    canvas, room = ui.canvas, rect.inflate(-40, -32)
    ui.place("", rect)
    canvas.fill(rect, theme.PANEL)
    canvas.fill(rect.move_to(width=1), theme.LINE)
    if not request.is_done:
        _draw_progress(ui, room, request)
        return
    review = request.game.seats[seat]
    y = room.top + canvas.paragraph(scene.say(review.text), theme.LABEL, theme.TEXT, room.topleft, room.width) + 10
    y = _draw_parts(canvas, room.move_to(top=y), review, has_dice=scene.view.rules.has_dice) + 8
    if request.game.sampled is not None:
        y += canvas.paragraph(scene.say(request.game.sampled), theme.HINT, theme.WARN, (room.left, y), room.width) + 2
    used = canvas.text(_("COSTLIEST CHOICES"), theme.CAPITALS, theme.MUTED, (room.left, y + 14))
    if review.mistakes:  # The sum goes by usual play, so these can cost more than all own choices did.
        yardstick, width = _("against Master’s play"), room.width - used - 12
        canvas.text(yardstick, theme.HINT, theme.MUTED, (room.right, y + 14), "right", room=width)
    y += 30
    if not review.mistakes:
        canvas.paragraph(
            _("Master found no choice that cost much."), theme.BODY, theme.MUTED, (room.left, y), room.width
        )
    for number, mistake in enumerate(review.mistakes):
        place = Rect(room.left, y, room.width, (room.bottom + 12 - y) // (len(review.mistakes) - number) - 6)
        y += _draw_mistake(ui, place, scene, mistake, number, number == chosen, partial(choose, number)) + 6


def _draw_progress(ui: Ui, room: Rect, request: ReviewRequest) -> None:
    canvas = ui.canvas
    if request.failure is not None:
        canvas.text(_("The review has stopped."), theme.LABEL, theme.LOSS, (room.left, room.top + 12), room=room.width)
        used = canvas.paragraph(request.failure, theme.BODY, theme.MUTED, (room.left, room.top + 32), room.width)
        again = Button(_("Go on with the review"), request.ask)
        again.draw(ui, Rect(room.left, room.top + used + 48, again.width, theme.BUTTON_HEIGHT))
        return
    at = (room.left, room.top + 12)
    width = canvas.text(as_percent(request.game.progress), theme.LABEL, theme.MUTED, (room.right, at[1]), "right")
    canvas.text(_("Master is going through the game…"), theme.LABEL, theme.TEXT, at, room=room.width - width - 8)
    track = Rect(room.left, room.top + 36, room.width, 8)
    canvas.box(track, theme.LINE)
    canvas.box(track.move_to(width=max(8, round(track.width * request.game.progress))), theme.FOCUS)
    note = _("It judges each choice by what that player could see, before the dice fell.")
    canvas.paragraph(note, theme.SMALL, theme.MUTED, (room.left, track.bottom + 16), room.width)


def _draw_parts(canvas: Canvas, room: Rect, review: SeatReview, *, has_dice: bool) -> int:
    """A sum, from the chance at the start to that at the end. Returns where it ends."""
    parts = [(_("Dice"), review.dice)] * has_dice + [
        (_("Own choices"), review.own),
        (_("Others’ choices"), review.others),
    ]
    box = room.move_to(height=_PART_ROW * (len(parts) + 2) + 12)
    canvas.box(box, theme.WINDOW)
    left, right, y = box.left + 14, box.right - 14, box.top + 6 + _PART_ROW // 2
    widest = max(0.25, *(abs(gain) for _name, gain in parts))
    for name, chance, row in ((_("At the start"), review.start, 0), (_("At the end"), review.end, len(parts) + 1)):
        canvas.text(name, theme.SMALL, theme.MUTED, (left, y + row * _PART_ROW))
        canvas.text(as_percent(chance), theme.SMALL_BOLD, theme.TEXT, (right, y + row * _PART_ROW), "right")
    for name, gain in parts:
        y += _PART_ROW
        colour = theme.GOOD if gain > 0 else theme.LOSS if gain else theme.MUTED
        track = Rect(left + 128, y - 3, right - left - 176, 6)
        reach = round(track.width / 2 * abs(gain) / widest)
        canvas.text(name, theme.SMALL, theme.TEXT, (left, y), room=122)
        canvas.box(track, theme.BUTTON)
        canvas.box(Rect(track.centerx - reach * (gain < 0), track.top, max(2, reach), 6), colour, radius=2)
        signed = format_decimal(round(100 * gain), "+#,##0;−#,##0" if gain else "0", language().locale)
        canvas.text(signed, theme.SMALL_BOLD, colour, (right, y), "right")
    return box.bottom


def _draw_mistake(
    ui: Ui, room: Rect, scene: Scene, mistake: CostlyChoice, number: int, is_chosen: bool, choose: Callable[[], object]
) -> int:
    """Returns its height. Where the room is too low for all its words, the tip has them."""
    canvas, words, step, width = ui.canvas, scene.say(mistake.text), line_height(theme.SMALL), room.width - 56
    lines = list(rendering.wrapped(words, theme.SMALL, width))
    most = max(1, min(_MOST_CARD_LINES, (room.height - 38) // step))
    card = room.move_to(height=38 + step * min(most, len(lines)))
    is_hovered = ui.place(words, card, choose, tip=words if len(lines) > most else "")
    canvas.box(card, theme.BUTTON_HOVER if is_hovered else theme.ROW, theme.MAIN if is_chosen else None, line_width=1.5)
    left, y = card.left + 44, card.top + 19
    draw_number(canvas, (card.left + 22, y), number + 1, is_chosen=is_chosen)
    points = ngettext("−{count} point", "−{count} points", max(1, round(100 * mistake.cost)))
    used = canvas.text(points, theme.SMALL_BOLD, theme.LOSS, (card.right - 12, y), "right")
    if mistake.doubt is not None:
        unsure = pgettext("review", "Unsure")
        canvas.badge(unsure, theme.WINDOW, theme.MUTED, (card.right - used - 20, y), "right")
        used += badge_width(unsure) + 8
    canvas.text(_("Round {round}", round=mistake.round), theme.SMALL_BOLD, theme.TEXT, (left, y), room=width - used)
    for row, line in enumerate(rendering.wrapped(words, theme.SMALL, width, most=most)):
        canvas.text(line, theme.SMALL, theme.TEXT, (left, y + 2 + step * (row + 1)), room=width)
    return card.height
