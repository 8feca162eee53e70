"""The programs of the compose file's cluster profile, on loopback."""

import asyncio
import json
import subprocess
import urllib.error
import urllib.request
from pathlib import Path

import pytest

from bench import failover
from boardroom_server.cli.settings import Settings
from tests.support import postgres
from tests.support.ports import reserved_port
from tests.support.proxies import program
from tests.support.servers import SERVER_COMMAND

SAMPLES = Path(__file__).parents[1] / "samples"
needs_postgres = pytest.mark.skipif(postgres.programs() is None, reason=postgres.MISSING)


def run(*arguments):
    return subprocess.run(
        [*SERVER_COMMAND, *map(str, arguments)], capture_output=True, text=True, timeout=60, check=False
    )


async def fetch(port, path):
    def get():
        try:
            with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(
                f"http://127.0.0.1:{port}{path}"
            ) as answer:
                return answer.status, answer.read().decode()
        except urllib.error.HTTPError as error:
            return error.code, ""

    return await asyncio.to_thread(get)


@needs_postgres
@pytest.mark.skipif(program("caddy") is None, reason="Caddy is not installed")
@pytest.mark.slow
def test_f15_no_move_is_lost_or_doubled_when_a_node_is_killed_one_is_frozen_and_postgres_crashes():
    _, faults = failover.run(count=8, seconds=1)  # It raises unless every table moves again after each fault.
    assert faults == {}


@needs_postgres
@pytest.mark.slow
async def test_while_the_database_is_away_moves_are_refused_health_fails_and_no_clock_runs(serve):
    with postgres.running_postgres() as database:
        server = await serve(database=database.url)
        (ada,) = await server.table(["me", "bot:beginner"], game="cubes", terms={"clock": 60})
        move = {"id": "move", "table": ada.table, "intent": {"type": "drop", "pile": "a1"}}
        await asyncio.to_thread(database.crash)
        refusal = await ada.refused("act", **move)
        assert (refusal["code"], "cannot use its database" in refusal["message"]) == ("unavailable", True)
        assert (await fetch(server.port, "/healthz"))[0] == 503
        served_time = server.router.services.served_time
        await server.notices(lambda: served_time.has_stopped)
        stopped_at = served_time.now()

        await ada.refused("act", **move)
        assert served_time.now() == stopped_at

        await asyncio.to_thread(database.start)
        assert (await ada.next("snapshot", lambda now: now["clock"]["running"]))["clock"]["left"] > 40
        while (await ada.ask("act", **move))["type"] != "ok":
            await asyncio.sleep(0.05)
        assert (await ada.until(lambda now: len(now["view"]["moves"]) == 2))["view"]["moves"][0] == "a1"
        assert (await fetch(server.port, "/healthz"))[0] == 200
        await server.notices(lambda: served_time.now() > stopped_at)


async def test_a_server_moves_from_sqlite_with_its_id_players_games_and_ratings(serve, tmp_path, postgres_url):
    (tmp_path / "boardroom.db").write_bytes((SAMPLES / "database-v2.db").read_bytes())
    assert run("move-to", postgres_url, "--data", tmp_path).stdout.startswith("Copied 4 tables.")
    for command in (["serve", "--port", "0"], ["ban", "Ada"], ["backup"]):
        assert "have moved to PostgreSQL" in run(*command, "--data", tmp_path).stderr
    (tmp_path / "boardroom.db.moved").unlink()
    assert "used it already" in run("move-to", postgres_url, "--data", tmp_path).stderr
    old, new = await serve(), await serve(database=postgres_url)
    for stored in json.loads((SAMPLES / "database-v2.json").read_text("utf-8")):
        seen = []
        for server in (old, new):
            wire = await server.player(token=stored["token"])
            await wire.ok("join", table=stored["snapshot"]["table"])
            lists = [await wire.ok("list_tables", id="a", finished=each) for each in (False, True)]
            seen.append(
                (wire.welcome["server"], await wire.until(), lists, await wire.ok("get_ratings", id="b", game="cubes"))
            )
        assert seen[0] == seen[1]
    assert len(json.loads(run("tables", "--all", "--json", "--database", postgres_url).stdout)) == 4


def test_a_wrong_url_or_a_foreign_database_stops_the_start_with_one_line_and_no_password(tmp_path, postgres_url):
    asyncio.run(postgres.run_sql(postgres_url, "CREATE TABLE recipes (name TEXT)"))
    with reserved_port() as closed:
        for url, cause in (
            (f"postgresql://me:secret@127.0.0.1:{closed}/x", "cannot be reached"),
            ("postgresql://me:secret@127.0.0.1:port/x", "URL is wrong"),
            (postgres_url.replace("/postgres?", "/nowhere?"), '"nowhere" does not exist'),
            (postgres_url, "another program"),
        ):
            failed = run("serve", "--port", 0, "--data", tmp_path, "--database", url)
            assert (failed.returncode, failed.stderr.count("\n"), "secret" in failed.stderr) == (1, 1, False)
            assert cause in failed.stderr


async def test_metrics_are_off_unless_they_are_given_a_port_of_their_own(serve):
    assert Settings().metrics_port is None
    with reserved_port() as port:
        server = await serve(metrics_port=port)
        (ada,) = await server.table(["me", "me"], game="cubes")
        await ada.refused("act", table=ada.table, intent={"type": "drop", "pile": "z9"})
        lines = (await fetch(port, "/metrics"))[1].splitlines()
    wanted = {'boardroom_answers_total{outcome="ok"} 2.0', 'boardroom_answers_total{outcome="illegal_move"} 1.0'}
    assert wanted | {"boardroom_tables 1.0", "boardroom_connections 1.0", "boardroom_answer_seconds_count 3.0"} <= set(
        lines
    )
    assert (await fetch(server.port, "/metrics"))[0] == 404
