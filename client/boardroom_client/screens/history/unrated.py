"""Why a game does not count for a rating, in words."""

from boardroom_protocol.past import Unrated
from boardroom_protocol.words import _


def why_unrated(reason: str | None) -> str:
    """Empty for a reason that only a newer server knows."""
    reasons: dict[str | None, str] = {
        Unrated.TAKE_BACK: _("A move was taken back."),
        Unrated.HINT: _("A hint was given."),
        Unrated.EXPORT: _("It was saved to a file before its end."),
        Unrated.SEATS: _("A seat or a bot's strength was changed."),
        Unrated.SHARED_SCREEN: _("Its players shared a screen."),
        Unrated.UNEVEN_TEAMS: _("Its teams differ in size."),
        Unrated.PLAYED_ON: _("It went on from another game."),
        Unrated.RESTORED: _("The server went back to a backup, so its secrets may be known."),
        Unrated.GIVEN_UP: _("It was counted when you took it off your list."),
        Unrated.ENDED_EARLY: _("It was ended before the bots were beaten."),
        Unrated.STAND_IN: _("A bot made most of your moves."),
    }
    return reasons.get(reason, "")
