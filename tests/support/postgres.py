"""A PostgreSQL server of the tests' own, on loopback.

`python -m tests.support.postgres COMMAND…` runs a command beside one.
"""

import os
import shutil
import subprocess
import sys
import tempfile
import uuid
from contextlib import contextmanager
from pathlib import Path

import asyncpg

from tests.support.ports import reserved_port

VARIABLE = "BOARDROOM_TEST_POSTGRES"
MISSING = "PostgreSQL is not installed, so the second store and several nodes are not tested"


def programs():
    """The folder that has initdb, or None."""
    found = [*Path("/usr/lib/postgresql").glob("*/bin/initdb"), *filter(None, [shutil.which("initdb")])]
    return Path(found[-1]).parent if found else None


class Postgres:
    def __init__(self, folder, port):
        self._folder, self.url = folder, f"postgresql://boardroom@127.0.0.1:{port}/postgres"
        self._options = f"-p {port} -c listen_addresses=127.0.0.1 -c unix_socket_directories=''"
        self._user = "nobody" if os.name == "posix" and os.geteuid() == 0 else None  # It refuses to run as root.
        if self._user:
            shutil.chown(folder, self._user)
        self._run(
            "initdb", "--username", "boardroom", "--auth", "trust", "--encoding", "UTF8", "--no-locale", "--no-sync"
        )

    def start(self):
        self._run("pg_ctl", "start", "--log", self._folder / "log", "--options", self._options)

    def crash(self, *, check=True):
        self._run("pg_ctl", "stop", "--mode", "immediate", check=check)

    def _run(self, name, *arguments, check=True):
        command = [programs() / name, "--pgdata", self._folder / "data", *arguments]
        subprocess.run(command, user=self._user, cwd=self._folder, check=check, capture_output=True)


@contextmanager
def running_postgres():
    with tempfile.TemporaryDirectory(prefix="boardroom-") as folder, reserved_port() as port:
        server = Postgres(Path(folder), port)
        server.start()
        try:
            yield server
        finally:
            server.crash(check=False)


async def run_sql(url, sql, *values):
    connection = await asyncpg.connect(url)
    try:
        return await connection.fetch(sql, *values)
    finally:
        await connection.close()


async def new_database(url):
    """A schema is far quicker to make than a database."""
    await run_sql(url, f"CREATE SCHEMA {(name := f'test_{uuid.uuid4().hex}')}")
    return f"{url}?search_path={name}"


if __name__ == "__main__":
    with running_postgres() as shared:
        sys.exit(subprocess.run(sys.argv[1:], env=os.environ | {VARIABLE: shared.url}, check=False).returncode)
