"""Lets a command work on the database of a server, which may be running."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import TypeVar

from boardroom_server.cli import data_folder
from boardroom_server.cli.failure import Failure
from boardroom_server.cli.settings import Settings
from boardroom_server.store import Store
from boardroom_server.store.database import Unavailable
from boardroom_server.store.sqlite import SqliteDatabase

T = TypeVar("T")


def with_store(settings: Settings, work: Callable[[Store], Awaitable[T]]) -> T:
    async def run() -> T:
        database = SqliteDatabase(data_folder.existing(settings.database_path), may_migrate=False)
        try:
            return await work(Store(database))
        except Unavailable as error:
            raise Failure(f"Cannot use the database: {error}.") from None
        finally:
            await database.close()

    return asyncio.run(run())
