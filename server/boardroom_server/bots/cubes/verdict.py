from typing import Literal, NamedTuple, TypeAlias

Value: TypeAlias = Literal["win", "draw", "loss"]


class Verdict(NamedTuple):
    """The pile to play, and what is proved for the side to move. `depth` is in plies."""

    move: int
    value: Value | None
    depth: int
    nodes: int
