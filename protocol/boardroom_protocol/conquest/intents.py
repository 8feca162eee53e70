"""What a Conquest player may ask for. Countries are positions in the map's list."""

from typing import Literal, get_args

from boardroom_protocol.base import Count, Index, Tagged

Choice = Literal["go_on", "redistribute"]


class Place(Tagged, frozen=True, tag="place"):
    country: Index
    armies: Count = 1


class TakeBack(Tagged, frozen=True, tag="take_back"):
    country: Index
    armies: Count = 1


class Undo(Tagged, frozen=True, tag="undo"):
    """Take back the armies placed last."""


class PlaceForMe(Tagged, frozen=True, tag="place_for_me"):
    """Place the armies, claim the country or name the capital as a bot would, after any trade that is forced.

    With `rest`, also in all later turns of this draft, or of this opening that goes three at a time.
    """

    rest: bool = False


class Trade(Tagged, frozen=True, tag="trade"):
    """Three card ids. The bonus goes to the first of them that pictures an own country."""

    cards: tuple[Index, Index, Index]


class Claim(Tagged, frozen=True, tag="claim"):
    """Take a free country in the draft."""

    country: Index


class NameCapital(Tagged, frozen=True, tag="name_capital"):
    country: Index


class NextPlayer(Tagged, frozen=True, tag="next_player"):
    """End one's part of a placing. Within one's own turn, the attacks follow."""


class Vote(Tagged, frozen=True, tag="vote"):
    choice: Choice


class Attack(Tagged, frozen=True, tag="attack"):
    source: Index
    target: Index
    armies: Count


class Blitz(Tagged, frozen=True, tag="blitz"):
    """Attack until the target falls or the source is down to `down_to` armies."""

    source: Index
    target: Index
    down_to: Count = 1


class Defend(Tagged, frozen=True, tag="defend"):
    armies: Count


class Occupy(Tagged, frozen=True, tag="occupy"):
    """`armies` counts all that stand in the conquered country afterwards."""

    armies: Count


class Move(Tagged, frozen=True, tag="move"):
    """Move armies. That ends the turn, or with unlimited moves only its attacks."""

    source: Index
    target: Index
    armies: Count


class EndTurn(Tagged, frozen=True, tag="end_turn"):
    pass


class Prefer(Tagged, frozen=True, tag="prefer"):
    """Tick or clear the two standing answers. What is left out stays."""

    always_go_on: bool | None = None
    always_most: bool | None = None


class Resign(Tagged, frozen=True, tag="resign"):
    pass


class EndNow(Tagged, frozen=True, tag="end_now"):
    """Propose or agree to end the game as it stands. One `agree: false` drops the proposal."""

    agree: bool = True


PlacingIntent = Place | TakeBack | Undo | NextPlayer | Trade
TurnIntent = Attack | Blitz | Move | EndTurn
Intent = (
    PlacingIntent | TurnIntent | PlaceForMe | Claim | NameCapital | Vote | Defend | Occupy | Prefer | Resign | EndNow
)
INTENTS: tuple[type[Intent], ...] = get_args(Intent)
