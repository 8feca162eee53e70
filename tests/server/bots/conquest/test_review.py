"""Master's review of whole games, without a server."""

import pytest
from msgspec import to_builtins
from msgspec.structs import replace

from boardroom_protocol.conquest.intents import Attack, Blitz, EndTurn, Move, Occupy, Resign
from boardroom_protocol.conquest.review import ChancePoint, CostlyChoice, RestOfTurn
from boardroom_protocol.conquest.secrets import UNSEEN, Mission
from boardroom_protocol.words import MESSAGES, Text, in_english
from boardroom_server.bots.conquest import bot
from boardroom_server.bots.conquest.review import passes
from boardroom_server.bots.conquest.review.addressing import addressed
from boardroom_server.bots.conquest.review.battles import likely_outcomes
from boardroom_server.bots.conquest.review.choices import choices_in
from boardroom_server.bots.conquest.review.judging import Judgement, pooled
from boardroom_server.bots.conquest.review.ledger import Ledger
from boardroom_server.bots.conquest.review.proposal import Proposal
from boardroom_server.bots.conquest.review.stakes import belief_in_cost
from boardroom_server.bots.conquest.review.wording import in_words
from boardroom_server.bots.question import PastStep
from boardroom_server.games.conquest.odds import chance_to_take
from tests.support.conquest import NAMES, C, Match, position
from tests.support.mixes import random_match, steps_of
from tests.support.reviewing import recorded

ALL_LOST, ALL_WON = [1, 1, 1, 6, 6] * 30, [6, 6, 6, 1, 1] * 30
AT_AFRICA = Blitz(C["Brazil"], C["North Africa"])


@pytest.fixture(autouse=True)
def _engine():
    bot.prepare(["master"])


def even_game(changes, controls="a*", **options):
    """Seat 0 has the Americas and Europe, and seat 1 the rest."""
    board = Match().state.board
    west = {
        name: (0, 1)
        for country, name in enumerate(NAMES)
        if board.continent_names[board.continent_of[country]] in ("North America", "South America", "Europe")
    }
    return position(west | changes, controls, rules="classic", **options)


def before_a_wall():
    """With a third player, since in a duel an even exchange of armies is no loss."""
    third = dict.fromkeys(NAMES[30:], (2, 2))
    return even_game(third | {"Brazil": (0, 13), "North Africa": (1, 30), "Alaska": (0, 6)}, "a**")


def resign_the_rivals(match):
    for seat in range(1, len(match.state.players)):
        match.play(seat, Resign())


def review_of(match, *moves):
    """Seat 0 makes these moves, each with its dice, and then its rivals resign."""
    finished = recorded(match)
    for intent, *dice in moves:
        match.play(0, intent, *dice)
    resign_the_rivals(match)
    return finished().review(you=0)


def assert_adds_up(review, match):
    winners = match.state.ending.winners
    for seat, each in enumerate(review.seats):
        assert each.start + each.dice + each.own + each.others == pytest.approx(each.end)
        assert (each.start, each.end) == pytest.approx([review.points[n].chances[seat] for n in (0, -1)], abs=0.0051)
        assert (each.end > 0) == (seat in winners)
        assert len(each.mistakes) <= 3
        texts = [each.text, *(text for m in each.mistakes for text in (m.text, m.played.text, m.master.text))]
        assert all(in_english(text) for text in texts)
        assert each.dice == 0 or match.state.rules.has_dice


@pytest.mark.parametrize("seed", range(6))
def test_any_mix_of_rules_and_people_has_a_review_whose_parts_add_up(seed):
    match = random_match(seed, largest=24)
    finished = recorded(match)
    for step in steps_of(match, seed):
        if step >= 120:
            break
    while not match.progress.finished:
        match.play(match.state.contenders[-1], Resign())
    game = finished()
    review = game.review()
    assert_adds_up(review, match)
    assert review.sampled is None
    for step in range(0, len(game.steps), 9):
        state, chances = game.states[step], game.ask(step)[0].chances
        assert sum(max(chances[seat] for seat in side) for side in state.sides_left) == pytest.approx(1, abs=0.001)
        assert not any(chances[seat] for seat, player in enumerate(state.players) if player.resigned)
    for point in review.points[:-1:3]:
        assert game.ask(point.step)[0].chances == point.chances


def test_a_border_that_is_stripped_is_named_with_both_turns():
    match = even_game({"Brazil": (0, 14), "North Africa": (1, 12), "Eastern Europe": (0, 5), "Ural": (1, 6)})
    first = review_of(match, [Move(C["Brazil"], C["Argentina"], 13)]).seats[0].mistakes[0]
    assert in_english(first.text) == "You left Brazil with 1 army beside 12."
    assert (first.step, first.doubt, first.countries) == (1, None, (C["Brazil"], C["North Africa"]))
    assert first.played.moves == ((C["Brazil"], C["Argentina"], 13),)
    assert set(first.played.changes) == {(C["Brazil"], 0, 1), (C["Argentina"], 0, 14)}
    assert first.master.attacks


def test_a_sound_attack_that_fails_is_put_down_to_the_dice():
    def with_dice(dice):
        match = even_game({"Brazil": (0, 14), "North Africa": (1, 4), "China": (1, 12)})
        return review_of(match, [Blitz(C["Brazil"], C["North Africa"]), dice]).seats

    (unlucky, rival), (lucky, _) = with_dice(ALL_LOST), with_dice(ALL_WON)
    assert unlucky.mistakes == lucky.mistakes == ()
    assert unlucky.dice < -0.1 < 0 <= lucky.dice
    assert rival.dice == -unlucky.dice
    assert unlucky.own == pytest.approx(lucky.own, abs=0.08)


def test_a_hopeless_attack_is_a_mistake_of_the_same_cost_however_the_dice_fall():
    def with_dice(dice):
        match = before_a_wall()
        return review_of(match, [Blitz(C["Brazil"], C["North Africa"]), dice]).seats[0].mistakes[0]

    lucky, unlucky = with_dice(ALL_WON), with_dice([1, 1, 1, 6, 6] * 5 + [1, 1, 6, 6])
    assert (lucky.cost, lucky.text) == (unlucky.cost, unlucky.text)
    assert in_english(lucky.text).startswith("You attacked North Africa with 12 armies against 30, at odds of ")
    assert (lucky.played.attacks[0][2], unlucky.played.attacks[0][2]) == (True, False)


def test_what_the_fog_or_a_rivals_mission_hides_changes_the_chances_but_not_the_verdict():
    def with_secrets(hidden_armies, mission):
        held = {"Brazil": (0, 14), "North Africa": (1, 3), "Congo": (1, hidden_armies)}
        match = even_game(held, fog=True, goal="missions").give(1, mission=mission)
        match.give(0, mission=Mission("rival", rival=1))
        attack, stay = Blitz(C["Brazil"], C["North Africa"]), Occupy(3)
        seen = review_of(even_game(held, fog=True), [attack, [6, 6, 6, 1, 1, 6, 6, 6, 1]], [stay])
        return review_of(match, [Move(C["Brazil"], C["Argentina"], 13)]), seen

    calm, calm_attack = with_secrets(1, Mission("rival", rival=0))
    ambush, ambushed_attack = with_secrets(40, Mission("countries", countries=30))
    assert calm.points[0].chances[0] > ambush.points[0].chances[0] + 0.1
    assert calm.seats[0].mistakes == ambush.seats[0].mistakes != ()
    assert not any(each.step == 1 for review in (calm_attack, ambushed_attack) for each in review.seats[0].mistakes)
    master = calm.seats[0].mistakes[0].master
    taken = {target for _, target, _ in master.attacks}
    assert all(owner != UNSEEN and (country != C["Congo"] or country in taken) for country, owner, _ in master.changes)


def test_a_win_that_was_passed_up_is_said_to_be_one_and_resigning_is_ones_own_choice():
    match = position({"Brazil": (0, 12), "North Africa": (1, 2), "Siberia": (2, 60)}, "a**", rest=0, goal="missions")
    match.give(0, mission=Mission("rival", rival=1))
    finished = recorded(match)
    for seat, intent in ((0, EndTurn()), (0, Resign()), (1, Resign())):
        match.play(seat, intent)
    review = finished().review()
    assert in_english(review.seats[0].mistakes[0].text) == "P0 passed up a chance of 99% to win the game in this turn."
    assert review.seats[0].own < 0
    assert review.summary == review.seats[2].text


def test_resigning_an_open_game_is_what_the_sentence_names():
    match = even_game({"Brazil": (0, 14), "North Africa": (1, 3)})
    finished = recorded(match)
    match.play(0, Move(C["Brazil"], C["Peru"], 1))
    match.play(0, Resign())
    game = finished()
    percent = round(100 * game.ask(1)[0].chances[0])
    assert in_english(game.review(you=0).summary) == f"You resigned while you still had a chance of {percent}%."


def test_the_line_of_a_seat_that_resigns_within_its_turn_drops_at_that_step():
    match = before_a_wall()
    finished = recorded(match)
    for seat, intent in ((0, Resign()), (0, AT_AFRICA), (1, Resign())):
        match.play(seat, intent)
    assert [(point.step, point.chances[0] > 0) for point in finished().review().points[:2]] == [(0, True), (1, False)]


@pytest.mark.parametrize(
    ("intent", "move", "attacks", "said"),
    [
        (Move(C["Peru"], C["Argentina"], 9), ("Peru", "Brazil", 9), [], "moved 9 armies to Argentina, while Brazil"),
        (Move(C["Peru"], C["Brazil"], 2), ("Peru", "Brazil", 9), [], "left 7 armies in Peru, while Brazil"),
        (Move(C["Alaska"], C["Alberta"], 1), ("Peru", "Brazil", 9), [], "left 9 armies in Peru, while Brazil"),
        (Move(C["Peru"], C["Argentina"], 9), None, [], "moved 9 armies to Argentina, while Peru"),
        (AT_AFRICA, None, [("Alaska", "Kamchatka"), ("Brazil", "North Africa")], "Kamchatka should have come first"),
        (AT_AFRICA, None, [("Western Europe", "North Africa")], "from Brazil rather than from Western Europe"),
    ],
)
def test_the_words_say_how_a_choice_differs_from_masters(intent, move, attacks, said):
    match = even_game({"Peru": (0, 10), "Brazil": (0, 6), "Alaska": (0, 3), "Western Europe": (0, 5)})
    before, armies = match.state, list(match.state.armies)
    if move:
        move = C[move[0]], C[move[1]], move[2]
        armies[move[0]] -= move[2]
        armies[move[1]] += move[2]
    step = PastStep(None, tuple(to_builtins(match.play(0, intent, ALL_WON))))
    proposal = Proposal(attacks=tuple((C[a], C[b]) for a, b in attacks), move=move, armies=tuple(armies))
    assert said in in_english(in_words(next(choices_in(before, 1, (step,))), proposal, match.seats).text)


def test_a_cost_counts_in_full_only_where_many_armies_are_at_stake():
    def belief(moved, **plan):
        match = even_game({"Brazil": (0, 30)})
        before = match.state
        step = PastStep(None, tuple(to_builtins(match.play(0, Move(C["Brazil"], C["Peru"], moved)))))
        return belief_in_cost(next(choices_in(before, 1, (step,))), Proposal(armies=tuple(before.armies), **plan))

    assert 0 < belief(2) < belief(10) < belief(29) == belief(2, wins=True) == 1


def test_a_plan_that_only_one_search_finds_counts_on_either_side():
    found, missed = Proposal(trades=True), Proposal()
    verdict = pooled([Judgement(0.3, 0.25, missed, 1), Judgement(0.5, 0.2, found, 1)])
    assert (verdict.cost, verdict.proposal) == (0.25, found)


def test_a_placing_is_named_beside_what_it_led_to_in_the_same_round():
    ledger, turn = Ledger.beginning(ChancePoint(0, 1, (0.5, 0.5))), RestOfTurn(Text(""))
    for step, cost in ((1, 0.1), (2, 0.2), (3, 0.15)):
        ledger.name(0, CostlyChoice(step, 1, cost, Text(str(step)), turn, turn), is_placing=step == 1)
    assert [each.step for each in ledger.mistakes[0]] == [2, 1]


def test_rolls_at_one_country_are_one_choice_and_a_stand_ins_are_nobodys_mistake():
    match = before_a_wall()
    finished = recorded(match)
    for armies in (3, 3, 3, 3, 3, 2):
        match.play(0, Attack(C["Brazil"], C["North Africa"], armies), [1] * armies + [6, 6])
    resign_the_rivals(match)
    game = finished()
    assert [each.step for each in game.review().seats[0].mistakes] == [1]
    game.steps[:] = [replace(step, by_stand_in=True) for step in game.steps]
    assert game.review().seats[0].mistakes == ()


def test_a_game_that_would_take_too_long_is_sampled_and_says_so(monkeypatch):
    match = Match("***", 3, rules="classic", deal="auto", round_limit=5)
    finished = recorded(match)
    while not match.progress.finished:
        match.play(seat := match.progress.waiting_on[0], match.bot_intent(seat))
    monkeypatch.setattr(passes, "FIRST_PASS_SECONDS", 0.001)
    review = finished().review()
    assert in_english(review.sampled).startswith("This game is long, so Master looked at ")
    assert review.sampled.args["percent"] < 50
    assert any(each.dice for each in review.seats)
    assert_adds_up(review, match)


@pytest.mark.parametrize(("attackers", "defenders"), [(1, 1), (3, 2), (9, 9), (40, 31), (700, 780)])
@pytest.mark.parametrize("is_classic", [False, True])
def test_the_gathered_outcomes_keep_the_odds_of_the_battle(attackers, defenders, is_classic):
    spread = likely_outcomes(attackers + 1, defenders, 1, 3, is_classic, 3)
    won = sum(chance for chance, outcome in spread if not outcome.at_target)
    assert won == pytest.approx(chance_to_take(attackers, defenders, is_classic), abs=0.003 if attackers < 99 else 0.2)
    assert len(spread) <= 6


def test_each_sentence_about_a_player_has_a_twin_for_oneself():
    named = [key for key, each in MESSAGES.items() if key.startswith("conquest_review_") and "{name}" in each.english]
    assert len(named) > 20
    assert all("you" in MESSAGES[addressed(Text(key)).key].english.lower() for key in named)
