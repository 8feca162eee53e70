"""A PostgreSQL server of the tests' own, on loopback.

`python -m tests.support.postgres COMMAND…` runs a command beside one.
"""

import os
import shutil
import socket
import subprocess
import sys
import tempfile
import time
import uuid
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlsplit

import asyncpg

from tests.support.ports import reserved_port

VARIABLE = "BOARDROOM_TEST_POSTGRES"
MISSING = "PostgreSQL is not installed, so the second store and several nodes are not tested"
PGBOUNCER = shutil.which("pgbouncer") or shutil.which("pgbouncer", path="/usr/sbin")
_USER = "nobody" if os.name == "posix" and os.geteuid() == 0 else None  # Both refuse to run as root.


def programs():
    """The folder that has initdb, or None."""
    found = [*Path("/usr/lib/postgresql").glob("*/bin/initdb"), *filter(None, [shutil.which("initdb")])]
    return Path(found[-1]).parent if found else None


class Postgres:
    def __init__(self, folder, port):
        self._folder, self.url = folder, f"postgresql://boardroom@127.0.0.1:{port}/postgres"
        self._options = f"-p {port} -c listen_addresses=127.0.0.1 -c unix_socket_directories=''"
        if _USER:
            shutil.chown(folder, _USER)
        self._run(
            "initdb", "--username", "boardroom", "--auth", "trust", "--encoding", "UTF8", "--no-locale", "--no-sync"
        )

    def write(self, name, content):
        """A file in its data folder."""
        (path := self._folder / "data" / name).write_bytes(content)
        path.chmod(0o600)
        if _USER:
            shutil.chown(path, _USER)

    def start(self):
        self._run("pg_ctl", "start", "--log", self._folder / "log", "--options", self._options)

    def crash(self, *, check=True):
        self._run("pg_ctl", "stop", "--mode", "immediate", check=check)

    def _run(self, name, *arguments, check=True):
        command = [programs() / name, "--pgdata", self._folder / "data", *arguments]
        subprocess.run(command, user=_USER, cwd=self._folder, check=check, capture_output=True)


@contextmanager
def running_postgres(files=None):
    with tempfile.TemporaryDirectory(prefix="boardroom-") as folder, reserved_port() as port:
        server = Postgres(Path(folder), port)
        for name, content in (files or {}).items():
            server.write(name, content)
        server.start()
        try:
            yield server
        finally:
            server.crash(check=False)


@contextmanager
def running_pgbouncer(url, mode="session"):
    """Yields the URL through it."""
    behind = urlsplit(url)
    with tempfile.TemporaryDirectory(prefix="boardroom-") as folder, reserved_port() as port:
        Path(folder).chmod(0o755)
        Path(folder, "pgbouncer.ini").write_text(
            f"[databases]\n* = host={behind.hostname} port={behind.port} user={behind.username}\n"
            f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\n"
            f"auth_type = any\npool_mode = {mode}\n"
        )
        pooler = subprocess.Popen([PGBOUNCER, "--quiet", "pgbouncer.ini"], user=_USER, cwd=folder)
        try:
            while not _is_listening(port):
                assert pooler.poll() is None, "PgBouncer did not start."
                time.sleep(0.01)
            yield url.replace(f":{behind.port}/", f":{port}/")
        finally:
            pooler.kill()
            pooler.wait()


def _is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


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
