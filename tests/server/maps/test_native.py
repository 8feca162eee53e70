from pathlib import Path

import pytest
from shapely import Point, Polygon

from boardroom_protocol.codec import encode
from boardroom_protocol.refusals import Refusal
from boardroom_server.games.conquest import game
from boardroom_server.maps.faults import MapError
from boardroom_server.maps.reading import finish, open_source, read_draft
from tests.support.map_checks import assert_well_drawn
from tests.support.map_files import NATIVE, write

SAMPLE = Path(__file__).parents[2] / "samples/map-v1.toml"
TEXT = SAMPLE.read_text(encoding="utf-8")
ISLES = read_draft(open_source(SAMPLE)).game_map()


@pytest.fixture
def draft_of(tmp_path):
    return lambda data: read_draft(open_source(write(tmp_path, {"isles.toml": data})))


def without(*keys):
    return "\n".join(line for line in TEXT.split("[[route]]")[0].split("\n") if not line.startswith(keys)).encode()


def test_the_stored_sample_of_format_1_reads():
    assert [(c.short_name, c.continent, c.neighbours) for c in ISLES.countries] == [
        ("Côte", 0, (1,)),
        ("Heath", 1, (0, 2)),
        ("N. Cape", 1, (1, 3)),
        ("Sound", 1, (2,)),
    ]
    assert ISLES.routes[0].lines == (((85, 30), (115, 30)),)
    assert ISLES.divides == (((50, 10), (50, 90)),)


def test_a_name_matches_whatever_its_case_spacing_and_accents(draft_of):
    text = TEXT.replace('["Côte", "North Cape"]', '["CO\u0302TE", " north  cape"]')
    assert draft_of(text.encode()).game_map() == ISLES


def test_what_a_file_gives_is_kept_in_proportion(draft_of):
    drawn = finish(draft_of(TEXT.encode()))
    assert drawn.size == (1440, 720)
    assert (drawn.countries[2].token, drawn.countries[2].label) == ((1080, 216), (1080, 108))
    assert (drawn.continents[0].colour, drawn.continents[0].label) == ("#8FC9A0", (216, 36))
    assert drawn.routes[0].lines == (((612, 216), (828, 216)),)


def test_shapes_alone_get_tokens_routes_divides_and_labels(draft_of):
    drawn = finish(draft_of(without("size", "divides", "colour", "label", "token")))
    assert_well_drawn(drawn)
    assert [route.countries for route in drawn.routes] == [(1, 2)]
    assert len(drawn.divides) == 1
    assert not any(Polygon(c.shape[0]).contains(Point(k.label)) for c in drawn.countries for k in drawn.continents)


def test_names_and_neighbours_alone_make_a_map(draft_of):
    assert_well_drawn(finish(draft_of(NATIVE.encode())))


def test_with_two_way_a_border_is_listed_once(draft_of):
    assert draft_of(NATIVE.encode()).one_way_borders() == [(4, 3)]
    assert draft_of(f"two_way = true\n{NATIVE}".encode()).one_way_borders() == []


def test_the_example_in_the_manual_is_a_whole_map(draft_of):
    manual = (SAMPLE.parents[2] / "docs/maps.md").read_text(encoding="utf-8")
    draft = draft_of(manual.split("```toml")[1].split("```")[0].encode())
    assert_well_drawn(finish(draft))
    assert draft.warnings == []


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("format = 1", "format = 2", "line 1: The map has format 2, and this release reads up to 1"),
        ('["Heath"]', '["Moor"]', 'line 21: Côte names the country "Moor"'),
        ('name = "Sound"', 'name = "heath"', "line 42: .* twice"),
        ("10,10 50,10 50,90 10,90", "10;10", "line 23: The shape of Côte"),
        ("10,10 50,10 50,90 10,90", "10,10 nan,10 50,90", "line 23: The shape of Côte"),
        ("10,10 50,10 50,90 10,90", "10,10 20,20 30,30", "line 19: The shape of Côte encloses nothing"),
        ("10,10 50,10 50,90 10,90", "10,10 50,10 50,900", "line 19: Côte lies outside"),
        ('shape = ["10,10 50,10 50,90 10,90"]', "", "line 19: Côte has no shape"),
        ('countries = ["Heath"', 'countries = ["Côte"', "line 49: .* not neighbours"),
        ("bonus = 1", "bonus = ", "line 8: This is not TOML"),
        ("bonus = 1", "bonsu = 1", "line 8: .*bonsu"),
        ("token = [70, 50]", "token = [70, inf]", 'line 29: "token" is wrong'),
    ],
)
def test_a_faulty_map_is_refused_with_its_line_and_cause(draft_of, old, new, cause):
    with pytest.raises(MapError, match=f"^isles.toml, {cause}"):
        finish(draft_of(TEXT.replace(old, new).encode()))


def test_shapes_that_touch_without_a_border_get_a_warning(draft_of):
    draft = draft_of(TEXT.replace("110,50 190,50 190,90 110,90", "90,50 190,50 190,90 90,90").encode())
    finish(draft)
    assert draft.warnings == ["isles.toml, line 26: Some shapes touch, but are not neighbours: Heath with Sound."]


def test_k1_a_map_needs_two_countries_a_player(monkeypatch):
    monkeypatch.setattr(game.MapLibrary, "packed", lambda library, name: encode(ISLES))
    assert game.Conquest().configure({}, 2).attachments == {"map": encode(ISLES)}
    with pytest.raises(Refusal, match="seats 2"):
        game.Conquest().configure({}, 3)


def test_a_fault_in_an_entry_on_one_line_names_that_line(draft_of):
    text = """format = 1
name = "{ not an entry"  # { nor this
continent = [{ name = "West", bonus = 2 }]
country = [
    { name = "A", continent = "West", neighbours = ["B"] }, { name = "B", continent = "West" },
    { name = "C {", continent = "West", neighbours = ["A"] },
    { name = "D", continent = "West", neighbours = ["Nowhere"] },
]
"""
    with pytest.raises(MapError, match=r"line 7: .*Nowhere"):
        draft_of(text.encode())
