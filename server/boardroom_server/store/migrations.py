"""The database's schema. Its version is the number of migrations applied; add new ones at the end only."""

from collections.abc import Mapping

from boardroom_server.store.database import CannotOpen

SET_VALUE = "INSERT INTO boardroom VALUES (?, ?) ON CONFLICT (key) DO UPDATE SET value = excluded.value"
# The key that is "1" in a backup, and in a database made from one until a server has started on it.
RESTORED = "restored"
# The key of the password's hash. It is empty once the host has lifted the password.
PASSWORD = "password"

MIGRATIONS: tuple[tuple[str, ...], ...] = (
    (
        "CREATE TABLE boardroom (key TEXT PRIMARY KEY, value TEXT NOT NULL)",
        "CREATE TABLE players (id TEXT PRIMARY KEY, token_hash BLOB NOT NULL UNIQUE)",
        "CREATE TABLE files (digest TEXT PRIMARY KEY, data BLOB NOT NULL)",
        """CREATE TABLE records (
            table_id TEXT NOT NULL,
            seq INTEGER NOT NULL,
            player TEXT,
            request_id BLOB,
            body BLOB NOT NULL,
            checksum INTEGER NOT NULL,
            PRIMARY KEY (table_id, seq)
        )""",
        "CREATE UNIQUE INDEX requests ON records (player, request_id) WHERE request_id IS NOT NULL",
    ),
    (
        "ALTER TABLE players ADD COLUMN name TEXT NOT NULL DEFAULT ''",
        "ALTER TABLE players ADD COLUMN address TEXT NOT NULL DEFAULT ''",
        "CREATE TABLE bans (target TEXT PRIMARY KEY)",
        """CREATE TABLE tables (
            id TEXT PRIMARY KEY,
            status TEXT NOT NULL,
            is_public BOOLEAN NOT NULL,
            creator TEXT NOT NULL,
            due DOUBLE PRECISION,
            changed DOUBLE PRECISION NOT NULL,
            summary BLOB NOT NULL
        )""",
        "CREATE INDEX tables_by_status ON tables (status)",
        "CREATE INDEX tables_due ON tables (due) WHERE due IS NOT NULL",
        """CREATE TABLE members (
            table_id TEXT NOT NULL,
            player TEXT NOT NULL,
            is_listed BOOLEAN NOT NULL,
            PRIMARY KEY (table_id, player)
        )""",
        "CREATE INDEX members_by_player ON members (player)",
        """CREATE TABLE chat (
            table_id TEXT NOT NULL,
            request_id BLOB NOT NULL,
            number INTEGER NOT NULL,
            seq INTEGER NOT NULL,
            time DOUBLE PRECISION NOT NULL,
            player TEXT NOT NULL,
            name TEXT NOT NULL,
            text TEXT NOT NULL,
            PRIMARY KEY (table_id, number)
        )""",
        """CREATE TABLE results (
            table_id TEXT PRIMARY KEY,
            game TEXT NOT NULL,
            ended DOUBLE PRECISION NOT NULL,
            body BLOB NOT NULL
        )""",
        "CREATE TABLE rated (number INTEGER PRIMARY KEY, table_id TEXT NOT NULL UNIQUE, changes BLOB NOT NULL)",
        """CREATE TABLE ratings (
            game TEXT NOT NULL,
            player TEXT NOT NULL,
            mu DOUBLE PRECISION NOT NULL,
            sigma DOUBLE PRECISION NOT NULL,
            games INTEGER NOT NULL,
            wins INTEGER NOT NULL,
            is_program BOOLEAN NOT NULL,
            PRIMARY KEY (game, player)
        )""",
        "CREATE INDEX ratings_in_order ON ratings (game, mu)",
        """CREATE TABLE nodes (
            id TEXT PRIMARY KEY,
            beat DOUBLE PRECISION NOT NULL,
            served DOUBLE PRECISION NOT NULL,
            lobby BLOB NOT NULL
        )""",
        "CREATE TABLE leases (table_id TEXT PRIMARY KEY, node TEXT NOT NULL)",
        """CREATE TABLE attendance (
            table_id TEXT NOT NULL,
            node TEXT NOT NULL,
            report BLOB NOT NULL,
            PRIMARY KEY (table_id, node)
        )""",
    ),
    (
        # Why an address is banned: with each of these players, and by itself if one of them is empty.
        "CREATE TABLE banned_with (address TEXT NOT NULL, player TEXT NOT NULL, PRIMARY KEY (address, player))",
        """INSERT INTO banned_with SELECT address, id FROM players
            WHERE id IN (SELECT target FROM bans) AND address IN (SELECT target FROM bans)""",
        "CREATE TABLE deleted (table_id TEXT PRIMARY KEY, time DOUBLE PRECISION NOT NULL)",
        "CREATE INDEX deleted_by_time ON deleted (time)",
    ),
    (
        # `hearers` are the players who may read a line, with a space before and after each.
        """CREATE TABLE private_chat (
            table_id TEXT NOT NULL,
            number INTEGER NOT NULL,
            player TEXT NOT NULL,
            request_id BLOB NOT NULL,
            hearers TEXT NOT NULL,
            line BLOB NOT NULL,
            PRIMARY KEY (table_id, number)
        )""",
    ),
    (
        # The files that are there already get no stamp, and so are never deleted: see `file_uses.py`.
        "ALTER TABLE files ADD COLUMN stamp INTEGER",
        "CREATE TABLE file_uses (table_id TEXT NOT NULL, digest TEXT NOT NULL, PRIMARY KEY (table_id, digest))",
        "CREATE INDEX file_uses_by_digest ON file_uses (digest)",
    ),
    (
        """CREATE TABLE puzzle_progress (
            player TEXT NOT NULL,
            game TEXT NOT NULL,
            puzzle TEXT NOT NULL,
            is_solved BOOLEAN NOT NULL,
            had_help BOOLEAN NOT NULL,
            time DOUBLE PRECISION NOT NULL,
            PRIMARY KEY (player, game, puzzle)
        )""",
        """CREATE TABLE found_puzzles (
            player TEXT NOT NULL,
            game TEXT NOT NULL,
            puzzle TEXT NOT NULL,
            table_id TEXT NOT NULL,
            ended DOUBLE PRECISION NOT NULL,
            body BLOB NOT NULL,
            PRIMARY KEY (table_id, player, puzzle)
        )""",
        "CREATE INDEX found_puzzles_by_player ON found_puzzles (player)",
        """CREATE TABLE puzzle_searches (
            table_id TEXT NOT NULL,
            player TEXT NOT NULL,
            ended DOUBLE PRECISION NOT NULL,
            PRIMARY KEY (table_id, player)
        )""",
        "CREATE INDEX puzzle_searches_by_player ON puzzle_searches (player)",
    ),
)
# All that is worth keeping. The other tables are about the nodes that run just now.
LASTING_TABLES = (
    "boardroom", "players", "files", "records", "bans", "tables", "members", "chat", "results", "rated", "ratings",
    "banned_with", "deleted", "private_chat", "file_uses", "puzzle_progress", "found_puzzles", "puzzle_searches",
)  # fmt: skip


def version_of(values: Mapping[str, str], *, may_migrate: bool = True) -> int:
    """`values` are the rows of the table `boardroom`."""
    if values and not values.get("schema", "").isdecimal():
        raise CannotOpen("its schema version is damaged")
    version = int(values.get("schema", 0))
    if version > len(MIGRATIONS):
        raise CannotOpen(
            f"it has schema version {version}, and this release reads up to {len(MIGRATIONS)}. Update Boardroom"
        )
    if version < len(MIGRATIONS) and not may_migrate:
        raise CannotOpen("it is from an older release. Start the server once, which brings it up to date")
    return version
