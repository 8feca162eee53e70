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


def losses(old, new, path):
    """What the old schema has, and the new one lacks. The order of choices and the wording do not matter."""
    if isinstance(old, dict) and isinstance(new, dict):
        for key in old.keys() - ({"description", "title"} if not path.endswith("properties") else set()):
            yield from losses(old[key], new.get(key, "nothing"), f"{path}/{key}")
    elif isinstance(old, list) and isinstance(new, list):
        yield from (f"{path}: {each}" for each in old if all(any(losses(each, other, path)) for other in new))
    elif old != new:
        yield path


def test_all_of_the_first_releases_wire_is_still_there_and_no_request_needs_more():
    released = json.loads((Path(__file__).parents[1] / "samples/schema-v1.json").read_text())["$defs"]
    assert list(losses(released, PUBLISHED["$defs"], "")) == []
    for group in ("client_message", "conquest_intent", "cubes_intent"):
        for name in (choice["$ref"].rpartition("/")[2] for choice in released[group]["anyOf"]):
            assert set(PUBLISHED["$defs"][name]["required"]) <= set(released[name]["required"]), name


def test_a_renamed_field_or_a_dropped_choice_counts_as_a_loss():
    old = {"properties": {"title": {"enum": ["a", "b"]}, "seq": {}}}
    new = {"properties": {"title": {"enum": ["c", "a"]}, "number": {}}}
    assert sorted(losses(old, new, "")) == ["/properties/seq", "/properties/title/enum: b"]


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
