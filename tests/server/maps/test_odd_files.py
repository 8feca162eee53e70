import json
import subprocess
import zipfile

import pytest
from PIL import Image

from boardroom_server.maps.faults import MapError
from boardroom_server.maps.library import MapLibrary
from boardroom_server.maps.reading import open_source, read_draft
from tests.support.map_files import read_map
from tests.support.servers import SERVER_COMMAND

COUNTRIES = "[countries]\n1 A 1 10 10\n2 B 1 90 10\n3 C 2 90 90\n4 D 2 10 90\n"
RING = f"[continents]\n#1 9 red\n# a comment\nSouth 2 blue\n{COUNTRIES}[borders] ; all\n1 2 4\n2 1 3\n3 2 4\n4 3 1\n"
NAMED = "[Continents]\nN=2\nn = 2\n[Territories]\nA,1,1,N,B\nB,9,1,N,A,C\nb, 9, 1, N, A, C\nC,9,9,N,B,D\nD,1,9,N,C\n"


def draft_of(tmp_path, name, text):
    (tmp_path / name).write_text(text, newline="")
    return read_draft(open_source(tmp_path / name))


@pytest.mark.parametrize(("text", "bonuses"), [(RING, [9, 2]), (RING + COUNTRIES, [9, 2]), (NAMED, [2])])
def test_a_name_with_a_hash_and_repeats_that_agree_read_right(tmp_path, text, bonuses):
    draft = draft_of(tmp_path, "a.map", text)
    assert ([each.bonus for each in draft.continents], len(draft.countries)) == (bonuses, 4)


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [("a.map", "\r" * 3_000_000, "lines at most"), ("a.toml", "a." * 1_000_000 + "a=1", "too many dots")],
    ids=["returns", "dots"],
)
def test_a_file_that_would_take_for_ever_is_refused(tmp_path, name, text, cause):
    with pytest.raises(MapError, match=cause):
        draft_of(tmp_path, name, text)


def test_a_folder_adds_each_of_its_maps_and_names_those_that_fail(tmp_path):
    (folder := tmp_path / "collection").mkdir()
    (folder / "bad.map").write_text("[Territories]\nA")
    (folder / "ring.map").write_text(RING)
    with zipfile.ZipFile(folder / "download.zip", "w") as archive:
        archive.writestr("line.map", NAMED)
    command = [*SERVER_COMMAND, "map", "add", folder, "--json", "--data", tmp_path / "data"]
    ran = subprocess.run(command, capture_output=True, text=True, timeout=200)
    assert [json.loads(line)["name"] for line in ran.stdout.splitlines()] == ["ring", "line"]
    assert (ran.returncode, ran.stderr.count("\n"), "bad.map" in ran.stderr) == (1, 1, True)
    subprocess.run([*SERVER_COMMAND, "map", "remove", "ring", "--data", tmp_path / "data"], check=True, timeout=60)
    assert MapLibrary(tmp_path / "data" / "maps").names()[3:] == ["line"]


def test_a_ksirk_country_without_continent_or_a_continent_without_bonus_brings_none(tmp_path):
    countries = "".join(f"[{name}]\nneighbours=A,B,C,D\n" for name in "ABCD")
    text = f"[onu]\nformat-version=3.0\ncountries=A,B,C,D\ncontinents=N\n[N]\ncontinent-countries=A,B\n{countries}"
    draft = draft_of(tmp_path, "world.desktop", text)
    assert ([each.bonus for each in draft.continents], [each.continent for each in draft.countries]) == (
        [0, 0],
        [0, 0, 1, 1],
    )


@pytest.mark.parametrize(("order", "is_used"), [((1, 2, 4, 3), True), ((3, 4, 2, 1), False)])
def test_another_maps_mask_is_not_used(tmp_path, order, is_used):
    mask = Image.new("RGB", (100, 100))
    for place, number in enumerate(order):
        left, top = 50 * (place % 2), 50 * (place // 2)
        mask.paste((number,) * 3, (left, top, left + 50, top + 50))
    mask.save(tmp_path / "mask.png")
    (tmp_path / "a.map").write_text(f"[files]\nmap mask.png\n{RING}")
    assert ("may be another map's" not in str(read_map(tmp_path / "a.map").warnings)) == is_used


def test_a_misspelt_key_in_our_own_format_gets_the_right_one(tmp_path):
    with pytest.raises(MapError, match=r"line 5: .*Did you mean neighbours"):
        draft_of(tmp_path, "a.toml", 'format = 1\nname = "X"\n[[country]]\nname = "A"\nneighbors = []')
