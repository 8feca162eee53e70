from typing import Literal, NamedTuple, TypeAlias

Value: TypeAlias = Literal["win", "draw", "loss"]


class Verdict(NamedTuple):
    """The pile to play, and what is proved for the side to move. `depth` is in plies.

    `estimate` runs from 0, lost, to 1, won. Only the compiled engine has one.
    """

    move: int
    value: Value | None
    depth: int
    nodes: int
    estimate: float = 0.5
