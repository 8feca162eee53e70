"""Each Conquest level against three of the level below: python -m bench.bots [--games N] [--seed S] [--seconds T]"""

from itertools import pairwise, product
from typing import Annotated

import typer

from boardroom_protocol.conquest import GAME
from boardroom_protocol.conquest.options import RULE_SETS
from boardroom_protocol.seats import LEVELS
from boardroom_server.bots.arena import Contest, interval, play_games

MAPS = ("world", "europe", "spice-islands")


def main(
    games: int = 200, seed: int = 0, seconds: Annotated[float | None, typer.Option(help="For a turn.")] = None
) -> None:
    for (below, level), name, rules in product(pairwise(LEVELS), MAPS, RULE_SETS):
        contest = Contest(GAME, (level, below, below, below), {"rules": rules, "map": name}, seed, seconds)
        outcomes = list(play_games(contest, games))
        wins = sum(outcome.winner == 0 for outcome in outcomes)
        low, high = interval(wins, games)
        print(
            f"{level} against three of {below}, {name}, {rules}: {wins} of {games}, {wins / games:.1%} "
            f"({low:.1%} to {high:.1%}), {sum(outcome.refused for outcome in outcomes)} intents refused",
            flush=True,
        )


if __name__ == "__main__":
    typer.run(main)
