"""The games that this server plays. Only the command line imports this; the tables are handed it."""

from boardroom_server.games.conquest.game import Conquest
from boardroom_server.games.interface import AnyGame

GAMES: dict[str, AnyGame] = {Conquest.name: Conquest()}
