"""Two Cubes engines against each other: python -m bench.cubes_match "COMMAND" "COMMAND"

An engine is any command that speaks the lines of `boardroom-server analyse --json`. Each random opening is played
twice, with the sides exchanged. Only one engine of a pair thinks at a time, so a job takes one core.
"""

import json
import math
import random
import shlex
import statistics
import subprocess
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from typing import Annotated

import typer

from boardroom_protocol.cubes.notation import PILES, pile_number
from boardroom_server.games.cubes.board import Board

_Z_95 = 1.96


@dataclass(frozen=True)
class Thought:
    nodes: int
    seconds: float


class Engine:
    def __init__(self, command: str) -> None:
        self.thoughts: list[Thought] = []
        self._process = subprocess.Popen(shlex.split(command), stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
        self.choose([])  # Starting up is not thinking.
        self.thoughts.clear()

    def choose(self, piles: list[int]) -> int:
        assert self._process.stdin
        assert self._process.stdout
        started = time.perf_counter()
        print(*(PILES[pile] for pile in piles), file=self._process.stdin, flush=True)
        answer = json.loads(self._process.stdout.readline())
        self.thoughts.append(Thought(answer["nodes"], time.perf_counter() - started))
        return pile_number(answer["move"])

    def close(self) -> None:
        self._process.communicate()


def first_players_score(opening: list[int], players: tuple[Engine, Engine]) -> float:
    board, piles = Board(), []
    while not board.completed and not board.is_full:
        pile = opening[len(piles)] if len(piles) < len(opening) else players[board.turn].choose(piles)
        board.check_room(pile)
        board = board.with_cube(pile)
        piles.append(pile)
    return board.turn if board.completed else 0.5


def play_pairs(
    commands: tuple[str, str], openings: list[list[int]]
) -> tuple[list[tuple[float, float]], list[list[Thought]]]:
    with closing(Engine(commands[0])) as ours, closing(Engine(commands[1])) as theirs:
        pairs = [
            (first_players_score(opening, (ours, theirs)), 1 - first_players_score(opening, (theirs, ours)))
            for opening in openings
        ]
    return pairs, [ours.thoughts, theirs.thoughts]


def report_score(pairs: list[tuple[float, float]]) -> None:
    # The two games of an opening are not independent, so the interval is taken over pairs.
    means = [statistics.mean(pair) for pair in pairs]
    score, margin = statistics.mean(means), _Z_95 * statistics.stdev(means) / math.sqrt(len(means))
    if score in (0, 1):  # A clean sweep has no spread to go by, so this is Wilson's bound.
        margin = _Z_95**2 / (len(means) + _Z_95**2)
    results = Counter(result for pair in pairs for result in pair)
    as_first, as_second = (statistics.mean(results) for results in zip(*pairs, strict=True))
    print(
        f"{score:.1%} (95% interval {max(0, score - margin):.1%} to {min(1, score + margin):.1%}): "
        f"{results[1]} won, {results[0.5]} drawn, {results[0]} lost; "
        f"{as_first:.1%} moving first, {as_second:.1%} moving second"
    )


def report_speed(command: str, thoughts: list[Thought]) -> None:
    seconds = [thought.seconds for thought in thoughts]
    print(
        f"{command}: {sum(thought.nodes for thought in thoughts) / sum(seconds):,.0f} nodes a second; "
        f"a move takes {statistics.mean(seconds):.3f} s on average, {max(seconds):.3f} s at most"
    )


def match(
    engine: str,
    opponent: str,
    games: Annotated[int, typer.Option(min=4)] = 200,
    opening_moves: Annotated[int, typer.Option(min=0, max=4)] = 4,
    seed: int = 0,
    jobs: Annotated[int, typer.Option(min=1)] = 1,
) -> None:
    chance = random.Random(seed)
    openings = [chance.choices(range(len(PILES)), k=opening_moves) for _ in range(games // 2)]
    with ThreadPoolExecutor(jobs) as pool:
        shares = list(pool.map(partial(play_pairs, (engine, opponent)), [openings[job::jobs] for job in range(jobs)]))
    report_score([pair for pairs, _ in shares for pair in pairs])
    for side, command in enumerate((engine, opponent)):
        report_speed(command, [thought for _, thoughts in shares for thought in thoughts[side]])


if __name__ == "__main__":
    typer.run(match)
