"""What the three commands have in common."""

from typing import Annotated

import typer


def _show_version(is_asked: bool) -> None:
    if is_asked:
        from importlib.metadata import version  # It is slow to import.

        print(f"Boardroom {version('boardroom-games')}")
        raise typer.Exit


Version = Annotated[bool, typer.Option("--version", callback=_show_version, is_eager=True, help="Name the release.")]
