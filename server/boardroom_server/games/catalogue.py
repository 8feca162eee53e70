"""The games that this server plays. The tables never import this: they are handed it."""

from boardroom_server.games.conquest.game import Conquest
from boardroom_server.games.cubes.game import Cubes
from boardroom_server.games.interface import AnyGame

GAMES: dict[str, AnyGame] = {Conquest.name: Conquest(), Cubes.name: Cubes()}
