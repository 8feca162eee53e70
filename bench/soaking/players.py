"""A process full of players, who come back to their seats whatever happens to it, to their links or to the server."""

import asyncio
import random
import sys
import uuid
from contextlib import suppress
from pathlib import Path

from websockets.exceptions import WebSocketException

from bench.soaking.plans import plan_of
from bench.soaking.player_log import PlayerLog, sight_of
from boardroom_server.bots.parent_watch import end_with_parent
from tests.support.wire_client import WireClient, eager_intent

CALM_FILE = "calm"
_THINKING_SECONDS = {"conquest": 0.4, "cubes": 0.8}
_LINK_SECONDS = 8
_RETRY_SECONDS = 0.4


def table_file(folder, place, game):
    """Where the creator leaves the table's id for the guests. It is empty if there is no further game."""
    return folder / "tables" / f"{place}-{game}"


class Player:
    def __init__(self, folder, port, place, number, seed):
        self._folder, self._port, self._place, self._name = folder, port, place, f"P{place}-{number}"
        self._plan, self._is_creator = plan_of(place), number == 0
        self._habit = self._plan.people[number]
        self._luck = random.Random(f"{seed} {self._name}")
        self._player_log = PlayerLog(folder / "player_logs" / self._name)
        earlier = {note["note"]: note for note in self._player_log.earlier}
        self._token = earlier.get("welcome", {}).get("token")
        self._game = earlier.get("done", {}).get("next", 0)
        self._has_dozed = "dozed" in earlier
        self._unanswered, self._last_accepted = {}, None
        self._wire = self._table = None
        self._accepted_seq = self._fatal_seq = 0

    async def run(self):
        while await self._has_another_game():
            self._fatal_seq = self._luck.randrange(4, 12 if self._plan.game == "cubes" else 80)
            self._unanswered, self._last_accepted, self._accepted_seq = {}, None, 0
            while not await self._visit():
                await asyncio.sleep(self._luck.uniform(0.05, _RETRY_SECONDS))
            self._game += 1
            self._player_log.note("done", next=self._game)

    @property
    def _is_calm(self):
        return (self._folder / CALM_FILE).exists()

    async def _has_another_game(self):
        path = table_file(self._folder, self._place, self._game)
        if self._is_creator and not path.exists():
            self._table = None
            has_begun = any(note.get("id") == f"create-{self._game}" for note in self._player_log.earlier)
            if not self._game or has_begun or not (self._is_calm or self._habit == "dies"):
                return True
            self._publish("")
        while not path.exists():
            await asyncio.sleep(0.1)
        self._table = path.read_text()
        return bool(self._table)

    def _publish(self, table):
        self._table, path = table, table_file(self._folder, self._place, self._game)
        path.with_suffix(".new").write_text(table)
        path.with_suffix(".new").rename(path)

    async def _visit(self):
        """One connection. Returns whether this player is done with the table."""
        self._wire, loop, linger = None, asyncio.get_running_loop(), 0
        try:
            self._wire = await WireClient.open(self._port)
            async with asyncio.timeout(None if self._is_calm else self._luck.expovariate(1 / _LINK_SECONDS)) as link:
                await self._arrive()
                await self._play()
            return True
        except (OSError, WebSocketException):
            if self._wire and link.expired():
                self._player_log.note("cut")
                # Half of the time the server learns of it only after the player is back.
                linger = self._luck.choice((0, 1))
            return False
        finally:
            if self._wire:
                loop.call_later(linger, self._wire.cut)

    async def _arrive(self):
        welcome = await self._wire.hello(self._name, self._token, company=True)
        self._token = welcome["token"]
        self._player_log.note("welcome", player=welcome["player"], token=self._token)
        # A request that was accepted must get the same answer again.
        earlier = [*filter(None, [self._last_accepted]), *self._unanswered.values()]
        self._unanswered = {each["id"]: each for each in earlier if each["type"] not in ("join", "create")}
        again = list(self._unanswered.values())
        if self._table is None:
            plan = self._plan
            await self._ask("create", id=f"create-{self._game}", game=plan.game, seats=plan.seats, terms=plan.terms)
        else:
            await self._ask("join")
        for request in again:
            await self._send(request)

    async def _play(self):
        while True:
            await self._catch_up()
            snapshot = self._wire.snapshot
            if snapshot["status"] == "finished":
                return
            if self._habit == "dies" and snapshot["status"] == "playing" and snapshot["seq"] >= self._fatal_seq:
                return self._player_log.note("died", table=self._table)
            if not await self._do_something(snapshot):
                await self._receive()

    async def _catch_up(self):
        """Until all is answered, and the snapshot shows it."""
        while self._unanswered or not self._wire.snapshot or self._wire.snapshot["seq"] < self._accepted_seq:
            await self._receive()

    async def _do_something(self, snapshot):
        seats = snapshot["seats"]
        if snapshot["status"] == "waiting":
            is_full = self._is_creator and all(seat["control"] != "open" for seat in seats)
            return is_full and await self._ask("start", id=f"start-{self._game}")
        if snapshot["seat"] is None:
            return False
        gone = [number for number, seat in enumerate(seats) if seat["control"] == "absent" and "stand_in" not in seat]
        if gone and self._plan.terms == {"grace": None} and self._is_creator and "motion" not in snapshot:
            return await self._ask("hand_over", seat=gone[0])
        if "stand_in" in seats[snapshot["seat"]]:
            if seats[snapshot["seat"]]["stand_in"] == "clock" and not self._has_dozed:
                self._has_dozed = True
                self._player_log.note("dozed")
            return seats[snapshot["seat"]]["stand_in"] == "vote" and await self._ask("reclaim")
        is_dozing = self._habit == "dozes" and not self._has_dozed and self._is_calm
        if snapshot["seat"] not in snapshot["waiting_on"] or (is_dozing and snapshot.get("clock", {}).get("running")):
            return False
        return await self._move(snapshot)

    async def _move(self, snapshot):
        if not self._is_calm:
            await asyncio.sleep(self._luck.uniform(0, _THINKING_SECONDS[self._plan.game]))
        if self._luck.random() < 0.05:
            await self._ask("say", text=uuid.uuid4().hex)
        offers, fields = snapshot["view"]["offers"], {"seat": snapshot["seat"], "prompt": snapshot["prompt"]}
        if "drop" in offers:
            return await self._ask("act", intent={"type": "drop", "pile": self._luck.choice(offers["drop"])}, **fields)
        if "place" in offers and offers["place"]["most"] > 2:
            # Quick clicks. They share a prompt, so only their ids keep them from counting twice.
            for _ in range(2):
                intent = {"type": "place", "country": self._luck.choice(offers["place"]["countries"])}
                await self._ask("act", intent=intent, **fields)
        return await self._ask("act", intent=eager_intent(offers), **fields)

    async def _ask(self, kind, /, **fields):
        table = {"table": self._table} if self._table else {}
        await self._send({"type": kind, "id": uuid.uuid4().hex} | table | fields)
        return True

    async def _send(self, request):
        self._unanswered[request["id"]] = request
        self._player_log.note("sent", **request)
        await self._wire.send(request["type"], **request)

    async def _receive(self):
        message = None
        while message is None:
            with suppress(TimeoutError):
                message = await self._wire.receive()
        self._wire.sent.clear()
        self._wire.received.clear()
        match message["type"]:
            case "snapshot":
                self._player_log.note("saw", table=message["table"], seq=message["seq"], **sight_of(message))
            case "chat":
                self._player_log.note("heard", table=message["table"], lines=message["lines"][-3:])
            case "ok" | "refused":
                self._player_log.note(message["type"], **message)
                self._settle(self._unanswered.pop(message["id"]), message)

    def _settle(self, request, answer):
        if answer["type"] == "refused":
            if request["type"] in ("join", "create"):
                raise ConnectionError(answer["message"])
        elif request["type"] == "create":
            self._publish(answer["table"])
        elif request["type"] == "act":
            self._last_accepted = request
            self._accepted_seq = max(self._accepted_seq, answer["seq"])


async def _main(folder, port, seed, *names):
    end_with_parent(sys.stdin.buffer.raw.readall)
    places_and_numbers = (map(int, name.split("-")) for name in names)
    await asyncio.gather(*(Player(Path(folder), int(port), *each, seed).run() for each in places_and_numbers))


if __name__ == "__main__":
    asyncio.run(_main(*sys.argv[1:]))
