"""The games that this window can show."""

from boardroom_client.screens.conquest.face import CONQUEST
from boardroom_client.screens.cubes.face import CUBES
from boardroom_client.screens.screen import GameFace

GAMES: dict[str, GameFace] = {face.name: face for face in (CONQUEST, CUBES)}
