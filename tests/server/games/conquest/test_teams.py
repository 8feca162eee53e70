"""K33-K36."""

import pytest
from msgspec.structs import replace

from boardroom_protocol.conquest import events
from boardroom_protocol.conquest.intents import Attack, Blitz, EndNow, EndTurn, Move, Place, Resign, TakeBack
from boardroom_protocol.conquest.secrets import UNSEEN
from boardroom_protocol.conquest.views import TeamView
from boardroom_protocol.refusals import Refusal
from boardroom_protocol.words import in_english
from boardroom_server.games.interface import Reader
from tests.support.conquest import GAME, NAMES, C, Match, position

PAIRS = [1, 2, 1, 2]
WIN = (6, 1)
SOUTH = ("Venezuela", "Peru", "Brazil", "Argentina")


def in_pairs(held, **options):
    """Seats 0 and 2 against 1 and 3."""
    return position({"Japan": (2, 1), "Madagascar": (3, 1)} | held, "abcd", teams=PAIRS, **options)


@pytest.mark.parametrize(("rules", "seats", "armies"), [("classic", 7, 18), ("classic", 8, 16), ("ksirk", 8, 13)])
def test_k33_seven_and_eight_players_get_their_starting_armies(rules, seats, armies):
    view = Match("a" * seats, rules=rules).view(0)
    assert {player.armies + player.to_place for player in view.players} == {armies}


@pytest.mark.parametrize(
    ("options", "told"),
    [
        ({"teams": [1, 2, 1]}, "teams needs a team for each of the 4 seats, and it has 3"),
        ({"teams": [2, 2, 2, 2]}, "teams needs two teams or more"),
        ({"teams": "1,2,1,2"}, "teams has a number from 1 to 8 for each seat"),
        ({"teams": [0, 1, 0, 1]}, "teams has a number from 1 to 8 for each seat"),
        ({"teams": PAIRS, "goal": "missions"}, "Teams and missions do not mix"),
    ],
)
def test_k34_k36_teams_that_cannot_be_played_are_refused(options, told):
    with pytest.raises(Refusal, match=told) as refused:
        GAME.configure(options, 4)
    assert (refused.value.code, refused.value.text.args["option"]) == ("bad_option", "teams")


@pytest.mark.parametrize("intent", [Attack(C["Brazil"], C["Peru"], 1), Blitz(C["Brazil"], C["Peru"])])
def test_k34_mates_cannot_attack_each_other(intent):
    match = in_pairs({"Brazil": (0, 9), "Peru": (2, 1)})
    assert match.refusal(0, intent).message == "Peru belongs to P2, who is on your team."
    assert C["Peru"] not in {offer.target for offer in match.view(0).offers.attack}


def test_k34_mates_share_their_sight_their_totals_and_their_cards():
    match = in_pairs({"Brazil": (0, 2)}, fog=True, cards="fixed").give(2, hand=(4,)).give(1, hand=(5,))
    view = match.view(0)
    seen = {NAMES[country] for country, owner in enumerate(view.owners) if owner != UNSEEN}
    assert seen == {*SOUTH, "North Africa", "Japan", "Kamchatka", "Mongolia"}
    assert [[card.id for card in player.hand] for player in view.players] == [[], [], [4], []]
    assert (view.mates, view.teams) == ((2,), (TeamView(1, (0, 2), 2, 3), TeamView(2, (1, 3), UNSEEN, UNSEEN)))

    happened = match.play(0, Attack(C["Brazil"], C["Peru"], 1), WIN) + match.play(0, EndTurn())
    to_mate, to_far_rival = ([GAME.view_event(match.state, event, seat) for event in happened] for seat in (2, 3))
    assert [type(event) for event in to_mate] == [events.Rolled, events.Conquered, events.CardDrawn, events.TurnBegan]
    assert to_mate[2].card == match.state.players[0].hand[0]
    assert to_far_rival[2] is None


def test_k35_armies_placed_on_a_mates_country_are_the_mates():
    match = in_pairs({"Brazil": (0, 1)})
    match.state = GAME.evolve(match.state, events.Reinforced(0, 5))
    match.play(0, Place(C["Japan"], 4))
    match.play(0, TakeBack(C["Japan"]))
    assert match.view(0).players[2].armies == 4
    assert match.refusal(0, TakeBack(C["Japan"], 4)).code == "illegal_move"
    assert "your team's countries" in match.refusal(0, Place(C["Peru"])).message


def test_k35_armies_move_into_a_mates_country_but_not_through_it():
    held = {"Argentina": (0, 6), "Peru": (0, 1), "Venezuela": (2, 1), "Central America": (0, 1)}
    match = in_pairs(held, fortify="connected")
    offers = match.view(0).offers
    assert {NAMES[country] for country in offers.destinations(offers.move[0])} == {"Peru", "Venezuela"}
    assert "No chain" in match.refusal(0, Move(C["Argentina"], C["Central America"], 5)).message
    match.play(0, Move(C["Argentina"], C["Venezuela"], 5))
    assert (match.state.owners[C["Venezuela"]], *match.armies("Venezuela")) == (2, 6)


@pytest.mark.parametrize(
    ("owners", "first", "paid"), [((0, 2, 2, 2), 0, 2), ((0, 0, 2, 2), 0, 0), ((0, 0, 2, 2), 1, 2)]
)
def test_k35_a_teams_continent_pays_one_mate(owners, first, paid):
    match = in_pairs({name: (owner, 1) for name, owner in zip(SOUTH, owners, strict=True)})
    match.state = replace(match.state, first=first)
    view = match.view(None)
    assert (view.players[paid].income, view.players[2 - paid].income) == (5, 3)
    assert view.holders[match.state.board.continent_of[C["Peru"]]] == paid


def test_k36_the_last_team_wins_with_its_fallen_but_not_with_those_who_resigned():
    held = {"Japan": (2, 1), "Madagascar": (4, 1), "Brazil": (0, 9), "Peru": (1, 1), "Argentina": (3, 1)}
    match = position(held, "abcde", rest=0, teams=[1, 2, 1, 2, 1])
    owners = tuple(0 if owner == 2 else owner for owner in match.state.owners)
    match.state = GAME.evolve(replace(match.state, owners=owners), events.PutOut(2, 1))
    match.play(4, Resign())
    assert (match.seats[4].control, match.progress.losers) == ("bot", (4,))
    status = GAME.status_line(match.state, match.seats, match.view(2), Reader((2,), (0,)))
    assert in_english(status.hint) == "You are out, but you still win if your team does."

    match.play(1, Resign())
    assert not match.progress.finished
    match.play(0, Attack(C["Brazil"], C["Argentina"], 1), WIN)
    assert (match.progress.winners, match.progress.draw) == ((0, 2), False)
    assert GAME.places(match.state, match.seats) == (1, 3, 1, 2, 4)
    titles = [GAME.status_line(match.state, match.seats, match.view(n), Reader((n,))).key for n in (2, 3)]
    assert titles == ["conquest_your_team_wins", "conquest_team_wins"]


def test_k36_capitals_count_a_teams_sum():
    match = in_pairs({"Brazil": (0, 2), "Egypt": (2, 1)}, goal="capitals")
    for seat, name in enumerate(("Brazil", "Peru", "Japan", "Egypt")):
        match.give(seat, capital=C[name])
    assert (match.view(0).goal.have, match.view(0).goal.need) == (3, 4)
    match.play(0, Attack(C["Brazil"], C["Peru"], 1), WIN)
    assert match.state.ending == events.Ended((0, 2), "capitals")


@pytest.mark.parametrize(("split", "winners", "is_draw"), [(22, (0, 2), False), (21, (0, 1, 2, 3), True)])
def test_k36_the_score_counts_a_teams_sum(split, winners, is_draw):
    held = {name: (2 * (number % 2), 1) for number, name in enumerate(NAMES[:split])} | {NAMES[-1]: (3, 1)}
    match = position(held, "abcd", teams=PAIRS)
    for seat in range(4):
        match.play(seat, EndNow())
    assert (match.progress.winners, match.progress.draw) == (winners, is_draw)


@pytest.mark.parametrize(
    ("teams", "origins", "after"),
    [
        ([1, 1, 2, 3], [1, 2, 3, 0], (1, 2, 3, 1)),
        ([1, 2, 1], [0, 1, 2, None, None], (1, 2, 1, 2, 1)),
        ([1, 2, 1], [0, 2], (1, 2)),
    ],
)
def test_k34_teams_follow_the_players_and_newcomers_are_seated_alternately(teams, origins, after):
    assert GAME.reseated({"teams": teams}, origins)["teams"] == after
