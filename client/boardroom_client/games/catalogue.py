"""The games that this window can show."""

from boardroom_client.games.conquest.plugin import CONQUEST
from boardroom_client.games.cubes.plugin import CUBES
from boardroom_client.screens.game_plugin import GameCatalogue

GAMES = GameCatalogue({game.name: game for game in (CONQUEST, CUBES)})
