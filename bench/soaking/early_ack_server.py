"""A server that answers moves before they are on disk, to show that a soak finds that out."""

import asyncio

from boardroom_server.cli.main import main
from boardroom_server.store.journal import Journal

_LATE_SECONDS = 0.5
_append = Journal.append
_writes = set()


async def _append_late(journal, record, *rest):
    def write():
        _writes.add(task := asyncio.create_task(_append(journal, record, *rest)))
        task.add_done_callback(_writes.discard)

    asyncio.get_running_loop().call_later(_LATE_SECONDS, write)


if __name__ == "__main__":
    Journal.append = _append_late
    main()
