import numpy as np
import pytest

from tools.fit_cubes.self_play import play_games
from tools.fit_cubes.training import random_weights, train


@pytest.mark.slow
def test_fitting_to_self_play_lowers_the_error():
    chance = np.random.default_rng(0)
    weights = random_weights(chance)
    samples = play_games(weights, games=50, nodes=300, seed=0)
    unfitted = train(weights, samples, steps=10, rate=0, chance=chance)
    assert train(weights, samples, steps=200, rate=0.002, chance=chance) < unfitted / 2
