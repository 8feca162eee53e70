"""A game of Conquest as one seat sees it, with all that the seat may do now."""

from enum import StrEnum

from boardroom_protocol.base import Value
from boardroom_protocol.conquest.options import KSIRK, Rules
from boardroom_protocol.conquest.secrets import Card, Mission
from boardroom_protocol.words import Text

# In the place of an owner. Under fog there is also UNSEEN.
NOBODY, NEUTRAL, CLOSED = -1, -3, -4


class Phase(StrEnum):
    WAITING = "waiting"
    DRAFT = "draft"
    PLACE = "place"
    VOTE = "vote"
    CAPITAL = "capital"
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


class TradeOffer(Value, frozen=True):
    """`trade` these card ids for `armies`. In this order they put two more on `bonus_country`."""

    cards: tuple[int, int, int]
    armies: int
    bonus_country: int | None = None


class CardBonus(Value, frozen=True):
    """The first card of a trade that is among these `cards` puts `armies` more on the country that it pictures."""

    cards: tuple[int, ...]
    armies: int


class AttackOffer(Value, frozen=True):
    """`attack` with up to `most` armies, or with dice `blitz`.

    `odds` is the chance to take it with all armies, and `left` the attackers expected to be left if it falls.
    """

    source: int
    target: int
    most: int
    odds: float
    left: int = 0


class MoveOffer(Value, frozen=True):
    """`move` up to `most` armies to one of `targets`, which are neighbours, or anywhere that `zone` reaches."""

    source: int
    targets: tuple[int, ...]
    most: int
    zone: int | None = None


class Zone(Value, frozen=True):
    """Own countries that all reach each other. One-way borders lead `onward` to other zones, and on from there.

    `exits` are the mates' countries that armies can enter from it, but not pass through.
    """

    countries: tuple[int, ...]
    onward: tuple[int, ...] = ()
    exits: tuple[int, ...] = ()


class Range(Value, frozen=True):
    """A number of armies, such as an intent may name."""

    least: int
    most: int


class Offers(Value, frozen=True):
    """Every intent that would be accepted now. `end_now` lists the values of `agree`.

    `trade` has the best first. `place_for_me` goes with `place`, `must_trade`, `claim` and `capital`, and may have
    `rest` with `place_rest`. `moved` counts this turn's moves, where a move does not end it. `easy_card` is a sound
    attack that would earn the card that the turn still lacks.
    """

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
    trade: tuple[TradeOffer, ...] = ()
    must_trade: bool = False
    claim: tuple[int, ...] = ()
    capital: tuple[int, ...] = ()
    place_rest: bool = False
    zones: tuple[Zone, ...] = ()
    moved: int = 0
    easy_card: AttackOffer | None = None

    def destinations(self, move: MoveOffer) -> tuple[int, ...]:
        """Every country that the move may end in. Listing them in each offer would not fit a large map."""
        if move.zone is None:
            return move.targets
        reached, waiting = {move.zone}, [move.zone]
        while waiting:
            new = set(self.zones[waiting.pop()].onward) - reached
            reached |= new
            waiting += new
        zones = [self.zones[zone] for zone in reached]
        return tuple(sorted({c for zone in zones for c in (*zone.countries, *zone.exits)} - {move.source}))


class MissionView(Value, frozen=True):
    """It is met when `have` reaches `need`. They count countries, or for a rival go from 0 to 1."""

    mission: Mission
    have: int
    need: int


class GoalView(Value, frozen=True):
    """What the viewer plays for, unless that is the whole map. With a `need`, progress is counted."""

    text: Text
    have: int = 0
    need: int = 0


class ProposalView(Value, frozen=True):
    """To end the game now. `leaders` would win, or with `draw` share a draw; under fog they are not told."""

    waiting_for: tuple[int, ...]
    leaders: tuple[int, ...] = ()
    draw: bool = False


class PlayerView(Value, frozen=True):
    """`income` is what a new round would bring. `lost_in` is the round in which they lost, if they have.

    Under fog the rivals' `countries`, `armies`, `income`, `to_place` and `cards` are -2, and so is a `capital` that
    is out of sight. `hand` and `mission` are there for one's own side, and for all when the game has ended.
    """

    countries: int
    armies: int
    income: int
    to_place: int = 0
    vote: str | None = None
    resigned: bool = False
    lost_in: int | None = None
    agrees_to_end: bool = False
    cards: int = 0
    hand: tuple[Card, ...] = ()
    mission: MissionView | None = None
    capital: int | None = None


class TeamView(Value, frozen=True):
    """Under fog a rival team's `countries` and `armies` are -2."""

    number: int
    seats: tuple[int, ...]
    countries: int
    armies: int
    is_beaten: bool = False


class Loss(Value, frozen=True):
    """The `countries` that `seat` has taken from the viewer since the viewer's last turn."""

    seat: int
    countries: tuple[int, ...]
    text: Text


class Battle(Value, frozen=True):
    """The attack that waits for its defender, or the conquest that waits for its armies."""

    source: int
    target: int
    armies: int = 0
    down_to: int | None = None


class Result(Value, frozen=True):
    """`ranking` has every seat, best first, and `places` their places from 1. Equals share a place.

    With `draw`, the `winners` share a draw. Without, several winners are a team. Mates take up one place.
    """

    winners: tuple[int, ...]
    reason: str
    ranking: tuple[int, ...]
    places: tuple[int, ...]
    draw: bool = False


class View(Value, frozen=True):
    """`owners` and `armies` follow the map's list of countries; the owner is -1 before the deal.

    A neutral country's owner is -3, and a closed one's -4. Both are -2 where the fog hides them. `holders` has the seat
    that each continent pays, or -1 where the viewer sees none. `mates` are the other seats of the viewer's team.
    `next_trade` is the least and the most that the next trade can pay.
    `card_earned` says that the viewer draws a card when this turn ends. With `places_in_turn`, the placing is part of
    a turn, and `next_player` leads to the attacks. `mission_texts` words each player's `mission`,
    and `reason_text` the result's `reason`. `needed` has, by seat, the countries that a known goal still needs.
    """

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
    rules: Rules = KSIRK
    next_trade: Range | None = None
    card_earned: bool = False
    places_in_turn: bool = False
    card_bonus: CardBonus | None = None
    reason_text: Text | None = None
    goal: GoalView | None = None
    mission_texts: tuple[Text | None, ...] = ()
    proposal: ProposalView | None = None
    mates: tuple[int, ...] = ()
    teams: tuple[TeamView, ...] = ()
    holders: tuple[int, ...] = ()
    losses: tuple[Loss, ...] = ()
    needed: tuple[tuple[int, ...], ...] = ()
