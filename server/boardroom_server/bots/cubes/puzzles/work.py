"""What a worker does for the puzzles of Cubes."""

from threading import Event

from boardroom_protocol.refusals import Refusal
from boardroom_server.bots.cubes.puzzles.judging import Try
from boardroom_server.bots.cubes.puzzles.missed import missed_wins
from boardroom_server.bots.cubes.puzzles.prover import Prover
from boardroom_server.bots.puzzle_work import Found, Judgement, PuzzleWork, Searching
from boardroom_server.games.cubes.puzzles import task_of


def work_on(work: PuzzleWork, stop: Event) -> Judgement | Found:
    """Once `stop` is set it ends early, by an exception or with an answer that is of no use."""
    prover = Prover(stop.is_set)
    if isinstance(work, Searching):
        return Found(tuple(task.puzzle for task in missed_wins(work.moves, prover)))
    try:
        return Judgement(Try(task_of(work.puzzle), prover).verdict(work.moves, work.help))
    except Refusal as refusal:
        return Judgement(illegal=refusal.text)
