from tests.support.conquest import C
from tests.support.staged import Staged

HELD = {"Peru": (0, 9), "Brazil": (1, 5), "Japan": (2, 1)}


async def test_k28_an_unseen_defender_is_not_named_and_the_end_opens_the_history(serve):
    server = await serve(game=Staged(HELD))
    ada, bob, cy = await server.table(["me", "open", "open"], options={"fog": True}, terms={"clock": 600})
    asked = await ada.act({"type": "attack", "source": C["Peru"], "target": C["Brazil"], "armies": 3})
    far = await cy.until(lambda now: now["seq"] == asked["seq"])
    assert (asked["waiting_on"], far["waiting_on"], "seconds_left" in far) == ([1], [0], False)

    await bob.act({"type": "defend", "armies": 2})
    assert "rolled" not in str(await cy.ok("get_history", table=cy.table))
    for wire in (ada, bob, cy):
        await wire.act({"type": "end_now"})
    assert "rolled" in str(await cy.ok("get_history", table=cy.table))
