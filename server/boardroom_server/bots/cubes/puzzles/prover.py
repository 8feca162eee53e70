"""Proves wins in so many moves, against every defence. Master's solver says who wins, but not how soon."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from boardroom_server.bots.cubes.position import BOARD, FIELD_COUNT, LAYERS, LINES_THROUGH, Position, fields_of
from boardroom_server.games.cubes.board import LINES

_FLOOR = LAYERS[0]
_LINES_THROUGH = {1 << field: LINES_THROUGH[field] for field in range(FIELD_COUNT)}
_NODES_BETWEEN_LOOKS = 256


class GaveUp(Exception):
    """The prover has used up its nodes, or was told to stop."""


class Prover:
    """A win in n is n cubes of the winner's, the last of which completes a line. No position may hold a line yet.

    The search passes bare integers, since building a `Position` for each node would take most of its time.
    """

    def __init__(self, is_stopped: Callable[[], bool] = lambda: False) -> None:
        self.nodes, self._most_nodes = 0, float("inf")
        self._is_stopped = is_stopped
        # By position: the fewest moves that are known to win, and the most that are known not to.
        self._enough: dict[int, int] = {}
        self._too_few: dict[int, int] = {}
        self._last_escape = [0] * FIELD_COUNT

    @contextmanager
    def within(self, nodes: int) -> Iterator[None]:
        """Past so many further nodes, it raises `GaveUp`. What it has proved until then stays true."""
        self._most_nodes = self.nodes + nodes
        try:
            yield
        finally:
            self._most_nodes = float("inf")

    def wins(self, position: Position, moves: int) -> bool:
        """For the side to move."""
        return moves > 0 and self._attack(*position, _threatening(position.own, position.other), moves)

    def wins_with(self, position: Position, field: int, moves: int) -> bool:
        """`moves` counts the cube on this field too."""
        if position.own_threats >> field & 1:
            return moves > 0
        if moves < 2 or not position.safe >> field & 1:
            return False
        other, own, other_threats, own_threats = position.play(field)
        return self._no_escape(own, other, own_threats, other_threats, _threatening(own, other), moves - 1)

    def winning_fields(self, position: Position, moves: int) -> list[int]:
        return [field for field in fields_of(position.playable) if self.wins_with(position, field, moves)]

    def distance(self, position: Position, most: int) -> int | None:
        """The fewest moves in which the side to move wins, if that is at most `most`."""
        return next((moves for moves in range(1, most + 1) if self.wins(position, moves)), None)

    def _attack(self, own: int, other: int, threats: int, dangers: int, forcing: int, moves: int) -> bool:
        """`forcing` holds at least the fields on which a cube of the winner's makes a new threat."""
        taken = own | other
        playable = (taken << 16 | _FLOOR) & ~taken & BOARD
        if playable & threats:
            return True
        due = playable & dangers
        if moves == 1 or due & (due - 1):
            return False
        safe = (due or playable) & ~(dangers >> 16)
        loud = safe & (forcing | threats >> 16)
        if moves == 2:
            # A move that threatens nothing wins only if it takes the last pile on which the opponent could wait.
            waiting = playable & ~(threats >> 16)
            return self._any_wins(own, other, threats, dangers, forcing, loud if waiting & (waiting - 1) else safe, 2)
        key = own << FIELD_COUNT | other
        if self._too_few.get(key, 0) >= moves:
            return False
        if self._enough.get(key, FIELD_COUNT) <= moves:
            return True
        is_won = self._any_wins(own, other, threats, dangers, forcing, loud, moves) or self._any_wins(
            own, other, threats, dangers, forcing, safe ^ loud, moves
        )
        (self._enough if is_won else self._too_few)[key] = moves
        return is_won

    def _any_wins(self, own: int, other: int, threats: int, dangers: int, forcing: int, tried: int, moves: int) -> bool:
        while tried:
            cube = tried & -tried
            tried ^= cube
            self.nodes += 1
            if not self.nodes % _NODES_BETWEEN_LOOKS and (self.nodes > self._most_nodes or self._is_stopped()):
                raise GaveUp
            grown, new_threats, new_forcing = own | cube, threats, forcing
            for line in _LINES_THROUGH[cube]:
                if not line & other:
                    missing = line & ~grown
                    count = missing.bit_count()
                    if count == 1:
                        new_threats |= missing
                    elif count == 2:
                        new_forcing |= missing
            if self._no_escape(grown, other, new_threats, dangers & ~cube, new_forcing, moves - 1):
                return True
        return False

    def _no_escape(self, own: int, other: int, threats: int, dangers: int, forcing: int, moves: int) -> bool:
        """The defender is to move, and cannot win at once. The winner has `moves` left."""
        taken = own | other
        playable = (taken << 16 | _FLOOR) & ~taken & BOARD
        due = playable & threats
        if due & (due - 1):
            return True
        safe = (due or playable) & ~(threats >> 16)
        if not safe or moves == 1:
            return not safe and playable != 0
        while safe:
            likely = safe & self._last_escape[moves] or safe & forcing or safe
            cube = likely & -likely
            safe ^= cube
            grown, new_dangers = other | cube, dangers
            for line in _LINES_THROUGH[cube]:
                if not line & own and (missing := line & ~grown).bit_count() == 1:
                    new_dangers |= missing
            if not self._attack(own, grown, threats & ~cube, new_dangers, forcing, moves):
                if not due:
                    self._last_escape[moves] = cube
                return False
        return True


def _threatening(own: int, other: int) -> int:
    fields = 0
    for line in LINES:
        if not line & other and (line & own).bit_count() == 2:
            fields |= line & ~own
    return fields
