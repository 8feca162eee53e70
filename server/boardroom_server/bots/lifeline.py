"""How a child process learns that its parent has ended, however that came about."""

import os
import sys
from collections.abc import Callable
from threading import Thread
from typing import BinaryIO


def take_standard_input() -> BinaryIO:
    """Under another descriptor, because on Windows a read that waits on the usual one keeps numpy from loading."""
    pipe = os.fdopen(os.dup(sys.stdin.fileno()), "rb")
    with open(os.devnull, "rb") as nothing:  # noqa: PTH123
        os.dup2(nothing.fileno(), sys.stdin.fileno())
    return pipe


def end_with_parent(wait_for_parent: Callable[[], object]) -> None:
    """Ends this process, whatever it is doing, once that call returns."""

    def watch() -> None:
        wait_for_parent()
        os._exit(1)

    Thread(target=watch, daemon=True).start()
