"""Each seat's chance to win in any state of a game, with all secrets known."""

from collections.abc import Sequence

from msgspec.structs import replace

from boardroom_protocol.conquest import events
from boardroom_protocol.conquest.views import Phase
from boardroom_server.bots.conquest.review.calibration import Estimate, by_seat
from boardroom_server.bots.conquest.review.engine_access import Sight
from boardroom_server.games.conquest.evolve import evolve
from boardroom_server.games.conquest.rules import cards
from boardroom_server.games.conquest.state import State
from boardroom_server.games.interface import Seats

_WORK = 600


def chances_in(state: State, seats: Seats, gains: Sequence[float] = ()) -> tuple[float, ...]:
    """`gains` are armies that each seat is supposed to have more."""
    if state.ending is not None:
        sides = sorted(set(map(state.rules.side_of, state.ending.winners)))
        return by_seat(state, sides, [1.0] * len(sides))
    if state.phase in (Phase.WAITING, Phase.DRAFT):
        return by_seat(state, state.sides_left, [1.0] * len(state.sides_left))
    return estimate_of(state, seats, gains).chances()


def estimate_of(state: State, seats: Seats, gains: Sequence[float] = ()) -> Estimate:
    """The network knows the ends of turns. Within one, Master first plays the rest of it."""
    if state.awaits_capitals:
        state = replace(state, players=tuple(replace(player, capital=None) for player in state.players))
    is_opening = not state.is_in_turn and state.rules.reinforces_each_turn
    if is_between := is_opening or _is_between_turns(state):
        state = _as_the_last_turn_ended(state, keeps_reserves=is_opening)
    elif not state.is_in_turn:
        first = next(seat for seat in state.order if seat in state.owners)
        state = replace(state, phase=Phase.ATTACK, turn=first, has_conquered=False)
    elif state.phase is Phase.DEFEND:
        state = replace(state, phase=Phase.ATTACK, battle=None)
    sight = Sight(after_forced_trades(state), seats, sees_all=True)
    sight.place_for_the_others(and_own=not state.places_in_turn)
    sight.add_armies(gains)
    return sight.as_it_stands() if is_between else sight.with_best_play(_WORK, seed=0)


def after_forced_trades(state: State) -> State:
    """K25: they are no choice, and the engine would keep the cards."""
    seat = state.turn
    if state.phase is Phase.ATTACK and len(state.players[seat].hand) >= cards.OVERFULL_HAND and state.has_conquered:
        state = evolve(state, events.TradeForced(seat))
    while cards.must_trade(state, seat):
        offer = cards.trade_offers(state, seat)[0]
        state = evolve(state, events.Traded(seat, tuple(cards.card_of(state, n) for n in offer.cards), offer.armies))
    return state


def _is_between_turns(state: State) -> bool:
    """Whether the next seat's new armies are still to come, and it has gained nothing yet."""
    player = state.players[state.turn]
    if not state.is_in_turn:
        return state.round > 1 and all(
            (each.to_place, each.placed) == (state.income(seat), ()) for seat, each in enumerate(state.players)
        )
    if state.has_conquered or state.moves:
        return False
    if state.rules.reinforces_each_turn:
        return state.places_in_turn and not player.placed and player.to_place == state.income(state.turn)
    return state.turn != next(seat for seat in state.order if seat in state.owners)


def _as_the_last_turn_ended(state: State, *, keeps_reserves: bool) -> State:
    holding = [seat for seat in state.order if seat in state.owners]
    place = holding.index(state.turn) if state.is_in_turn else 0
    return replace(
        state,
        phase=Phase.ATTACK,
        turn=holding[place - 1],
        round=max(1, state.round - (not place)),
        players=state.players if keeps_reserves else tuple(replace(each, to_place=0) for each in state.players),
        battle=None,
        quota=None,
        places_in_turn=False,
        has_conquered=False,
    )
