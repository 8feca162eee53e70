from contextlib import AsyncExitStack

import pytest

from boardroom_server.cli.database import open_database
from boardroom_server.cli.settings import Settings
from boardroom_server.store import Store


@pytest.fixture(params=["sqlite", "postgres"])
def settings(request, tmp_path):
    return Settings(
        data=str(tmp_path), database=request.getfixturevalue("postgres_url") if request.param == "postgres" else None
    )


@pytest.fixture
async def opened(settings):
    async with AsyncExitStack() as stack:

        async def open_one():
            stack.push_async_callback((database := await open_database(settings, may_migrate=True)).close)
            return Store(database)

        yield open_one


@pytest.fixture
async def store(opened):
    return await opened()
