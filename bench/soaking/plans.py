"""The kinds of table in a soak. Those that need minutes to end come last, so that a short run has none of them."""

from typing import NamedTuple

from boardroom_protocol.terms import DAY, HOUR, MINUTE


class Plan(NamedTuple):
    """`people` has a habit for the creator and each guest: "plays", "dies" for good, or "dozes" through one turn.

    People beyond the seats watch.
    """

    game: str
    seats: tuple[str, ...]
    terms: dict
    people: tuple[str, ...]


PLANS = (
    Plan("cubes", ("me", "open"), {"public": True}, ("plays", "plays", "plays")),
    Plan("conquest", ("me", "open", "bot:beginner"), {"grace": 1}, ("plays", "dies")),
    Plan("cubes", ("bot:beginner", "me"), {"clock": MINUTE}, ("plays",)),
    Plan("conquest", ("me", "open"), {"clock": DAY}, ("plays", "plays")),
    Plan("cubes", ("open", "me"), {"grace": 1, "clock": MINUTE}, ("plays", "dies")),
    Plan("conquest", ("me", "open", "bot:advanced"), {"grace": 2, "clock": MINUTE}, ("plays", "plays", "plays")),
    Plan("cubes", ("me", "bot:advanced"), {"clock": HOUR}, ("plays",)),
    Plan("conquest", ("me", "me", "bot:master", "bot:beginner"), {}, ("plays",)),
    Plan("cubes", ("me", "open"), {"grace": None}, ("plays", "dies")),
    Plan("conquest", ("me", "open", "open", "open"), {"grace": None}, ("plays", "plays", "plays", "dies")),
    Plan("cubes", ("me", "open"), {"clock": HOUR}, ("dies", "dies")),
    Plan("conquest", ("me", "open", "bot:advanced"), {"clock": MINUTE, "grace": None}, ("plays", "dozes")),
)


def plan_of(place):
    """A place holds one table after another."""
    return PLANS[place % len(PLANS)]
