"""K32: what `get_odds` asks and answers."""

from typing import Annotated

from msgspec import Meta

from boardroom_protocol.base import Value
from boardroom_protocol.conquest.options import BattleRule

_Armies = Annotated[int, Meta(ge=1, le=1_000_000)]


class OddsQuestion(Value, frozen=True):
    """`attackers` counts only the armies above the blitz's limit."""

    attackers: _Armies
    defenders: _Armies
    battle: BattleRule = "ksirk"


class Odds(Value, frozen=True):
    """The chance to take the country, and the attackers expected to be left if it falls."""

    odds: float
    left: int
