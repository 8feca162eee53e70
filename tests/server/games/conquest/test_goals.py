import pytest
from msgspec.structs import replace

from boardroom_protocol.conquest import events
from boardroom_protocol.conquest.intents import Attack, EndTurn, Move, NameCapital, Place, Resign, Vote
from boardroom_protocol.conquest.secrets import Mission
from boardroom_protocol.conquest.views import MissionView, Phase
from tests.support.boards import game_on, graph_map, grid_map
from tests.support.conquest import GAME, NAMES, C, Match, position

BOARD = Match().state.board
TAKE_BRAZIL, WIN = Attack(C["Peru"], C["Brazil"], 1), (6, 1)
MOST, GARRISONS = Mission("countries", countries=24), Mission("countries", countries=18, armies=2)
OTHERS = [name for name in NAMES if name not in ("Peru", "Brazil")]


def dealt(controls, game=GAME, seeds=60, **options):
    for seed in range(seeds):
        match = Match(controls, seed, game, goal="missions", **options)
        match.play_until(lambda state: state.phase is not Phase.DRAFT)
        yield from ((match.state, seat, player.mission) for seat, player in enumerate(match.state.players))


def on_mission(mission, held, controls="ab", **options):
    return position({"Peru": (0, 2)} | held, controls, goal="missions", **options).give(0, mission=mission)


def test_k27_missions_are_made_for_the_map_and_never_name_their_owner():
    missions = [(seat, mission) for _, seat, mission in dealt("abcd", game_on(grid_map(30, 5)))]
    assert {(m.countries, m.armies) for _, m in missions if m.kind == "countries"} == {(18, 1), (13, 2)}
    assert {len(set(m.continents)) for _, m in missions if m.kind == "continents"} == {2}
    assert {(m.rival - seat) % 4 for seat, m in missions if m.kind == "rival"} == {1, 2, 3}


def test_k27_a_map_of_one_continent_has_no_mission_for_two():
    assert {m.kind for *_, m in dealt("ab", game_on(grid_map(4, 1)))} == {"countries", "rival"}


@pytest.mark.parametrize("options", [{}, {"rules": "classic"}, {"deal": "draft"}])
def test_k27_none_is_dealt_that_the_deal_and_the_starting_armies_could_meet(options):
    assert GARRISONS not in {mission for *_, mission in dealt("ab", seeds=20, **options)}
    for state, seat, mission in dealt("ab", game_on(grid_map(7, 7)), **options):
        named = {state.owners[country] for country in mission.continents}
        assert named != {seat}
        assert mission.countries != 4 or state.owners.count(seat) == 3


def test_k27_none_is_dealt_that_the_arrows_make_impossible():
    downhill = graph_map([[n + 1] for n in range(8)] + [[]], [n // 3 for n in range(9)], (1, 1, 1))
    without = 0
    for state, seat, mission in dealt("abc", game_on(downhill)):
        top = state.owners.index(seat)
        without += mission is None
        if mission:
            assert mission.countries <= 9 - top
            assert all(3 * continent >= top for continent in mission.continents)
            assert mission.rival not in state.owners[:top]
    assert 0 < without < 10


def test_k27_a_mission_is_secret_until_the_game_ends():
    match = Match("ab", goal="missions")
    given = next(event for event in match.events if isinstance(event, events.MissionGiven))
    assert [GAME.view_event(match.state, given, viewer) for viewer in (0, 1, None)] == [given, None, None]
    assert [bool(match.view(viewer).players[0].mission) for viewer in (0, 1, None)] == [True, False, False]
    match.play(1, Resign())
    assert match.view(None).players[0].mission.mission == GAME.view_event(match.state, given, None).mission


def test_k27_two_continents_win_even_for_the_weaker_player():
    pair = (BOARD.continent_of[C["Peru"]], BOARD.continent_of[C["Indonesia"]])
    held = {name: (0, 1) for name in OTHERS if BOARD.continent_of[C[name]] in pair}
    match = on_mission(mission := Mission("continents", continents=pair), held)
    assert match.view(0).players[0].mission == MissionView(mission, have=7, need=8)
    assert match.play(0, TAKE_BRAZIL, WIN)[-1] == events.Ended((0,), "mission")
    assert (match.view(1).result.ranking, match.view(1).result.places) == ((0, 1), (1, 2))


@pytest.mark.parametrize(("others", "wins"), [(21, False), (22, True)])
def test_k27_four_sevenths_of_the_countries_win(others, wins):
    match = on_mission(MOST, dict.fromkeys(OTHERS[:others], (0, 1)))
    match.play(0, TAKE_BRAZIL, WIN)
    assert match.progress.finished is wins


def nearly_garrisoned(controls="ab", **options):
    held = dict.fromkeys(OTHERS[-16:], (0, 2)) | {"Peru": (0, 3), "Brazil": (0, 1)}
    return on_mission(GARRISONS, held, controls, **options)


def test_k27_the_last_move_of_a_turn_can_meet_a_mission():
    match = nearly_garrisoned()
    assert match.view(0).players[0].mission.have == 17
    assert match.play(0, Move(C["Peru"], C["Brazil"], 1))[-1] == events.Ended((0,), "mission")


@pytest.mark.parametrize("controls", ["ab", "a*"])
def test_k27_a_mission_is_judged_only_in_its_owners_turn(controls):
    match = nearly_garrisoned(controls).play_until(lambda state: state.round == 3)
    match.play(0, Place(C["Brazil"]))
    match.finish_placing()
    assert not match.progress.finished
    match.play_until(lambda state: state.ending)
    assert match.events[-2:] == [events.TurnBegan(0), events.Ended((0,), "mission")]


def test_k27_a_placing_within_the_turn_can_meet_a_mission():
    match = nearly_garrisoned(reinforce="turn").play_until(lambda state: state.round == 3)
    assert match.play(0, Place(C["Brazil"]))[-1] == events.Ended((0,), "mission")


def test_k27_putting_the_rival_out_wins_but_not_before_round_2():
    match = on_mission(Mission("rival", rival=2), {"Brazil": (2, 1)}, "abc")
    match.state = replace(match.state, round=1)
    match.play(0, TAKE_BRAZIL, WIN)
    match.play_until(lambda state: state.ending)
    assert (match.state.round, match.events[-2:]) == (2, [events.TurnBegan(0), events.Ended((0,), "mission")])


def test_k27_if_someone_else_puts_the_rival_out_the_mission_is_four_sevenths():
    match = on_mission(GARRISONS, {"Brazil": (2, 1)}, "abc").give(1, mission=Mission("rival", rival=2))
    match.play(0, TAKE_BRAZIL, WIN)
    assert match.view(1).players[1].mission == MissionView(MOST, have=40, need=24)
    assert not match.progress.finished
    assert match.play(0, EndTurn())[-1] == events.Ended((1,), "mission")


def test_k27_k13_a_resigned_seat_cannot_win_by_its_mission():
    match = on_mission(MOST, dict.fromkeys(OTHERS[:22], (0, 1)) | {OTHERS[-1]: (2, 1)}, "abc")
    match.play(0, Resign())
    match.play(0, TAKE_BRAZIL, WIN)
    assert not match.progress.finished


@pytest.mark.parametrize("options", [{}, {"reinforce": "turn"}, {"deal": "auto"}])
def test_k27_each_names_an_own_capital_after_the_first_placing_in_a_turn_of_its_own(options):
    match = Match("abc", goal="capitals", **options).play_until(lambda state: state.phase is Phase.CAPITAL)
    assert not any(player.to_place for player in match.state.players)
    named, turns = {}, set()
    for seat in match.state.order:
        turns.add(match.progress.turn.number)
        assert "own countries" in match.refusal(seat, NameCapital(match.state.owners.index((seat + 1) % 3))).message
        named[seat] = match.view(seat).offers.capital[-1]
        match.play(seat, NameCapital(named[seat]))
    assert (len(turns), match.state.is_in_turn) == (3, True)
    match.play_until(lambda state: state.round == 3)
    assert {seat: player.capital for seat, player in enumerate(match.view(None).players)} == named


def test_k27_k4_playing_alone_does_not_skip_the_capitals():
    match = next(m for seed in range(9) if (m := Match("a*", seed, goal="capitals", deal="auto")).state.first == 0)
    assert match.refusal(0, EndTurn()).code == "wrong_phase"
    assert match.play(0, Vote("go_on"))[-1] == events.CapitalAsked(0)


@pytest.mark.parametrize(("owner_of_own", "wins"), [(0, True), (1, False)])
def test_k27_holding_all_capitals_wins_ones_own_among_them(owner_of_own, wins):
    match = position({"Peru": (0, 5), "Japan": (owner_of_own, 1)}, goal="capitals")
    match.give(0, capital=C["Japan"]).give(1, capital=C["Brazil"])
    assert (match.play(0, TAKE_BRAZIL, WIN)[-1] == events.Ended((0,), "capitals")) is wins
