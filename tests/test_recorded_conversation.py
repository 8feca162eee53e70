"""What a program said to version 1 must go on getting the same answers. Never change the sample; add another."""

import json
import secrets
from pathlib import Path
from types import SimpleNamespace

from tests.support.wire_client import WireClient

SAMPLE = Path(__file__).parent / "samples" / "conversation-v1.jsonl"
# The server makes these up, so the recorded ones are mapped to those of this run.
MINTED = ("server", "player", "token", "table")
MAY_CHANGE = ("message", "stage", "features", "games", "attachments", "changed", "seconds_left")


def assert_within(recorded, found, minted, path):
    """Fields may have been added."""
    if isinstance(recorded, dict):
        assert recorded.keys() <= found.keys(), path
        for key in recorded.keys() - MAY_CHANGE:
            if key in MINTED:
                minted.setdefault(recorded[key], found[key])
            assert_within(recorded[key], found[key], minted, f"{path}.{key}")
    elif isinstance(recorded, list):
        assert len(recorded) == len(found), path
        for old, new in zip(recorded, found, strict=True):
            assert_within(old, new, minted, path)
    else:
        assert minted.get(recorded, recorded) == found, path


async def test_a_conversation_of_version_1_gets_the_same_answers(server, monkeypatch):
    fixed_seed = SimpleNamespace(token_bytes=bytes, token_hex=secrets.token_hex)
    monkeypatch.setattr("boardroom_server.dispatch.table_creation.secrets", fixed_seed)
    wires, minted = {}, {}
    for number, line in enumerate(map(json.loads, SAMPLE.read_text("utf-8").splitlines()), start=1):
        wire = wires.get(line["who"]) or wires.setdefault(line["who"], await WireClient.open(server.port))
        if request := line.get("sends"):
            fields = {key: minted.get(value, value) if key in MINTED else value for key, value in request.items()}
            await wire.send(fields.pop("type"), **fields)
        else:
            assert_within(line["gets"], await wire.next(line["gets"]["type"]), minted, f"line {number}")
    assert len(minted) > 4
    for wire in wires.values():
        wire.cut()
