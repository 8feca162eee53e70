"""F7 and F16, on the bytes that sockets receive from a real server."""

import re

import msgpack
import pytest

from boardroom_protocol.conquest import events, intents
from boardroom_protocol.conquest.secrets import Mission
from boardroom_protocol.maps import decode_trusted_map
from boardroom_server.games.conquest.game import Conquest
from boardroom_server.games.conquest.rules import cards
from boardroom_server.games.conquest.rules.play import Play
from tests.support.boards import Maps, game_on, graph_map, grid_map
from tests.support.match import LoadedDice

# Twelve countries in a row. Seat 0 attacks; seat 3 looks on from the far end; seat 4 is put out at once.
# Country 7 is a continent, so that its owner shows in the new armies.
BORDERS = [[n for n in (here - 1, here + 1) if 0 <= n < 12] for here in range(12)]
ROW = graph_map(BORDERS, [int(country == 7) for country in range(12)], (1, 2))
ATTACKER, ONLOOKER, OUT = 0, 3, 4
WIN, LOSS = (6, 1), (1, 6)
ONE = {
    "owners": (4, 0, 1, 0, 2, 1, 2, 2, 1, 1, 3, 3),
    "armies": (1, 2, 1, 2, 1, 2, 1, 1, 1, 1, 1, 1),
    "hands": ((0, 3), (1, 4, 7), (2,), (11,), ()),
    "missions": (Mission("rival", rival=1), Mission("rival", rival=OUT), Mission("countries", countries=7)),
    "dice": WIN,
    "defended": 5,
}
OTHER_CARDS = ONE | {
    "hands": ((5, 12), (1, 4, 7), (13,), (11,), ()),
    "missions": (Mission("countries", countries=7), Mission("rival", rival=2), Mission("continents", (0, 1))),
}
OTHER_LANDS = OTHER_CARDS | {
    "owners": (4, 0, 1, 0, 1, 2, 2, 1, 0, 1, 3, 3),
    "armies": (1, 2, 1, 2, 1, 7, 3, 4, 5, 1, 1, 1),
    "hands": ((5, 12, 9), (0, 1, 2), (), (11,), ()),
    "dice": LOSS,
    "defended": 7,
}


class Arranged(Conquest):
    """Begins with those secrets. Dice are loaded, and cards come from the table's own seed."""

    def __init__(self, secrets):
        super().__init__(Maps(ROW))
        self._secrets, self._dice = secrets, LoadedDice(0)
        self._dice.faces = [*WIN, *secrets["dice"], 1, 6, 6]

    def begin(self, state, seats, chance):
        play, owners, armies = (
            Play(state, seats, chance, self.revision),
            self._secrets["owners"],
            self._secrets["armies"],
        )
        play.emit(events.Dealt(0, owners))
        grants = (sum(n - 1 for owner, n in zip(owners, armies, strict=True) if owner == seat) for seat in range(5))
        play.emit(events.RoundBegan(2, tuple(grants)))
        for country, count in enumerate(armies):
            if count > 1:
                play.emit(events.Placed(owners[country], country, count - 1))
        for seat, mission in enumerate((*self._secrets["missions"], *[Mission("rival", rival=0)] * 2)):
            play.emit(events.MissionGiven(seat, mission))
            for card in self._secrets["hands"][seat]:
                play.emit(events.CardDrawn(seat, cards.card_of(state, card)))
        play.emit(events.TurnBegan(0))
        return play.facts

    def decide(self, state, seats, seat, intent, chance):
        rolls = isinstance(intent, intents.Attack | intents.Defend)
        return super().decide(state, seats, seat, intent, self._dice if rolls else chance)


def tap(wire, heard):
    receive = wire.socket.recv

    async def recv():
        heard.append(data := await receive())
        return data

    wire.socket.recv = recv
    return wire


async def heard_in(serve, secrets, *, fog):
    """By seat, and None for a watcher: all bytes from the start, and the last view once the game has ended."""
    server = await serve(game=Arranged(secrets))
    options = {"rules": "classic", "goal": "missions", "fog": fog}
    wires = dict(enumerate(await server.table(["me", *["open"] * 4], start=False, options=options)))
    table, heard = wires[0].table, {viewer: [] for viewer in (*wires, None)}
    for viewer, wire in wires.items():
        await wire.until(lambda now: all(seat["control"] == "person" for seat in now["seats"]))
        tap(wire, heard[viewer])
    await wires[0].ok("start", table=table)
    wires[None] = tap(await server.player("Watcher"), heard[None])
    await wires[None].ok("join", table=table)

    async def act(seat, kind, **fields):
        seq = (await wires[seat].act({"type": kind, **fields}))["seq"]
        for wire in wires.values():
            await wire.until(lambda now: now["seq"] >= seq)

    async def pry(viewer):
        for country in range(12):
            for intent in (
                {"type": "place", "country": country, "armies": 99},
                {"type": "trade", "cards": [11, country, 13]},
                {"type": "move", "source": 10, "target": country, "armies": 99},
                {"type": "blitz", "source": country, "target": 0},
            ):
                await wires[viewer].refused("act", table=table, intent=intent)
        await wires[viewer].refused("get_history", table=table, seat=ATTACKER)

    await act(ATTACKER, "attack", source=1, target=0, armies=1)
    await act(ATTACKER, "attack", source=3, target=4, armies=1)
    await pry(ONLOOKER)
    await act(ATTACKER, "end_turn")
    await act(1, "trade", cards=secrets["hands"][1])
    for seat, country in ((1, 2), (2, 6)):
        await act(seat, "place", country=country, armies=wires[seat].snapshot["view"]["offers"]["place"]["most"])
        await act(seat, "next_player")
        if seat == 2:
            await act(2, "attack", source=6, target=secrets["defended"], armies=1)
            await pry(ONLOOKER)
            await act(1, "defend", armies=2)
        await act(seat, "end_turn")
    await pry(ONLOOKER)
    await act(ONLOOKER, "place_for_me")
    await act(ONLOOKER, "next_player")
    for viewer in (ONLOOKER, OUT, None):
        await pry(viewer)
        wires[viewer] = tap(await server.player(token=wires[viewer].token), heard[viewer])
        await wires[viewer].ok("join", table=table)
        assert (await wires[viewer].ok("get_history", table=table))["history"]["records"]
    await wires[ATTACKER].ok("get_history", table=table)

    running = {viewer: without_ids(messages) for viewer, messages in heard.items()}
    for seat in range(4):
        await act(seat, "end_now")
    return running, wires[None].snapshot["view"]


def without_ids(messages):
    """Blanks the ids of requests, the table and the players, the hash of the seed, and the time until a vote."""
    blanked = []
    for data in messages:
        message = msgpack.unpackb(data)
        ids = [message.get("id"), message.get("table"), message.get("chance", {}).get("hash")]
        ids += [seat.get("player") for seat in message.get("seats", ())]
        data = re.sub(rb"(?s)hand_over_in.{9}", b"?", data)
        blanked.append(re.sub(b"|".join(re.escape(each.encode()) for each in ids if each), b"?", data))
    return blanked


@pytest.mark.parametrize(("fog", "other"), [(False, OTHER_CARDS), (True, OTHER_LANDS)])
async def test_f7_games_that_differ_only_in_secrets_send_the_same_until_the_end(serve, fog, other):
    (heard, end), (heard_too, other_end) = [await heard_in(serve, secrets, fog=fog) for secrets in (ONE, other)]
    for viewer in (ONLOOKER, OUT, None):
        assert heard[viewer] == heard_too[viewer]
        assert all(key in b"".join(heard[viewer]) for key in (b"conquest_doing_attack", b"conquest_log_put_"))
    assert heard[ATTACKER] != heard_too[ATTACKER]

    for view, secrets in ((end, ONE), (other_end, other)):
        assert view["owners"][5:] == list(secrets["owners"][5:])
        assert tuple(card["id"] for card in view["players"][0]["hand"][:-1]) == secrets["hands"][0]
        assert view["players"][0]["mission"]["mission"]["kind"] == secrets["missions"][0].kind


async def test_f16_two_tables_on_two_maps_never_mix_names_or_missions(serve):
    maps = [grid_map(14, 2, name="Isle"), grid_map(70, 10, name="Steppe")]
    server = await serve(game=game_on(*maps))
    options = {"rules": "classic", "goal": "missions"}
    tables = [await server.table(["me"] * 5 + ["open"], options=options | {"map": each.name}) for each in maps]

    for game_map, (host, guest) in zip(maps, tables, strict=True):
        size = len(game_map.countries)
        piece = await guest.ok("get_attachment", table=guest.table, digest=guest.snapshot["attachments"]["map"])
        assert decode_trusted_map(piece["piece"]["data"]) == game_map
        for view in [host.snapshot["view"], *(each["view"] for each in host.snapshot["views"])]:
            mission = view["players"][view["seat"]]["mission"]["mission"]
            assert mission.get("countries") in (None, size * 3 // 7, size * 4 // 7)
            assert set(mission.get("continents", ())) <= set(range(len(game_map.continents)))
        up = host if host.snapshot["seat"] in host.snapshot["waiting_on"] else guest
        foreign = next(n for n, owner in enumerate(up.snapshot["view"]["owners"]) if owner != up.snapshot["seat"])
        refusal = await up.refused("act", table=up.table, intent={"type": "place", "country": foreign})
        assert refusal["message"].startswith(f"{game_map.name} {foreign} belongs to")
