"""Finds a dashed line between two neighbours that do not touch."""

from collections.abc import Sequence

import numpy as np
import shapely

from boardroom_protocol.maps import Route
from boardroom_server.maps.drawing.geometry import SEA, Floats, Shape, largest, polygons, to_line
from boardroom_server.maps.drawing.ground import Ground

_INLAND = 5
_PLACES = 64
_PAIRS_TRIED = 24
_BOWS = np.array([0.1, -0.1, 0.25, -0.25, 0.45, -0.45])
_SAMPLES = np.linspace(0, 1, 25)
# What a unit of a route's length costs, beside 1 for open sea.
_OVER_STRANGERS, _UNDER_TOKEN = 4, 4
# Going round the back is shorter than it looks only for countries that lie more than half the map apart.
_ROUND_FROM = 0.5


class RouteEnds:
    """The places just inside each coast where a route may end. Each is used once, if that costs little."""

    def __init__(self, shapes: Sequence[Shape], fine: float) -> None:
        self._shapes, self._fine = shapes, fine
        self._places: dict[int, tuple[Floats, Floats]] = {}
        self._used: dict[int, list[Floats]] = {}

    def of(self, country: int, ground: Ground) -> tuple[Floats, Floats]:
        """Places, and what each costs."""
        if country not in self._places:
            shape = self._shapes[country]
            insets = (shape.buffer(-share * _INLAND * self._fine**0.6, quad_segs=2) for share in (1, 0.5, 0.1))
            inner = next((inset for inset in insets if inset.area > shape.area / 3), shape)
            around = inner.boundary.interpolate(np.linspace(0, 1, _PLACES, endpoint=False), normalized=True)
            # On an islet it is hard to tell whose port it is.
            least = largest(shape).area / 4
            mainland = shapely.MultiPolygon([part for part in polygons(shape) if part.area > least])
            self._places[country] = shapely.get_coordinates(around), 50.0 * ~shapely.intersects(mainland, around)
        places, on_islets = self._places[country]
        costs = on_islets + 40.0 * ground.is_taken[ground.pixels(places)]
        for used in self._used.get(country, [])[-8:]:
            costs += 25 * (np.hypot(*(places - used).T) < 9 * self._fine)
        return places, costs * self._fine

    def use(self, country: int, place: Floats) -> None:
        self._used.setdefault(country, []).append(place)


def find_route(a: int, b: int, ground: Ground, harbours: RouteEnds) -> Route:
    (starts, start_costs), (ends, end_costs) = harbours.of(a, ground), harbours.of(b, ground)
    offset = ends.mean(axis=0) - starts.mean(axis=0)
    apart = np.abs(ends[:, None] - starts).min(axis=(0, 1)) / np.maximum(ground.extent, 1)
    axis = 0 if apart[0] > _ROUND_FROM else 1
    if apart[0] > _ROUND_FROM or apart[1] > 1.4 * _ROUND_FROM:
        forwards = bool(offset[axis] > 0)
        leaving = _to_edge(starts, start_costs, axis, 0 if forwards else ground.size[axis], (a, b), ground)
        arriving = _to_edge(ends, end_costs, axis, ground.size[axis] if forwards else 0, (a, b), ground)
        return Route((a, b), (to_line(leaving), to_line(arriving[::-1])))
    fees = start_costs[:, None] + end_costs
    lengths = np.hypot(*np.moveaxis(ends - starts[:, None], 2, 0)) + fees
    # The closest pairs, and then ever sparser ones, which may find a way round a third country.
    ranks = np.unique(np.geomspace(1, lengths.size / 3, _PAIRS_TRIED).astype(int)) - 1
    one, other = np.unravel_index(np.argsort(lengths, axis=None, kind="stable")[ranks], lengths.shape)
    reach = (ends[other] - starts[one])[:, None, None]
    bulge = reach[..., ::-1] * (1, -1) * (_BOWS[:, None] * 2 * _SAMPLES * (1 - _SAMPLES))[..., None]
    curves = starts[one][:, None, None] + reach * _SAMPLES[:, None] + bulge
    costs = _costs(curves, (a, b), ground) + fees[one, other][:, None]
    curve = np.clip(curves[np.unravel_index(costs.argmin(), costs.shape)], 1, np.array(ground.size) - 1)
    harbours.use(a, curve[0])
    harbours.use(b, curve[-1])
    return Route((a, b), (to_line(shapely.LineString(curve[::2]).simplify(0.15).coords),))


def _to_edge(places: Floats, fees: Floats, axis: int, edge: float, pair: tuple[int, int], ground: Ground) -> Floats:
    exits = places.copy()
    exits[:, axis] = edge
    lines = places[:, None] + (exits - places)[:, None] * _SAMPLES[:, None]
    best = (_costs(lines, pair, ground) + fees).argmin()
    return np.array([places[best], exits[best]])


def _costs(curves: Floats, pair: tuple[int, int], ground: Ground) -> Floats:
    pixels = ground.pixels(curves)
    is_foreign = ~np.isin(ground.countries[pixels], (SEA, *pair))
    rates = 1 + _OVER_STRANGERS * is_foreign + _UNDER_TOKEN * ground.is_taken[pixels]
    costs: Floats = np.linalg.norm(np.diff(curves, axis=-2), axis=-1).sum(axis=-1) * rates.mean(axis=-1)
    return costs
