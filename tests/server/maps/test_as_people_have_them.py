"""Maps in other encodings, archives and older formats, and masks of other kinds."""

import io
import re
import tarfile
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from boardroom_server.maps import archives
from boardroom_server.maps.draft import Picture
from boardroom_server.maps.drawing.geometry import SEA
from boardroom_server.maps.drawing.pictures import find_countries
from boardroom_server.maps.faults import MapError, Place
from boardroom_server.maps.folders import Unreadable
from boardroom_server.maps.reading import find_maps, finish, open_source, read_draft
from tests.support.map_checks import assert_well_drawn
from tests.support.map_files import FOLDERS, NEIGHBOURS, OCONNOR, tarred, write

CASES = Path(__file__).parent / "cases"
NUMBERED = (CASES / "numbered-skin/Data/world.desktop").read_text()


def draft_of(tmp_path, name, data):
    return read_draft(open_source(write(tmp_path, {name: data.encode() if isinstance(data, str) else data})))


@pytest.mark.parametrize(
    ("name", "counts", "first"),
    [
        ("cyrillic-1251.map", [6, 2, 6], "Москва"),
        ("no-points.map", [4, 2, 4], "Crag"),
        ("skin.tar.gz", [6, 2, 8], "Harbour"),
        ("numbered-skin", [4, 2, 4], "Apple"),
    ],
)
def test_each_case_reads_and_is_drawn(name, counts, first):
    draft = read_draft(open_source(CASES / name))
    assert [len(each) for each in (draft.countries, draft.continents, draft.borders())] == counts
    assert draft.countries[0].name == first
    assert_well_drawn(finish(draft))


@pytest.mark.parametrize("kind", FOLDERS)
@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("cp1251", ["Київ", "Тверь", "Казань", "Самара"]),
        ("cp1253", ["Αθήνα", "Σπάρτη", "Κρήτη", "Ρόδος"]),
        ("cp932", ["東京", "大阪", "北海道", "さっぽろ"]),
        ("cp1252", ["Côte", "Heath", "Fell", "Isle"]),
        ("cp1252", ["Málaga", "Köln", "Færøe", "Île"]),
        ("utf-8", ["É", "Heath", "Fell", "Isle"]),
    ],
)
def test_names_read_right_in_each_encoding(tmp_path, kind, encoding, names):
    file, data = next(iter(FOLDERS[kind].items()))
    renamed = dict(zip(["Côte", "Heath", "Fell", "Isle"], names, strict=True))
    text = re.sub("|".join(renamed), lambda found: renamed[found[0]], data.decode())
    draft = draft_of(tmp_path, file, text.encode(encoding))
    assert [country.name for country in draft.countries] == [*names[:2], "High Moor", *names[2:]]


@pytest.mark.parametrize(("gap", "count"), [(",", 0), (",", 2), (",,,", 0)])
def test_any_territory_may_lack_its_point(tmp_path, gap, count):
    draft = draft_of(tmp_path, "a.map", re.sub(r",\d+,\d+,", gap, OCONNOR, count=count))
    assert [tuple(sorted(country.neighbours)) for country in draft.countries] == NEIGHBOURS
    assert sum(country.token is None for country in draft.countries) == (count or 5)


def test_names_that_are_numbers_are_not_taken_for_points(tmp_path):
    text = "[Continents]\n1=2\n2=2\n[Territories]\n1,1,2,3\n2,1,1,4\n3,2,4,1\n4,2,3,2"
    assert draft_of(tmp_path, "a.map", text).borders() == [(0, 1), (0, 2), (1, 3), (2, 3)]


def test_without_points_a_misspelt_continent_is_named(tmp_path):
    with pytest.raises(MapError, match='line 6: "Crag" names the continent "Uplnd"'):
        draft_of(tmp_path, "a.map", (CASES / "no-points.map").read_text().replace("Crag,Upland", "Crag,Uplnd"))


def test_format_2_goes_by_ids_and_not_by_positions(tmp_path):
    text = NUMBERED.replace("countries=Apple,Pear,Plum,Quince", "map-mask=m.png\ncountries=Plum,Apple,Quince,Pear")
    write(tmp_path, {"m.png": b""})
    draft = draft_of(tmp_path, "world.desktop", text)
    assert [(c.continent, c.neighbours) for c in draft.countries] == [
        (1, {2, 3}),
        (0, {2, 3}),
        (1, {0, 1}),
        (0, {0, 1}),
    ]
    assert (draft.picture.blues, draft.warnings) == ((2, 0, 3, 1), [])


@pytest.mark.parametrize(("line", "cause"), [("id=0", '"Plum" has the id of "Apple"'), ("", '"Plum" lacks id=')])
def test_format_2_needs_an_id_for_each_country(tmp_path, line, cause):
    with pytest.raises(MapError, match=cause):
        draft_of(tmp_path, "world.desktop", NUMBERED.replace("id=2", line))


@pytest.mark.parametrize(
    ("name", "packing"), [("a.tar", ""), ("a.TGZ", "gz"), ("a.tar.bz2", "bz2"), ("a.tar.xz", "xz"), ("a.tar.gz", "")]
)
def test_a_tar_reads_by_itself_or_in_a_folder(tmp_path, name, packing):
    files = {f"./five/{file}": data for file, data in FOLDERS["ksirk"].items()}
    draft = draft_of(tmp_path, name, tarred(files, packing))
    assert draft.picture.data == FOLDERS["ksirk"]["Images/map-mask.png"]
    assert [read_draft(each()).title for each in find_maps(tmp_path)] == ["Five Lands"]


def test_a_tars_links_and_paths_that_lead_out_are_not_seen(tmp_path):
    link, (text, mask) = tarfile.TarInfo("five_map.gif"), FOLDERS["domination"].values()
    link.type, link.linkname = tarfile.SYMTYPE, "../five_map.gif"
    files = {"five.map": text, "../five_map.gif": mask, "/other.map": b"", link: b""}
    assert draft_of(tmp_path, "a.tgz", tarred(files)).picture is None


@pytest.mark.parametrize(
    ("name", "make", "cause"),
    [
        ("a.tgz", lambda: tarred({"a.map": bytes(7_000_000)}), "unpacks to more than 6 MB"),
        ("a.tgz", lambda: tarred({"a.map": bytes(4_000_001)}), "a.tgz/a.map: .* the limit is 4 MB"),
        ("a.tgz", lambda: tarred({f"{n}": b"" for n in range(2001)}), "2,000 files at most"),
        ("a.tgz", lambda: tarred({"a" * 5_000_000: b""}), "list of files is too long"),
        ("a.tgz", lambda: tarred({"a": b""}, pax_headers={f"{n}": "" for n in range(200)}), "list of files is too"),
        ("a.tgz", lambda: tarred(FOLDERS["native"])[:-30], "archive is damaged"),
        ("a.tar", lambda: tarred(FOLDERS["native"], "")[:700], "archive is damaged"),
        ("a.toml", lambda: "".join(f"[a{n}.b.c.d.e]\n" for n in range(21_000)), "100,000 lists, tables and dotted"),
    ],
)
def test_a_damaged_file_or_one_that_would_fill_the_memory_is_refused(tmp_path, monkeypatch, name, make, cause):
    monkeypatch.setattr(archives, "MAX_ARCHIVE_BYTES", 6_000_000)
    with pytest.raises(MapError, match=cause):
        draft_of(tmp_path, name, make())


def test_dots_in_a_long_string_do_not_count_as_keys(tmp_path):
    text = FOLDERS["native"]["five.toml"].decode().replace('"Five Lands"', '"""\n' + "1.5,2.5\n" * 60_000 + '"""')
    assert len(draft_of(tmp_path, "a.toml", text).countries) == 5


BLUES = np.kron(np.array([[0, 1, 255], [2, 3, 200]], np.uint8), np.ones((40, 40), np.uint8))
NOISE = np.random.default_rng(1).integers(0, 256, BLUES.shape, np.uint8)


def labels_of(pixels):
    Image.fromarray(pixels).save(data := io.BytesIO(), "PNG")
    return find_countries(Picture(Place("mask.png"), data.getvalue(), (0, 1, 2, 3), is_ksirk_mask=True), [])[0]


@pytest.mark.parametrize(
    "pixels",
    [
        BLUES,
        BLUES.astype(np.uint16) * 257,
        np.dstack([BLUES, np.full_like(BLUES, 255)]),
        np.dstack([NOISE, NOISE[::-1], BLUES]),
        np.dstack([BLUES * (BLUES < 4)] * 3 + [(BLUES < 4) * np.uint8(255)]),
    ],
    ids=["grey", "16 bits", "grey with alpha", "any red and green", "blank sea"],
)
def test_a_ksirk_mask_is_read_by_its_blue(pixels):
    assert np.array_equal(labels_of(pixels), np.where(BLUES < 4, BLUES.astype(int), SEA))


def test_a_smoothed_edge_is_not_taken_for_another_country():
    pixels = np.dstack([BLUES * 0, BLUES * 0, BLUES])
    pixels[:40, 80] = (2, 2, 3)
    assert set(labels_of(pixels)[:40, 80]) == {SEA}


def test_a_picture_too_thin_to_trace_is_not_used():
    with pytest.raises(Unreadable, match="a side of more than 16,000"):
        labels_of(np.zeros((1, 16_001), np.uint8))
