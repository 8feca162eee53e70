"""How a child process learns that its parent has ended, however that came about."""

import os
from collections.abc import Callable
from threading import Thread


def end_with_parent(wait_for_parent: Callable[[], object]) -> None:
    """Ends this process, whatever it is doing, once that call returns."""

    def watch() -> None:
        wait_for_parent()
        os._exit(1)

    Thread(target=watch, daemon=True).start()
