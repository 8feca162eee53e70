from tests.support.conquest import C
from tests.support.fixed_position import FixedPosition

HELD = {"Peru": (0, 9), "Brazil": (1, 5), "Japan": (2, 1)}


async def test_k28_an_unseen_defender_is_not_named_and_the_end_opens_the_history(serve):
    server = await serve(game=FixedPosition(HELD))
    ada, bob, cy = await server.table(["me", "open", "open"], options={"fog": True}, terms={"clock": 600})
    asked = await ada.act({"type": "attack", "source": C["Peru"], "target": C["Brazil"], "armies": 3})
    far = await cy.until(lambda now: now["seq"] == asked["seq"])
    assert (asked["waiting_on"], far["waiting_on"], "seconds_left" in far) == ([1], [0], False)

    await bob.act({"type": "defend", "armies": 2})
    assert "rolled" not in str(await cy.ok("get_history", table=cy.table))
    for wire in (ada, bob, cy):
        await wire.act({"type": "end_now"})
    assert "rolled" in str(await cy.ok("get_history", table=cy.table))


async def test_f7_a_watcher_cannot_tell_an_unseen_conquest_from_a_loss(serve):
    async def watched(faces):
        game = FixedPosition({"Peru": (0, 9), "Brazil": (1, 1)})
        server = await serve(game=game)
        ada, _ = await server.table(["me", "open"], options={"fog": True}, terms={"clock": 600})
        wes = await server.player("Wes")
        await wes.ok("join", table=ada.table)
        game.dice.faces = list(faces)
        seq = (await ada.act({"type": "attack", "source": C["Peru"], "target": C["Brazil"], "armies": 1}))["seq"]
        seen = await wes.until(lambda now: now["seq"] == seq)
        return ada.snapshot["view"]["phase"], {
            key: seen[key] for key in seen.keys() - {"table", "creator", "seats", "chance"}
        }

    (won, seen), (lost, seen_too) = await watched([6, 1]), await watched([1, 6])
    assert (won, lost, seen) == ("occupy", "attack", seen_too)
