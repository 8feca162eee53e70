"""A review's two passes: a glance at every choice, and then a close look at those that seem the costliest."""

import time
from collections.abc import Iterator
from itertools import chain
from threading import Event

from boardroom_protocol.codec import convert
from boardroom_protocol.conquest import review_messages as messages
from boardroom_protocol.conquest.review import ChancePoint, CostlyChoice
from boardroom_protocol.words import Text
from boardroom_server.bots.conquest.review import judging, turns, wording
from boardroom_server.bots.conquest.review.chances import chances_in
from boardroom_server.bots.conquest.review.choices import Choice, Kind, choices_in, state_after
from boardroom_server.bots.conquest.review.ledger import Ledger, Suspect
from boardroom_server.bots.question import Stretch
from boardroom_server.games.conquest.state import State
from boardroom_server.games.interface import Seats

# CPU time. A first pass that would take longer samples, and the close looks end with the whole review's.
FIRST_PASS_SECONDS, ALL_SECONDS = 30.0, 45.0
_SECONDS_A_REQUEST, _HEAD_START = 0.2, 0.05
_LEAST_REACH, _MOST_REACH = 48, 1024
# How far past a suspect's last step the rest of its turn is read.
_REST_OF_A_TURN = 150
_SEEDS, _SECONDS_A_LOOK = (1, 2, 3), 0.6
_GRAVITY_WORTH_A_LOOK, _SURELY_COSTLY = 0.5, 0.025
_DIGITS = 4


def work_on(ledger: Ledger | None, stretch: Stretch, seats: Seats, last_step: int, stop: Event) -> Ledger:
    """One request's worth."""
    began, state = time.thread_time(), convert(stretch.position, State, "position")
    ledger = ledger or Ledger.beginning(_point(state, seats, 0))
    if ledger.next_step <= last_step:
        _glance(ledger, state, stretch, seats, last_step, stop)
    else:
        _look(ledger, choices_in(state, stretch.first, stretch.steps), seats, stop)
    ledger.seconds += time.thread_time() - began
    if ledger.next_step > last_step and ledger.seconds > ALL_SECONDS:
        del ledger.suspects[ledger.looks :]
    return ledger


def wanted_by(ledger: Ledger, last_step: int) -> tuple[int, int] | None:
    """The steps that `work_on` needs next."""
    if ledger.next_step <= last_step:
        return ledger.next_step, ledger.next_step + ledger.reach
    if ledger.looks < len(ledger.suspects):
        return ledger.suspects[ledger.looks].first, ledger.suspects[ledger.looks].last + _REST_OF_A_TURN
    return None


def _point(state: State, seats: Seats, step: int) -> ChancePoint:
    return ChancePoint(step, max(1, state.round), rounded(chances_in(state, seats)))


def rounded(chances: tuple[float, ...]) -> tuple[float, ...]:
    return tuple(round(chance, _DIGITS) for chance in chances)


def _glance(ledger: Ledger, state: State, stretch: Stretch, seats: Seats, last_step: int, stop: Event) -> None:
    began, end = time.thread_time(), stretch.first + len(stretch.steps) - 1
    for choice in choices_in(state, stretch.first, stretch.steps):
        spent = time.thread_time() - began
        # The stretch may end within a choice, which a longer one then holds whole.
        is_cut = choice.last == end < last_step and (choice.first > stretch.first or len(stretch.steps) < _MOST_REACH)
        if is_cut or stop.is_set() or (spent > _SECONDS_A_REQUEST and choice.first > stretch.first):
            ledger.next_step = choice.first
            break
        if choice.makers != ledger.makers or choice.kind is Kind.RESIGNING:
            _settle(ledger, choice.outset, seats, choice.first - 1, last_step)
            ledger.makers = choice.makers
        if choice.kind is Kind.RESIGNING:
            ledger.given_up[choice.seat] = ledger.chances[choice.seat]
            if choice.first < last_step:  # Its line drops here, not over the rest of the turn.
                after = state_after(choice.outset, (stretch.steps[choice.first - stretch.first],))
                _settle(ledger, after, seats, choice.first, last_step)
        has_time = ledger.seconds + spent <= FIRST_PASS_SECONDS * (_HEAD_START + choice.first / last_step)
        _enter(ledger, choice, seats, has_time=has_time)
    else:
        ledger.next_step = end + 1
        if end == last_step:
            _settle(ledger, state_after(state, stretch.steps), seats, last_step, last_step)
            ledger.rank_suspects()
    covered = ledger.next_step - stretch.first or len(stretch.steps)
    ledger.reach = max(_LEAST_REACH, min(_MOST_REACH, 2 * covered))


def _enter(ledger: Ledger, choice: Choice, seats: Seats, *, has_time: bool) -> None:
    if not choice.is_judged:
        return
    ledger.seen += 1
    if not has_time:
        ledger.unweighed = [old + new for old, new in zip(ledger.unweighed, judging.army_luck(choice), strict=True)]
        return
    ledger.judged += 1
    judgement = judging.glance_at(choice, seats)
    ledger.add_luck(judgement.luck)
    is_own = not (choice.by_stand_in or choice.before.players[choice.seat].resigned)
    if is_own and judgement.gravity >= _GRAVITY_WORTH_A_LOOK:
        ledger.suspect(Suspect(judgement.cost, choice.seat, choice.first, choice.last))


def _settle(ledger: Ledger, state: State, seats: Seats, step: int, last_step: int) -> None:
    point = _point(state, seats, step)
    if any(ledger.unweighed):
        without = chances_in(state, seats, [-armies for armies in ledger.unweighed])
        ledger.add_luck([got - due for got, due in zip(point.chances, without, strict=True)])
        ledger.unweighed = [0.0] * len(seats)
    ledger.settle(point, last_step)


def _look(ledger: Ledger, choices: Iterator[Choice], seats: Seats, stop: Event) -> None:
    """Each seed gives another estimate. How far they agree says how sure Master can be."""
    choice, began, judgements = next(choices), time.thread_time(), list[judging.Judgement]()
    for seed in _SEEDS:
        if stop.is_set():
            return
        judgements.append(judging.look_closely(choice, seats, seed))
        if judgements[0].gravity < _GRAVITY_WORTH_A_LOOK or time.thread_time() - began > _SECONDS_A_LOOK:
            break
    ledger.looks += 1
    verdict = judging.pooled(judgements)
    if verdict.gravity < 1 or (found := wording.in_words(choice, verdict.proposal, seats)) is None:
        return
    played, master = turns.as_played(chain([choice], choices)), turns.as_proposed(choice, verdict.proposal)
    cost, doubt = round(verdict.cost, _DIGITS), _doubt(choice, verdict.cost, [each.cost for each in judgements])
    ledger.name(
        choice.seat,
        CostlyChoice(choice.first, choice.before.round, cost, found.text, played, master, found.countries, doubt),
        is_placing=choice.kind is Kind.PLACING,
    )


def _doubt(choice: Choice, cost: float, costs: list[float]) -> Text | None:
    """What rests on a guess has to cost twice as much to be sure."""
    rules = choice.before.rules
    if cost < _SURELY_COSTLY:
        return messages.DOUBT_CLOSE()
    if min(costs) < max(costs) / 2:
        return messages.DOUBT_VARIES()
    guesses = (
        (rules.fog, messages.DOUBT_FOG),
        (rules.goal == "missions", messages.DOUBT_MISSIONS),
        (choice.is_placing_of_a_round, messages.DOUBT_ROUND),
    )
    return next((doubt() for applies, doubt in guesses if applies and min(costs) < 2 * _SURELY_COSTLY), None)
