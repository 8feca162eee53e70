"""boardroom-server ban. It works while the server runs."""

import ipaddress
import sys
from contextlib import suppress
from typing import Annotated

import typer

from boardroom_protocol.text import name_key
from boardroom_server.cli import options
from boardroom_server.cli.database import with_store
from boardroom_server.cli.failure import Failure
from boardroom_server.cli.settings import load
from boardroom_server.net.addresses import address_of, home_of, network_of_ban
from boardroom_server.quoting import in_quotes, named
from boardroom_server.store import Store
from boardroom_server.store.bans import BY_ITSELF, Bans
from boardroom_server.store.players import Player


def ban(
    who: Annotated[str | None, typer.Argument(help="A player's name or id, an address, or a network.")] = None,
    address_too: Annotated[bool, typer.Option("--address", help="Also the player's latest address.")] = False,
    lift: Annotated[bool, typer.Option("--lift", help="Let them in again.")] = False,
    data: options.Data = None,
    database: options.Database = None,
    config: options.Config = None,
) -> None:
    """Keep a player or an address out. Without one, list the bans."""

    async def change(store: Store) -> list[str]:
        command = _Command(Bans(store.database), await store.players.everyone())
        if who is None:
            return await command.listed()
        return await (command.lift if lift else command.ban)(command.find(who), with_address=address_too)

    print(*with_store(load(config, data=data, database=database), change, sys.stdout), sep="\n")


class _Command:
    """A target is a player or a network. Each action returns the lines to print."""

    def __init__(self, bans: Bans, players: list[Player]) -> None:
        self._bans = bans
        self._players = {player.id: player for player in players}

    def find(self, who: str) -> Player | str:
        # Addresses and ids first, so that nobody can draw a ban away by taking one as their name.
        with suppress(ValueError):
            if "/" not in who:
                return home_of(address_of(who))
            network = ipaddress.ip_network(who, strict=False)
            return str(network.network_address if network.version == 4 and network.num_addresses == 1 else network)
        if who in self._players:
            return self._players[who]
        key, players, asked = name_key(who), self._players.values(), in_quotes(who[:60])
        found = [player for player in players if name_key(player.name) == key]
        if not found:
            near = [self._name(player.id) for player in players if key in name_key(player.name)]
            advice = f"Did you mean {' or '.join(near[-3:])}?" if near else "The log and `tables` show players' ids."
            raise Failure(f"{asked} is neither a player here nor an address. {advice}")
        if len(found) > 1:
            some = ", ".join(f"{player.id} from {player.address}" for player in found[-8:])
            raise Failure(f"{len(found)} players are called {asked}. Give one's id: {some}.")
        return found[0]

    async def listed(self) -> list[str]:
        reasons = await self._bans.reasons()
        return sorted(self._described(target, why) for target, why in reasons.items()) or ["Nobody is banned."]

    async def ban(self, target: Player | str, *, with_address: bool) -> list[str]:
        if isinstance(target, str):
            await self._bans.ban_address(target)
            return [f"{target} is banned."]
        address = target.address if with_address else None
        await self._bans.ban_player(target.id, address)
        return [f"{self._name(each)} is banned." for each in (target.id, address) if each]

    async def lift(self, target: Player | str, *, with_address: bool) -> list[str]:
        key, address = (target, target) if isinstance(target, str) else (target.id, target.address)
        # One address can also stand there as a network of one.
        lifted = await self._bans.lift([key, address, f"{address}/32"] if with_address or key == address else [key])
        reasons, home = await self._bans.reasons(), network_of_ban(address)
        covering = [
            self._described(ban, why)
            for ban, why in sorted(reasons.items())
            if home and (network := network_of_ban(ban)) and network.overlaps(home)
        ]
        still = f"is still kept out by the ban of {'; and of '.join(covering)}"
        if not lifted:
            cause = f"has no ban of its own, but {still}" if covering else "is not banned"
            raise Failure(f"{self._name(key)} {cause}. See boardroom-server ban.")
        if covering:
            return [f"The ban of {self._name(each)} is lifted." for each in lifted] + [f"{self._name(key)} {still}."]
        lines = [f"{self._name(each)} is no longer banned." for each in lifted]
        there = [each for each in reasons if each in self._players and self._players[each].address == key]
        return lines + [f"{self._name(each)}, from there, is still banned." for each in there]

    def _name(self, target: str) -> str:
        return named(self._players[target].name, target) if target in self._players else target

    def _described(self, target: str, reasons: set[str]) -> str:
        players = " and ".join(sorted(map(self._name, reasons - {BY_ITSELF})))
        return (
            f"{target}, banned {'by itself and ' * (BY_ITSELF in reasons)}with {players}"
            if players
            else self._name(target)
        )
