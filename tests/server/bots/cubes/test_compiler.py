import json
import os
import subprocess
import sys

import pytest

from boardroom_server.bots.cubes.engine import ENGINE
from boardroom_server.bots.engines import cache

# Reports whether the engine was ready for the first move, and how its recursive functions then came to be.
FIRST_MOVES = """
import json, sys, threading
from boardroom_server.bots.cubes import levels
from boardroom_server.games.cubes.board import read_game

game = read_game("b1 b1 c1 c1 a2 a2 a3 a3")
early = levels.think(game, "master", 600, 0, threading.Event())
was_warm = levels.is_warm()
levels.warm_up()
late = levels.think(game, "master", 600, 0, threading.Event())

from boardroom_server.bots.cubes.compiled.search import search
from boardroom_server.bots.cubes.compiled.solver import solve
compiled_here = sum(len(function.stats.cache_misses) for function in (search, solve))
print(json.dumps({"early": early[:2], "was_warm": was_warm, "late": late[:2], "compiled_here": compiled_here}))
"""

TINY_ENGINE = """
from pathlib import Path
from boardroom_server.bots.engines.cache import Engine
from boardroom_server.bots.engines.jit import compiled_for

@compiled_for(Engine("tiny", __name__, (Path(__file__),)), "int64(int64)")
def double(number):
    return 2 * number

print(len(double.stats.cache_misses))
"""


def first_moves(folder):
    environment = {**os.environ, cache.CACHE_VARIABLE: str(folder)}
    return json.loads(subprocess.check_output([sys.executable, "-c", FIRST_MOVES], env=environment, timeout=600))


def files_in(folder):
    return {path: path.stat().st_mtime_ns for path in folder.rglob("*.nb?")}


@pytest.mark.slow
def test_master_answers_while_a_child_compiles_and_the_next_run_uses_the_cache(tmp_path):
    assert first_moves(tmp_path) == {"early": [0, "win"], "was_warm": False, "late": [0, "win"], "compiled_here": 0}
    cached = files_in(tmp_path)
    assert cached

    again = first_moves(tmp_path)
    assert (again["late"], again["compiled_here"]) == ([0, "win"], 0)
    assert files_in(tmp_path) == cached


def test_an_engine_that_is_moved_to_another_folder_is_not_compiled_again(tmp_path):
    environment = {**os.environ, cache.CACHE_VARIABLE: str(tmp_path / "cache")}
    misses = []
    for place in ("here", "there"):
        (source := tmp_path / place / "tiny/engine.py").parent.mkdir(parents=True)
        source.write_text(TINY_ENGINE)
        misses.append(int(subprocess.check_output([sys.executable, source], env=environment, timeout=120)))
    assert misses == [1, 0]


def test_a_cache_folder_that_cannot_be_made_gives_way_to_a_temporary_one(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv(cache.CACHE_VARIABLE, str(tmp_path / "file"))
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    folder = cache.cache_folder.__wrapped__(ENGINE)
    assert folder.is_dir()
    assert folder.parent.parent == tmp_path


def test_a_change_to_any_source_changes_the_cache_folder(tmp_path, monkeypatch):
    source = tmp_path / "source.py"
    monkeypatch.setenv(cache.CACHE_VARIABLE, str(tmp_path))
    engine = ENGINE._replace(sources=(*ENGINE.sources, source))
    source.write_text("WIDTH = 1")
    before = cache.cache_folder.__wrapped__(engine)
    source.write_text("WIDTH = 2")
    assert cache.cache_folder.__wrapped__(engine) != before
