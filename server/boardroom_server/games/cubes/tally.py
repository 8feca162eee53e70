"""The moves that stayed on the board, and where a replay shows each."""

from collections.abc import Sequence

from boardroom_protocol.cubes.events import Event
from boardroom_protocol.cubes.views import KeptMoves
from boardroom_server.games.cubes.state import State


class Tally:
    def __init__(self) -> None:
        self._moves: tuple[str, ...] = ()
        self._steps: list[int] = []
        self._step = 0

    def add(self, state: State, happened: Sequence[Event]) -> None:
        self._moves, wanted = state.moves, len(state.moves) + 1
        self._steps = self._steps[:wanted] + [self._step] * (wanted - len(self._steps))
        self._step += 1

    def summary(self) -> KeptMoves:
        return KeptMoves(self._moves, tuple(self._steps))
