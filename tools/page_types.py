"""Prints the wire's types for the page, from the published schema. `make lint-page` runs it."""

import json
import re
from pathlib import Path

SCHEMA = Path(__file__).parent.parent / "protocol" / "schema" / "v1.json"
SIMPLE = {"string": "string", "integer": "number", "number": "number", "boolean": "boolean", "null": "null"}


def type_name(key: str) -> str:
    """`cubes_view` and `boardroom_protocol.cubes.views.View` are both `CubesView`."""
    key = re.sub(r"boardroom_protocol\.(\w+)\.(\w+\.)?", r"\1_", key.removeprefix("#/$defs/"))
    return "".join(word[0].upper() + word[1:] for word in re.findall("[A-Za-z0-9]+", key))


def written(schema: dict) -> str:
    match schema:
        case {"$ref": key}:
            return type_name(key)
        case {"anyOf": choices}:
            return " | ".join(map(written, choices))
        case {"enum": values}:
            return " | ".join(map(json.dumps, values))
        case {"prefixItems": items}:
            return f"[{', '.join(map(written, items))}]"
        case {"type": "array"}:
            return f"Array<{written(schema.get('items', {}))}>"
        case {"properties": fields, "required": required}:
            lines = (f"  {name}{'?' * (name not in required)}: {written(field)};\n" for name, field in fields.items())
            return f"{{\n{''.join(lines)}}}"
        case {"type": "object"}:
            return f"Record<string, {written(schema.get('additionalProperties', {}))}>"
        case {"type": simple}:
            return SIMPLE[simple]
    return "any"


if __name__ == "__main__":
    for key, schema in json.loads(SCHEMA.read_text())["$defs"].items():
        name, body = type_name(key), written(schema)
        if name != body:
            print(f"export type {'WireMap' if name == 'Map' else name} = {body};")
