"""Rebuilds a table from its records. It only evolves: no rule is asked again."""

from collections.abc import AsyncGenerator, Mapping

from msgspec import ValidationError
from msgspec.structs import replace

from boardroom_protocol import messages
from boardroom_protocol.refusals import Code, Refusal
from boardroom_server.games.interface import AnyGame
from boardroom_server.model.entries import Configured, Entry, Opened, entry_of
from boardroom_server.model.state import TableState, advance
from boardroom_server.store.database import Corrupt
from boardroom_server.store.journal import Journal


class FromNewerRelease(Refusal):
    def __init__(self, sign: str) -> None:
        super().__init__(Code.TABLE_FAULT, messages.FROM_NEWER_RELEASE(cause=sign))


async def load(
    journal: Journal, games: Mapping[str, AnyGame], table: str, state: TableState | None = None
) -> AsyncGenerator[tuple[TableState, Entry]]:
    """Each state after `state`, with the entry that led to it."""
    async for record in journal.scan(table, state.seq if state else 0):
        try:
            entry = entry_of(record)
        except ValidationError as error:
            raise FromNewerRelease(f"record {record.seq} has what this one cannot read ({error})") from None
        state = state or TableState(table, _game_of(entry, games))
        if entry.revision > state.game.revision:
            raise FromNewerRelease(f"its rules have revision {entry.revision}, and ours {state.game.revision}")
        if record.seq != state.seq + 1:
            raise Corrupt(f"record {state.seq + 1} is missing")
        files = {
            digest: await journal.read_file(digest)
            for change in entry.changes
            if isinstance(change, Configured)
            for digest in change.attachments.values()
        }
        try:
            entry = replace(entry, events=tuple(map(state.game.events.read, entry.events)))
        except Refusal as unreadable:
            raise Corrupt(f"record {record.seq}: {unreadable.message}") from None
        state = advance(state, entry, files, record.player)
        yield state, entry


def _game_of(first: Entry, games: Mapping[str, AnyGame]) -> AnyGame:
    opened = next((change for change in first.changes if isinstance(change, Opened)), None)
    if opened is None:
        raise Corrupt("record 1 is missing")
    if opened.game not in games:
        raise FromNewerRelease(f"it plays {opened.game}")
    return games[opened.game]
