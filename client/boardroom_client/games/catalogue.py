"""The games that this window can show."""

from boardroom_client.games.conquest.plugin import CONQUEST
from boardroom_client.games.cubes.plugin import CUBES
from boardroom_client.screens.game_plugin import GamePlugin
from boardroom_protocol.answers import Snapshot
from boardroom_protocol.refusals import Code, Refusal
from boardroom_protocol.seats import Seat
from boardroom_protocol.text import quoted

GAMES: dict[str, GamePlugin] = {face.name: face for face in (CONQUEST, CUBES)}


def name_of(game: str, seat: Seat) -> str:
    return GAMES[game].name_of(seat) if game in GAMES else seat.name


def face_for(snapshot: Snapshot) -> GamePlugin:
    if snapshot.game not in GAMES:
        raise Refusal(Code.UNKNOWN_GAME, f"This table plays {quoted(snapshot.game)}: update Boardroom to join it.")
    if len(snapshot.seats) not in GAMES[snapshot.game].seat_counts:
        raise Refusal(Code.BAD_SEATS, f"This table has {len(snapshot.seats)} seats: update Boardroom to join it.")
    return GAMES[snapshot.game]
