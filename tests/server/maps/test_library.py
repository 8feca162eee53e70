import shutil
from pathlib import Path
from unittest.mock import Mock

import msgspec
import pytest
from msgspec.structs import replace

from boardroom_protocol.codec import encode
from boardroom_protocol.maps import MAX_COUNTRIES, decode_map
from boardroom_server.maps.adding import add_map
from boardroom_server.maps.library import MapLibrary, packed_map
from boardroom_server.maps.preview import MAX_PREVIEW_BYTES, packed_preview
from tests.support.map_checks import assert_well_drawn, bots_finish_a_game

SAMPLE = Path(__file__).parents[2] / "samples/map-v1.boardmap"
BUILT_IN = ["world", "europe", "spice-islands"]
SPICE = decode_map(packed_map("spice-islands"))


@pytest.mark.parametrize(("name", "countries"), [("europe", 84), ("spice-islands", 20)])
def test_a_built_in_map_is_well_drawn_and_can_be_won(name, countries):
    game_map = decode_map(packed_map(name))
    assert len(game_map.countries) == countries
    assert_well_drawn(game_map)
    assert min(len(country.neighbours) for country in game_map.countries) >= 2
    assert bots_finish_a_game(MapLibrary(), name).progress.winners


def test_a_shelf_sees_maps_come_and_go(tmp_path):
    library = MapLibrary(tmp_path / "maps")
    assert library.names() == BUILT_IN
    add_map(tmp_path / "maps", "Alpha Isles!", SPICE)
    assert library.names() == [*BUILT_IN, "alpha-isles"]
    assert library.packed("alpha-isles") is library.packed("alpha-isles")
    assert decode_map(library.packed("alpha-isles")) == SPICE
    (tmp_path / "maps/alpha-isles.boardmap").unlink()
    assert library.names() == BUILT_IN


@pytest.mark.parametrize("name", ["nowhere", "../outside", "../builtin/world", ""])
def test_an_unknown_name_is_a_key_error(tmp_path, name):
    shutil.copy(SAMPLE, tmp_path / "outside.boardmap")
    (tmp_path / "maps").mkdir()
    for ask in (MapLibrary(tmp_path / "maps").packed, MapLibrary(tmp_path / "maps").preview):
        with pytest.raises(KeyError):
            ask(name)


def test_adding_never_replaces_another_map(tmp_path):
    other = replace(SPICE, name="Other")
    (tmp_path / "isles-2.boardmap").write_bytes(b"broken")
    added = [add_map(tmp_path, "Isles", game_map) for game_map in (SPICE, other, SPICE, other)]
    assert added == [("isles", True), ("isles-3", True), ("isles", False), ("isles-3", False)]
    assert add_map(tmp_path, "World", SPICE) == ("world-2", True)
    assert add_map(tmp_path, "../..", SPICE) == ("map", True)


def test_the_stored_sample_of_format_1_opens(tmp_path):
    shutil.copy(SAMPLE, tmp_path)
    game_map = decode_map(MapLibrary(tmp_path).packed("map-v1"))
    assert (game_map.name, len(game_map.countries), len(game_map.arrows)) == ("Five Lands", 5, 1)
    assert decode_map(MapLibrary(tmp_path).preview("map-v1")).country_count == 5


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (msgspec.msgpack.encode({"format": 2}), "It has format 2, and this release reads up to 1."),
        (SAMPLE.read_bytes()[:-50], "It is damaged"),
        (SAMPLE.read_bytes().replace(b"Heath", b"Death"), "its checksum is wrong"),
    ],
    ids=["newer", "cut", "changed"],
)
def test_a_stored_map_that_cannot_be_read_is_skipped_with_one_log_line(tmp_path, caplog, data, cause):
    (tmp_path / "bad.boardmap").write_bytes(data)
    library = MapLibrary(tmp_path)
    assert library.names() == library.names() == BUILT_IN
    with pytest.raises(KeyError):
        library.packed("bad")
    assert [cause in message for message in caplog.messages] == [True]


@pytest.mark.parametrize("name", BUILT_IN)
def test_a_preview_is_small_and_has_every_country(name):
    preview, whole = decode_map(MapLibrary().preview(name)), decode_map(packed_map(name))
    assert len(MapLibrary().preview(name)) <= min(MAX_PREVIEW_BYTES, len(encode(whole)) / 5)
    assert [c.continent for c in preview.countries] == [c.continent for c in whole.countries]


def test_the_preview_of_the_largest_map_is_small_too():
    packed = packed_preview(replace(SPICE, countries=SPICE.countries * (MAX_COUNTRIES // 20)))
    assert len(packed) <= MAX_PREVIEW_BYTES
    assert decode_map(packed).country_count == MAX_COUNTRIES


@pytest.mark.parametrize("is_writable", [True, False])
@pytest.mark.parametrize(("others", "name"), [([], "random-2"), (["random-2"], "random-3")])
def test_a_map_that_was_added_as_random_gets_a_number(tmp_path, monkeypatch, others, name, is_writable):
    sample = (Path(__file__).parents[2] / "samples/map-v1.boardmap").read_bytes()
    for stem in ("random", *others):
        (tmp_path / f"{stem}.boardmap").write_bytes(sample)
    if not is_writable:
        monkeypatch.setattr(Path, "rename", Mock(side_effect=PermissionError))
    library = MapLibrary(tmp_path)
    assert library.names()[3:] == [*others, name]
    assert len(decode_map(library.packed(name)).countries) == 5
    assert (tmp_path / f"{name if is_writable else 'random'}.boardmap").read_bytes() == sample


def test_no_map_can_be_added_as_random(tmp_path):
    game_map = decode_map(packed_map("spice-islands"))
    assert [add_map(tmp_path, "Random", game_map) for _ in range(2)] == [("random-2", True), ("random-2", False)]
