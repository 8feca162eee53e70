"""The server that a window starts for itself: on loopback to play alone, on the network to host."""

import asyncio
import os
import socket
import subprocess
import sys
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from boardroom_botkit.pipes import NO_CONSOLE, OWN_GROUP
from boardroom_client.net.dialling import CannotConnect, peek
from boardroom_client.profile.keyring import host_key, own_server_folder
from boardroom_client.profile.profile import Profile
from boardroom_protocol import local
from boardroom_protocol.files import PRIVATE_FILE, PRIVATE_FOLDER, make_private
from boardroom_protocol.formats import sentences
from boardroom_protocol.links import Link, parse_address
from boardroom_protocol.text import MAX_NAME_LENGTH
from boardroom_protocol.words import _

LOOPBACK = "127.0.0.1"
SERVER_COMMAND = (sys.executable, "-P", "-m", "boardroom_server")
_START_SECONDS = 30.0
_STOP_SECONDS = 6.0
_COMMAND_SECONDS = 3600
_SPARE_PORTS = 3
_SHARED_VARIABLE = "BOARDROOM_CACHE"
_LONGEST_LOG = 1024 * 1024


class OwnServer:
    """`guests_host` is what it listens on for guests."""

    def __init__(self, profile: Profile, guests_host: str = "0.0.0.0") -> None:
        self._profile = profile
        self.guests_host = guests_host
        self.folder = own_server_folder(profile)
        self._log = profile.folder / "server.log"
        self._changing = asyncio.Lock()
        self.process: subprocess.Popen[bytes] | None = None
        self._listens_on: Link | None = None
        self._is_shared = self._has_guests = self._is_silent = False
        self.has_password = False
        """Whether guests need one, as of the last `locate`."""
        self.is_kept = False
        """Set it before `close`, to leave the server running for the guests."""

    @property
    def port_for_guests(self) -> int | None:
        """None while only this computer can reach it."""
        return self._listens_on.port if self._listens_on and self._is_shared else None

    @property
    def has_tls(self) -> bool:
        return self._listens_on is not None and self._listens_on.secure

    @property
    def is_ours_and_open(self) -> bool:
        """Whether it is open to guests and ours to stop: this window started it, or an earlier one left it running."""
        return (self._is_running and self._is_shared) or self.was_kept

    @property
    def was_kept(self) -> bool:
        return not self._is_silent and (self.folder / local.KEEP_FILE).exists()

    def find(self) -> Link | None:
        """Where a server with this folder listens, if one has said so. It may have died since."""
        noted = self._noted_address()
        return noted and replace(noted, server=None)

    async def look_for(self) -> Link | None:
        """Where a server with this folder answers, with its id. A killed one leaves its files behind."""
        link = self._noted_address()
        lobby = link and await peek(from_inside(link))
        found = from_inside(link) if link and lobby and lobby.server == link.server else None
        self._is_silent = found is None
        return found

    async def locate(self, *, shared: bool) -> Link:
        """Starts it, or restarts it if it has died or must now let guests in."""
        async with self._changing:
            self._has_guests |= shared  # Not `_is_shared`, which may be that of somebody else's server.
            is_there = self._is_running or (self._listens_on == self.find() and await self.look_for())
            if not is_there or not self._listens_on or (shared and not self._is_shared):
                await self._stop()
                await self._start(shared=self._has_guests)
            assert self._listens_on is not None
            self.has_password = host_key(self._profile) is not None
            if shared and not self._is_shared:
                raise CannotConnect(
                    _(
                        "Another Boardroom window or server on this computer is running without guests. "
                        "Close it, then try again."
                    )
                )
            return from_inside(self._listens_on)

    async def close(self) -> None:
        async with self._changing:
            if not self.is_kept:
                await self._stop()
                return
            with suppress(OSError):
                (self.folder / local.KEEP_FILE).touch(PRIVATE_FILE)
            if self.process is not None and self.process.stdin is not None:
                self.process.stdin.close()

    def command(self, words: Sequence[str], path: Path) -> tuple[list[str], list[str]]:
        """Runs boardroom-server on a file, for this folder. Returns the lines that it printed, and its complaints."""
        command = [*SERVER_COMMAND, *words, "--data", str(self.folder), "--", str(path)]
        environment = _server_environment()
        try:
            ran = subprocess.run(
                command, capture_output=True, env=environment, timeout=_COMMAND_SECONDS, creationflags=NO_CONSOLE
            )
        except (OSError, subprocess.TimeoutExpired) as error:
            return [], [_("It could not be read: {cause}.", cause=error)]
        complaints = ran.stderr.decode(errors="replace").strip().splitlines() if ran.returncode else []
        return [line.decode(errors="replace") for line in ran.stdout.splitlines()], complaints

    def dismiss(self) -> None:
        """Stops a server that an earlier window left running."""
        with suppress(OSError):
            (self.folder / local.KEEP_FILE).unlink()

    @property
    def _is_running(self) -> bool:
        return self.process is not None and self.process.poll() is None

    def _noted_address(self) -> Link | None:
        try:
            return parse_address((self.folder / local.ADDRESS_FILE).read_text("utf-8"))
        except (OSError, ValueError):
            return None

    async def _start(self, *, shared: bool) -> None:
        # The usual port first, so that the links that guests already have go on working.
        usual = self._profile.settings.port
        ports = range(usual, min(usual + 1 + _SPARE_PORTS, 65536))
        for port in (*(port for port in ports if _is_free(LOOPBACK, port) and _is_free(self.guests_host, port)), 0):
            exit_code = await self._launch(self.guests_host if shared else LOOPBACK, port)
            if exit_code != local.EXIT_PORT_IN_USE:
                break
        if exit_code == local.EXIT_FOLDER_IN_USE:
            self._listens_on = await self._find_running_server()
            self._is_shared = self._listens_on.host == self.guests_host or self._listens_on.host != LOOPBACK
            return
        if self._listens_on is None:
            lines = self._log.read_text("utf-8", errors="replace").strip().splitlines() or [_("It gave no reason.")]
            raise CannotConnect(sentences(_("The game server did not start."), lines[-1]))
        self._is_shared = shared
        if shared and self._listens_on.port != usual:
            self._profile.change_settings(port=self._listens_on.port)

    async def _launch(self, host: str, port: int) -> int | None:
        """The exit code if it ends before it is ready."""
        room = MAX_NAME_LENGTH - len(_("{name}’s computer", name=""))
        name = _("{name}’s computer", name=self._profile.settings.name_or_guess[:room])
        arguments = ["serve", "--host", host, "--port", str(port), "--data", str(self.folder), f"--name={name}"]
        try:
            self._profile.folder.mkdir(mode=PRIVATE_FOLDER, parents=True, exist_ok=True)
            self.process = self._spawn([*arguments, "--stop-with-parent"])
            assert self.process.stdout is not None
            async with asyncio.timeout(_START_SECONDS):
                line = (await asyncio.to_thread(self.process.stdout.readline)).decode(errors="replace")
        except TimeoutError:
            raise CannotConnect(_("The game server is taking too long to start. See {path}.", path=self._log)) from None
        except OSError as error:
            raise CannotConnect(
                _("The game server cannot start in {folder}: {cause}.", folder=self.folder, cause=error.strerror)
            ) from None
        self.process.stdout.close()
        if not line.startswith(local.READY_PREFIX):
            return await asyncio.to_thread(self.process.wait)
        self._listens_on = parse_address(line.removeprefix(local.READY_PREFIX))
        return None

    def _spawn(self, arguments: list[str]) -> subprocess.Popen[bytes]:
        """Not through asyncio, which would kill it when the window closes."""
        self._log.touch(PRIVATE_FILE)
        make_private(self._log)
        is_long = self._log.stat().st_size > _LONGEST_LOG
        with self._log.open("wb" if is_long else "ab") as log:
            return subprocess.Popen(
                [*SERVER_COMMAND, *arguments],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=log,
                env=_server_environment(),
                # So that it can outlast the terminal in which the window was started.
                start_new_session=True,
                creationflags=NO_CONSOLE | OWN_GROUP,
            )

    async def _find_running_server(self) -> Link:
        for _attempt in range(50):  # It may still be starting.
            if link := self.find():
                return link
            await asyncio.sleep(0.1)
        raise CannotConnect(_("Another program holds {folder}. Close it, then try again.", folder=self.folder))

    async def _stop(self) -> None:
        process, self._listens_on = self.process, None
        if process is not None and process.stdin is not None:
            process.stdin.close()
            try:
                await asyncio.to_thread(process.wait, _STOP_SECONDS)
            except subprocess.TimeoutExpired:
                process.kill()
                await asyncio.to_thread(process.wait)
        self.process = None


def from_inside(listens_on: Link) -> Link:
    return replace(listens_on, host={"0.0.0.0": LOOPBACK, "::": "::1"}.get(listens_on.host, listens_on.host))


def _is_free(host: str, port: int) -> bool:
    """macOS and Windows let two programs have one port on different addresses, and Windows reserves some ports."""
    with suppress(OSError), socket.socket() as probe:
        if sys.platform != "win32":  # There it would allow any taken port, not just one that was closed lately.
            probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        probe.bind((host, port))
        return True
    return False


def _server_environment() -> dict[str, str]:
    """Without the variables that were meant for some other server."""
    kept = {k: v for k, v in os.environ.items() if not k.startswith("BOARDROOM_") or k == _SHARED_VARIABLE}
    return kept | {"PYTHONIOENCODING": "utf-8"}
