"""What one client may not cost the others. bench/noisy_neighbours.py has the times."""

import asyncio

import msgpack

from bench.noisy_neighbours import long_game
from bench.rude_clients import frame
from boardroom_server.limits import Limits
from boardroom_server.store.journal import RECORDS_A_READ


async def test_a_long_game_is_read_in_pieces_between_which_other_tables_store_their_moves(server, monkeypatch):
    eve, (ada,) = await server.player("Eve"), await server.table(["me", "me"], game="cubes")
    table, query, rows_read = await long_game(eve, 200), server.store.database.query, []
    is_reading, has_moved = asyncio.Event(), asyncio.Event()

    async def held_query(sql, *values):
        rows = await query(sql, *values)
        if table in values:
            rows_read.append(len(rows))
            is_reading.set()
            await has_moved.wait()
        return rows

    monkeypatch.setattr(server.store.database, "query", held_query)
    history = asyncio.create_task(eve.ok("get_history", table=table))
    await is_reading.wait()
    await ada.act({"type": "drop", "pile": "a1"})
    has_moved.set()
    assert [record["seq"] for record in (await history)["history"]["records"]] == list(range(3, 203))
    assert max(rows_read) == RECORDS_A_READ


async def test_pings_use_up_a_connections_share_although_they_are_tiny(serve):
    server = await serve(limits=Limits(requests_a_second=10))
    eve, ada = await server.player("Eve"), await server.player()
    # By their bytes alone, these would all be read at once.
    eve.socket.transport.write(frame(b"", 0x89) * 1000)
    answer = asyncio.create_task(eve.ask("list_tables"))
    for _ in range(40):
        await ada.refused("start", table="none")
    assert not answer.done()
    answer.cancel()


async def test_a_request_crowded_with_values_is_refused(server):
    ada = await server.player()
    await ada.socket.send(msgpack.packb({"type": "list_tables", "id": "1", "later": [[[]] * 250] * 60}))
    assert "1024 values" in (await ada.receive())["message"]
    await ada.ok("list_tables", later=[[[]] * 250] * 4)
