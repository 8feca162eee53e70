"""The boardroom-server command."""

import io
import os
import sys

import typer

from boardroom_botkit.commands import Version, new_app
from boardroom_server.bots.question import NotReady
from boardroom_server.cli.analyse import analyse
from boardroom_server.cli.arena import arena
from boardroom_server.cli.backups import backup, move_to, restore
from boardroom_server.cli.bans import ban
from boardroom_server.cli.check import check
from boardroom_server.cli.failure import Failure
from boardroom_server.cli.maps import maps
from boardroom_server.cli.saved_games import open_game, verify
from boardroom_server.cli.serve import serve
from boardroom_server.cli.tables import delete, tables
from boardroom_server.store.database import CannotOpen

# These write files that are meant to be passed on, such as a map's picture. All that the others write is private.
_FOR_SHARING = frozenset(("analyse", "arena", "map"))

_app = new_app()
for _command in (serve, tables, delete, ban, check, backup, restore, move_to):
    _app.command()(_command)
_app.command()(analyse)
_app.command()(arena)
_app.command()(verify)
_app.command("open")(open_game)
_app.add_typer(maps, name="map")


@_app.callback()
def _describe(version: Version = False) -> None:
    """The Boardroom game server."""


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # A name may have letters that the terminal's encoding lacks.
    if sys.argv[1:3] == ["map", "add"] or _FOR_SHARING.isdisjoint(sys.argv[1:2]):
        os.umask(0o077)
    try:
        sys.exit(_app(sys.argv[1:] or ["--help"], prog_name="boardroom-server", standalone_mode=False))
    except Failure as failure:
        print(failure, file=sys.stderr)
        sys.exit(failure.exit_code)
    except (NotReady, CannotOpen) as fault:
        sys.exit(str(fault))
    except typer.TyperException as mistake:
        context = getattr(mistake, "ctx", None)
        command = context.command_path if context else "boardroom-server"
        print(f"{mistake.format_message().rstrip('.')}. See {command} --help.", file=sys.stderr)
        sys.exit(mistake.exit_code)
