"""The database's schema. Its version is the number of migrations applied; add new ones at the end only."""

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
)
