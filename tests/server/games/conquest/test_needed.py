"""K27, K39: the countries that a goal still needs, which clients light."""

import pytest

from boardroom_protocol.conquest.secrets import Mission
from tests.support.conquest import NAMES, C, position

SOUTH = {"Peru": (0, 20), "Argentina": (0, 1), "Brazil": (0, 2)}


def needed(match, viewer=0):
    return [{NAMES[country] for country in countries} for countries in match.view(viewer).needed]


@pytest.mark.parametrize(
    ("mission", "names"),
    [
        (Mission("continents", (1,)), {"Venezuela"}),
        (Mission("countries", countries=18, armies=2), {"Argentina", "Venezuela", "North Africa"}),
        (Mission("countries", countries=3, armies=3), {"Argentina", "Brazil"}),
        (Mission("rival", rival=2), {"Japan"}),
    ],
)
def test_a_mission_needs_its_own_countries_and_no_rival_hears_which(mission, names):
    match = position(SOUTH | {"Japan": (2, 1)}, "abc", goal="missions").give(0, mission=mission)
    assert needed(match) == [names, set(), set()]
    assert needed(match, 1)[0] == needed(match, None)[0] == set()


def test_the_fog_hides_where_the_rival_is():
    match = position(SOUTH | {"Japan": (2, 1), "Venezuela": (2, 1)}, "abc", goal="missions", fog=True)
    assert needed(match.give(0, mission=Mission("rival", rival=2)))[0] == {"Venezuela"}


def test_a_team_needs_nothing_that_a_mate_holds():
    held = SOUTH | {"Venezuela": (2, 1), "Japan": (3, 1)}
    match = position(held, "abcd", teams=[1, 2, 1, 2], goal="capitals")
    for seat, name in enumerate(("Peru", "Egypt", "Venezuela", "Japan")):
        match.give(seat, capital=C[name])
    assert needed(match)[0] == {"Egypt", "Japan"}
    assert needed(position(held, "abcd", teams=[1, 2, 1, 2], goal="share"))[0] == {"Central America", "North Africa"}
