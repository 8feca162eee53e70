"""The claim of Advanced in a draft, and of Master where it plans none."""

from collections.abc import Sequence

from boardroom_server.games.conquest.placement.position import Position
from boardroom_server.games.conquest.placement.strategy import choose_claim


def claim(position: Position, free: Sequence[int]) -> int:
    """A continent's last free country comes first when one seat has all the others, to win that bonus or deny it."""
    best, most, is_free = None, 0, set(free)
    for continent in position.board.continents:
        left = is_free.intersection(continent.countries)
        owners = {position.owners[country] for country in continent.countries if country not in left}
        if len(left) == len(owners) == 1 and min(owners) >= 0 and continent.bonus > most:
            best, most = left.pop(), continent.bonus
    return choose_claim(position.board, position.own, free) if best is None else best
