import asyncio
from contextlib import suppress
from threading import Event

from boardroom_client.net import network_thread


def test_the_window_closes_even_if_a_task_swallows_its_cancellation(monkeypatch):
    monkeypatch.setattr(network_thread, "_SECONDS_TO_END", 0.01)
    has_begun, closed = Event(), []

    async def stubborn():
        with suppress(asyncio.CancelledError):
            has_begun.set()
            await asyncio.Event().wait()
        await asyncio.Event().wait()

    async def close_up():
        closed.append(True)

    (thread := network_thread.NetworkThread()).run(stubborn())
    has_begun.wait()
    thread.close(close_up())
    assert closed == [True]
