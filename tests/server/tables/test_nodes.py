"""Two nodes on one database, in the test's own loop."""

import asyncio
import math

import pytest

from boardroom_server.cluster import node as node_module
from boardroom_server.store.database import Conflict, Unavailable
from boardroom_server.store.journal import Record
from boardroom_server.store.postgres import CHANNEL
from boardroom_server.tables.replica import Replica
from tests.support.cubes import DRAW
from tests.support.postgres import run_sql


@pytest.fixture
async def nodes(serve, postgres_url, monkeypatch):
    monkeypatch.setattr(node_module, "BEAT_SECONDS", 0.05)
    monkeypatch.setattr(node_module, "RECHECK_SECONDS", 0.3)
    monkeypatch.setattr(node_module, "_MOST_DRIFT_SECONDS", math.inf)  # The nodes would take back what a test skips.
    return await asyncio.gather(serve(database=postgres_url), serve(database=postgres_url))


async def across(nodes, seats=("me", "open"), game="cubes", **create):
    """Ada is on the first node, which runs the table, and Bob on the second."""
    ada, bob = await nodes[0].player("Ada", company=True), await nodes[1].player("Bob", company=True)
    table = (await ada.ok("create", game=game, seats=list(seats), **create))["table"]
    await nodes[0].notices(lambda: nodes[0].router.table_cache.tables[table].scheduler.is_in_charge)
    await bob.ok("join", table=table)
    await ada.ok("start", table=table)
    for wire in (ada, bob):
        await wire.until(lambda now: now["status"] == "playing")
    for node in nodes:
        await node.notices(lambda node=node: len(node.router.table_cache.tables[table].audience.present) == 2)
    return ada, bob


async def skip(nodes, seconds):
    for node in nodes:
        await node.skip(seconds)


def drop(pile):
    return {"type": "drop", "pile": pile}


async def test_players_on_two_nodes_play_one_game_and_it_is_rated_once(nodes):
    wires = await across(nodes)
    assert wires[0].welcome["server"] == wires[1].welcome["server"]
    for number, pile in enumerate(DRAW.split()):  # Without waiting until the other node has heard.
        await wires[number % 2].ok("act", table=wires[0].table, intent=drop(pile))
    for wire in wires:
        assert (await wire.until(lambda now: now["status"] == "finished"))["view"]["moves"] == DRAW.split()
        seqs = [message["seq"] for message in wire.received if message["type"] == "snapshot"]
        assert sorted(set(seqs)) == list(range(seqs[0], seqs[-1] + 1))
    for board in await asyncio.gather(*(wire.ok("get_ratings", game="cubes") for wire in wires)):
        assert [each["games"] for each in board["ratings"]["standings"] if "player" in each] == [1, 1]


async def test_f3_f5_requests_that_race_on_both_nodes_each_count_once(nodes):
    ada = await nodes[0].player()
    table = (await ada.ok("create", game="conquest", seats=["me"] + ["open"] * 5))["table"]
    guests = [await nodes[number % 2].player(f"G{number}") for number in range(12)]
    await asyncio.gather(*(guest.ok("join", table=table) for guest in guests))
    twin = await nodes[1].player(token=ada.token)
    await asyncio.gather(*(wire.ok("start", id="once", table=table) for wire in (ada, twin)))
    seats = (await guests[0].until(lambda now: now["status"] == "playing"))["seats"]
    assert len({seat["player"] for seat in seats}) == 6


async def test_chat_presence_wishes_and_the_lobby_span_the_nodes(nodes):
    ada, bob = await across(nodes, ("me", "open", "bot:beginner"), "conquest", terms={"public": True})
    await asyncio.gather(*(wire.ok("say", table=ada.table, text=wire.welcome["player"]) for wire in (ada, bob)))
    for wire in (ada, bob):
        while sum(len(each["lines"]) for each in wire.received if each["type"] == "chat") < 2:
            await wire.receive()

    cy = await nodes[1].player("Cy", company=True)
    await cy.ok("join", table=ada.table)
    for agree in (False, True):
        await cy.ok("ask_for_seat", table=ada.table, seat=2)
        await ada.next("presence", lambda now: any(each.get("wants") == 2 for each in now["people"]))
        await cy.ok("list_tables")
        await ada.ok("give_seat", table=ada.table, player=cy.welcome["player"], agree=agree)
        await nodes[1].notices(
            lambda: all(
                v.wants is None for v in nodes[1].router.table_cache.tables[ada.table].audience.present.values()
            )
        )
    assert (await cy.until(lambda now: now["you"]))["you"] == [2]

    dee, eve = await nodes[0].player("Dee"), await nodes[1].player("Eve")
    await dee.ok("watch_lobby")
    waiting = (await eve.ok("create", game="cubes", seats=["me", "open"], terms={"public": True}))["table"]
    await dee.next("lobby", lambda now: [each["table"] for each in now["tables"]] == [waiting, ada.table])
    await eve.ok("leave", table=waiting)
    await dee.next("lobby", lambda now: [each["table"] for each in now["tables"]] == [ada.table])


async def test_nobody_is_absent_for_being_on_the_other_node_but_a_bot_comes_when_they_are_gone(nodes):
    ada, bob = await across(nodes)
    await skip(nodes, 100)
    assert [seat["control"] for seat in (await ada.act(drop("a1")))["seats"]] == ["person"] * 2
    bob.cut()
    await nodes[0].notices(lambda: len(nodes[0].router.table_cache.tables[ada.table].audience.present) == 1)
    await skip(nodes, 100)
    assert (await ada.until(lambda now: len(now["view"]["moves"]) == 2))["played_for"] == 1


async def test_f2_a_new_connection_on_the_other_node_wins_and_takes_the_table_along(nodes):
    (ada,) = await nodes[0].table(["me", "bot:beginner"], game="cubes")
    again = await nodes[1].player(token=ada.token)
    # Each node reads the shared clock a round trip late, so a connection that follows at once can pass for the older.
    (first,) = nodes[0].router.table_cache.tables[ada.table].audience.present.values()
    await nodes[1].notices(lambda: nodes[1].router.services.cluster.now() > first.since + 1)
    await again.ok("join", table=ada.table)
    await asyncio.wait_for(ada.socket.wait_closed(), 30)
    assert ada.socket.close_code == 4001
    await again.ok("act", table=ada.table, intent=drop("a1"))
    await again.until(lambda now: len(now["view"]["moves"]) == 2)
    assert (len(nodes[0].router.table_cache.tables), again.snapshot["seats"][0]["control"]) == (0, "person")


async def test_a_node_that_loads_a_table_in_mid_turn_has_the_same_clock(nodes):
    ada, bob = await nodes[0].table(["me", "open"], game="cubes", terms={"clock": 60})
    await skip(nodes, 40)
    cy = await nodes[1].player("Cy")
    await cy.ok("join", table=ada.table)
    assert (await cy.until(lambda now: now["clock"]["running"]))["clock"]["left"] == pytest.approx(20, abs=5)
    await skip(nodes, 21)
    for wire in (bob, cy):
        assert len((await wire.until(lambda now: now["view"]["moves"]))["view"]["moves"]) == 1


async def test_a_missed_notice_is_caught_up_from_the_journal(nodes):
    ada, bob = await across(nodes)
    nodes[1].store.database._listener._listeners[CHANNEL].clear()
    await ada.act(drop("a1"))
    await ada.ok("say", table=ada.table, text="Well?")
    await bob.until(lambda now: now["view"]["moves"] == ["a1"])
    while not any(each["type"] == "chat" for each in bob.received):
        await bob.receive()


@pytest.mark.parametrize("extras", [[], [("INSERT INTO bans VALUES (?)", ("x",))]])
async def test_f15_the_writes_of_a_node_whose_lease_has_lapsed_are_refused(nodes, postgres_url, extras):
    ada, _ = await across(nodes)
    node, record = nodes[0].router.services.cluster.node, Record(ada.table, 99, None, None, b"")
    with pytest.raises(Conflict):
        await nodes[1].journal.append(record, {}, extras, nodes[1].router.services.cluster.node)
    await run_sql(postgres_url, "UPDATE nodes SET beat = 0 WHERE id = $1", node)
    with pytest.raises(Conflict):
        await nodes[0].journal.append(record, {}, extras, node)
    assert await nodes[0].store.players.bans() == set()
    await nodes[0].notices(lambda: nodes[0].router.services.cluster.node != node)
    await ada.act(drop("a1"))


async def test_moves_at_a_split_table_are_one_row_each(nodes, monkeypatch):
    wires, extras_seen = await across(nodes), []
    for node in nodes:

        def append(row, extras, lease, real=node.store.database.append):
            extras_seen.append(len(extras))
            return real(row, extras, lease)

        monkeypatch.setattr(node.store.database, "append", append)
    for number, pile in enumerate(DRAW.split()[:8]):
        await wires[number % 2].until(lambda now, number=number: len(now["view"]["moves"]) == number)
        await wires[number % 2].act(drop(pile))
    assert extras_seen[2:] == [0] * 6


async def test_a_pause_that_began_on_the_other_node_costs_no_time(nodes):
    ada, bob = await across(nodes, terms={"clock": 60})
    await ada.act(drop("a1"))
    await (await nodes[0].player("Cy")).ok("join", table=ada.table)
    table = nodes[0].router.table_cache.tables[ada.table]
    await nodes[0].loses(ada)
    await nodes[1].notices(
        lambda: ada.welcome["player"] not in nodes[1].router.table_cache.tables[ada.table].audience.present
    )
    bob.cut()
    await nodes[0].notices(lambda: table.timers.is_paused and not len(nodes[1].router.table_cache.tables))
    await asyncio.sleep(0.3)
    await skip(nodes, 600)
    again = await nodes[1].player(token=bob.token)
    await again.ok("join", table=ada.table)
    await nodes[1].notices(lambda: len(nodes[1].router.table_cache.tables[ada.table].audience.present) == 2)
    times = nodes[1].router.table_cache.tables[ada.table].timers
    assert times.clock(nodes[1].router.table_cache.tables[ada.table].state).left > 30


async def test_a_node_that_alone_loses_the_database_sends_its_players_on_and_stops_its_clocks(nodes, monkeypatch):
    async def fail(*_):
        raise Unavailable("it cannot be reached")

    ada, bob = await across(nodes)
    served_time, database = nodes[0].router.services.served_time, nodes[0].store.database
    await nodes[0].notices(lambda: nodes[0].router.services.cluster._others)
    monkeypatch.setattr(database, "query_at_once", fail)
    await ada.socket.wait_closed()
    await nodes[0].notices(lambda: served_time.has_stopped)
    stopped_at = served_time.now()
    await bob.ok("list_tables")
    assert (ada.socket.close_code, served_time.now()) == (1013, stopped_at)


async def test_a_lease_that_is_lost_unnoticed_is_taken_again(nodes, postgres_url):
    (ada,) = await nodes[0].table(["me", "bot:beginner"], game="cubes")
    await nodes[0].notices(lambda: nodes[0].router.table_cache.tables[ada.table].scheduler.is_in_charge)
    await run_sql(postgres_url, "DELETE FROM leases")
    await ada.act(drop("a1"))
    assert len((await ada.until(lambda now: len(now["view"]["moves"]) > 1))["view"]["moves"]) == 2


async def test_a_table_that_waits_with_nobody_there_is_in_every_nodes_own_lobby(nodes):
    ada = await nodes[0].player()
    terms = {"public": True, "clock": 86400}
    table = (await ada.ok("create", game="cubes", seats=["me", "open"], terms=terms))["table"]
    await nodes[1].housekeeper.list_unattended_tables()
    assert nodes[1].router.services.lobby.unattended == {table}
    await nodes[0].store.delete_table(table)
    await nodes[1].housekeeper.list_unattended_tables()
    assert nodes[1].router.services.lobby.unattended == set()


async def test_two_who_ask_for_a_rematch_at_once_on_two_nodes_get_one_table(nodes):
    wires = await across(nodes)
    await wires[0].act({"type": "resign"})
    await wires[1].until(lambda now: now["status"] == "finished")
    answers = await asyncio.gather(*(wire.ok("rematch", table=wire.table) for wire in wires))
    listed = [each for wire in wires for each in (await wire.ok("list_tables"))["tables"]]
    assert [answer["table"] for answer in answers] == [each["table"] for each in listed] * 2


@pytest.mark.parametrize("kind", ["reclaim", "join"])
async def test_a_guest_who_is_removed_gets_no_seat_from_a_node_that_has_not_yet_heard(nodes, monkeypatch, kind):
    ada, bob = await nodes[0].player("Ada"), await nodes[1].player("Bob")
    table = (await ada.ok("create", game="cubes", seats=["me", "open"]))["table"]
    await bob.ok("join", table=table)
    monkeypatch.setattr(Replica, "catch_up", lambda replica, with_chat: asyncio.sleep(0))
    await ada.ok("remove_guest", table=table, player=bob.welcome["player"])
    assert (await bob.refused(kind, table=table))["code"] == "removed"
    await ada.ok("join", table=table)
    assert (await ada.next("snapshot"))["seats"][1] == {"control": "open"}
