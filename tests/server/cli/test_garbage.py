import asyncio
import gc
import subprocess
import sys

import pytest

from boardroom_server.cli import garbage
from boardroom_server.cli.garbage import collect_in_small_steps


async def test_young_objects_do_not_pile_up_while_as_many_die_as_are_born():
    thresholds = gc.get_threshold()
    collector = asyncio.create_task(collect_in_small_steps(lambda: 10_000, every_seconds=0))
    try:
        await asyncio.sleep(0)
        states = [[] for _ in range(100_000)]
        for number in range(len(states)):
            states[number] = []
            if number % 1000 == 0:
                await asyncio.sleep(0)
        assert len(gc.get_objects(0)) + len(gc.get_objects(1)) < 5000
    finally:
        collector.cancel()
        gc.set_threshold(*thresholds)
        gc.unfreeze()


async def test_memory_is_given_back_once_when_the_last_player_has_left(monkeypatch):
    thresholds, counts, given_at = gc.get_threshold(), [*[0] * 12, 1, 0, 0, 2, *[0] * 6], []
    monkeypatch.setattr(garbage, "give_memory_back", lambda: given_at.append(len(counts)))
    try:
        with pytest.raises(IndexError):
            await collect_in_small_steps(counts.pop, every_seconds=0)
    finally:
        gc.set_threshold(*thresholds)
        gc.unfreeze()
    assert given_at == [7]


def test_a_built_in_map_loads_no_guesser_of_encodings():
    script = (
        "import sys; from boardroom_server.maps.library import packed_map; packed_map('world'); print(*sys.modules)"
    )
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout.split()
    assert not {"chardet", "numpy"}.intersection(loaded)
