import json
import os
import subprocess
import sys

from tests.support.map_files import DOMINATION, FOLDERS, write
from tests.support.servers import SERVER_COMMAND

FINDINGS = {
    "countries": 5,
    "continents": 2,
    "borders": 5,
    "one_way": 1,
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


def test_serving_maps_imports_no_drawing_library():
    script = (
        "import sys, boardroom_server.cli; from boardroom_server.maps.shelf import Shelf;"
        "[Shelf().preview(name) for name in Shelf().names()];"
        "print({'numpy', 'PIL', 'shapely', 'contourpy'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True, timeout=60) == "set()\n"
