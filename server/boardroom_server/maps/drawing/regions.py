"""Grows land around the countries' points, so that near neighbours meet."""

import math
from collections.abc import Sequence

import numpy as np
import shapely
from PIL import Image

from boardroom_server.maps.drawing.geometry import SEA, SHEET, Floats, Labels, distances
from boardroom_server.maps.drawing.spreading import usual_spacing

# How far apart neighbours may lie and still be joined by land, in the spacings around them.
_LONGEST_WITHIN, _LONGEST_ACROSS = 2.3, 1.6
_CLEARANCE = 0.42
_FINEST_SPACING = 44


def grow_regions(
    points: Floats, borders: Sequence[tuple[int, int]], continents: Sequence[int]
) -> tuple[Labels, Floats]:
    """A pixel goes to the nearest skeleton: a point, with arms halfway to the neighbours that it should touch.

    Also returns the points, in its pixels.
    """
    zoom = max(0.7, _FINEST_SPACING / usual_spacing(len(points)))
    spacing = usual_spacing(len(points)) * zoom
    points = points * zoom + spacing
    width, height = (round(side * zoom + 2 * spacing) for side in SHEET)
    room = np.clip(np.sort(distances(points), axis=1)[:, :2].mean(axis=1), spacing, 1.6 * spacing)
    arms: list[list[Floats]] = [[np.zeros(2)] for _ in points]
    for a, b in _land_borders(points, borders, continents, room):
        arms[a].append((points[b] - points[a]) / 2)
        arms[b].append((points[a] - points[b]) / 2)

    # Measuring from bent coordinates bends every border alike, and no contact is lost.
    xs = np.arange(width, dtype=np.float32) + 0.11 * spacing * noise(width, height, spacing, 1)
    ys = np.arange(height, dtype=np.float32)[:, None] + 0.11 * spacing * noise(width, height, spacing, 2)
    shore = 1 + 0.17 * noise(width, height, spacing * 0.9, 3) + 0.13 * noise(width, height, spacing * 0.3, 4)
    nearest = np.full((height, width), np.inf, np.float32)
    owners, is_land = np.full((height, width), SEA, np.int16), np.zeros((height, width), bool)
    for country, (point, own_arms) in enumerate(zip(points, arms, strict=True)):
        left, top = np.maximum(0, point + np.min(own_arms, axis=0) - 1.2 * room[country]).astype(int)
        right, bottom = (point + np.max(own_arms, axis=0) + 1.2 * room[country]).astype(int)
        window = (slice(top, bottom), slice(left, right))
        dx, dy = xs[window] - float(point[0]), ys[window] - float(point[1])
        from_point = _length(dx, dy)
        from_arms = np.min([_from_arm(dx, dy, float(x), float(y)) for x, y in own_arms], axis=0)
        # Mostly by the arms, which make the contacts; a little by the point, which keeps the shape compact.
        distance = 0.75 * from_arms + 0.25 * from_point
        owners[window] = np.where(distance < nearest[window], country, owners[window])
        nearest[window] = np.minimum(distance, nearest[window])
        is_land[window] |= distance < 0.56 * room[country] * shore[window]
    return np.where(is_land, owners, np.int16(SEA)), points


def noise(width: int, height: int, grain: float, seed: int) -> Floats:
    """Smooth at the scale of `grain` and rough below it; mostly between -1 and 1."""
    chance, total = np.random.default_rng(seed), np.zeros((height, width), np.float32)
    for octave in range(4):
        cells = [math.ceil(side * 2**octave / grain) + 1 for side in (height, width)]
        coarse = Image.fromarray(chance.uniform(-1, 1, cells).astype(np.float32))
        total += np.asarray(coarse.resize((width, height), Image.Resampling.BICUBIC)) * 0.55**octave
    return total


def _from_arm(dx: Floats, dy: Floats, x: float, y: float) -> Floats:
    along = np.clip((dx * x + dy * y) / (x * x + y * y or 1), 0, 1)
    return _length(dx - along * x, dy - along * y)


def _length(dx: Floats, dy: Floats) -> Floats:
    """np.hypot is several times slower."""
    return np.sqrt(dx * dx + dy * dy)


def _land_borders(
    points: Floats, borders: Sequence[tuple[int, int]], continents: Sequence[int], room: Floats
) -> list[tuple[int, int]]:
    """The short ones that cross no shorter one, and pass no third country closely. The rest go by sea."""
    short = [
        (a, b)
        for a, b in sorted(borders, key=lambda pair: math.dist(*points[list(pair)]))
        if math.dist(points[a], points[b])
        < (room[a] + room[b]) / 2 * (_LONGEST_WITHIN if continents[a] == continents[b] else _LONGEST_ACROSS)
    ]
    lines = [shapely.LineString(points[list(pair)]) for pair in short]
    line_tree, point_tree = shapely.STRtree(lines), shapely.STRtree(shapely.points(points))
    chosen: set[int] = set()
    for number, ((a, b), line) in enumerate(zip(short, lines, strict=True)):
        passed = set(point_tree.query(line, "dwithin", _CLEARANCE * min(room[a], room[b]))) - {a, b}
        if not passed and chosen.isdisjoint(line_tree.query(line, "crosses")):
            chosen.add(number)
    return [short[number] for number in sorted(chosen)]
