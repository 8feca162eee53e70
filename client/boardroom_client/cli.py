"""The boardroom command."""

import os
import sys
from contextlib import closing
from pathlib import Path
from typing import Annotated

import typer

from boardroom_botkit.commands import Version
from boardroom_client.profile.profile import Profile, default_folder, default_saved_games
from boardroom_client.profile.stored import CannotUse
from boardroom_protocol.links import BadLink, Link, parse_link
from boardroom_protocol.past import SAVED_GAME_SUFFIX

_NO_DISPLAY = (
    "Boardroom found no display for its window. Run it on a desktop, or host without a window: boardroom-server serve"
)

_app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)


@_app.command()
def _play(
    target: Annotated[
        str | None, typer.Argument(metavar="LINK or FILE", help="A link to join, or a saved game.")
    ] = None,
    version: Version = False,
) -> None:
    """Open the Boardroom window."""
    destination = None if target is None else _link_or_file(target)
    # Imported late, because pygame greets on import unless this is set.
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    from boardroom_client.app import App
    from boardroom_client.window import NoDisplay, Window

    app = App(Profile(default_folder(), default_saved_games()), discovers=True)
    try:
        window = Window(app)
    except NoDisplay:
        sys.exit(_NO_DISPLAY)
    with closing(window):
        if isinstance(destination, Path):
            app.open_file(destination)
        elif destination is not None:
            app.navigation.open(destination)
        window.run()


def _link_or_file(target: str) -> Link | Path:
    path = Path(target).expanduser()
    if "://" in target or not (os.path.isfile(path) or target.lower().endswith(SAVED_GAME_SUFFIX)):  # noqa: PTH113
        return parse_link(target)
    if not os.path.exists(path):  # noqa: PTH110
        raise CannotUse(f"There is no file {path}.")
    return path.resolve()


def main() -> None:
    try:
        # Given no arguments, Typer would expand $, % and * in them on Windows.
        sys.exit(_app(sys.argv[1:], prog_name="boardroom", standalone_mode=False))
    except (BadLink, CannotUse) as mistake:
        sys.exit(str(mistake))
    except typer.TyperException as mistake:
        sys.exit(f"{mistake.format_message().rstrip('.')}. See boardroom --help.")
