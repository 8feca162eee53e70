import re
from collections import Counter
from functools import cache

import pytest
import shapely
from numpy.random import RandomState

from boardroom_protocol.codec import encode
from boardroom_protocol.map_text import random_map_text
from boardroom_server.bots.arena import MatchPlan, play_game
from boardroom_server.games.conquest.board import board_of
from boardroom_server.maps.generating.crossings import parts_behind_gates
from boardroom_server.maps.generating.generator import generate
from boardroom_server.maps.generating.names import Names
from tests.support.map_checks import assert_well_drawn, shapes_of
from tests.support.map_files import read_map, write
from tests.support.saved import checked

generated = cache(generate)


@pytest.mark.parametrize(
    ("countries", "seed"),
    [(20, 0), (61, 2**32 - 1), *(pytest.param(*case, marks=pytest.mark.slow) for case in ((33, 7), (150, 1)))],
)
def test_a_generated_map_is_well_drawn_and_fair(countries, seed):
    game_map = generated(countries, seed)
    assert len(game_map.countries) == countries
    assert_well_drawn(game_map)
    assert not game_map.arrows
    assert len(shapely.get_parts(shapely.union_all(shapely.buffer(shapes_of(game_map), 1)))) > 2
    assert all(len(part) <= 3 for _, part in parts_behind_gates([set(c.neighbours) for c in game_map.countries]))
    homes = [country.continent for country in game_map.countries]
    gates = Counter(c.continent for c in game_map.countries if any(homes[n] != c.continent for n in c.neighbours))
    priced = [(homes.count(n), gates[n], continent.bonus) for n, continent in enumerate(game_map.continents)]
    assert all(size >= 4 and ways_in >= 2 and 2 <= bonus <= size for size, ways_in, bonus in priced)
    assert all(a[2] >= b[2] for a in priced for b in priced if a[0] >= b[0] and a[1] >= b[1])


def test_a_seed_gives_one_map_and_another_seed_another():
    assert encode(generate(20, 0)) == encode(generated(20, 0)) != encode(generated(20, 1))


@pytest.mark.parametrize("seed", range(5))
def test_names_can_be_said_and_told_apart_even_when_a_tongue_runs_out(seed):
    names = Names(RandomState(seed))
    given = [names.new(0) for _ in range(200)]
    assert len({name[:4] for name in given}) == 200
    assert all(re.fullmatch("[A-Z][a-z]{3,8}", name) for name in given)
    assert not [name for name in given if re.search("[^aeiouy]{5}|[aeiou]{4}", name.lower())]


@pytest.mark.parametrize(("countries", "seed"), [(20, 1), (61, 2**32 - 1)])
def test_its_file_reads_back_with_the_same_borders_and_no_warning(tmp_path, countries, seed):
    game_map = generated(countries, seed)
    reading = read_map(write(tmp_path, {"new.toml": random_map_text(game_map, seed).encode()}))
    assert reading.warnings == []
    assert board_of(reading.game_map) == board_of(game_map)


@pytest.mark.slow
def test_each_game_of_an_arena_has_its_own_map_unless_a_seed_is_given():
    def seeds(**options):
        plan = MatchPlan("conquest", ("beginner",) * 2, {"map": "random", "countries": 20} | options, 1, saves=True)
        outcomes = [play_game(plan, number) for number in range(2)]
        assert not any(outcome.refused for outcome in outcomes)
        return [checked(outcome.file).setup.options["map_seed"] for outcome in outcomes]

    drawn = seeds()
    assert (len(set(drawn)), seeds(), seeds(map_seed=3)) == (2, drawn, [3, 3])
