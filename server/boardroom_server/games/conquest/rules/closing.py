"""K38: which countries can be left out of a map."""

from collections.abc import Iterable
from functools import lru_cache

from boardroom_server.games.conquest.board import Board


def choose_closed(board: Board, by_lot: Iterable[int], count: int) -> tuple[int, ...]:
    """On an odd map the lot can lead to a dead end. The choice that let the option through is then played."""
    closed = _close(board, list(by_lot), count)
    return closed if len(closed) == count else closable(board, count)


@lru_cache(maxsize=16)
def closable(board: Board, count: int) -> tuple[int, ...]:
    """Up to so many, with no lot."""
    return _close(board, list(range(len(board.names))), count)


def _close(board: Board, candidates: list[int], count: int) -> tuple[int, ...]:
    """One that is needed as a bridge may be spared once its far side has gone, so it goes round again.

    Only the closing of a neighbour can change that, so the others are not searched again.
    """
    in_play, left = set(candidates), [len(continent.countries) for continent in board.continents]
    closed: list[int] = []
    bridges: set[int] = set()
    while candidates:
        needed = []
        for country in candidates:
            if len(closed) == count:
                return tuple(sorted(closed))
            in_play.remove(country)
            may_go = country not in bridges and left[board.continent_of[country]] > 1
            if may_go and _has_a_way_round(board, in_play, country):
                left[board.continent_of[country]] -= 1
                closed.append(country)
                bridges -= board.surroundings[country]
            else:
                in_play.add(country)
                needed.append(country)
                bridges.add(country)
        candidates = needed if len(needed) < len(candidates) else []
    return tuple(sorted(closed))


def _has_a_way_round(board: Board, in_play: set[int], country: int) -> bool:
    """Whether all that reached each other through it still do."""
    entries, exits = in_play.intersection(board.approaches[country]), in_play.intersection(board.neighbours[country])
    starts = sorted(entries)[: None if board.has_one_way_borders else 1]
    return all(_reaches(board, in_play, start, exits - {start}) for start in starts)


def _reaches(board: Board, in_play: set[int], start: int, goals: set[int]) -> bool:
    """It stops once it has found them all, which on most maps is a few steps away."""
    waiting, passed = [start], {start}
    for country in waiting:
        if not goals:
            break
        found = in_play.intersection(board.neighbours[country]) - passed
        passed |= found
        goals -= found
        waiting += found
    return not goals
