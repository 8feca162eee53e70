"""Questions to a server that need no seat at a table: lists, ratings, replays."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from functools import partial
from typing import TypeVar

from boardroom_client.net.connection import Connection, ConnectionUpdate, Online, Trouble
from boardroom_client.net.dialling import CannotConnect
from boardroom_client.session.connector import Connector
from boardroom_protocol.links import Link
from boardroom_protocol.refusals import Code, Refusal
from boardroom_protocol.text import cause_of
from boardroom_protocol.words import _

log = logging.getLogger(__name__)

T = TypeVar("T")


def senseless() -> str:
    return _("The server sent something that makes no sense here, or Boardroom has a fault. The terminal has more.")


def given(value: T | None) -> T:
    """The part of an answer that was asked for."""
    if value is None:
        raise Refusal(Code.MALFORMED, _("The server's answer lacks what was asked for."))
    return value


class ServerRequests:
    """It connects when first asked. `server` is None for this computer's own. Answers come on the window's thread."""

    def __init__(self, connector: Connector, server: Link | None) -> None:
        self.server = server
        self._connector, self._network = connector, connector.network
        self._running: tuple[Connection, asyncio.Task[None]] | None = None
        self._tasks: set[asyncio.Task[None]] = set()
        self._is_closed = False
        self.player: str | None = None
        self.trouble: str | None = None

    def run(
        self,
        work: Callable[[Connection], Awaitable[T]],
        then: Callable[[T], object],
        otherwise: Callable[[str], object],
    ) -> None:
        """`otherwise` is told why it failed. After `close`, neither is called."""

        def begin() -> None:
            self._tasks.add(task := asyncio.create_task(self._run(work, then, otherwise)))
            task.add_done_callback(self._tasks.discard)

        self._network.call(begin)

    def close(self) -> None:
        def cancel_all() -> None:
            for task in (*self._tasks, *(self._running[1:] if self._running else ())):
                task.cancel()

        self._is_closed = True
        self._network.call(cancel_all)

    async def _run(
        self,
        work: Callable[[Connection], Awaitable[T]],
        then: Callable[[T], object],
        otherwise: Callable[[str], object],
    ) -> None:
        connection, running = self._connected()
        working = asyncio.ensure_future(work(connection))
        try:
            await asyncio.wait([working, running], return_when=asyncio.FIRST_COMPLETED)
            if not working.done():
                running.result()
            self._deliver(partial(then, working.result()))
        except (Refusal, CannotConnect) as failure:
            self._deliver(partial(otherwise, cause_of(failure)))
        except Exception:
            log.exception("A request failed")
            self._deliver(partial(otherwise, senseless()))
        finally:
            working.cancel()

    def _connected(self) -> tuple[Connection, asyncio.Task[None]]:
        if self._running is None or self._running[1].done():
            connection = self._connector.connect(self.server, self._on_update)
            running = asyncio.create_task(connection.run())
            # A failure while nothing is asked is of no interest: the next request connects anew.
            running.add_done_callback(lambda ended: ended.cancelled() or ended.exception())
            self._running = (connection, running)
        return self._running

    def _on_update(self, update: ConnectionUpdate) -> None:
        if isinstance(update, Online):
            self.player = update.welcome.player
        if isinstance(update, Online | Trouble):
            self._deliver(partial(setattr, self, "trouble", update.message if isinstance(update, Trouble) else None))

    def _deliver(self, call: Callable[[], object]) -> None:
        self._network.for_window.append(lambda: self._is_closed or call())
