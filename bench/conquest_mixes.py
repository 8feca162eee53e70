"""Checks whole games of Conquest under random options, seats and maps: python -m bench.conquest_mixes [GAMES] [LARGEST]

Every game ends among bots, and every second one starts so. A game's bots are all of one level, or of all three; Master
is hurried. It stops at the first fault, and names the seed.
"""

import statistics
import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial

from rich.progress import track

from boardroom_protocol.seats import LEVELS
from boardroom_server.bots.conquest.bot import prepare
from tests.support.mixes import check_game, is_all_reachable

FIRST_SEED = 1000
LINE_UPS = (LEVELS, LEVELS, *((level,) for level in LEVELS))


def outcome(largest: int, seed: int) -> tuple[str, int, bool]:
    """The reason, the round, and whether nothing but a win could end it."""
    try:
        state = check_game(seed, largest, bots_only=seed % 2 == 0, levels=LINE_UPS[seed % len(LINE_UPS)]).state
    except Exception as fault:
        fault.add_note(f"The seed was {seed}.")
        raise
    return state.ending.reason, state.round, state.rules.round_limit is None and is_all_reachable(state.board)


def main(games: int = 1000, largest: int = 60) -> None:
    with ProcessPoolExecutor(initializer=prepare, initargs=(LEVELS,)) as pool:
        played = pool.map(partial(outcome, largest), range(FIRST_SEED, FIRST_SEED + games), chunksize=5)
        outcomes = list(track(played, "Playing", games, transient=True))
    endings = Counter(reason for reason, _, _ in outcomes)
    print(f"{games} games, none stuck, no bot refused. Endings: {dict(endings.most_common())}")
    if rounds := [last for _, last, is_open in outcomes if is_open]:
        print(
            f"With no limit, on maps where every country reaches every other: {len(rounds)} games, "
            f"{statistics.median(rounds):.0f} rounds (median), {sum(last >= 300 for last in rounds)} went to round 300"
        )


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
