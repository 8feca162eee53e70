import gc
import os
from contextlib import AsyncExitStack, ExitStack

from tests.support import postgres

os.environ["SDL_VIDEODRIVER"] = os.environ["SDL_AUDIODRIVER"] = "dummy"
# The window and Firefox would speak the machine's language.
os.environ["LANG"] = "C.UTF-8"
os.environ["LANGUAGE"] = "en"
# On matrices as small as ours, further threads only spin.
os.environ["OPENBLAS_NUM_THREADS"] = "1"

import pygame
import pytest
from hypothesis import settings

from boardroom_client.ui import language
from boardroom_protocol.words import Language, set_language
from boardroom_server.bots.engines.cache import CACHE_VARIABLE
from tests.support.engines import fill_caches
from tests.support.servers import ServerProcess, running_server
from tests.support.shortcuts.install import take_shortcuts
from tests.support.window_driver import WindowDriver, open_window

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_configure(config):
    """Compiles the engines once, in the checkout. Otherwise every server that a test starts would begin to."""
    os.environ[CACHE_VARIABLE] = str(config.rootpath / ".engine_cache")
    fill_caches()
    gc.set_threshold(50_000)


def pytest_collection_finish():
    """All that is imported by now stays, and need not be searched for garbage again and again."""
    gc.freeze()


@pytest.fixture(autouse=True)
def _shortcuts(request):
    with pytest.MonkeyPatch.context() as patch:
        if not any(map(request.node.get_closest_marker, ("slow", "no_shortcuts"))):
            take_shortcuts(patch)
        yield


@pytest.fixture(autouse=True)
def _in_english(monkeypatch):
    """Windows and macOS do not tell their language by LANG."""
    monkeypatch.setattr(pygame.system, "get_pref_locales", lambda: [{"language": "en", "country": "GB"}])
    yield
    language.system_locale.cache_clear()
    set_language(Language())


@pytest.fixture
async def serve(tmp_path):
    """Starts a server inside the test's own event loop, on a real port and database."""
    async with AsyncExitStack() as stack:
        yield lambda **parts: stack.enter_async_context(running_server(tmp_path, **parts))


@pytest.fixture(scope="session")
def postgres_server():
    if url := os.environ.get(postgres.VARIABLE):
        yield url
        return
    if postgres.programs() is None:
        pytest.skip(postgres.MISSING)
    with postgres.running_postgres() as started:
        yield started.url


@pytest.fixture
async def postgres_url(postgres_server):
    return await postgres.new_database(postgres_server)


@pytest.fixture
async def server(serve):
    return await serve()


@pytest.fixture
def process(tmp_path):
    """boardroom-server serve, as a process of its own."""
    started = ServerProcess(tmp_path / "data")
    yield started
    started.kill()


@pytest.fixture
def new_window(tmp_path, caplog):
    """Opens windows. Each name has its own folder, and all windows run while any of them waits."""
    opened = []
    with ExitStack() as stack:

        def open_one(name="Ada", size=(1440, 900), *, newcomer=False):
            driver = WindowDriver(open_window(tmp_path / f"home-{name}", size, None if newcomer else name), opened)
            stack.callback(driver.close)
            return driver

        yield open_one
    # The window outlives a screen that fails, which must not hide a fault of ours.
    assert not [record for record in caplog.get_records("call") if record.name.startswith("boardroom_client")]
