"""Gives each continent a colour, and a place for its name and bonus."""

from collections import Counter
from collections.abc import Sequence

import numpy as np
import shapely
from numpy.typing import NDArray

from boardroom_server.maps.draft import Draft
from boardroom_server.maps.drawing.framing import COVERED
from boardroom_server.maps.drawing.geometry import SEA, SHEET, Floats, Shape, to_point
from boardroom_server.maps.drawing.ground import Ground

_COLOURS = (
    *("#8FC9A0", "#E8A98A", "#9FB4FF", "#E6CF8F", "#D3A0DC", "#7FD8E0"),
    *("#F29BB2", "#C3D97C", "#C9D2DE", "#F0B866", "#6FD6B8", "#B79CF5"),
)
_STEP = 6
_SAMPLED_PLACES = 300
_PILL_HEIGHT, _PILL_ENDS, _LETTER_WIDTH, _MOST_LETTERS = 30, 60, 8.7, 24
# What a pill costs if it lies wholly on these, in units of distance from its continent.
_ON_OWN_LAND, _ON_OTHER_LAND, _ON_ROUTE, _ON_TOKEN, _ON_PILL = 260, 520, 3000, 400, 5000


def colour_continents(draft: Draft) -> None:
    """The least used colour that no continent next to it has."""
    beside: list[set[int]] = [set() for _ in draft.continents]
    for a, b in draft.borders():
        one, other = draft.countries[a].continent, draft.countries[b].continent
        beside[one].add(other)
        beside[other].add(one)
    for continent, others in zip(draft.continents, beside, strict=True):
        near, uses = {draft.continents[n].colour for n in others}, Counter(c.colour for c in draft.continents)
        continent.colour = continent.colour or min(_COLOURS, key=lambda colour: (colour in near, uses[colour]))


def label_continents(draft: Draft, shapes: Sequence[Shape], ground: Ground, fine: float) -> list[Shape]:
    """In the sea off its own coast if there is room, and else between its tokens. Returns where no token should be."""
    homes = np.array([*(country.continent for country in draft.countries), SEA])[ground.countries[::2, ::2]]
    burden = np.where(homes == SEA, 0.0, _ON_OTHER_LAND) + _ON_TOKEN * ground.is_taken[::2, ::2]
    for line in (line for route in draft.routes for line in route.lines):
        rows, columns = ground.pixels(shapely.get_coordinates(shapely.segmentize(shapely.LineString(line), 2)))
        burden[rows // 2, columns // 2] += _ON_ROUTE
    if ground.size == SHEET:
        for left, top, right, bottom in COVERED:
            burden[top // 2 : bottom // 2, left // 2 : right // 2] += _ON_TOKEN
    size = 1 if fine > 0.6 else 0.85

    def half_size(name: str) -> Floats:
        width = _PILL_ENDS + _LETTER_WIDTH * min(len(name), _MOST_LETTERS)
        return np.array([width * size / 2, _PILL_HEIGHT * size / 2])

    # The given labels first, and then the small continents, which have the fewest places to choose from.
    boxes, members = [], Counter(country.continent for country in draft.countries)
    for number in sorted(members, key=lambda n: (draft.continents[n].label is None, members[n])):
        continent = draft.continents[number]
        half = np.minimum(half_size(continent.name), np.array(ground.size) / 2 - 2)
        if continent.label is None:
            own = [shape for shape, c in zip(shapes, draft.countries, strict=True) if c.continent == number]
            relief = (_ON_OTHER_LAND - _ON_OWN_LAND) * (homes == number)
            continent.label = to_point(_best_place(own, half, burden - relief, homes, number, ground))
        left, top, right, bottom = np.maximum(0, np.r_[continent.label - half, continent.label + half] / 2).astype(int)
        burden[top:bottom, left:right] += _ON_PILL
        reach = half + np.array([26, 16]) * max(fine, 0.6)
        boxes.append(shapely.box(*(continent.label - reach - (0, 8 * fine)), *(continent.label + reach)))
    return boxes


def _best_place(
    own: Sequence[Shape], half: Floats, burden: Floats, homes: NDArray[np.int_], number: int, ground: Ground
) -> Floats:
    low, high = shapely.total_bounds(own).reshape(2, 2)
    last = np.array(ground.size) - half - 2
    first, last = np.clip(low - half - 70, half + 2, last), np.clip(high + half + 70, half + 2, last)
    grid = np.meshgrid(*(np.arange(first[axis], last[axis] + 1, _STEP) for axis in (0, 1)))
    places = np.stack(grid, axis=-1).reshape(-1, 2)
    # Where the whole pill does not fit, the window shows its middle alone.
    costs = _means(burden, places, half + 6) + 300 * _means(ground.is_taken[::2, ::2] * 1.0, places, np.array([16, 10]))
    # Off a shore that it shares with another continent, a pill could be read as the other's.
    costs += 250 * _means(((homes != SEA) & (homes != number)).astype(float), places, half + 34)
    costs += 0.1 * np.hypot(*(places - (low + high) / 2).T)
    land = shapely.multipolygons(shapely.get_parts(shapely.simplify(own, 4)))
    shapely.prepare(land)

    def in_all(some: NDArray[np.intp]) -> Floats:
        return costs[some] + _costs_of_distance(places[some], land, half, homes, number, ground)

    # Distance is slow to measure and only adds to a cost, so most places are out without it.
    hopeful = np.flatnonzero(costs <= in_all(np.argsort(costs)[:_SAMPLED_PLACES]).min())
    return np.asarray(places[hopeful[in_all(hopeful).argmin()]])


def _costs_of_distance(
    places: Floats, land: Shape, half: Floats, homes: NDArray[np.int_], number: int, ground: Ground
) -> Floats:
    spines = shapely.linestrings(places[:, None] + np.array([[-0.7 * half[0], 0], [0.7 * half[0], 0]]))
    ways = shapely.get_coordinates(shapely.shortest_line(land, spines)).reshape(-1, 2, 2)
    away = np.hypot(*(ways[:, 1] - ways[:, 0]).T)
    costs: Floats = away + 0.5 * np.maximum(0, away - 26) ** 2
    rows, columns = ground.pixels(np.linspace(ways[:, 0], ways[:, 1], 8)[1:])
    costs += 500 * (~np.isin(homes[rows // 2, columns // 2], (SEA, number))).mean(axis=0) ** 0.5
    return costs


def _means(picture: Floats, places: Floats, half: Floats) -> Floats:
    """Over a box around each place, from a summed-area table of a picture at half size."""
    sums = np.pad(picture.cumsum(axis=0).cumsum(axis=1), ((1, 0), (1, 0)))
    limit = np.array(picture.shape[::-1])
    (left, top), (right, bottom) = (np.clip((places + side) / 2, 0, limit).astype(int).T for side in (-half, half))
    means: Floats = (sums[bottom, right] - sums[top, right] - sums[bottom, left] + sums[top, left]) / half.prod()
    return means
