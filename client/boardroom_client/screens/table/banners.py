"""What floats at the top of every game: the clock, and what the table asks or has to tell."""

import re
import time
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import partial

from pygame import Rect

from boardroom_client.phrases import countdown, seat_name, shortened
from boardroom_client.screens.table.pausing import pause_banner
from boardroom_client.session.table_session import TableSession
from boardroom_client.ui import theme
from boardroom_client.ui.controls import NEVER, Ui
from boardroom_client.ui.overlays import draw_question
from boardroom_client.ui.text import rendering
from boardroom_client.ui.widgets import Button, Style, Widget
from boardroom_protocol import requests
from boardroom_protocol.answers import Clock, Motion
from boardroom_protocol.formats import sentences
from boardroom_protocol.seats import Control, StandIn, Status
from boardroom_protocol.words import _

_SHORT_OF_TIME = 15
_LONG_SILENCE = 45
_MOST_OWN_SEATS = 3
# Any wider, and the clock reaches the world map's first token.
_CLOCK_NAME = 64


@dataclass(frozen=True)
class _Banner:
    title: str
    hint: str
    answers: list[Widget] = field(default_factory=list)
    ticks: bool = False


def draw_banners(ui: Ui, room: Rect, table: TableSession, clock_room: Rect | None = None) -> None:
    """One card at a time, the most pressing. The clock is in the upper left corner of its room."""
    ui.notice_room = room
    if table.trouble or table.snapshot.status != Status.PLAYING:
        return
    if table.snapshot.clock is not None:
        _draw_clock(ui, clock_room or room, table, table.snapshot.clock)
    if banner := next(_banners(table), None):
        ui.moment = hash(banner.title)  # A question that changes under the pointer is another one.
        draw_question(ui, room, banner.title, banner.hint, banner.answers)
        ui.moment = 0
    if banner and banner.ticks:
        ui.redraw(0.5)
    elif (
        table.has_other_players
        and not table.is_up
        and (wait := table.received_at + _LONG_SILENCE - time.monotonic()) > 0
    ):
        ui.redraw(wait)


def rematch_button(table: TableSession) -> Button:
    """The app follows the answer to the new table."""
    offer, is_alone = table.snapshot.rematch, not table.has_other_players
    label = (
        _("Join the rematch") if offer and offer.by != table.player else _("Play again") if is_alone else _("Rematch")
    )
    return Button(label, partial(table.request, requests.Rematch), Style.MAIN, least_width=128)


def _draw_clock(ui: Ui, room: Rect, table: TableSession, clock: Clock) -> None:
    canvas, seat = ui.canvas, table.snapshot.seats[clock.seat]
    left = max(0.0, clock.left - clock.running * (time.monotonic() - table.received_at))
    name = rendering.elided(seat_name(seat), theme.SMALL, _CLOCK_NAME)
    whose = _("Your time") if table.snapshot.you == (clock.seat,) else name
    colour = theme.MUTED if not clock.running else theme.LOSS if left <= _SHORT_OF_TIME else theme.TEXT
    figures = countdown(left)
    # Measured in zeros, so that the pill does not tremble.
    width = rendering.width(whose, theme.SMALL) + rendering.width(re.sub(r"\d", "0", figures), theme.NUMBER) + 62
    rect = Rect(room.left + 12, room.top + 8, round(width), 32)
    ui.keep_clear.append((rect, NEVER))
    canvas.box(rect, theme.INK + "E6", theme.LOSS if colour == theme.LOSS else theme.LINE, 16)
    canvas.icon("clock", (rect.left + 20, rect.centery), 17, colour)
    used = canvas.text(whose, theme.SMALL, theme.MUTED, (rect.left + 36, rect.centery))
    canvas.text(figures, theme.NUMBER, colour, (rect.left + 45 + used, rect.centery))
    if clock.running and left:
        ui.redraw(left % 1 + 0.01)


def _banners(table: TableSession) -> Iterator[_Banner]:
    snapshot, people = table.snapshot, table.chat_state.people
    reasons = {snapshot.seats[seat].stand_in for seat in snapshot.you}
    if snapshot.offers.reclaim:
        back = Button(_("Take my seat back"), partial(table.request, requests.Reclaim), Style.MAIN)
        yield _Banner(_("A bot is playing for you"), _("The others thought that you had left."), [back])
    if snapshot.pause is not None:
        yield _Banner(*pause_banner(table, snapshot.pause), ticks=snapshot.pause.is_on)
    if snapshot.motion is not None and table.is_member:
        yield _motion(table, snapshot.motion)
    if StandIn.CLOCK in reasons:
        yield _Banner(_("Your time has run out"), _("A bot finishes this turn. The next one is yours again."))
    for person in people.values():
        if person.wants is None or not 0 <= person.wants < len(snapshot.seats):
            continue
        bot = seat_name(snapshot.seats[person.wants])
        is_own = snapshot.seats[person.wants].player is not None
        if table.is_creator and is_own:
            yield _seat_asked_back(table, person.player, person.wants)
        elif table.is_creator:
            answer = partial(table.request, requests.GiveSeat, person.player)
            answers: list[Widget] = [
                Button(_("Decline"), partial(answer, False)),
                Button(_("Let them in"), answer, Style.MAIN),
            ]
            hint = _("They would take over from {bot}.", bot=bot)
            if table.can_gain:
                hint = sentences(hint, _("A win would no longer raise your rating, but a loss still counts."))
            yield _Banner(_("{name} would like to play", name=shortened(person.name)), hint, answers)
        elif person.player == table.player:
            withdraw = Button(_("Withdraw"), partial(table.request, requests.AskForSeat, None))
            host = (
                _("The host decides.") if snapshot.creator in people else _("The host is away, and decides when back.")
            )
            if is_own:
                yield _Banner(_("You have asked for {name}’s seat back", name=shortened(bot)), host, [withdraw])
            else:
                yield _Banner(_("You have asked to take over from {bot}", bot=bot), host, [withdraw])
    if snapshot.offers.ask_for_own_seat and not table.is_just_watching:
        yield _own_seats(table)
    if not table.is_up and not snapshot.terms.is_long:
        yield from _missed(table)


def _seat_asked_back(table: TableSession, player: str, seat: int) -> _Banner:
    answer = partial(table.request, requests.GiveSeat, player)
    hint = _("Agree only if you know that it is them. They get the seat’s secrets.")
    hint = sentences(
        hint,
        _("It is then unrated, and beating it cannot raise your rating.")
        if table.can_gain
        else _("It is then unrated."),
    )
    return _Banner(
        _("Someone asks for {name}’s seat back", name=shortened(table.snapshot.seats[seat].name)),
        hint,
        [
            Button(_("Decline"), partial(answer, False)),
            Button(_("Give it back"), partial(answer, True, seat), Style.MAIN),
        ],
    )


def _own_seats(table: TableSession) -> _Banner:
    """With more seats than fit, the list of people has them all."""
    answers: list[Widget] = [Button(_("Just watching"), partial(setattr, table, "is_just_watching", True))]
    for seat in table.snapshot.offers.ask_for_own_seat[:_MOST_OWN_SEATS]:
        label = _("I am {name}", name=shortened(table.snapshot.seats[seat].name, 12))
        answers.append(Button(label, partial(table.request, requests.AskForSeat, seat), Style.MAIN))
    return _Banner(_("Were you playing here?"), _("The host can give you your seat back."), answers)


def _motion(table: TableSession, motion: Motion) -> _Banner:
    left = countdown(motion.seconds_left - (time.monotonic() - table.received_at))
    vote = partial(table.request, requests.HandOver, motion.seat)
    if motion.seat in table.snapshot.you:
        here = Button(_("I am here"), partial(vote, False), Style.MAIN)
        return _Banner(
            _("Are you still there?"),
            _("In {time} a bot plays for you, until you come back.", time=left),
            [here],
            ticks=True,
        )
    answers: list[Widget] = [Button(_("Keep waiting"), partial(vote, False))]
    if table.player not in motion.agreed:
        answers.append(Button(_("Agree"), vote, Style.MAIN, least_width=88))
    name = shortened(table.snapshot.seats[motion.seat].name)
    return _Banner(
        _("Let a bot play for {name}?", name=name),
        _("It does in {time}, unless somebody objects.", time=left),
        answers,
        ticks=True,
    )


def _missed(table: TableSession) -> Iterator[_Banner]:
    """The awaited people who are gone, or have been silent for long."""
    snapshot, chat_state, now = table.snapshot, table.chat_state, time.monotonic()
    for number in snapshot.waiting_on:
        seat, name = snapshot.seats[number], shortened(snapshot.seats[number].name)
        if seat.is_played_by_bot or seat.player is None or not chat_state.people:
            continue
        may_vote = number in snapshot.offers.hand_over
        vote: list[Widget] = [Button(_("Let a bot play"), partial(table.request, requests.HandOver, number))] * may_vote
        if seat.player not in chat_state.people and seat.control == Control.ABSENT:
            ends = chat_state.grace_ends.get(seat.player)
            hint = (
                _("The game waits for them.")
                if ends is None
                else _("In {time} a bot plays for them.", time=countdown(ends - now))
            )
            yield _Banner(_("{name} is away", name=name), hint, vote, ticks=ends is not None)
        elif may_vote and now - table.received_at >= _LONG_SILENCE:
            yield _Banner(_("{name} has not moved for a while", name=name), _("They would be asked first."), vote)
