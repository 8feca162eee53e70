"""What a battle to the end comes to: exactly for known armies, and nearly so for those that earlier battles left."""

import math

import numpy as np

from boardroom_server.bots.conquest.compiled.jit import Memory, called, inlined
from boardroom_server.bots.conquest.compiled.records import TABLED
from boardroom_server.games.conquest.dice import MOST_ATTACKERS, most_defenders
from boardroom_server.games.conquest.odds import roll_outcomes

# The table's sums over all outcomes: the wins, the attackers left and their square, and the defenders left.
WINS, SURVIVORS, SQUARES, HOLDOUTS = range(4)
# Three points that have a normal distribution's moments up to the fifth.
_SIDE_POINT, _SIDE_WEIGHT = math.sqrt(3), 1 / 6
_TINY = 1e-9
# The attackers that a defender takes with it, on average.
LOSS_FOR_A_DEFENDER = 0.86


def table_of_odds(is_classic: bool) -> Memory:
    table = np.zeros((TABLED + 1, TABLED + 1, 4))
    counts = np.arange(TABLED + 1)
    table[1:, 0, WINS], table[:, 0, SURVIVORS], table[:, 0, SQUARES], table[0, :, HOLDOUTS] = (
        1,
        counts,
        counts**2,
        counts,
    )
    for attackers in range(1, TABLED + 1):
        dice = min(MOST_ATTACKERS, attackers)
        for defenders in range(1, TABLED + 1):
            outcomes = roll_outcomes(dice, most_defenders(dice, defenders, is_classic))
            pairs, cell = len(outcomes) - 1, table[attackers, defenders]
            for lost, ways in enumerate(outcomes):
                cell += ways / sum(outcomes) * table[attackers - lost, defenders - pairs + lost]
    return table


@inlined
def _look_up(world: Memory, attackers: float, defenders: int, column: int) -> float:
    fewer = min(int(attackers), TABLED - 1)
    low: float = world.odds[fewer, defenders, column]
    high: float = world.odds[fewer + 1, defenders, column]
    return low + (attackers - fewer) * (high - low)


@called
def foresee(world: Memory, attackers: float, variance: float, defenders: float) -> tuple[float, float, float, float]:
    """The chance to win; the mean and variance of the attackers left if so; and the defenders left if not."""
    if not world.has_dice:
        return 1.0 * (attackers > defenders), max(1.0, attackers - defenders), 0.0, max(1.0, defenders - attackers)
    reach = min(attackers, _SIDE_POINT * math.sqrt(variance))
    # Larger battles are scaled down. Attackers beyond those who make it a certainty only swell the survivors.
    idle = max(0.0, attackers - reach - max(TABLED / 2, 2 * defenders))
    scale = max(1.0, max(attackers - idle + reach, defenders) / TABLED)
    against = max(1, int(defenders / scale + 0.5))
    wins = survivors = squares = holdouts = 0.0
    for side in range(-1, 2):
        weight = _SIDE_WEIGHT if side else 1 - 2 * _SIDE_WEIGHT
        force = (attackers - idle + side * reach) / scale
        wins += weight * _look_up(world, force, against, WINS)
        survivors += weight * _look_up(world, force, against, SURVIVORS)
        squares += weight * _look_up(world, force, against, SQUARES)
        holdouts += weight * _look_up(world, force, against, HOLDOUTS)
    mean = survivors / max(wins, _TINY)
    spread = max(0.0, squares / max(wins, _TINY) - mean * mean)
    standing = holdouts / max(1 - wins, _TINY)
    return wins, max(1.0, mean * scale + idle), spread * scale * scale, max(1.0, standing * scale)
