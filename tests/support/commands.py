"""The host's commands, run inside the test's process, which is far quicker than starting one."""

import asyncio
import io
import os
import sqlite3
from contextlib import closing, redirect_stderr, redirect_stdout
from typing import NamedTuple
from unittest.mock import patch

from boardroom_server.cli.main import main


class Ran(NamedTuple):
    code: int
    out: str
    err: str


async def command(*arguments):
    return await asyncio.to_thread(_run, ["boardroom-server", *map(str, arguments)])


def _run(argv):
    out, err, umask = io.StringIO(), io.StringIO(), os.umask(0o022)
    try:
        with patch("sys.argv", argv), redirect_stdout(out), redirect_stderr(err):
            main()
    except SystemExit as end:
        code, said = (1, f"{end.code}\n") if isinstance(end.code, str) else (end.code or 0, "")
        return Ran(code, out.getvalue(), err.getvalue() + said)
    finally:
        os.umask(umask)


def sql(path, statement, *values):
    with closing(sqlite3.connect(path)) as db, db:
        return db.execute(statement, values).fetchall()


async def cubes(server, name="Ada", moves=("a1", "b2"), **hello):
    wire = await server.player(name, **hello)
    await wire.ok("start", table=(await wire.ok("create", game="cubes", seats=["me", "me"]))["table"])
    for pile in moves:
        await wire.act({"type": "drop", "pile": pile})
    return wire
