"""A game of Conquest as one seat sees it, with all that the seat may do now."""

from enum import StrEnum

from boardroom_protocol.base import Value

NOBODY = -1


class Phase(StrEnum):
    WAITING = "waiting"
    PLACE = "place"
    VOTE = "vote"
    ATTACK = "attack"
    DEFEND = "defend"
    OCCUPY = "occupy"
    OVER = "over"


class PlaceOffer(Value, frozen=True):
    """`place` up to `most` armies on any of `countries`, or `place_for_me`."""

    countries: tuple[int, ...]
    most: int


class TakeBackOffer(Value, frozen=True):
    """`take_back` up to `most` armies, or `undo`."""

    country: int
    most: int


class AttackOffer(Value, frozen=True):
    """`attack` with up to `most` armies, or `blitz`. `odds` is the chance to take it with all armies."""

    source: int
    target: int
    most: int
    odds: float


class MoveOffer(Value, frozen=True):
    """`move` up to `most` armies to one of `targets`."""

    source: int
    targets: tuple[int, ...]
    most: int


class Range(Value, frozen=True):
    """The `armies` that an intent may name."""

    least: int
    most: int


class Offers(Value, frozen=True):
    """Every intent that would be accepted now. `end_now` lists the values of `agree`."""

    place: PlaceOffer | None = None
    take_back: tuple[TakeBackOffer, ...] = ()
    next_player: bool = False
    vote: tuple[str, ...] = ()
    attack: tuple[AttackOffer, ...] = ()
    move: tuple[MoveOffer, ...] = ()
    end_turn: bool = False
    defend: Range | None = None
    occupy: Range | None = None
    prefer: bool = False
    resign: bool = False
    end_now: tuple[bool, ...] = ()


class PlayerView(Value, frozen=True):
    """`income` is what a new round would bring. `lost_in` is the round in which they lost, if they have."""

    countries: int
    armies: int
    income: int
    to_place: int = 0
    vote: str | None = None
    resigned: bool = False
    lost_in: int | None = None
    agrees_to_end: bool = False


class Battle(Value, frozen=True):
    """The attack that waits for its defender, or the conquest that waits for its armies."""

    source: int
    target: int
    armies: int = 0
    down_to: int | None = None


class Result(Value, frozen=True):
    """`ranking` has every seat, best first, and `places` their places from 1. Equals share a place."""

    winners: tuple[int, ...]
    reason: str
    ranking: tuple[int, ...]
    places: tuple[int, ...]


class View(Value, frozen=True):
    """`owners` and `armies` follow the map's list of countries; the owner is -1 before the deal."""

    seat: int | None
    phase: str
    round: int
    first: int
    turn: int
    owners: tuple[int, ...]
    armies: tuple[int, ...]
    players: tuple[PlayerView, ...]
    offers: Offers
    redistributions: int = 0
    battle: Battle | None = None
    always_go_on: bool = False
    always_most: bool = False
    only_bots_left: bool = False
    result: Result | None = None
