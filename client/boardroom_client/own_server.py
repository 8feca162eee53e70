"""The server that a window starts for itself: on loopback to play alone, on the network to host."""

import asyncio
import os
import sys
from contextlib import suppress
from urllib.parse import urlsplit

from boardroom_client.addresses import own_addresses
from boardroom_client.connection import CannotConnect
from boardroom_client.profile import Profile
from boardroom_protocol import local
from boardroom_protocol.links import Link

LOOPBACK = "127.0.0.1"
_START_SECONDS = 30.0
_STOP_SECONDS = 6.0
_SPARE_PORTS = 3
_FOR_OTHER_SERVERS = ("BOARDROOM_DATABASE", "BOARDROOM_NO_RATE_LIMITS")
_LONGEST_LOG = 1024 * 1024


class OwnServer:
    """`guests_host` is what it listens on for guests."""

    def __init__(self, profile: Profile, guests_host: str = "0.0.0.0") -> None:
        self._profile = profile
        self._guests_host = guests_host
        self._folder = profile.folder / "server"
        self._log = profile.folder / "server.log"
        self._changing = asyncio.Lock()
        self.process: asyncio.subprocess.Process | None = None
        self._listens_on: Link | None = None
        self._is_shared = False

    def guest_addresses(self) -> list[str]:
        return own_addresses() if self._guests_host == "0.0.0.0" else [self._guests_host]

    @property
    def port_for_guests(self) -> int | None:
        """None while only this computer can reach it."""
        return self._listens_on.port if self._listens_on and self._is_shared else None

    async def locate(self, *, shared: bool) -> Link:
        """Starts it, or restarts it if it has died or must now let guests in."""
        async with self._changing:
            is_running = self.process is not None and self.process.returncode is None
            if not is_running or not self._listens_on or (shared and not self._is_shared):
                await self._stop()
                await self._start(shared=shared or self._is_shared)
            assert self._listens_on is not None
            if shared and not self._is_shared:
                raise CannotConnect(
                    "Another Boardroom window or server on this computer is running without guests. "
                    "Close it, then try again."
                )
            host, port = self._listens_on.host, self._listens_on.port
            return Link({"0.0.0.0": LOOPBACK, "::": "::1"}.get(host, host), port)

    async def close(self) -> None:
        async with self._changing:
            await self._stop()

    async def _start(self, *, shared: bool) -> None:
        # The usual port first, so that the links that guests already have go on working.
        usual = self._profile.settings.port
        for port in (*range(usual, min(usual + 1 + _SPARE_PORTS, 65536)), 0):
            exit_code = await self._launch(self._guests_host if shared else LOOPBACK, port)
            if exit_code != local.EXIT_PORT_IN_USE:
                break
        if exit_code == local.EXIT_FOLDER_IN_USE:
            self._listens_on = await self._find_running_server()
            self._is_shared = self._listens_on.host == self._guests_host or self._listens_on.host != LOOPBACK
            return
        if self._listens_on is None:
            lines = self._log.read_text(errors="replace").strip().splitlines() or ["It gave no reason."]
            raise CannotConnect(f"The game server did not start. {lines[-1]}")
        self._is_shared = shared
        if shared and self._listens_on.port != usual:
            self._profile.change_settings(port=self._listens_on.port)

    async def _launch(self, host: str, port: int) -> int | None:
        """The exit code if it ends before it is ready."""
        arguments = ["serve", "--host", host, "--port", str(port), "--data", str(self._folder)]
        pipe = asyncio.subprocess.PIPE
        try:
            self._profile.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            is_long = self._log.exists() and self._log.stat().st_size > _LONGEST_LOG
            with self._log.open("wb" if is_long else "ab") as log:
                self.process = await asyncio.create_subprocess_exec(
                    *(sys.executable, "-P", "-m", "boardroom_server", *arguments, "--stop-with-parent"),
                    stdin=pipe,
                    stdout=pipe,
                    stderr=log,
                    env={key: value for key, value in os.environ.items() if key not in _FOR_OTHER_SERVERS},
                )
            assert self.process.stdout is not None
            async with asyncio.timeout(_START_SECONDS):
                line = (await self.process.stdout.readline()).decode(errors="replace")
        except TimeoutError:
            raise CannotConnect(f"The game server is taking too long to start. See {self._log}.") from None
        except OSError as error:
            raise CannotConnect(f"The game server cannot start in {self._folder}: {error.strerror}.") from None
        if not line.startswith(local.READY_PREFIX):
            return await self.process.wait()
        self._listens_on = _link_of(line.removeprefix(local.READY_PREFIX))
        return None

    async def _find_running_server(self) -> Link:
        for _ in range(50):  # It may still be starting.
            with suppress(OSError, ValueError):
                return _link_of((self._folder / local.ADDRESS_FILE).read_text())
            await asyncio.sleep(0.1)
        raise CannotConnect(f"Another program holds {self._folder}. Close it, then try again.")

    async def _stop(self) -> None:
        process, self._listens_on = self.process, None
        if process is not None and process.stdin is not None and process.returncode is None:
            process.stdin.close()
            try:
                await asyncio.wait_for(process.wait(), _STOP_SECONDS)
            except TimeoutError:
                process.kill()
                await process.wait()
        self.process = None


def _link_of(url: str) -> Link:
    parts = urlsplit(url.strip())
    if not parts.hostname or not parts.port:
        raise ValueError(url)
    return Link(parts.hostname, parts.port)
