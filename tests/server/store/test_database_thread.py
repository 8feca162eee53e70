import threading
from functools import partial

import pytest

from boardroom_server.store.database_thread import DatabaseThread


@pytest.fixture
def thread():
    yield (thread := DatabaseThread())
    thread.stop()


async def test_a_job_that_fails_tells_its_caller_and_the_next_one_runs(thread):
    failing, following = thread.run(partial(int, "x")), thread.run(partial(int, "7"))
    with pytest.raises(ValueError, match="invalid literal"):
        await failing
    assert await following == 7


async def test_a_cancelled_job_ends_if_it_has_begun_and_is_dropped_if_not(thread, caplog):
    has_begun, may_end, done = threading.Event(), threading.Event(), []
    running = thread.run(lambda: (has_begun.set(), may_end.wait(30), done.append("running")))
    waiting = thread.run(partial(done.append, "waiting"))
    assert has_begun.wait(30)
    running.cancel()
    waiting.cancel()
    may_end.set()
    await thread.run(partial(done.append, "last"))
    assert done == ["running", "last"]
    assert not caplog.records


async def test_a_job_after_the_end_is_refused_rather_than_left_waiting(thread):
    thread.stop()
    with pytest.raises(RuntimeError, match="closed"):
        thread.run(int)
