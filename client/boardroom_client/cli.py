"""The boardroom command."""

import os
import sys
from contextlib import closing
from pathlib import Path
from typing import Annotated

import typer

from boardroom_botkit.commands import Version, new_app
from boardroom_client.desktop import associations
from boardroom_client.desktop.inbox import Inbox
from boardroom_client.desktop.targets import link_or_file
from boardroom_client.profile.profile import Profile, default_folder, default_saved_games
from boardroom_client.profile.stored import CannotUse
from boardroom_protocol.links import BadLink

_NO_DISPLAY = (
    "Boardroom found no display for its window. Run it on a desktop, or host without a window: boardroom-server serve"
)

_app = new_app()


@_app.command()
def _play(
    target: Annotated[
        str | None, typer.Argument(metavar="LINK or FILE", help="A link to join, or a saved game.")
    ] = None,
    clicked: Annotated[bool, typer.Option(associations.CLICKED, hidden=True)] = False,
    home: Annotated[Path | None, typer.Option(associations.HOME, hidden=True)] = None,
    version: Version = False,
) -> None:
    """Open the Boardroom window."""
    if home is not None and home != default_folder():
        os.environ["BOARDROOM_HOME"] = str(home)
    if target is not None:
        try:
            target = _checked(target)
        except (BadLink, CannotUse):
            if not clicked:  # After a click there is no terminal, so the window says what is wrong.
                raise
        if Inbox(default_folder()).hand_over(target):
            return
    associations.follow_move()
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
        app.watch_inbox()
        if target is not None:
            app.open_target(target)
        window.run()


def _checked(target: str) -> str:
    """A file by its whole path, since the window that opens it may be in another folder."""
    destination = link_or_file(target)
    if isinstance(destination, Path) and not os.path.exists(destination):  # noqa: PTH110
        raise CannotUse(f"There is no file {destination}.")
    return str(destination) if isinstance(destination, Path) else target


def main() -> None:
    try:
        # Given no arguments, Typer would expand $, % and * in them on Windows.
        sys.exit(_app(sys.argv[1:], prog_name="boardroom", standalone_mode=False))
    except (BadLink, CannotUse) as mistake:
        sys.exit(str(mistake))
    except typer.TyperException as mistake:
        sys.exit(f"{mistake.format_message().rstrip('.')}. See boardroom --help.")
