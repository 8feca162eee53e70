"""An invitation that a friend can follow who has never heard of Boardroom."""

import configparser
import json
from contextlib import suppress
from importlib.metadata import PackageNotFoundError, distribution
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

from boardroom_protocol.links import Link
from boardroom_protocol.words import _


def invitation_text(game: str, link: Link, reach: str, source: str | None, *, has_password: bool = False) -> str:
    """`reach` is a sentence on who can use the link, and `source` a git address to install from."""
    clone = f"git clone {source} boardroom"
    fetch = (
        _("Run: {command}", command=clone) if source else _("Ask me for Boardroom's folder, without the .venv in it.")
    )
    password = _("It will want a password: ask me for it.") if has_password else _("If it wants a password, ask me.")
    lines = (
        _("Play {game} with me in Boardroom: {link}", game=game, link=link),
        reach,
        "",
        _("Paste this whole message under Join in Boardroom's window.") + f" {password}",
        "",
        _("No Boardroom yet? It needs Python 3.11 or newer, from python.org."),
        f"1. {fetch}",
        "2. " + _("In that folder, on Linux or macOS, run: {command}", command="make play"),
        "   " + _("On Windows, run these three:"),
        "   py -m venv .venv",
        "   .venv\\Scripts\\pip install --constraint constraints.txt .",
        "   .venv\\Scripts\\boardroom",
        _("(The package called boardroom on PyPI is another program.)"),
    )
    return "\n".join(lines)


def own_source() -> str | None:
    with suppress(PackageNotFoundError):
        return source_of(distribution("boardroom-games").read_text("direct_url.json") or "")
    return None


def source_of(direct_url: str) -> str | None:
    """Where this copy came from, by pip's record, if a friend can fetch from there. Never with a password in it."""
    with suppress(ValueError, KeyError, OSError, configparser.Error):
        record = json.loads(direct_url)
        url: str = record["url"]
        if "dir_info" in record:
            git = configparser.ConfigParser(strict=False, interpolation=None)
            git.read(Path(url2pathname(urlsplit(url).path), ".git", "config"), "utf-8")
            url = git['remote "origin"']["url"]
        elif "vcs_info" not in record:
            return None
        parts = urlsplit(url)
        if parts.scheme == "https":
            return f"https://{parts.netloc.rpartition('@')[2]}{parts.path}"
    return None
