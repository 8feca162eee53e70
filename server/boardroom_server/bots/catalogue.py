"""Each game's bot. The tables never import this: they ask the workers."""

from collections.abc import Callable, Collection
from functools import partial
from threading import Event
from typing import NamedTuple

from boardroom_protocol import conquest, cubes
from boardroom_protocol.base import Tagged, Value
from boardroom_server.bots.conquest import bot as conquest_bot
from boardroom_server.bots.conquest.engine import COMPILER as CONQUEST_COMPILER
from boardroom_server.bots.conquest.engine import ENGINE as CONQUEST_ENGINE
from boardroom_server.bots.conquest.review import appraisal
from boardroom_server.bots.cubes import bot as cubes_bot
from boardroom_server.bots.cubes import review
from boardroom_server.bots.cubes.engine import COMPILER as CUBES_COMPILER
from boardroom_server.bots.cubes.engine import ENGINE as CUBES_ENGINE
from boardroom_server.bots.cubes.puzzles.work import work_on
from boardroom_server.bots.engines.compiler import compile_ahead
from boardroom_server.bots.puzzle_work import Found, Judgement, PuzzleWork
from boardroom_server.bots.question import Question, Reply, Reviewing


class Bot(NamedTuple):
    """`choose` answers soon after its event is set.

    `prepare` waits until those levels play at full strength, or raises `NotReady`. `at_start_up` returns at once.
    `lacks_engine` says whether `choose` would now answer that question below its level's strength.
    `warm_up` loads what a level needs into a new worker, as far as that takes no compiling.
    `appraise` answers `get_review`, with a whole `Reply` if it has notes to keep.
    """

    choose: Callable[[Question, Event], Tagged]
    prepare: Callable[[Collection[str]], None] = lambda levels: None
    at_start_up: Callable[[], None] = lambda: None
    appraise: Callable[[Question, Reviewing, Event], Value | Reply] | None = None
    lacks_engine: Callable[[Question], bool] = lambda question: False
    warm_up: Callable[[str], None] = lambda level: None
    work_on_puzzles: Callable[[PuzzleWork, Event], Judgement | Found] | None = None


BOTS = {
    conquest.GAME: Bot(
        conquest_bot.choose,
        conquest_bot.prepare,
        partial(compile_ahead, CONQUEST_ENGINE),
        appraisal.appraise,
        conquest_bot.lacks_engine,
        warm_up=CONQUEST_COMPILER.warm_up,
    ),
    cubes.GAME: Bot(
        cubes_bot.choose,
        cubes_bot.prepare,
        partial(compile_ahead, CUBES_ENGINE),
        review.appraise,
        cubes_bot.lacks_engine,
        warm_up=CUBES_COMPILER.warm_up,
        work_on_puzzles=work_on,
    ),
}
# The bots' fixed ratings. docs/ratings.md says how they follow from their matches.
BOT_RATINGS = {
    conquest.GAME: {"beginner": 700.0, "advanced": 1450.0, "master": 1850.0},
    cubes.GAME: {"beginner": 800.0, "advanced": 1350.0, "master": 2050.0},
}
