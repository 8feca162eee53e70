"""How well and how briskly the Conquest bot plays: python -m bench.bots [GAMES]"""

import math
import statistics
import sys
from concurrent.futures import ProcessPoolExecutor
from functools import partial

from tests.support.conquest import bots_game


def beats_greedy(seat_count: int, seed: int) -> bool:
    seat = seed % seat_count
    return bots_game(seat_count, seed, set(range(seat_count)) - {seat}).state.ending.winners == (seat,)


def rounds(seat_count: int, seed: int) -> int:
    return bots_game(seat_count, seed).state.round


def main(games: int) -> None:
    with ProcessPoolExecutor() as pool:
        for seat_count in (2, 4, 6):
            share = statistics.mean(pool.map(partial(beats_greedy, seat_count), range(games), chunksize=10))
            margin = 1.96 * math.sqrt(share * (1 - share) / games)
            lengths = list(pool.map(partial(rounds, seat_count), range(games), chunksize=10))
            print(
                f"{seat_count} seats: wins {share:.0%} ± {margin:.0%} against greedy players; "
                f"among themselves, bots take {statistics.median(lengths):.0f} rounds (median), {max(lengths)} at most"
            )


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 200)
