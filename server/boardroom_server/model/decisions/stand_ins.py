"""Decisions on when a bot plays for a person: after their absence, by the others' vote, or by the clock."""

import math

from msgspec.structs import replace

from boardroom_protocol import messages, requests
from boardroom_protocol.base import Tagged
from boardroom_protocol.chance import Chance
from boardroom_protocol.refusals import Code, Refusal
from boardroom_protocol.seats import Control, StandIn, Status
from boardroom_server.games.interface import Seats, SeatsSet
from boardroom_server.model import seating
from boardroom_server.model.decisions.decision import Decision, check_playing, check_seat_exists, reseat
from boardroom_server.model.entries import MotionSet, PauseEnded
from boardroom_server.model.seating import Person
from boardroom_server.model.state import TableState, applied

# Long enough that nobody can hurry a player who is only thinking, without their getting a word in.
IDLE_SECONDS_BEFORE_A_MOTION = 20.0
MOTION_SECONDS = 15.0
ANSWER_SECONDS = 20.0


def mark_absent(state: TableState, chance: Chance, player: str) -> Decision:
    return reseat(state, chance, seating.changed(state.seats, state.seats_of(player), control=Control.ABSENT.value))


def end_grace(state: TableState, chance: Chance, player: str) -> Decision:
    own, absent, why = state.seats_of(player), Control.ABSENT.value, StandIn.ABSENCE.value
    return reseat(state, chance, seating.changed(state.seats, own, control=absent, stand_in=why))


def come_back(state: TableState, chance: Chance, player: str) -> Decision:
    """A window that reconnects by itself shows no person behind it, so a bot that was voted in stays."""
    seats = seating.changed(state.seats, state.seats_of(player), control=Control.PERSON.value)
    decision = reseat(state, chance, _relieved(seats, player, StandIn.ABSENCE))
    return decision.after(MotionSet()) if decision.facts and _is_moved_against(state, player) else decision


def reclaim(state: TableState, chance: Chance, player: str) -> Decision:
    """Any sign of life ends a vote on that player, and takes back what one has handed over."""
    decision = reseat(state, chance, _relieved(state.seats, player, StandIn.VOTE))
    return decision.after(MotionSet()) if _is_moved_against(state, player) else decision


def vote(state: TableState, chance: Chance, person: Person, request: requests.HandOver, idle: float) -> Decision:
    """F13. `idle` is how long the game has stood still."""
    check_playing(state)
    check_seat_exists(state, request.seat)
    if not state.is_member(person.id):
        raise Refusal(Code.NOT_YOUR_SEAT, messages.VOTE_IS_FOR_PLAYERS())
    motion, seat = state.motion, state.seats[request.seat]
    is_open = _is_moved_against(state, seat.player)
    if not request.agree:
        return Decision([MotionSet()] if is_open else [])
    if seat.player == person.id:
        raise Refusal(Code.BAD_SEATS, messages.OWN_SEAT())
    if not is_open:
        if refusal := refusal_to_open_vote(state, person.id, request.seat, idle):
            raise refusal
        motion = MotionSet(request.seat)
    motion = replace(motion, agreed=tuple(dict.fromkeys((*motion.agreed, person.id))))
    voters = {other.player for other in state.seats if other.is_attended and (other is seat or not other.outside_bot)}
    # Someone who is still connected is among the voters, and so always gets the time to object.
    if voters <= set(motion.agreed):
        return pass_motion(replace(state, motion=motion), chance)
    return Decision([motion])


def pass_motion(state: TableState, chance: Chance) -> Decision:
    assert state.motion.seat is not None
    seat = state.seats[state.motion.seat]
    why = StandIn.ABSENCE if seat.control == Control.ABSENT else StandIn.VOTE
    seats = seating.changed(state.seats, state.seats_of(seat.player or ""), stand_in=why.value)
    return reseat(state, chance, seats).after(MotionSet())


def run_out(state: TableState, chance: Chance) -> Decision:
    turn = state.progress.turn
    assert turn is not None
    return reseat(state, chance, seating.changed(state.seats, [turn.seat], stand_in=StandIn.CLOCK.value))


def answer_for_the_asked(state: TableState, chance: Chance) -> Decision:
    """Defenders and voters who were silent get the simple answer."""
    facts: list[Tagged] = []
    for seat in state.asked_out_of_turn:
        if seat in state.asked_out_of_turn:
            intent = state.game.simple_move(state.position, state.seats, seat)
            answered = state.game.decide(state.position, state.seats, seat, intent, chance)
            state = applied(state, answered, {})
            facts += answered
    return Decision(facts)


def completed(state: TableState, chance: Chance, decision: Decision) -> Decision:
    """Adds what the terms make of any decision, so that it all goes into one record."""
    if not decision.facts or (state.terms.clock is None and state.motion.seat is None):
        return decision
    facts, after = list(decision.facts), applied(state, decision.facts, decision.files)
    while after.started and after.terms.is_long and (answers := answer_for_the_asked(after, chance).facts):
        facts += answers
        after = applied(after, answers, {})
    if after.progress.turn != state.progress.turn:
        late = [number for number, seat in enumerate(after.seats) if seat.stand_in == StandIn.CLOCK]
        facts += [SeatsSet(seating.changed(after.seats, late, stand_in=None))] if late else []
    moved_on = after.motion.seat
    if moved_on is not None and (after.seats[moved_on].is_played_by_bot or after.status is Status.FINISHED):
        facts.append(MotionSet())
    if after.pause.agreed and after.status is Status.FINISHED:
        facts.append(PauseEnded())
    # The rules' own facts may be `Played`, which a copy is not.
    return decision if len(facts) == len(decision.facts) else replace(decision, facts=facts)


def _is_moved_against(state: TableState, player: str | None) -> bool:
    return state.motion.seat is not None and state.seats[state.motion.seat].player == player


def _relieved(seats: Seats, player: str, why: StandIn) -> Seats:
    numbers = [number for number, seat in enumerate(seats) if seat.player == player and seat.stand_in == why]
    return seating.changed(seats, numbers, stand_in=None)


def refusal_to_open_vote(state: TableState, player: str, number: int, idle: float) -> Refusal | None:
    seat = state.seats[number]
    if state.terms.clock is not None:
        return Refusal(Code.WRONG_PHASE, messages.NO_VOTE_WITH_CLOCK())
    if seat.is_played_by_bot:
        return Refusal(Code.BAD_SEATS, messages.BOT_ALREADY_PLAYS(name=seat.name))
    if state.motion.seat is not None:
        return Refusal(Code.WRONG_PHASE, messages.ANOTHER_VOTE_OPEN())
    if seat.control == Control.ABSENT:
        return None
    if number not in state.awaited_as_seen_by(player):
        return Refusal(Code.WRONG_PHASE, messages.NOT_AWAITED(name=seat.name))
    if idle < IDLE_SECONDS_BEFORE_A_MOTION:
        wait = math.ceil(IDLE_SECONDS_BEFORE_A_MOTION - idle)
        return Refusal(Code.WRONG_PHASE, messages.VOTE_TOO_SOON(name=seat.name, seconds=wait))
    return None
