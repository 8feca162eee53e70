import re

import pytest

from boardroom_server.maps.faults import MapError
from boardroom_server.maps.reading import open_source, read_draft
from tests.support.map_files import DOMINATION, FOLDERS, KSIRK, NAMES, NEIGHBOURS, OCONNOR, grid_map, write, zipped

FOREIGN = ["domination", "oconnor", "ksirk"]


def meaning(draft):
    countries = [(c.name, c.continent, c.token, tuple(sorted(c.neighbours))) for c in draft.countries]
    return countries, [(c.name, c.bonus) for c in draft.continents], draft.picture and draft.picture.data


@pytest.fixture
def read(tmp_path):
    """Reads a format's small map, after `change` has turned its text into bytes."""

    def read_changed(kind, change=str.encode):
        (name, data), *_ = FOLDERS[kind].items()
        return read_draft(open_source(write(tmp_path, FOLDERS[kind] | {name: change(data.decode())})))

    return read_changed


def replacing(old, new):
    def change(text):
        assert old in text
        return text.replace(old, new).encode()

    return change


@pytest.mark.parametrize("kind", FOLDERS)
def test_each_format_gives_its_graph_and_bonuses(read, kind):
    countries, continents, picture = meaning(draft := read(kind))
    assert [(name, continent, neighbours) for name, continent, _, neighbours in countries] == list(
        zip(NAMES, [0, 0, 1, 1, 1], NEIGHBOURS, strict=True)
    )
    assert continents == [("Old West", 2), ("East", 3)]
    assert (picture is not None) == (kind in FOREIGN)
    assert [warning.partition(": ")[2] for warning in draft.warnings] == ["1 border is one-way: Isle to Fell."]


RESAVED = {
    "latin-1": lambda text: text.encode("latin-1"),
    "utf-8 with a mark": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "no last newline": lambda text: text.rstrip().encode(),
    "blank lines": lambda text: text.replace("\n", "\n \n\n").encode(),
    "stray spaces": lambda text: re.sub("(?m)^|$", " \t", text.replace(",", " , ").replace("=", " = ")).encode(),
}


@pytest.mark.parametrize("kind", FOLDERS)
@pytest.mark.parametrize("way", RESAVED)
def test_a_map_reads_the_same_however_it_was_saved(read, kind, way):
    assert meaning(read(kind, RESAVED[way])) == meaning(read(kind))


@pytest.mark.parametrize("kind", FOREIGN)
@pytest.mark.parametrize("case", [str.upper, str.lower])
def test_letter_case_changes_only_the_names(read, kind, case):
    changed = meaning(read(kind, lambda text: case(text).encode()))
    assert repr(changed[:2]).lower() == repr(meaning(read(kind))[:2]).lower()
    assert changed[2] == meaning(read(kind))[2]


@pytest.mark.parametrize(
    ("kind", "old", "new"),
    [
        ("domination", "4 Fell", "[borders]\n1 2\n[Countries]\n4 Fell"),
        ("domination", "High_Moor", "High Moor"),
        ("domination", "map five_map.gif", r"map C:\My Maps\FIVE_map.gif"),
        ("oconnor", "Fell,195", "[Continents]\nEast=3\n[Territories]\nFell,195"),
        ("oconnor", "East,Côte,Fell", "east,CÔTE,Fell,fell,"),
        ("oconnor", "[Territories]", "# A remark\n[Territories]"),
        ("ksirk", "neighbours=Côte,Fell", "[Other]\n[Isle]\n# A remark\nneighbours=côte,Fell,Atlantis"),
        ("ksirk", "countries=Côte,Heath,High Moor", r"countries=Côte,Heath,High\sMoor"),
    ],
)
def test_ordinary_untidiness_changes_nothing(read, kind, old, new):
    assert meaning(read(kind, replacing(old, new))) == meaning(read(kind))


@pytest.mark.parametrize(
    ("kind", "old", "new", "message"),
    [
        ("domination", "4 3\n", "4 9\n", "line 24: A border names country 9"),
        ("domination", "4 Fell 2", "3 Fell 2", "line 17: The country number 3 is there twice"),
        ("domination", "4 Fell 2", "4 Fell 3", 'line 17: "Fell" lies in continent 3, and the map has 2'),
        ("domination", "195 45", "195 nan", "line 17: A position is two numbers"),
        ("domination", "195 45", "195", "line 17: A country is written"),
        ("domination", "East 3", "East three", 'line 11: The bonus of "East" must be a whole number'),
        ("domination", "East 3", "East 1000", "line 11: A bonus can be 999 at most"),
        ("domination", "5 Isle 2 120 115", "5 Isle 2 120 115\n6 Rock 2 9 9", "line 19: No border joins Rock"),
        ("oconnor", "East,High Moor", "East,Low Moor", 'line 13: Fell names the territory "Low Moor"'),
        ("oconnor", "45,East,High", "45,North,High", 'line 13: "Fell" names the continent "North"'),
        ("oconnor", "Isle,120", "fell,120", 'line 14: The territory "fell" is there twice'),
        ("oconnor", "East=3", "East 3", "line 7: A continent is written"),
        ("ksirk", "[Fell]", "[Fen]", 'line 31: There is no group for "Fell"'),
    ],
)
def test_an_unplayable_map_is_refused_with_file_line_and_cause(read, kind, old, new, message):
    with pytest.raises(MapError, match=f"^{next(iter(FOLDERS[kind]))}, {message}"):
        read(kind, replacing(old, new))


@pytest.mark.parametrize(
    ("kind", "old", "new", "message"),
    [
        ("domination", "4 3\n", "4 3 4\n", "line 24: Fell is listed as its own neighbour"),
        ("domination", "4 Fell", "4 Heath", "line 15: Several countries share a name: Heath."),
        ("domination", "#00ff00", "#00ff00\nNorth 1 red", "line 12: The continent North has no country"),
        ("domination", "East 3", "East -3", "line 11: The bonus of East is below 0"),
        ("domination", "4 3\n", "", "line 17: Armies in Fell can never get to the rest of the map."),
        ("domination", "1 2 5", "1 2", "line 18: Isle can never be attacked from the rest of the map."),
        ("oconnor", "five.bmp", "six.bmp", 'line 3: The picture "six.bmp" is not in the map\'s folder'),
        ("ksirk", "=Côte,Fell", "=Côte,Fell,Atlantis", 'line 23: There is no country "Atlantis"'),
    ],
)
def test_a_doubtful_map_gets_a_warning(read, kind, old, new, message):
    assert message in "\n".join(read(kind, replacing(old, new)).warnings)


def test_names_are_made_plain_and_cut(read):
    draft = read("domination", replacing("Heath", "\x1b[2J\u202eHe" + "a" * 200))
    assert draft.countries[1].name == "[2JHe" + "a" * 74 + "…"


@pytest.mark.parametrize("kind", FOLDERS)
def test_a_folder_and_a_zip_read_like_the_file(tmp_path, kind):
    expected = meaning(read_draft(open_source(write(tmp_path / "five", FOLDERS[kind]))))
    nested = {f"Five/{name.upper()}": data for name, data in FOLDERS[kind].items()} | {"__MACOSX/._five.map": b"?"}
    write(tmp_path, {"flat.zip": zipped(FOLDERS[kind]), "nested.ZIP": zipped(nested)})
    for name in ("five", "flat.zip", "nested.ZIP"):
        assert meaning(read_draft(open_source(tmp_path / name))) == expected


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"a.map": DOMINATION.encode(), "b.map": OCONNOR.encode()}, "holds 2 maps"),
        ({"notes.txt": KSIRK.encode()}, "holds no map"),
        ({"a.map": b""}, "a.map: This is not a map"),
        ({"a.map": grid_map(3, 1)}, "Two players need 4 countries, and this map has 3"),
        ({"a.map": grid_map(77, 13)}, "line 1115: A map can have 1,000 countries at most"),
    ],
)
def test_a_folder_without_one_playable_map_is_refused(tmp_path, files, message):
    write(tmp_path, files)
    with pytest.raises(MapError, match=message):
        read_draft(open_source(tmp_path))


def test_a_map_of_a_thousand_countries_reads(tmp_path):
    assert len(read_draft(open_source(write(tmp_path, {"a.map": grid_map(40, 25)}))).countries) == 1000
