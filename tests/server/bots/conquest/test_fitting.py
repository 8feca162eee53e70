import numpy as np
import pytest

from boardroom_protocol.conquest.options import CLASSIC
from boardroom_server.bots.conquest.compiled import judgement
from boardroom_server.bots.conquest.compiled.loading import new_world
from boardroom_server.bots.conquest.compiled.records import FEATURES, SEATS, WEIGHTS
from tests.support.conquest import Match
from tests.support.engines import from_python
from tools.fit_conquest.training import SAMPLE, loss_and_gradient, train


def samples_won_by_most_of(feature, chance):
    samples = np.zeros(2000, SAMPLE)
    samples["inputs"], samples["living"] = chance.random((len(samples), SEATS, FEATURES)), True
    samples["sides"] = range(SEATS)
    samples["chances"] = np.eye(SEATS)[samples["inputs"][:, :, feature].argmax(axis=1)]
    return samples


def first_weights(chance):
    return chance.normal(0, 0.1, WEIGHTS.itemsize // 4).astype(np.float32).view(WEIGHTS)[0]


def test_fitting_finds_what_decides_the_games():
    chance = np.random.default_rng(0)
    weights, _ = train(first_weights(chance), samples_won_by_most_of(7, chance), 300, 0.02, chance)
    unseen = samples_won_by_most_of(7, chance)
    assert loss_and_gradient(weights, unseen)[0] < loss_and_gradient(first_weights(chance), unseen)[0] / 2


def test_the_network_that_is_fitted_is_the_one_that_plays():
    weights, sample = judgement.read_weights(), samples_won_by_most_of(0, np.random.default_rng(0))[:1]
    sample["inputs"] /= 10  # Or one seat would be all but sure to win.
    world, score = new_world(Match().state.board, CLASSIC, weights), from_python(judgement._score)
    world.inputs[:] = sample["inputs"][0]
    odds = np.exp([score(world, seat) for seat in range(SEATS)])
    loss = -np.log(odds[sample["chances"].argmax()] / odds.sum() + 1e-9)
    assert loss_and_gradient(weights, sample)[0] == pytest.approx(loss, rel=1e-3)


def test_a_teams_chance_is_the_sum_of_its_members():
    weights, sample = judgement.read_weights(), samples_won_by_most_of(0, np.random.default_rng(0))[:1]
    sample["inputs"] /= 10
    alone = []
    for seat in (0, 1):
        sample["chances"] = np.eye(SEATS)[seat]
        alone.append(np.exp(-loss_and_gradient(weights, sample)[0]))
    sample["sides"][0, 1], sample["chances"][0, :2] = 0, 1
    assert np.exp(-loss_and_gradient(weights, sample)[0]) == pytest.approx(sum(alone), rel=1e-3)
