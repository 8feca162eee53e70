"""What is loaded once for all the forked commands, and how each of them begins."""

import gc
import multiprocessing
import os
import sys

import pytest  # noqa: F401  multiprocessing runs the script that started the tests in each child.
import uvloop  # noqa: F401

from boardroom_server.cli import serve
from boardroom_server.cli.main import main
from boardroom_server.maps.drawing import finishing  # noqa: F401
from boardroom_server.maps.shelf import built_in_names, packed_map
from tests.support.shortcuts import forking  # noqa: F401
from tests.support.shortcuts.quick_bots import QuickBots

for name in built_in_names():
    packed_map(name)
serve.BotPool = QuickBots
gc.freeze()


def run(arguments, streams, environment, folder, umask):
    multiprocessing.current_process().daemon = False  # The arena has children.
    os.chdir(folder)
    os.umask(umask)
    os.environ.clear()
    os.environ.update(environment)
    for number, stream in enumerate(streams):
        os.dup2(stream.fileno(), number)
        stream.close()
    encoding = environment.get("PYTHONIOENCODING")
    sys.stdin = os.fdopen(0, encoding=encoding, closefd=False)
    sys.stdout = os.fdopen(1, "w", encoding=encoding, closefd=False)
    sys.stderr = os.fdopen(2, "w", 1, encoding=encoding, errors="backslashreplace", closefd=False)
    sys.argv = ["boardroom-server", *arguments]
    main()
