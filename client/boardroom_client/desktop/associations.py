"""Has the desktop open links and saved games in this copy of Boardroom, for this user alone.

On a Mac there is nothing to switch: only an app's Info.plist can claim them.
"""

import os
import sys
from contextlib import suppress
from pathlib import Path

if sys.platform == "win32":
    from boardroom_client.desktop import registry as system
else:
    from boardroom_client.desktop import xdg as system

CLICKED, HOME = "--clicked", "--home"


def launcher() -> str | None:
    """A download's launcher, if that has started us."""
    return os.environ.get("BOARDROOM_LAUNCHER") or None


def command(profile_folder: Path) -> list[str]:
    """The link or file follows it. After `--`, nothing in a link can be an option."""
    python = Path(sys.executable)
    python = python.with_name("pythonw.exe") if sys.platform == "win32" else python
    program = [own] if (own := launcher()) else [str(python), "-P", "-m", "boardroom_client"]
    # The desktop does not have our variables, and with another folder the player would be somebody else.
    return [*program, CLICKED, HOME, str(profile_folder.absolute()), "--"]


def is_on(profile_folder: Path) -> bool:
    with suppress(OSError):
        return system.registered() == command(profile_folder) and system.is_default()
    return False


def switch(profile_folder: Path, *, on: bool) -> None:
    """Raises `OSError`."""
    if not on:
        system.unregister()
        return
    try:
        system.register(command(profile_folder))
    except OSError:
        with suppress(OSError):
            system.unregister()
        raise


def follow_move() -> None:
    """If the program that was registered is gone, this download takes its place. If that fails, Settings shows it."""
    with suppress(OSError, ValueError):
        if (own := launcher()) and (old := system.registered()) and not Path(old[0]).exists():
            system.repoint([own, *old[old.index(CLICKED) :]])
