"""The boardroom command."""

import os
import sys
from contextlib import closing
from typing import Annotated

import typer

from boardroom_client.profile import Profile, default_folder
from boardroom_client.stored import CannotUse
from boardroom_protocol.links import BadLink, parse_link

_NO_DISPLAY = (
    "Boardroom found no display for its window. Run it on a desktop, or host without a window: boardroom-server serve"
)

_app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)


@_app.command()
def _play(link: Annotated[str | None, typer.Argument(help="A boardroom:// link to join.")] = None) -> None:
    """Open the Boardroom window."""
    destination = None if link is None else parse_link(link)
    # Imported late, because pygame greets on import unless this is set.
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    from boardroom_client.app import App
    from boardroom_client.window import NoDisplay, Window

    app = App(Profile(default_folder()), discovers=True)
    try:
        window = Window(app)
    except NoDisplay:
        sys.exit(_NO_DISPLAY)
    with closing(window):
        if destination is not None:
            app.open(destination)
        window.run()


def main() -> None:
    try:
        sys.exit(_app(prog_name="boardroom", standalone_mode=False))
    except (BadLink, CannotUse) as mistake:
        sys.exit(str(mistake))
    except typer.TyperException as mistake:
        sys.exit(f"{mistake.format_message().rstrip('.')}. See boardroom --help.")
