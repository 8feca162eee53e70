"""Questions to a server that need no seat at a table: lists, ratings, replays."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from functools import partial
from typing import TypeVar

from boardroom_client.hosting.own_server import OwnServer
from boardroom_client.net.connection import Connection, ConnectionUpdate, Online, Trouble
from boardroom_client.net.dialling import CannotConnect
from boardroom_client.net.network_thread import NetworkThread
from boardroom_client.profile.keyring import ProfileKeyring
from boardroom_client.profile.profile import Profile
from boardroom_protocol import PROTOCOL_VERSION
from boardroom_protocol.links import Link
from boardroom_protocol.refusals import Code, Refusal
from boardroom_protocol.requests import Hello

log = logging.getLogger(__name__)

SENSELESS = "The server sent something that makes no sense here, or Boardroom has a fault. The terminal has more."

T = TypeVar("T")


def given(value: T | None) -> T:
    """The part of an answer that was asked for."""
    if value is None:
        raise Refusal(Code.MALFORMED, "The server's answer lacks what was asked for.")
    return value


class ServerRequests:
    """It connects when first asked. `server` is None for this computer's own.

    `deliver` runs a call on the window's thread, and so that is where the answers come.
    """

    def __init__(
        self,
        server: Link | None,
        network: NetworkThread,
        profile: Profile,
        own_server: OwnServer,
        deliver: Callable[[Callable[[], object]], None],
    ) -> None:
        self.server = server
        self._network, self._profile, self._own_server, self._deliver = network, profile, own_server, deliver
        self._link: tuple[Connection, asyncio.Task[None]] | None = None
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
        def hang_up() -> None:
            for task in (*self._tasks, *(self._link[1:] if self._link else ())):
                task.cancel()

        self._is_closed = True
        self._network.call(hang_up)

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
            self._tell(partial(then, working.result()))
        except Refusal as refusal:
            is_older = refusal.code == Code.UNKNOWN_REQUEST
            self._tell(partial(otherwise, "That server is too old for this." if is_older else refusal.message))
        except CannotConnect as failure:
            self._tell(partial(otherwise, str(failure)))
        except Exception:
            log.exception("An errand failed")
            self._tell(partial(otherwise, SENSELESS))
        finally:
            working.cancel()

    def _connected(self) -> tuple[Connection, asyncio.Task[None]]:
        if self._link is None or self._link[1].done():
            hello = Hello(PROTOCOL_VERSION, self._profile.settings.name_or_guess)
            keyring = ProfileKeyring(self._profile, is_own_server=self.server is None)
            connection = Connection(self._locate, hello, keyring, self._hear)
            running = asyncio.create_task(connection.run())
            # A failure while nothing is asked is of no interest: the next errand connects anew.
            running.add_done_callback(lambda ended: ended.cancelled() or ended.exception())
            self._link = (connection, running)
        return self._link

    async def _locate(self) -> Link:
        return self.server or await self._own_server.locate(shared=False)

    def _hear(self, news: ConnectionUpdate) -> None:
        if isinstance(news, Online):
            self.player = news.welcome.player
        if isinstance(news, Online | Trouble):
            self._tell(partial(setattr, self, "trouble", news.message if isinstance(news, Trouble) else None))

    def _tell(self, call: Callable[[], object]) -> None:
        self._deliver(lambda: self._is_closed or call())
