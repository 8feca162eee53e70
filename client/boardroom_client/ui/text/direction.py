"""Which parts of a line run from right to left. python-bidi applies Unicode's rules; we say what belongs together."""

import re
from itertools import groupby

import regex
from bidi import get_display  # type: ignore[import-untyped]

RIGHT_TO_LEFT_MARK = "\u200f"
_ISOLATE, _END_OF_ISOLATE = "\u2067", "\u2069"
_RIGHT = r"[\p{bc=R}\p{bc=AL}]"
# Words that run right to left, up to the next Latin letter or a sign that we put between things.
_PHRASE = rf"{_RIGHT}(?:[^\p{{bc=L}}·→–:()]*{_RIGHT})?(?:[\p{{M}}\p{{bc=EN}}\u200c\u200d…]| ?\p{{bc=AN}})*"
_OUR_WORDING = r"\b[a-z]+\b|[·→]|:$"


def starts_from_right(text: str) -> bool:
    return not text.isascii() and bool(regex.match(rf"\P{{bc=L}}*?{_RIGHT}", text))


def is_read_from_right(text: str) -> bool:
    """Unicode goes by the first letter, but many of our English sentences begin with somebody's name."""
    if not starts_from_right(text):
        return False
    ours = len(regex.findall(_OUR_WORDING, text))
    return not ours or len(regex.findall(rf"{_RIGHT}\S*", text)) > 3 + 2 * ours


def levels(text: str, *, from_right: bool, isolates_names: bool) -> list[int]:
    """One for each character; the odd ones run right to left. An isolated name pulls no number to its other side."""
    if not from_right and (text.isascii() or not regex.search(rf"{_RIGHT}|\p{{bc=AN}}", text)):
        return [0] * len(text)
    marked = text
    if isolates_names and not from_right:
        marked = regex.sub(_PHRASE, rf"{_ISOLATE}\g<0>{_END_OF_ISOLATE}", text)
    # The library tells its levels only in this report, one for each byte. pyproject.toml bounds its version.
    report = str(get_display(marked, base_dir="R" if from_right else "L", debug=True))
    of_bytes = re.findall(r"Level\(\s*(\d+)", report.rpartition("levels:")[2])
    found, offset = [], 0
    for char in marked:
        if char not in (_ISOLATE, _END_OF_ISOLATE):
            found.append(int(of_bytes[offset]))
        offset += len(char.encode())
    return found


def left_to_right(run_levels: list[int]) -> list[int]:
    """The numbers of the runs, in the order in which they are seen."""
    order = list(range(len(run_levels)))
    for level in range(max(run_levels, default=0), 0, -1):
        turns = [each >= level for each in run_levels]
        stretches = [(is_in, list(runs)) for is_in, runs in groupby(order, turns.__getitem__)]
        order = [run for is_in, runs in stretches for run in (reversed(runs) if is_in else runs)]
    return order
