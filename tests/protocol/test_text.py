import pytest

from boardroom_protocol.refusals import Refusal
from boardroom_protocol.text import checked_name


@pytest.mark.parametrize("name", ["Zoë", "李雷", "<b>a<b", "pygame-gui.OK", "می\u200cخواهم"])
def test_a_name_in_any_script_stays_as_it_is(name):
    assert checked_name(name) == name


def test_control_characters_leave_a_name():
    assert checked_name(" A\x00da\n\x1b[2J \u202eL ") == "Ada [2J L"


@pytest.mark.parametrize(("name", "cause"), [(" \x00", "one letter"), ("\u200d", "one letter"), ("x" * 41, "has 41")])
def test_an_empty_or_long_name_is_refused(name, cause):
    with pytest.raises(Refusal, match=cause):
        checked_name(name)
