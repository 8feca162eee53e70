"""A pile is a letter, left to right, and a digit, front to back. A game is its piles, joined by spaces."""

import re

from boardroom_protocol.cubes import messages
from boardroom_protocol.refusals import Code, Refusal
from boardroom_protocol.text import quoted

SIDE = 4
LETTERS = "abcd"
PILES = tuple(f"{letter}{row + 1}" for row in range(SIDE) for letter in LETTERS)
_NUMBERS = {name: number for number, name in enumerate(PILES)}


def pile_number(name: str) -> int:
    number = _NUMBERS.get(name.strip().lower())
    if number is None:
        raise Refusal(Code.ILLEGAL_MOVE, messages.NO_SUCH_PILE(given=quoted(name)))
    return number


def split_moves(text: str) -> list[str]:
    """Move numbers such as "12." are left out."""
    return re.sub(r"(?<!\w)\d+\.|[,;\ufeff]", " ", text).split()
