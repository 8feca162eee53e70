"""What a snapshot says of the table itself, so that no client has to work it out."""

import random

import pytest

from tests.support.cubes import DRAW
from tests.support.ratings import RESIGN, look


def requests_of(snapshot, player):
    """Each request about the table, and whether it is on offer."""
    offers = snapshot.get("offers", {})
    yield "export", {}, "export" in offers
    yield "start", {}, "start" in offers
    yield "rematch", {}, "rematch" in offers
    for number, seat in enumerate(snapshot["seats"]):
        yield (
            "ask_for_seat",
            {"seat": number},
            number in [*offers.get("ask_for_seat", ()), *offers.get("ask_for_own_seat", ())],
        )
        if "motion" not in snapshot:
            yield "hand_over", {"seat": number}, number in offers.get("hand_over", ())
        if "player" in seat:
            yield "remove_guest", {"player": seat["player"]}, number in offers.get("remove", ())


async def test_a_request_about_the_table_is_accepted_exactly_when_it_is_on_offer(server):
    accepted = set()
    for seed in range(25):
        luck, removed = random.Random(seed), set()
        seats = luck.choice([["me", "open", "open", "bot:beginner"], ["open", "open", "bot:beginner"], ["me", "open"]])
        wires = await server.table(seats, start=luck.random() < 0.8, pace="slow", terms={"grace": None})
        wires.append(await server.player("Watcher"))
        wires[-1].snapshot = wires[0].snapshot
        for _ in range(25):
            wire = luck.choice([each for each in wires if each.welcome["player"] not in removed])
            snapshot = await look(wire)
            if luck.random() < 0.06:
                await wire.ask("act", table=wire.table, intent=RESIGN)
                continue
            kind, fields, is_offered = luck.choice(list(requests_of(snapshot, wire.welcome["player"])))
            if fields.get("player") in removed:
                continue
            answer = await wire.ask(kind, table=wire.table, **fields)
            is_taken = answer["type"] == "ok" or "a moment" in answer["message"]
            if (await look(wire))["waiting_on"] == snapshot["waiting_on"] or kind != "hand_over":
                assert is_taken == is_offered, (seed, kind, answer)
            accepted |= {kind} if is_taken else set()
            removed |= {fields["player"]} if is_taken and kind == "remove_guest" else set()
    assert len(accepted) == 6


async def test_the_offers_say_what_is_at_stake(server):
    ada, bob = await server.table(["me", "open"], game="cubes", terms={"hints": True})
    stakes = {"export": True, "can_gain": True, "can_lose": True}
    hosts = {"remove": [1], "remove_watchers": True, "replaced_by_bot": [1]}
    assert (ada.snapshot["offers"], bob.snapshot["offers"]) == (
        stakes | hosts | {"hint": True, "say_to_player": [1]},
        stakes | {"hand_over": [0], "say_to_player": [0]},
    )
    await bob.ok("export", table=bob.table)
    assert (await look(bob))["offers"] == {"export": True, "can_lose": True, "hand_over": [0], "say_to_player": [0]}


async def test_a_table_that_is_to_start_when_ready_waits_for_every_seat_and_everyones_entropy(server):
    ada, bob = await server.player("Ada"), await server.player("Bob")
    table = (await ada.ok("create", game="conquest", seats=["me", "open", "bot:beginner"]))["table"]
    for wire, kind, fields in (
        (ada, "start", {"when_ready": True}),
        (ada, "add_entropy", {"entropy": "01"}),
        (ada, "add_entropy", {"entropy": "02"}),
        (bob, "join", {}),
    ):
        await wire.ok(kind, table=table, **fields)
        await wire.ok("list_tables")
    assert ((await look(bob))["status"], bob.snapshot["starts_when_ready"]) == ("waiting", True)
    await bob.ok("add_entropy", table=table, entropy="03")
    assert (await ada.until(lambda now: now["status"] == "playing"))["chance"]["entropy"] == ["01", "02", "03"]


@pytest.mark.parametrize(("moves", "result"), [(DRAW, ([0, 1], True)), ("a1 b1 a1 b1 a1 b1 a1", ([0], None))])
async def test_a_result_names_its_winners_and_says_whether_it_is_a_draw(server, moves, result):
    (ada,) = await server.table(["me", "me"], game="cubes")
    for pile in moves.split():
        await ada.act({"type": "drop", "pile": pile})
    (row,) = (await ada.ok("list_tables", finished=True))["tables"]
    assert [(each["winners"], each.get("draw")) for each in (ada.snapshot, row)] == [result] * 2
