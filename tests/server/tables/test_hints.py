import pytest

from boardroom_protocol.words import Text, render


@pytest.mark.parametrize("game", ["conquest", "cubes"])
async def test_a_hint_is_a_legal_move_for_the_asker_alone_and_marks_the_game(server, game):
    wires = await server.table(["me", "open"], game=game, terms={"hints": True})
    (seat,) = wires[0].snapshot["waiting_on"]
    asker, other = wires[seat], wires[1 - seat]
    assert (await other.refused("get_hint", table=other.table))["code"] == "not_your_turn"
    assert (await other.refused("get_hint", table=other.table, seat=seat))["code"] == "not_your_seat"
    assert "hinted" not in other.snapshot

    answer = await asker.ok("get_hint", table=asker.table)
    hint, sentence = answer["hint"], render(Text(**answer["hint_text"]))
    assert sentence.startswith(f"Master would play {hint['pile']}" if game == "cubes" else "Master would place ")
    await asker.act(hint)
    assert (await other.until(lambda now: now["events"] and "hinted" in now))["hinted"] == [seat]
    assert not any("hint" in message for message in other.received)


async def test_a_table_allows_hints_from_its_start_or_never(server):
    (ada,) = await server.table(["me", "me"], game="cubes")
    assert (await ada.refused("get_hint", table=ada.table))["code"] == "no_hints"
    assert (await ada.refused("set_terms", table=ada.table, terms={"hints": True}))["code"] == "already_started"
