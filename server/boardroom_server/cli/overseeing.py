"""boardroom-server tables and ban. Both work while the server runs."""

import ipaddress
import json
import time
from contextlib import suppress
from typing import Annotated

import rich.table
import typer
from rich.console import Console
from rich.text import Text

from boardroom_protocol.answers import Listing
from boardroom_protocol.text import name_key, plain, quoted
from boardroom_server.cli import options
from boardroom_server.cli.failure import Failure
from boardroom_server.cli.opening import with_store
from boardroom_server.cli.settings import load
from boardroom_server.net.addresses import address_of, home_of
from boardroom_server.store import Store, index
from boardroom_server.store.players import Player
from boardroom_server.tables.listing import read_listings


def tables(
    finished: Annotated[bool, typer.Option("--all", help="The finished ones too.")] = False,
    as_json: Annotated[bool, typer.Option("--json")] = False,
    data: options.Data = None,
    database: options.Database = None,
    config: options.Config = None,
) -> None:
    """List the tables, and who sits at them."""

    async def read(store: Store) -> list[Listing]:
        rows = await store.index.with_status(index.EVER_OPEN if finished else index.UNFINISHED)
        return read_listings(rows)

    listings = with_store(load(config, data=data, database=database), read)
    if as_json:
        print(json.dumps(list(map(_as_json, listings))))
    elif not listings:
        print("There are no tables." if finished else "There are no unfinished tables.")
    else:
        _print_table(("Table", "Game", "Status", "Last change", "People"), list(map(_row, listings)))


def ban(
    who: Annotated[str | None, typer.Argument(help="A player's name or id, an address, or a network.")] = None,
    address_too: Annotated[bool, typer.Option("--address", help="Also the player's latest address.")] = False,
    lift: Annotated[bool, typer.Option("--lift", help="Let them in again.")] = False,
    data: options.Data = None,
    database: options.Database = None,
    config: options.Config = None,
) -> None:
    """Keep a player or an address out. Without one, list the bans."""

    async def change(store: Store) -> None:
        players, bans = await store.players.everyone(), await store.players.bans()
        names = {player.id: f"{player.name} ({player.id})" for player in players}
        if who is None:
            print("\n".join(sorted(names.get(target, target) for target in bans)) or "Nobody is banned.")
            return
        targets = _targets(who, players, with_address=address_too)
        if lift and not bans.intersection(targets):
            raise Failure(f"{quoted(who)} is not banned. See boardroom-server ban.")
        for target in targets:
            await store.players.set_ban(target, is_banned=not lift)
            print(f"{names.get(target, target)} is {'no longer ' * lift}banned.")

    with_store(load(config, data=data, database=database), change)


def _targets(who: str, players: list[Player], *, with_address: bool) -> list[str]:
    # Addresses and ids first, so that nobody can draw a ban away by taking one as their name.
    with suppress(ValueError):
        return [str(ipaddress.ip_network(who, strict=False)) if "/" in who else home_of(address_of(who))]
    found = [player for player in players if player.id == who]
    found = found or [player for player in players if name_key(player.name) == name_key(who)]
    if not found:
        near = [f"{player.name} ({player.id})" for player in players if name_key(who) in name_key(player.name)]
        advice = f"Did you mean {' or '.join(near[-3:])}?" if near else "The log and `tables` show players' ids."
        raise Failure(f"{quoted(who)} is neither a player here nor an address. {advice}")
    if len(found) > 1:
        some = ", ".join(f"{player.id} from {player.address}" for player in found[-8:])
        raise Failure(f"{len(found)} players are called {quoted(who)}. Give one's id: {some}.")
    return [found[0].id, found[0].address] if with_address and found[0].address else [found[0].id]


def _as_json(listing: Listing) -> dict[str, object]:
    people = [{"name": seat.name, "player": seat.player} for seat in listing.seats if seat.player]
    about = {name: getattr(listing, name) for name in ("table", "game", "status", "stage", "changed")}
    return about | {"public": listing.terms.public, "people": people}


def _row(listing: Listing) -> tuple[str, ...]:
    people = "\n".join(f"{plain(seat.name)} ({seat.player})" for seat in listing.seats if seat.player)
    status = listing.stage if listing.status == "playing" else listing.status
    changed = time.strftime("%Y-%m-%d %H:%M", time.localtime(listing.changed))
    return listing.table, listing.game, status + ", public" * listing.terms.public, changed, people


def _print_table(headings: tuple[str, ...], rows: list[tuple[str, ...]]) -> None:
    table = rich.table.Table(*headings, box=None, pad_edge=False)
    for row in rows:
        table.add_row(*map(Text, row))  # A plain string would be read as markup.
    # Wide enough that no id is ever cut short.
    Console(width=200).print(table)
