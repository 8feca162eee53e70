"""Battles with real luck, for playing a game out. The search itself goes by the odds."""

import numpy as np

from boardroom_server.bots.conquest.compiled.jit import Memory, called
from boardroom_server.bots.conquest.compiled.luck import fraction
from boardroom_server.bots.conquest.compiled.simulator import conquer
from boardroom_server.games.conquest.odds import roll_outcomes

# By the dice of each side, the chance that the attacker loses at most 0 and 1 armies.
_LOSSES = np.ones((4, 3, 2))
for _dice in np.ndindex(3, 2):
    _ways = roll_outcomes(_dice[0] + 1, _dice[1] + 1)
    _LOSSES[_dice[0] + 1, _dice[1] + 1] = np.cumsum(_ways)[:2] / sum(_ways)


@called
def blitz(world: Memory, position: Memory, source: int, target: int) -> bool:
    """Whether the target fell."""
    armies = position.armies
    if not world.has_dice and armies[source] - 1 > armies[target]:
        armies[source] -= armies[target]
        conquer(position, source, target, 1.0)
        return True
    armies[source], armies[target] = round(armies[source]), round(armies[target])  # A guess can have fractions.
    while armies[source] > 1 and world.has_dice:
        attackers = int(min(3, armies[source] - 1))
        defenders = int(min(2, armies[target], 2 if world.has_classic_battles else attackers))
        roll = fraction(world)
        lost = int(roll >= _LOSSES[attackers, defenders, 0]) + int(roll >= _LOSSES[attackers, defenders, 1])
        armies[source] -= lost
        armies[target] -= min(attackers, defenders) - lost
        if not armies[target]:
            conquer(position, source, target, float(attackers if world.has_classic_battles else 1))
            return True
    return False
