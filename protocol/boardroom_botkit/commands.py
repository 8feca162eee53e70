"""What the three commands have in common."""

from typing import Annotated

import typer


def new_app() -> typer.Typer:
    # Typer's boxed help shows a switch as "--json <bool>", and cuts the names of variables short.
    return typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)


def _show_version(is_asked: bool) -> None:
    if is_asked:
        from importlib.metadata import version  # It is slow to import.

        print(f"Boardroom {version('boardroom-games')}")
        raise typer.Exit


Version = Annotated[bool, typer.Option("--version", callback=_show_version, is_eager=True, help="Name the release.")]
