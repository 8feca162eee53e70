import asyncio

import pytest
from websockets.exceptions import ConnectionClosed

from boardroom_server.store.database import Corrupt, Unavailable
from boardroom_server.tables.chat import TableChat
from boardroom_server.tables.timeouts import Timing
from tests.support.conquest import C
from tests.support.fixed_position import FixedPosition
from tests.support.servers import FaultyJournal, records_in

FRONT = {"Peru": (0, 30), "Brazil": (1, 30)}
ROLL = {"type": "attack", "source": C["Peru"], "target": C["Brazil"], "armies": 1}


def armies_at_war(snapshot):
    return snapshot["view"]["armies"][C["Peru"]] + snapshot["view"]["armies"][C["Brazil"]]


async def test_nobody_hears_of_a_move_before_it_is_on_disk(serve):
    server = await serve(game=FixedPosition(FRONT), journal_kind=FaultyJournal)
    ada, bob = await server.table(["me", "open"])
    held, released = asyncio.Event(), asyncio.Event()

    async def hold(record):
        held.set()
        await released.wait()

    server.journal.before = hold
    await ada.send("act", id="a", table=ada.table, intent=ROLL)
    await held.wait()
    # The refusal of garbage needs no table, so anything sent earlier would arrive before it.
    await bob.socket.send(b"\xc1")
    assert (await bob.receive())["type"] == "refused"
    await (await ada.socket.ping())
    with pytest.raises(TimeoutError):
        await asyncio.wait_for(ada.socket.recv(), 0.01)
    released.set()
    assert [(await ada.receive())["type"] for _ in range(2)] == ["ok", "snapshot"]
    assert armies_at_war(await bob.receive()) == 59


async def test_f2_the_new_connection_wins_and_the_old_ones_close_unseats_nobody(serve):
    server = await serve(game=FixedPosition(FRONT), timing=Timing(absent_after=0))
    old, bob = await server.table(["me", "open"])
    old.socket.transport.pause_reading()
    new = await server.player("P0", old.token)
    await new.ok("join", table=old.table)
    assert (await new.until())["you"] == [0]

    old.socket.transport.resume_reading()
    with pytest.raises(ConnectionClosed) as closed:
        await old.until(lambda snapshot: False)
    assert closed.value.rcvd.code == 4001
    for _ in range(5):
        snapshot = await new.act(ROLL)
    await bob.until(lambda seen: seen["seq"] == snapshot["seq"])
    assert "absent" not in str(bob.received)


async def test_f3_a_move_whose_answer_was_lost_is_played_once(serve):
    server = await serve(game=FixedPosition(FRONT), journal_kind=FaultyJournal)
    ada, bob = await server.table(["me", "open"])

    async def cut(record):
        ada.cut()

    server.journal.after = cut
    await ada.send("act", id="a", table=ada.table, intent=ROLL)
    seq = (await bob.receive())["seq"]

    again = await server.player("P0", ada.token)
    assert await again.ok("act", id="a", table=ada.table, intent=ROLL) == {"type": "ok", "id": "a", "seq": seq}
    assert armies_at_war(await again.until()) == 59


async def test_f3_create_start_and_act_get_the_same_answers_after_a_kill(process):
    ada = await process.player()
    create = {"id": "c", "game": "conquest", "seats": ["me", "me"]}
    table = (await ada.ok("create", **create))["table"]
    await ada.ok("start", id="s", table=table)
    prompt = (await ada.until(lambda snapshot: snapshot["status"] == "playing"))["prompt"]
    act = {"id": "a", "table": table, "intent": {"type": "place_for_me"}, "prompt": prompt}
    acted = await ada.ok("act", **act)
    process.kill()
    process.start()

    again = await process.player(token=ada.token)
    assert await again.ok("act", **act) == acted
    assert await again.ok("start", id="s", table=table) == {"type": "ok", "id": "s"}
    assert (await again.ok("create", **create))["table"] == table
    assert (await again.receive())["seq"] == acted["seq"]


async def test_the_same_create_on_two_connections_at_once_makes_one_table(server):
    one = await server.player()
    two = await server.player(token=one.token)
    for wire in (one, two):
        await wire.send("create", id="c", game="conquest", seats=["me", "me"])
    assert await one.answer("c") == await two.answer("c")


async def test_a_refused_id_is_judged_afresh_and_a_used_one_cannot_mean_another_move(serve):
    ada, bob = await (await serve(game=FixedPosition(FRONT))).table(["me", "open"])
    end_turn = {"id": "x", "table": ada.table, "intent": {"type": "end_turn"}}
    await bob.refused("act", **end_turn)
    await ada.ok("act", **end_turn)
    await bob.ok("act", **end_turn)
    assert (await ada.refused("act", **end_turn | {"intent": {"type": "resign"}}))["code"] == "id_reused"


@pytest.mark.parametrize("moment", ["before", "after"])
async def test_a_failed_write_is_unavailable_and_the_retry_rolls_the_same_dice_once(serve, moment):
    server = await serve(game=FixedPosition(FRONT), journal_kind=FaultyJournal)
    ada, bob = await server.table(["me", "open"], options={"always_most": True})
    blitz, attempts = ROLL | {"type": "blitz"}, []

    async def fail(record):
        attempts.append(record)
        raise Unavailable("disk I/O error")

    setattr(server.journal, moment, fail)
    assert (await ada.refused("act", id="a", table=ada.table, intent=blitz))["code"] == "unavailable"
    seq = (await ada.ok("act", id="a", table=ada.table, intent=blitz))["seq"]

    (stored,) = await records_in(server.journal, ada.table, seq - 1)
    assert stored.body.partition(b"draws")[2] == attempts[0].body.partition(b"draws")[2] != b""
    assert (await bob.receive())["seq"] == seq == attempts[0].seq


async def test_a_table_that_another_writer_has_moved_catches_up_and_decides_again(serve):
    one, other = await serve(game=FixedPosition(FRONT)), await serve(game=FixedPosition(FRONT))
    ada, bob = await one.table(["me", "open"])
    twin = await other.player("P0", ada.token)
    await twin.ok("act", table=ada.table, intent=ROLL)
    assert armies_at_war(await ada.act(ROLL)) == 58
    assert [armies_at_war(await bob.receive()) for _ in range(2)] == [59, 58]


async def test_f10_a_rule_that_raises_fails_only_that_request(serve, caplog):
    class Buggy(FixedPosition):
        def progress(self, state, seats):
            return 1 / 0 if state.losers else super().progress(state, seats)

    ada, _ = await (await serve(game=Buggy(FRONT))).table(["me", "open"])
    seq = ada.snapshot["seq"]
    assert (await ada.refused("act", table=ada.table, intent={"type": "resign"}))["code"] == "table_fault"
    assert "ZeroDivisionError" in caplog.text
    assert (await ada.act(ROLL))["seq"] == seq + 1


async def test_f10_a_damaged_record_stops_only_its_table_until_it_is_mended(server):
    (ada,), (bob,) = await server.table(["me", "me"]), await server.table(["me", "me"])
    await ada.ok("leave", table=ada.table)
    whole = (await records_in(server.journal, ada.table, 1))[0].body
    rewrite = "UPDATE records SET body = ? WHERE table_id = ? AND seq = 2"
    server.sqlite.execute(rewrite, [b"?", ada.table])
    refused = await ada.refused("join", table=ada.table)
    assert refused["code"] == "table_fault"
    assert "record 2" in refused["message"]
    await bob.act({"type": "place_for_me"})
    server.sqlite.execute(rewrite, [whole, ada.table])
    await ada.act({"type": "place_for_me"})


async def test_f10_with_a_full_disk_moves_are_refused_and_play_goes_on_when_there_is_room(serve):
    server = await serve(game=FixedPosition(FRONT), timing=Timing(retry_after=0.01))
    (ada,) = await server.table(["me", "bot:master"])
    server.sqlite.execute("PRAGMA max_page_count = 1")
    move, acknowledged = {"table": ada.table, "intent": {"type": "prefer"}}, 0
    while (answer := await ada.ask("act", **move))["type"] == "ok":
        acknowledged = answer["seq"]
    assert (answer["code"], "disk is full" in answer["message"]) == ("unavailable", True)
    server.sqlite.execute("PRAGMA max_page_count = 1000000")
    assert (await ada.ok("act", id=answer["id"], **move))["seq"] == acknowledged + 1


async def test_f17_a_table_from_a_newer_release_is_refused_naming_both_revisions(serve):
    newer = FixedPosition(FRONT)
    newer.revision = 99
    (ada,) = await (await serve(game=newer)).table(["me", "me"])
    again = await (await serve()).player(token=ada.token)
    assert "revision 99, and ours 4" in (await again.refused("join", table=ada.table))["message"]


async def test_a_view_that_raises_costs_neither_a_second_answer_nor_the_others_snapshots(serve):
    class Buggy(FixedPosition):
        def status_line(self, state, seats, view, reader):
            return 1 / 0 if view.seat == 0 and has_begun else None

    has_begun = False
    ada, bob = await (await serve(game=Buggy(FRONT))).table(["me", "open"])
    has_begun = True
    await ada.ok("act", id="a", table=ada.table, intent=ROLL)
    assert armies_at_war(await bob.receive()) == 59
    await ada.ok("join", table=ada.table)
    assert sum(message.get("id") == "a" for message in ada.received) == 1


async def test_a_request_repeated_by_a_guest_who_has_left_takes_no_seat(server):
    ada, bob = await server.table(["me", "open"], start=False)
    entropy = {"id": "e", "table": ada.table, "entropy": "00"}
    await bob.ok("add_entropy", **entropy)
    await bob.ok("leave", table=ada.table)
    records = await records_in(server.journal, ada.table)
    await bob.ok("add_entropy", **entropy)
    assert await records_in(server.journal, ada.table) == records


@pytest.mark.parametrize("seq", [1, 2])
async def test_f10_a_damaged_table_is_named_once_in_the_log_and_can_be_forgotten(server, caplog, seq):
    caplog.set_level("ERROR", "boardroom_server.model.damage_log")
    (ada,) = await server.table(["me", "me"], game="cubes")
    await ada.ok("leave", table=ada.table)
    await server.store.database.write([("UPDATE records SET body = x'c1' || body WHERE seq = ?", (seq,))])
    assert len((await ada.ok("list_tables"))["tables"]) == 1
    for kind in ("join", "join", "get_replay"):
        assert (await ada.refused(kind, table=ada.table))["code"] == "table_fault"
    await ada.ok("forget", table=ada.table)
    assert (await ada.ok("list_tables"))["tables"] == []
    (line,) = [record.getMessage() for record in caplog.records if record.levelname == "ERROR"]
    assert (ada.table[:6] in line, ada.table in line, f"record {seq}" in line) == (True, False, True)


async def test_a_table_that_the_host_deletes_sends_its_people_away_and_leaves_nothing(server):
    ada, bob = await server.table(["me", "open"], game="cubes", terms={"public": True})
    await server.store.deletions.delete_and_note(ada.table)
    await ada.ask("act", table=ada.table, intent={"type": "drop", "pile": "a1"})
    await server.housekeeper.follow_deletions()
    assert "deleted" in (await bob.next("dismissed"))["message"]
    assert (await ada.refused("join", table=ada.table))["code"] == "unknown_table"
    assert await server.store.database.query("SELECT seq FROM records") == []
    assert (server.router.services.lobby.message.tables, server.router.table_cache.tables) == ((), {})


async def test_f3_a_move_without_a_join_gets_one_answer_even_if_its_player_cannot_be_seated(server, monkeypatch):
    async def fail(chat):
        raise Corrupt("the chat is damaged")

    ada, _ = await server.table(["me", "open"], game="cubes")
    await server.loses(ada)
    again = await server.player("P0", ada.token, company=True)
    monkeypatch.setattr(TableChat, "recall", fail)
    await again.ok("act", id="move", table=ada.table, intent={"type": "drop", "pile": "a1"})
    await again.ok("ping")
    assert [message["type"] for message in again.received if message.get("id") == "move"] == ["ok"]
