"""Checks whole games of Conquest under random options, seats and maps: python -m bench.conquest_mixes [--games N]

Every game ends among bots, and every second one starts so. A game's bots are all of one level, or of all three; Master
is hurried. It stops at the first fault, and names the seed.
"""

import statistics
from collections import Counter, deque
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from typing import Annotated

import typer
from rich.progress import track

from bench.bots import Jobs, share
from boardroom_protocol.seats import LEVELS
from boardroom_server.bots.conquest.bot import prepare
from boardroom_server.games.conquest.rules.rounds import LAST_ROUND_OF_BOTS
from tests.support.mixes import check_game, is_all_reachable, random_match, steps_of

LINE_UPS = (LEVELS, LEVELS, *((level,) for level in LEVELS))
# Where part of a map is shut off, a game may have no end, and would take most of the run's time.
ROUNDS_WHEN_SHUT_OFF = 20


def outcome(largest: int, bots_only: bool, seed: int) -> tuple[str, int, bool]:
    """The reason, the round, and whether nothing but a win could end it."""
    levels = LINE_UPS[seed % len(LINE_UPS)]
    try:
        if bots_only:
            match = random_match(seed, largest, bots_only=True)
            rounds = LAST_ROUND_OF_BOTS if is_all_reachable(match.state.board) else ROUNDS_WHEN_SHUT_OFF
            deque(steps_of(match, seed, rounds, levels), maxlen=0)
        else:
            match = check_game(seed, largest, bots_only=seed % 2 == 0, levels=levels)
    except Exception as fault:
        fault.add_note(f"The seed was {seed}.")
        raise
    state = match.state
    reason = state.ending.reason if state.ending else "stopped"
    return reason, state.round, state.rules.round_limit is None and is_all_reachable(state.board)


def main(
    games: int = 1000,
    largest: Annotated[int, typer.Option(help="The most countries on a map.")] = 60,
    seed: Annotated[int, typer.Option(help="The first game's. Each game takes the next.")] = 1000,
    bots_only: Annotated[bool, typer.Option("--bots-only", help="No people, and no checks of the rules.")] = False,
    jobs: Jobs = None,
) -> None:
    seeds = range(seed, seed + games)
    prepare(LEVELS)
    with ProcessPoolExecutor(jobs, initializer=prepare, initargs=(LEVELS,)) as pool:
        played = pool.map(partial(outcome, largest, bots_only), seeds, chunksize=5)
        outcomes = dict(zip(seeds, track(played, "Playing", games, transient=True), strict=True))
    endings = Counter(reason for reason, _, _ in outcomes.values())
    print(f"{games} games, none stuck, no bot refused. Endings: {dict(endings.most_common())}")
    if rounds := {each: last for each, (_, last, is_open) in outcomes.items() if is_open}:
        late = [each for each, last in rounds.items() if last >= LAST_ROUND_OF_BOTS]
        print(
            f"With no limit, on maps where every country reaches every other: "
            f"{share(len(rounds) - len(late), len(rounds))} ended before round {LAST_ROUND_OF_BOTS}, "
            f"in round {statistics.median(rounds.values()):.0f} (median). The others' seeds: {late}"
        )


if __name__ == "__main__":
    typer.run(main)
