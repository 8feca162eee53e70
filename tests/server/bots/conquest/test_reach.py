"""What Master's evaluation is told about how far the seats could get."""

import pytest

from boardroom_server.bots.conquest.compiled import features, judgement, survey
from boardroom_server.bots.conquest.compiled.knowledge import knowledge
from boardroom_server.bots.conquest.compiled.loading import load_view, new_world
from boardroom_server.bots.conquest.compiled.records import POSITION, blank
from boardroom_server.bots.conquest.compiled.search import size_up
from boardroom_server.games.conquest.memory import Memory
from tests.support.conquest import NAMES, C, position
from tests.support.engines import from_python

SOUTH_AMERICA = ("Brazil", "Peru", "Venezuela", "Argentina")
score_seats = from_python(judgement.score_seats)


def tally_with(changes):
    """Seat 0 holds South America, and seat 1 has a stack two countries from it."""
    held = dict.fromkeys(NAMES, (2, 1)) | dict.fromkeys(SOUTH_AMERICA, (0, 1)) | {"Congo": (1, 20)}
    match = position(held | changes, "***", rules="classic")
    board, view, loaded = match.state.board, match.view(0), blank(POSITION)[0]
    world = new_world(board, view.rules, judgement.read_weights())
    load_view(world, loaded, board, view, 0)
    score_seats(world, loaded)
    return world.tally


def test_a_stack_threatens_a_continent_through_single_armies_but_not_through_a_wall():
    gates = {"Brazil": (0, 8), "Central America": (0, 90)}
    wall = {"North Africa": (0, 90)}
    assert tally_with(gates)[survey.LASTING_BONUS, 0] < 0.5 < 1.5 < tally_with(gates | wall)[survey.LASTING_BONUS, 0]


def test_one_thin_gate_opens_all_the_single_armies_behind_it():
    shut, ajar = tally_with({"Brazil": (0, 4), "Venezuela": (0, 2)}), tally_with({"Brazil": (0, 4)})
    assert (shut[survey.OPEN, 0], shut[survey.WALLED_BONUS, 0]) == (0, pytest.approx(1))
    assert (ajar[survey.THIN_FRONT, 0], ajar[survey.OPEN, 0], ajar[survey.WALLED_BONUS, 0]) == (1, 3, 0)


def test_capitals_in_the_fog_are_not_taken_to_be_free():
    match = position({"Peru": (0, 4), "Japan": (2, 9)}, "***", goal="capitals", fog=True)
    match.give(0, capital=C["Peru"]).give(1, capital=C["Egypt"]).give(2, capital=C["Japan"])
    board, view, loaded = match.state.board, match.view(0), blank(POSITION)[0]
    world = new_world(board, view.rules, judgement.read_weights())
    load_view(world, loaded, board, view, 0)
    size_up(world, loaded, knowledge(board, view, 0, Memory()))
    assert from_python(features._goal_progress)(world, loaded, 0)[3] < 0.1
