"""A short run of bench/soak.py, and its audit on stores that have been tampered with."""

import shutil
import sqlite3
import sys
from contextlib import closing

import pytest

from bench.soaking.audit import audited
from bench.soaking.soak_run import DATABASE, SoakRun

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="The soak keeps its port in a way that needs Linux.")

FIRST_MOVE = "(SELECT min(rowid) FROM records WHERE instr(body, 'drop') AND request_id IS NOT NULL)"
ITS_TABLE = f"(SELECT table_id FROM records WHERE rowid = {FIRST_MOVE})"
TAMPERING = {
    "lost": "UPDATE records SET request_id = NULL WHERE instr(body, 'drop')",
    "doubled": f"""UPDATE records SET player = 'somebody', request_id = CAST('again' AS BLOB)
        WHERE rowid = {FIRST_MOVE}""",
    "seen": f"DELETE FROM records WHERE table_id = {ITS_TABLE} AND seq > 3",
    "stuck": f"DELETE FROM records WHERE table_id = {ITS_TABLE} AND seq > 3",
    "damaged": f"DELETE FROM records WHERE rowid = {FIRST_MOVE}",
    "index": f"UPDATE tables SET status = 'playing' WHERE id = {ITS_TABLE}",
    "chat": "DELETE FROM chat",
}


@pytest.mark.slow
async def test_f4_kills_and_cuts_lose_nothing_double_nothing_and_stop_no_table(tmp_path):
    folder = tmp_path / "soak"
    folder.mkdir()
    SoakRun(folder, tables=5, kills=4, seed=1, longest_life=2).run()
    audit = await audited(folder)
    assert not audit.faults
    assert audit.counts["tables of cubes"] >= 3
    assert audit.counts["tables of conquest"] >= 2
    assert audit.counts["records by grace"]

    # In the same test, because each of several test processes would otherwise need a soak of its own.
    for kind, sql in TAMPERING.items():
        copy = shutil.copytree(folder, tmp_path / kind)
        with closing(sqlite3.connect(copy / DATABASE)) as database, database:
            assert database.execute(sql).rowcount
        assert kind in (await audited(copy)).faults
