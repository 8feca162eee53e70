"""Master's review of a game. It goes backwards: what is proved about the end helps with the middle."""

from threading import Event

from msgspec.structs import replace

from boardroom_protocol.codec import convert
from boardroom_protocol.cubes.views import Appraisal, GameReview, Trial, View
from boardroom_server.bots.cubes import trial
from boardroom_server.bots.cubes.blunders import verdict_on
from boardroom_server.bots.cubes.opinion import explained, opinion
from boardroom_server.bots.question import Question, Reviewing


def appraise(question: Question, reviewing: Reviewing, stop: Event) -> Appraisal | Trial:
    view, game = convert(question.view, View, "view"), GameReview(next_step=reviewing.last_step)
    if reviewing.is_trial:
        return trial.answer(view, reviewing.you, question.seed, stop)
    if reviewing.known is None:
        appraisal = opinion(view, question.seed, stop)
    else:
        appraisal = convert(reviewing.known, Appraisal, "review")
    if reviewing.so_far is not None:
        game = convert(reviewing.so_far, Appraisal, "review").game or game
    return replace(appraisal, game=_grown(game, appraisal, reviewing) if reviewing.step == game.next_step else game)


def _grown(game: GameReview, appraisal: Appraisal, reviewing: Reviewing) -> GameReview:
    """A step whose position was taken back, or in which no cube fell, adds nothing."""
    step, moves, line, cubes = reviewing.step, game.moves, game.positions, len(appraisal.moves)
    if not line:
        moves, line = appraisal.moves, (explained(step, appraisal, None, None, reviewing.you),)
    elif cubes == line[0].cubes - 1:
        line = (explained(step, appraisal, line[0], moves[cubes], reviewing.you), *line)
    if line[0].cubes and step:
        return GameReview(moves, line, next_step=step - 1)
    return GameReview(moves, line, verdict=verdict_on(line))
