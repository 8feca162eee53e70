"""K23-K42: what a table may choose, and the rules that follow from it."""

from typing import Annotated, Literal, get_args

from msgspec import Meta
from msgspec.structs import replace

from boardroom_protocol.base import Value

RuleSet = Literal["ksirk", "classic"]
Reinforce = Literal["round", "turn"]
BattleRule = Literal["ksirk", "classic"]
Cards = Literal["none", "escalating", "fixed"]
Fortify = Literal["adjacent", "connected", "unlimited"]
Goal = Literal["world", "missions", "capitals", "share"]
Deal = Literal["random", "draft", "auto"]
Luck = Literal["dice", "none"]

MOST_TEAMS = 8
RANDOM_MAP, USUAL_COUNTRIES = "random", 42
# The least and the most of each option that is a number. The map lowers the last two.
RANGES = {
    "countries": (20, 150),
    "map_seed": (0, 2**32 - 1),
    "round_limit": (1, 1000),
    "share": (51, 100),
    "card_cap": (4, 200),
    "neutrals": (0, 1000),
    "closed": (0, 1000),
}
CHOICES: dict[str, tuple[str, ...]] = {
    "rules": get_args(RuleSet),
    "reinforce": get_args(Reinforce),
    "battle": get_args(BattleRule),
    "cards": get_args(Cards),
    "fortify": get_args(Fortify),
    "goal": get_args(Goal),
    "deal": get_args(Deal),
    "luck": get_args(Luck),
}


def _within(option: str) -> Meta:
    return Meta(ge=RANGES[option][0], le=RANGES[option][1])


class Rules(Value, frozen=True):
    """The rules in force. The words are plain strings, because a newer server may know more of them."""

    reinforce: str = "round"
    battle: str = "ksirk"
    cards: str = "none"
    fortify: str = "adjacent"
    goal: str = "world"
    fog: bool = False
    round_limit: int | None = None
    deal: str = "random"
    teams: tuple[int, ...] = ()
    neutrals: int = 0
    closed: int = 0
    share: int = 70
    card_cap: int | None = None
    luck: str = "dice"

    def side_of(self, owner: int | None) -> tuple[int, ...]:
        """The seat and its mates. A watcher is on no side, and nor is a neutral, closed or hidden country."""
        if owner is None or owner < 0:
            return ()
        if not self.teams:
            return (owner,)
        return tuple(seat for seat, team in enumerate(self.teams) if team == self.teams[owner])

    @property
    def has_dice(self) -> bool:
        return self.luck != "none"

    @property
    def moves_along_chains(self) -> bool:
        return self.fortify != "adjacent"

    @property
    def has_unlimited_moves(self) -> bool:
        return self.fortify == "unlimited"

    @property
    def has_house_rules(self) -> bool:
        """K37-K42."""
        has_cap = self.card_cap is not None and self.cards == "escalating"
        changes_map = bool(self.neutrals or self.closed)
        return changes_map or has_cap or self.goal == "share" or self.has_unlimited_moves or not self.has_dice

    @property
    def reinforces_each_turn(self) -> bool:
        return self.reinforce == "turn"

    @property
    def has_classic_battles(self) -> bool:
        return self.battle == "classic"

    @property
    def has_cards(self) -> bool:
        return self.cards != "none"

    @property
    def has_secrets(self) -> bool:
        """Whether people who share a screen must look away."""
        return self.has_cards or self.fog or self.goal == "missions"


KSIRK = Rules()
CLASSIC = Rules(reinforce="turn", battle="classic", cards="escalating", fortify="connected")
RULE_SETS: dict[str, Rules] = {"ksirk": KSIRK, "classic": CLASSIC}


class Options(Value, frozen=True):
    """An option that is null follows the rule set, also when `rules` is changed later.

    The two `always_` switches tick those boxes for everyone; each player can change their own.
    `countries` and `map_seed` belong to the map `random`. A seed that is null is drawn, and then shown.
    """

    rules: RuleSet = "ksirk"
    map: str = "world"
    always_go_on: bool = False
    always_most: bool = False
    reinforce: Reinforce | None = None
    battle: BattleRule | None = None
    cards: Cards | None = None
    fortify: Fortify | None = None
    goal: Goal | None = None
    fog: bool | None = None
    round_limit: Annotated[int, _within("round_limit")] | None = None
    deal: Deal | None = None
    teams: tuple[Annotated[int, Meta(ge=1, le=MOST_TEAMS)], ...] | None = None
    neutrals: Annotated[int, _within("neutrals")] | None = None
    closed: Annotated[int, _within("closed")] | None = None
    share: Annotated[int, _within("share")] | None = None
    card_cap: Annotated[int, _within("card_cap")] | None = None
    luck: Luck | None = None
    countries: Annotated[int, _within("countries")] | None = None
    map_seed: Annotated[int, _within("map_seed")] | None = None

    @property
    def in_force(self) -> Rules:
        chosen = {name: value for name in Rules.__struct_fields__ if (value := getattr(self, name)) is not None}
        return replace(RULE_SETS[self.rules], **chosen)


QUICK = Options(rules="classic", deal="auto", round_limit=15)
