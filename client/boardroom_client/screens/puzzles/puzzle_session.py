"""One visit to a game's puzzles: the lists, and the one that is open."""

from boardroom_client.profile.profile import Profile
from boardroom_client.screens.table.attention import play_sound
from boardroom_client.session.connector import Connector
from boardroom_client.session.puzzle_lists import Entry, PlayedGame, PuzzleLists
from boardroom_client.session.puzzle_try import PuzzleTry
from boardroom_client.ui import sound, theme
from boardroom_client.ui.overlays import Overlays
from boardroom_protocol.puzzles import Outcome

_SOUNDS: dict[str | None, sound.Sound] = {Outcome.SOLVED: sound.WIN, Outcome.WRONG: sound.REFUSAL}


class PuzzleSession:
    def __init__(
        self, overlays: Overlays, profile: Profile, connector: Connector, game: str, after: PlayedGame | None
    ) -> None:
        self._overlays, self._profile, self._game = overlays, profile, game
        self.lists = PuzzleLists(connector, game)
        self.current: PuzzleTry | None = None
        self._after = after
        if after is not None:
            self.lists.search()

    @property
    def trouble(self) -> str | None:
        return (self.current.entry.server if self.current else self.lists.home).trouble

    @property
    def next(self) -> Entry | None:
        """After the last missed win of one server come those of the others, and then the shipped puzzles."""
        current = self.current
        if current is None or current.answer is None:
            return None
        if current.answer.next is not None:
            return self.lists.entry(current.answer.next)
        others = (*self.lists.own, self.lists.left_off, *self.lists.shipped)
        return next((each for each in others if each and not each.puzzle.is_solved and each != current.entry), None)

    def open(self, entry: Entry) -> None:
        self._overlays.withdraw_complaint()
        self.current = PuzzleTry(self._game, entry, self._answered, self._refused)
        self.lists.search()

    def update(self) -> None:
        if self.current is not None:
            self.current.update()
        elif self.lists.sets and (first := self._first()):
            self.open(first)

    def close(self) -> None:
        self.lists.close()

    def _first(self) -> Entry | None:
        """None while the game that the player comes from is being searched."""
        lists, after = self.lists, self._after
        if after is None:
            return lists.left_off
        if lists.awaits_first_search(after.server):
            return None
        missed = (each for each in lists.own if each.puzzle.table == after.table and not each.puzzle.is_solved)
        return next(missed, lists.left_off)

    def _answered(self, entry: Entry) -> None:
        self.lists.note(entry)
        self._overlays.withdraw_complaint()
        if self.current is not None and self.current.outcome in _SOUNDS:
            play_sound(self._profile, _SOUNDS[self.current.outcome])

    def _refused(self, cause: str) -> None:
        self._overlays.notify(cause, theme.LOSS)
