"""F8: time in which the server could not take a move is never charged."""

import asyncio
import time

import pytest

from boardroom_server.dispatch import outages
from boardroom_server.store.database import Unavailable
from tests.support.postgres import new_database, run_sql
from tests.support.ratings import look

DROP = {"type": "drop", "pile": "b2"}


@pytest.fixture(params=["sqlite", "postgres"])
async def timed(request, serve, monkeypatch):
    """A server, and a player whose clock has 20 seconds left."""
    monkeypatch.setattr(outages, "BEAT_SECONDS", 0.02)
    url = await new_database(request.getfixturevalue("postgres_server")) if request.param == "postgres" else None
    server = await serve(database=url)
    ada, _ = await server.table(["me", "open"], game="cubes", terms={"clock": 60})
    await server.skip(40)
    return server, ada, url


@pytest.fixture
def pass_time(monkeypatch):
    """Moves the machine's clock on, and with it all timers."""
    real, passed = time.monotonic, []
    monkeypatch.setattr(time, "monotonic", lambda: real() + sum(passed))
    return passed.append


async def assert_the_turn_is_still_theirs(server, player):
    served_time = server.router.services.served_time
    await server.notices(lambda: not served_time.has_stopped)
    again = await server.player("P0", player.token)
    again.snapshot = player.snapshot
    assert (await look(again))["clock"]["left"] == pytest.approx(20, abs=5)
    assert (await again.act(DROP))["view"]["moves"] == ["b2"]
    await server.skip(70)
    await again.until(lambda now: len(now["view"]["moves"]) == 2)


async def test_f8_a_frozen_server_charges_nothing(pass_time, timed):
    server, ada, _ = timed
    pass_time(65)
    await assert_the_turn_is_still_theirs(server, ada)


async def test_f8_nor_does_one_that_can_replace_rows_but_not_add_a_record(pass_time, timed):
    server, ada, url = timed
    if url:
        refuse = "CREATE TRIGGER full_disk BEFORE INSERT ON records EXECUTE FUNCTION full_disk()"
        await run_sql(
            url, "CREATE FUNCTION full_disk() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RAISE disk_full; END'"
        )
        await run_sql(url, refuse)
    else:
        await server.store.database.query(
            "CREATE TRIGGER full_disk BEFORE INSERT ON records BEGIN SELECT * FROM gone; END"
        )
    assert (await ada.refused("act", table=ada.table, intent=DROP))["code"] == "unavailable"
    await ada.until(lambda now: not now["clock"]["running"])
    for _ in range(25):
        pass_time(1)
        await asyncio.sleep(0.02)
    await (
        run_sql(url, "DROP TRIGGER full_disk ON records")
        if url
        else server.store.database.query("DROP TRIGGER full_disk")
    )
    await assert_the_turn_is_still_theirs(server, ada)
    assert await server.store.database.query("SELECT seq FROM records WHERE table_id = ''") == []


@pytest.mark.parametrize("timed", ["sqlite"], indirect=True)
async def test_f8_a_disk_that_fails_is_noticed_though_nobody_moves(pass_time, timed):
    server, ada, _ = timed
    await server.store.database.query("PRAGMA query_only = ON")
    await ada.until(lambda now: not now["clock"]["running"])
    for _ in range(25):
        pass_time(1)
        await asyncio.sleep(0.02)
    await server.store.database.query("PRAGMA query_only = OFF")
    await assert_the_turn_is_still_theirs(server, ada)


async def two_nodes(serve, url):
    nodes = [(await serve(database=url)) for _ in range(2)]
    await nodes[1].notices(lambda: all(node.router.services.cluster._others for node in nodes))
    return nodes, [node.router.services.served_time for node in nodes]


async def test_f8_one_nodes_outage_is_given_back_on_the_others(serve, postgres_url):
    (_, other), times = await two_nodes(serve, postgres_url)
    times[0].stop_from(time.monotonic() - 30)
    await other.notices(lambda: times[1].now() - times[0].now() < 2)
    assert times[1].now() < -20


async def test_f8_a_node_that_cannot_store_moves_drops_out_and_its_last_seconds_are_given_back(
    serve, postgres_url, monkeypatch
):
    async def fail():
        raise Unavailable("the disk is full")

    (one, other), times = await two_nodes(serve, postgres_url)
    ada = await one.player()
    monkeypatch.setattr(one.journal, "try_a_record", fail)
    times[0].stop_from(time.monotonic())
    await other.notices(lambda: not other.router.services.cluster._others)
    assert times[1].now() == pytest.approx(times[0].now(), abs=2)
    await asyncio.wait_for(ada.socket.wait_closed(), 30)
    await other.notices(lambda: times[1].now() > times[0].now() + 2)
