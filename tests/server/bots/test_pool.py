import asyncio
import sys

import msgspec
import psutil
import pytest

from boardroom_protocol.seats import Seat
from boardroom_server.bots.pool import BotPool
from boardroom_server.bots.question import Question
from boardroom_server.games.catalogue import GAMES
from boardroom_server.games.cubes.state import State
from boardroom_server.model.entries import entry_of
from tests.support.cubes import cubes_bots
from tests.support.servers import records_in

WORKER = """
from boardroom_server.bots import worker
from boardroom_server.bots.catalogue import Bot
from boardroom_protocol.conquest.intents import Defend
import os, time
worker.BOTS["conquest"] = Bot(lambda question, stop: {})
worker.answer_questions()
"""


@pytest.mark.parametrize(
    ("behaviour", "logged"),
    [
        ("1 / 0", "ZeroDivisionError"),
        ("time.sleep(60)", "no answer within"),
        ("os._exit(1)", "its process failed"),
        ("Defend(2)", "was refused"),
    ],
)
async def test_a_failing_bot_is_logged_and_a_simple_move_is_played(serve, caplog, behaviour, logged):
    deadline = 0.3 if "sleep" in behaviour else 20
    server = await serve(bots=BotPool([sys.executable, "-c", WORKER.format(behaviour)], deadline))
    (creator,) = await server.table(["bot:beginner", "bot:master"])
    await creator.until(lambda snapshot: snapshot["view"]["round"] == 2)
    assert logged in caplog.text


@pytest.mark.slow
async def test_all_three_names_play_a_game_in_a_worker_process_with_no_fault(server, caplog):
    (creator,) = await server.table(["bot:beginner", "bot:advanced", "bot:master"])
    await creator.until(lambda snapshot: snapshot["status"] == "finished")

    assert any("boardroom_server.bots.worker" in child.cmdline() for child in psutil.Process().children())
    entries = map(entry_of, await records_in(server.journal, creator.table))
    assert {entry.seat for entry in entries if entry.cause == "bot"} == {0, 1, 2}
    assert not caplog.records


async def test_c8_ending_the_game_stops_the_bots_thinking_and_keeps_its_process(serve, tmp_path, caplog):
    began, stopped = tmp_path / "began", tmp_path / "stopped"
    choose = f"(open({str(began)!r}, 'w'), stop.wait(), open({str(stopped)!r}, 'w'), Drop('a1'))[-1]"
    server = await serve(bots=cubes_bots(choose))
    (ada,) = await server.table(["bot:master", "me"], game="cubes")
    await appears(began)
    workers = {worker._process for worker in server.router.services.bots._pool._workers}

    ended = await ada.act({"type": "resign"})
    await appears(stopped)
    await ada.ok("join", table=ada.table)
    assert (await ada.receive())["seq"] == ended["seq"]
    assert {worker._process for worker in server.router.services.bots._pool._workers} == workers
    assert not caplog.records


async def test_c7_a_new_strength_holds_from_the_move_that_is_being_thought_about(serve):
    server = await serve(
        bots=cubes_bots("Drop('d4') if question.level == 'beginner' else (stop.wait(), Drop('a1'))[1]")
    )
    (ada,) = await server.table(["bot:master", "me"], game="cubes")
    await ada.act({"type": "set_strength", "level": "beginner"})
    assert (await ada.until_up())["view"]["moves"] == ["d4"]


async def test_long_thinkers_do_not_hold_up_the_other_bots(serve):
    server = await serve(bots=cubes_bots("(question.level == 'master' and stop.wait(), Drop('d4'))[1]"))
    for _ in range(9):
        await server.table(["bot:master", "me"], game="cubes")
    (ada,) = await server.table(["bot:beginner", "me"], game="cubes")
    assert (await ada.until_up())["view"]["moves"] == ["d4"]


async def appears(path):
    async with asyncio.timeout(30):
        while not await asyncio.to_thread(path.exists):
            await asyncio.sleep(0.01)


async def test_an_asker_with_many_questions_does_not_hold_up_another():
    pool, answered = BotPool(), []
    view = msgspec.to_builtins(GAMES["cubes"].view(State(started=True), (Seat("bot"),) * 2, 0))

    async def ask(asker):
        await pool.ask(Question("cubes", "beginner", 0, view, {}, 1), {}, asker)
        answered.append(asker)

    await asyncio.gather(*map(ask, ["Eve"] * 60 + ["Ada"]))
    await pool.close()
    assert answered.index("Ada") < 20
