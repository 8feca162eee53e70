"""K27: making missions for the map in play, and measuring how far one has come."""

from collections.abc import Container

from boardroom_protocol.conquest.events import MissionGiven
from boardroom_protocol.conquest.secrets import Mission, MissionKind
from boardroom_protocol.conquest.views import MissionView
from boardroom_server.games.conquest.board import Board
from boardroom_server.games.conquest.rules.play import Play
from boardroom_server.games.conquest.state import State

FIRST_ROUND_JUDGED = 2
_GARRISON = 2
_PARTNERS = 3


def sevenths(board: Board, count: int) -> int:
    return -(-count * board.size // 7)


def _most_countries(state: State) -> Mission:
    return Mission(MissionKind.COUNTRIES.value, countries=sevenths(state.board, 4))


def deal(play: Play, starting_armies: int) -> None:
    """A seat that the arrows shut off from every mission gets none."""
    for seat in range(len(play.seats)):
        if kinds := _choices(play.state, seat, starting_armies):
            choices = kinds[play.chance.below(len(kinds))]
            mission = choices[play.chance.below(len(choices))]
            play.emit(MissionGiven(seat, mission))


def _choices(state: State, seat: int, starting_armies: int) -> list[list[Mission]]:
    """For each kind that has any, the missions that the seat can meet, though not without a fight."""
    own = state.countries_of(seat)
    reach = state.board.reach(own)
    most = _most_countries(state)
    garrisons = Mission(MissionKind.COUNTRIES.value, countries=sevenths(state.board, 3), armies=_GARRISON)
    could_garrison = min(len(own), (starting_armies - len(own)) // (_GARRISON - 1))
    shut_off = {owner for country, owner in enumerate(state.owners) if country not in reach}
    # With a third player about, a rival's mission may turn into the other one, so that must be possible too.
    has_fallback = len(state.players) == 2 or most.countries <= len(reach)
    rivals = [rival for rival in range(len(state.players)) if rival != seat and rival not in shut_off]
    kinds = [
        [
            Mission(MissionKind.CONTINENTS.value, continents=pair)
            for pair in continent_pairs(state.board, reach, set(own))
        ],
        [most] if len(own) < most.countries <= len(reach) else [],
        [garrisons] if could_garrison < garrisons.countries <= len(reach) else [],
        [Mission(MissionKind.RIVAL.value, rival=rival) for rival in rivals] if has_fallback else [],
    ]
    return [choices for choices in kinds if choices]


def continent_pairs(board: Board, reach: set[int], own: Container[int] = ()) -> list[tuple[int, int]]:
    """Each continent goes with the few that bring the pair nearest to 3/7 of the map, to keep the missions even."""
    continents = board.continents
    sizes = {n: len(c.countries) for n, c in enumerate(continents) if c.countries and reach.issuperset(c.countries)}
    fair_size = sevenths(board, 3)
    by_fit = {
        size: sorted(sizes, key=lambda other: abs(size + sizes[other] - fair_size))[: _PARTNERS + 1]
        for size in set(sizes.values())
    }
    pairs = {
        (min(number, partner), max(number, partner))
        for number, size in sizes.items()
        if any(country not in own for country in continents[number].countries)
        for partner in [other for other in by_fit[size] if other != number][:_PARTNERS]
    }
    return sorted(pairs)


def replace_lost_rival(play: Play, rival: int, by: int) -> None:
    for seat in play.state.contenders:
        mission = play.state.players[seat].mission
        if mission and mission.rival == rival and seat != by:
            play.emit(MissionGiven(seat, _most_countries(play.state)))


def progress(state: State, seat: int) -> MissionView | None:
    """It tells nothing that the fog hides from that seat."""
    player = state.players[seat]
    if (mission := player.mission) is None:
        return None
    if mission.rival is not None:
        return MissionView(mission, int(state.players[mission.rival].put_out_by == seat), 1)
    if mission.continents:
        countries = [c for number in mission.continents for c in state.board.continents[number].countries]
        return MissionView(mission, sum(state.owners[country] == seat for country in countries), len(countries))
    have = sum(state.armies[country] >= mission.armies for country in state.countries_of(seat))
    return MissionView(mission, have, mission.countries)


def is_met(state: State, seat: int) -> bool:
    """Whether it would win, were it that seat's turn."""
    now = progress(state, seat) if state.round >= FIRST_ROUND_JUDGED else None
    return now is not None and now.have >= now.need
