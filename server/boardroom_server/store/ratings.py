"""Results that wait to be rated, and the ratings that they have led to."""

from collections.abc import Collection, Mapping

from msgspec import Struct
from msgspec.structs import astuple

from boardroom_server.store.database import ROWS_A_STATEMENT, Database, Statement, for_rows, placeholders

_SELECT = """SELECT player, mu, sigma, games, wins, is_program, name FROM ratings JOIN players ON id = player
    WHERE game = ?"""
_UPSERT = """INSERT INTO ratings VALUES (?, ?, ?, ?, ?, ?, ?) ON CONFLICT (game, player) DO UPDATE SET mu = excluded.mu,
    sigma = excluded.sigma, games = excluded.games, wins = excluded.wins, is_program = excluded.is_program"""

Entrant = tuple[str, str]
"""A game and a player."""


class Rating(Struct, frozen=True):
    player: str
    mu: float
    sigma: float
    games: int = 0
    wins: int = 0
    is_program: bool = False
    name: str = ""


class Result(Struct, frozen=True):
    table: str
    game: str
    ended: float
    body: bytes


def removal_key(table: str, player: str) -> str:
    """In place of the table's id, for the result of a player who was removed from it."""
    return f"{table} {player}"


def queueing(result: Result) -> Statement:
    """For the commit that ends the game."""
    return "INSERT INTO results VALUES (?, ?, ?, ?)", astuple(result)


class Ratings:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def next_number(self) -> int:
        """Read it before the ratings that a result is worked out from."""
        return int((await self._database.query("SELECT coalesce(max(number), 0) + 1 FROM rated"))[0][0])

    async def oldest_results(self) -> list[Result]:
        """As many as `settle` takes at once."""
        sql = "SELECT table_id, game, ended, body FROM results ORDER BY ended LIMIT ?"
        return [Result(*row) for row in await self._database.query(sql, ROWS_A_STATEMENT)]

    async def settle(self, number: int, changes: Mapping[str, bytes], ratings: Mapping[Entrant, Rating]) -> None:
        """`changes` has what each result did, by its table and in order.

        Raises `Conflict`, and changes nothing, if anyone else has rated a game since `next_number`.
        """
        rows = [(game, *astuple(rating)[:-1]) for (game, _), rating in ratings.items()]
        numbered = [(each, *change) for each, change in enumerate(changes.items(), number)]
        await self._database.write(
            [
                *for_rows(_UPSERT, rows),
                (f"DELETE FROM results WHERE table_id IN ({placeholders(changes)})", tuple(changes)),
                # PostgreSQL begins with the last. So a second node waits here, before it holds any other row.
                *for_rows("INSERT INTO rated VALUES (?, ?, ?)", numbered),
            ]
        )

    async def changes_by(self, table: str, player: str) -> bytes | None:
        sql = "SELECT changes FROM rated WHERE table_id IN (?, ?) ORDER BY length(table_id) DESC"
        rows = await self._database.query(sql, table, removal_key(table, player))
        return rows[0][0] if rows else None

    async def of(self, game: str, player: str) -> Rating | None:
        rows = await self._database.query(f"{_SELECT} AND player = ?", game, player)
        return Rating(*rows[0]) if rows else None

    async def of_all(self, game: str, players: Collection[str]) -> list[Rating]:
        rows = await self._database.query(f"{_SELECT} AND player IN ({placeholders(players)})", game, *players)
        return [Rating(*row) for row in rows]

    async def best(self, game: str, most: int) -> list[Rating]:
        sql = f"{_SELECT} AND player NOT IN (SELECT target FROM bans) ORDER BY mu DESC LIMIT ?"
        return [Rating(*row) for row in await self._database.query(sql, game, most)]
