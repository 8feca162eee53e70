"""A file is read a block at a time, and no line of it can fill the memory."""

import gzip
import hashlib
import json
from pathlib import Path

import pytest

from boardroom_server.saved import reading, writing
from boardroom_server.saved.reading import SavedGame
from boardroom_server.saved.shapes import BadFile, Step
from tests.support.saved import checked, lines_of, packed

SAMPLE = (Path(__file__).parents[2] / "samples/game-v1-cubes.boardroom").read_bytes()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1252"])
@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_late_accents_read_right_wherever_a_block_ends(monkeypatch, encoding, pack):
    lines = lines_of(SAMPLE)
    first, second = lines[0]["seats"]
    for step in lines[-9:]:
        step["then_seats"] = [first | {"name": "Zoë Müller"}, second]
    text = "".join(json.dumps(line, ensure_ascii=False) + "\n" for line in lines)
    text += json.dumps({"sha256": hashlib.sha256(text.encode()).hexdigest()})
    for size in range(128, 328, 4):
        monkeypatch.setattr(reading, "MEGABYTE", size)
        saved = SavedGame(pack(text.replace("\n", "\r\n").encode(encoding)))
        saved.check_unedited()
        assert list(saved.steps())[-1].then_seats[0].name == "Zoë Müller"


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: "a" * (7 << 20), "a line of more than 6 MiB"),
        (lambda: [[], {}, ""] * 300_000, "Step 2 has more than 900,000"),
    ],
)
def test_a_line_that_no_game_has_is_refused(make, cause):
    lines = lines_of(SAMPLE)
    lines[2]["intent"] = make()
    with pytest.raises(BadFile, match=cause):
        checked(packed(lines))


def test_a_game_with_a_line_too_long_to_be_read_is_too_large_for_a_file():
    writer = writing.Writer(SavedGame(SAMPLE).header)
    assert not writer.is_too_large
    writer.add(Step(1, events=("a" * (6 << 20),)))
    assert writer.is_too_large
