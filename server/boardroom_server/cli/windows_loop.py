"""Windows' event loop, with listeners that outlast a connection that is reset before it is accepted.

asyncio closes the listener for good after any such error. The selector loop does not, but cannot run subprocesses.
"""

import asyncio
import logging
import socket
import sys
from typing import Any

assert sys.platform == "win32"

log = logging.getLogger(__name__)

# UNEXP_NET_ERR, NETNAME_DELETED, SEM_TIMEOUT, CONNECTION_ABORTED, WSAECONNABORTED, WSAECONNRESET and WSAENOTCONN.
_PEER_HAS_GONE = (59, 64, 121, 1236, 10053, 10054, 10057)
_SECONDS_AFTER_OTHER_ERRORS = 0.1


class _Proactor(asyncio.IocpProactor):
    def accept(self, listener: socket.socket) -> asyncio.Future[Any]:
        return asyncio.create_task(self._accept_one_that_stays(listener))

    async def _accept_one_that_stays(self, listener: socket.socket) -> Any:
        while True:
            try:
                return await super().accept(listener)
            except OSError as error:
                if listener.fileno() == -1:
                    raise
                if error.winerror in _PEER_HAS_GONE:
                    await asyncio.sleep(0)
                else:
                    log.warning("Could not accept a connection: %s", error)
                    await asyncio.sleep(_SECONDS_AFTER_OTHER_ERRORS)


def _report(loop: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
    """asyncio also awaits each accept in a task of its own, whose traceback would let anyone fill the log."""
    task = context.get("future")
    if not (isinstance(task, asyncio.Task) and getattr(task.get_coro(), "__name__", "") == "accept_coro"):
        loop.default_exception_handler(context)


def new_event_loop() -> asyncio.AbstractEventLoop:
    loop = asyncio.ProactorEventLoop(_Proactor())
    loop.set_exception_handler(_report)
    return loop
