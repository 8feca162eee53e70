import asyncio

import pytest
from msgspec.structs import replace

from boardroom_protocol.codec import encode
from boardroom_protocol.maps import decode_map
from boardroom_server.dispatch import file_maker
from boardroom_server.games.conquest.game import Conquest
from boardroom_server.games.conquest.map_choice import RandomMap
from boardroom_server.games.interface import Setup
from boardroom_server.limits import Limits
from boardroom_server.maps.generating.generator import generate
from boardroom_server.maps.library import MapLibrary, packed_map
from tests.support.saved import checked, export, open_on

SMALL = {"map": "random", "countries": 20}
TWO = {"game": "conquest", "seats": ["me", "bot:beginner"]}
SPICE = decode_map(packed_map("spice-islands"))


class Orders(list):
    """What the server has had made. `gate` holds the work up."""

    def __init__(self):
        self.gate = asyncio.Event()
        self.gate.set()


@pytest.fixture
def orders(monkeypatch):
    """Spice Islands under the seed's name stands in for each map, which saves a second a time."""
    made = Orders()

    async def output_of(command):
        made.append(tuple(map(int, command[1:])))
        await made.gate.wait()
        return encode(replace(SPICE, name=command[-1]))

    monkeypatch.setattr(file_maker, "_output_of", output_of)
    return made


@pytest.fixture
def serve(serve):
    """With a library of its own, which remembers no other test's maps."""
    return lambda **settings: serve(**{"game": Conquest()} | settings)


async def packed_of(wire):
    data, digest = b"", wire.snapshot["attachments"]["map"]
    while True:
        piece = (await wire.ok("get_attachment", table=wire.table, digest=digest, offset=len(data)))["piece"]
        if len(data := data + piece["data"]) == piece["size"]:
            return data


async def change(wire, **options):
    await wire.ok("set_options", table=wire.table, options=options)
    await wire.ok("ping")
    return wire.snapshot["options"]


async def enter(wire, table):
    await wire.ok("join", table=table)
    return await wire.until(lambda now: now["table"] == table)


async def test_a_child_process_makes_the_map_of_the_seed_that_is_shown(server):
    (ada,) = await server.table(TWO["seats"], options=SMALL, start=False)
    assert await packed_of(ada) == encode(generate(20, ada.snapshot["options"]["map_seed"]))
    await (stranger := await server.open()).send("identify", table=ada.table)
    assert (await stranger.receive())["invitation"]["previews"]["map"]["name"] == decode_map(await packed_of(ada)).name


async def test_the_map_changes_only_with_its_own_options(server, orders):
    (ada,) = await server.table(TWO["seats"], options={"map": "random", "map_seed": 7}, start=False)
    assert (ada.snapshot["options"]["countries"], orders) == (42, [(42, 7)])
    await change(ada, fog=True, map="random")
    await ada.ok("set_seat", table=ada.table, seat=2, kind="open")
    assert (await change(ada, countries=20))["map_seed"] == 7
    drawn = (await change(ada, map_seed=None))["map_seed"]
    assert decode_map(await packed_of(ada)).name == str(drawn)
    await change(ada, map_seed=7)
    assert orders == [(42, 7), (20, 7), (20, drawn)]
    options = await change(ada, map="europe")
    assert (options.get("countries"), options.get("map_seed")) == (None, None)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"countries": 19}, "countries can be a number from 20 to 150"),
        ({"countries": 151}, "countries can be a number from 20 to 150"),
        ({"countries": "many"}, "countries can be a number"),
        ({"map_seed": -1}, "map_seed can be a number from 0"),
        ({"map_seed": 2**40}, "map_seed can be a number from 0"),
        ({"map_seed": True}, "map_seed can be a number from 0"),
        ({"map": "world"}, "countries goes with map=random"),
        ({"neutrals": 7}, "neutrals"),
        ({"teams": [1, 1]}, "team"),
    ],
)
async def test_bad_options_are_refused_before_a_map_is_made(server, orders, options, cause):
    refused = await (await server.player()).refused("create", **TWO, options=SMALL | options)
    assert (refused["code"], cause in refused["message"], orders) == ("bad_option", True, [])


async def test_only_the_creator_of_a_waiting_table_has_a_map_made_and_a_repeat_makes_none(server, orders):
    ada, bob = await server.table(["me", "open"], start=False)
    assert (await bob.refused("set_options", table=ada.table, options=SMALL))["code"] == "not_creator"
    for _ in range(2):
        await ada.ok("set_options", id="draw", table=ada.table, options=SMALL | {"map_seed": None})
    await ada.ok("start", table=ada.table)
    assert (await ada.refused("set_options", table=ada.table, options={"map_seed": 1}))["code"] == "already_started"
    assert await ada.ok("create", id="new", **TWO, options=SMALL) == await ada.ok(
        "create", id="new", **TWO, options=SMALL
    )
    assert len(orders) == 2


async def test_the_table_answers_while_its_map_is_made_and_a_full_line_is_refused_at_once(serve, orders):
    server = await serve(limits=Limits(random_maps_waiting=2, random_maps_an_hour=2))
    ada, bob = await server.table(["me", "open"], start=False)
    orders.gate.clear()
    await ada.send("set_options", id="draw", table=ada.table, options=SMALL)
    await server.notices(lambda: orders)
    await bob.ok("say", table=ada.table, text="A small one, please")
    assert "busy drawing" in (await bob.refused("create", **TWO, options=SMALL))["message"]
    orders.gate.set()
    assert (await ada.answer("draw"))["type"] == "ok"
    await bob.ok("create", **TWO, options=SMALL)
    refused = await ada.refused("set_options", table=ada.table, options={"map_seed": None})
    assert (refused["code"], "2 random maps an hour" in refused["message"], len(orders)) == ("rate_limited", True, 2)
    assert server.router.services.storage.stored["127.0.0.1"].spent > 1.9 * len(encode(SPICE))
    await ada.ok("start", table=ada.table)


@pytest.mark.parametrize("command", [("no_such_module",), ("timeit", "import time; time.sleep(60)")])
async def test_a_process_that_fails_or_hangs_refuses_that_one_request(server, monkeypatch, command):
    monkeypatch.setattr(RandomMap, "command", command)
    monkeypatch.setattr(file_maker, "_DEADLINE_SECONDS", 0.3)
    (ada,) = await server.table(TWO["seats"], start=False)
    assert "could not draw" in (await ada.refused("set_options", table=ada.table, options=SMALL))["message"]
    await ada.ok("start", table=ada.table)


async def test_a_rematch_gets_a_new_map_but_a_saved_game_and_a_branch_keep_theirs(serve, server, orders):
    ada, bob = await server.table(["me", "open"], options=SMALL)
    first = ada.snapshot
    await bob.act({"type": "resign"})
    data = await export(ada)
    assert checked(data).setup.options["map_seed"] == first["options"]["map_seed"]
    branch = await ada.ok("play_on", table=await open_on(server, data), step=0, seats=TWO["seats"])
    again = await enter(ada, branch["table"])
    assert (again["attachments"], again["options"], len(orders)) == (first["attachments"], first["options"], 1)

    tables = await asyncio.gather(*(wire.ok("rematch", table=first["table"]) for wire in (ada, bob)))
    assert tables[0]["table"] == tables[1]["table"]
    options = (await enter(ada, tables[0]["table"]))["options"]
    assert orders[1:] == [(options["countries"], options["map_seed"])]
    assert (options["countries"], decode_map(await packed_of(ada)).name) == (20, str(options["map_seed"]))


async def test_another_node_takes_the_map_from_the_database(serve, postgres_url, orders):
    nodes = [await serve(database=postgres_url) for _ in range(2)]
    (ada,) = await nodes[0].table(TWO["seats"], options=SMALL, start=False)
    elsewhere = await nodes[1].player("P0", ada.token)
    packed = await packed_of(ada)
    await enter(elsewhere, ada.table)
    await change(elsewhere, fog=True)
    assert (await packed_of(elsewhere), len(orders)) == (packed, 1)


async def test_presets_fit_the_size_of_a_map_that_is_not_made_yet(server, orders):
    ada = await server.player()
    told = (await ada.ok("get_presets", game="conquest", options={"map": "random", "countries": 90}))["presets"]
    assert next(each for each in told["presets"] if each["name"] == "duel")["options"]["neutrals"] == 30
    assert orders == []


def test_a_table_from_before_the_name_was_taken_keeps_its_added_map():
    game, old = Conquest(MapLibrary()), Setup({"rules": "ksirk", "map": "random"}, {"map": encode(SPICE)})
    for setup in (game.adopt(old, 2), game.configure(old.options | {"fog": True}, 3, old)):
        assert (setup.attachments, setup.options["map_seed"], game.undrawn(setup.options)) == (
            old.attachments,
            None,
            {},
        )
