"""Finds the wins that a player let go in a finished game."""

from collections.abc import Iterable
from contextlib import suppress
from itertools import takewhile

from boardroom_protocol.codec import convert
from boardroom_protocol.cubes import intents
from boardroom_protocol.cubes.notation import pile_number
from boardroom_protocol.cubes.views import View
from boardroom_server.bots.cubes.position import position_after
from boardroom_server.bots.cubes.puzzles.prover import GaveUp, Prover
from boardroom_server.bots.puzzle_work import PastMove
from boardroom_server.games.cubes.game import Cubes
from boardroom_server.games.cubes.puzzles import Task

LONGEST_WIN = 5
MOST_A_GAME = 3
# About a tenth of a second. A position that needs more is left out.
_NODES_A_POSITION = 40_000
# Take-backs can add positions, and a search that overran its worker's deadline would be tried again for ever.
_NODES_A_GAME = 600_000


def missed_wins(moves: Iterable[PastMove], prover: Prover) -> list[Task]:
    """The shortest, in the order of the game. A win that stayed on the board for several turns counts once."""
    missed: list[tuple[set[int], Task]] = []
    for move in takewhile(lambda _: prover.nodes < _NODES_A_GAME, moves):
        intent, names = Cubes.intents.read(move.intent), convert(move.view, View, "view").moves
        if not isinstance(intent, intents.Drop):
            continue
        position = position_after(names)
        with suppress(GaveUp), prover.within(_NODES_A_POSITION):
            win_in, field = prover.distance(position, LONGEST_WIN), position.top_of(pile_number(intent.pile))
            # A move that wins one move later is slow, but has missed nothing. Overlooking a line of four has.
            if win_in and not prover.wins_with(position, field, win_in + (win_in > 1)):
                task = Task(names, win_in, intent.pile.strip().lower())
                missed.append((set(prover.winning_fields(position, win_in)), task))
    kept, used = list[Task](), set[int]()
    for fields, task in sorted(missed, key=lambda each: (each[1].win_in, len(each[0]))):
        if used.isdisjoint(fields):
            kept.append(task)
            used |= fields
    return sorted(kept[:MOST_A_GAME], key=lambda task: len(task.moves))
