"""Asks for the review a piece at a time, so that it shows its progress and stops when it is left."""

from functools import partial

from boardroom_client.net.connection import Connection, new_id
from boardroom_client.screens.history.playback import Playback
from boardroom_client.session.server_requests import given, senseless
from boardroom_protocol.codec import convert
from boardroom_protocol.conquest import review_messages  # noqa: F401  So that its keys can be rendered.
from boardroom_protocol.conquest.review import Chances, CostlyChoice, WholeReview
from boardroom_protocol.requests import GetReview


class ReviewRequest:
    def __init__(self, playback: Playback, countries: int) -> None:
        self._playback, self._countries = playback, countries
        self.game = WholeReview(0.0, ())
        self.failure: str | None = None
        self._is_wanted = True
        self.ask()

    @property
    def is_done(self) -> bool:
        return bool(self.game.seats)

    def stop(self) -> None:
        self._is_wanted = False

    def ask(self) -> None:
        async def ask(connection: Connection) -> WholeReview:
            answer = await connection.request(GetReview(new_id(), self._playback.table, self._playback.last_step))
            return given(convert(given(answer.review), Chances, "review").game)

        self.failure = None
        self._playback.server_requests.run(ask, self._take, partial(setattr, self, "failure"))

    def _take(self, game: WholeReview) -> None:
        if not self._fits(game):
            self.failure = senseless()
            return
        self.game = game
        if game.next_step is not None and self._is_wanted:
            self.ask()

    def _fits(self, game: WholeReview) -> bool:
        """Whether it names only the seats, steps and countries that this game has."""
        count = len(self._playback.frame.seats)
        figures = [game.progress, *(chance for point in game.points for chance in point.chances)]
        parts = [part for seat in game.seats for part in (seat.start, seat.dice, seat.own, seat.others, seat.end)]
        return (
            len(game.seats) == count * (game.next_step is None)
            and all(len(each.chances) == count and 0 <= each.step <= self._playback.last_step for each in game.points)
            and all(0 <= figure <= 1 for figure in figures)
            and all(abs(part) < 1000 for part in parts)
            and all(self._is_on_the_map(mistake, count) for seat in game.seats for mistake in seat.mistakes)
        )

    def _is_on_the_map(self, mistake: CostlyChoice, seat_count: int) -> bool:
        changes = [*mistake.played.changes, *mistake.master.changes]
        countries = [*countries_in(mistake), *(country for country, _, _ in changes)]
        is_in_the_game = 0 < mistake.step <= self._playback.last_step and 0 <= mistake.cost <= 1
        are_owners = all(owner < seat_count for _, owner, _ in changes)
        return is_in_the_game and are_owners and all(0 <= country < self._countries for country in countries)


def countries_in(mistake: CostlyChoice) -> list[int]:
    """All that either turn plays on."""
    found = list(mistake.countries)
    for turn in (mistake.played, mistake.master):
        found += [country for country, _ in turn.placed]
        found += [country for source, target, _ in (*turn.attacks, *turn.moves) for country in (source, target)]
    return found
