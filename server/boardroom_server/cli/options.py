"""The flags that several commands share."""

from pathlib import Path
from typing import Annotated

import typer

Data = Annotated[Path | None, typer.Option(envvar="BOARDROOM_DATA", help="The folder for the games.")]
Database = Annotated[
    str | None,
    typer.Option(envvar="BOARDROOM_DATABASE", help="postgresql://… or sqlite:///FILE, instead of the folder's own."),
]
Config = Annotated[
    Path | None, typer.Option(envvar="BOARDROOM_CONFIG", help="A settings file, instead of the folder's settings.toml.")
]
