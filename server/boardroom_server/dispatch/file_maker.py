"""Makes random maps, each in a process of its own, since a thread would hold the interpreter from the tables."""

import asyncio
import logging
import secrets
import sys
from collections import Counter
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from typing import Any, TypeVar

from boardroom_protocol import messages
from boardroom_protocol.refusals import Code, Refusal
from boardroom_protocol.terms import HOUR
from boardroom_server.games.slow_files import FileNeeded, Recipe
from boardroom_server.limits import TokenBuckets
from boardroom_server.tables.services import Services

log = logging.getLogger(__name__)

_Result = TypeVar("_Result")

_AT_ONCE = 2
_DEADLINE_SECONDS = 60


class FileMaker:
    def __init__(self, services: Services) -> None:
        self._services = services
        self._made = TokenBuckets(services.limits.random_maps_an_hour, HOUR)
        self._processes = asyncio.Semaphore(_AT_ONCE)
        self._ordered = Counter[str]()

    async def supplying(self, address: str, attempt: Callable[[dict[str, Any]], Awaitable[_Result]]) -> _Result:
        """Runs `attempt`. If that needs a file, makes it and runs it again, with the options that name the file."""
        settled: dict[str, Any] = {}
        while True:
            try:
                return await attempt(settled)
            except FileNeeded as needed:
                recipe = needed.recipe(secrets.randbits(64))
            await self._make(address, recipe)
            settled = recipe.options

    async def _make(self, address: str, recipe: Recipe) -> None:
        limits, storage = self._services.limits, self._services.storage
        storage.check(address)
        # One address cannot take more than half of the line.
        if self._ordered.total() + self._ordered[address] >= limits.random_maps_waiting:
            raise Refusal(Code.RATE_LIMITED, messages.TOO_MANY_MAPS_WAITING())
        if not self._made[address].take():
            most = limits.random_maps_an_hour
            raise Refusal(Code.RATE_LIMITED, messages.TOO_MANY_RANDOM_MAPS(most=most, count=most))
        self._ordered[address] += 1
        try:
            async with self._processes:
                data = await _output_of(recipe.command)
        finally:
            self._ordered -= Counter([address])
        storage.charge(address, len(data))
        recipe.deliver(data)


async def _output_of(command: Sequence[str]) -> bytes:
    pipe, nothing = asyncio.subprocess.PIPE, asyncio.subprocess.DEVNULL
    process = await asyncio.create_subprocess_exec(
        sys.executable, "-P", "-m", *command, stdin=nothing, stdout=pipe, stderr=pipe
    )
    try:
        async with asyncio.timeout(_DEADLINE_SECONDS):
            data, complaint = await process.communicate()
    except TimeoutError:
        data, complaint = b"", b"It took too long."
    finally:
        with suppress(ProcessLookupError):
            process.kill()
        await process.wait()
    if process.returncode or not data:
        log.error("%s failed: %s", " ".join(command), complaint.decode(errors="replace").strip())
        raise Refusal(Code.TABLE_FAULT, messages.MAP_NOT_MADE())
    return data
