"""The part of a running game that this window has missed."""

from boardroom_protocol.answers import HistoryPage


class MissedMoves:
    """It lies after record `after`. Its `moves` are known once the game's history has come."""

    def __init__(self) -> None:
        self.after = self._until = self.moves = 0
        self.has_more = False

    def open(self, after: int, until: int) -> None:
        self.after, self._until = self.after if self.moves else after, until

    def measure(self, page: HistoryPage) -> None:
        missed = [record for record in page.records if self.after < record.seq <= self._until]
        self.moves = sum(bool(record.events) for record in missed)
        self.has_more = page.more and bool(missed) and missed[0] is page.records[0]

    def close(self) -> None:
        self._until = self.moves = 0
