"""Tables of people who answer each snapshot that awaits them."""

import asyncio
import random
import time
from functools import partial
from typing import Any

import msgspec

from bench.loading.client import Client
from tests.support.cubes import DRAW
from tests.support.wire_client import eager_intent

DRAWN_GAME = DRAW.split()
_CONQUEST = {"rules": "classic", "deal": "auto", "always_most": True}


class _Glance(msgspec.Struct):
    seat: int | None
    status: str
    waiting_on: list[int]
    view: msgspec.Raw


class _Offers(msgspec.Struct):
    offers: dict[str, Any]


class Table:
    """It plays while it has `moves_left`. `think` is the mean pause before a move, `times` the answer times."""

    def __init__(self, game, ports, *, speaks_json=False, watchers=0, is_public=False, source="127.0.0.1"):
        self._game, self._ports, self._source = game, ports, source
        self._speaks_json, self._watchers, self._terms = speaks_json, watchers, {"public": is_public}
        self._clients, self._up, self._rested = [], None, None
        self._made = self.moves_left = self.think = 0
        self.times, self.is_over = [], False

    async def open(self):
        """A new game, for new players on new connections."""
        self.close()
        count, options = (2, {}) if self._game == "cubes" else (6, _CONQUEST)
        self._clients = [
            await Client.connect(random.choice(self._ports), speaks_json=self._speaks_json, source=self._source)
            for _ in range(count + self._watchers)
        ]
        self._made, self._up, self.is_over = 0, None, False
        for client in self._clients[:count]:
            client.on_snapshot = partial(self._see, client)
        seats, host = ["me"] + ["open"] * (count - 1), self._clients[0]
        self._id = (await host.ask("create", game=self._game, seats=seats, options=options, terms=self._terms))["table"]
        for guest in self._clients[1:]:
            await guest.ask("join", table=self._id)
        await host.ask("start", table=self._id)

    async def play(self, moves):
        """Until so many have been answered, or the game is over."""
        self.moves_left, self._rested = moves, asyncio.get_running_loop().create_future()
        if self._up is not None:
            self._schedule()
        await self._rested

    def close(self):
        for client in self._clients:
            client.transport.close()
        self.moves_left = 0

    def _see(self, client, data):
        seen = client.codec.decode(data, type=_Glance)
        if seen.status == "finished":
            self.is_over = True
            self._rest()
        elif seen.seat in seen.waiting_on:
            self._up = (client, seen.view)
            if self.moves_left:
                self._schedule()

    def _schedule(self):
        if self.think:
            asyncio.get_running_loop().call_later(random.uniform(0, 2 * self.think), self._move)
        else:
            self._move()

    def _move(self):
        if not self.moves_left or self._up is None:
            return
        (client, view), self._up = self._up, None
        if self._game == "cubes":
            intent = {"type": "drop", "pile": DRAWN_GAME[self._made]}
        else:
            offers = client.codec.decode(view, type=_Offers).offers
            intent = {"type": "place_for_me"} if "must_trade" in offers else eager_intent(offers)
        self._made, self.moves_left = self._made + 1, self.moves_left - 1
        client.on_answer = partial(self._answered, time.perf_counter(), not self.moves_left)
        client.tell("act", table=self._id, intent=intent)

    def _answered(self, began, is_last, answer):
        self.times.append(time.perf_counter() - began)
        if is_last:
            self._rest()

    def _rest(self):
        if self._rested is not None and not self._rested.done():
            self._rested.set_result(None)
