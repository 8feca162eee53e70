"""Makes every border visible: a shared line, or else a route; a divide between continents; an arrow if one-way."""

import math
from collections.abc import Sequence

import numpy as np
import shapely

from boardroom_protocol.maps import Arrow, Line, Route
from boardroom_server.maps.draft import Draft
from boardroom_server.maps.drawing.geometry import Shape, to_line, to_point
from boardroom_server.maps.drawing.ground import Ground
from boardroom_server.maps.drawing.routes import RouteEnds, find_route

TOUCHING = 0.9
_SHORTEST_SEEN = 9


def mark_borders(draft: Draft, shapes: Sequence[Shape], ground: Ground, harbours: RouteEnds, fine: float) -> None:
    """The draft's own routes and divides stay."""
    routes = {(min(route.countries), max(route.countries)): route for route in draft.routes}
    grown = shapely.buffer(shapes, TOUCHING, quad_segs=2)
    shared, divides = {}, []
    for a, b in draft.borders():
        met = shapely.get_parts(shapes[a].boundary.intersection(grown[b]))
        lines = shapely.line_merge(shapely.MultiLineString([part for part in met if part.length > 0]))
        seen = [line for line in shapely.get_parts(lines) if line.length >= _SHORTEST_SEEN * fine]
        if seen:
            shared[a, b] = max(seen, key=lambda line: line.length)
        elif (a, b) not in routes:
            routes[a, b] = find_route(a, b, ground, harbours)
        if draft.countries[a].continent != draft.countries[b].continent:
            divides += seen
    draft.routes = list(routes.values())
    if divides and not draft.divides:
        joined = shapely.line_merge(shapely.MultiLineString(divides))
        draft.divides = tuple(to_line(line.coords) for line in shapely.get_parts(joined))
    for source, target in draft.one_way_borders():
        pair = (min(source, target), max(source, target))
        if pair in routes:
            draft.arrows.append(_along(routes[pair], shapes[source], ground))
        else:
            draft.arrows.append(_across(shared[pair], shapes[source], shapes[target], fine))


def _along(route: Route, source: Shape, ground: Ground) -> Arrow:
    def from_source(line: Line) -> float:
        return float(min(source.distance(shapely.Point(end)) for end in (line[0], line[-1])))

    line = shapely.LineString(min(route.lines, key=from_source))
    if source.distance(shapely.Point(line.coords[0])) > source.distance(shapely.Point(line.coords[-1])):
        line = line.reverse()
    shares = np.array([0.5, 0.6, 0.4, 0.7, 0.3, 0.8, 0.2])
    places = shapely.get_coordinates(line.interpolate(shares, normalized=True))
    best = int(ground.is_taken[ground.pixels(places)].argmin())
    before, after = shapely.get_coordinates(line.interpolate(shares[best] + np.array([-0.05, 0.05]), normalized=True))
    return _arrow(places[best].tolist(), *(after - before))


def _across(border: Shape, source: Shape, target: Shape, fine: float) -> Arrow:
    reach = min(8 * fine, border.length / 2)
    before, middle, after = shapely.get_coordinates(
        border.interpolate(border.length / 2 + np.array([-reach, 0, reach]))
    )
    normal = np.array([before[1] - after[1], after[0] - before[0]]) / 4
    ahead = shapely.Point(middle + normal)
    return _arrow(middle.tolist(), *(normal if target.distance(ahead) < source.distance(ahead) else -normal))


def _arrow(at: Sequence[float], dx: float, dy: float) -> Arrow:
    return Arrow(to_point(at), round(math.degrees(math.atan2(dy, dx))))
