"""Saves a table to a file in the player's folder for saved games."""

import asyncio
import itertools
import subprocess
import sys
import time
import webbrowser
from functools import partial
from pathlib import Path

from boardroom_client.net.attachments import download
from boardroom_client.net.connection import Connection, new_id
from boardroom_client.net.dialling import CannotConnect
from boardroom_client.net.network_thread import NetworkThread
from boardroom_client.session.connector import Connector
from boardroom_client.session.server_requests import ServerRequests, given
from boardroom_client.session.table_session import TableSession
from boardroom_client.ui.overlays import Overlays
from boardroom_protocol.links import Link
from boardroom_protocol.past import SAVED_GAME_SUFFIX
from boardroom_protocol.requests import Export
from boardroom_protocol.text import game_title
from boardroom_protocol.words import _


def save_table(overlays: Overlays, table: TableSession) -> None:
    snapshot = table.snapshot
    save(overlays, table.connector, table.server, snapshot.table, snapshot.game, unrates=snapshot.offers.can_gain)


def save(
    overlays: Overlays, connector: Connector, server: Link | None, table: str, game: str, *, unrates: bool
) -> None:
    if unrates:
        text = _(
            "The game is still running, and could then no longer raise your rating. A loss would still count. You need "
            "no file to go on later: every move is saved already. If other people play, the file holds only what you "
            "have seen."
        )
        overlays.confirm(
            _("Save it to a file?"),
            text,
            _("Save"),
            partial(save, overlays, connector, server, table, game, unrates=False),
        )
        return
    server_requests = ServerRequests(connector, server)

    async def fetch(connection: Connection) -> Path:
        digest = given((await connection.request(Export(new_id(), table))).digest)
        return await asyncio.to_thread(
            _write, connector.profile.saved_games, game, await download(connection, table, digest)
        )

    def tell(path: Path) -> None:
        server_requests.close()
        overlays.notice = ""
        text = _(
            "It is in {folder}, and under History. To open such a file, drop it on this window.", folder=path.parent
        )
        copy = partial(overlays.copy, str(path), _("The file's path is copied."), str(path))
        choices = {
            _("Copy its path"): copy,
            _("Show the folder"): partial(show_folder, overlays, connector.network, path.parent),
        }
        overlays.ask(_("The game is saved"), f"{text}\n{path.name}", choices, _("Done"))

    def complain(cause: str) -> None:
        server_requests.close()
        overlays.tell(_("The game could not be saved to a file"), cause)

    overlays.notify(_("Saving…"))
    server_requests.run(fetch, tell, complain)


def show_folder(overlays: Overlays, network: NetworkThread, folder: Path) -> None:
    def report(has_opened: bool) -> None:
        if not has_opened:
            overlays.tell(
                _("This computer has no program to show a folder"), _("The saved games are in {folder}.", folder=folder)
            )

    network.in_background(partial(open_folder, folder.resolve()), report)


def open_folder(folder: Path, system: str = sys.platform) -> bool:
    if system == "darwin":  # There, from Python 3.14, webbrowser would show it in the browser.
        return subprocess.run(["open", folder], stdin=subprocess.DEVNULL).returncode == 0
    return webbrowser.open(folder.as_uri())


def _write(folder: Path, game: str, data: bytes) -> Path:
    """Never over another file."""
    stem = f"{game_title(game)} {time.strftime('%Y-%m-%d %H.%M')}"
    paths = (folder / f"{stem}{f' ({n})' * (n > 1)}{SAVED_GAME_SUFFIX}" for n in itertools.count(1))
    try:
        folder.mkdir(parents=True, exist_ok=True)
        path = next(path for path in paths if not path.exists())
        draft = path.with_suffix(".part")
        draft.write_bytes(data)
        return draft.rename(path)
    except OSError as error:
        raise CannotConnect(_("Cannot write to {folder}: {cause}.", folder=folder, cause=error.strerror)) from None
