"""Rounds of self-play and fitting: python -m tools.fit_conquest FOLDER

The folder keeps every round's samples and weights, and a new run goes on from the last of them, or the shipped ones.
Copy the weights you like to server/boardroom_server/bots/conquest/compiled/weights.npy.
"""

import time
from pathlib import Path
from typing import Annotated

import numpy as np
import typer

from boardroom_server.bots.conquest.compiled.judgement import read_weights
from tools.fit_conquest.self_play import play_games
from tools.fit_conquest.training import flat, train


def fit(
    folder: Path,
    rounds: int = 1,
    games: Annotated[int, typer.Option(help="Games in each round.")] = 3_500,
    work: Annotated[int, typer.Option(help="Units of work for a turn's first plan.")] = 260,
    window: Annotated[int, typer.Option(help="How many of the newest rounds to fit.")] = 8,
    steps: Annotated[int, typer.Option(help="Batches in each round.")] = 9_000,
    rate: Annotated[float, typer.Option(help="The learning rate that each round starts with.")] = 0.001,
) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    earlier = sorted(folder.glob("weights-*.npy"))
    weights = read_weights(earlier[-1]) if earlier else read_weights()
    for number in range(len(earlier), len(earlier) + rounds):
        started = time.monotonic()
        played = play_games(flat(weights)[None], games, work, number)
        np.save(folder / f"samples-{number:03}.npy", played)
        playing = time.monotonic() - started
        samples = np.concatenate([np.load(path) for path in sorted(folder.glob("samples-*.npy"))[-window:]])
        weights, loss = train(weights, samples, steps, rate, np.random.default_rng(number))
        np.save(folder / f"weights-{number:03}.npy", flat(weights))
        print(
            f"round {number}: {len(played)} new samples in {playing:.0f} s, "
            f"loss {loss:.4f} on {len(samples)} after {time.monotonic() - started:.0f} s",
            flush=True,
        )


if __name__ == "__main__":
    typer.run(fit)
