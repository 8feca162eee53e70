"""What is loaded once for all the forked commands, and how each of them begins."""

import gc
import importlib
import io
import multiprocessing
import os
import sys
from contextlib import redirect_stderr, suppress

from boardroom_server.bots import arena  # noqa: F401
from boardroom_server.cli import serve
from boardroom_server.cli.main import main
from boardroom_server.cluster import node  # noqa: F401
from boardroom_server.games.conquest.board import unpack_board
from boardroom_server.maps.drawing import finishing  # noqa: F401
from boardroom_server.maps.library import MapLibrary, built_in_names, packed_map
from boardroom_server.store import moving  # noqa: F401
from tests.support.shortcuts import forking  # noqa: F401
from tests.support.shortcuts.quick_bots import QuickBots

# pytest is among them because multiprocessing runs the script that started the tests in each child.
for module in ("pytest", "uvloop", "zeroconf.asyncio", "rich.progress", "chardet"):
    importlib.import_module(module)
for name in built_in_names():
    unpack_board(packed_map(name))
    MapLibrary().preview(name)
# typer imports more when it first reads a value.
sys.argv = ["boardroom-server", "serve", "--port", "none"]
with suppress(SystemExit), redirect_stderr(io.StringIO()):
    main()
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
