"""Chooses the sea routes: enough to reach everything and to go round, and few enough to leave choke points."""

import math
from collections.abc import Iterable, Sequence

import numpy as np
import shapely
from numpy.random import RandomState

from boardroom_server.maps.drawing.geometry import Shape, largest
from boardroom_server.maps.generating.noise import SIZE

Pair = tuple[int, int]

# In widths of a country.
_LONGEST, _LONGEST_SHORTCUT, _NARROWS = 3.2, 1.7, 0.22
_MOST_ROUTES_A_PORT = 2


def neighbours_of(count: int, borders: Iterable[Pair]) -> list[set[int]]:
    neighbours: list[set[int]] = [set() for _ in range(count)]
    for a, b in borders:
        neighbours[a].add(b)
        neighbours[b].add(a)
    return neighbours


def steps_between(neighbours: Sequence[set[int]], start: int, goal: int) -> float:
    seen, front, steps = {start}, {start}, 0
    while front and goal not in front:
        front = set().union(*(neighbours[country] for country in front)) - seen
        seen |= front
        steps += 1
    return steps if front else math.inf


def choose_crossings(shapes: Sequence[Shape], borders: Sequence[Pair], chance: RandomState) -> list[Pair]:
    mainlands = shapely.simplify([largest(shape) for shape in shapes], 1.5)
    width = math.sqrt(shapely.area(mainlands).mean())
    ways = _open_ways(mainlands, set(borders), width)
    neighbours, chosen = neighbours_of(len(shapes), borders), dict[Pair, Shape]()

    def choose(pair: Pair) -> None:
        if not any(ways[pair].crosses(other) for other in chosen.values()):
            chosen[pair] = ways[pair]
            neighbours[pair[0]].add(pair[1])
            neighbours[pair[1]].add(pair[0])

    for pair in ways:
        if steps_between(neighbours, *pair) == math.inf:
            choose(pair)
    for pair, way in ways.items():
        # The longer a route, the more steps it must save.
        worth = 3 if way.length < _NARROWS * width else 4 + 1.6 * way.length / width
        has_room = all(sum(port in other for other in chosen) < _MOST_ROUTES_A_PORT for port in pair)
        if has_room and way.length < _LONGEST_SHORTCUT * width and steps_between(neighbours, *pair) >= worth:
            choose(pair)
    back = _round_the_back(mainlands) if chance.random_sample() < 0.6 else []
    for a, b in back:
        neighbours[a].add(b)
        neighbours[b].add(a)
    # Whoever held the only way into a part of the map could never be got at.
    for longest in (_LONGEST_SHORTCUT, _LONGEST):
        parts = parts_behind_gates(neighbours)
        for pair, way in ways.items():
            is_second_way = any((pair[0] in part) != (pair[1] in part) and gate not in pair for gate, part in parts)
            if is_second_way and way.length < longest * width:
                choose(pair)
                parts = parts_behind_gates(neighbours)
    return [*chosen, *back]


def parts_behind_gates(neighbours: Sequence[set[int]]) -> list[tuple[int, set[int]]]:
    """Each country that is the only way to some others, with those."""
    found = []
    for gate, near in enumerate(neighbours):
        parts: list[set[int]] = []
        for start in sorted(near):
            if not any(start in part for part in parts):
                parts.append(reach(neighbours, start, gate))
        found += [(gate, part) for part in sorted(parts, key=len)[:-1]]
    return found


def reach(neighbours: Sequence[set[int]], start: int, avoided: int | None = None) -> set[int]:
    seen, waiting = {start}, [start]
    for country in waiting:
        for near in neighbours[country]:
            if near not in seen and near != avoided:
                seen.add(near)
                waiting.append(near)
    return seen


def _open_ways(mainlands: Sequence[Shape], borders: set[Pair], width: float) -> dict[Pair, Shape]:
    """The straight lines over open water between countries that do not meet, the shortest first."""
    tree, shapes = shapely.STRtree(mainlands), np.array(mainlands)
    near = sorted(tree.query(mainlands, "dwithin", _LONGEST * width).T.tolist())
    pairs = np.array([(a, b) for a, b in near if a < b and (a, b) not in borders])
    lines = shapely.shortest_line(shapes[pairs[:, 0]], shapes[pairs[:, 1]])
    passed = np.bincount(tree.query(lines, "dwithin", 3)[0], minlength=len(lines))
    order = np.argsort(shapely.length(lines), kind="stable")
    return {(int(pairs[n, 0]), int(pairs[n, 1])): lines[n] for n in order if passed[n] <= 2 and lines[n].length > 3}


def _round_the_back(mainlands: Sequence[Shape]) -> list[Pair]:
    """From the west coast to the east coast, if two countries face each other there."""
    left, _, right, _ = shapely.bounds(mainlands).T
    latitudes = shapely.get_y(shapely.centroid(mainlands))
    costs = left[:, None] + (SIZE[0] - right) + 2 * np.abs(latitudes[:, None] - latitudes)
    west, east = divmod(int(costs.argmin()), len(mainlands))
    return [(min(west, east), max(west, east))] if costs.min() < 0.17 * SIZE[0] else []
