"""What earlier releases stored must go on opening. Add a sample for each new format; never change an old one."""

import json
import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import msgspec
import pytest
from msgspec.structs import astuple

from boardroom_client.games.conquest.model.dice_recorder import DiceRecorder
from boardroom_client.profile.player_key import PlayerKey
from boardroom_client.profile.profile import Identity, Profile, TablePlan
from boardroom_protocol.conquest.options import RULE_SETS
from boardroom_protocol.terms import Terms
from boardroom_server.store.inventory import Inventory
from tests.support.saved import checked, frames, open_on
from tests.support.talk import heard, joined
from tests.support.wire_client import eager_intent

SAMPLES = Path(__file__).parent / "samples"


def tables_of(version):
    return json.loads((SAMPLES / f"database-v{version}.json").read_text("utf-8"))


@pytest.mark.parametrize(
    ("version", "stored"), [(version, each) for version in (1, 2, 3, 4, 5, 6) for each in tables_of(version)]
)
async def test_a_table_of_each_database_format_opens_whole_and_plays_on(serve, tmp_path, version, stored):
    shutil.copy(SAMPLES / f"database-v{version}.db", tmp_path / "boardroom.db")
    wire = await (await serve()).player(token=stored["token"])
    await wire.ok("join", table=stored["snapshot"]["table"])
    snapshot = await wire.until()
    assert stored["snapshot"].items() <= snapshot.items()
    view, result = dict(stored["view"]), stored["view"].get("result", {})
    view.pop("result", None)  # Like the view, it may have gained fields.
    assert view.items() <= snapshot["view"].items()
    assert result.items() <= snapshot["view"].get("result", {}).items()

    if snapshot["status"] == "playing":
        offers = snapshot["view"]["offers"]
        intent = {"type": "drop", "pile": offers["drop"][0]} if "drop" in offers else eager_intent(offers)
        assert (await wire.act(intent))["seq"] == snapshot["seq"] + 1


async def test_the_chat_and_ratings_of_database_format_2_are_still_there(serve, tmp_path):
    shutil.copy(SAMPLES / "database-v2.db", tmp_path / "boardroom.db")
    running = tables_of(2)[0]
    wire = await (await serve()).player(token=running["token"], company=True)
    await wire.ok("join", table=running["snapshot"]["table"])
    assert [line["text"] for line in (await wire.next("chat"))["lines"]] == ["Grüße"]
    standings = (await wire.ok("get_ratings", game="cubes"))["ratings"]["standings"]
    assert [(each["name"], each["rating"]) for each in standings if "player" in each] == [("P0", 1260), ("P1", 1140)]


async def test_the_private_lines_given_time_and_pause_of_database_format_4_are_still_there(serve, tmp_path):
    shutil.copy(SAMPLES / "database-v4.db", tmp_path / "boardroom.db")
    server, (stored,) = await serve(), tables_of(4)
    wire = await joined(server, stored["snapshot"]["table"], token=stored["token"])
    assert (heard(wire), wire.snapshot["clock"]["left"] > 600) == (["Grüße"], True)
    assert (await joined(server, stored["paused_table"], token=stored["token"])).snapshot["pause"]["is_on"]


async def test_the_maps_of_database_format_5_stay_as_long_as_their_table(serve, tmp_path):
    shutil.copy(SAMPLES / "database-v5.db", tmp_path / "boardroom.db")
    store, (stored,) = (await serve()).store, tables_of(5)
    await store.delete_unused_files()
    assert len(await Inventory(store.database).files()) == 2
    await store.delete_table(stored["snapshot"]["table"])
    await store.delete_unused_files()
    assert await Inventory(store.database).files() == []


async def test_the_missed_win_and_progress_of_database_format_6_are_still_there(serve, tmp_path):
    shutil.copy(SAMPLES / "database-v6.db", tmp_path / "boardroom.db")
    (stored,) = tables_of(6)
    wire = await (await serve()).player(token=stored["token"])
    (own,), (before,) = (await wire.ok("list_puzzles", game="cubes"))["puzzles"]["own"], stored["own_puzzles"]
    assert before.items() <= own.items()
    answer = await wire.ok("play_puzzle", game="cubes", puzzle=own["id"], moves=[{"type": "drop", "pile": "d1"}])
    assert (answer["puzzle"]["verdict"]["outcome"], own["standing"]) == ("solved", "helped")


async def test_the_finished_games_of_an_older_database_are_searched_for_missed_wins(serve, tmp_path):
    shutil.copy(SAMPLES / "database-v2.db", tmp_path / "boardroom.db")
    wire = await (await serve()).player(token=tables_of(2)[2]["token"])
    lists = [(await wire.ok("list_puzzles", game="cubes", search=search))["puzzles"] for search in (False, True)]
    assert [each.get("unsearched", 0) for each in lists] == [1, 0]


@pytest.mark.parametrize(("name", "is_finished"), [("conquest", True), ("cubes", True), ("views", False)])
async def test_a_saved_game_of_format_1_passes_its_check_and_replays(server, name, is_finished):
    data = (SAMPLES / f"game-v1-{name}.boardroom").read_bytes()
    check, wire = checked(data), await server.player()
    assert (check.is_finished, check.legal) == (is_finished, check.count * is_finished)
    replayed = await frames(wire, await open_on(server, data), seat=0)
    assert (len(replayed), "result" in replayed[-1][0]) == (check.count, is_finished)


def test_a_players_key_and_the_dice_seen_of_format_1_open_whole(tmp_path):
    key = PlayerKey.read((SAMPLES / "key-v1.txt").read_text())
    assert (key.name, key.flag, key.servers["s1"].token) == ("Zoë", "peak", "sample-token")
    with ThreadPoolExecutor(1) as writer:
        dice_record = DiceRecorder(
            shutil.copytree(SAMPLES / "window-v1/dice", tmp_path / "dice"), "t1", (), writer
        ).read()
    roll = {"type": "rolled", "attack": [6, 2], "defence": [5]}
    assert astuple(dice_record.result()) == ({"ab"}, {("01", "02")}, False, {"01"}, [(7, ()), (8, (roll,))])


def test_the_windows_files_of_format_1_open_whole(tmp_path):
    profile = Profile(shutil.copytree(SAMPLES / "window-v1", tmp_path / "home"))
    settings = profile.settings
    assert (settings.name, settings.flag, settings.port, settings.hosted_game) == ("Zoë", "peak", 7475, "cubes")
    assert (settings.strengths, settings.choices) == ({"cubes": "master"}, {"conquest.always_most": True})
    plan = TablePlan(
        ("me", "me", "bot:advanced"), {"always_go_on": True}, ("Cy",), "fast", Terms(True, True, 600, None)
    )
    stored = json.loads((SAMPLES / "window-v1/settings.json").read_text("utf-8"))
    assert stored.items() <= (json.loads(msgspec.json.encode(settings)) | {"format": 1}).items()
    assert profile.last_plan("conquest", hosted=False) == plan
    assert profile.identity("s1") == Identity("sample-token", ("ws://192.168.1.5:7474",))
    assert [(saved.table, saved.progress, saved.others) for saved in profile.tables] == [("t1", "round 7", ("Ada",))]


@pytest.mark.parametrize("version", [1, 2, 3])
def test_an_older_resume_list_becomes_format_4_with_all_that_it_had(tmp_path, version):
    profile = Profile(shutil.copytree(SAMPLES / f"window-v{version}", tmp_path / "home"))
    (newer,) = Profile(shutil.copytree(SAMPLES / "window-v4", tmp_path / "newer")).tables
    profile.remember_table(msgspec.structs.replace(newer, table="t4"))
    profile.flush()
    written = json.loads((tmp_path / "home/tables.json").read_text("utf-8"))
    old, new = (
        json.loads((SAMPLES / f"window-v{n}/tables.json").read_text("utf-8"))["tables"][0] for n in (version, 4)
    )
    assert (written["format"], written["tables"][0]) == (4, new | {"table": "t4"})
    assert written["tables"][1].items() >= ({"description": None} | old).items()


@pytest.mark.parametrize("sample", ["window-v1-presets", "window-v1-language"])
def test_later_settings_of_format_1_open_whole(tmp_path, sample):
    settings = Profile(shutil.copytree(SAMPLES / sample, tmp_path / "home")).settings
    stored = json.loads((SAMPLES / sample / "settings.json").read_text("utf-8"))
    assert stored.items() <= (json.loads(msgspec.json.encode(settings)) | {"format": 1}).items()


def test_the_default_terms_never_change_because_records_leave_them_out():
    assert astuple(Terms())[:4] == (False, False, None, 60)


def test_the_rule_sets_never_change_because_stored_games_name_them():
    no_house_rules = ((), 0, 0, 70, None, "dice")
    assert {name: astuple(rules) for name, rules in RULE_SETS.items()} == {
        "ksirk": ("round", "ksirk", "none", "adjacent", "world", False, None, "random", *no_house_rules),
        "classic": ("turn", "classic", "escalating", "connected", "world", False, None, "random", *no_house_rules),
    }
