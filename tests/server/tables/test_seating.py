import asyncio

import pytest

from boardroom_server.tables.timeouts import Timing


def controls(snapshot):
    return [seat["control"] for seat in snapshot["seats"]]


async def test_create_join_start_gives_guests_the_open_seats_and_bots_the_rest(server):
    ada, bob = await server.player("Ada", flag="disc"), await server.player("ada", flag="disc")
    created = await ada.ok("create", id="c", game="conquest", seats=["me", "open", "open", "bot:master"])
    table, waiting = created["table"], await ada.until()
    assert created == {"type": "ok", "id": "c", "table": table}
    assert (waiting["status"], waiting["you"], waiting["waiting_on"], waiting["seq"]) == ("waiting", [0], [], 1)

    assert await bob.ok("join", id="j", table=table) == {"type": "ok", "id": "j"}
    assert (await bob.until())["you"] == [1]
    assert (await bob.refused("act", table=table, intent={"type": "end_turn"}))["code"] == "not_started"
    assert (await bob.refused("start", table=table))["code"] == "not_creator"
    assert await ada.ok("start", id="s", table=table) == {"type": "ok", "id": "s"}

    playing = await bob.until(lambda snapshot: snapshot["status"] == "playing")
    assert controls(playing) == ["person", "person", "bot", "bot"]
    assert [seat["name"] for seat in playing["seats"]] == ["Ada", "ada 2", "Teal Bot", "Rust Bot"]
    assert [seat["flag"] for seat in playing["seats"]] == ["disc", "star", "peak", "cross"]
    assert (await ada.refused("start", table=table))["code"] == "already_started"


@pytest.mark.parametrize(
    ("fields", "code", "cause"),
    [
        ({"game": "chess"}, "unknown_game", "conquest"),
        ({"seats": ["me"]}, "bad_seats", "2 to 8"),
        ({"seats": ["me"] * 9}, "bad_seats", "not 9"),
        ({"options": {"dragons": True}}, "bad_option", "dragons"),
        ({"options": {"rules": "chaos"}}, "bad_option", "chaos"),
        ({"options": {"map": "../world"}}, "bad_option", "world"),
        ({"options": {"always_most": 3}}, "bad_option", "always_most"),
    ],
)
async def test_a_bad_create_names_its_cause(server, fields, code, cause):
    ada = await server.player()
    refused = await ada.refused("create", **{"game": "conquest", "seats": ["me", "open"]} | fields)
    assert refused["code"] == code
    assert cause in refused["message"]
    assert not server.router.table_cache.tables


async def test_the_creator_arranges_seats_and_options_but_not_a_guests_seat(server):
    ada, bob = await server.table(["me", "open", "bot:master"], start=False)
    await ada.ok("set_seat", table=ada.table, seat=3, kind="me", name="Cy")
    await ada.ok("remove_seat", table=ada.table, seat=2)
    await ada.ok("set_options", table=ada.table, options={"always_most": True})
    assert "P1 has taken" in (await ada.refused("remove_seat", table=ada.table, seat=1))["message"]
    assert (await ada.refused("set_seat", table=ada.table, seat=9, kind="open"))["code"] == "bad_seats"
    assert (await bob.refused("set_options", table=ada.table, options={}))["code"] == "not_creator"

    assert [seat["name"] for seat in bob.snapshot["seats"]] == ["P0", "P1", "Cy"]
    assert bob.snapshot["options"]["always_most"] is True
    await bob.ok("leave", table=ada.table)
    assert controls(await ada.until(lambda snapshot: "open" in controls(snapshot))) == ["person", "open", "person"]


async def test_a_latecomer_watches_and_can_change_nothing(server):
    ada, _ = await server.table(["me", "open"])
    watcher = await server.player("Wes")
    await watcher.ok("join", table=ada.table)
    snapshot = await watcher.until()
    assert (snapshot["you"], snapshot["seat"], snapshot["view"]["offers"]) == ([], None, {})
    assert (await watcher.refused("act", table=ada.table, intent={"type": "resign"}))["code"] == "not_your_seat"
    assert (await watcher.refused("set_pace", table=ada.table, pace="slow"))["code"] == "not_your_seat"


async def test_f6_another_seats_number_is_refused(server):
    _, bob = await server.table(["me", "open"])
    for seat in (0, 7):
        refused = await bob.refused("act", table=bob.table, seat=seat, intent={"type": "resign"})
        assert refused["code"] == "not_your_seat"
    assert (await bob.refused("get_history", table=bob.table, seat=0))["code"] == "not_your_seat"


async def test_k22_a_player_with_several_seats_sees_the_awaited_one_first(server):
    (ada,) = await server.table(["me", "me"], names=["Ada", "Bob"])
    first = ada.snapshot["waiting_on"][0]
    assert (ada.snapshot["you"], ada.snapshot["seat"]) == ([0, 1], first)
    assert [other["seat"] for other in ada.snapshot["views"]] == [1 - first]

    assert (await ada.act({"type": "place_for_me"}))["seat"] == 1 - first
    assert (await ada.act({"type": "place_for_me"}))["waiting_on"] == [0, 1]
    vote = {"type": "vote", "choice": "go_on"}
    assert (await ada.refused("act", table=ada.table, intent=vote))["code"] == "seat_needed"
    assert (await ada.act(vote, seat=1))["waiting_on"] == [0]


async def test_f5_twenty_race_for_six_seats_and_there_is_one_start(server):
    creator = await server.player("Host")
    table = (await creator.ok("create", game="conquest", seats=["open"] * 6))["table"]
    racers = [await server.player(f"R{n}") for n in range(20)]
    await asyncio.gather(*(racer.ok("join", table=table) for racer in racers))
    twins = [await server.player("Host", creator.token) for _ in range(5)]
    starts = await asyncio.gather(*(twin.ask("start", table=table) for twin in twins))

    seated = [await racer.until(lambda snapshot: snapshot["status"] == "playing") for racer in racers]
    assert sorted(seat for snapshot in seated for seat in snapshot["you"]) == list(range(6))
    assert sorted(answer["type"] for answer in starts) == ["ok"] + ["refused"] * 4
    assert all(sum(message["type"] == "ok" for message in racer.received) == 1 for racer in racers)


async def test_the_creator_can_give_an_absent_guests_seat_to_a_bot(serve):
    ada, bob = await (await serve(timing=Timing(absent_after=0))).table(["me", "open"], start=False)
    bob.cut()
    await ada.until(lambda snapshot: "absent" in controls(snapshot))
    await ada.ok("set_seat", table=ada.table, seat=1, kind="bot:master")
    assert controls(await ada.receive()) == ["person", "bot"]
