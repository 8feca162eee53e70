"""The Master of another checkout, in a child process. This file is the child too, so it imports little of ours."""

import hashlib
import os
import pickle
import subprocess
import sys
from functools import cache
from pathlib import Path
from threading import Event
from typing import Any

import msgspec
import platformdirs

import boardroom_server
from boardroom_protocol.conquest import GAME
from boardroom_server.bots.catalogue import BOTS
from boardroom_server.bots.engines.cache import CACHE_VARIABLE
from boardroom_server.bots.question import Question


@cache
def start(checkout: Path) -> subprocess.Popen[bytes]:
    """Returns once its engine is ready. The child ends when its input closes."""
    engines = platformdirs.user_cache_path("boardroom-bench") / hashlib.sha256(bytes(checkout)).hexdigest()[:16]
    paths = os.pathsep.join(str(checkout / part) for part in ("server", "protocol", "client"))
    environment = os.environ | {"PYTHONPATH": paths, "PYTHONDONTWRITEBYTECODE": "1", CACHE_VARIABLE: str(engines)}
    child = subprocess.Popen([sys.executable, __file__], stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=environment)
    if not Path(pickle.load(child.stdout)).is_relative_to(checkout):
        raise SystemExit(f"{checkout} is not a checkout of Boardroom.")
    return child


def ask(checkout: Path, question: Question) -> dict[str, Any]:
    child = start(checkout)
    pickle.dump(msgspec.to_builtins(question, builtin_types=(bytes,)) | {"level": "master"}, child.stdin)
    child.stdin.flush()
    return pickle.load(child.stdout)


def serve() -> None:
    def tell(message: object) -> None:
        pickle.dump(message, sys.stdout.buffer)
        sys.stdout.buffer.flush()

    BOTS[GAME].prepare(["master"])
    tell(boardroom_server.__file__)
    while sys.stdin.buffer.peek(1):
        # Converting drops the fields that this checkout does not know.
        question = msgspec.convert(pickle.load(sys.stdin.buffer), Question, builtin_types=(bytes,))
        tell(msgspec.to_builtins(BOTS[GAME].choose(question, Event())))


if __name__ == "__main__":
    serve()
