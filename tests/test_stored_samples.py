"""What earlier releases stored must go on opening. Add a sample for each new format; never change an old one."""

import json
import shutil
from pathlib import Path

import pytest
from msgspec.structs import astuple

from boardroom_client.profile import Identity, Profile, TablePlan
from boardroom_protocol.conquest.options import RULE_SETS
from tests.support.wire import eager_intent

SAMPLES = Path(__file__).parent / "samples"


@pytest.mark.parametrize("stored", json.loads((SAMPLES / "database-v1.json").read_text()))
async def test_a_table_of_database_format_1_opens_whole_and_plays_on(serve, tmp_path, stored):
    shutil.copy(SAMPLES / "database-v1.db", tmp_path / "boardroom.db")
    wire = await (await serve()).player(token=stored["token"])
    await wire.ok("join", table=stored["snapshot"]["table"])
    snapshot = await wire.until()
    assert stored["snapshot"].items() <= snapshot.items()
    assert stored["view"].items() <= snapshot["view"].items()

    if snapshot["status"] == "playing":
        offers = snapshot["view"]["offers"]
        intent = {"type": "drop", "pile": offers["drop"][0]} if "drop" in offers else eager_intent(offers)
        assert (await wire.act(intent))["seq"] == snapshot["seq"] + 1


def test_the_windows_files_of_format_1_open_whole(tmp_path):
    profile = Profile(shutil.copytree(SAMPLES / "window-v1", tmp_path / "home"))
    settings = profile.settings
    assert (settings.name, settings.flag, settings.port, settings.hosted_game) == ("Zoë", "peak", 7475, "cubes")
    assert (settings.strengths, settings.choices) == ({"cubes": "master"}, {"conquest.always_most": True})
    plan = TablePlan(("me", "me", "bot:advanced"), {"always_go_on": True}, ("Cy",), "fast")
    assert profile.last_plan("conquest", hosted=False) == plan
    assert profile.identity("s1") == Identity("sample-token", ("ws://192.168.1.5:7474",))
    assert [(saved.table, saved.progress, saved.others) for saved in profile.tables] == [("t1", "round 7", ("Ada",))]


def test_the_rule_sets_never_change_because_stored_games_name_them():
    assert {name: astuple(rules) for name, rules in RULE_SETS.items()} == {
        "ksirk": ("round", "ksirk", "none", "adjacent", "world", False, None, "random"),
        "classic": ("turn", "classic", "escalating", "connected", "world", False, None, "random"),
    }
