"""The games that this server plays. The tables never import this: they are handed it."""

from functools import cache
from pathlib import Path

from boardroom_server.games.conquest.game import Conquest
from boardroom_server.games.cubes.game import Cubes
from boardroom_server.games.interface import AnyGame
from boardroom_server.maps.library import MapLibrary


@cache
def games_with(maps: Path | None) -> dict[str, AnyGame]:
    """`maps` is the folder with those that the host has added."""
    return {Conquest.name: Conquest(MapLibrary(maps)), Cubes.name: Cubes()}


GAMES = games_with(None)
