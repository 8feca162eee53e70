import math

import msgspec
import pytest
from msgspec.structs import replace

from boardroom_protocol.codec import encode
from boardroom_protocol.maps import MAX_POINTS, Arrow, Continent, Country, GameMap, Route, decode_map

LAND = Country("Land", "Land", 0, (1,), (5, 5), (((0, 0), (99, 0), (99, 99)),))
WHOLE = Continent("Whole", 1, "#8FC9A0", (5, 5))
MAP = GameMap(1, "Two", (100, 100), (WHOLE,), (LAND, replace(LAND, neighbours=(0,))), (), ())


def with_land(**changes):
    return {"countries": (replace(LAND, **changes), LAND)}


def test_a_sound_map_decodes():
    assert decode_map(encode(MAP)) == MAP


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"format": 2}, "format 2, and this release reads up to 1"),
        ({"countries": ()}, "1 to 1,000 countries"),
        ({"countries": (LAND,) * 1001}, "1 to 1,000 countries"),
        ({"countries": (LAND,) * 40}, "scattered"),
        ({"size": (0, 100)}, "sides"),
        ({"size": (100, math.nan)}, "sides"),
        ({"size": (1e9, 100)}, "sides"),
        ({"continents": (replace(WHOLE, colour='red"/><x'),)}, "colour"),
        ({"continents": (replace(WHOLE, bonus=10**15),)}, "bonus"),
        ({"routes": (Route((0, 2), ()),)}, "a country that it lacks"),
        ({"routes": (Route((0, 1), ((),)),)}, "under 2 points"),
        ({"routes": (Route((0, 1), (((0, 0), (99, 99)) * 500,)),)}, "tangled"),
        ({"divides": (((1, 1),) * MAX_POINTS,)}, "150,000 points"),
        ({"arrows": (Arrow((1, 1), math.inf),)}, "heading"),
        (with_land(neighbours=(-1,)), "a country that it lacks"),
        (with_land(continent=1), "a continent that it lacks"),
        (with_land(shape=()), "under 3 points"),
        (with_land(short_name="x" * 81), "80 characters"),
        (with_land(token=(5, math.nan)), "outside"),
        (with_land(label=(1e30, 5)), "outside"),
    ],
)
def test_a_map_that_would_crash_or_hang_a_window_is_refused(changes, cause):
    with pytest.raises(msgspec.DecodeError, match=cause):
        decode_map(encode(replace(MAP, **changes)))
