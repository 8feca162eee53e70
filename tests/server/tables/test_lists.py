import asyncio
import gc
import shutil
import time
from collections import Counter
from pathlib import Path

import pytest

from bench.loading.tables import Table
from boardroom_server.games.catalogue import GAMES
from boardroom_server.limits import Limits
from tests.support.servers import records_in, running_server

DAY = 86400


def shown(lobby):
    return [(table["host"], table["status"], table["stage"]) for table in lobby["tables"]]


async def test_the_lobby_follows_public_tables_live_and_never_shows_a_private_one(server):
    (private,) = await server.table(["me", "me"], game="cubes", start=False)
    wes, ada = await server.player("Wes"), await server.player("Ada")
    await wes.ok("watch_lobby")
    assert shown(await wes.next("lobby")) == []
    table = (await ada.ok("create", game="cubes", seats=["me", "me"], terms={"public": True}))["table"]
    assert shown(await wes.next("lobby")) == [("Ada", "waiting", "not started")]
    await ada.ok("start", table=table)
    assert shown(await wes.next("lobby")) == [("Ada", "playing", "move 1")]

    passer_by = await server.open()
    await passer_by.send("peek")
    assert await passer_by.receive() == wes.received[-1]
    await ada.act({"type": "resign"})
    assert shown(await wes.next("lobby")) == []
    assert private.table not in str(wes.received)


async def test_a_public_table_with_a_long_clock_waits_in_the_lobby_without_its_creator(tmp_path):
    async with running_server(tmp_path) as server:
        for clock in (60, DAY):
            (ada,) = await server.table(["me", "me"], start=False, terms={"public": True, "clock": clock})
            await server.loses(ada)
        assert [listing.table for listing in server.router.services.lobby.message.tables] == [ada.table]
    async with running_server(tmp_path) as server:
        assert [listing.table for listing in server.router.services.lobby.message.tables] == [ada.table]


async def test_a_players_list_has_their_tables_until_finished_or_removed(server):
    ada, bob = await server.table(["me", "open"], game="cubes")

    async def listed(wire):
        return [(table["stage"], table.get("your_turn", False)) for table in (await wire.ok("list_tables"))["tables"]]

    assert (await listed(ada), await listed(bob)) == ([("move 1", True)], [("move 1", False)])
    await ada.act({"type": "drop", "pile": "a1"})
    await ada.ok("forget", table=ada.table)
    assert (await listed(ada), await listed(bob)) == ([], [("move 1", True)])
    await ada.ok("join", table=ada.table)
    assert await listed(ada) == [("move 1", False)]
    await bob.act({"type": "resign"})
    assert await listed(ada) == await listed(bob) == []


async def test_tables_that_never_started_expire_and_played_ones_only_if_the_host_says_so(tmp_path):
    async def left_after(days, **settings):
        async with running_server(tmp_path, **settings) as server:
            await server.housekeeper.sweep(time.time() + days * DAY)
            return [bool(await records_in(server.journal, wire.table)) for wire in wires]

    async with running_server(tmp_path) as server:
        wires = [(await server.table(["me", "me"], game="cubes", start=start))[0] for start in (False, True)]
        await server.housekeeper.sweep(time.time() + 99 * DAY)
    assert await left_after(6) == [True, True]
    assert await left_after(9999) == [False, True]
    assert await left_after(29, keep_played_days=30) == [False, True]
    assert await left_after(31, keep_played_days=30) == [False, False]


async def test_a_database_from_before_the_index_gets_one(serve, tmp_path):
    shutil.copy(Path(__file__).parents[2] / "samples" / "database-v1.db", tmp_path / "boardroom.db")
    server = await serve()
    assert sorted(server.sqlite.execute("SELECT status FROM tables")) == [("finished",)] * 2 + [("playing",)] * 2


async def test_f10_a_damaged_row_hides_only_its_table_and_the_index_can_be_made_anew(tmp_path):
    async def listed(server):
        return len((await (await server.player(token=ada.token)).ok("list_tables"))["tables"])

    async with running_server(tmp_path) as server:
        ada = await server.player()
        for _ in range(2):
            await ada.ok("create", game="cubes", seats=["me", "me"], terms={"public": True, "clock": DAY})
        server.sqlite.execute("UPDATE tables SET summary = x'c1' WHERE rowid = 1")
    async with running_server(tmp_path) as server:
        assert await listed(server) == 1
        await server.store.set_value("indexed", "0")
    async with running_server(tmp_path) as server:
        assert await listed(server) == 2


async def test_f10_a_rule_that_raises_while_the_index_is_made_anew_does_not_stop_the_start(tmp_path, monkeypatch):
    async with running_server(tmp_path) as server:
        (ada,) = await server.table(["me", "me"], game="cubes")
        (bob,) = await server.table(["me", "me"])
        await server.store.set_value("indexed", "0")
    monkeypatch.setattr(GAMES["cubes"], "evolve", lambda *_: 1 / 0)
    async with running_server(tmp_path) as server:
        wires = [await server.player(token=wire.token) for wire in (ada, bob)]
        assert [len((await wire.ok("list_tables"))["tables"]) for wire in wires] == [0, 1]


async def test_a_housekeeping_job_that_fails_does_not_starve_the_others(serve, monkeypatch):
    async def fail(_):
        raise KeyError

    monkeypatch.setattr("boardroom_server.ratings.rater.Rater.catch_up", fail)
    server = await serve()
    await server.notices(lambda: server.housekeeper._sweeps.spent)


async def test_nobody_can_fill_the_lobby_and_a_banned_players_tables_leave_it(serve):
    server = await serve(limits=Limits())
    eve, wes = await server.player("Eve"), await server.player("Wes")
    for _ in range(9):
        await eve.ok("create", game="cubes", seats=["me", "open"], terms={"public": True, "clock": DAY})
    await wes.ok("watch_lobby")
    assert len((await wes.next("lobby"))["tables"]) == 3
    await server.store.players.set_ban(eve.welcome["player"], is_banned=True)
    await wes.next("lobby", lambda lobby: not lobby["tables"])


@pytest.mark.slow
async def test_f14_a_thousand_tables_come_and_go_and_leave_nothing_behind(server):
    async def window_steps(number):
        terms = {"public": True, "clock": (None, 60, DAY)[number % 3]}
        ada, bob = await server.player("Ada", company=True), await server.player("Bob", company=True)
        await bob.ok("watch_lobby")
        for _ in range(10):
            table = (await ada.ok("create", game="cubes", seats=["me", "open"], terms=terms))["table"]
            await bob.ok("join", table=table)
            await ada.ok("start", table=table)
            await bob.ok("say", table=table, text="hi")
            await ada.ok("leave", table=table)
        ada.cut()
        bob.cut()

    async def census(evenings):
        await asyncio.gather(*map(window_steps, range(evenings)))
        await server.notices(lambda: not server.admission.connection_count and not server.router.table_cache.tables)
        server.wires.clear()
        await server.notices(lambda: len(asyncio.all_tasks()) <= tasks)
        gc.collect()
        kinds = (type(each) for each in gc.get_objects())
        ours = Counter(kind.__name__ for kind in kinds if str(kind.__module__).startswith("boardroom_server"))
        # Rate limits stay until they have filled up again.
        return ours - Counter(TokenBucket=10**6)

    tasks = len(asyncio.all_tasks()) + 1  # An open seat starts a worker, and a task waits to dismiss that.
    before = await census(3)
    left = await census(100) - before
    for _ in range(50):  # A periodic task that is under way may hold a table for a moment. A leak stays.
        if left:
            await asyncio.sleep(0.1)
            left = await census(0) - before
    assert left == Counter()
    router, lobby = server.router, server.router.services.lobby
    assert not any([router.table_cache._followed, lobby._followers, lobby.message.tables, server.admission._open])


async def test_f9_a_watcher_that_joins_and_drops_fifty_times_changes_nothing_for_the_players(server):
    ada, bob = await server.table(["me", "open"])
    token, seen = (await server.player("Wes")).token, len(ada.received)
    for _ in range(50):
        wes = await server.player("Wes", token, company=True)
        await wes.send("join", id="j", table=ada.table)
        wes.cut()
    await server.notices(
        lambda: server.admission.connection_count == 3 and len(server.router.table_cache._followed) == 2
    )
    await ada.act({"type": "prefer"})
    assert [message["type"] for message in ada.received[seen:]] == ["ok", "snapshot"]
    audience = server.router.table_cache.tables[bob.table].audience
    assert (len(audience.present), audience._left_at) == (2, {})


async def test_f14_a_game_and_its_connections_need_no_full_collection(server):
    gc.collect()
    gc.disable()
    try:
        table = Table("cubes", [server.port])
        await table.open()
        await table.play(64)
        table.close()
        await server.notices(
            lambda: not server.admission.connection_count and not len(server.router.table_cache.tables)
        )
        await asyncio.sleep(0.05)
        gc.set_debug(gc.DEBUG_SAVEALL)
        gc.collect()
        left = {type(each).__module__.partition(".")[0] for each in gc.garbage}
    finally:
        gc.set_debug(0)
        gc.garbage.clear()
        gc.enable()
    assert not left & {"websockets", "boardroom_server", "boardroom_protocol"}
