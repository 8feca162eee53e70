"""A child's standard input: a pipe that closes when its parent ends, however that comes about."""

import os
import sys
from typing import BinaryIO


def take_standard_input() -> BinaryIO:
    """Under another descriptor, because on Windows a read that waits on the usual one keeps numpy from loading."""
    pipe = os.fdopen(os.dup(sys.stdin.fileno()), "rb")
    with open(os.devnull, "rb") as nothing:  # noqa: PTH123
        os.dup2(nothing.fileno(), sys.stdin.fileno())
    return pipe
