"""Alerts a player whose window is behind others: with a sound, and a title that flashes."""

import time

from boardroom_client.profile.profile import Profile
from boardroom_client.session.table_session import TableSession
from boardroom_client.ui import sound
from boardroom_client.ui.pointer import Pointer
from boardroom_client.ui.sound import Sound
from boardroom_protocol.seats import Status
from boardroom_protocol.words import _

TITLE = "Boardroom"
_FLASH_SECONDS = 0.8


class Attention:
    def __init__(self, profile: Profile, pointer: Pointer) -> None:
        self._profile = profile
        self._pointer = pointer
        self._reason: tuple[str, int] | None = None
        self.alerted_at: float | None = None
        """Set until the player has come."""

    @property
    def title(self) -> str:
        if self._reason is None or self._pointer.has_focus:
            return TITLE
        flashes = not self._profile.settings.reduced_motion
        is_dark = (
            flashes and self.alerted_at is not None and int((time.monotonic() - self.alerted_at) / _FLASH_SECONDS) % 2
        )
        return TITLE if is_dark else f"● {self._reason[0]} · {TITLE}"

    def follow(self, table: TableSession | None) -> None:
        """Call it after each update, so that no short turn of somebody else's is missed."""
        reason = _reason(table) if table is not None and table.has_arrived else None
        if reason is None or self._pointer.has_focus:
            self.alerted_at = None
        elif reason != self._reason:
            self.alerted_at = time.monotonic()
            play_sound(self._profile, sound.YOUR_TURN)
        self._reason = reason


def play_sound(profile: Profile, which: Sound) -> None:
    sound.play(which, profile.settings.sound * profile.settings.volume / 100)


def _reason(table: TableSession) -> tuple[str, int] | None:
    """With a number that changes when the same reason comes anew."""
    snapshot = table.snapshot
    if snapshot.motion is not None and snapshot.motion.seat in snapshot.you:
        return _("Are you there?"), 0
    if table.is_up:
        return _("Your move"), snapshot.prompt
    if table.is_creator and any(person.wants is not None for person in table.chat_state.people.values()):
        return _("A seat is asked for"), 0
    if table.asking_to_join and snapshot.status == Status.WAITING:
        return _("Someone asks to join"), len(table.asking_to_join)
    guests = sum(seat.is_attended and seat.player != table.player for seat in snapshot.seats)
    return (
        (_("A guest has come"), guests) if table.is_creator and guests and snapshot.status == Status.WAITING else None
    )
