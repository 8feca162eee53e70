from pathlib import Path

import pytest

from boardroom_protocol.codec import encode
from boardroom_protocol.refusals import Refusal
from boardroom_server.games.conquest import game
from boardroom_server.maps.native import MapError, read_map

TEXT = (Path(__file__).parents[2] / "samples/map-v1.toml").read_text(encoding="utf-8")
ISLES = read_map(TEXT.encode())


def test_the_stored_sample_of_format_1_reads():
    assert [(c.short_name, c.continent, c.neighbours) for c in ISLES.countries] == [
        ("Côte", 0, (1,)),
        ("Heath", 1, (0, 2)),
        ("N. Cape", 1, (1, 3)),
        ("Sound", 1, (2,)),
    ]
    assert ISLES.routes[0].lines == (((85, 30), (115, 30)),)
    assert ISLES.divides == (((50, 10), (50, 90)),)


@pytest.mark.parametrize(
    "data",
    [
        TEXT.encode("utf-8-sig"),
        TEXT.encode("utf-16"),
        TEXT.encode("cp1252"),
        TEXT.replace('["Côte",', '["Co\u0302te",').encode(),
        TEXT.replace("\n", "\r\n\r\n").encode(),
        TEXT.replace("\n", "\r").encode(),
        TEXT.replace('["Côte", "North Cape"]', '["CÔTE", " north  cape"]').encode(),
    ],
)
def test_a_map_reads_the_same_however_it_was_saved(data):
    assert read_map(data) == ISLES


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("format = 1", "format = 2", "format 2, and this release reads up to 1"),
        ('["Heath"]', '["Moor"]', 'Côte names the country "Moor"'),
        ('["Heath"]', '["Côte"]', "own neighbour"),
        ('name = "Sound"', 'name = "heath"', "twice"),
        ('continent = "West"', 'continent = "East"', "West has no country"),
        ("10,10 50,10 50,90 10,90", "10;10", "The shape of Côte"),
        ("bonus = 1", "bonus = ", "line 8"),
        ("bonus = 1", "bonsu = 1", "bonsu"),
    ],
)
def test_a_faulty_map_is_refused_with_its_cause(old, new, cause):
    with pytest.raises(MapError, match=cause):
        read_map(TEXT.replace(old, new).encode())


def test_k1_a_map_needs_two_countries_a_player(monkeypatch):
    monkeypatch.setattr(game.Shelf, "packed", lambda shelf, name: encode(ISLES))
    assert game.Conquest().configure({}, 2).attachments == {"map": encode(ISLES)}
    with pytest.raises(Refusal, match="seats 2"):
        game.Conquest().configure({}, 3)
