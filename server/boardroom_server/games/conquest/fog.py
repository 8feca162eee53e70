"""K28: who sees which country."""

from collections.abc import Sequence

from msgspec.structs import replace

from boardroom_protocol.conquest import events
from boardroom_protocol.conquest.secrets import UNSEEN
from boardroom_protocol.conquest.views import Battle, Phase
from boardroom_server.games.conquest.state import State

InACountry = events.Placed | events.TakenBack | events.BonusPlaced | events.Claimed | events.CapitalNamed
InABattle = (
    events.DefenceAsked | events.Rolled | events.Clashed | events.Conquered | events.OccupationBegan | events.Occupied
)


def is_down(state: State) -> bool:
    return state.rules.fog and state.phase not in (Phase.WAITING, Phase.OVER)


def witnesses(state: State, country: int) -> tuple[int, ...]:
    """The sides in and next to it. One sees across a one-way border from both sides."""
    owners = {state.owners[near] for near in state.board.surroundings[country]}
    return tuple(sorted({seat for owner in owners for seat in state.rules.side_of(owner)}))


def sees(state: State, viewer: int | None, country: int) -> bool:
    return not is_down(state) or viewer in witnesses(state, country)


def in_sight(state: State, owners: Sequence[int], viewer: int | None) -> set[int]:
    """Closed countries are part of the bare map."""
    board, side = state.board, state.rules.side_of(viewer)
    seen = (near for near, owner in zip(board.surroundings, owners, strict=True) if owner in side)
    return set(board.closed).union(*seen)


def veiled(values: Sequence[int], sight: set[int]) -> tuple[int, ...]:
    shown = [UNSEEN] * len(values)
    for country in sight:
        shown[country] = values[country]
    return tuple(shown)


def seen_map(state: State, viewer: int | None) -> tuple[tuple[int, ...], tuple[int, ...]]:
    """Owners and armies."""
    if not is_down(state):
        return state.owners, state.armies
    sight = in_sight(state, state.owners, viewer)
    return veiled(state.owners, sight), veiled(state.armies, sight)


def seen_capital(state: State, viewer: int | None, seat: int) -> int | None:
    capital = state.players[seat].capital
    is_own = seat in state.rules.side_of(viewer)
    return capital if capital is None or is_own or sees(state, viewer, capital) else UNSEEN


def seen_battle(state: State, viewer: int | None) -> Battle | None:
    """A battle is where its target is."""
    battle = state.battle
    if battle is None or not sees(state, viewer, battle.target):
        return None
    return battle if sees(state, viewer, battle.source) else replace(battle, source=UNSEEN, down_to=None)


def seen_phase(state: State, viewer: int | None) -> Phase:
    """An unseen battle, or a trade that tells of many cards, passes for more of the attacks."""
    hides_battle = state.battle is not None and not sees(state, viewer, state.battle.target)
    hides_trade = is_down(state) and state.places_in_turn and state.has_conquered
    hides_trade = hides_trade and viewer not in state.rules.side_of(state.turn)
    return Phase.ATTACK if hides_battle or hides_trade else state.phase


def witnessed(state: State, event: events.Event) -> events.Event:
    """Notes who sees the event that is about to happen. Later the borders will lie elsewhere."""
    if not state.rules.fog:
        return event
    if isinstance(event, InACountry):
        return replace(event, seen_by=witnesses(state, event.country))
    if isinstance(event, InABattle | events.Moved):
        return replace(event, seen_by=witnesses(state, event.target), source_seen_by=witnesses(state, event.source))
    return event
