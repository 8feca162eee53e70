import asyncio
import gc

from boardroom_server.cli.garbage import collect_in_small_steps


async def test_young_objects_do_not_pile_up_while_as_many_die_as_are_born():
    thresholds = gc.get_threshold()
    collector = asyncio.create_task(collect_in_small_steps(lambda: 10_000, every_seconds=0))
    try:
        await asyncio.sleep(0)
        states = [[] for _ in range(100_000)]
        for number in range(len(states)):
            states[number] = []
            if number % 1000 == 0:
                await asyncio.sleep(0)
        assert len(gc.get_objects(0)) + len(gc.get_objects(1)) < 5000
    finally:
        collector.cancel()
        gc.set_threshold(*thresholds)
        gc.unfreeze()
