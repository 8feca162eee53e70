"""Master's answer to a move that somebody tries in a review."""

from functools import reduce
from threading import Event

from boardroom_protocol.cubes import intents, messages
from boardroom_protocol.cubes.views import Judged, Trial, View
from boardroom_protocol.words import Text
from boardroom_server.bots.cubes.blunders import OPPOSITE, standing
from boardroom_server.bots.cubes.explaining import Proofs, colour_of, explain_mistake, explain_position
from boardroom_server.bots.cubes.opinion import opinion
from boardroom_server.bots.cubes.position import position_after
from boardroom_server.games.cubes import rules
from boardroom_server.games.cubes.game import Cubes
from boardroom_server.games.cubes.state import State


def answer(view: View, you: int | None, seed: int, stop: Event) -> Trial:
    """The last of the view's moves is the one that is tried."""
    moves, seat = view.moves, 1 - view.turn
    reply = opinion(view, seed, stop)
    score, value = 1 - reply.score, OPPOSITE.get(reply.value)
    if reply.best is None:
        return Trial(view, score, value, sentences=(_ending(view, you),))
    after = _view_after((*moves, reply.best))
    if after.result is not None and after.result.draw:  # A busy engine may not have proved even that.
        score, value = 0.5, "draw"
    # Whether there was a better move is not known, so only what can be shown on the board is blamed.
    explanation = explain_mistake(position_after(moves[:-1]), moves[-1], you, Proofs(after=value))
    if after.result is None:
        explanation = explanation or explain_position(position_after(after.moves), you)
    outcome = _ending(after, you) if after.result else standing(Judged(0, seat, score, value, you=you))
    sentences = (messages.MASTER_ANSWERS(played=moves[-1], pile=reply.best), outcome)
    return Trial(after, score, value, reply.best, sentences, explanation)


def _ending(view: View, you: int | None) -> Text:
    if view.result is None or view.result.winner is None:
        return messages.BOARD_FULL()
    return messages.TRIAL_WON(colour=colour_of(view.result.winner, you))


def _view_after(moves: tuple[str, ...]) -> View:
    state = reduce(rules.after_drop, map(intents.Drop, moves), State())
    return Cubes().view(state, (), None)
