"""Master on positions whose value is known, and its peak memory: python -m bench.cubes_solved [SECONDS]"""

import sys
import threading
import time

import psutil

from boardroom_server.bots.cubes.levels import think, warm_up
from tests.server.bots.cubes.known import solved_positions


def main(seconds: float) -> None:
    warm_up()
    positions = solved_positions()
    best = proved = wrong = peak = 0
    longest = 0.0
    for seed, known in enumerate(positions):
        started = time.perf_counter()
        verdict = think(known.moves, "master", seconds, seed, threading.Event())
        longest = max(longest, time.perf_counter() - started)
        best += verdict.move in known.best_moves
        proved += verdict.value is not None
        wrong += verdict.value not in (None, known.value)
        peak = max(peak, psutil.Process().memory_info().rss)
    print(f"A best move in {best} of {len(positions)} positions ({best / len(positions):.1%}).")
    print(f"{proved} values proved, {wrong} of them wrong. The longest answer took {longest:.3f} s.")
    print(f"Peak resident memory: {peak / 1e6:.0f} MB.")


if __name__ == "__main__":
    main(float(sys.argv[1]) if len(sys.argv) > 1 else 0.5)
