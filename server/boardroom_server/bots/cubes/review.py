"""Master's review of a game. It goes backwards: what is proved about the end helps with the middle."""

import time
from threading import Event

from msgspec.structs import replace

from boardroom_protocol.codec import convert
from boardroom_protocol.cubes.events import Ending
from boardroom_protocol.cubes.notation import PILES, pile_number
from boardroom_protocol.cubes.views import Appraisal, GameReview, View
from boardroom_server.bots.cubes.blunders import judged, verdict_on
from boardroom_server.bots.cubes.engine import COMPILER
from boardroom_server.bots.cubes.levels import think
from boardroom_server.bots.question import NotReady, Question, Reviewing

SECONDS = 0.3
_LOADING_SECONDS = 5.0
_SCORES = {"win": 1.0, "draw": 0.5, "loss": 0.0}


def appraise(question: Question, reviewing: Reviewing, stop: Event) -> Appraisal:
    appraisal, game = _opinion(question, stop), GameReview(next_step=reviewing.last_step)
    if reviewing.so_far is not None:
        game = convert(reviewing.so_far, Appraisal, "review").game or game
    return replace(appraisal, game=_grown(game, appraisal, reviewing) if reviewing.step == game.next_step else game)


def _grown(game: GameReview, appraisal: Appraisal, reviewing: Reviewing) -> GameReview:
    """A step whose position was taken back, or in which no cube fell, adds nothing."""
    step, moves, line, cubes = reviewing.step, game.moves, game.positions, len(appraisal.moves)
    if not line:
        moves, line = appraisal.moves, (judged(step, appraisal, None, None, reviewing.you),)
    elif cubes == line[0].cubes - 1:
        line = (judged(step, appraisal, line[0], moves[cubes], reviewing.you), *line)
    if line[0].cubes and step:
        return GameReview(moves, line, next_step=step - 1)
    return GameReview(moves, line, verdict=verdict_on(line))


def _opinion(question: Question, stop: Event) -> Appraisal:
    view = convert(question.view, View, "view")
    if view.result is not None and view.result.reason != Ending.RESIGNED:
        value = "draw" if view.result.winner is None else "loss"
        return Appraisal(view.moves, _SCORES[value], value)
    _wait_for_the_engine(stop)
    verdict = think([pile_number(name) for name in view.moves], "master", SECONDS, question.seed, stop)
    score = min(1.0, max(0.0, verdict.estimate)) if verdict.value is None else _SCORES[verdict.value]
    return Appraisal(view.moves, score, verdict.value, PILES[verdict.move])


def _wait_for_the_engine(stop: Event) -> None:
    """Without it, Master has no estimate."""
    COMPILER.start()
    deadline = time.monotonic() + _LOADING_SECONDS
    while not COMPILER.is_ready:
        if stop.wait(0.02) or time.monotonic() > deadline:
            raise NotReady("Master's engine is still loading. The first time, that takes a minute.")
