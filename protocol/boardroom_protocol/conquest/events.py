"""What happened in a game of Conquest. Journals hold these, so a field never changes its meaning."""

from enum import StrEnum
from typing import get_args

from boardroom_protocol.base import Tagged


class Ending(StrEnum):
    LAST_ONE_LEFT = "last_one_left"
    AGREED = "agreed"
    ROUND_LIMIT = "round_limit"


class Dealt(Tagged, frozen=True, tag="dealt"):
    """Each country has its owner and one army."""

    first: int
    owners: tuple[int, ...]


class RoundBegan(Tagged, frozen=True, tag="round_began"):
    """A placing begins, with these armies for each seat."""

    round: int
    armies: tuple[int, ...]


class PlacerUp(Tagged, frozen=True, tag="placer_up"):
    seat: int


class Placed(Tagged, frozen=True, tag="placed"):
    seat: int
    country: int
    armies: int


class TakenBack(Tagged, frozen=True, tag="taken_back"):
    seat: int
    country: int
    armies: int


class AllPlaced(Tagged, frozen=True, tag="all_placed"):
    pass


class Voted(Tagged, frozen=True, tag="voted"):
    seat: int
    choice: str


class RedistributionBegan(Tagged, frozen=True, tag="redistribution_began"):
    """`seat` asked for it."""

    seat: int


class TurnBegan(Tagged, frozen=True, tag="turn_began"):
    seat: int


class DefenceAsked(Tagged, frozen=True, tag="defence_asked"):
    """`seat` attacks with `armies`; `down_to` is there for a blitz."""

    seat: int
    defender: int
    source: int
    target: int
    armies: int
    down_to: int | None = None


class Rolled(Tagged, frozen=True, tag="rolled"):
    """Dice are sorted, highest first. `wins` says for each pair whether the attacker won it."""

    seat: int
    defender: int
    source: int
    target: int
    attack: tuple[int, ...]
    defence: tuple[int, ...]
    wins: tuple[bool, ...]

    @property
    def attacker_lost(self) -> int:
        return self.wins.count(False)

    @property
    def defender_lost(self) -> int:
        return self.wins.count(True)


class Conquered(Tagged, frozen=True, tag="conquered"):
    """`armies` have moved in."""

    seat: int
    defender: int
    source: int
    target: int
    armies: int


class OccupationBegan(Tagged, frozen=True, tag="occupation_began"):
    source: int
    target: int


class Occupied(Tagged, frozen=True, tag="occupied"):
    """`armies` more have followed into the conquered country; that may be none."""

    seat: int
    source: int
    target: int
    armies: int


class Moved(Tagged, frozen=True, tag="moved"):
    seat: int
    source: int
    target: int
    armies: int


class PutOut(Tagged, frozen=True, tag="put_out"):
    seat: int
    by: int


class Preferred(Tagged, frozen=True, tag="preferred"):
    """Only that seat sees this."""

    seat: int
    always_go_on: bool
    always_most: bool


class Resigned(Tagged, frozen=True, tag="resigned"):
    seat: int


class EndAnswered(Tagged, frozen=True, tag="end_answered"):
    seat: int
    agree: bool


class Ended(Tagged, frozen=True, tag="ended"):
    """Several winners share a draw."""

    winners: tuple[int, ...]
    reason: str


Event = (
    Dealt
    | RoundBegan
    | PlacerUp
    | Placed
    | TakenBack
    | AllPlaced
    | Voted
    | RedistributionBegan
    | TurnBegan
    | DefenceAsked
    | Rolled
    | Conquered
    | OccupationBegan
    | Occupied
    | Moved
    | PutOut
    | Preferred
    | Resigned
    | EndAnswered
    | Ended
)
EVENTS: tuple[type[Event], ...] = get_args(Event)
