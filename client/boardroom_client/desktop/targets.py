"""What a command line, a click or a drop asks the window to open."""

import os
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

from boardroom_client.desktop import SCHEMES
from boardroom_protocol.links import Link, parse_link
from boardroom_protocol.past import SAVED_GAME_SUFFIX


def is_own_link(text: str) -> bool:
    return text.lower().startswith(tuple(f"{scheme}://" for scheme in SCHEMES))


def link_or_file(target: str) -> Link | Path:
    """Raises `BadLink`. The file may be missing."""
    if target.startswith(("file:///", "file://localhost/")):  # Linux's file managers may hand over these.
        return Path(url2pathname(urlsplit(target).path))
    path = os.path.expanduser(target)  # noqa: PTH111
    if "://" in target or not (os.path.isfile(path) or target.lower().endswith(SAVED_GAME_SUFFIX)):  # noqa: PTH113
        return parse_link(target)
    return Path(path).absolute()
