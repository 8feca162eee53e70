"""The engine as a player: from a seat's view to an intent."""

from collections.abc import Collection
from threading import Event, Thread

from boardroom_protocol.codec import convert
from boardroom_protocol.cubes.intents import Drop
from boardroom_protocol.cubes.notation import PILES, pile_number
from boardroom_protocol.cubes.views import View
from boardroom_server.bots.cubes.cache import cache_folder
from boardroom_server.bots.cubes.compiler import fill_cache
from boardroom_server.bots.cubes.levels import is_warm, think, warm_up
from boardroom_server.bots.question import NotReady, Question

USUAL_SECONDS = 2.0


def choose(question: Question, stop: Event) -> Drop:
    moves = [pile_number(name) for name in convert(question.view, View, "view").moves]
    return Drop(PILES[think(moves, question.level, question.seconds or USUAL_SECONDS, question.seed, stop).move])


def compile_ahead() -> None:
    cache_folder()  # Settled before any worker starts.
    Thread(target=fill_cache, name="cubes-compiler", daemon=True).start()


def prepare(levels: Collection[str]) -> None:
    if "master" in levels:
        warm_up()
        if not is_warm():
            raise NotReady("Master's engine could not be loaded. Reinstall Boardroom, or choose another level.")
