"""Picking a flag, and the two flags that release 1 cannot draw."""

import asyncio

import pytest

from tests.support.talk import drained, joined, talker, talking_table


def flags(wire):
    return [seat.get("flag") for seat in wire.snapshot["seats"]]


@pytest.mark.parametrize("game", ["conquest", "cubes"])
async def test_anyone_seated_picks_a_free_flag_until_the_start(server, game):
    ada, bob = await talking_table(server, 2, game=game, start=False)
    table = ada.table
    assert bob.snapshot["offers"]["flags"] == ["peak", "cross", "diamond", "bars", "moon", "tower"]
    eve = await joined(server, table)
    for wire, fields, key in (
        (bob, {"flag": "star"}, "flag_taken"),
        (bob, {"flag": "skull"}, "unknown_flag"),
        (bob, {"flag": "moon", "seat": 0}, "not_your_seat"),
        (eve, {"flag": "moon"}, "flag_is_for_players"),
    ):
        assert (await wire.refused("pick_flag", table=table, **fields))["key"] == key
    answers = await asyncio.gather(*(wire.ask("pick_flag", table=table, flag="moon") for wire in (ada, bob)))
    assert sorted(answer["type"] for answer in answers) == ["ok", "refused"]
    await ada.ok("start", table=table)
    assert (await bob.refused("pick_flag", table=table, flag="peak"))["code"] == "already_started"
    assert flags(bob).count("moon") == 1


async def test_moon_and_tower_give_way_to_an_older_client_that_sits_down(server):
    ada = await talker(server, flag="moon")
    table = (await ada.ok("create", game="conquest", seats=["me"] + ["open"] * 5))["table"]
    old = await joined(server, table, "Old", features=[], flag="tower")
    assert (await ada.next("notice"))["key"] == "flag_replaced"
    await joined(server, table, "New", flag="moon")
    assert (await ada.refused("pick_flag", table=table, flag="moon"))["key"] == "guest_must_update"
    await ada.ok("set_seat", table=table, seat=3, kind="me", name="Twin")
    await ada.ok("start", table=table)
    await drained(old)
    shown = {seat.get("flag") for each in old.received if each["type"] == "snapshot" for seat in each["seats"]}
    assert shown - {None} == set(flags(old)) == {"star", "disc", "peak", "cross", "diamond", "bars"}


async def test_an_older_client_gets_back_to_its_running_game_but_no_watcher_changes_a_flag(server):
    ada, bob = await talking_table(server, 2, game="cubes", start=False)
    table = ada.table
    await ada.ok("pick_flag", table=table, flag="tower")
    await ada.ok("start", table=table)
    assert (await (await talker(server, features=[])).refused("join", table=table))["code"] == "needs_update"
    old = await joined(server, table, token=bob.token, features=[])
    assert (flags(old), old.snapshot.get("unrated")) == (["star", "disc"], None)


async def test_a_table_that_plays_on_keeps_its_flags_unless_an_older_client_comes(server):
    ada = await talker(server, flag="moon")
    first = (await ada.ok("create", game="cubes", seats=["me", "me"]))["table"]
    await ada.ok("start", table=first)
    await ada.ok("act", table=first, intent={"type": "resign"}, seat=0)
    table = (await ada.ok("play_on", table=first, step=0, seats=["me", "open"]))["table"]
    assert (await ada.refused("pick_flag", table=table, flag="peak"))["key"] == "flags_are_inherited"
    old = await joined(server, table, features=[])
    await ada.ok("start", table=table)
    await old.until(lambda now: now["status"] == "playing")
    assert flags(old) == ["disc", "star"]
