"""What the server has to say of a table whose game has just ended."""

from collections.abc import Callable
from dataclasses import dataclass

from boardroom_client.net.connection import Connection, new_id
from boardroom_client.session.server_requests import ServerRequests, given
from boardroom_client.session.table_session import TableSession
from boardroom_client.ui import theme
from boardroom_protocol.answers import Snapshot
from boardroom_protocol.past import RatingChange, Unrated
from boardroom_protocol.requests import GetRatings, GetReplay

_UNRATED: dict[str, str] = {
    Unrated.TAKE_BACK: "a move was taken back",
    Unrated.HINT: "a hint was given",
    Unrated.EXPORT: "it was saved to a file before its end",
    Unrated.SEATS: "a seat or a bot's strength was changed",
    Unrated.SHARED_SCREEN: "its players shared a screen",
    Unrated.PLAYED_ON: "it went on from another game",
    Unrated.RESTORED: "the server went back to a backup, so its secrets may be known",
    Unrated.GIVEN_UP: "it was counted when you took it off your list",
    Unrated.ENDED_EARLY: "it was ended before the bots were beaten",
    Unrated.STAND_IN: "a bot made most of your moves",
}


def unrated_notice(snapshot: Snapshot) -> str:
    why = _why_unrated(snapshot.unrated or "")
    if snapshot.loss_counts:
        return f"This game can no longer raise your rating{why}. A loss still counts."
    return f"This game is no longer rated{why}."


def _why_unrated(reason: str) -> str:
    """The end of a sentence."""
    return f": {_UNRATED[reason]}" if reason in _UNRATED else ""


@dataclass(frozen=True)
class Remark:
    icon: str
    words: str
    colour: str = theme.MUTED


class ResultLookup:
    """Close its `server_requests` when done."""

    def __init__(self, table: TableSession) -> None:
        self._snapshot = table.snapshot
        self.server_requests = ServerRequests(table.connector, table.server)
        self.rating = Remark("chart", "")
        if (why := self._snapshot.unrated) is not None and not self._snapshot.loss_counts:
            self.rating = Remark("chart", f"Not rated{_why_unrated(why)}.")
        elif table.is_member:
            self.server_requests.run(self._ask_for_rating, self._show_rating, lambda cause: None)

    def fetch_summary(self, then: Callable[[object], object], otherwise: Callable[[str], object]) -> None:
        async def ask(connection: Connection) -> object:
            return given((await connection.request(GetReplay(new_id(), self._snapshot.table))).replay).summary

        self.server_requests.run(ask, then, otherwise)

    async def _ask_for_rating(self, connection: Connection) -> RatingChange | None:
        answer = await connection.request(GetRatings(new_id(), self._snapshot.game, self._snapshot.table))
        return given(answer.ratings).change

    def _show_rating(self, change: RatingChange | None) -> None:
        why = _why_unrated(self._snapshot.unrated or "")
        if change is None:
            self.rating = Remark("chart", f"Your rating stays as it was{why}.")
            return
        gain = change.after - change.before
        words = f"Your rating: {change.after} ({gain:+})".replace("-", "−")
        words += why * (self._snapshot.unrated == Unrated.GIVEN_UP)
        self.rating = Remark("chart", words, theme.GOOD if gain > 0 else theme.MUTED)
