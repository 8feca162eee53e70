"""Ratings as a player asks for them."""

RESIGN = {"type": "resign"}


async def board(wire):
    return (await wire.ok("get_ratings", game=wire.snapshot["game"], table=wire.table))["ratings"]


async def own(wire):
    return next((row for row in (await board(wire))["standings"] if row.get("player") == wire.welcome["player"]), None)


async def gain(wire):
    """What the wire's table did to its player's rating. None if it did not count."""
    change = (await board(wire)).get("change")
    return change and change["after"] - change["before"]


async def look(wire):
    """The table as it is now."""
    await wire.ok("join", table=wire.table)
    return await wire.next("snapshot")
