"""Rounds of self-play and fitting: python -m tools.fit_cubes FOLDER

The folder keeps every round's samples and weights, and a new run goes on from the last of them.
Copy the weights you like to server/boardroom_server/bots/cubes/compiled/weights.npy.
"""

import time
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from typing import Annotated

import numpy as np
import typer

from boardroom_server.bots.cubes.compiled.network import read_weights
from tools.fit_cubes.self_play import play_games
from tools.fit_cubes.training import random_weights, train


def fit(
    folder: Path,
    rounds: int = 1,
    games: Annotated[int, typer.Option(help="Games in each round.")] = 28_000,
    nodes: Annotated[int, typer.Option(help="Nodes for each move.")] = 1_000,
    window: Annotated[int, typer.Option(help="How many of the newest samples to fit.")] = 4_500_000,
    steps: Annotated[int, typer.Option(help="Batches in each round.")] = 12_000,
    rate: Annotated[float, typer.Option(help="The learning rate that each round starts with.")] = 0.0015,
    jobs: Annotated[int, typer.Option(help="Processes that play.")] = 1,
) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    earlier = sorted(folder.glob("weights-*.npy"))
    weights = read_weights(earlier[-1]) if earlier else random_weights(np.random.default_rng(0))
    for number in range(len(earlier), len(earlier) + rounds):
        started, chance = time.monotonic(), np.random.default_rng(number)
        with ProcessPoolExecutor(jobs) as pool:
            seeds = chance.integers(1 << 62, size=jobs).tolist()
            played = np.concatenate(list(pool.map(partial(play_games, weights, games // jobs, nodes), seeds)))
        np.save(folder / f"samples-{number:03}.npy", played)
        playing = time.monotonic() - started
        samples = np.concatenate([np.load(path) for path in sorted(folder.glob("samples-*.npy"))])[-window:]
        error = train(weights, samples, steps, rate, chance)
        np.save(folder / f"weights-{number:03}.npy", weights.astype(np.float16))
        print(
            f"round {number}: {len(played)} new samples in {playing:.0f} s, "
            f"squared error {error:.4f} on {len(samples)} after {time.monotonic() - started:.0f} s",
            flush=True,
        )


if __name__ == "__main__":
    typer.run(fit)
