"""The engine's parts that a review calls from Python."""

from numba import boolean, float64, int64, types, void

from boardroom_server.bots.conquest.compiled.jit import Memory, compiled
from boardroom_server.bots.conquest.compiled.judgement import judge, score_seats
from boardroom_server.bots.conquest.compiled.plan import weigh
from boardroom_server.bots.conquest.compiled.records import Plan, Position, World
from boardroom_server.bots.conquest.compiled.simulator import conquer, has_won


@compiled(types.Tuple((float64, boolean))(World, Position, Plan, Position))
def play_out(world: Memory, start: Memory, plan: Memory, ending: Memory) -> tuple[float, bool]:
    """Leaves the plan's ending, and the seats' scores there. Returns its value, and whether it wins the game."""
    weigh(world, start, plan, ending)
    value = judge(world, ending)
    score_seats(world, ending)
    return value, has_won(world, ending)


@compiled(void(Position, int64, int64, float64))
def enter(position: Memory, source: int, target: int, armies: float) -> None:
    """A conquest, after which more armies may follow."""
    conquer(position, source, target, armies)
    position.entered_from, position.entered = source, target
