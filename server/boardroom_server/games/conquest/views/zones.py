"""K26 and K35: where armies can get to along chains of own countries."""

from collections.abc import Container, Sequence

from boardroom_protocol.conquest.views import Zone
from boardroom_server.games.conquest.board import Board


def zones_of(
    board: Board, own: Sequence[int], of_mates: Container[int] = ()
) -> tuple[tuple[Zone, ...], dict[int, int]]:
    """The strongly connected parts of those countries, and the number of each country's part (Kosaraju)."""
    unsorted, number_of = set(own), dict[int, int]()
    parts: list[list[int]] = []
    for root in reversed(_by_finish(board, own)) if board.has_one_way_borders else own:
        if root not in unsorted:
            continue
        unsorted.remove(root)
        part = [root]
        for country in part:
            number_of[country] = len(parts)
            found = unsorted.intersection(board.approaches[country])
            unsorted -= found
            part += found
        parts.append(sorted(part))

    def onward(part: list[int]) -> tuple[int, ...]:
        if not board.has_one_way_borders:
            return ()
        reached = {number_of[near] for country in part for near in board.neighbours[country] if near in number_of}
        return tuple(sorted(reached - {number_of[part[0]]}))

    def exits(part: list[int]) -> tuple[int, ...]:
        return (
            tuple(sorted({near for c in part for near in board.neighbours[c] if near in of_mates})) if of_mates else ()
        )

    return tuple(Zone(tuple(part), onward(part), exits(part)) for part in parts), number_of


def _by_finish(board: Board, own: Sequence[int]) -> list[int]:
    """In the order that a depth-first walk is done with them. It keeps its own stack, as a chain can be long."""
    unvisited, finished = set(own), []
    path = [(-1, iter(own))]
    while path:
        country, onward = path[-1]
        for following in onward:
            if following in unvisited:
                unvisited.remove(following)
                path.append((following, iter(board.neighbours[following])))
                break
        else:
            path.pop()
            finished.append(country)
    return finished[:-1]
