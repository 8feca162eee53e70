"""Prints the JSON Schema of the wire. `make schema` stores it, and a test keeps the stored copy in step."""

import json
import operator
from functools import reduce
from typing import Any

import msgspec

from boardroom_protocol import PROTOCOL_VERSION, conquest
from boardroom_protocol.answers import Answer
from boardroom_protocol.conquest import events as conquest_events
from boardroom_protocol.conquest import intents as conquest_intents
from boardroom_protocol.conquest import views as conquest_views
from boardroom_protocol.conquest.review import Chances
from boardroom_protocol.conquest.summary import Summary
from boardroom_protocol.cubes import events as cubes_events
from boardroom_protocol.cubes import intents as cubes_intents
from boardroom_protocol.cubes import views as cubes_views
from boardroom_protocol.maps import GameMap
from boardroom_protocol.requests import REQUESTS

_ROOTS: dict[str, Any] = {
    "client_message": reduce(operator.or_, REQUESTS),
    "server_message": Answer,
    "map": GameMap,
    "conquest_options": conquest.Options,
    "conquest_intent": conquest_intents.Intent,
    "conquest_event": conquest_events.Event,
    "conquest_view": conquest_views.View,
    "conquest_summary": Summary,
    "conquest_review": Chances,
    "cubes_intent": cubes_intents.Intent,
    "cubes_event": cubes_events.Event,
    "cubes_view": cubes_views.View,
    "cubes_review": cubes_views.Appraisal,
    "cubes_trial": cubes_views.Trial,
    "cubes_summary": cubes_views.KeptMoves,
}
_JOURNAL_ONLY = ("seen_by", "source_seen_by")


def wire_schema() -> dict[str, Any]:
    roots, parts = msgspec.json.schema_components(_ROOTS.values())
    for part in parts.values():
        for name in _JOURNAL_ONLY:
            part.get("properties", {}).pop(name, None)
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": f"Boardroom wire, version {PROTOCOL_VERSION}",
        "anyOf": [{"$ref": "#/$defs/client_message"}, {"$ref": "#/$defs/server_message"}],
        "$defs": dict(zip(_ROOTS, roots, strict=True)) | parts,
    }


if __name__ == "__main__":
    print(json.dumps(wire_schema(), indent=1))
