import pytest
from msgspec.structs import replace

from boardroom_protocol.conquest import events
from boardroom_protocol.conquest.intents import Attack, EndNow, EndTurn, Occupy, PlaceForMe, Resign, Vote
from boardroom_protocol.conquest.views import Offers, Phase
from tests.support.conquest import GAME, NAMES, C, Match, position

TAKE_BRAZIL = Attack(C["Peru"], C["Brazil"], 3)
WINNING_DICE = (6, 6, 6, 1)
THREE = {"Peru": (0, 6), "Brazil": (2, 1)}


def test_k13_a_player_with_no_country_is_out_and_may_watch():
    match = position(THREE, "abc")
    assert events.PutOut(2, by=0) in match.play(0, TAKE_BRAZIL, WINNING_DICE)
    match.play(0, Occupy(1))
    match.play(0, EndTurn())
    match.play(1, EndTurn())

    assert (match.state.round, match.state.players[2].to_place) == (3, 0)
    assert match.finish_placing().progress.waiting_on == (0, 1)
    assert (match.view(2).offers, match.view(2).owners) == (Offers(), match.state.owners)
    assert "stay and watch" in match.refusal(2, Vote("redistribute")).message


def test_k13_the_last_one_left_wins():
    match = position({"Peru": (0, 6), "Brazil": (1, 1)}, rest=0)
    assert match.play(0, TAKE_BRAZIL, WINNING_DICE)[-1] == events.Ended((0,), "last_one_left")
    assert (match.progress.finished, match.progress.waiting_on) == (True, ())
    assert match.refusal(0, EndTurn()).code == "game_over"


def in_phase(phase):
    if phase in (Phase.PLACE, Phase.VOTE):
        return Match("abc") if phase is Phase.PLACE else Match("abc").finish_placing()
    match = position({"Peru": (0, 6), "Brazil": (1, 5 if phase is Phase.DEFEND else 1), "Japan": (2, 50)}, "abc")
    if phase is not Phase.ATTACK:
        match.play(0, TAKE_BRAZIL, WINNING_DICE)
    return match


@pytest.mark.parametrize("seat", range(3))
@pytest.mark.parametrize("phase", [Phase.PLACE, Phase.VOTE, Phase.ATTACK, Phase.DEFEND, Phase.OCCUPY])
def test_k13_anyone_may_resign_in_any_phase_and_a_bot_plays_on(phase, seat):
    match = in_phase(phase)
    assert match.state.phase is phase
    match.play(seat, Resign())

    assert (match.seats[seat].control, match.view(None).players[seat].resigned) == ("bot", True)
    for _ in range(30):
        up = match.progress.waiting_on[0]
        match.play(up, match.bot_intent(up))
    assert not match.progress.finished


@pytest.mark.parametrize("offer", ["claim", "capital", "must_trade"])
def test_k13_one_may_also_resign_in_a_draft_before_naming_a_capital_and_when_a_trade_is_due(offer):
    match = Match("abc", rules="classic", deal="draft", goal="capitals")
    if offer == "must_trade":
        match.play_until(lambda state: state.round == 2)
        match.give(match.state.turn, hand=range(5))
    match.play_until(lambda _: getattr(match.view(match.progress.waiting_on[0]).offers, offer))
    match.play(seat := match.progress.waiting_on[0], Resign())
    for _ in range(30):
        match.play(up := match.progress.waiting_on[0], match.bot_intent(up))
    assert (match.seats[seat].control, match.progress.finished) == ("bot", False)


def test_k13_with_two_players_left_resigning_makes_the_other_win():
    match = position(THREE, "abc")
    match.play(1, Resign())
    assert match.play(0, Resign())[-1] == events.Ended((2,), "last_one_left")
    assert match.view(None).result.ranking == (2, 0, 1)


def test_k13_the_living_people_may_all_agree_to_end_and_most_countries_wins():
    match = position({"Peru": (0, 90), "Japan": (2, 1)}, "a*c")
    match.play(0, EndNow())
    assert not match.progress.finished
    assert match.play(2, EndNow())[-1] == events.Ended((1,), "agreed")


def test_k13_one_no_drops_the_proposal():
    match = position(THREE, "abc")
    match.play(0, EndNow())
    match.play(1, EndNow(agree=False))
    match.play(1, EndNow())
    match.play(2, EndNow())
    assert not match.progress.finished


@pytest.mark.parametrize(("armies", "winners"), [(2, (0,)), (1, (0, 1))])
def test_k13_equal_countries_are_decided_by_armies_or_shared(armies, winners):
    match = position(dict.fromkeys(NAMES[:20], (0, 1)) | {NAMES[20]: (0, armies)})
    match.play(0, EndNow())
    assert match.play(1, EndNow())[-1].winners == winners
    assert match.view(None).result.places == (1, 3 - len(winners))


@pytest.mark.parametrize(("controls", "finished"), [("**", True), ("a*", False)])
def test_k13_bots_alone_end_with_round_300(controls, finished):
    match = position({"Peru": (0, 1)}, controls)
    match.state = replace(match.state, round=300)
    assert match.view(None).only_bots_left is finished
    match.play(0, EndTurn())
    match.play(1, EndTurn())
    assert match.progress.finished is finished
    assert finished or match.play(0, PlaceForMe())


def end_turns(match, count):
    for _ in range(count):
        turns = match.state.turns_begun
        match.play_until(lambda state, turns=turns: state.turns_begun > turns and state.is_in_turn)


@pytest.mark.parametrize("rules", ["ksirk", "classic"])
@pytest.mark.parametrize("made_after", range(3))
@pytest.mark.parametrize(("turns", "stands"), [(2, True), (3, False)])
def test_k13_a_proposal_lapses_when_play_has_gone_round_once(rules, made_after, turns, stands):
    match = position(THREE, "ab*", rules=rules)
    end_turns(match, made_after)
    match.play(0, EndNow())
    end_turns(match, turns)
    assert (events.EndLapsed() not in match.events, match.view(1).players[0].agrees_to_end) == (stands, stands)
    match.play(1, EndNow())
    assert match.progress.finished is stands


@pytest.mark.parametrize("way", [Resign(), TAKE_BRAZIL])
def test_k13_a_proposal_lapses_when_a_person_resigns_or_is_put_out(way):
    match = position(THREE, "a*c")
    match.play(0, EndNow())
    assert match.play(2 if way == Resign() else 0, way, WINNING_DICE)[-1] == events.EndLapsed()
    assert not match.progress.finished


def test_k13_a_proposal_outlasts_a_bot():
    match = position(THREE, "ab*")
    match.play(0, EndNow())
    match.play(0, TAKE_BRAZIL, WINNING_DICE)
    assert match.play(1, EndNow())[-1].reason == "agreed"


@pytest.mark.parametrize(
    ("controls", "stand_in", "ends"), [("abC", "absence", True), ("abC", None, False), ("a*C", "absence", False)]
)
def test_k13_where_two_agree_someone_for_whom_a_bot_stands_in_need_not(controls, stand_in, ends):
    match = position(THREE, controls)
    match.seats = (*match.seats[:2], replace(match.seats[2], stand_in=stand_in))
    for seat in (0, 1) if controls[1] == "b" else (0,):
        match.play(seat, EndNow())
    assert match.progress.finished is ends


def test_k13_a_game_of_the_first_release_is_checked_by_its_own_rules():
    match = position(THREE, "a*c", game=GAME.as_of(2))
    match.play(0, EndNow())
    assert match.play(2, Resign())[-1].reason == "agreed"
