import csv
from itertools import combinations
from pathlib import Path

from shapely import MultiPolygon, Point, Polygon

from boardroom_protocol.maps import decode_map
from boardroom_server.maps.library import packed_map

WORLD = decode_map(packed_map("world"))
SHAPES = [MultiPolygon([Polygon(ring) for ring in country.shape]).buffer(0) for country in WORLD.countries]
BORDERS = {frozenset((a, b)) for a, country in enumerate(WORLD.countries) for b in country.neighbours}


def test_k1_the_world_has_its_countries_borders_and_bonuses():
    with (Path(__file__).parents[2] / "data/world.tsv").open() as file:
        expected = {
            row["country"]: (row["continent"], set(row["neighbours"].split(", ")))
            for row in csv.DictReader(file, delimiter="\t")
        }
    assert expected == {
        c.name: (WORLD.continents[c.continent].name, {WORLD.countries[n].name for n in c.neighbours})
        for c in WORLD.countries
    }
    assert (len(WORLD.countries), len(BORDERS)) == (42, 83)
    assert {continent.name: continent.bonus for continent in WORLD.continents} == {
        "North America": 5,
        "South America": 2,
        "Europe": 5,
        "Africa": 3,
        "Asia": 7,
        "Pacific Area": 2,
    }


def test_the_picture_shows_every_border_and_no_other():
    touching = {frozenset((a, b)) for a, b in combinations(range(42), 2) if SHAPES[a].distance(SHAPES[b]) < 0.6}
    assert touching | {frozenset(route.countries) for route in WORLD.routes} == BORDERS


def test_each_route_lands_in_both_its_countries():
    for route in WORLD.routes:
        ends = [Point(end) for line in route.lines for end in (line[0], line[-1])]
        assert all(any(SHAPES[country].contains(end) for end in ends) for country in route.countries), route


def test_each_token_is_nearest_to_its_own_country():
    for number, country in enumerate(WORLD.countries):
        assert min(range(42), key=lambda other: SHAPES[other].distance(Point(country.token))) == number, country.name
