import asyncio

from websockets.asyncio.client import ClientConnection
from websockets.frames import Frame, Opcode

NGINX_DEFAULT_IDLE_SECONDS = 60


async def test_f12_a_silent_client_is_pinged_again_and_again_well_within_the_usual_idle_timeout(server, monkeypatch):
    pings, loop, skipped = [], asyncio.get_running_loop(), 0
    clock = loop.time
    monkeypatch.setattr(loop, "time", lambda: clock() + skipped)

    class Listening(ClientConnection):
        def process_event(self, event):
            if isinstance(event, Frame) and event.opcode is Opcode.PING:
                pings.append(event)
            super().process_event(event)

    wire = await server.open(ping_interval=None, create_connection=Listening)
    await wire.hello()
    for count in (1, 2, 3):
        skipped += NGINX_DEFAULT_IDLE_SECONDS / 2
        await asyncio.sleep(0.001)  # The timers that are due now run first.
        await wire.ok("list_tables")
        assert len(pings) == count
        await wire.ok("list_tables")  # By now the server has read the pong.
