"""Decisions on stopping the clock for a while, and on giving a player more time. `now` is in served time.

Whatever can hold up somebody who has not agreed to it comes out of a small budget.
"""

from collections.abc import Mapping

from boardroom_protocol import TABLE_TALK, messages
from boardroom_protocol.answers import MoreTime
from boardroom_protocol.chance import Chance
from boardroom_protocol.refusals import Code, Refusal
from boardroom_protocol.seats import Control
from boardroom_protocol.terms import DAY, MINUTE
from boardroom_server.model.decisions.decision import Decision, check_playing
from boardroom_server.model.entries import PauseAgreed, PauseAsked, PauseBegun, PauseEnded, TimeGiven
from boardroom_server.model.state import TableState, applied
from boardroom_server.model.viewers import Visitor

ASKS_A_GAME = 3
GIFTS_A_TURN, GIFTS_A_GAME = 2, 4
_WISH_SECONDS, _LONG_WISH_SECONDS = 30, DAY
_PAUSE_SECONDS, _LONG_PAUSE_SECONDS = 10 * MINUTE, 7 * DAY


def pause_seconds(state: TableState) -> int:
    return _LONG_PAUSE_SECONDS if state.terms.is_long else _PAUSE_SECONDS


def awaited_seats(state: TableState) -> tuple[int, ...]:
    """The first seat of each person who has yet to agree. Under a long clock, being away is the usual thing."""
    seats = (state.seats_of(player)[0] for player in _in_the_game(state) - set(state.pause.agreed))
    people = (seat for seat in seats if not state.seats[seat].outside_bot)
    return tuple(sorted(seat for seat in people if state.terms.is_long or state.seats[seat].control == Control.PERSON))


def without_a_say(state: TableState, present: Mapping[str, Visitor]) -> str | None:
    """A person in the game whose client could neither agree to a pause nor end it."""
    people = (present[player].person for player in sorted(_in_the_game(state) & present.keys()))
    return next((each.id for each in people if not each.is_bot and TABLE_TALK not in each.features), None)


def may_ask(state: TableState, player: str) -> bool:
    """Or agree. Of a running game with a clock."""
    if not (own := state.seats_of(player)) or state.seats[own[0]].outside_bot or state.pause.is_on:
        return False
    if state.pause.agreed:
        return player not in state.pause.agreed and state.is_in_the_game(player)
    return state.pause.asked.count(_first_seat(state, player)) < ASKS_A_GAME


def may_end(state: TableState, player: str) -> bool:
    return bool(state.pause.agreed) and (state.is_in_the_game(player) or player == state.pause.agreed[0])


def ask(state: TableState, player: str, present: Mapping[str, Visitor], now: float) -> Decision:
    _check_has_a_say(state, player)
    if state.seats[state.seats_of(player)[0]].outside_bot:  # It could play on with its own clock stopped.
        raise Refusal(Code.NOT_YOUR_SEAT, messages.CLOCK_IS_FOR_PLAYERS())
    if state.pause.agreed and now >= state.pause.until:  # The table was out of memory when that fell due.
        return ask(applied(state, [PauseEnded()], {}), player, present, now).after(PauseEnded())
    if state.pause.is_on or player in state.pause.agreed:
        return Decision()
    if state.pause.agreed and not may_ask(state, player):
        raise Refusal(Code.NOT_YOUR_SEAT, messages.PAUSE_IS_NOT_YOURS())
    if not may_ask(state, player):
        raise Refusal(Code.TOO_MANY, messages.NO_PAUSES_LEFT(most=ASKS_A_GAME))
    if other := without_a_say(state, present):
        raise Refusal(Code.NEEDS_UPDATE, messages.CANNOT_SHOW_PAUSE(name=state.name_of(other)))
    lapses = now + (_LONG_WISH_SECONDS if state.terms.is_long else _WISH_SECONDS)
    said = PauseAgreed(player) if state.pause.agreed else PauseAsked(player, _first_seat(state, player), lapses)
    after = applied(state, [said], {})
    return Decision([said]) if awaited_seats(after) else begin(after, after.chance(), now).after(said)


def begin(state: TableState, chance: Chance, now: float) -> Decision:
    """It is free if it holds up nobody who was away, or is a program."""
    in_the_game = _in_the_game(state)
    is_free = bool(in_the_game) and in_the_game <= set(state.pause.agreed)
    return Decision([PauseBegun(now + pause_seconds(state), is_free)])


def end(state: TableState, player: str) -> Decision:
    _check_has_a_say(state, player)
    if state.pause.agreed and not may_end(state, player):
        raise Refusal(Code.NOT_YOUR_SEAT, messages.PAUSE_IS_NOT_YOURS())
    return Decision([PauseEnded(player)] if state.pause.agreed else [])


def run_out(state: TableState, chance: Chance) -> Decision:
    return Decision([PauseEnded()])


def time_to_give(state: TableState, player: str) -> MoreTime | None:
    """Of a running game with a clock."""
    turn = state.progress.turn
    if turn is None or not state.seats_of(player) or _refusal_to_give(state, player, turn.seat):
        return None
    return MoreTime(turn.seat, _gift_seconds(state))


def give_time(state: TableState, player: str, seat: int) -> Decision:
    _check_has_a_say(state, player)
    if refusal := _refusal_to_give(state, player, seat):
        raise refusal
    return Decision([TimeGiven(player, seat, _gift_seconds(state), _is_free_gift(state, player, seat))])


def _refusal_to_give(state: TableState, player: str, number: int) -> Refusal | None:
    """It does not ask whether the clock runs: under fog, that would tell of a battle."""
    turn = state.progress.turn
    if turn is None or turn.seat != number or (seat := state.seats[number]).player == player or seat.is_played_by_bot:
        return Refusal(Code.WRONG_PHASE, messages.NO_TIME_TO_GIVE())
    if state.extra_time >= GIFTS_A_TURN * _gift_seconds(state):
        return Refusal(Code.TOO_MANY, messages.TURN_IS_LONG_ENOUGH(name=seat.name))
    if state.pause.given.count(number) >= GIFTS_A_GAME and not _is_free_gift(state, player, number):
        return Refusal(Code.TOO_MANY, messages.EXTRA_TIME_USED_UP(name=seat.name))
    return None


def _gift_seconds(state: TableState) -> int:
    return min((state.terms.clock or 0) // 2, DAY)


def _is_free_gift(state: TableState, player: str, seat: int) -> bool:
    """Whether nobody but the giver has to wait."""
    return _in_the_game(state) <= {player, state.seats[seat].player}


def _in_the_game(state: TableState) -> set[str]:
    return set(filter(state.is_in_the_game, state.seats_by_player))


def _first_seat(state: TableState, player: str) -> int:
    """Resigned or not, so that neither that nor a new device refills a budget."""
    return next(number for number, seat in enumerate(state.seats) if seat.player == player)


def _check_has_a_say(state: TableState, player: str) -> None:
    check_playing(state)
    if state.terms.clock is None:
        raise Refusal(Code.WRONG_PHASE, messages.NO_CLOCK())
    if not state.seats_of(player):
        raise Refusal(Code.NOT_YOUR_SEAT, messages.CLOCK_IS_FOR_PLAYERS())
