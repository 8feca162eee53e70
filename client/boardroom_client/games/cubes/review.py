"""Asks for Master's review of a game, a step at a time, so that it shows its progress and stops when it is left."""

from functools import partial

from boardroom_client.net.connection import Connection, new_id
from boardroom_client.screens.history.playback import Playback
from boardroom_client.session.server_requests import given
from boardroom_protocol.codec import convert
from boardroom_protocol.cubes.views import Appraisal, GameReview, Judged
from boardroom_protocol.requests import GetReview


class Review:
    def __init__(self, playback: Playback) -> None:
        self._playback = playback
        self.game = GameReview()
        self.failure: str | None = None
        self._ask(playback.last_step)

    @property
    def progress(self) -> float:
        return min(1.0, len(self.game.positions) / (len(self.game.moves) + 1))

    @property
    def blunder(self) -> Judged | None:
        """The position before the move that the verdict names."""
        return self.after(self.game.verdict.cubes if self.game.verdict else None)

    def next_mistake(self, cubes: int) -> Judged | None:
        """The position before it. After the last comes the first again."""
        others = [each for each in self.game.positions if each.mistake and each.cubes != cubes]
        return min(others, key=lambda each: (each.cubes < cubes, each.cubes), default=None)

    def after(self, cubes: int | None) -> Judged | None:
        return next((each for each in self.game.positions if each.cubes == cubes), None)

    def at(self, moves: tuple[str, ...]) -> Judged | None:
        """Nothing for a position that was taken back."""
        return self.after(len(moves)) if self.game.moves[: len(moves)] == moves else None

    def _ask(self, step: int) -> None:
        async def ask(connection: Connection) -> GameReview:
            answer = await connection.request(GetReview(new_id(), self._playback.table, step))
            return given(convert(given(answer.review), Appraisal, "review").game)

        self._playback.server_requests.run(ask, self._take, partial(setattr, self, "failure"))

    def _take(self, game: GameReview) -> None:
        self.game = game
        if game.next_step is not None:
            self._ask(game.next_step)
