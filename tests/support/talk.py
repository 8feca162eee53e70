"""Tables of wires that can show all of the table talk."""

FEATURES = ["teams", "eight_seats", "house_rules", "table_talk"]


async def talker(server, name="Ada", token=None, **fields):
    return await server.player(name, token, **{"features": FEATURES, "company": True} | fields)


async def talking_table(server, count, *, game="conquest", start=True, bots=0, **create):
    wires = [await talker(server, f"P{number}") for number in range(count)]
    seats = ["me"] + ["open"] * (count - 1) + ["bot:beginner"] * bots
    table = (await wires[0].ok("create", game=game, seats=seats, **create))["table"]
    for wire in wires[1:]:
        await wire.ok("join", table=table)
    if start:
        await wires[0].ok("start", table=table)
    await drained(*wires)
    return wires


async def joined(server, table, name="Eve", token=None, **fields):
    wire = await talker(server, name, token, **fields)
    await wire.ok("join", table=table)
    await wire.until()
    return wire


async def drained(*wires):
    """All that the server has sent them so far has been received."""
    for wire in wires:
        await wire.ok("ping")


def id_of(wire):
    return wire.welcome["player"]


def heard(wire, kind="private_chat"):
    return [line["text"] for message in wire.received if message["type"] == kind for line in message["lines"]]
