"""The examples are taken from the manual's very text."""

import asyncio
import json
import os
import random
import re
import subprocess
import sys
from pathlib import Path

import msgspec
import pytest

from boardroom_botkit.views import View
from boardroom_client import CannotConnect, Refusal, connect
from boardroom_protocol.chance import Chance
from boardroom_protocol.cubes.events import Began
from boardroom_protocol.seats import Seat
from boardroom_server.bots.arena import MatchPlan, play_game
from boardroom_server.games.catalogue import GAMES
from tests.support.servers import SERVER_COMMAND

BOT, SCRIPT = re.findall(r"```python\n(.*?)```", (Path(__file__).parents[2] / "docs/own-bots.md").read_text(), re.S)
BOT_COMMAND = [sys.executable, "-m", "boardroom_client.scripting.bot_command"]
FAULTY = {
    "raises": ("def choose(view):\n    print('thinking')\n    return 1 / 0", "Line 3: ZeroDivisionError"),
    "hangs": ("def choose(view):\n    while True: pass", "line 2, in choose"),
    "dies": ("import os\ndef choose(view):\n    os._exit(3)", "Its process ended"),
    "forgets": ("def choose(view):\n    view.legal[0]", "choose returned None"),
    "cheats": ("def choose(view):\n    return {'type': 'take_back'}", "the types that fit now are: drop, resign"),
    "errs": ("def choose(view):\n    return {'type': 'drop', 'pile': 'z9'}", "was refused"),
}


@pytest.fixture
def run(tmp_path):
    async def run_command(*command):
        environment = os.environ | {"BOARDROOM_HOME": str(tmp_path / "home")}
        options = {"capture_output": True, "text": True, "timeout": 90, "cwd": tmp_path, "env": environment}
        return await asyncio.to_thread(subprocess.run, list(map(str, command)), **options)

    (tmp_path / "greedy.py").write_text(BOT)
    return run_command


async def waiting_table(server, game, seats, **create):
    ada = await server.player()
    table = (await ada.ok("create", game=game, seats=seats, **create))["table"]
    await ada.until()
    return ada, f"http://127.0.0.1:{server.port}/#{table}"


async def start_when_full(ada):
    await ada.until(lambda now: all(seat["control"] != "open" for seat in now["seats"]))
    await ada.ok("start", table=ada.table)
    return await ada.until(lambda now: now["status"] == "finished")


@pytest.mark.parametrize(("game", "options"), [("cubes", {}), ("conquest", {"round_limit": 4})])
@pytest.mark.slow
async def test_two_of_the_manuals_bots_play_each_other_at_a_real_table(server, run, game, options):
    ada, link = await waiting_table(server, game, ["open", "open"], options=options, terms={"public": True})
    one, other, end = await asyncio.gather(*(run(*BOT_COMMAND, "greedy.py", link) for _ in "ab"), start_when_full(ada))
    assert [(ran.returncode, ran.stderr) for ran in (one, other)] == [(0, "")] * 2
    assert [(seat["name"], seat["outside_bot"]) for seat in end["seats"]] == [("greedy", True), ("greedy 2", True)]
    assert re.fullmatch(r"Seated as greedy( 2)?\.\n(greedy( 2)? wins|A draw)\.\n", one.stdout)


@pytest.mark.slow
async def test_a_bot_names_the_whole_team_that_wins(server, run):
    ada, link = await waiting_table(server, "conquest", ["me", "open", "bot:beginner"], options={"teams": [1, 2, 2]})
    playing = asyncio.create_task(run(*BOT_COMMAND, "greedy.py", link))
    await ada.until(lambda now: now["seats"][1]["control"] == "person")
    await ada.ok("start", table=ada.table)
    mate = (await ada.act({"type": "resign"}))["seats"][2]["name"]
    assert (await playing).stdout.endswith(f"greedy and {mate} win.\n")


@pytest.mark.slow
async def test_run_again_with_the_same_link_a_bot_comes_to_the_rematch(server, run):
    ada, link = await waiting_table(server, "cubes", ["me", "open"])
    for _ in range(2):
        playing = asyncio.create_task(run(*BOT_COMMAND, "greedy.py", link))
        await ada.until(lambda now: all(seat["control"] == "person" for seat in now["seats"]))
        await ada.ok("start", table=ada.table)
        await ada.until(lambda now: now["status"] == "playing")
        await ada.act({"type": "resign"})
        assert (await playing).stdout.endswith("greedy wins.\n")
        table = (await ada.ok("rematch", table=ada.table))["table"]
        await ada.ok("leave", table=ada.table)
        await ada.ok("join", table=table)
        await ada.until(lambda now, table=table: now["table"] == table)


def test_a_views_fields_can_be_set_and_the_worked_out_ones_are_keys_too():
    game, seats = GAMES["cubes"], (Seat("person", "A", "star"), Seat("person", "B", "disc"))
    state = game.evolve(game.initial(game.configure({}, 2), 2), Began())
    view = View("cubes", msgspec.to_builtins(game.view(state, seats, 0)), {})
    view.legal[0].pile = "d4"
    assert ("legal" in view, view.get("legal")[0], view.get("nothing")) == (True, {"type": "drop", "pile": "d4"}, None)
    with pytest.raises(AttributeError, match="legal, default"):
        _ = view.legal_moves


@pytest.mark.parametrize("game", ["cubes", "conquest --option rules=classic --option fog=on --option round_limit=4"])
@pytest.mark.slow
async def test_the_same_file_plays_in_the_arena(run, game):
    ran = await run(*SERVER_COMMAND, *f"arena {game} --bots greedy.py,beginner --games 2 --strict --json".split())
    result = json.loads(ran.stdout)
    assert (sum(result["wins"]) + result["draws"], result["refused"], ran.stderr) == (2, 0, "")


@pytest.mark.slow
async def test_the_manuals_script_plays_a_game(server, run, tmp_path):
    (tmp_path / "script.py").write_text(SCRIPT + "\nassert 'pygame' not in sys.modules")
    ran = await run(sys.executable, "script.py", f"boardroom://127.0.0.1:{server.port}")
    assert (ran.stdout, ran.stderr) == ("line\n", "")


@pytest.mark.parametrize("fault", FAULTY)
@pytest.mark.slow
async def test_a_faulty_bot_is_reported_and_never_stalls_a_table(server, run, tmp_path, fault):
    text, cause = FAULTY[fault]
    (tmp_path / "bad.py").write_text(text)
    ada, link = await waiting_table(server, "cubes", ["open", "bot:beginner"])
    seconds = 0.1 if fault == "hangs" else 10
    ran, _ = await asyncio.gather(run(*BOT_COMMAND, "bad.py", link, "--seconds", seconds), start_when_full(ada))
    assert (ran.returncode, cause in ran.stderr) == (0, True)


@pytest.mark.parametrize("fault", ["raises", "dies", "errs", "hangs"])
@pytest.mark.slow
def test_a_faulty_bot_never_stalls_the_arena(tmp_path, caplog, fault):
    text, cause = FAULTY[fault]
    (tmp_path / "bad.py").write_text(text)
    outcome = play_game(MatchPlan("cubes", (str(tmp_path / "bad.py"), "beginner"), {}, 0, 0.01), 0)
    assert (outcome.refused if fault == "errs" else outcome.faults) >= 3
    assert caplog.text.count("no answer within" if fault == "hangs" else cause) == 1


async def test_strict_stops_with_the_traceback_and_the_seed(run, tmp_path):
    (tmp_path / "bad.py").write_bytes(FAULTY["raises"][0].replace("\n", "\r\n").encode("utf-16"))
    ran = await run(
        *SERVER_COMMAND, *["arena", "cubes", "--bots", "beginner,bad.py", "--seed", "7", "--strict", "--json"]
    )
    assert (ran.returncode, ran.stdout) == (1, "")
    assert 'File "bad.py", line 3, in choose' in ran.stderr
    assert "Seed 7, game 1, move 1, seat 1: bad.py failed." in ran.stderr


@pytest.mark.parametrize(
    ("text", "cause"), [(None, "no such file"), ("x = (", "Line 1: SyntaxError"), ("", "no function")]
)
async def test_a_file_that_is_no_bot_is_one_line(run, tmp_path, text, cause):
    if text is not None:
        (tmp_path / "bad.py").write_text(text)
    ran = await run(*BOT_COMMAND, "bad.py", "boardroom://127.0.0.1:1/t")
    assert (ran.returncode, ran.stderr.count("\n"), cause in ran.stderr) == (1, 1, True)


async def test_the_library_mends_its_link_and_offers_a_refused_position_again(process):
    async with connect(f"http://127.0.0.1:{process.port}/", "Script") as player:
        await player.create("cubes", ["me", "me"])
        await player.start()
        turns = player.turns()
        await anext(turns)
        with pytest.raises(Refusal, match="z9"):
            await player.act({"type": "drop", "pile": "z9"})
        view = await anext(turns)
        process.kill()
        await asyncio.gather(player.act(view.legal[0]), asyncio.to_thread(process.start))
        assert (await anext(turns))["moves"] == ["a1"]
        async with connect(player.link, "Script", token=player.token) as again:
            assert again.seats == (0, 1)
            with pytest.raises(CannotConnect, match="another window"):
                await player.say("hello?")


async def test_an_outside_bot_does_not_keep_a_table_going_without_its_people(server):
    ada, link = await waiting_table(server, "cubes", ["me", "open"])
    async with connect(link, "Script"):
        await ada.ok("start", table=ada.table)
        await server.loses(ada)
        assert server.router.table_cache.tables[ada.table].timers.is_paused


@pytest.mark.parametrize("options", [{}, {"rules": "classic", "deal": "draft", "goal": "capitals", "fog": True}])
def test_every_intent_in_legal_is_accepted(options):
    game, luck = GAMES["conquest"], random.Random(6)
    seats = tuple(Seat("person", f"P{n}", player=f"p{n}") for n in range(3))
    setup, chance, kinds = game.configure(options | {"map": "spice-islands"}, 3), Chance(b"seed"), set()
    state = game.initial(setup, 3)
    facts = game.begin(state, seats, chance)
    for _ in range(300):
        for fact in facts:
            state = game.evolve(state, fact)
        if (progress := game.progress(state, seats)).finished:
            break
        seat = progress.waiting_on[0]
        view = View("conquest", msgspec.to_builtins(game.view(state, seats, seat)), setup.attachments)
        outcomes = [game.decide(state, seats, seat, game.intents.read(intent), chance) for intent in view.legal]
        kinds |= {intent.type for intent in view.legal}
        facts = luck.choice(outcomes)
    assert kinds >= {"place", "attack", "blitz", "defend", "occupy", "move", "claim" if options else "vote"}


def test_a_file_can_import_a_neighbour_called_bot(tmp_path):
    (tmp_path / "bot.py").write_text("def first(view):\n    print('→')\n    return view.legal[0]", "utf-8")
    (tmp_path / "second.py").write_text("from bot import first as choose")
    assert play_game(MatchPlan("cubes", (str(tmp_path / "second.py"), "beginner"), {}, 1), 0).faults == 0
