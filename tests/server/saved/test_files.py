"""What verify and the reader make of files that are whole, edited, cut short or foreign."""

import copy
import gzip
import hashlib
import json
import random
import subprocess
from functools import cache

import pytest

from boardroom_server.bots.arena import MatchPlan, play_game
from boardroom_server.games.conquest.game import Conquest
from boardroom_server.saved import reading
from boardroom_server.saved.shapes import BadFile
from tests.support.saved import checked, first_event, lines_of, packed
from tests.support.servers import SERVER_COMMAND

OPTIONS = {"rules": "classic", "goal": "missions", "map": "spice-islands", "deal": "auto"}


@cache
def whole():
    return play_game(MatchPlan("conquest", ("beginner",) * 3, OPTIONS, 5, saves=True), 0).file


@pytest.fixture
def lines():
    return lines_of(whole())


@pytest.fixture
def changed_rules(monkeypatch):
    monkeypatch.setattr(Conquest, "judged_from", 2)


def fault(data):
    with pytest.raises(BadFile) as refused:
        checked(data)
    return str(refused.value)


def run(*arguments):
    return subprocess.run([*SERVER_COMMAND, *map(str, arguments)], capture_output=True, text=True, check=False)


def change_a_die(lines):
    dice = first_event(lines, "rolled")["attack"]
    dice[-1] = 2 if dice[-1] == 1 else dice[-1] - 1


def change_a_card(lines):
    card = first_event(lines, "card_drawn")["card"]
    card["id"] = 1 if card["id"] == 0 else 0


def change_the_deal(lines):
    owners = first_event(lines, "dealt")["owners"]
    other = next(n for n, owner in enumerate(owners) if owner != owners[0])
    owners[0], owners[other] = owners[other], owners[0]


def change_the_seed(lines):
    lines[0]["chance"]["seed"] = "ab" * 32


def change_seed_and_hash(lines):
    lines[0]["chance"] |= {"seed": "ab" * 32, "hash": hashlib.sha256(b"\xab" * 32).hexdigest()}


def change_a_mission(lines):
    first_event(lines, "mission_given")["mission"] = {"kind": "countries", "countries": 1}


def place_too_many(lines):
    step = next(step for step in lines[1:] if step.get("intent", {}).get("type") == "place")
    step["intent"]["armies"] = step["events"][0]["armies"] = 500


def add_an_army(lines):
    first_event(lines, "reinforced")["armies"] += 1


@pytest.mark.parametrize(
    ("forge", "cause"),
    [
        (change_a_die, "The dice were"),
        (change_a_card, "was drawn, and the seed gives card"),
        (change_the_deal, "The deal is not the one"),
        (change_the_seed, "does not have the hash"),
        (change_seed_and_hash, "the seed gives"),
        (lambda lines: lines[0]["chance"].update(entropy=["00"]), "the seed gives"),
        (change_a_mission, '"mission_given" has mission'),
        (place_too_many, "Step"),
        (add_an_army, '"reinforced" has armies'),
        (lambda lines: lines.pop(), "last moves are missing"),
        (lambda lines: lines[-1].update(revision=1), "claims older rules"),
        (lambda lines: [step.update(inherited=True) for step in lines[1:]], "no step that this seed decided"),
        (lambda lines: lines.pop(7), "is wrong"),
        (lambda lines: lines[9].update(inherited=True), "inherited"),
        (lambda lines: lines[0]["attachments"].update(map="AAAA"), "Its map cannot be used"),
        (lambda lines: lines[0]["options"].update(cards="many"), "The option cards"),
        (lambda lines: lines[0].update(game="chess"), '"chess", which this release lacks'),
        (lambda lines: lines[0].update(version=2), "format 2, and this release reads up to 1"),
        (lambda lines: lines[1].update(revision=9), "revision 9, and ours 4"),
    ],
)
def test_a_forged_file_fails_even_with_the_right_checksum(lines, forge, cause):
    assert checked(packed(lines)).is_finished
    forge(lines)
    assert cause in fault(packed(lines))


@pytest.mark.parametrize("forge", [change_a_die, change_a_card, change_the_deal, change_seed_and_hash])
def test_under_older_rules_the_draws_are_still_checked(lines, forge, changed_rules):
    for step in lines[1:]:
        step["revision"] = 1
    assert checked(packed(lines)).is_finished
    forge(lines)
    assert "the seed gives" in fault(packed(lines))


def test_older_rules_vouch_only_for_what_todays_would_have_played_alike(lines, changed_rules):
    for step in lines[1:]:
        step["revision"] = 1
    step = next(n for n, step in enumerate(lines[1:]) if n and "reinforced" in json.dumps(step))
    first_event([None, lines[1 + step]], "reinforced")["armies"] += 1
    assert checked(packed(lines)).legal == step


def test_older_rules_do_not_let_through_a_step_that_cannot_be_shown(lines, changed_rules):
    del lines[0]["chance"]["seed"]
    for step in lines[1:]:
        step["revision"] = 1
    last = next(n for n, step in enumerate(lines) if "attacks_began" in json.dumps(step))
    first_event(lines, "attacks_began")["seat"] = 500
    assert fault(packed(lines[: last + 1])) == f"Step {last} is wrong. It does not fit the game so far."


def test_claiming_older_rules_that_were_the_same_excuses_nothing(lines):
    for step in lines[1:]:
        step["revision"] = 1
    add_an_army(lines)
    assert '"reinforced" has armies' in fault(packed(lines))


def test_without_a_seed_the_rules_still_hold_the_events_to_the_draws(lines):
    del lines[0]["chance"]["seed"]
    assert checked(packed(lines[:40])).legal == 39
    change_a_die(lines)
    assert '"rolled" has attack' in fault(packed(lines))


def test_an_edit_that_breaks_no_rule_is_caught_by_the_checksum():
    assert "edited since it was saved" in fault(gzip.decompress(whole()).replace(b"Beginner 1", b"Beginner 9"))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_unpacked_and_saved_by_an_editor_it_reads_the_same(encoding):
    text = gzip.decompress(whole()).decode().replace("\n", " \r\n\r\n")
    assert checked(text.encode(encoding)).count == checked(whole()).count


def test_cut_short_anywhere_it_says_so():
    for data in (whole(), gzip.decompress(whole())):
        for share in (0.01, 0.3, 0.9):
            assert "cut short" in fault(data[: int(len(data) * share)])
    assert "cut short" in fault(b"\n".join(gzip.decompress(whole()).splitlines()[:20]))


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (b"\x89PNG\r\n\x1a\n", "not a game that Boardroom"),
        (b'{"format": "other", "version": 1}', "not a game that Boardroom"),
        (b"[" * 100_000, "not a game that Boardroom"),
        (b"\x1f\x8b" + b"x" * 50, "damaged"),
    ],
    ids=range(5),
)
def test_a_foreign_file_is_named_as_such(data, cause):
    assert cause in fault(data)


def test_an_oversized_file_is_refused(monkeypatch):
    assert "more than 32 MiB" in fault(bytes(reading.MOST_BYTES + 1))
    monkeypatch.setattr(reading, "MOST_UNPACKED_BYTES", 2**20)
    assert "unpacks to more than 1 MiB" in fault(gzip.compress(bytes(2**21)))


def test_any_one_value_changed_gives_a_message_or_a_legal_game(lines):
    luck, lines = random.Random(1), lines[:30]
    del lines[0]["chance"]["seed"]
    refused = 0
    for _ in range(150):
        forged = copy.deepcopy(lines)
        holder, key = forged, luck.randrange(len(forged))
        while isinstance(holder[key], dict | list) and holder[key] and luck.random() < 0.9:
            holder = holder[key]
            key = luck.choice(list(holder) if isinstance(holder, dict) else range(len(holder)))
        holder[key] = luck.choice([-1, 0, 7, 10**30, "x", None, [], {}, True, 0.5])
        try:
            assert checked(packed(forged)).legal == len(forged) - 1
        except BadFile:
            refused += 1
    assert refused > 100


def test_arena_saves_games_and_verify_passes_them_or_says_why_not_in_one_line(tmp_path, lines):
    arena = ("arena", "cubes", "--bots", "beginner,beginner", "--games", 2, "--save", tmp_path / "out")
    assert run(*arena).returncode == 0
    assert "exists already" in run(*arena).stderr
    passed = run("verify", tmp_path / "out" / "cubes-0-2.boardroom")
    assert (passed.returncode, "are legal" in passed.stdout) == (0, True)

    change_a_die(lines)
    (tmp_path / "forged.boardroom").write_bytes(packed(lines))
    del lines[0]["chance"]["seed"]
    (tmp_path / "running.boardroom").write_bytes(packed(lines[:2]))
    for name, cause in (("forged", "The dice were"), ("running", "no seed"), ("missing", "No such file")):
        failed = run("verify", tmp_path / f"{name}.boardroom")
        assert (failed.returncode, failed.stderr.count("\n")) == (1, 1)
        assert cause in failed.stderr
