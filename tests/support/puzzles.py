"""Puzzles and games whose answers the tests know."""

import csv

from boardroom_server.games.cubes.puzzles import SHIPPED

ROWS = list(csv.DictReader(SHIPPED.read_text("utf-8").splitlines(), delimiter="\t"))
# The first player has a1, b1 and c1, plays a4 instead of d1, and loses to the line a2 to d2.
MISSED_LINE = "a1 a2 b1 b2 c1 c2 a4 d2"


def first_of(win_in):
    """Its number, its moves and its first move."""
    number, row = next((number, row) for number, row in enumerate(ROWS, 1) if row["win_in"] == str(win_in))
    return number, row["moves"].split(), row["first"]


def drops(*piles):
    return [{"type": "drop", "pile": pile} for pile in piles]


async def play(wires, moves):
    for number, drop in enumerate(drops(*moves.split())):
        await wires[number % 2].act(drop, seat=number % 2)
