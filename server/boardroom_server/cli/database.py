"""Opens the database that the settings name."""

import asyncio
import sys
from collections.abc import Awaitable, Callable
from importlib.util import find_spec
from typing import TextIO, TypeVar
from urllib.parse import urlsplit

from boardroom_server.cli import data_folder
from boardroom_server.cli.failure import Failure
from boardroom_server.cli.settings import Settings
from boardroom_server.store import Store
from boardroom_server.store.database import Database, Unavailable
from boardroom_server.store.pages import ADVICE, is_damage
from boardroom_server.store.sqlite import SqliteDatabase

T = TypeVar("T")


def require_postgres() -> None:
    if find_spec("asyncpg") is None:
        install = f"{sys.executable} -m pip install --constraint constraints.txt asyncpg"
        raise Failure(f"PostgreSQL needs a driver. In Boardroom's folder, run: {install}")


async def open_database(settings: Settings, *, may_migrate: bool) -> Database:
    if settings.postgres_url is None:
        path = settings.database_path
        return SqliteDatabase(path if may_migrate else data_folder.existing(path), may_migrate=may_migrate)
    require_postgres()
    from boardroom_server.store.postgres import PostgresDatabase

    return await PostgresDatabase.open(settings.postgres_url, may_migrate=may_migrate)


def place_of(settings: Settings) -> str:
    """Of a URL, it leaves out the user and the parameters: both can hold a password."""
    if settings.postgres_url is None:
        return str(settings.database_path.absolute())
    parts = urlsplit(settings.postgres_url)
    return f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}{parts.path.rpartition('@')[2]}"


def name_database(settings: Settings, file: TextIO) -> None:
    print(_naming(settings), file=file)


def with_store(settings: Settings, work: Callable[[Store], Awaitable[T]], told: TextIO | None = None) -> T:
    """For a command that works beside a running server. It names the database to `told`, or on standard error."""

    async def run() -> T:
        database = await open_database(settings, may_migrate=False)
        try:
            result = await work(Store(database))
        except Unavailable as error:
            advice = f" {ADVICE}" * is_damage(error.__cause__)
            raise Failure(f"Cannot use the database: {error}.{advice} {_naming(settings)}") from None
        except Failure as failure:
            raise Failure(f"{failure} {_naming(settings)}", failure.exit_code) from None
        finally:
            await database.close()
        name_database(settings, told or sys.stderr)
        return result

    return asyncio.run(run())


def _naming(settings: Settings) -> str:
    """A host who forgot --data must not take the window's games for the server's."""
    is_windows = not settings.data and not settings.database
    note = " (that of this computer's window; for another server's, give --data)"
    return f"Database: {place_of(settings)}{note * is_windows}"
