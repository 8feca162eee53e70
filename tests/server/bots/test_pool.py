import asyncio
import sys
from types import SimpleNamespace

import msgspec
import psutil
import pytest

from boardroom_botkit.pipes import LENGTH
from boardroom_protocol.seats import Seat
from boardroom_server.bots import worker_group
from boardroom_server.bots.cubes.engine import ENGINE
from boardroom_server.bots.engines import compiler
from boardroom_server.bots.pool import BotFault, BotPool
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


def workers_of(server):
    groups = server.router.services.bots._pool._groups.values()
    return {worker._process.pid for group in groups for worker in group.needed_at if worker.is_running}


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
    workers = workers_of(server)

    ended = await ada.act({"type": "resign"})
    await appears(stopped)
    await ada.ok("join", table=ada.table)
    assert (await ada.receive())["seq"] == ended["seq"]
    assert workers_of(server) == workers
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


# It speaks the workers' protocol without importing the bots, and takes that many seconds to start.
LIGHT_WORKER = """
import os, struct, sys, time, msgpack
time.sleep({})
while header := sys.stdin.buffer.read(4):
    question = msgpack.unpackb(sys.stdin.buffer.read(LENGTH.unpack(header)[0]))["question"]
    time.sleep(question["seconds"] or 0)
    reply = msgpack.packb(dict(intent=dict(type="drop", pile="d4", pid=os.getpid())))
    os.write(1, LENGTH.pack(len(reply)) + reply)
""".replace("LENGTH", f"struct.Struct({LENGTH.format!r})")


def light_pool(start=0, **options):
    return BotPool([sys.executable, "-c", LIGHT_WORKER.format(start)], **options)


async def who_answers(pool, game="cubes", level="beginner", seconds=None, charge=None):
    return (await pool.ask(Question(game, level, 0, {}, {}, 1, seconds), {}, "", charge)).intent["pid"]


async def test_p13_a_slow_start_counts_neither_in_the_deadline_nor_as_thinking_time():
    pool, charged = light_pool(start=1.1, deadline=1), []
    first = await who_answers(pool, charge=charged.append)
    psutil.Process(first).kill()
    (worker,) = pool._groups[None].needed_at
    await worker._process.wait()
    assert await who_answers(pool, charge=charged.append) != first
    await pool.close()
    assert [seconds < 1 for seconds in charged] == [True, True]


async def test_the_lower_levels_of_all_games_share_a_worker_and_each_master_has_its_own():
    pool, games = light_pool(), ("cubes", "conquest")
    lower = {await who_answers(pool, game, level) for game in games for level in ("beginner", "advanced")}
    masters = {await who_answers(pool, game, "master") for game in games}
    await pool.close()
    assert (len(lower), len(lower | masters)) == (1, 3)


async def test_a_question_takes_the_busy_worker_if_that_is_free_before_a_new_one_is_ready():
    pool = light_pool()
    first = await who_answers(pool)
    pool._command = [sys.executable, "-c", LIGHT_WORKER.format(60)]
    assert await asyncio.gather(who_answers(pool, seconds=0.3), who_answers(pool)) == [first, first]
    assert len(pool._groups[None].needed_at) == 2
    await pool.close()


async def test_a_worker_that_cannot_start_is_a_fault_and_no_endless_wait(tmp_path):
    pool = BotPool([str(tmp_path / "missing")])
    for _ in range(2):
        with pytest.raises(BotFault, match="its process failed"):
            await who_answers(pool)
    await pool.close()


async def test_a_worker_that_hangs_at_its_start_is_a_fault_and_is_ended(monkeypatch):
    monkeypatch.setattr(worker_group, "START_SECONDS", 0.1)
    pool, others = light_pool(start=60), set(psutil.Process().children())
    with pytest.raises(BotFault, match="its process failed: Timeout"):
        await who_answers(pool)
    await pool.close()
    assert set(psutil.Process().children()) <= others


def test_an_engine_that_is_slow_to_load_does_not_get_its_worker_ended(monkeypatch, tmp_path):
    """The next worker would begin again, so Master would never move."""
    slow, waits = compiler.Compiler(ENGINE), []
    monkeypatch.setattr(compiler, "cache_folder", lambda engine: tmp_path)
    monkeypatch.setattr(compiler, "_is_filled", lambda folder: True)
    monkeypatch.setattr(slow, "start", lambda: None)
    monkeypatch.setattr(slow._ended, "wait", waits.append)
    slow.warm_up("master")
    assert 0 < waits[0] <= worker_group.START_SECONDS / 2


async def test_tables_that_each_need_a_worker_for_a_moment_keep_the_same_one(monkeypatch):
    clock = SimpleNamespace(now=0.0, monotonic=lambda: clock.now)
    monkeypatch.setattr(worker_group, "time", clock)
    pool = light_pool(idle=0.01)
    first = await who_answers(pool)
    for table in "abcd":
        pool.keep_ready(table, "cubes", ["beginner"])
        pool.keep_ready(table, "cubes", [])
        clock.now += 0.006
        await asyncio.sleep(0.02)
    last = await who_answers(pool)
    await pool.close()
    assert last == first


async def test_workers_start_when_the_table_is_set_stay_while_it_is_attended_and_then_leave(serve):
    server = await serve(bots=light_pool(idle=0.1))
    (ada,) = await server.table(["me", "bot:master"], game="cubes", start=False)
    await server.notices(lambda: workers_of(server))
    (master,) = workers_of(server)
    await ada.ok("start", table=ada.table)
    await ada.act({"type": "drop", "pile": "a1"})
    await ada.until(lambda snapshot: len(snapshot["view"]["moves"]) == 2)
    await asyncio.sleep(0.4)
    assert workers_of(server) == {master}

    await ada.act({"type": "set_strength", "level": "beginner"})
    await server.notices(lambda: len(workers_of(server)) == 1 and not psutil.pid_exists(master))
    (beginner,) = workers_of(server)
    ada.cut()
    await server.notices(lambda: not psutil.pid_exists(beginner))

    again = await server.player(token=ada.token)
    await again.ok("join", table=ada.table)
    await server.notices(lambda: workers_of(server))
    await again.ok("act", table=ada.table, intent={"type": "resign"})
    await server.notices(lambda: not workers_of(server))


async def test_people_among_themselves_get_a_worker_only_for_hints(serve):
    server = await serve(bots=light_pool())
    await server.table(["me", "me"], game="cubes")
    assert not server.router.services.bots._pool._groups
    await server.table(["me", "me"], game="cubes", terms={"hints": True})
    assert list(server.router.services.bots._pool._groups) == ["cubes"]
