"""Gives each country a point on the sheet, with room around it."""

import math
from collections.abc import Sequence

import numpy as np

from boardroom_protocol.maps import Point
from boardroom_server.maps.drawing.geometry import SHEET, Floats, distances

_MOST_STRETCH = 1.5
_PUSHES = 60
_PULLS = 120
# Points say nothing if the usual border spans this many countries.
_HAPHAZARD = 3.5


def usual_spacing(count: int) -> float:
    """A map of many countries has less room to spare for sea."""
    land_share = np.interp(count, (60, 250), (0.4, 0.55))
    return math.sqrt(land_share * SHEET[0] * SHEET[1] / count)


def spread(given: Sequence[Point | None], borders: Sequence[tuple[int, int]]) -> Floats:
    """Keeps the given arrangement. The borders make one where most points are missing, alike or haphazard."""
    known = {point for point in given if point}
    if len(known) > len(given) / 2:
        points = _with_room(_filled_in(given, borders))
        one, other = np.array(borders).T
        if np.median(np.hypot(*(points[one] - points[other]).T)) < _HAPHAZARD * usual_spacing(len(given)):
            return points
    return _with_room(_from_borders(len(given), borders))


def _with_room(points: Floats) -> Floats:
    spacing = usual_spacing(len(points))
    room = np.array(SHEET) - 1.6 * spacing
    extent = np.maximum(np.ptp(points, axis=0), 1e-6)
    scales = np.minimum(room / extent, _MOST_STRETCH * (room / extent).min())
    points = (points - points.min(axis=0) - extent / 2) * scales
    points += np.random.default_rng(0).normal(0, 0.3, points.shape)  # Parts the points that coincide.
    for _ in range(_PUSHES):
        between = distances(points)
        one, other = np.nonzero(between < spacing)
        pushes = (points[one] - points[other]) * (0.3 * (spacing / (between[one, other] + 1e-9) - 1))[:, None]
        np.add.at(points, one, pushes)
        points -= (points - np.clip(points, -room / 2, room / 2)) / 2
    points -= (points.min(axis=0) + points.max(axis=0)) / 2
    spread_out: Floats = points * np.minimum(1, room / np.ptp(points, axis=0)) + np.array(SHEET) / 2
    return spread_out


def _filled_in(given: Sequence[Point | None], borders: Sequence[tuple[int, int]]) -> Floats:
    """A country without a point settles among its neighbours."""
    is_known = np.array([point is not None for point in given])
    points = np.array([point or (0, 0) for point in given], float)
    points[~is_known] = points[is_known].mean(axis=0)
    joined = _adjacency(len(given), borders)[~is_known]
    for _ in range(_PUSHES):
        points[~is_known] = joined @ points / joined.sum(axis=1, keepdims=True)
    return points


def _adjacency(count: int, borders: Sequence[tuple[int, int]]) -> Floats:
    joined = np.zeros((count, count), np.float32)
    one, other = np.array(borders).T
    joined[one, other] = joined[other, one] = 1
    return joined


def _from_borders(count: int, borders: Sequence[tuple[int, int]]) -> Floats:
    """Classical scaling, then stress majorisation: distances come close to the number of borders between."""
    steps = np.where(_adjacency(count, borders) > 0, 1, count).astype(np.float32)
    np.fill_diagonal(steps, 0)
    for via in range(count):
        np.minimum(steps, steps[:, via, None] + steps[via], out=steps)
    squares = steps.astype(float) ** 2
    values, vectors = np.linalg.eigh((squares.mean(0) + squares.mean(1)[:, None] - squares - squares.mean()) / 2)
    points: Floats = vectors[:, :-3:-1] * np.sqrt(np.abs(values[:-3:-1]))
    points = points * np.where(points[0] > 0, -1, 1) + np.random.default_rng(0).normal(0, 0.1, points.shape)
    weights = 1 / np.where(squares > 0, squares, np.inf)
    for _ in range(_PULLS):
        pulls = weights * steps / (distances(points) + 1e-9)
        moved = (weights - pulls) @ points + pulls.sum(axis=1, keepdims=True) * points
        points = (points + 3 * moved / weights.sum(axis=1, keepdims=True)) / 4
    return points
