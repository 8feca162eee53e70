"""The steps of drawing, in order."""

import numpy as np
import shapely

from boardroom_protocol.maps import MAX_POINTS, SHORTEST_SIDE
from boardroom_server.maps.draft import Draft
from boardroom_server.maps.drawing import coasts, tracing
from boardroom_server.maps.drawing.borders import TOUCHING, mark_borders
from boardroom_server.maps.drawing.continents import colour_continents, label_continents
from boardroom_server.maps.drawing.framing import Frame, best_frame
from boardroom_server.maps.drawing.geometry import SHEET, Shape, fineness, from_rings, to_line, to_point, to_rings
from boardroom_server.maps.drawing.ground import Ground
from boardroom_server.maps.drawing.pictures import find_countries
from boardroom_server.maps.drawing.regions import grow_regions
from boardroom_server.maps.drawing.routes import RouteEnds
from boardroom_server.maps.drawing.spreading import spread
from boardroom_server.maps.drawing.tokens import place_tokens
from boardroom_server.maps.faults import MapError
from boardroom_server.maps.folders import Unreadable
from boardroom_server.maps.formats.source import NO_PICTURE
from boardroom_server.maps.playable import listed

_MOST_MISSING = 0.25
_FAR_FROM_ITS_POINT = 0.1
_MOST_RINGS = 200
# A short line that crosses itself is mended. A long one could cross itself a million times.
_MENDABLE_POINTS = 100
_PICTURED_STRAIT, _GROWN_STRAIT = 7, 14
_MOST_STRETCH = 1.25
_SLIGHTEST_CONTACT = 6


def draw_what_is_missing(draft: Draft) -> None:
    has_shapes = bool(draft.countries[0].shape)
    if has_shapes:
        shapes = _given_shapes(draft)
    elif traced := _from_picture(draft):
        shapes = _tidy(draft, traced, _PICTURED_STRAIT, _MOST_STRETCH)
    else:
        shapes = _tidy(draft, _from_points(draft), _GROWN_STRAIT, 1)
    assert draft.size is not None
    fine = fineness(shapes)
    is_given = [has_shapes and country.token is not None for country in draft.countries]
    tokens = place_tokens(shapes, [country.token for country in draft.countries], is_given, fine)
    ground = Ground(draft.size, shapes, tokens, fine)
    mark_borders(draft, shapes, ground, RouteEnds(shapes, fine), fine)
    colour_continents(draft)
    pills = label_continents(draft, shapes, ground, fine)
    is_kept = is_given | ~shapely.contains_xy(shapely.union_all(pills), *tokens.T)
    tokens = place_tokens(shapes, to_line(tokens), is_kept, fine, pills)
    for country, shape, token in zip(draft.countries, shapes, tokens, strict=True):
        country.shape, country.token = to_rings(shape), to_point(token)
    _warn_of_strangers(draft, shapes)


def _given_shapes(draft: Draft) -> list[Shape]:
    if sum(len(ring) for country in draft.countries for ring in country.shape) > MAX_POINTS:
        raise MapError(draft.place, f"A map's shapes can have {MAX_POINTS:,} points at most.")
    shapes = []
    for country in draft.countries:
        if len(country.shape) > _MOST_RINGS:
            raise MapError(country.place, f"A shape can have {_MOST_RINGS} lines at most.")
        if not all(
            shapely.is_simple(shapely.LinearRing(ring)) or len(ring) < _MENDABLE_POINTS for ring in country.shape
        ):
            raise MapError(country.place, f"The shape of {country.name} crosses itself.")
        shapes.append(from_rings(country.shape))
        if shapes[-1].area < 1e-6:
            raise MapError(country.place, f"The shape of {country.name} encloses nothing.")
    if draft.size is None:
        frame, draft.size = best_frame(shapes), SHEET
    else:
        scale = min(SHEET[0] / draft.size[0], SHEET[1] / draft.size[1])
        frame = Frame((scale, scale))
        width, height = (max(SHORTEST_SIDE, round(side * scale, 1)) for side in draft.size)
        draft.size = (width, height)
    frame.move(draft)
    shapes = [frame.shape(shape) for shape in shapes]
    _check_on_sheet(draft, shapes)
    return shapes


def _check_on_sheet(draft: Draft, shapes: list[Shape]) -> None:
    assert draft.size is not None
    width, height = draft.size
    sheet = shapely.box(-width / 10, -height / 10, width * 1.1, height * 1.1)
    for country, shape in zip(draft.countries, shapes, strict=True):
        points = [shapely.Point(point) for point in (country.token, country.label) if point]
        if not sheet.covers([shape, *points]).all():
            raise MapError(country.place, f"{country.name} lies outside the map's size.")
        if shape.area < 1:
            raise MapError(country.place, f"The shape of {country.name} is too small to be seen.")
    lines = [*draft.divides, *(line for route in draft.routes for line in route.lines)]
    lines += [(continent.label,) for continent in draft.continents if continent.label]
    if not all(sheet.covers(shapely.MultiPoint(line)) for line in lines):
        raise MapError(draft.place, "A route, a divide or a continent's label lies outside the map's size.")


def _from_picture(draft: Draft) -> list[Shape] | None:
    picture, countries = draft.picture, draft.countries
    if picture is None:
        return None
    try:
        labels, step = find_countries(picture, [country.token for country in countries])
    except Unreadable as fault:
        draft.warnings.append(f"{str(fault).rstrip('.')}, {NO_PICTURE}.")
        return None
    if tracing.is_noise(labels, len(countries)):
        draft.warn(picture.place, f"It shows no clear shapes, {NO_PICTURE}.")
        return None
    shapes = tracing.trace(tracing.close_seams(labels, len(countries), draft.borders()), len(countries))
    missing = [country for country, shape in zip(countries, shapes, strict=True) if shape.is_empty]
    names, (height, width) = listed([country.name for country in missing]), np.array(labels.shape) * step
    are_placed = all(c.token and 0 <= c.token[0] <= width and 0 <= c.token[1] <= height for c in missing)
    if len(missing) > _MOST_MISSING * len(countries) or not are_placed:
        draft.warn(picture.place, f"It does not show {names}, {NO_PICTURE}.")
        return None
    far = _FAR_FROM_ITS_POINT * max(width, height)
    pointed = [(c.token, shape) for c, shape in zip(countries, shapes, strict=True) if c.token and any(c.token)]
    astray = sum(shape.distance(shapely.Point(np.array(token) / step)) * step > far for token, shape in pointed)
    if astray > len(countries) / 2:
        draft.warn(
            picture.place, f"Its countries are not where the map puts them. It may be another map's, {NO_PICTURE}."
        )
        return None
    if missing:
        draft.warn(picture.place, f"It does not show {names}. Each gets a round shape at its point.")
    Frame((1 / step, 1 / step)).move(draft)
    return shapes


def _from_points(draft: Draft) -> list[Shape]:
    countries, borders = draft.countries, draft.borders()
    points = spread([country.token for country in countries], borders)
    labels, points = grow_regions(points, borders, [country.continent for country in countries])
    draft.routes, draft.divides = [], ()
    for continent in draft.continents:
        continent.label = None
    for country, point in zip(countries, points, strict=True):
        country.token, country.label = to_point(point), None
    return tracing.trace(labels, len(countries))


def _tidy(draft: Draft, shapes: list[Shape], strait: float, most_stretch: float) -> list[Shape]:
    stand_ins = [
        shapely.Point(country.token).buffer(3) if shape.is_empty else shape
        for country, shape in zip(draft.countries, shapes, strict=True)
    ]
    frame, draft.size = best_frame(stand_ins, most_stretch), SHEET
    frame.move(draft)
    fine = fineness([frame.shape(shape) for shape in stand_ins])
    points = [country.token or (0, 0) for country in draft.countries]
    shapes = coasts.with_islands([frame.shape(shape) for shape in shapes], points, fine)
    return coasts.tidied(shapes, draft.borders(), strait, fine)


def _warn_of_strangers(draft: Draft, shapes: list[Shape]) -> None:
    touching = [
        (draft.countries[a], draft.countries[b])
        for a, b in coasts.strangers_within(shapes, draft.borders(), TOUCHING / 2)[:200]
        if shapes[a].boundary.intersection(shapes[b].buffer(TOUCHING / 2)).length > _SLIGHTEST_CONTACT
    ]
    if touching:
        pairs = listed([f"{one.name} with {other.name}" for one, other in touching])
        draft.warn(touching[0][0].place, f"Some shapes touch, but are not neighbours: {pairs}.")
