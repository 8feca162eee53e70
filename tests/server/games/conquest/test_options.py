import pytest
from msgspec.structs import asdict, replace

from boardroom_protocol.conquest.options import CHOICES, CLASSIC, KSIRK, QUICK, Rules
from boardroom_protocol.refusals import Refusal
from tests.support.conquest import GAME, Match

SINGLE = [(name, word) for name, words in CHOICES.items() for word in words if name != "rules"]


def test_k23_to_k30_the_two_rule_sets():
    assert Match().view(0).rules == Rules("round", "ksirk", "none", "adjacent", "world", False, None, "random")
    classic = Rules("turn", "classic", "escalating", "connected", "world", False, None, "random")
    assert Match(rules="classic").view(0).rules == classic
    assert Match(**asdict(QUICK)).view(0).rules == replace(classic, deal="auto", round_limit=15)


@pytest.mark.parametrize(("name", "value"), [*SINGLE, ("fog", True), ("round_limit", 7)])
def test_k23_to_k30_each_option_goes_on_top_of_either_rule_set(name, value):
    for rules, base in (("ksirk", KSIRK), ("classic", CLASSIC)):
        assert Match(rules=rules, **{name: value}).view(None).rules == replace(base, **{name: value})


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"rules": "modern"}, "rules can be ksirk or classic, not"),
        ({"cards": True}, "cards can be none, escalating or fixed"),
        ({"goal": ["missions"]}, "goal can be world, missions, capitals or share."),
        ({"fog": "thick"}, "fog can be on or off"),
        ({"round_limit": 0}, "from 1 to 1000"),
        ({"round_limit": True}, "from 1 to 1000"),
        ({"round_limit": 2.5}, "from 1 to 1000"),
        ({"map": True}, "the name of a map"),
    ],
)
def test_a_wrong_value_is_refused_with_the_right_ones(options, cause):
    with pytest.raises(Refusal, match=cause) as refused:
        GAME.configure(options, 2)
    assert refused.value.code == "bad_option"


async def test_changing_the_rule_set_changes_all_that_was_not_chosen_by_itself(server):
    (ada,) = await server.table(["me", "me"], start=False, options={"cards": "fixed", "round_limit": 9})

    async def rules_after(**options):
        seq = ada.snapshot["seq"]
        await ada.ok("set_options", table=ada.table, options=options)
        return Rules(**(await ada.until(lambda now: now["seq"] > seq))["view"]["rules"])

    assert await rules_after(rules="classic") == replace(CLASSIC, cards="fixed", round_limit=9)
    assert await rules_after(cards=None, round_limit="none") == CLASSIC
