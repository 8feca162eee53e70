"""What the server has to say of a table whose game has just ended."""

from collections.abc import Callable
from dataclasses import dataclass

from boardroom_client.net.connection import Connection, new_id
from boardroom_client.screens.history.unrated import why_unrated
from boardroom_client.session.server_requests import ServerRequests, given
from boardroom_client.session.table_session import TableSession
from boardroom_client.ui import theme
from boardroom_protocol.answers import Snapshot
from boardroom_protocol.formats import sentences
from boardroom_protocol.past import RatingChange, Unrated
from boardroom_protocol.requests import GetRatings, GetReplay
from boardroom_protocol.words import _


def unrated_notice(snapshot: Snapshot) -> str:
    reason = why_unrated(snapshot.unrated)
    if snapshot.loss_counts:
        return sentences(_("This game can no longer raise your rating."), reason, _("A loss still counts."))
    return sentences(_("This game is no longer rated."), reason)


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
        if self._snapshot.unrated is not None and not self._snapshot.loss_counts:
            self.rating = Remark("chart", sentences(_("Not rated."), why_unrated(self._snapshot.unrated)))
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
        why = why_unrated(self._snapshot.unrated)
        if change is None:
            self.rating = Remark("chart", sentences(_("Your rating stays as it was."), why))
            return
        gain = change.after - change.before
        after, signed = str(change.after).replace("-", "−"), f"{gain:+}".replace("-", "−")
        words = _("Your rating: {rating} ({gain})", rating=after, gain=signed)
        words += f" · {why}" * (self._snapshot.unrated == Unrated.GIVEN_UP)
        self.rating = Remark("chart", words, theme.GOOD if gain > 0 else theme.MUTED)
