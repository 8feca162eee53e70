"""Wins that a person can follow: each move forces a block, until the defender has no safe move."""

from collections import deque

from boardroom_server.bots.cubes.position import Position, fields_of

# Some 30 ms. A longer way is left to the engine, which proves it without showing it.
_MOST_POSITIONS = 1000


def forcing_win(position: Position) -> tuple[int, ...]:
    """The fields of the shortest such win for the side to move, with the blocks between them, or none.

    It stops before the defender's hopeless move. The side to move must have no line to complete.
    """
    waiting: deque[tuple[Position, tuple[int, ...]]] = deque([(position, ())])
    seen = {position}
    while waiting:
        before, way = waiting.popleft()
        for field in fields_of(before.safe):
            after = before.play(field)
            if after.playable and not after.safe:
                return (*way, field)
            if after.playable & after.other_threats and len(seen) < _MOST_POSITIONS:
                (block,) = fields_of(after.safe)
                if (blocked := after.play(block)) not in seen:
                    seen.add(blocked)
                    waiting.append((blocked, (*way, field, block)))
    return ()
