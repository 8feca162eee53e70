"""K32: what an attack on the country under the pointer would come to."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import msgspec

from boardroom_client.games.conquest.model.orders import Orders, Purpose
from boardroom_client.games.conquest.model.scene import Scene
from boardroom_client.net.connection import new_id
from boardroom_protocol import conquest
from boardroom_protocol.answers import Ok
from boardroom_protocol.codec import convert
from boardroom_protocol.conquest.odds import Odds, OddsQuestion
from boardroom_protocol.requests import GetOdds, Request

_HOPELESS = Odds(0.0, 0)


@dataclass(frozen=True)
class Prospect:
    """`odds` is None until the server has answered. `dice` is set if the chosen attack is a single roll."""

    source: int
    target: int
    attackers: int
    defenders: int
    odds: Odds | None
    dice: int | None = None


class Prospects:
    """An offer has the odds with all armies. For any other number the server is asked, one question at a time."""

    def __init__(self, ask: Callable[[Request, Callable[[Ok | None], object]], None]) -> None:
        self._ask = ask
        self._answers: dict[OddsQuestion, Odds | None] = {}
        self._is_asking = False

    def forget_refusals(self) -> None:
        self._answers = {question: odds for question, odds in self._answers.items() if odds is not None}

    def of(self, scene: Scene, orders: Orders, target: int | None) -> Prospect | None:
        march, offer, rules = orders.march, orders.attack_on(target), scene.view.rules
        if offer is not None:
            source, armies = offer.source, scene.view.armies[offer.source]
        elif march and target in orders.onward_targets:
            source, armies = march.target, orders.arriving
        elif march and march.purpose is Purpose.ATTACK and target == march.target:
            source, armies = march.source, march.armies + 1
        else:
            return None
        assert target is not None
        stay = orders.down_to if rules.has_dice and orders.dice is None else 1
        attackers, defenders = max(0, armies - stay), scene.view.armies[target]
        odds: Odds | None
        if offer is not None and stay == 1:
            odds = Odds(offer.odds, offer.left)
        elif not rules.has_dice:
            odds = Odds(1.0, attackers - defenders) if attackers > defenders else _HOPELESS
        elif attackers:
            odds = self._look_up(
                OddsQuestion(attackers, defenders, "classic" if rules.has_classic_battles else "ksirk")
            )
        else:
            odds = _HOPELESS
        dice = min(orders.dice, attackers) if rules.has_dice and orders.dice else None
        return Prospect(source, target, attackers, defenders, odds, dice)

    def _look_up(self, question: OddsQuestion) -> Odds | None:
        if question not in self._answers and not self._is_asking:
            self._is_asking = True
            self._ask(GetOdds(new_id(), conquest.GAME, msgspec.to_builtins(question)), partial(self._take, question))
        return self._answers.get(question)

    def _take(self, question: OddsQuestion, answer: Ok | None) -> None:
        self._is_asking = False
        self._answers[question] = convert(answer.odds, Odds, "odds") if answer else None
