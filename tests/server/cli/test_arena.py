import json
import subprocess
import time

import psutil
import pytest

from boardroom_protocol.cubes.intents import Drop
from boardroom_server.bots import arena
from boardroom_server.bots.catalogue import BOTS, Bot
from tests.support.servers import SERVER_COMMAND, assert_ended


def run(arguments):
    return subprocess.run([*SERVER_COMMAND, "arena", *arguments.split()], capture_output=True, text=True, timeout=300)


def test_it_prints_json_with_the_wins_in_the_order_of_the_bots():
    result = json.loads(run("cubes --bots beginner,Advanced --games 10 --seed 1 --json").stdout)
    assert list(result) == ["games", "draws", "wins", "refused"]
    assert (result["games"], sum(result["wins"]) + result["draws"], result["refused"]) == (10, 10, 0)
    assert result["wins"][1] > result["wins"][0]


@pytest.mark.slow
def test_it_plays_conquest_with_options_and_a_seed_repeats_the_result():
    arguments = "conquest --bots master,beginner --games 1 --seed 3 --option round_limit=8"
    printed = run(arguments).stdout
    assert "95% interval" in printed
    assert "0 drawn, 0 intents refused" in printed
    assert run(arguments).stdout == printed


def test_it_takes_words_switches_and_numbers_as_options():
    options = ("rules=classic", "cards=none", "goal=missions", "fog=on", "deal=draft", "round_limit=3")
    result = json.loads(
        run(f"conquest --bots advanced,advanced --games 4 --json --option {' --option '.join(options)}").stdout
    )
    assert (sum(result["wins"]) + result["draws"], result["refused"]) == (4, 0)


def test_teams_follow_the_bots_round_the_table_and_each_member_has_won(tmp_path):
    bots = "advanced,advanced,beginner,beginner --option teams=1,1,2,2 --option rules=classic --option closed=5"
    result = json.loads(run(f"conquest --bots {bots} --games 4 --json --save {tmp_path}").stdout)
    first, second, third, fourth = result["wins"]
    assert (first, third, first + third, result["refused"]) == (second, fourth, 4, 0)
    assert first > third
    verified = subprocess.run([*SERVER_COMMAND, "verify", max(tmp_path.iterdir())], capture_output=True, text=True)
    assert verified.returncode == 0, verified


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("chess --bots master,master", "conquest, cubes"),
        ("cubes --bots master,wizard", "wizard"),
        ("cubes --bots master", "2 seats, not 1"),
        ("conquest --bots master,master --option dragons=on", "dragons"),
        ("conquest --bots master,master --option always_most", "K=V"),
        ("conquest --bots master,master --option cards=off", "none, escalating or fixed"),
        ("conquest --bots master,master --option teams=1,2,1", "each of the 2 seats"),
        ("cubes --bots master,master --games 0", "--games"),
    ],
)
def test_a_mistake_is_one_line(arguments, cause):
    ran = run(arguments)
    assert (ran.returncode > 0, ran.stdout, ran.stderr.count("\n")) == (True, "", 1)
    assert cause in ran.stderr


def test_its_workers_end_when_it_is_killed():
    with psutil.Popen([*SERVER_COMMAND, "arena", "conquest", "--bots", "master,master", "--games", "9999"]) as parent:
        while len(workers := parent.children()) < 2:
            time.sleep(0.05)
        parent.kill()
    assert_ended(workers)


def test_the_seats_rotate_and_refused_intents_are_counted(monkeypatch):
    def stack(question, stop):
        return Drop({"beginner": "d3", "advanced": "d4", "master": "z9"}[question.level])

    monkeypatch.setitem(BOTS, "cubes", Bot(stack))
    first_wins = arena.MatchPlan("cubes", ("beginner", "advanced"), {}, 0)
    assert [arena.play_game(first_wins, number).winners for number in range(3)] == [(0,), (1,), (0,)]
    assert arena.play_game(arena.MatchPlan("cubes", ("beginner", "master"), {}, 0), 0) == arena.Outcome((0,), refused=3)


def test_the_interval_is_wilsons():
    assert arena.interval(81, 263) == pytest.approx((0.2553, 0.3662), abs=1e-4)
    assert arena.interval(0, 20) == pytest.approx((0, 0.1611), abs=1e-4)
