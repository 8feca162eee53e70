"""boardroom-server serve: puts the parts together, and takes them apart in order."""

import asyncio
import errno
import gc
import logging
import os
import signal
import socket
import sys
import threading
from contextlib import AsyncExitStack, suppress
from pathlib import Path
from typing import Annotated

import typer

from boardroom_protocol import DEFAULT_PORT
from boardroom_protocol.links import Link
from boardroom_protocol.local import ADDRESS_FILE, EXIT_PORT_IN_USE, READY_PREFIX
from boardroom_server.bots.catalogue import BOTS
from boardroom_server.bots.pool import BotPool
from boardroom_server.cli import data_folder
from boardroom_server.cli.failure import Failure
from boardroom_server.games.catalogue import GAMES
from boardroom_server.net.listener import listening
from boardroom_server.store.journal import CannotOpen
from boardroom_server.store.sqlite import SqliteJournal
from boardroom_server.tables.autopilot import Timing
from boardroom_server.tables.hall import Hall

_WANTED_DESCRIPTORS = 65_536


def serve(
    host: Annotated[
        str, typer.Option(envvar="BOARDROOM_HOST", help="The address to listen on; 0.0.0.0 is all of them.")
    ] = "127.0.0.1",
    port: Annotated[
        int, typer.Option(envvar="BOARDROOM_PORT", min=0, max=65535, help="0 picks a free one.")
    ] = DEFAULT_PORT,
    data: Annotated[Path | None, typer.Option(envvar="BOARDROOM_DATA", help="The folder for the games.")] = None,
    database: Annotated[
        str | None,
        typer.Option(envvar="BOARDROOM_DATABASE", help="sqlite:///FILE, instead of the folder's own."),
    ] = None,
    no_rate_limits: Annotated[
        bool, typer.Option("--no-rate-limits", envvar="BOARDROOM_NO_RATE_LIMITS", help="For load tests.")
    ] = False,
    stop_with_parent: Annotated[bool, typer.Option("--stop-with-parent", hidden=True)] = False,
) -> None:
    """Serve games until stopped."""
    logging.basicConfig(level=logging.INFO, format="%(asctime)s %(levelname)s %(message)s")
    folder = (data or data_folder.default_folder()).expanduser()
    path = data_folder.database_path(folder, database)
    with data_folder.claimed(folder), _runner() as runner:
        runner.run(_run(host, port, folder, path, not no_rate_limits, stop_with_parent))


async def _run(host: str, port: int, folder: Path, path: Path, rate_limits: bool, stop_with_parent: bool) -> None:
    stop = _stop_signal(stop_with_parent)
    async with AsyncExitStack() as parts:
        try:
            journal = SqliteJournal(path)
        except CannotOpen as error:
            raise Failure(str(error)) from None
        parts.push_async_callback(journal.close)
        bots = BotPool()
        parts.push_async_callback(bots.close)
        hall = Hall(journal, GAMES, bots, Timing())
        parts.push_async_callback(hall.close)
        try:
            port = await parts.enter_async_context(listening(hall, journal, host, port, rate_limits=rate_limits))
        except (OSError, UnicodeError) as error:
            raise _cannot_listen(host, port, error) from None
        url = Link(host, port).url
        with suppress(OSError):  # Only a window on this computer reads it; a full disk shows in /healthz.
            (folder / ADDRESS_FILE).write_text(url)
        for bot in BOTS.values():
            bot.at_start_up()
        gc.freeze()
        print(f"{READY_PREFIX}{url}", flush=True)
        await stop.wait()


def _runner() -> asyncio.Runner:
    if sys.platform == "win32":
        return asyncio.Runner()
    import resource

    import uvloop

    # At the usual 1,024 descriptors, uvloop drops connections without a word.
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = _WANTED_DESCRIPTORS if hard == resource.RLIM_INFINITY else min(hard, _WANTED_DESCRIPTORS)
    if 0 <= soft < wanted:
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
    return asyncio.Runner(loop_factory=uvloop.new_event_loop)


def _stop_signal(stop_with_parent: bool) -> asyncio.Event:
    loop, stop = asyncio.get_running_loop(), asyncio.Event()

    def request_stop(*_: object) -> None:
        with suppress(RuntimeError):  # The loop has already ended.
            loop.call_soon_threadsafe(stop.set)

    def wait_for_parent() -> None:
        # The window holds this pipe. It closes however the window ends, and on every system.
        while os.read(sys.stdin.fileno(), 1024):
            pass
        request_stop()

    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, request_stop)
    if stop_with_parent:
        threading.Thread(target=wait_for_parent, daemon=True).start()
    return stop


def _cannot_listen(host: str, port: int, error: OSError | UnicodeError) -> Failure:
    if isinstance(error, socket.gaierror | UnicodeError) or error.errno in (errno.EADDRNOTAVAIL, None):
        return Failure(f"{host} is not an address of this computer. Try --host 127.0.0.1 or --host 0.0.0.0.")
    if error.errno == errno.EADDRINUSE:
        message = f"Port {port} is in use. Stop the program that has it, or choose another with --port."
        return Failure(message, EXIT_PORT_IN_USE)
    return Failure(f"Cannot listen on {host} port {port}: {error.strerror}. Choose another with --port.")
