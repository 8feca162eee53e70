import json
from pathlib import Path

import msgspec
from jsonschema import Draft202012Validator

from boardroom_protocol.schema import wire_schema

PUBLISHED = json.loads((Path(__file__).parents[2] / "protocol/schema/v1.json").read_text())


def validator(name):
    return Draft202012Validator({"$defs": PUBLISHED["$defs"], "$ref": f"#/$defs/{name}"})


def test_the_published_schema_is_in_step():
    assert json.loads(json.dumps(wire_schema())) == PUBLISHED, "Run: make schema"


async def test_a_real_conversation_fits_the_published_schema(server):
    (ada,) = await server.table(["me", "bot:master"])
    await ada.ok("get_attachment", table=ada.table, digest=ada.snapshot["attachments"]["map"])
    await ada.refused("start", table=ada.table)
    await ada.play_to_the_end()

    snapshots = [message for message in ada.received if message["type"] == "snapshot"][::5]
    for message in ada.sent[::3]:
        validator("client_message").validate(message)
        if message["type"] == "act":
            validator("conquest_intent").validate(message["intent"])
    for message in ada.received[:30]:
        validator("server_message").validate(json.loads(msgspec.json.encode(message)))
    for snapshot in snapshots:
        validator("conquest_view").validate(snapshot["view"])
        for event in snapshot["events"][:3]:
            validator("conquest_event").validate(event)
    assert not validator("client_message").is_valid({"type": "join", "id": "1"})
