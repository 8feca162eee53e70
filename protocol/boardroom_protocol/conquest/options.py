"""K23-K30: what a table may choose, and the rules that follow from it."""

from typing import Annotated, Literal, get_args

from msgspec import Meta
from msgspec.structs import replace

from boardroom_protocol.base import Value

RuleSet = Literal["ksirk", "classic"]
Reinforce = Literal["round", "turn"]
BattleRule = Literal["ksirk", "classic"]
Cards = Literal["none", "escalating", "fixed"]
Fortify = Literal["adjacent", "connected"]
Goal = Literal["world", "missions", "capitals"]
Deal = Literal["random", "draft", "auto"]

MOST_ROUNDS = 1000
CHOICES: dict[str, tuple[str, ...]] = {
    "rules": get_args(RuleSet),
    "reinforce": get_args(Reinforce),
    "battle": get_args(BattleRule),
    "cards": get_args(Cards),
    "fortify": get_args(Fortify),
    "goal": get_args(Goal),
    "deal": get_args(Deal),
}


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
    round_limit: Annotated[int, Meta(ge=1, le=MOST_ROUNDS)] | None = None
    deal: Deal | None = None

    @property
    def in_force(self) -> Rules:
        chosen = {name: value for name in Rules.__struct_fields__ if (value := getattr(self, name)) is not None}
        return replace(RULE_SETS[self.rules], **chosen)


QUICK = Options(rules="classic", deal="auto", round_limit=15)
