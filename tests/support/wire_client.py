"""A client written from docs/protocol.md alone: plain maps, and none of the project's code."""

import asyncio
import uuid

import msgpack
from websockets.asyncio.client import connect

PATIENCE = 30


class WireClient:
    def __init__(self, socket):
        self.socket = socket
        self.sent, self.received = [], []
        self.snapshot = self.welcome = None

    @classmethod
    async def open(cls, port, **options):
        return cls(await connect(f"ws://127.0.0.1:{port}", proxy=None, max_queue=None, **options))

    def cut(self):
        self.socket.transport.abort()

    async def send(self, kind, /, **fields):
        self.sent.append({"type": kind, **fields})
        await self.socket.send(msgpack.packb(self.sent[-1]))

    async def receive(self):
        async with asyncio.timeout(PATIENCE):
            message = msgpack.unpackb(await self.socket.recv())
        self.received.append(message)
        if message["type"] == "snapshot":
            self.snapshot = message
        return message

    async def hello(self, name="Ada", token=None, **fields):
        fields = {"features": ["teams", "eight_seats", "house_rules"], **fields}
        await self.send("hello", protocol=1, name=name, **({} if token is None else {"token": token}), **fields)
        self.welcome = await self.receive()
        return self.welcome

    @property
    def token(self):
        return self.welcome["token"]

    @property
    def table(self):
        return self.snapshot["table"]

    async def answer(self, request_id):
        while (message := await self.receive()).get("id") != request_id:
            pass
        return message

    async def ask(self, kind, /, **fields):
        fields.setdefault("id", uuid.uuid4().hex)
        await self.send(kind, **fields)
        return await self.answer(fields["id"])

    async def ok(self, kind, /, **fields):
        answer = await self.ask(kind, **fields)
        assert answer["type"] == "ok", answer
        return answer

    async def refused(self, kind, /, **fields):
        answer = await self.ask(kind, **fields)
        assert answer["type"] == "refused", answer
        return answer

    async def until(self, condition=lambda snapshot: True):
        while self.snapshot is None or not condition(self.snapshot):
            await self.receive()
        return self.snapshot

    async def next(self, kind, condition=lambda message: True):
        while (message := await self.receive())["type"] != kind or not condition(message):
            pass
        return message

    async def act(self, intent, **fields):
        """Returns the snapshot that shows it."""
        seq = (await self.ok("act", table=self.table, intent=intent, **fields))["seq"]
        return await self.until(lambda snapshot: snapshot["seq"] >= seq)

    async def until_up(self):
        return await self.until(lambda now: now["status"] == "finished" or now["seat"] in now["waiting_on"])

    async def play_to_the_end(self):
        while (await self.until_up())["status"] != "finished":
            await self.act(eager_intent(self.snapshot["view"]["offers"]), seat=self.snapshot["seat"])


def eager_intent(offers):
    if "place" in offers:
        return {"type": "place_for_me"}
    if "next_player" in offers:
        return {"type": "next_player"}
    for kind in ("defend", "occupy"):
        if kind in offers:
            return {"type": kind, "armies": offers[kind]["most"]}
    best = max(offers.get("attack", []), key=lambda offer: offer["odds"], default=None)
    if best and best["odds"] > 0.5:
        return {"type": "blitz", "source": best["source"], "target": best["target"]}
    return {"type": "end_turn"} if "end_turn" in offers else {"type": "vote", "choice": "go_on"}
