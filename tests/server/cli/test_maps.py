import json
import os
import subprocess
import sys

import pytest

from tests.support.map_files import DOMINATION, FOLDERS, write
from tests.support.servers import SERVER_COMMAND

FINDINGS = {
    "countries": 5,
    "continents": 2,
    "borders": 5,
    "one_way": 1,
    "encoding": "utf-8",
    "warnings": ["five.map, line 18: 1 border is one-way: Isle to Fell."],
}


def run(*arguments, **variables):
    command = [*SERVER_COMMAND, "map", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, timeout=120, env=os.environ | variables)


def test_check_prints_counts_and_warnings(tmp_path):
    assert json.loads(run("check", write(tmp_path, FOLDERS["domination"]), "--json").stdout) == FINDINGS


def test_a_terminal_that_lacks_a_names_letters_still_gets_the_report(tmp_path):
    path = write(tmp_path, {"five.map": DOMINATION.replace("Five Lands", "Cinq Côtes").encode()})
    report = run("check", path, PYTHONIOENCODING="ascii").stdout
    assert report.startswith("Cinq C?tes: 5 countries, 2 continents, 5 borders (1 one-way)\nWarning: five.map, line 6")


def test_a_map_is_added_beside_a_running_server_and_listed(tmp_path, process):
    path = write(tmp_path / "five", FOLDERS["domination"])
    assert json.loads(run("add", path, "--data", process.folder, "--json").stdout) == FINDINGS | {"name": "five"}
    listed = json.loads(run("list", "--json", BOARDROOM_DATA=str(process.folder)).stdout)
    assert [(row["name"], row["countries"], row["built_in"]) for row in (listed[0], listed[-1])] == [
        ("world", 42, True),
        ("five", 5, False),
    ]


def test_a_faulty_map_gives_one_line_and_adds_nothing(tmp_path):
    path = write(tmp_path, {"five.map": DOMINATION.replace("4 3\n", "4 9\n").encode()})
    done = run("add", path, "--data", tmp_path / "data", "--json")
    assert (done.returncode, done.stdout) == (1, "")
    assert done.stderr == "five.map, line 24: A border names country 9, which the map lacks.\n"
    assert not (tmp_path / "data").exists()


def test_check_names_the_encoding_and_a_given_one_counts_for_check_and_add(tmp_path):
    path = write(
        tmp_path, {"five.map": DOMINATION.replace("Côte", "Łódź").replace("Five Lands", "Śląsk").encode("cp1250")}
    )
    report = run("check", path, "--encoding", "Windows-1250", PYTHONIOENCODING="utf-8").stdout
    assert 'Its text was read as cp1250. If names like "Łódź" are wrong' in report
    assert (
        json.loads(run("add", path, "--encoding", "cp1250", "--data", tmp_path, "--json").stdout)["encoding"]
        == "cp1250"
    )
    assert json.loads(run("list", "--data", tmp_path, "--json").stdout)[-1]["title"] == "Śląsk"


@pytest.mark.parametrize(
    ("name", "cause"),
    [("klingon", 'no encoding "klingon"'), ("hex", 'no encoding "hex"'), ("ascii", "not written in ascii")],
)
def test_an_unknown_or_unfit_encoding_is_refused_in_one_line(tmp_path, name, cause):
    done = run("check", write(tmp_path, FOLDERS["native"]), "--encoding", name)
    assert (done.returncode, done.stderr.count("\n"), cause in done.stderr) == (1, 1, True)


def test_serving_maps_imports_no_drawing_library():
    script = (
        "import sys, boardroom_server.cli; from boardroom_server.maps.library import MapLibrary;"
        "[MapLibrary().preview(name) for name in MapLibrary().names()];"
        "print({'numpy', 'PIL', 'shapely', 'contourpy'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True, timeout=60) == "set()\n"


def test_a_generated_map_is_written_once_and_passes_the_check(tmp_path):
    path = tmp_path / "new.toml"
    assert "from the seed 5" in run("generate", path, "--countries", 20, "--seed", 5).stdout
    text, findings = path.read_text(), json.loads(run("check", path, "--json").stdout)
    assert (findings["countries"], findings["one_way"], findings["warnings"]) == (20, 0, [])
    assert "exists already" in run("generate", path, "--countries", 20).stderr
    assert "--countries" in run("generate", path, "--countries", 19).stderr
    assert path.read_text() == text
