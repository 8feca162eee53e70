"""Where a text may be cut."""

import re
from itertools import accumulate

import regex

CLUSTER = regex.compile(r"\X")


def cuts(text: str) -> list[int]:
    """Where the text may be parted without tearing a letter from its marks, both ends included."""
    return [0, *accumulate(map(len, CLUSTER.findall(text)))]


def ending_of(text: str) -> str:
    """What must outlast a shortening: the number that tells equal names apart, and a speaker's colon."""
    return found.group() if (found := re.search(r" \d{1,3}:?$|:$", text)) else ""
