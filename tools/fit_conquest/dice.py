"""Battles with real luck, for self-play. The search itself goes by the odds."""

import numpy as np

from boardroom_server.bots.conquest.compiled.jit import called
from boardroom_server.bots.conquest.compiled.luck import fraction
from boardroom_server.bots.conquest.compiled.simulator import conquer
from boardroom_server.games.conquest.odds import roll_outcomes

# By the dice of each side, the chance that the attacker loses at most 0 and 1 armies.
_LOSSES = np.ones((4, 3, 2))
for _dice in np.ndindex(3, 2):
    _ways = roll_outcomes(_dice[0] + 1, _dice[1] + 1)
    _LOSSES[_dice[0] + 1, _dice[1] + 1] = np.cumsum(_ways)[:2] / sum(_ways)


@called
def blitz(world, position, source, target):
    """Whether the target fell."""
    armies = position.armies
    while armies[source] > 1:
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
