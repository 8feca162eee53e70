"""Alpha-beta in plain Python: Advanced, and Master until its engine is compiled."""

import random
from collections.abc import Callable
from contextlib import suppress

from boardroom_server.bots.cubes.position import FIELD_COUNT, LAYERS, LINES_THROUGH, PILE_COUNT, Position, fields_of
from boardroom_server.bots.cubes.verdict import Value, Verdict

_WIN = 10_000
_SLOWEST_WIN = _WIN - FIELD_COUNT
# The worth of a line that only one side has cubes on, by their number.
_LINE_WORTH = (0, 2, 7, 12, 0)
# A threat that cannot be played yet. Zugzwang tends to hand over those on the third layer.
_THREAT_WORTH, _THIRD_LAYER_WORTH = 6, 22
_WHIM = 3


class _OutOfTime(Exception):
    pass


def choose(position: Position, chance: random.Random, depth: int, is_time_up: Callable[[], bool]) -> Verdict:
    """Look up to `depth` plies ahead, not counting forced blocks. There must be a safe move, and no winning one."""
    search = _Search(is_time_up)
    whims = {field: chance.randint(0, _WHIM) for field in fields_of(position.safe)}
    fields = sorted(whims, key=lambda field: (_gain(position, field) + whims[field], chance.random()), reverse=True)
    value: Value | None = None
    reached, empty = 0, FIELD_COUNT - position.cubes
    with suppress(_OutOfTime):
        while value is None and reached < (depth if len(fields) > 1 else 1):
            best = -_WIN
            for field in fields.copy():
                lead = _gain(position, field) + whims[field]
                score = -search.score(position.play(field), -lead, reached, -_WIN, -best)
                if score > best:
                    best = score
                    fields.remove(field)
                    fields.insert(0, field)
            reached += 1
            if abs(best) >= _SLOWEST_WIN:
                value = "win" if best > 0 else "loss"
            elif reached >= empty:
                value = "draw"
    return Verdict(fields[0] % PILE_COUNT, value, reached, search.nodes)


class _Search:
    def __init__(self, is_time_up: Callable[[], bool]) -> None:
        self.nodes = 0
        self._is_time_up = is_time_up

    def score(self, position: Position, lead: int, depth: int, alpha: int, beta: int) -> int:
        """`lead` is what the side to move has gained in lines since the root."""
        self.nodes += 1
        if self._is_time_up():
            raise _OutOfTime
        playable, safe = position.playable, position.safe
        if not safe:
            return position.cubes + 2 - _WIN if playable else 0
        if not playable & position.other_threats:
            if depth <= 0:
                return lead + _threats_worth(position.own_threats) - _threats_worth(position.other_threats)
            depth -= 1
        best = -_WIN
        for gain, field in sorted(((_gain(position, field), field) for field in fields_of(safe)), reverse=True):
            best = max(best, -self.score(position.play(field), -lead - gain, depth, -beta, -max(alpha, best)))
            if best >= beta:
                break
        return best


def _gain(position: Position, field: int) -> int:
    """What a cube here adds to the mover's lines, and takes from the opponent's."""
    gain = 0
    for line in LINES_THROUGH[field]:
        own, other = position.own & line, position.other & line
        if not other:
            count = own.bit_count()
            gain += _LINE_WORTH[count + 1] - _LINE_WORTH[count]
        elif not own:
            gain += _LINE_WORTH[other.bit_count()]
    return gain


def _threats_worth(threats: int) -> int:
    return _THREAT_WORTH * threats.bit_count() + _THIRD_LAYER_WORTH * (threats & LAYERS[2]).bit_count()
