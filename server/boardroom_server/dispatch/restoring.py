"""Gives the unfinished games of a restored backup fresh dice: one that ended after the backup has shown its seed."""

import logging
import secrets

from boardroom_protocol.chance import Chance
from boardroom_protocol.refusals import Refusal
from boardroom_protocol.seats import Status
from boardroom_server.dispatch.table_creation import SEED_BYTES
from boardroom_server.model.damage_log import report_damage
from boardroom_server.model.decisions.decision import Decision
from boardroom_server.model.entries import Restored
from boardroom_server.model.origin import Origin
from boardroom_server.model.state import TableState
from boardroom_server.store.database import Corrupt
from boardroom_server.store.index import UNFINISHED
from boardroom_server.store.migrations import RESTORED
from boardroom_server.tables.services import Services
from boardroom_server.tables.table_journal import TableJournal
from boardroom_server.tables.timers import TableTimers

log = logging.getLogger(__name__)

_IDENTITY = "identity"


async def reseed_if_restored(services: Services) -> None:
    """Before the first player comes. If it is cut short, the next start does it again."""
    store, identity = services.store, await services.cluster.database_identity()
    known = await store.value(_IDENTITY) or ""
    if await store.value(RESTORED) or (known and known != identity):
        log.info("This database comes from a backup, so its unfinished games go on with fresh dice")
        for row in await store.index.with_status(UNFINISHED):
            try:
                await TableJournal(services, row.table, TableTimers(services.served_time)).commit(
                    Origin("restore"), _reseed
                )
            except (Corrupt, Refusal) as error:
                report_damage(row.table, error)
        await store.set_value(RESTORED, "")
    if known != identity:
        await store.set_value(_IDENTITY, identity)


def _reseed(state: TableState, chance: Chance) -> Decision:
    has_chance = state.status is not Status.FINISHED and state.game.draw_check(state.position, chance) is not None
    return Decision([Restored(secrets.token_bytes(SEED_BYTES))] if has_chance else [])
