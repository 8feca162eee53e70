"""What must hold for every map, however it was made."""

from functools import reduce

import shapely

from boardroom_server.games.conquest.game import Conquest
from tests.support.match import GameMatch


def shapes_of(game_map):
    rings = ([shapely.Polygon(ring).buffer(0) for ring in country.shape] for country in game_map.countries)
    return [reduce(shapely.symmetric_difference, own) for own in rings]


def assert_well_drawn(game_map):
    """Every border shows and no other, each route lands in both its countries, and each token stands in its own."""
    shapes = shapes_of(game_map)
    ways = {(a, b) for a, country in enumerate(game_map.countries) for b in country.neighbours}
    touching = {frozenset(pair) for pair in shapely.STRtree(shapes).query(shapes, "dwithin", 1.1).T.tolist()}
    shown = {pair for pair in touching if len(pair) == 2} | {frozenset(route.countries) for route in game_map.routes}
    assert shown == set(map(frozenset, ways))
    for route in game_map.routes:
        ends = shapely.points([end for line in route.lines for end in (line[0], line[-1])])
        assert all(shapes[country].dwithin(ends, 0.2).any() for country in route.countries), route
    for country, shape in zip(game_map.countries, shapes, strict=True):
        assert shape.contains(shapely.Point(country.token)), country.name
    assert len(game_map.arrows) == sum((b, a) not in ways for a, b in ways)


def bots_finish_a_game(library, name, seats=3, seed=0, **options):
    """A refused intent raises."""
    match = GameMatch(Conquest(library), "*" * seats, seed, map=name, **options)
    for step in range(100_000):
        if match.progress.finished:
            return match
        seat = match.progress.waiting_on[0]
        match.play(seat, match.bot_intent(seat, step))
    raise AssertionError(f"The game on {name} does not end.")
