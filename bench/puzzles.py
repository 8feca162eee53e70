"""The processor time of the puzzles' verdicts, and of searching a game for missed wins: python -m bench.puzzles"""

import random
import statistics
import time
from collections import defaultdict
from threading import Event

import typer

from boardroom_protocol.cubes.notation import PILES
from boardroom_server.bots.cubes.puzzles.work import work_on
from boardroom_server.bots.puzzle_work import Judging, PastMove, PuzzleWork, Searching
from boardroom_server.games.cubes.puzzles import CubesPuzzles, Task
from tools.make_puzzles.candidates import bots_game


def measure(games: int = 100) -> None:
    seconds, found = defaultdict(list), 0

    def timed(work: PuzzleWork):
        began = time.process_time()
        return work_on(work, Event()), time.process_time() - began

    for puzzle in (puzzle for _, puzzles in CubesPuzzles().sets() for puzzle in puzzles):
        for pile in puzzle.task.start.open_piles:
            judgement, took = timed(Judging(puzzle, ({"type": "drop", "pile": pile},)))
            seconds["a wrong first move" if judgement.verdict.outcome == "wrong" else "the right one"].append(took)
        seconds["the solution"].append(timed(Judging(puzzle, help="solution"))[1])
    for number in range(games):
        names = [PILES[pile] for pile in bots_game(random.Random(f"bench {number}"))]
        tasks = [(Task(tuple(names[:at]), 1), names[at]) for at in range(number % 2, len(names), 2)]
        moves = tuple(PastMove(task.view_of(task.start), {"type": "drop", "pile": pile}) for task, pile in tasks)
        missed, took = timed(Searching(moves))
        seconds["searching one side of a game"].append(took)
        found += len(missed.puzzles)
    for name, times in seconds.items():
        median, longest = statistics.median(times) * 1000, max(times) * 1000
        print(f"{name}: median {median:.0f} ms, longest {longest:.0f} ms, of {len(times)}")
    print(f"{found} missed wins in {games} games")


if __name__ == "__main__":
    typer.run(measure)
