"""Each level plays with sense under K33-K42. That it plays legally is checked on random mixes."""

import random

import msgspec
import pytest

from boardroom_botkit.views import View
from boardroom_protocol.conquest import events
from boardroom_protocol.conquest.intents import Attack, Move, Place
from boardroom_protocol.conquest.views import NEUTRAL
from boardroom_protocol.seats import LEVELS
from boardroom_server.bots.conquest import bot
from tests.support.boards import game_on, grid_map
from tests.support.conquest import GAME, NAMES, Match, position
from tests.support.mixes import drawable

PACIFIC = ("Western Australia", "New Guinea", "Eastern Australia")
each_level = pytest.mark.parametrize("level", LEVELS)


@pytest.fixture(autouse=True)
def _engine():
    bot.prepare(["master"])


def play_turn(match, level):
    played = []
    while match.state.is_in_turn and match.state.turn == 0:
        played.append(match.bot_intent(0, len(played), level))
        match.play(0, played[-1])
    return played


@each_level
def test_shut_in_behind_a_mate_it_gives_the_mate_its_armies(level):
    held = dict.fromkeys(PACIFIC, (0, 1)) | {"New Guinea": (0, 9), "Indonesia": (2, 2), "Southeast Asia": (1, 9)}
    others = {name: (1 + number // 13, 3) for number, name in enumerate(NAMES[:38])}
    match = position(others | held, "****", rules="classic", teams=[1, 2, 1, 2])
    match.state = GAME.evolve(match.state, events.Reinforced(0, 5))
    assert {Place, Move} & set(map(type, play_turn(match, level)))
    assert sum(match.armies(*PACIFIC)) == 3


@each_level
def test_without_dice_it_attacks_only_with_enough(level):
    match = position({"Brazil": (0, 30), "Peru": (1, 4), "North Africa": (1, 30)}, "**", luck="none", cards="fixed")
    attacks = [intent for intent in play_turn(match, level) if isinstance(intent, Attack)]
    assert len(attacks) == match.state.owners.count(0) - 1 > 0


@each_level
def test_with_unlimited_moves_it_brings_up_each_idle_force_and_then_ends_its_turn(level):
    held = dict.fromkeys(PACIFIC, (0, 10)) | {"Indonesia": (0, 1), "Southeast Asia": (1, 25)}
    match = position({name: (number % 2, 2) for number, name in enumerate(NAMES)} | held, "**", fortify="unlimited")
    play_turn(match, level)
    assert match.armies("Indonesia")[0] >= 25


@each_level
def test_neutrals_do_not_keep_it_at_home(level):
    match = position({"Argentina": (0, 60), "Central America": (1, 1)}, "**", rest=NEUTRAL)
    while not match.progress.finished and match.state.round < 8:
        seat = match.progress.waiting_on[0]
        match.play(seat, GAME.simple_move(match.state, match.seats, 1) if seat else match.bot_intent(0, 0, level))
    assert match.state.owners.count(0) > 5 or match.progress.winners == (0,)


@pytest.mark.parametrize("level", LEVELS[1:])
def test_it_takes_the_last_countries_of_its_teams_share(level):
    held = dict.fromkeys(NAMES[:12], (0, 1)) | dict.fromkeys(NAMES[12:23], (2, 1)) | {"Alaska": (0, 20)}
    match = position(held | {"Indonesia": (3, 50)}, "****", goal="share", share=60, teams=[1, 2, 1, 2])
    play_turn(match, level)
    assert match.progress.winners == (0, 2)


def test_without_dice_two_equals_do_not_trade_one_country_for_ever():
    for seed in range(6):
        match = Match("**", seed, game_on(drawable(grid_map(14, 2, seed))), reinforce="turn", luck="none", deal="auto")
        while not match.progress.finished:
            seat = match.progress.waiting_on[0]
            match.play(seat, match.bot_intent(seat))
        assert match.state.ending.reason == "last_one_left"


def test_an_outside_bot_that_picks_any_legal_intent_knows_its_mates_and_ends_its_turns():
    options = {"teams": [1, 2, 1], "luck": "none", "fortify": "unlimited", "neutrals": 4, "closed": 4, "round_limit": 3}
    match, luck = Match("***", deal="auto", **options), random.Random(0)
    for _ in range(1000):
        if match.progress.finished:
            break
        seat = match.progress.waiting_on[0]
        view = View(GAME.name, msgspec.to_builtins(match.view(seat)), match.setup.attachments)
        assert view.mates == {0: [2], 1: [], 2: [0]}[seat]
        match.play(seat, GAME.intents.read(luck.choice(view.legal)))
    assert match.progress.finished
