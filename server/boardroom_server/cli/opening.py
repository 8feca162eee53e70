"""Opens the database that the settings name."""

import asyncio
import sys
from collections.abc import Awaitable, Callable
from importlib.util import find_spec
from typing import TypeVar

from boardroom_server.cli import data_folder
from boardroom_server.cli.failure import Failure
from boardroom_server.cli.settings import Settings
from boardroom_server.store import Store
from boardroom_server.store.database import Database, Unavailable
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


def with_store(settings: Settings, work: Callable[[Store], Awaitable[T]]) -> T:
    """For a command that works beside a running server."""

    async def run() -> T:
        database = await open_database(settings, may_migrate=False)
        try:
            return await work(Store(database))
        except Unavailable as error:
            raise Failure(f"Cannot use the database: {error}.") from None
        finally:
            await database.close()

    return asyncio.run(run())
