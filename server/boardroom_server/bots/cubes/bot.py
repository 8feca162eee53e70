"""The engine as a player: from a seat's view to an intent."""

from collections.abc import Collection
from threading import Event

from boardroom_protocol.codec import convert
from boardroom_protocol.cubes.intents import Drop
from boardroom_protocol.cubes.notation import PILES, pile_number
from boardroom_protocol.cubes.views import View
from boardroom_server.bots.cubes.engine import COMPILER
from boardroom_server.bots.cubes.levels import think
from boardroom_server.bots.question import Question

USUAL_SECONDS = 2.0


def choose(question: Question, stop: Event) -> Drop:
    moves = [pile_number(name) for name in convert(question.view, View, "view").moves]
    return Drop(PILES[think(moves, question.level, question.seconds or USUAL_SECONDS, question.seed, stop).move])


def lacks_engine(question: Question) -> bool:
    return question.level == "master" and not COMPILER.is_ready_soon()


def prepare(levels: Collection[str]) -> None:
    if "master" in levels:
        COMPILER.require()
