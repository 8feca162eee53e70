"""Master's opinion of a position, for the review of a game."""

import time
from threading import Event

from boardroom_protocol.codec import convert
from boardroom_protocol.cubes.events import Ending
from boardroom_protocol.cubes.notation import PILES, pile_number
from boardroom_protocol.cubes.views import Appraisal, View
from boardroom_server.bots.cubes.engine import COMPILER
from boardroom_server.bots.cubes.levels import think
from boardroom_server.bots.question import NotReady, Question

SECONDS = 0.3
_LOADING_SECONDS = 5.0
_SCORES = {"win": 1.0, "draw": 0.5, "loss": 0.0}


def appraise(question: Question, stop: Event) -> Appraisal:
    view = convert(question.view, View, "view")
    if view.result is not None and view.result.reason != Ending.RESIGNED:
        value = "draw" if view.result.winner is None else "loss"
        return Appraisal(view.moves, _SCORES[value], value)
    _wait_for_the_engine(stop)
    verdict = think([pile_number(name) for name in view.moves], "master", SECONDS, question.seed, stop)
    score = verdict.estimate if verdict.value is None else _SCORES[verdict.value]
    return Appraisal(view.moves, score, verdict.value, PILES[verdict.move])


def _wait_for_the_engine(stop: Event) -> None:
    """Without it, Master has no estimate."""
    COMPILER.start()
    deadline = time.monotonic() + _LOADING_SECONDS
    while not COMPILER.is_ready:
        if stop.wait(0.02) or time.monotonic() > deadline:
            raise NotReady("Master's engine is still loading. The first time, that takes a minute.")
