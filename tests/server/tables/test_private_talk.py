"""Team chat, private messages and pointing, and who must never learn of them."""

import gzip
import logging

from boardroom_server.limits import Limits
from boardroom_server.store import private_chat
from tests.server.tables.test_nodes import nodes  # noqa: F401
from tests.support.talk import drained, heard, id_of, joined, talker, talking_table

TEAMS = {"teams": [1, 2, 1, 2], "fog": True}


def kinds(wire, since=0):
    return {message["type"] for message in wire.received[since:]} - {"ok", "presence"}


async def test_a_private_word_reaches_its_hearers_and_leaves_no_trace_for_anyone_else(server, caplog):
    caplog.set_level(logging.DEBUG, "boardroom_server")
    ada, bob, cy, dee = await talking_table(server, 4, options=TEAMS)
    table, seq = ada.table, ada.snapshot["seq"]
    eve = await joined(server, table)
    assert (ada.snapshot["offers"]["say_to_team"], ada.snapshot["offers"]["say_to_player"]) == (True, [1, 2, 3])
    await ada.ok("say", table=table, text="one")
    await drained(dee, eve)
    marks = len(dee.received), len(eve.received)
    for _ in range(2):
        await ada.ok("say_to_team", id="once", table=table, text="secret plan")
    await ada.ok("say_to_player", table=table, player=id_of(bob), text="secret deal")
    await drained(bob, cy, dee, eve)
    assert [heard(each) for each in (ada, bob, cy)] == [
        ["secret plan", "secret deal"],
        ["secret deal"],
        ["secret plan"],
    ]
    assert kinds(dee, marks[0]) == kinds(eve, marks[1]) == set()
    await ada.ok("say", table=table, text="two")
    assert [(line["number"], line["seq"]) for line in (await dee.next("chat"))["lines"]] == [(2, seq)]

    again = [await joined(server, table, token=each.token) for each in (bob, dee, eve)]
    assert [heard(each) for each in again] == [["secret deal"], [], []]
    digest = (await ada.ok("export", table=table))["digest"]
    packed, size = b"", 1
    while len(packed) < size:
        piece = (await ada.ok("get_attachment", table=table, digest=digest, offset=len(packed)))["piece"]
        packed, size = packed + piece["data"], piece["size"]
    saved = gzip.decompress(packed)
    records = b"".join([record.body async for record in server.journal.scan(table, 0)])
    assert b"secret " not in saved + records + caplog.text.encode()


async def test_watchers_take_no_part_and_the_creator_can_switch_private_messages_off(server):
    ada, bob, cy, _ = await talking_table(server, 4, options=TEAMS)
    table = ada.table
    eve = await joined(server, table)
    for wire, kind, fields in (
        (ada, "say_to_player", {"player": id_of(eve), "text": "x"}),
        (ada, "say_to_player", {"player": id_of(ada), "text": "x"}),
        (eve, "say_to_player", {"player": id_of(ada), "text": "x"}),
        (eve, "say_to_team", {"text": "x"}),
        (eve, "point", {"place": 0}),
    ):
        assert (await wire.refused(kind, table=table, **fields))["code"] == "not_your_seat"
    assert (await ada.refused("say_to_team", table=table, text=" "))["code"] == "bad_text"
    assert (await bob.refused("set_terms", table=table, terms={"private_messages": False}))["code"] == "not_creator"
    await ada.ok("set_terms", table=table, terms={"private_messages": False})
    assert (await bob.next("notice"))["key"] == "private_is_off"
    assert "say_to_player" not in bob.snapshot["offers"]
    assert (await ada.refused("say_to_player", table=table, player=id_of(bob), text="x"))["key"] == "private_is_off"
    await ada.ok("say_to_team", table=table, text="still on")
    await cy.next("private_chat")


async def test_lines_stay_with_the_player_when_a_seat_changes_hands(server):
    ada, _, cy, _ = await talking_table(server, 4, options=TEAMS)
    table = ada.table
    await ada.ok("say_to_team", table=table, text="before")
    await server.loses(cy)
    await server.skip(10)
    await ada.until(lambda now: now["seats"][2]["control"] == "absent")
    eve = await joined(server, table)
    await eve.ok("ask_for_seat", table=table, seat=2)
    await ada.ok("give_seat", table=table, player=id_of(eve), seat=2)
    await ada.ok("say_to_team", table=table, text="after")
    await ada.refused("say_to_player", table=table, player=id_of(cy), text="x")
    assert heard(await joined(server, table, token=eve.token)) == ["after"]
    assert heard(await joined(server, table, token=cy.token)) == ["before"]


async def test_no_team_chat_before_the_start_or_at_a_screen_that_rivals_share(server):
    ada, bob = await talker(server), await talker(server, "Bob")
    seats = ["me", "me", "open", "bot:beginner"]
    table = (await ada.ok("create", game="conquest", seats=seats, options=TEAMS))["table"]
    await bob.ok("join", table=table)
    await bob.refused("say_to_team", table=table, text="x")
    await ada.ok("start", table=table)
    for wire in (ada, bob):
        assert (await wire.refused("say_to_team", table=table, text="x"))["key"] == "no_team_to_tell"


async def test_a_rematch_has_none_of_it_and_deleting_the_table_deletes_it(server):
    ada, bob = await talking_table(server, 2, game="cubes")
    table = ada.table
    await ada.ok("say_to_player", table=table, player=id_of(bob), text="psst")
    assert (await ada.refused("point", table=table, place=0))["key"] == "no_such_place"
    await ada.act({"type": "resign"})
    rematch = (await ada.ok("rematch", table=table))["table"]
    assert heard(await joined(server, rematch, token=bob.token)) == []
    assert await server.store.private_chat.last_number(table) == 1
    await server.store.deletions.delete_and_note(table)
    assert await server.store.private_chat.last_number(table) == 0


async def test_what_others_say_never_pushes_ones_own_lines_out(server, monkeypatch):
    monkeypatch.setattr(private_chat, "LINES_KEPT", 2)
    ada, bob, cy = await talking_table(server, 3)
    for text, to in zip("abcd", (bob, cy, cy, cy), strict=True):
        await ada.ok("say_to_player", table=ada.table, player=id_of(to), text=text)
    assert [heard(await joined(server, ada.table, token=each.token)) for each in (bob, cy)] == [["a"], ["c", "d"]]


async def test_the_sender_learns_that_an_older_client_would_not_show_it(server):
    ada, bob = await talking_table(server, 2)
    old = await joined(server, ada.table, token=bob.token, features=[])
    refusal = await ada.refused("say_to_player", table=ada.table, player=id_of(bob), text="x")
    await drained(old)
    assert (refusal["code"], heard(old), heard(old, "chat")) == ("needs_update", [], [])


async def test_pointing_is_for_the_team_or_for_all_and_is_limited(serve):
    server = await serve(limits=Limits(points_a_minute=12, chat_lines_a_minute=1))
    wires = ada, bob, *_ = await talking_table(server, 4, options=TEAMS)
    table = ada.table
    wires.append(await joined(server, table))
    await ada.ok("point", table=table, place=3, team=True)
    await ada.ok("point", table=table, place=41)
    assert (await ada.refused("point", table=table, place=42))["key"] == "no_such_place"
    assert (await ada.refused("point", table=table, place=0))["key"] == "points_too_fast"
    await drained(*wires)
    seen = [[each["place"] for each in wire.received if each["type"] == "pointed"] for wire in wires]
    assert seen == [[3, 41], [41], [3, 41], [41], [41]]
    await bob.ok("say", table=table, text="x")
    assert (await bob.refused("say_to_team", table=table, text="x"))["code"] == "rate_limited"


async def test_talk_and_pauses_cross_nodes_to_the_right_people_only(nodes):  # noqa: F811
    ada, *others = await talking_table(nodes[0], 4, options=TEAMS, terms={"clock": 60})
    table = ada.table
    bob, cy, dee = [await joined(nodes[1], table, token=each.token) for each in others]
    await ada.ok("say_to_team", table=table, text="there")
    await cy.ok("say_to_team", table=table, text="and back")
    await ada.ok("point", table=table, place=3, team=True)
    await ada.ok("point", table=table, place=4)
    for wire in (cy, bob):
        while not any(each["type"] == "pointed" and each["place"] == 4 for each in wire.received):
            await wire.receive()
    while len(heard(ada)) < 2:
        await ada.receive()
    assert heard(ada) == heard(cy) == ["there", "and back"]
    assert (heard(bob), [each["place"] for each in bob.received if each["type"] == "pointed"]) == ([], [4])
    while not any(each.get("team") for each in cy.received):
        await cy.receive()

    for wire in (bob, ada, cy, dee):
        await wire.ok("ask_for_pause", table=table)
    await ada.until(lambda now: now.get("pause", {}).get("is_on"))
    for node in nodes:
        await node.skip(601)
    over = await dee.until(lambda now: now["seq"] > ada.snapshot["seq"])
    assert ("pause" in over, [seat.get("stand_in") for seat in over["seats"]]) == (False, [None] * 4)


async def test_a_damaged_private_line_is_left_out(server):
    ada, bob = await talking_table(server, 2, game="cubes")
    for text in ("lost", "kept"):
        await ada.ok("say_to_player", table=ada.table, player=id_of(bob), text=text)
    await server.store.database.write([("UPDATE private_chat SET line = ? WHERE number = 1", (b"\xc1",))])
    assert heard(await joined(server, ada.table, token=bob.token)) == ["kept"]
