"""What a window and the server that it starts on the same computer agree on."""

import os
import shutil
import sys
from pathlib import Path
from typing import Literal, TypeVar

import msgspec

from boardroom_protocol.base import Value

READY_PREFIX = "listening on "
# In the data folder while a server runs: the ws:// address that it listens on.
ADDRESS_FILE = "address"
# Put there by a window that closes: its server runs on for the guests until somebody deletes the file.
KEEP_FILE = "keep-running"
# In the data folder while a server with a password runs: what its owner's window gives in place of the password.
HOST_KEY_FILE = "host-key"
# In the data folder: the window's `Wishes`, and the server's `TunnelStatus`.
WISHES_FILE, TUNNEL_FILE = "wishes", "tunnel"
EXIT_FOLDER_IN_USE = 3
EXIT_PORT_IN_USE = 4
# A program that is started from macOS's Finder has neither Homebrew nor MacPorts on its path.
_USUAL_FOLDERS = ("/opt/homebrew/bin", "/usr/local/bin", "/opt/local/bin")

T = TypeVar("T")


class Wishes(Value, frozen=True):
    """`address` is one that the host has typed for their links. Each new value of `tunnel` asks for one tunnel."""

    address: str = ""
    tunnel: str = ""


class TunnelStatus(Value, frozen=True):
    """Of the tunnel for that `wish`. An open one `has_answered` if this computer could reach it at its `address`."""

    wish: str = ""
    state: Literal["opening", "open", "ended"] = "ended"
    address: str = ""
    has_answered: bool = False


def read_note(path: Path, kind: type[T], last: T | None = None) -> T:
    """A note that cannot be read just now is taken to be the `last` one."""
    try:
        return msgspec.json.decode(path.read_bytes(), type=kind)
    except (OSError, ValueError):
        return kind() if last is None else last


def find_cloudflared() -> str | None:
    """By whole paths, or Windows would look first in the working folder: after a click, that of the saved game."""
    name = "cloudflared.exe" if sys.platform == "win32" else "cloudflared"
    paths = (Path(folder, name) for folder in (*os.get_exec_path(), *_USUAL_FOLDERS))
    return next((str(path) for path in paths if path.is_absolute() and shutil.which(str(path))), None)
