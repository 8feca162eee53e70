import sys

import psutil
import pytest

from boardroom_server.bots.pool import BotPool
from boardroom_server.tables.entries import entry_of

WORKER = """
from boardroom_server.bots import worker
from boardroom_protocol.conquest.intents import Defend
import os, time
worker.BOTS["conquest"] = lambda question: {}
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


async def test_all_three_names_play_a_game_in_a_worker_process_with_no_fault(server, caplog):
    (creator,) = await server.table(["bot:beginner", "bot:advanced", "bot:master"])
    await creator.until(lambda snapshot: snapshot["status"] == "finished")

    assert any("boardroom_server.bots.worker" in child.cmdline() for child in psutil.Process().children())
    entries = map(entry_of, await server.journal.read(creator.table, 0))
    assert {entry.seat for entry in entries if entry.cause == "bot"} == {0, 1, 2}
    assert not caplog.records
