"""What an intent costs on a large map, against the world: python -m bench.conquest_scale [COUNTRIES]

The cost is `decide`, `evolve`, and the encoded view and events of four seats and a watcher, in games among bots.
"""

import statistics
import sys
import time

from boardroom_protocol.codec import encode
from tests.support.boards import game_on, grid_map
from tests.support.conquest import GAME, Match

SEATS = 4
ROUNDS = 40
MIXES = {
    "ksirk": {},
    "classic": {"rules": "classic"},
    "classic, missions, fog": {"rules": "classic", "goal": "missions", "fog": True},
    "classic, capitals, draft": {"rules": "classic", "goal": "capitals", "deal": "draft"},
}


def costs(game, options, seed: int) -> list[float]:
    match, seconds = Match("*" * SEATS, seed, game, round_limit=ROUNDS, **options), []
    while not match.progress.finished:
        seat = match.progress.waiting_on[0]
        intent = match.bot_intent(seat, len(seconds))
        began = time.process_time()
        happened = match.play(seat, intent)
        for viewer in (*range(SEATS), None):
            encode((match.view(viewer), [game.view_event(match.state, event, viewer) for event in happened]))
        seconds.append(time.process_time() - began)
    return seconds


def main(size: int = 420) -> None:
    maps = {"two-way": grid_map(size, size // 7), "a tenth one-way": grid_map(size, size // 7, one_way=0.1)}
    for name, options in MIXES.items():
        small = statistics.mean(cost for seed in range(10) for cost in costs(GAME, options, seed))
        print(f"{name}: {small * 1000:.2f} ms on the world")
        for borders, game_map in maps.items():
            large = costs(game_on(game_map), options, 0)
            mean = statistics.mean(large)
            print(
                f"  {size} countries, {borders}: {mean * 1000:.2f} ms, {mean / small:.1f} times; "
                f"at most {max(large) * 1000:.0f} ms"
            )


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
