"""What nodes tell each other through their database: who is alive, who runs a table, who is at it."""

from collections.abc import Callable, Mapping, Sequence

from msgspec import Struct

from boardroom_server.store.postgres import CHANNEL, IS_ALIVE, NOW, TABLES_A_NOTICE, PostgresDatabase

_IS_GONE = "node IN (SELECT id FROM lapsed) OR node NOT IN (SELECT id FROM nodes)"
_ENTER = f"""WITH lapsed AS (DELETE FROM nodes WHERE NOT {IS_ALIVE} RETURNING id, served),
    unheld AS (DELETE FROM leases WHERE {_IS_GONE}),
    unattended AS (DELETE FROM attendance WHERE {_IS_GONE})
INSERT INTO nodes SELECT $1, {NOW}, coalesce(
    (SELECT max(served + {NOW} - beat) FROM nodes WHERE {IS_ALIVE}), greatest($2, (SELECT max(served) FROM lapsed))
), '' RETURNING served"""
_BEAT = f"""WITH beaten AS (
    UPDATE nodes SET beat = {NOW}, served = $2, lobby = coalesce($3, lobby) WHERE id = $1 AND {IS_ALIVE} RETURNING id
) SELECT id, {NOW}, md5(lobby), CASE WHEN md5(lobby) <> ALL($4::text[]) THEN lobby END, served, served + {NOW} - beat
FROM nodes WHERE {IS_ALIVE} AND EXISTS (SELECT FROM beaten)"""
_REPORT = f"""WITH news AS (SELECT * FROM unnest($2::text[], $3::bytea[]) AS each (id, report)),
    unloaded AS (SELECT id FROM news WHERE report IS NULL),
    freed AS (DELETE FROM leases WHERE node = $1 AND table_id IN (TABLE unloaded)),
    gone AS (DELETE FROM attendance WHERE node = $1 AND table_id IN (TABLE unloaded)),
    told AS (INSERT INTO attendance SELECT id, $1, report FROM news WHERE report IS NOT NULL
        ON CONFLICT (table_id, node) DO UPDATE SET report = excluded.report)
SELECT pg_notify('{CHANNEL}', $4)"""
_LOOK = f"""WITH claimed AS (
    INSERT INTO leases SELECT id, $1 FROM unnest($2::text[]) AS id ORDER BY id
    ON CONFLICT (table_id) DO UPDATE SET node = $1
    WHERE leases.node = $1 OR NOT EXISTS (SELECT FROM nodes WHERE nodes.id = leases.node AND {IS_ALIVE})
    RETURNING table_id
) SELECT wanted, wanted IN (TABLE claimed),
    (SELECT coalesce(max(seq), 0) FROM records WHERE table_id = wanted),
    (SELECT coalesce(max(number), 0) FROM chat WHERE table_id = wanted),
    (SELECT coalesce(max(number), 0) FROM private_chat WHERE table_id = wanted),
    ARRAY(SELECT report FROM attendance JOIN nodes ON nodes.id = node
        WHERE table_id = wanted AND node <> $1 AND {IS_ALIVE})
FROM unnest($2::text[]) AS wanted"""


class Heartbeat(Struct, frozen=True):
    """`now` is the database's clock. `others` has each living node's lobby, by digest, and `lobbies` the new ones.

    `served` has each other node's served time at its last beat, and what that would be by now.
    """

    now: float
    served: dict[str, tuple[float, float]]
    others: dict[str, str]
    lobbies: dict[str, bytes]


class StoredTable(Struct, frozen=True):
    """A table as the database has it: its last record and lines of chat, and the other nodes' reports."""

    table: str
    is_leased: bool
    seq: int
    chat: int
    private_chat: int
    reports: list[bytes]


class Nodes:
    """A node holds its leases while it beats. One that has lapsed can only enter anew, under another id."""

    def __init__(self, database: PostgresDatabase) -> None:
        self._database = database

    async def keep_listening(self, hear: Callable[[str, list[str]], None]) -> bool:
        return await self._database.keep_listening(hear)

    async def enter(self, node: str, served: float) -> float:
        """Returns the served time of the living nodes, or with none of them the latest that is known."""
        return float((await self._database.query_at_once(_ENTER, node, served))[0][0])

    async def beat(self, node: str, served: float, lobby: bytes | None, known: Sequence[str]) -> Heartbeat | None:
        """None if the node has lapsed. Without `lobby`, its last one stays."""
        rows = await self._database.query_at_once(_BEAT, node, served, lobby, known)
        others = [row for row in rows if row[0] != node]
        lobbies = {digest: data for _, _, digest, data, *_ in others if data is not None}
        times = {row[0]: (row[-2], row[-1]) for row in others}
        return (
            Heartbeat(rows[0][1], times, {other: digest for other, _, digest, *_ in others}, lobbies) if rows else None
        )

    async def leave(self, node: str) -> None:
        await self._database.write([("DELETE FROM nodes WHERE id = ?", (node,))])

    async def report(self, node: str, reports: Mapping[str, bytes | None]) -> None:
        """None is for a table that the node has unloaded. That frees its lease."""
        tables = sorted(reports)
        for first in range(0, len(tables), TABLES_A_NOTICE):
            group = tables[first : first + TABLES_A_NOTICE]
            notice = " ".join([self._database.voice, "report", *group])
            await self._database.query(_REPORT, node, group, [reports[table] for table in group], notice)

    async def look(self, node: str, tables: Sequence[str]) -> list[StoredTable]:
        """It also takes each lease that no living node holds."""
        return [StoredTable(*row) for row in await self._database.query(_LOOK, node, tables)]

    async def tell(self, kind: str, *subjects: str) -> None:
        notice = " ".join([self._database.voice, kind, *subjects])
        await self._database.query(f"SELECT pg_notify('{CHANNEL}', ?)", notice)

    async def is_leased(self, table: str) -> bool:
        sql = f"SELECT FROM leases JOIN nodes ON nodes.id = node WHERE table_id = ? AND {IS_ALIVE}"
        return bool(await self._database.query(sql, table))

    async def database_identity(self) -> str:
        """pg_restore makes each table anew, under another number."""
        sql = "SELECT oid || ' ' || 'records'::regclass::oid FROM pg_database WHERE datname = current_database()"
        return str((await self._database.query(sql))[0][0])
