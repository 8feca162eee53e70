"""What an intent costs on a 420-country map, against the world: python -m bench.map_intents

Timed is the server's own work: deciding, evolving, and a packed view for each seat. The bots' thinking is not.
"""

import tempfile
import time
from pathlib import Path

from boardroom_protocol.codec import encode
from boardroom_server.games.conquest.game import Conquest
from boardroom_server.maps.adding import add_map
from boardroom_server.maps.reading import read_map
from boardroom_server.maps.shelf import Shelf
from tests.support.map_files import grid_map, write
from tests.support.match import GameMatch

SEATS = 4
INTENTS = 4000
ALLOWED_RATIO = 10


def costs(game: Conquest, name: str):
    """Processor seconds of each intent, over as many games as it takes."""
    for seed in range(INTENTS):
        match = GameMatch(game, "*" * SEATS, seed, map=name)
        while not match.progress.finished:
            seat = match.progress.waiting_on[0]
            intent = match.bot_intent(seat, len(match.events))
            began = time.process_time()
            encode(match.play(seat, intent))
            for viewer in range(SEATS):
                encode(match.view(viewer))
            yield time.process_time() - began


def main() -> None:
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary)
        large, _ = add_map(folder / "maps", "large", read_map(write(folder, {"large.map": grid_map(30, 14)})).game_map)
        game = Conquest(Shelf(folder / "maps"))
        # In turns, so that both suffer the same noise.
        pairs = list(zip(range(INTENTS), costs(game, "world"), costs(game, large), strict=False))
    world, large = (sum(pair[n] for pair in pairs) / INTENTS * 1e6 for n in (1, 2))
    print(f"world {world:.0f} µs, 420 countries {large:.0f} µs an intent: {large / world:.1f} times")
    raise SystemExit(large / world > ALLOWED_RATIO)


if __name__ == "__main__":
    main()
