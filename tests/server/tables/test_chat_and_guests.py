import asyncio

import pytest

from boardroom_server.store.database import Unavailable
from tests.support.servers import running_server


async def watcher_at(server, table, name="Wes"):
    wire = await server.player(name, company=True)
    await wire.ok("join", table=table)
    await wire.until()
    return wire


def names(presence):
    return [person["name"] for person in presence["people"]]


async def test_chat_reaches_everyone_once_stays_text_and_outlasts_a_restart(tmp_path):
    async with running_server(tmp_path) as server:
        ada, bob = await server.table(["me", "open"], company=True)
        for _ in range(2):
            await ada.ok("say", id="hi", table=ada.table, text="\x1b[31m<b>Привет</b>\n\u202e你好")
        await bob.ok("say", table=ada.table, text="hello")
        assert (await bob.refused("say", table=ada.table, text="x" * 301))["code"] == "bad_text"
        assert (await (await server.player("Eve")).refused("say", table=ada.table, text="hi"))["code"] == "not_joined"
    heard = [line for message in bob.received if message["type"] == "chat" for line in message["lines"]]
    assert [(line["name"], line["text"]) for line in heard] == [("P0", "[31m<b>Привет</b> 你好"), ("P1", "hello")]
    async with running_server(tmp_path) as server:
        late = await server.player("Wes", company=True)
        await late.ok("join", table=ada.table)
        assert (await late.next("chat"))["lines"] == heard


async def test_only_the_latest_hundred_lines_are_kept(server):
    (ada,) = await server.table(["me", "me"])
    for number in range(105):
        await ada.ok("say", table=ada.table, text=str(number))
    assert [said.line.text for said in await server.store.chat.read(ada.table)] == list(map(str, range(5, 105)))
    assert {message["type"] for message in ada.received} == {"welcome", "ok", "snapshot"}


async def test_presence_names_who_is_connected_and_tells_equal_names_apart(server):
    ada, bob = await server.table(["me", "open"], company=True)
    twin = await watcher_at(server, ada.table, "\uff50\u200d0")
    await watcher_at(server, ada.table, "p0")
    presence = await ada.next("presence", lambda message: len(message["people"]) == 4)
    assert names(presence) == ["P0", "P1", "\uff50\u200d0 2", "p0 3"]
    twin.cut()
    bob.cut()
    assert names(await ada.next("presence", lambda message: len(message["people"]) == 2)) == ["P0", "p0 3"]


async def test_a_latecomer_takes_a_bots_seat_only_with_the_creators_consent(server):
    ada, bob = await server.table(["me", "open", "bot:master"], company=True, pace="slow")
    wes = await watcher_at(server, ada.table)
    give = {"table": ada.table, "player": wes.welcome["player"]}
    assert (await ada.refused("give_seat", **give))["code"] == "bad_seats"
    assert "P1's" in (await wes.refused("ask_for_seat", table=ada.table, seat=1))["message"]
    assert "second seat" in (await bob.refused("ask_for_seat", table=ada.table, seat=2))["message"]

    await wes.ok("ask_for_seat", table=ada.table, seat=2)
    await ada.next("presence", lambda message: message["people"][-1].get("wants") == 2)
    assert (await bob.refused("give_seat", **give))["code"] == "not_creator"
    await ada.ok("give_seat", **give, agree=False)
    assert (await ada.refused("give_seat", **give))["code"] == "bad_seats"

    await wes.ok("ask_for_seat", table=ada.table, seat=2)
    await ada.ok("give_seat", **give)
    seated = await wes.until(lambda now: now["you"])
    assert seated["seats"][2] == {"control": "person", "name": "Wes", "flag": "peak", "player": give["player"]}
    assert [table["table"] for table in (await wes.ok("list_tables"))["tables"]] == [ada.table]


@pytest.mark.parametrize(("is_started", "control"), [(False, "open"), (True, "bot")])
async def test_the_creator_removes_a_guest_who_cannot_come_back(server, is_started, control):
    ada, bob = await server.table(["me", "open"], game="cubes", start=is_started)
    assert (await bob.refused("remove_guest", table=ada.table, player=ada.welcome["player"]))["code"] == "not_creator"
    await ada.ok("remove_guest", table=ada.table, player=bob.welcome["player"])
    assert (await ada.next("snapshot"))["seats"][1]["control"] == control
    assert (await bob.next("dismissed"))["message"] == "P0 has removed you from the table."
    for kind in ("join", "get_history"):
        assert (await bob.refused(kind, table=ada.table))["code"] == "removed"
    assert (await bob.ok("list_tables"))["tables"] == []


@pytest.mark.parametrize("way", ["leaves", "drops"])
async def test_f11_guests_are_told_when_the_creator_is_gone_from_a_waiting_table(server, way):
    ada, bob = await server.table(["me", "open"], start=False, terms={"public": True})
    if way == "leaves":
        await ada.ok("leave", table=ada.table)
    else:
        await server.loses(ada)
        await server.skip(61)
    assert "P0 left the table" in (await bob.next("dismissed"))["message"]
    assert (await bob.refused("join", table=ada.table))["code"] == "table_closed"
    await bob.ok("watch_lobby")
    assert (await bob.next("lobby"))["tables"] == (await bob.ok("list_tables"))["tables"] == []
    assert not server.router.table_cache.tables


async def test_two_clicks_on_rematch_make_one_table_with_the_same_people_and_terms(server):
    ada, bob = await server.table(["me", "open"], game="cubes", terms={"clock": 300})
    wes, old = await watcher_at(server, ada.table), ada.table
    assert (await ada.refused("rematch", table=old))["code"] == "wrong_phase"
    await ada.act({"type": "resign"})
    assert (await wes.refused("rematch", table=old))["code"] == "not_your_seat"
    (new,) = {answer["table"] for answer in await asyncio.gather(*(w.ok("rematch", table=old) for w in (ada, bob)))}
    assert (await bob.until(lambda now: "rematch" in now))["rematch"]["table"] == new
    await wes.until(lambda now: now["seq"] == bob.snapshot["seq"])
    assert new not in str(wes.received)

    for wire in (ada, bob):
        await wire.ok("join", table=new)
    snapshot = await bob.until(lambda now: now["table"] == new)
    assert [(seat["name"], seat["control"]) for seat in snapshot["seats"]] == [("P1", "person"), ("P0", "person")]
    assert snapshot["terms"] == {"clock": 300}

    creator = ada if snapshot["creator"] == ada.welcome["player"] else bob
    await creator.ok("leave", table=new)
    assert (await ada.ok("rematch", table=old))["table"] not in (old, new)


async def test_a_line_that_was_stored_despite_an_error_is_heard_once_it_is_sent_again(server, monkeypatch):
    ada, bob = await server.table(["me", "open"], company=True)
    add = server.store.chat.add

    async def add_and_fail(*arguments):
        await add(*arguments)
        raise Unavailable("disk I/O error")

    monkeypatch.setattr(server.store.chat, "add", add_and_fail)
    assert [(await ada.ask("say", id="a", table=ada.table, text="hi"))["type"] for _ in "ab"] == ["refused", "ok"]
    assert [line["text"] for line in (await bob.next("chat"))["lines"]] == ["hi"]
