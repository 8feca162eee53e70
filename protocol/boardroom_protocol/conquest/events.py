"""What happened in a game of Conquest. Journals hold these, so a field never changes its meaning."""

from enum import StrEnum
from typing import get_args

from boardroom_protocol.base import Tagged
from boardroom_protocol.conquest.secrets import Card, Mission


class Ending(StrEnum):
    LAST_ONE_LEFT = "last_one_left"
    AGREED = "agreed"
    ROUND_LIMIT = "round_limit"
    MISSION = "mission"
    CAPITALS = "capitals"
    SHARE = "share"


class Local(Tagged, frozen=True, kw_only=True):
    """It happens in a `country`, or between a `source` and a `target`.

    Under fog the journal notes which seats saw the country or target then, and which the source. Neither is sent.
    """

    seen_by: tuple[int, ...] = ()
    source_seen_by: tuple[int, ...] = ()


class CountriesClosed(Tagged, frozen=True, tag="countries_closed"):
    """They are left out of the game."""

    countries: tuple[int, ...]


class NeutralsDrawn(Tagged, frozen=True, tag="neutrals_drawn"):
    """Each gets so many `armies`. Under fog nobody sees this."""

    countries: tuple[int, ...]
    armies: int


class Dealt(Tagged, frozen=True, tag="dealt"):
    """Each country that is neither neutral nor closed has its owner and one army."""

    first: int
    owners: tuple[int, ...]


class DraftBegan(Tagged, frozen=True, tag="draft_began"):
    first: int


class ClaimerUp(Tagged, frozen=True, tag="claimer_up"):
    seat: int


class Claimed(Local, frozen=True, tag="claimed"):
    """The country has its owner and one army."""

    seat: int
    country: int


class Delegated(Tagged, frozen=True, tag="delegated"):
    """The rest of this draft or opening is played for the seat. Only that seat sees this."""

    seat: int


class MissionGiven(Tagged, frozen=True, tag="mission_given"):
    """Only that seat sees this. A second one replaces a mission whose rival somebody else put out."""

    seat: int
    mission: Mission


class CapitalAsked(Tagged, frozen=True, tag="capital_asked"):
    seat: int


class CapitalNamed(Local, frozen=True, tag="capital_named"):
    seat: int
    country: int


class RoundBegan(Tagged, frozen=True, tag="round_began"):
    """A placing begins, with these armies for each seat. Where each turn brings its own, only round 1 has any."""

    round: int
    armies: tuple[int, ...]


class PlacerUp(Tagged, frozen=True, tag="placer_up"):
    """With `most`, no more than so many of the seat's armies go down before the next player is up."""

    seat: int
    most: int | None = None


class Placed(Local, frozen=True, tag="placed"):
    seat: int
    country: int
    armies: int


class TakenBack(Local, frozen=True, tag="taken_back"):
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


class Reinforced(Tagged, frozen=True, tag="reinforced"):
    """The turn opens with a placing of these armies."""

    seat: int
    armies: int


class TradeForced(Tagged, frozen=True, tag="trade_forced"):
    """The seat has taken too many cards, so a placing interrupts its attacks."""

    seat: int


class AttacksBegan(Tagged, frozen=True, tag="attacks_began"):
    """A placing within the turn is over."""

    seat: int


class CardDrawn(Tagged, frozen=True, tag="card_drawn"):
    """Rivals are not told the `card`."""

    seat: int
    card: Card | None = None


class Reshuffled(Tagged, frozen=True, tag="reshuffled"):
    """The traded cards are the new deck."""


class Traded(Tagged, frozen=True, tag="traded"):
    """The seat has `armies` more to place."""

    seat: int
    cards: tuple[Card, ...]
    armies: int


class BonusPlaced(Local, frozen=True, tag="bonus_placed"):
    """A traded card pictured this country. These armies cannot be taken back."""

    seat: int
    country: int
    armies: int


class CardsTaken(Tagged, frozen=True, tag="cards_taken"):
    """`seat` has put `loser` out. Only their two sides are told the `cards`."""

    seat: int
    loser: int
    count: int
    cards: tuple[Card, ...] = ()


class DefenceAsked(Local, frozen=True, tag="defence_asked"):
    """`seat` attacks with `armies`; `down_to` is there for a blitz."""

    seat: int
    defender: int
    source: int
    target: int
    armies: int
    down_to: int | None = None


class Rolled(Local, frozen=True, tag="rolled"):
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


class Clashed(Local, frozen=True, tag="clashed"):
    """A battle without dice, to which `seat` sent `armies`."""

    seat: int
    defender: int
    source: int
    target: int
    armies: int
    attacker_lost: int
    defender_lost: int


class Conquered(Local, frozen=True, tag="conquered"):
    """`armies` have moved in."""

    seat: int
    defender: int
    source: int
    target: int
    armies: int


class OccupationBegan(Local, frozen=True, tag="occupation_began"):
    source: int
    target: int


class Occupied(Local, frozen=True, tag="occupied"):
    """`armies` more have followed into the conquered country; that may be none."""

    seat: int
    source: int
    target: int
    armies: int


class Moved(Local, frozen=True, tag="moved"):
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


class EndLapsed(Tagged, frozen=True, tag="end_lapsed"):
    """The proposal to end the game no longer stands."""


class Ended(Tagged, frozen=True, tag="ended"):
    """Winners on several sides share a draw."""

    winners: tuple[int, ...]
    reason: str


Event = (
    CountriesClosed
    | NeutralsDrawn
    | Dealt
    | DraftBegan
    | ClaimerUp
    | Claimed
    | Delegated
    | MissionGiven
    | CapitalAsked
    | CapitalNamed
    | RoundBegan
    | PlacerUp
    | Placed
    | TakenBack
    | AllPlaced
    | Voted
    | RedistributionBegan
    | TurnBegan
    | Reinforced
    | TradeForced
    | AttacksBegan
    | CardDrawn
    | Reshuffled
    | Traded
    | BonusPlaced
    | CardsTaken
    | DefenceAsked
    | Rolled
    | Clashed
    | Conquered
    | OccupationBegan
    | Occupied
    | Moved
    | PutOut
    | Preferred
    | Resigned
    | EndAnswered
    | EndLapsed
    | Ended
)
EVENTS: tuple[type[Event], ...] = get_args(Event)
