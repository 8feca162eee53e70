"""The position that the server judges when it places for a seat. Its choices must not betray what the fog hides."""

from boardroom_server.games.conquest import fog
from boardroom_server.games.conquest.placement.position import Position
from boardroom_server.games.conquest.state import State


def position_of(state: State, seat: int) -> Position:
    capitals = [fog.seen_capital(state, seat, other) for other in range(len(state.players))]
    mission, side = state.players[seat].mission, state.rules.side_of(seat)
    return Position(state.board, *fog.seen_map(state, seat), seat, mission, capitals, side)
