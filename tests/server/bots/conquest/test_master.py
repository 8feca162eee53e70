import json
import os
import subprocess
import sys
from threading import Event

import msgspec
import pytest
from msgspec.structs import replace

from boardroom_protocol.conquest import events
from boardroom_protocol.conquest.intents import Attack, Blitz, Move, Trade
from boardroom_protocol.conquest.secrets import Mission
from boardroom_protocol.conquest.views import NOBODY, Phase
from boardroom_server.bots.arena import MatchPlan, play_game
from boardroom_server.bots.conquest import bot
from boardroom_server.bots.conquest.compiled import master
from boardroom_server.bots.engines.cache import CACHE_VARIABLE
from boardroom_server.bots.question import Question
from boardroom_server.games.conquest.memory import Memory
from tests.support.boards import game_on, grid_map
from tests.support.conquest import GAME, NAMES, C, Match, position
from tests.support.mixes import check_game, drawable

# It sets the work that a search does, and is no limit on how long a test may take.
SECONDS = 0.2
PACIFIC = ("Indonesia", "Western Australia", "New Guinea", "Eastern Australia")


@pytest.fixture(autouse=True)
def _engine():
    bot.prepare(["master"])


def intent_of(match, seat=0, seed=0, stop=None):
    view = msgspec.to_builtins(match.view(seat))
    question = Question(GAME.name, "master", seat, view, match.setup.attachments, seed, SECONDS, game_id=match.id)
    question = replace(question, memory=GAME.memory(match.state, seat))
    return bot.choose(question, stop or Event())


def play_turn(match, *, forgetful=False):
    """Seat 0's. Returns its intents."""
    played = []
    while match.state.is_in_turn and match.state.turn == 0:
        if forgetful:
            master._turns.clear()
        played.append(intent_of(match, seed=len(played)))
        match.play(0, played[-1])
    return played


def with_armies_to_place(match, armies):
    match.state = GAME.evolve(match.state, events.Reinforced(0, armies))
    return match


def among_strong_neighbours(held, controls="***", **options):
    return position(dict.fromkeys(NAMES, (1, 3)) | held, controls, **options)


@pytest.mark.parametrize("forgetful", [False, True])
def test_it_places_and_goes_a_long_way_to_put_a_player_out_for_their_cards(forgetful):
    held = {"Brazil": (0, 18), "Japan": (0, 20), "North Africa": (1, 1), "Congo": (2, 2), "Madagascar": (2, 1)}
    held |= {"South Africa": (2, 1)}
    match = among_strong_neighbours(held, rules="classic").give(2, hand=(0, 1, 2, 3)).give(0, hand=(4, 5))
    match.state = replace(match.state, trades=10)
    played = play_turn(with_armies_to_place(match, 3), forgetful=forgetful)
    assert match.state.players[2].put_out_by == 0
    assert Trade in map(type, played)


def test_it_breaks_the_continent_of_the_leader():
    held = dict.fromkeys(["Great Britain", "Scandinavia", "Egypt", "China", "Japan", "New Guinea"], (1, 2))
    match = position(held | {"Greenland": (2, 2), "Iceland": (0, 9)}, "***", rest=2, reinforce="turn")
    play_turn(match)
    assert match.state.owners[C["Greenland"]] == 0


def test_it_does_not_throw_its_armies_at_a_wall():
    match = position({"Japan": (0, 6), "Mongolia": (1, 20), "Kamchatka": (2, 20)}, "***")
    assert not {Attack, Blitz} & set(map(type, play_turn(match)))


def test_it_brings_idle_armies_to_the_front():
    held = dict.fromkeys(["Western Australia", "New Guinea", "Indonesia"], (0, 1)) | {"Eastern Australia": (0, 30)}
    intent = intent_of(position(held | {"Southeast Asia": (1, 12)}, "**", fortify="connected"))
    assert (type(intent), intent.source, intent.target) == (Move, C["Eastern Australia"], C["Indonesia"])


def test_it_takes_the_last_capital_two_countries_away():
    held = {"Brazil": (0, 25), "Peru": (0, 1), "Japan": (2, 9)}
    match = among_strong_neighbours(held, goal="capitals")
    match.give(0, capital=C["Peru"]).give(1, capital=C["Egypt"]).give(2, capital=C["Brazil"])
    play_turn(match)
    assert match.state.ending.reason == "capitals"


@pytest.mark.parametrize(
    "mission",
    [
        Mission("rival", rival=2),
        Mission("continents", continents=(1, 3)),
        Mission("countries", countries=7),
        Mission("countries", countries=6, armies=2),
    ],
)
def test_it_meets_a_mission_that_is_in_reach(mission):
    held = {"Brazil": (0, 50), "Peru": (0, 2), "Venezuela": (0, 1), "Argentina": (0, 1), "Madagascar": (2, 2)}
    match = among_strong_neighbours(held, goal="missions").give(0, mission=mission)
    play_turn(match)
    assert match.state.ending.reason == "mission"


def test_in_the_last_round_it_spends_its_armies_on_countries():
    held = dict.fromkeys(NAMES[:14], (0, 1)) | dict.fromkeys(NAMES[14:26], (2, 1)) | {"Alaska": (0, 16)}
    match = position(held, "***", round_limit=2)
    play_turn(match)
    assert match.state.owners.count(0) > match.state.owners.count(1)


def test_it_finishes_a_won_game_in_one_turn_without_wasting_intents():
    held = dict.fromkeys(NAMES[:30], (0, 1)) | {"Alaska": (0, 60), "Egypt": (0, 60)}
    match = position(held, "**")
    played = play_turn(match)
    assert match.state.phase is Phase.OVER
    assert len(played) <= 2 * 12 + 2


def test_it_plays_the_same_whatever_the_fog_hides():
    def first_intent(hidden):
        held = {"Venezuela": (0, 4), "Indonesia": (0, 4), hidden: (1, 60)}
        return intent_of(with_armies_to_place(position(held, "**", fog=True, reinforce="turn"), 3))

    assert first_intent("Argentina") == first_intent("Eastern Australia")


def test_neither_another_table_nor_a_hint_changes_what_it_plays():
    def new():
        return with_armies_to_place(position({"Peru": (0, 30), "Egypt": (0, 9)}, "**", rules="classic"), 9)

    alone, other, hinted = play_turn(new()), new(), new()
    intent_of(other, seed=5)
    remembered, hinted.id = dict(master._turns), None
    intent_of(hinted, seed=6)
    assert master._turns.keys() == remembered.keys() != set()
    assert play_turn(new()) == alone


def test_placing_for_a_round_it_guards_what_those_who_move_first_would_take():
    held = {name: (1 + number // 19, 2) for number, name in enumerate(NAMES)} | dict.fromkeys(PACIFIC, (0, 1))
    match = position(held | dict.fromkeys(NAMES[9:13] + NAMES[20:26], (0, 3)) | {"Southeast Asia": (1, 5)}, "***")
    match.state = replace(match.state, first=1)
    for event in (events.RoundBegan(3, (9, 0, 0)), events.PlacerUp(0)):
        match.state = GAME.evolve(match.state, event)
    while match.view(0).offers.place:
        match.play(0, intent_of(match))
    assert 2 < match.armies("Indonesia")[0] < 10


def test_it_wears_down_one_big_stack_that_none_of_its_own_could_beat():
    held = dict.fromkeys(["Ural", "Siberia", "Mongolia", "Southeast Asia", "India"], (0, 30)) | {"China": (1, 66)}
    match = position(held, "**", rest=0)
    play_turn(match)
    assert match.state.phase is Phase.OVER


def test_far_ahead_it_beats_the_stack_beside_it_though_the_rivals_other_countries_are_far_away():
    held = {"Japan": (1, 28), "Mongolia": (0, 290), "Argentina": (1, 1), "Madagascar": (1, 1)}
    match = position(held, "**", rest=0)
    play_turn(match)
    assert match.state.owners[C["Japan"]] == 0


def test_far_ahead_it_does_not_wait_beside_a_lone_army_far_from_the_rivals_stack():
    held = dict.fromkeys(PACIFIC, (1, 1)) | {"Indonesia": (1, 90), "Madagascar": (1, 1), "East Africa": (0, 430)}
    match = position(held, "**", rest=0)
    assert {Attack, Blitz, Move} & set(map(type, play_turn(match)))


def test_far_ahead_it_places_for_the_round_beside_the_last_rival():
    held = {"Eastern Australia": (1, 30), "New Guinea": (0, 20), "Western Australia": (0, 20)}
    match = position(held, "**", rest=0)
    for event in (events.RoundBegan(3, (35, 0)), events.PlacerUp(0)):
        match.state = GAME.evolve(match.state, event)
    while match.view(0).offers.place:
        match.play(0, intent_of(match))
    assert sum(match.armies("New Guinea", "Western Australia")) == 75


@pytest.mark.parametrize("options", [{}, {"neutrals": 6}, {"teams": [1, 2, 1, 2], "rules": "classic"}])
def test_it_drafts_by_the_rules(options):
    match = Match("****", 1, deal="draft", **options)
    while match.state.phase is Phase.DRAFT:
        match.play(seat := match.progress.waiting_on[0], intent_of(match, seat))
    assert min(map(match.state.owners.count, range(4))) >= 9


def test_in_a_draft_it_completes_its_continent():
    match = Match("**", 1, deal="draft")
    free = {C[name] for name in ("Eastern Australia", "Ural", "Congo", "Ontario")}
    owners = [NOBODY if c in free else 0 if name in PACIFIC else c % 2 for c, name in enumerate(NAMES)]
    armies = tuple(int(owner != NOBODY) for owner in owners)
    match.state = replace(match.state, owners=tuple(owners), armies=armies, turn=0)
    assert intent_of(match).country == C["Eastern Australia"]


def test_a_question_from_another_seat_or_table_leaves_no_trace():
    def new(hidden):
        held = {"Venezuela": (0, 9), "Indonesia": (0, 4), "Peru": (2, 2), hidden: (1, 60)}
        return with_armies_to_place(position(held, "***", fog=True, rules="classic"), 7)

    alone = play_turn(new("Japan"))
    other = new("Brazil")
    other.state = GAME.evolve(replace(other.state, turn=1), events.Reinforced(1, 9))
    intent_of(other, seat=1)
    assert play_turn(new("Japan")) == alone


def test_it_stops_a_mission_that_is_about_to_be_met():
    """Whatever seat 1's mission is, its conquests point to the two continents that it all but holds."""
    board = Match().state.board
    pair = (board.continent_of[C["Alaska"]], board.continent_of[C["Egypt"]])
    lands = [country for number in pair for country in board.continents[number].countries]
    held = {name: (number % 2 * 2, 2) for number, name in enumerate(NAMES)} | {NAMES[c]: (1, 1) for c in lands}
    match = position(held | {"Madagascar": (2, 1), "East Africa": (1, 5), "Kamchatka": (0, 14)}, "***", goal="missions")
    match.give(0, mission=Mission("countries", countries=24))
    seen = Memory(conquests=tuple((1, 2, country) for country in lands))
    match.state = replace(match.state, memories=(seen,) * 3)
    play_turn(match)
    assert match.state.owners[C["Alaska"]] == 0


def test_told_to_stop_it_still_answers_with_a_legal_move():
    match, stop = with_armies_to_place(position({"Peru": (0, 4)}, "**", rules="classic"), 3), Event()
    stop.set()
    assert match.play(0, intent_of(match, stop=stop))


@pytest.mark.parametrize("seed", range(12))
def test_the_levels_take_over_from_each_other_at_any_moment_under_any_options(seed):
    check_game(seed, most_rounds=8, bots_only=True, levels=("master", "master", "beginner", "advanced"))


def test_it_plays_on_the_largest_map():
    match = Match("***", 1, game_on(drawable(grid_map(1000, 100, one_way=0.2))), rules="classic", deal="auto")
    for step in range(30):
        match.play(match.state.turn, intent_of(match, match.state.turn, step))
    assert any(isinstance(event, events.Conquered) for event in match.events)


@pytest.mark.parametrize(("level", "below"), [("master", "advanced"), ("advanced", "beginner")])
@pytest.mark.slow
def test_each_level_wins_more_than_its_share_against_three_of_the_level_below(level, below):
    contest = MatchPlan(GAME.name, (level, below, below, below), {"rules": "classic"}, seed=0, seconds=0.05)
    outcomes = [play_game(contest, number) for number in range(16)]
    assert sum(0 in outcome.winners for outcome in outcomes) >= 8
    assert not any(outcome.refused for outcome in outcomes)


FIRST_MOVE = """
import json, sys
from tests.support.conquest import Match
match = Match("**")
is_as_advanced = match.bot_intent(match.state.turn, level="master") == match.bot_intent(match.state.turn)
print(json.dumps([is_as_advanced, "numba" in sys.modules]))
"""


def test_with_nothing_compiled_master_answers_at_once_as_advanced(tmp_path, request):
    environment = {**os.environ, CACHE_VARIABLE: str(tmp_path)}
    command = [sys.executable, "-c", FIRST_MOVE]
    printed = subprocess.check_output(command, env=environment, cwd=request.config.rootpath, timeout=120)
    assert json.loads(printed) == [True, False]
