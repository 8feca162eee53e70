"""Where a replay comes from: a table, a file, or a written list of moves."""

import asyncio
import json
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from pathlib import Path

from boardroom_client.hosting.own_server import OwnServer
from boardroom_client.net.connection import Connection, new_id
from boardroom_client.net.dialling import CannotConnect
from boardroom_client.session.server_requests import given
from boardroom_protocol.links import Link
from boardroom_protocol.requests import OpenMoves
from boardroom_protocol.words import _

_LONGEST_MOVES = 2000


@dataclass(frozen=True)
class Source:
    """`find` gives the table. The replay opens at record `seq`, or else at the end.

    If it `rewinds`, a finished game opens at its start.
    """

    server: Link | None
    find: Callable[[Connection], Awaitable[str]]
    seq: int | None = None
    plays: bool = False
    reviews: bool = False
    rewinds: bool = False


def of_table(
    server: Link | None, table: str, *, seq: int | None = None, plays: bool = False, reviews: bool = False
) -> Source:
    async def find(connection: Connection) -> str:
        return table

    return Source(server, find, seq, plays, reviews)


def of_moves(game: str, text: str) -> Source:
    async def find(connection: Connection) -> str:
        return given((await connection.request(OpenMoves(new_id(), game, text[:_LONGEST_MOVES]))).table)

    return Source(None, find)


def of_file(own_server: OwnServer, path: Path) -> Source:
    """The file is read and checked in a process of its own, so that no table waits for it."""

    async def find(connection: Connection) -> str:
        await own_server.locate(shared=False)
        printed, complaints = await asyncio.to_thread(own_server.command, ["open", "--json"], path)
        answer = json.loads(printed[0]) if printed else {"error": " ".join(complaints[-1:])}
        if "error" in answer:
            raise CannotConnect(_("{file}: {cause}", file=path.name, cause=answer["error"] or _("It gave no reason.")))
        return str(answer["table"])

    return Source(None, find, rewinds=True)
