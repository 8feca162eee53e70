"""boardroom-server tables and delete. Both work while the server runs."""

import json
import sys
import time
from typing import Annotated

import rich.table
import typer
from msgspec import Struct
from rich.console import Console
from rich.filesize import decimal
from rich.text import Text

from boardroom_protocol.answers import Listing
from boardroom_protocol.seats import Status
from boardroom_protocol.text import plain, quoted
from boardroom_server.cli import options
from boardroom_server.cli.damage import silence_damaged_rows
from boardroom_server.cli.database import with_store
from boardroom_server.cli.failure import Failure
from boardroom_server.cli.settings import load
from boardroom_server.model.listing import read_listings
from boardroom_server.quoting import named
from boardroom_server.store import Store, index
from boardroom_server.store.database import Unavailable
from boardroom_server.store.inventory import Inventory, Size
from boardroom_server.store.pages import is_damage
from boardroom_server.store.players import Player

_HEADINGS = ("Table", "Game", "Status", "Last change", "Size", "Creator", "People")
# As much of an id as the log shows.
_SHORTEST_START = 6
_DAMAGED = "damaged"
_WIDTH = 1000


class _Stored(Struct, frozen=True):
    """A damaged table may have no listing or size. One that the host has opened from a file has no creator."""

    table: str
    status: str
    listing: Listing | None
    creator: Player | None
    size: Size | None


def tables(
    everything: Annotated[bool, typer.Option("--all", help="Finished and closed ones too.")] = False,
    as_json: Annotated[bool, typer.Option("--json")] = False,
    data: options.Data = None,
    database: options.Database = None,
    config: options.Config = None,
) -> None:
    """List the tables, with their creators, players and sizes."""

    async def read(store: Store) -> list[_Stored]:
        inventory, players = Inventory(store.database), {each.id: each for each in await store.players.everyone()}
        if everything:
            wanted = await inventory.all()
        else:
            wanted = [table for table, status in (await inventory.indexed()).items() if status in index.UNFINISHED]
        return [await _read(inventory, table, players) for table in wanted]

    silence_damaged_rows()
    found = with_store(load(config, data=data, database=database), read, sys.stderr if as_json else sys.stdout)
    if as_json:
        print(json.dumps(list(map(_as_json, found))))
    elif not found:
        print("There are no tables." if everything else "There are no unfinished tables.")
    else:
        _print_table(list(map(_row, found)))


def delete(
    wanted: Annotated[list[str], typer.Argument(metavar="TABLE...", help="Ids, or their starts as in the log.")],
    data: options.Data = None,
    database: options.Database = None,
    config: options.Config = None,
) -> None:
    """Delete tables for good, with their moves and chat. Ratings stay as they are."""

    async def remove(store: Store) -> None:
        known = await Inventory(store.database).all()
        for table in dict.fromkeys([_table_meant(start, known) for start in wanted]):
            await store.deletions.delete_and_note(table)
            print(f"Deleted table {plain(table)}.")

    with_store(load(config, data=data, database=database), remove, sys.stdout)


def _table_meant(start: str, known: list[str]) -> str:
    if start in known:
        return start
    found = [table for table in known if len(start) >= _SHORTEST_START and table.startswith(start)]
    if len(found) != 1:
        cause = f"{len(found)} tables begin with" if found else "There is no table"
        raise Failure(f"{cause} {quoted(start)}, so nothing was deleted. See boardroom-server tables --all.")
    return found[0]


async def _read(inventory: Inventory, table: str, players: dict[str, Player]) -> _Stored:
    status, listing, creator, size = _DAMAGED, None, "", None
    try:
        size = await inventory.size(table)
        if indexed := await inventory.row(table):
            listing, creator = next(iter(read_listings([indexed[1]])), None), indexed[1].creator
            status = indexed[0] if listing else _DAMAGED
    except Unavailable as error:
        if not is_damage(error.__cause__):
            raise
    creator = creator or (size.first_player if size else None) or ""
    return _Stored(table, status, listing, players.get(creator, Player(creator, "", "")) if creator else None, size)


def _as_json(stored: _Stored) -> dict[str, object]:
    listing, creator, size = stored.listing, stored.creator, stored.size
    seats = listing.seats if listing else ()
    return {
        "table": stored.table,
        "game": listing.game if listing else "",
        "status": stored.status,
        "stage": listing.stage if listing else "",
        "changed": listing.changed if listing else 0.0,
        "public": bool(listing and listing.terms.public),
        "people": [{"name": seat.name, "player": seat.player} for seat in seats if seat.player],
        "creator": creator and {"name": creator.name, "player": creator.id, "address": creator.address},
        "records": size and size.records,
        "bytes": size and size.bytes,
    }


def _row(stored: _Stored) -> tuple[str, ...]:
    listing, creator, size = stored.listing, stored.creator, decimal(stored.size.bytes) if stored.size else ""
    maker = f"{named(creator.name, creator.id)}\nfrom {creator.address or 'an unknown address'}" if creator else ""
    if listing is None:
        return plain(stored.table), "", stored.status, "", size, maker, ""
    people = "\n".join(named(seat.name, plain(seat.player)) for seat in listing.seats if seat.player)
    status = plain(listing.stage) if stored.status == Status.PLAYING else stored.status
    changed = time.strftime("%Y-%m-%d %H:%M", time.localtime(listing.changed))
    return stored.table, listing.game, status + ", public" * listing.terms.public, changed, size, maker, people


def _print_table(rows: list[tuple[str, ...]]) -> None:
    table = rich.table.Table(*_HEADINGS, box=None, pad_edge=False)
    for row in rows:
        table.add_row(*map(Text, row))  # A plain string would be read as markup.
    # Wide enough that no id is ever cut short, and no name goes on in a line of its own.
    Console(width=_WIDTH).print(table)
