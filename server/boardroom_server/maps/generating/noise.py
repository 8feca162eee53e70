"""Smooth random fields, which give coasts and borders their bends."""

import numpy as np
from numpy.random import RandomState

from boardroom_server.maps.drawing.geometry import Floats

SIZE = (1280.0, 756.0)
"""The sheet of a generated map."""
STEP = 2
"""A field has a value for every so many points of the sheet."""
_ROWS, _COLUMNS = 384, 648
GRID: Floats = np.stack(np.meshgrid(np.arange(_COLUMNS), np.arange(_ROWS))).astype(np.float32) * STEP
"""The x and the y of each value."""


def noise(chance: RandomState, longest: float, shortest: float, smoothness: float) -> Floats:
    """Waves between those lengths, with a deviation of 1. At a `smoothness` of 2 it looks alike at every scale."""
    frequency = np.hypot(np.fft.fftfreq(_ROWS, STEP)[:, None], np.fft.rfftfreq(_COLUMNS, STEP))
    strength = (1 + (frequency * longest) ** 2) ** (-smoothness / 2) * np.exp(-((frequency * shortest) ** 2))
    strength *= 1 - np.exp(-((2 * frequency * longest) ** 2))
    field = np.fft.irfft2(np.fft.rfft2(chance.random_sample((_ROWS, _COLUMNS))) * strength)
    return np.asarray(field / field.std(), np.float32)


def sample(field: Floats, points: Floats) -> Floats:
    """The field repeats beyond its edges."""
    whole, part = np.divmod(points / STEP, 1)
    (column, row), (across, down) = whole.astype(int).T, part.T
    upper, lower = (
        field[each % _ROWS, column % _COLUMNS] * (1 - across) + field[each % _ROWS, (column + 1) % _COLUMNS] * across
        for each in (row, row + 1)
    )
    return np.asarray(upper * (1 - down) + lower * down)


def spread_over(points: Floats, count: int, chance: RandomState, rounds: int) -> Floats:
    """So many places, each in the middle of about as many of the points. Each round makes that more even."""
    places = points[[chance.randint(len(points))]]
    nearest = np.hypot(*(points - places[0]).T)
    for _ in range(count - 1):
        tried = chance.randint(len(points), size=12)
        places = np.vstack([places, points[tried[nearest[tried].argmax()]]])
        nearest = np.minimum(nearest, np.hypot(*(points - places[-1]).T))
    for _ in range(rounds):
        owners = ((points[:, :1] - places[:, 0]) ** 2 + (points[:, 1:] - places[:, 1]) ** 2).argmin(axis=1)
        shares = np.bincount(owners, minlength=count)[:, None]
        sums = np.stack([np.bincount(owners, points[:, axis], count) for axis in (0, 1)], axis=1)
        places = np.where(shares > 0, sums / np.maximum(shares, 1), places)
    return places
