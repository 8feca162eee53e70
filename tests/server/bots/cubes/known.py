"""The reference data: move counts, and positions solved by exhaustive search."""

import csv
from pathlib import Path
from typing import NamedTuple

from boardroom_protocol.cubes.notation import pile_number
from boardroom_server.games.cubes.board import read_game

_DATA = Path(__file__).parents[3] / "data"


class Solved(NamedTuple):
    moves: list[int]
    value: str
    best_moves: set[int]


class MoveCount(NamedTuple):
    moves: list[int]
    depth: int
    expected: int


def solved_positions() -> list[Solved]:
    return [
        Solved(read_game(row["moves"]), row["value"], {pile_number(name) for name in row["best_moves"].split()})
        for row in _rows("cubes-solved.tsv")
    ]


def move_counts(most_depth: int) -> list[MoveCount]:
    counts = [
        MoveCount(read_game(row["moves"]), int(row["depth"]), int(row["count"])) for row in _rows("cubes-perft.tsv")
    ]
    return [count for count in counts if count.depth <= most_depth]


def _rows(name: str) -> list[dict[str, str]]:
    return list(csv.DictReader((_DATA / name).read_text().splitlines(), delimiter="\t"))
