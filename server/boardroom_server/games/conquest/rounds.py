"""How play passes on: the deal, from placer to placer, from turn to turn, and to the end."""

from boardroom_protocol.conquest.events import (
    AllPlaced,
    Dealt,
    Ended,
    Ending,
    PlacerUp,
    RoundBegan,
    TurnBegan,
)
from boardroom_server.games.conquest.people import living_people
from boardroom_server.games.conquest.play import Play

LAST_ROUND_OF_BOTS = 300


def deal(play: Play) -> None:
    """K2."""
    seat_count, size = len(play.seats), len(play.state.owners)
    first = play.chance.below(seat_count)
    owners = [0] * size
    for step, country in enumerate(play.chance.shuffled(range(size)), start=1):
        owners[country] = (first - step) % seat_count
    play.emit(Dealt(first, tuple(owners)))
    starting_armies = 5 * size // (2 * seat_count)
    play.emit(RoundBegan(1, tuple(starting_armies - owners.count(seat) for seat in range(seat_count))))
    call_placer(play, play.state.order)


def call_placer(play: Play, candidates: list[int]) -> None:
    """K3: whoever has no armies in this placing is skipped."""
    players = play.state.players
    placer = next((seat for seat in candidates if players[seat].to_place or players[seat].placed), None)
    play.emit(AllPlaced() if placer is None else PlacerUp(placer))


def call_attacker(play: Play, candidates: list[int]) -> None:
    """K12: after the last turn, everybody gets armies."""
    state = play.state
    attacker = next((seat for seat in candidates if seat in state.owners), None)
    if attacker is not None:
        play.emit(TurnBegan(attacker))
    elif state.round >= LAST_ROUND_OF_BOTS and not living_people(state, play.seats):
        end_by_score(play, Ending.ROUND_LIMIT)
    else:
        grants = tuple(state.board.income(state.owners, seat) for seat in range(len(state.players)))
        play.emit(RoundBegan(state.round + 1, grants))
        call_placer(play, state.order)


def end_by_score(play: Play, reason: Ending) -> None:
    """Most countries wins, then most armies; those equal on both share a draw."""
    state = play.state
    best = max(map(state.strength, state.contenders))
    play.emit(Ended(tuple(seat for seat in state.contenders if state.strength(seat) == best), reason.value))
