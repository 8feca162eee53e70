"""The best moves of both sides in a position that is won in so many moves, and the idea of a winning move."""

from enum import StrEnum

from boardroom_server.bots.cubes.position import LINES_THROUGH, PILE_COUNT, Position, fields_of
from boardroom_server.bots.cubes.puzzles.prover import Prover

# Further from the end, counting the winning replies to each defence would take seconds.
_REPLIES_COUNTED_UP_TO = 4


class Idea(StrEnum):
    COMPLETE = "complete"
    BLOCK = "block"
    TWO_THREATS = "two_threats"
    THREAT_ON_THREAT = "threat_on_threat"
    FORCE = "force"
    WAIT = "wait"
    PREPARE = "prepare"


def idea_of(position: Position, field: int) -> Idea:
    """What a winning move does."""
    if position.own_threats >> field & 1:
        return Idea.COMPLETE
    after = position.play(field)
    due = after.playable & after.other_threats
    if due.bit_count() > 1:
        return Idea.TWO_THREATS
    if due << PILE_COUNT & after.other_threats:
        return Idea.THREAT_ON_THREAT
    if position.other_threats >> field & 1:
        return Idea.BLOCK
    if due:
        return Idea.FORCE
    return Idea.PREPARE if after.safe else Idea.WAIT


def fastest_win(prover: Prover, position: Position, moves: int) -> int:
    """The side to move must have a win in `moves`. Returns the field."""
    fields = sorted(fields_of(position.playable), key=lambda field: not is_forcing(position, field))
    return next(
        field for fewest in range(1, moves + 1) for field in fields if prover.wins_with(position, field, fewest)
    )


def longest_defence(prover: Prover, position: Position, moves: int) -> int:
    """The side to move loses within `moves` of the other's. Of equally long defences, it leaves the fewest wins."""
    fields = natural_order(position)
    for held in range(1, moves + 1):
        if len(fields) == 1:
            break
        longer = [field for field in fields if held < moves and not prover.wins(position.play(field), held)]
        if not longer and 1 < held <= _REPLIES_COUNTED_UP_TO:
            return min(fields, key=lambda field: len(prover.winning_fields(position.play(field), held)))
        if not longer:
            break
        fields = longer
    return fields[0]


def natural_order(position: Position) -> list[int]:
    """The playable fields, those first that a person would try first: blocks, then fields on the other's lines."""

    def appeal(field: int) -> tuple[int, int]:
        lines = (line for line in LINES_THROUGH[field] if not line & position.own)
        return position.other_threats >> field & 1, sum((line & position.other).bit_count() ** 2 for line in lines)

    return sorted(fields_of(position.playable), key=appeal, reverse=True)


def is_forcing(position: Position, field: int) -> bool:
    after = position.play(field)
    return bool(after.playable & after.other_threats)


def main_line(prover: Prover, position: Position, moves: int) -> list[int]:
    """The fields of both sides, up to the winning cube."""
    line = []
    for left in range(moves, 0, -1):
        line.append(field := fastest_win(prover, position, left))
        if position.own_threats >> field & 1:
            break
        position = position.play(field)
        line.append(field := longest_defence(prover, position, left - 1))
        position = position.play(field)
    return line
