import asyncio
import hashlib
import hmac

import msgpack

from boardroom_server.games.catalogue import GAMES
from boardroom_server.model.loading import load
from boardroom_server.tables.timeouts import Timing
from tests.support.conquest import C
from tests.support.fixed_position import FixedPosition

FRONT = {"Peru": (0, 9), "Brazil": (1, 5)}
ATTACK = {"type": "attack", "source": C["Peru"], "target": C["Brazil"], "armies": 3}
PLACE = {"type": "place", "country": C["Peru"]}


async def to_the_vote(wires):
    async def place(wire):
        while (await wire.until_up())["view"]["phase"] == "place":
            await wire.act(
                {"type": "next_player" if "next_player" in wire.snapshot["view"]["offers"] else "place_for_me"}
            )

    await asyncio.gather(*map(place, wires))


async def test_an_illegal_intent_names_its_cause_and_changes_nothing(serve):
    ada, bob = await (await serve(game=FixedPosition(FRONT))).table(["me", "open"])
    before = ada.snapshot
    for wire, intent, code, cause in [
        (bob, {"type": "end_turn"}, "not_your_turn", "Wait for P0"),
        (ada, PLACE, "wrong_phase", "attack, move or end the turn"),
        (ada, ATTACK | {"target": C["Japan"]}, "illegal_move", "does not border on Japan"),
        (ada, ATTACK | {"armies": -1}, "malformed", "$.armies"),
        (ada, {"type": "nuke"}, "unknown_intent", "nuke"),
    ]:
        refused = await wire.refused("act", table=ada.table, intent=intent)
        assert refused["code"] == code
        assert cause in refused["message"]

    await ada.ok("join", table=ada.table)
    assert {"log": []} | await ada.receive() == before | {"events": [], "log": []}


async def test_quick_clicks_share_a_prompt_and_an_old_prompt_is_stale(serve):
    ada, _ = await (await serve(game=FixedPosition(FRONT, grants=(3, 3)))).table(["me", "open"])
    prompt = ada.snapshot["prompt"]
    for number, intent in enumerate([PLACE] * 3 + [{"type": "next_player"}] * 2):
        await ada.send("act", id=str(number), table=ada.table, intent=intent, prompt=prompt)
    answers = [await ada.answer(str(number)) for number in range(5)]
    assert [answer.get("code") for answer in answers] == [None] * 4 + ["stale"]
    assert ada.snapshot["view"]["armies"][C["Peru"]] == 12


async def test_f5_six_players_vote_at_once_and_all_votes_count(server):
    wires = await server.table(["me"] + ["open"] * 5)
    await to_the_vote(wires)
    vote = {
        "table": wires[0].table,
        "prompt": wires[0].snapshot["prompt"],
        "intent": {"type": "vote", "choice": "go_on"},
    }
    answers = await asyncio.gather(*(wire.ok("act", **vote) for wire in wires))

    assert len({answer["seq"] for answer in answers}) == 6
    await wires[0].until(lambda snapshot: snapshot["view"]["phase"] == "attack")
    seen = [event for message in wires[0].received for event in message.get("events", [])]
    assert sorted(event["seat"] for event in seen if event["type"] == "voted") == list(range(6))


async def test_k4_silence_goes_on_when_the_patience_runs_out(serve):
    wires = await (await serve(game=FixedPosition(FRONT, grants=(3, 3), patience=0.2))).table(["me", "open"])
    await to_the_vote(wires)
    assert 0 <= wires[0].snapshot["seconds_left"] <= 0.2
    assert (await wires[0].until(lambda snapshot: snapshot["view"]["phase"] == "attack"))["waiting_on"] == [0]


async def test_k8_a_defender_who_is_gone_uses_the_most_and_gets_the_seat_back(serve):
    server = await serve(game=FixedPosition(FRONT), timing=Timing(absent_after=0.05))
    ada, bob = await server.table(["me", "open"])
    assert (await ada.act(ATTACK))["waiting_on"] == [1]
    bob.cut()

    rolled = await ada.until(lambda snapshot: snapshot["waiting_on"] == [0])
    assert (rolled["seats"][1]["control"], len(rolled["events"][0]["defence"])) == ("absent", 2)
    again = await server.player("P1", bob.token)
    page = (await again.ok("get_history", table=ada.table))["history"]
    assert page["records"][-1]["events"] == rolled["events"]
    await again.ok("join", table=ada.table)
    assert ((await again.until())["you"], again.snapshot["seats"][1]["control"]) == ([1], "person")


async def test_k13_after_resigning_a_player_watches_and_can_skip_to_the_end(server):
    (ada,) = await server.table(["me", "bot:master", "bot:master"], pace="slow")
    resigned = await ada.act({"type": "resign"})
    assert (resigned["you"], resigned["view"]["only_bots_left"]) == ([], True)
    await ada.ok("set_pace", table=ada.table, pace="instant")
    assert 0 not in (await ada.until(lambda snapshot: snapshot["status"] == "finished"))["view"]["result"]["winners"]


async def test_a_players_ticks_reach_nobody_else(server):
    ada, bob = await server.table(["me", "open"])
    seq = (await ada.act({"type": "prefer", "always_most": True}))["seq"]
    await bob.until(lambda snapshot: snapshot["seq"] == seq)
    await bob.ok("get_history", table=bob.table)
    assert [event["type"] for event in ada.snapshot["events"]] == ["preferred"]
    assert b"preferred" not in msgpack.packb(bob.received)


async def test_the_map_comes_in_pieces_that_match_its_digest(server):
    (ada,) = await server.table(["me", "me"], start=False)
    digest, data, size = ada.snapshot["attachments"]["map"], b"", 1
    while len(data) < size:
        piece = (await ada.ok("get_attachment", table=ada.table, digest=digest, offset=len(data)))["piece"]
        data, size = data + piece["data"], piece["size"]
    assert hashlib.sha256(data).hexdigest() == digest
    assert len(msgpack.unpackb(data)["countries"]) == 42
    assert (await ada.refused("get_attachment", table=ada.table, digest="00"))["code"] == "unknown_attachment"


async def test_the_journal_rebuilds_every_position_and_history_pages_hold_every_event(server):
    (ada,) = await server.table(["me", "bot:master", "bot:master", "bot:master"])
    await ada.play_to_the_end()
    live = {message["seq"]: message for message in ada.received if message["type"] == "snapshot"}

    async for state, _ in load(server.journal, GAMES, ada.table):
        assert list(state.position.armies) == live[state.seq]["view"]["armies"]
    assert state == server.router.table_cache.tables[ada.table].state

    records, page = [], {"more": True, "records": [{"seq": state.seq + 1}]}
    while page["more"]:
        page = (await ada.ok("get_history", table=ada.table, before=page["records"][0]["seq"]))["history"]
        records = page["records"] + records
    told = ("seq", "events", "log")
    assert records == [{key: now[key] for key in told if key in now} for now in live.values() if now["events"]]


async def test_the_deal_and_every_die_can_be_checked_once_the_seed_is_revealed(server):
    (ada,) = await server.table(["me", "bot:master"], start=False)
    promised = ada.snapshot["chance"]["hash"]
    await ada.ok("add_entropy", table=ada.table, entropy="c0ffee")
    await ada.ok("start", table=ada.table)
    assert (await ada.refused("add_entropy", table=ada.table, entropy="00"))["code"] == "already_started"
    await ada.play_to_the_end()

    chance = ada.snapshot["chance"]
    seed = bytes.fromhex(chance["seed"])
    assert (hashlib.sha256(seed).hexdigest(), chance["entropy"]) == (promised, ["c0ffee"])
    before_the_end = msgpack.packb(ada.received[:-1])
    assert seed not in before_the_end
    assert chance["seed"].encode() not in before_the_end

    mixed, counter = hashlib.sha256(b"c0ffee").digest(), iter(range(10**6))

    def below(bound):
        digest = hmac.digest(seed, mixed + next(counter).to_bytes(8, "big"), "sha256")
        return int.from_bytes(digest[:8], "big") % bound

    dealt, *later = (event for message in ada.received for event in message.get("events", []))
    assert dealt["first"] == below(2)
    deck = list(range(42))
    for last in range(41, 0, -1):
        other = below(last + 1)
        deck[last], deck[other] = deck[other], deck[last]
    assert [dealt["owners"][country] for country in deck] == [(dealt["first"] - n) % 2 for n in range(1, 43)]
    rolls = [event[side] for event in later if event["type"] == "rolled" for side in ("attack", "defence")]
    assert len(rolls) > 20
    assert rolls == [sorted((below(6) + 1 for _ in dice), reverse=True) for dice in rolls]


async def test_a_table_pauses_and_leaves_memory_when_its_people_have_left(server):
    (ada,) = await server.table(["me", "bot:master", "bot:master"])
    await ada.ok("leave", table=ada.table)
    assert not server.router.table_cache.tables
    await ada.ok("join", table=ada.table)
    await ada.receive()
    assert (await ada.until_up())["view"]["offers"]["place"]


async def test_a_watcher_alone_does_not_keep_the_bots_playing(server):
    (ada,) = await server.table(["me", "bot:master", "bot:master"], pace="slow")
    watcher = await server.player("Wes")
    await watcher.ok("join", table=ada.table)
    scheduler = server.router.table_cache.tables[ada.table].scheduler
    await ada.ok("leave", table=ada.table)
    assert scheduler._jobs(scheduler._table.state)
    assert scheduler._timer is None
