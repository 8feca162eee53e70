import pytest

from boardroom_protocol.refusals import Refusal
from boardroom_protocol.text import checked_name, name_key


@pytest.mark.parametrize("name", ["Zoë", "李雷", "<b>a<b", "pygame-gui.OK", "می\u200cخواهم"])
def test_a_name_in_any_script_stays_as_it_is(name):
    assert checked_name(name) == name


def test_control_characters_leave_a_name():
    assert checked_name(" A\x00da\n\x1b[2J \u202eL ") == "Ada [2J L"


@pytest.mark.parametrize(("name", "cause"), [(" \x00", "one letter"), ("\u200d", "one letter"), ("x" * 41, "has 41")])
def test_an_empty_or_long_name_is_refused(name, cause):
    with pytest.raises(Refusal, match=cause):
        checked_name(name)


UNSEEN = (
    "\u00ad\u034f\u115f\u17b4\u180b\u180f\u200d\u2065\u2800\u3164\ufe00\ufe0f\uffa0\ufff0\ufffc"
    "\U0001d159\U000e0100\U000e0fff"
)


@pytest.mark.parametrize("unseen", UNSEEN, ids=ascii)
def test_what_cannot_be_seen_neither_makes_a_name_nor_tells_two_apart(unseen):
    assert name_key(checked_name(f"{unseen}Zoe{unseen}\u0308{unseen}")) == name_key("ZOË") != name_key("Zoe")
    with pytest.raises(Refusal, match="one letter"):
        checked_name(f"{unseen} {unseen}")
