"""Master's opinion of one position, and of the move that was played in it."""

import time
from threading import Event

from boardroom_protocol.cubes.events import Ending
from boardroom_protocol.cubes.notation import PILES, pile_number
from boardroom_protocol.cubes.views import Appraisal, Judged, View
from boardroom_server.bots.cubes.blunders import OPPOSITE, judged
from boardroom_server.bots.cubes.engine import COMPILER
from boardroom_server.bots.cubes.explaining import Proofs, explain_mistake, explain_position
from boardroom_server.bots.cubes.forcing import forcing_win
from boardroom_server.bots.cubes.levels import think
from boardroom_server.bots.cubes.position import pile_of, position_after
from boardroom_server.bots.question import NotReady

SECONDS = 0.3
_LOADING_SECONDS = 5.0
_SCORES = {"win": 1.0, "draw": 0.5, "loss": 0.0}


def opinion(view: View, seed: int, stop: Event) -> Appraisal:
    if view.result is not None and view.result.reason != Ending.RESIGNED:
        value = "draw" if view.result.winner is None else "loss"
        return Appraisal(view.moves, _SCORES[value], value)
    position = position_after(view.moves)
    # The engine may choose another win than the one that the explanation shows.
    if not position.playable & position.own_threats and (way := forcing_win(position)):
        return Appraisal(view.moves, _SCORES["win"], "win", pile_of(way[0]))
    _wait_for_the_engine(stop)
    verdict = think([pile_number(name) for name in view.moves], "master", SECONDS, seed, stop)
    score = min(1.0, max(0.0, verdict.estimate)) if verdict.value is None else _SCORES[verdict.value]
    return Appraisal(view.moves, score, verdict.value, PILES[verdict.move])


def explained(step: int, appraisal: Appraisal, later: Judged | None, played: str | None, you: int | None) -> Judged:
    """`later` is the position that the move led to."""
    if appraisal.best is None:
        return judged(step, appraisal, later, played, you)
    position, explanation = position_after(appraisal.moves), None
    if later is not None and played is not None:
        proofs = Proofs(appraisal.value, OPPOSITE.get(later.value), appraisal.best, later.best)
        explanation = explain_mistake(position, played, you, proofs)
    explanation = explanation or explain_position(position, you)
    return judged(step, appraisal, later, played, you, explanation, is_forced=position.safe.bit_count() == 1)


def _wait_for_the_engine(stop: Event) -> None:
    """Without it, Master has no estimate."""
    COMPILER.start()
    deadline = time.monotonic() + _LOADING_SECONDS
    while not COMPILER.is_ready:
        if stop.wait(0.02) or time.monotonic() > deadline:
            raise NotReady("Master's engine is still loading. The first time, that takes a minute.")
