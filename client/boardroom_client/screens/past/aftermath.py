"""What the server has to say of a table whose game has just ended."""

from collections.abc import Callable
from dataclasses import dataclass

from boardroom_client.connection import Connection, new_id
from boardroom_client.errands import given
from boardroom_client.screens.screen import Shell
from boardroom_client.table import Table
from boardroom_client.ui import theme
from boardroom_protocol.past import RatingChange, Unrated
from boardroom_protocol.requests import GetRatings, GetReplay

_UNRATED: dict[str, str] = {
    Unrated.TAKE_BACK: "a move was taken back",
    Unrated.HINT: "a hint was given",
    Unrated.EXPORT: "it was saved to a file before its end",
    Unrated.SEATS: "a seat or a bot's strength was changed",
    Unrated.SHARED_SCREEN: "its players shared a screen",
    Unrated.PLAYED_ON: "it went on from another game",
}


def why_unrated(reason: str) -> str:
    """The end of a sentence."""
    return f": {_UNRATED[reason]}" if reason in _UNRATED else ""


@dataclass(frozen=True)
class Remark:
    icon: str
    words: str
    colour: str = theme.MUTED


class Aftermath:
    """Close its `errands` when done."""

    def __init__(self, shell: Shell, table: Table) -> None:
        self._snapshot = table.snapshot
        self.errands = shell.errands(table.server)
        self.rating = Remark("chart", "")
        if (why := self._snapshot.unrated) is not None:
            self.rating = Remark("chart", f"Not rated{why_unrated(why)}.")
        elif table.is_member:
            self.errands.run(self._ask_for_rating, self._show_rating, lambda cause: None)

    def fetch_summary(self, then: Callable[[object], object], otherwise: Callable[[str], object]) -> None:
        async def ask(connection: Connection) -> object:
            return given((await connection.request(GetReplay(new_id(), self._snapshot.table))).replay).summary

        self.errands.run(ask, then, otherwise)

    async def _ask_for_rating(self, connection: Connection) -> RatingChange | None:
        answer = await connection.request(GetRatings(new_id(), self._snapshot.game, self._snapshot.table))
        return given(answer.ratings).change

    def _show_rating(self, change: RatingChange | None) -> None:
        if change is None:
            self.rating = Remark("chart", "Not rated.")
            return
        gain = change.after - change.before
        words = f"Your rating: {change.after} ({gain:+})".replace("-", "−")
        self.rating = Remark("chart", words, theme.GOOD if gain > 0 else theme.MUTED)
