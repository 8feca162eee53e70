import pytest
from msgspec.structs import replace

from boardroom_protocol.conquest import events
from boardroom_protocol.conquest.intents import Blitz, Claim, EndTurn, Move, NameCapital, Place, Trade
from boardroom_protocol.conquest.secrets import Mission
from tests.support.boards import game_on, grid_map
from tests.support.conquest import GAME, NAMES, C, Match, bots_game, position
from tests.support.mixes import drawable


def among_two_rivals(held, armies=1, **options):
    """They share the other countries, and neither holds a continent."""
    return position({name: (1 + number % 2, armies) for number, name in enumerate(NAMES)} | held, "***", **options)


def play_turn(match):
    played = []
    while match.state.is_in_turn and match.state.turn == 0:
        played.append(match.bot_intent(0, len(played)))
        match.play(0, played[-1])
    return played


def owners(match, *names):
    return {match.state.owners[C[name]] for name in names}


def test_it_builds_on_the_border_of_the_continent_that_it_nearly_holds():
    held = dict.fromkeys(["Indonesia", "New Guinea", "Western Australia", "Ural", "Egypt"], (0, 1))
    match = with_armies_to_place(among_two_rivals(held, reinforce="turn"))
    assert C["Eastern Australia"] in match.state.board.neighbours[match.bot_intent(0).country]


def test_it_completes_a_continent_before_taking_an_easier_country():
    held = {"Brazil": (0, 9), "Peru": (0, 1), "Venezuela": (0, 1), "Argentina": (1, 3)}
    intent = among_two_rivals(held).bot_intent(0)
    assert (type(intent), intent.target) == (Blitz, C["Argentina"])


def test_it_does_not_attack_on_bad_odds():
    assert position({"Japan": (0, 4), "Mongolia": (1, 6), "Kamchatka": (1, 6)}, "**").bot_intent(0) == EndTurn()


def test_it_brings_idle_armies_to_the_front():
    held = {"Japan": (0, 7), "Mongolia": (0, 1), "Kamchatka": (0, 1), "China": (1, 9)}
    assert position(held, "**").bot_intent(0) == Move(C["Japan"], C["Mongolia"], 6)


def test_it_moves_all_the_way_where_the_rules_allow_it():
    held = dict.fromkeys(["Western Australia", "New Guinea", "Indonesia"], (0, 1)) | {"Eastern Australia": (0, 7)}
    intent = position(held, "**", fortify="connected").bot_intent(0)
    assert intent == Move(C["Eastern Australia"], C["Indonesia"], 6)


def with_armies_to_place(match, armies=3):
    match.state = GAME.evolve(match.state, events.Reinforced(0, armies))
    return match


def test_it_trades_its_best_set():
    match = with_armies_to_place(position({"Japan": (0, 1)}, "**", cards="fixed").give(0, hand=(0, 3, 6, 1, 2)))
    assert match.bot_intent(0) == Trade((0, 1, 2))


def test_it_keeps_a_growing_set_until_that_can_put_a_player_out_for_their_cards():
    def first_intent(defenders):
        held = {"Japan": (0, 1), "Peru": (0, 40), "Mongolia": (2, defenders)}
        match = position(held, "***", rules="classic").give(0, hand=(0, 1, 2)).give(2, hand=(3, 4, 6, 7))
        match.state = replace(match.state, trades=5)
        return with_armies_to_place(match).bot_intent(0)

    assert type(first_intent(defenders=30)) is Place
    assert type(first_intent(defenders=10)) is Trade


def test_in_a_draft_it_denies_a_rival_the_last_country_of_a_continent():
    match = Match("**", deal="draft")
    seat = match.state.turn
    claims = ["Venezuela", "Indonesia", "Peru", "New Guinea", "Alaska", "Western Australia"]
    for name in claims:
        match.play(match.state.turn, Claim(C[name]))
    assert match.bot_intent(seat) == Claim(C["Eastern Australia"])


def test_it_takes_a_risk_for_the_turns_card():
    held = {"Japan": (0, 5), "Mongolia": (1, 3), "Kamchatka": (2, 9), "New Guinea": (0, 1)}
    assert among_two_rivals(held).bot_intent(0) == EndTurn()
    assert among_two_rivals(held, cards="fixed").bot_intent(0).target == C["Mongolia"]


def test_it_drafts_a_whole_continent_when_left_to_it():
    match = Match("*b", deal="draft")
    while match.state.owners.count(0) < 4:
        seat = match.state.turn
        match.play(seat, match.bot_intent(0) if seat == 0 else Claim(match.view(1).offers.claim[0]))
    assert match.view(0).players[0].income > 3


def test_it_makes_its_stronghold_the_capital():
    match = position({"Peru": (0, 2), "Japan": (0, 9), "Egypt": (0, 3)}, "**", goal="capitals")
    match.state = GAME.evolve(match.state, events.CapitalAsked(0))
    assert match.bot_intent(0) == NameCapital(C["Japan"])


def test_it_goes_for_its_rival_or_the_last_capital_before_a_continent():
    held = {"Brazil": (0, 20), "Peru": (0, 1), "Venezuela": (0, 1), "Argentina": (1, 2)}
    hunter = position(held | {"Egypt": (2, 1)}, "***", goal="missions").give(0, mission=Mission("rival", rival=2))
    besieger = among_two_rivals(held, goal="capitals").give(1, capital=C["Egypt"])
    targets = [match.bot_intent(0).target for match in (among_two_rivals(held, armies=4), hunter, besieger)]
    assert targets == [C["Argentina"], C["North Africa"], C["North Africa"]]


@pytest.mark.parametrize("luck", ["dice", "none"])
def test_it_goes_through_a_third_player_and_forks_to_put_a_rival_out(luck):
    held = {"Brazil": (0, 30), "Madagascar": (2, 2), "Congo": (2, 2), "Middle East": (2, 2)}
    match = position(dict.fromkeys(NAMES, (1, 2)) | held, "***", rules="classic", luck=luck).give(2, hand=(0, 1, 2, 3))
    match.state = replace(match.state, trades=10)
    play_turn(match)
    assert match.state.players[2].put_out_by == 0


def test_it_breaks_the_leaders_continent_behind_another_country():
    leader = dict.fromkeys(["Brazil", "Peru", "Venezuela", "Argentina"], (1, 1)) | {"Japan": (1, 60)}
    match = among_two_rivals(
        leader | {"Congo": (0, 12), "North Africa": (2, 1), "Egypt": (1, 9)}, armies=4, luck="none"
    )
    play_turn(match)
    assert owners(match, "Brazil") == {0}


def test_it_takes_one_cheap_card_and_keeps_its_stack_together():
    match = among_two_rivals({"Ural": (0, 14), "Siberia": (2, 1)}, armies=5, rules="classic", luck="none")
    play_turn(match)
    assert (match.state.owners.count(0), sorted(match.armies("Ural", "Siberia"))) == (2, [1, 12])


def test_it_wears_down_a_last_stack_that_no_single_force_can_beat():
    match = position({"Japan": (1, 100), "Mongolia": (0, 75), "Kamchatka": (0, 75)}, "**", rest=0, luck="none")
    play_turn(match)
    assert match.progress.winners == (0,)


def test_it_fills_the_garrisons_that_its_mission_lacks():
    match = position(dict.fromkeys(NAMES[:17], (0, 2)) | {"Japan": (0, 1)}, "**", goal="missions")
    match.give(0, mission=Mission("countries", countries=18, armies=2))
    assert with_armies_to_place(match).bot_intent(0) == Place(C["Japan"], 1)


@pytest.mark.parametrize(
    ("options", "reason"),
    [({"fog": True}, "last_one_left"), ({"goal": "missions"}, "mission"), ({"goal": "capitals"}, "capitals")],
)
def test_bots_finish_classic_games_by_their_goal(options, reason):
    states = [bots_game(4, seed, rules="classic", **options).state for seed in range(3)]
    assert {reason} <= {state.ending.reason for state in states} <= {reason, "last_one_left"}
    assert max(state.round for state in states) < 100


@pytest.mark.parametrize("seat_count", range(2, 7))
def test_bots_finish_their_games_by_conquest(seat_count):
    for seed in range(3):
        state = bots_game(seat_count, seed).state
        assert (state.ending.reason, len(set(state.owners))) == ("last_one_left", 1)
        assert state.round < 100


@pytest.mark.slow
def test_it_wins_more_than_its_share_against_three_greedy_players():
    wins = sum(bots_game(4, seed, {0, 1, 2, 3} - {seed % 4}).state.ending.winners == (seed % 4,) for seed in range(20))
    assert wins >= 10


def test_on_a_large_map_it_keeps_taking_land():
    match = Match("****", 0, game_on(drawable(grid_map(255, 30))), rules="classic", deal="auto")
    while match.state.round < 3:
        seat = match.progress.waiting_on[0]
        match.play(seat, match.bot_intent(seat))
    assert sum(isinstance(event, events.Conquered) for event in match.events) >= 8 * 6
