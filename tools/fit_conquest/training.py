"""Gradient descent on the cross-entropy between the network's chances and the labels."""

import numpy as np

from boardroom_server.bots.conquest.compiled.records import FEATURES, SEATS, WEIGHTS

# A seat's `chances` are those of its side.
SAMPLE = np.dtype(
    [
        ("inputs", np.float16, (SEATS, FEATURES)),
        ("living", np.bool_, (SEATS,)),
        ("chances", np.float16, (SEATS,)),
        ("sides", np.int8, (SEATS,)),
    ]
)

_BATCH = 256
_MOMENTUM, _MEMORY_OF_SQUARES = 0.9, 0.999
# It pulls the hidden layers towards zero, which leaves the search fewer quirks to exploit.
_DECAY = 0.05


def flat(weights):
    return np.frombuffer(weights.tobytes(), np.float32).copy()


def loss_and_gradient(weights, samples):
    living, labels = samples["living"], samples["chances"].astype(np.float32)
    inputs = samples["inputs"][living].astype(np.float32)
    first = np.maximum(0, inputs @ weights["first"] + weights["first_bias"])
    second = np.maximum(0, first @ weights["second"] + weights["second_bias"])
    scores = np.full(living.shape, -np.inf, np.float32)
    scores[living] = second @ weights["last"] + inputs @ weights["direct"]
    chances = np.exp(scores - scores.max(axis=1, keepdims=True))
    chances /= chances.sum(axis=1, keepdims=True)
    of_side = np.einsum("ns,nst->nt", chances, samples["sides"][:, :, None] == samples["sides"][:, None]) + 1e-9
    # A side's label is shared among its seats as their own chances are.
    labels = labels * chances / of_side
    at_score = (chances * labels.sum(axis=1, keepdims=True) - labels)[living] / len(samples)
    at_second = np.outer(at_score, weights["last"]) * (second > 0)
    at_first = at_second @ weights["second"].T * (first > 0)
    gradient = np.zeros(1, WEIGHTS)[0]
    gradient["direct"], gradient["last"] = at_score @ inputs, at_score @ second
    gradient["second"], gradient["second_bias"] = first.T @ at_second, at_second.sum(axis=0)
    gradient["first"], gradient["first_bias"] = inputs.T @ at_first, at_first.sum(axis=0)
    return -(labels * np.log(of_side)).sum() / len(samples), flat(gradient)


def train(weights, samples, steps, rate, chance):
    """Adam, with a rate that falls to zero. Returns the new weights, and the mean loss of the last steps."""
    values, losses = flat(weights), []
    weights = values.view(WEIGHTS)[0]
    mean, square = np.zeros_like(values), np.zeros_like(values)
    for step in range(1, steps + 1):
        loss, gradient = loss_and_gradient(weights, samples[chance.integers(len(samples), size=_BATCH)])
        losses.append(loss)
        mean += (1 - _MOMENTUM) * (gradient - mean)
        square += (1 - _MEMORY_OF_SQUARES) * (gradient**2 - square)
        direction = mean / (1 - _MOMENTUM**step) / (np.sqrt(square / (1 - _MEMORY_OF_SQUARES**step)) + 1e-8)
        direction[:-FEATURES] += _DECAY * values[:-FEATURES]
        values -= rate * (1 - step / steps) * direction
    return weights, float(np.mean(losses[-steps // 10 :]))
