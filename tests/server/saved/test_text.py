"""No string of a saved file reaches a client with a control character in it."""

import base64
from pathlib import Path

import msgpack
import pytest

from boardroom_server.saved.shapes import BadFile
from tests.support.saved import checked, lines_of, open_on, packed

SAMPLES = Path(__file__).parents[2] / "samples"
CONTROLS = "\x1b\x00\x7f\x9b\u202e\n"


def sample(name):
    return lines_of((SAMPLES / f"game-v1-{name}.boardroom").read_bytes())


def soiled(value):
    if isinstance(value, dict):
        return {key + CONTROLS: soiled(each) for key, each in value.items()}
    if isinstance(value, list):
        return [soiled(each) for each in value]
    return value + CONTROLS if isinstance(value, str) else value


async def shown(server, lines, steps=(0, 1, 4)):
    wire, table = await server.player(), await open_on(server, packed(lines))
    answers = [(await wire.ok("get_frame", table=table, step=step, seat=0))["frame"] for step in steps]
    return [answer | {"table": None} for answer in answers]


@pytest.mark.parametrize("name", ["conquest", "cubes", "views"])
async def test_a_file_with_control_characters_in_its_strings_replays_like_the_clean_one(server, name):
    lines = sample(name)
    for line in lines:
        line |= {key: soiled(line[key]) for key in line.keys() & {"options", "intent", "events"}}
        for seat in (*line.get("seats", ()), *line.get("then_seats", ())):
            seat |= {key: soiled(each) for key, each in seat.items()}
        for seen in line.get("views", ()):
            seen |= {key: soiled(each) for key, each in seen.items()}
    assert await shown(server, lines) == await shown(server, sample(name))


@pytest.mark.parametrize(
    ("names", "right"),
    [(("Ann", "Ann\ufe00"), ["Ann", "Ann\ufe00 2"]), (("\ufe00", "A\x1b[2Jnn"), ["Player", "A[2Jnn"])],
)
async def test_names_that_look_alike_or_show_as_nothing_are_told_apart(server, names, right):
    lines = sample("cubes")
    for seat, name in zip(lines[0]["seats"], names, strict=True):
        seat["name"] = name
    lines[1]["seats"] = lines[2]["then_seats"] = lines[0]["seats"]
    for frame in await shown(server, lines):
        assert [seat["name"] for seat in frame["seats"]] == right


@pytest.mark.parametrize(
    ("part", "key"), [(None, "name"), ("continents", "name"), ("countries", "name"), ("countries", "short_name")]
)
def test_a_map_with_a_control_character_in_a_name_is_refused(part, key):
    lines = sample("conquest")
    game_map = msgpack.unpackb(base64.b64decode(lines[0]["attachments"]["map"]))
    (game_map[part][0] if part else game_map)[key] += "\x1b"
    lines[0]["attachments"]["map"] = base64.b64encode(msgpack.packb(game_map)).decode()
    with pytest.raises(BadFile, match="a name has a control character"):
        checked(packed(lines))
