"""What the server says of Conquest: refusals, the status line, the log, goals and presets."""

import pytest
from msgspec.structs import asdict, replace

from boardroom_protocol.conquest import events, intents
from boardroom_protocol.conquest.options import CHOICES
from boardroom_protocol.conquest.secrets import Mission
from boardroom_protocol.lines import merged
from boardroom_protocol.refusals import Refusal
from boardroom_protocol.words import Text, in_english
from boardroom_server.games.interface import Reader
from tests.support.conquest import GAME, C, Match, position

PERU, BRAZIL = C["Peru"], C["Brazil"]


def said(line):
    return in_english(Text(line.key, line.args))


def status(match, seat, held=None):
    reader = Reader(held or (() if seat is None else (seat,)), match.progress.waiting_on)
    line = GAME.status_line(match.state, match.seats, match.view(seat), reader)
    return said(line), line.hint and in_english(line.hint)


def log(match, seen, seat=0):
    return GAME.log_lines(match.state, match.seats, seen, Reader((seat,)))


def test_k16_the_status_line_is_worded_for_each_reader():
    match = position({"Peru": (0, 5), "Brazil": (1, 3)})
    first, second = (seat.name for seat in match.seats)
    assert status(match, 0) == ("Your turn: attack", None)
    assert status(match, 0, held=(0, 1)) == (f"{first}: attack", None)
    assert status(match, None) == (f"{first} is attacking", "You are watching.")
    match.play(0, intents.Attack(PERU, BRAZIL, 3))
    assert status(match, 1) == ("Defend Brazil", f"{first} attacks with 3 armies from Peru.")
    assert status(match, 0)[0] == f"{second} is defending Brazil"
    match.play(0, intents.Resign())
    assert [status(match, seat)[0] for seat in (0, 1)] == [f"{second} wins", "You win!"]
    assert in_english(match.view(0).reason_text) == "The last one left, in round 2."


def test_a_blitz_of_1000_rolls_is_one_line_and_a_loss_for_its_defender():
    rolls = [events.Rolled(0, 1, PERU, BRAZIL, (6, 1), (5, 2), (True, False))] * 1000
    match, blitz = Match(), [*rolls, events.Conquered(0, 1, PERU, BRAZIL, 1)]
    assert [said(line) for line in log(match, rolls)] == ["attacked Brazil, lost 1000"]
    assert [(said(line), line.place, line.is_loss) for seat in (0, 1) for line in log(match, blitz, seat)] == [
        ("took Brazil from P1, lost 1000", BRAZIL, False),
        ("took your Brazil", BRAZIL, True),
    ]


@pytest.mark.parametrize(("back", "words"), [(1, ["placed 2 on Peru"]), (3, []), (4, ["took back 1 from Peru"])])
def test_placings_in_a_row_add_up(back, words):
    happened = (events.Placed(0, PERU, 3), events.TakenBack(0, PERU, back), events.Placed(0, BRAZIL, 1))
    placed, taken, elsewhere = (log(Match(), [event])[0] for event in happened)
    assert [said(line) for line in merged(placed, taken)] == words
    assert merged(taken, elsewhere) is None


def test_each_cause_of_an_illegal_move_has_its_own_key():
    match, keys = position({"Peru": (0, 2), "Argentina": (0, 1)}), set()
    wrong = [
        intents.Attack(BRAZIL, PERU, 1),
        intents.Attack(PERU, C["Japan"], 1),
        intents.Attack(PERU, C["Argentina"], 1),
        intents.Attack(PERU, BRAZIL, 2),
        intents.Attack(C["Argentina"], BRAZIL, 1),
        intents.Attack(99, BRAZIL, 1),
        intents.Blitz(PERU, BRAZIL, 2),
        intents.Move(PERU, BRAZIL, 1),
        intents.Move(PERU, C["Argentina"], 2),
        intents.EndNow(False),
    ]
    for intent in wrong:
        with pytest.raises(Refusal) as refused:
            match.play(0, intent)
        assert (refused.value.code, bool(refused.value.message)) == ("illegal_move", True)
        keys.add(refused.value.text.key)
    assert len(keys - {""}) == len(wrong)


@pytest.mark.parametrize("option", ["map", "cards", "fog", "round_limit", "colour"])
@pytest.mark.parametrize("value", ["nonsense", [1]])
def test_a_bad_option_is_named(option, value):
    with pytest.raises(Refusal) as refused:
        GAME.configure({option: value}, 2)
    assert (refused.value.code, refused.value.text.args["option"]) == ("bad_option", option)


def test_k27_the_goal_comes_in_words_also_for_a_view_that_was_saved_without_them():
    match = position({"Peru": (0, 2), "Brazil": (0, 1)}, goal="missions")
    view = match.give(0, mission=Mission("countries", countries=18, armies=2)).view(0)
    assert (in_english(view.goal.text), view.goal.have) == ("Hold 18 countries with 2 armies on each", 1)
    assert GAME.stored_view(match.state, match.seats, replace(view, goal=None)) == view
    match = position({"Peru": (0, 2)}, goal="capitals").give(0, capital=PERU).give(1, capital=BRAZIL)
    assert (match.view(0).goal.have, match.view(0).goal.need) == (1, 2)


@pytest.mark.parametrize(("fog", "leaders"), [(False, (1,)), (True, ())])
def test_k13_a_proposal_names_who_would_win_unless_the_fog_hides_that(fog, leaders):
    match = position({"Peru": (0, 2)}, fog=fog)
    match.play(1, intents.EndNow(True))
    assert asdict(match.view(0).proposal) == {"waiting_for": (0,), "leaders": leaders, "draw": False}


async def test_a_table_can_be_set_up_from_the_presets_alone(server):
    (ada,) = await server.table(["me", "me"], start=False)
    told = (await ada.ok("get_presets", game="conquest", seat_count=2))["presets"]
    for preset in told["presets"]:
        await ada.ok("set_options", table=ada.table, options=preset["options"], seat_count=preset.get("seat_count"))
        rules = Match("*" * preset.get("seat_count", 2), **preset["options"]).state.rules
        assert asdict(rules) | {"teams": list(rules.teams)} == preset["values"]
    values = {each["option"]: tuple(value["value"] for value in each["values"]) for each in told["options"]}
    assert values.keys() == told["presets"][0]["values"].keys()
    assert all(values[option] == words for option, words in CHOICES.items() if option != "rules")
    assert (await ada.ok("get_presets", game="cubes"))["presets"] == {}
