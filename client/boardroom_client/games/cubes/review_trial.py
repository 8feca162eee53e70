"""Moves that the player tries from a position of a review, each with Master's answer."""

from collections.abc import Callable

from boardroom_client.net.connection import Connection, new_id
from boardroom_client.screens.history.playback import Playback
from boardroom_client.session.server_requests import given
from boardroom_protocol.codec import convert
from boardroom_protocol.cubes.views import Trial
from boardroom_protocol.requests import TryMoves


class TrialLine:
    """It branches off at `step`, with `cubes` cubes on the board. `asked` is the pile that awaits its answer."""

    def __init__(self, playback: Playback, step: int, cubes: int, on_answer: Callable[[], None]) -> None:
        self._playback, self._step, self.cubes = playback, step, cubes
        self._on_answer = on_answer
        self._trials: list[Trial] = []
        self.asked: str | None = None
        self.failure: str | None = None

    @property
    def latest(self) -> Trial | None:
        return self._trials[-1] if self._trials else None

    def play(self, pile: str) -> None:
        moves = " ".join((*(self.latest.view.moves[self.cubes :] if self.latest else ()), pile))

        async def ask(connection: Connection) -> Trial:
            answer = await connection.request(TryMoves(new_id(), self._playback.table, self._step, moves))
            return convert(given(answer.trial), Trial, "trial")

        self.asked, self.failure = pile, None
        self._playback.server_requests.run(ask, self._take, self._fail)

    def take_back(self) -> None:
        """The last move that was tried, with its answer."""
        self._trials, self.failure = self._trials[:-1], None

    def _take(self, trial: Trial) -> None:
        self._trials.append(trial)
        self.asked = None
        self._on_answer()

    def _fail(self, cause: str) -> None:
        self.asked, self.failure = None, cause
