"""The Conquest levels' strength, and Master's time: python -m bench.bots ladder, or python -m bench.bots thought"""

import random
import statistics
import time
from collections import Counter
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import product
from threading import Event
from typing import Annotated

import msgspec
import typer

from boardroom_protocol.conquest import GAME
from boardroom_protocol.conquest.options import RULE_SETS
from boardroom_protocol.seats import LEVELS
from boardroom_server.bots.arena import MatchPlan, interval, play_game
from boardroom_server.bots.catalogue import BOTS
from boardroom_server.bots.question import Question
from tests.support.conquest import Match

MAPS = ("world", "europe", "spice-islands")
SEAT_COUNTS = range(2, 7)

Seconds = Annotated[float | None, typer.Option(help="For a turn.")]
Jobs = Annotated[int | None, typer.Option(help="Games at a time. By default, one for each core.")]

app = typer.Typer(add_completion=False)


def share(count: int, games: int) -> str:
    low, high = interval(count, games)
    return f"{count} of {games}, {count / games:.1%} ({low:.1%} to {high:.1%})"


def spread(seconds: Sequence[float]) -> str:
    p99 = statistics.quantiles(seconds, n=100, method="inclusive")[-1]
    return (
        f"{len(seconds)} turns, {statistics.median(seconds):.3f} s of processor time (median), "
        f"{p99:.3f} s (p99), {max(seconds):.3f} s at worst"
    )


@app.command()
def ladder(
    level: str,
    games: int = 200,
    seed: int = 0,
    seconds: Seconds = None,
    only_map: Annotated[str | None, typer.Option("--map", help="Only this one.")] = None,
    only_rules: Annotated[str | None, typer.Option("--rules", help="Only these.")] = None,
    jobs: Jobs = None,
) -> None:
    """One of that level against three of the level below, on each built-in map and under each rule set."""
    if level not in LEVELS[1:]:
        raise typer.BadParameter(f"The level is {' or '.join(LEVELS[1:])}.")
    below = LEVELS[LEVELS.index(level) - 1]
    BOTS[GAME].prepare([level])
    with ProcessPoolExecutor(jobs, initializer=BOTS[GAME].prepare, initargs=([level],)) as pool:
        for name, rules in product([only_map] if only_map else MAPS, [only_rules] if only_rules else RULE_SETS):
            contest = MatchPlan(GAME, (level, below, below, below), {"rules": rules, "map": name}, seed, seconds)
            outcomes = list(pool.map(partial(play_game, contest), range(games)))
            wins, refused = sum(0 in each.winners for each in outcomes), sum(each.refused for each in outcomes)
            print(f"{level}, {name}, {rules}: {share(wins, games)}, {refused} intents refused", flush=True)


def timed_game(rules: str, seats: int, seed: int) -> list[float]:
    """Each seat's thought in each round, which takes in its placing, and in the first the starting armies."""
    match, whims, spent = Match("*" * seats, seed, rules=rules), random.Random(seed), Counter()
    while not match.progress.finished:
        seat = match.progress.waiting_on[0]
        view = msgspec.to_builtins(match.view(seat))
        question = Question(
            GAME,
            "master",
            seat,
            view,
            match.setup.attachments,
            whims.getrandbits(32),
            game_id=f"{rules} {seats} {seed}",
        )
        began = time.thread_time()
        intent = BOTS[GAME].choose(question, Event())
        spent[seat, match.state.round] += time.thread_time() - began
        match.play(seat, intent)
    return list(spent.values())


@app.command()
def thought(games: int = 10, seed: int = 0) -> None:
    """Tables of two to six Masters on the world, with their usual time."""
    BOTS[GAME].prepare(["master"])
    for rules in RULE_SETS:
        played = (timed_game(rules, SEAT_COUNTS[number % len(SEAT_COUNTS)], seed + number) for number in range(games))
        print(f"{rules}: {spread([turn for game in played for turn in game])}", flush=True)


if __name__ == "__main__":
    app()
