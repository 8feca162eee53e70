"""Other people's maps, which may not be shipped. MAP_SAMPLES names an index of them, a line for each."""

import csv
import os
from pathlib import Path

import pytest

from boardroom_server.maps.adding import add_map
from boardroom_server.maps.library import MapLibrary
from boardroom_server.maps.reading import finish, open_source, read_draft
from tests.support.map_checks import assert_well_drawn, bots_finish_a_game

INDEX = Path(os.environ.get("MAP_SAMPLES", ""))
ROWS = list(csv.DictReader(INDEX.read_text(encoding="utf-8").splitlines(), delimiter="\t")) if INDEX.name else []
pytestmark = pytest.mark.skipif(not ROWS, reason="MAP_SAMPLES names no index of other people's maps")


@pytest.mark.parametrize("row", ROWS, ids=lambda row: row["file"])
def test_a_community_map_loads_with_its_counts_and_bots_finish_a_game(tmp_path, row):
    draft = read_draft(open_source(INDEX.parent / row["file"]))
    counts = map(len, (draft.countries, draft.continents, draft.borders(), draft.one_way_borders()))
    assert list(counts) == [int(row[key]) for key in ("countries", "continents", "border_pairs", "one_way")]
    game_map = finish(draft)
    assert_well_drawn(game_map)
    if draft.picture:
        assert not [warning for warning in draft.warnings if draft.picture.place.file in warning]
    name, _ = add_map(tmp_path, "theirs", game_map)
    assert bots_finish_a_game(MapLibrary(tmp_path), name, seats=2).progress.winners
