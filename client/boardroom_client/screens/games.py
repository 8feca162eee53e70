"""The games that this window can show."""

from boardroom_client.screens.conquest.face import CONQUEST
from boardroom_client.screens.cubes.face import CUBES
from boardroom_client.screens.screen import GameFace
from boardroom_protocol.seats import Seat

GAMES: dict[str, GameFace] = {face.name: face for face in (CONQUEST, CUBES)}


def name_of(game: str, seat: Seat) -> str:
    return GAMES[game].name_of(seat) if game in GAMES else seat.name
