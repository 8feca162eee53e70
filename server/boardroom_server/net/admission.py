"""Who gets in: the limits for each address, the password, the token and the bans."""

import asyncio
import hashlib
import logging
import secrets
from collections import Counter
from collections.abc import Sequence
from contextlib import nullcontext, suppress

from boardroom_protocol import CLIENT_FEATURES, messages
from boardroom_protocol.refusals import Code, Refusal
from boardroom_protocol.requests import Hello
from boardroom_protocol.terms import HOUR, MINUTE
from boardroom_protocol.text import checked_name
from boardroom_server.limits import Limits, TokenBuckets
from boardroom_server.model.seating import Person
from boardroom_server.net.addresses import Address, Network, home_of, is_within, network_of_ban
from boardroom_server.net.password import Password
from boardroom_server.quoting import in_quotes
from boardroom_server.store.database import Unavailable
from boardroom_server.store.players import Player, Players

log = logging.getLogger(__name__)

BURST_SECONDS = 5
_TOKEN_BYTES = 32
_PLAYER_ID_BYTES = 8
# So many connections past the limit are told why. The rest are cut without a word.
_ROOM_FOR_REFUSALS = 32


class Admission:
    def __init__(
        self, players: Players, limits: Limits, password: Password | None = None, proxies: Sequence[Network] = ()
    ) -> None:
        self.limits = limits
        self.proxies = proxies
        self.has_password = password is not None
        self.requests = TokenBuckets(limits.requests_a_second_an_address * BURST_SECONDS, BURST_SECONDS)
        self._players = players
        self.password = password
        self._hashing = asyncio.Lock()
        self._open: Counter[str] = Counter()
        self.connection_count = 0
        self._arrivals = TokenBuckets(limits.new_connections_a_minute, MINUTE)
        self._new_players = TokenBuckets(limits.new_players_an_hour, HOUR)
        self._guesses = TokenBuckets(limits.wrong_passwords_in_ten_minutes, 10 * MINUTE)
        self._complaints = TokenBuckets(1, MINUTE)
        self.bans: frozenset[str] = frozenset()
        self._banned_networks: list[Network] = []

    def enter(self, address: Address) -> bool:
        """Counts a connection until `leave`. False if it is not even worth a refusal."""
        home = home_of(address)
        self._open[home] += 1
        self.connection_count += 1
        return (
            self._open[home] <= self.limits.connections_an_address + _ROOM_FOR_REFUSALS
            and self.connection_count <= self.limits.connections + _ROOM_FOR_REFUSALS
        )

    def leave(self, address: Address) -> None:
        home = home_of(address)
        self.connection_count -= 1
        self._open[home] -= 1
        if not self._open[home]:
            del self._open[home]

    def check_arrival(self, address: Address) -> None:
        home, limits = home_of(address), self.limits
        if self.is_banned(address):
            raise Refusal(Code.BANNED, messages.BANNED())
        if self.connection_count > limits.connections:
            raise Refusal(Code.RATE_LIMITED, messages.SERVER_FULL(most=limits.connections))
        if self._open[home] > (most := limits.connections_an_address):
            raise Refusal(Code.RATE_LIMITED, messages.TOO_MANY_CONNECTIONS(most=most, count=most))
        if not self._arrivals[home].take():
            most = limits.new_connections_a_minute
            raise Refusal(Code.RATE_LIMITED, messages.CONNECTS_TOO_OFTEN(most=most))

    async def identify(self, hello: Hello, address: Address) -> tuple[Person, str]:
        """The person and their token, which is new if the hello had none."""
        name, home = checked_name(hello.name), home_of(address)
        token = secrets.token_urlsafe(_TOKEN_BYTES) if hello.token is None else hello.token
        token_hash = hashlib.sha256(token.encode()).digest()
        known = None if hello.token is None else await self._players.with_token(token_hash)
        # A known player has guesses of their own, so that a classmate's cannot lock them out.
        await self.check_password(hello.password, known.id if known else home)
        player = Player(known.id if known else secrets.token_hex(_PLAYER_ID_BYTES), name, home)
        if self.is_banned(address, player.id):
            raise Refusal(Code.BANNED, messages.BANNED())
        if hello.token is None:
            if not self._new_players[home].take():
                most = self.limits.new_players_an_hour
                raise Refusal(Code.RATE_LIMITED, messages.TOO_MANY_NEW_PLAYERS(most=most, count=most))
            await self._players.add(player, token_hash)
        elif known is None:
            raise Refusal(Code.BAD_TOKEN, messages.BAD_TOKEN())
        elif known != player:
            with suppress(Unavailable):  # With a full disk, players can still look at their tables.
                await self._players.update(player)
        if known != player:
            log.info("Player %s is %s, from %s", player.id, in_quotes(name), home)
        features = tuple(feature for feature in CLIENT_FEATURES if feature in hello.features)
        return Person(player.id, name, hello.flag, hello.bot, features), token

    def is_banned(self, address: Address, player: str | None = None) -> bool:
        return player in self.bans or is_within(address, self._banned_networks)

    async def read_bans(self) -> None:
        """The host's command writes them from another process."""
        if (bans := await self._players.bans()) != self.bans:
            self.bans = bans
            self._banned_networks = list(filter(None, map(network_of_ban, bans)))

    def report(self, address: Address, refusal: Refusal) -> None:
        """Once a minute for each address and cause, so that nobody can fill the log."""
        if self._complaints[f"{home_of(address)} {refusal.message[:16]}"].take():
            log.warning("Refused %s: %s", address, in_quotes(refusal.message))

    async def check_password(self, given: str | None, guesser: str) -> None:
        if self.password is None:
            return
        if not given:
            raise Refusal(Code.BAD_PASSWORD, messages.PASSWORD_NEEDED())
        if self.password.is_host_key(given):
            return
        # One slow hash at a time, so that guesses sent together are counted, and take one core at most.
        async with self._hashing if self.password.is_slow else nullcontext():
            # Counted first: a guesser who hangs up has still cost a hash.
            if self._guesses[guesser].left < 1:
                raise Refusal(Code.RATE_LIMITED, messages.TOO_MANY_PASSWORDS())
            self._guesses[guesser].charge(1)
            if not await self.password.matches(given):
                raise Refusal(Code.BAD_PASSWORD, messages.WRONG_PASSWORD())
            self._guesses[guesser].charge(-1)
