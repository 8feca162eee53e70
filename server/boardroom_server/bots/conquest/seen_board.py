"""The map that a view is about."""

from functools import lru_cache

from boardroom_protocol.conquest.views import CLOSED, View
from boardroom_server.games.conquest.board import Board, unpack_board


def closed_countries(view: View) -> tuple[int, ...]:
    return tuple(country for country, owner in enumerate(view.owners) if owner == CLOSED) if view.rules.closed else ()


@lru_cache(maxsize=32)
def board_in_play(packed_map: bytes, closed: tuple[int, ...]) -> Board:
    return unpack_board(packed_map).without(closed) if closed else unpack_board(packed_map)
