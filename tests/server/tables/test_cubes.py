from tests.support.cubes import cubes_bots


def drop(pile):
    return {"type": "drop", "pile": pile}


async def test_seat_0_begins_and_a_take_back_reopens_a_finished_table(server):
    ada, bob = await server.table(["me", "open"], game="cubes")
    assert (ada.snapshot["waiting_on"], ada.snapshot["view"]["moves"]) == ([0], [])
    for number, pile in enumerate(["a1", "a2", "a1", "a2", "a1", "a2", "a1"]):
        ended = await (bob if number % 2 else ada).act(drop(pile))
    assert (ended["status"], ended["waiting_on"]) == ("finished", [])

    await bob.act({"type": "take_back"})
    reopened = await ada.act({"type": "consent", "agree": True})
    assert (reopened["status"], reopened["waiting_on"], len(reopened["view"]["moves"])) == ("playing", [1], 5)
    assert reopened["seq"] > ended["seq"]
    assert (await bob.refused("act", table=bob.table, intent=drop("d4"), prompt=ended["prompt"]))["code"] == "stale"


async def test_c6_after_changing_sides_the_player_has_the_other_seat_also_after_a_reload(serve):
    (ada,) = await (await serve(bots=cubes_bots("Drop('d4')"))).table(["me", "bot:master"], game="cubes")
    await ada.act(drop("a1"))
    await ada.until_up()
    changed = await ada.act({"type": "change_sides"})
    assert (changed["you"], changed["waiting_on"], changed["view"]["moves"]) == ([1], [1], ["a1"])

    await ada.ok("leave", table=ada.table)
    await ada.ok("join", table=ada.table)
    await ada.act(drop("b1"))
    assert (await ada.until_up())["view"]["piles"] == {"a1": [0], "b1": [1], "d4": [0]}


async def test_c9_a_wish_to_take_back_goes_with_whoever_leaves_the_finished_table(server):
    ada, bob = await server.table(["me", "open"], game="cubes")
    await ada.act(drop("a1"))
    await ada.act({"type": "resign"})
    asked = await ada.act({"type": "take_back"})
    await ada.ok("leave", table=ada.table)

    lapsed = await bob.until(lambda snapshot: snapshot["seq"] > asked["seq"])
    assert (lapsed["status"], lapsed["view"]["offers"]) == ("finished", {})
    assert lapsed["events"] == [{"type": "take_back_lapsed"}]
