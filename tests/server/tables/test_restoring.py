"""A game that ends after a backup shows its seed, so the backup's copy of it must not go on with that seed."""

import asyncio
import subprocess

import pytest

from tests.support.ratings import RESIGN, gain, look
from tests.support.saved import checked, export, lines_of
from tests.support.servers import SERVER_COMMAND, running_server
from tests.support.talk import heard, id_of, joined, talking_table
from tests.support.wire_client import eager_intent


async def play(wires, moves):
    for _ in range(moves):
        up = wires[(await look(wires[0]))["waiting_on"][0]]
        await up.act(eager_intent((await look(up))["view"]["offers"]))


async def back(server, wires):
    returned = [await server.player(token=wire.token) for wire in wires]
    for new, old in zip(returned, wires, strict=True):
        new.snapshot = old.snapshot
        await look(new)
        await new.ok("list_tables")
    return returned


def notices(wire):
    return [message["message"] for message in wire.received if message["type"] == "notice"]


async def command(*words):
    await asyncio.to_thread(subprocess.run, [*SERVER_COMMAND, *map(str, words)], check=True, capture_output=True)


@pytest.mark.parametrize(("cards", "unrated"), [("none", None), ("fixed", "restored")])
async def test_f7_a_restored_game_goes_on_with_fresh_dice_and_is_unrated_if_it_has_secrets(tmp_path, cards, unrated):
    options = {"rules": "classic", "deal": "auto", "cards": cards, "always_most": True}
    async with running_server(tmp_path) as server:
        wires = await server.table(["me", "open"], options=options)
        waiting, _ = await server.table(["me", "open"], start=False, terms={"clock": 3600})
        (cubes,) = await server.table(["me", "me"], game="cubes")
        await play(wires, 8)
        before = await look(wires[0])
        await command("backup", tmp_path / "backup.db", "--data", tmp_path)
        shown = (await wires[0].act(RESIGN))["chance"]
    await command("restore", tmp_path / "backup.db", "--data", tmp_path)

    async with running_server(tmp_path) as server:
        ada, bob, later, untouched = await back(server, [*wires, waiting, cubes])
        chance = ada.snapshot["chance"]
        assert (chance["hash"] != shown["hash"], chance["inherited"], chance["restored"]) == (True, before["seq"], True)
        assert (ada.snapshot["view"], ada.snapshot.get("unrated")) == (before["view"], unrated)
        assert ["fresh dice" in str(notices(wire)) for wire in (ada, bob, untouched)] == [True, True, False]
        assert later.snapshot["chance"]["hash"] != waiting.snapshot["chance"]["hash"]
        assert untouched.snapshot["seq"] == cubes.snapshot["seq"]
        await play([ada, bob], 8)

    async with running_server(tmp_path) as server:
        ada, bob = await back(server, [ada, bob])
        assert (await ada.act(RESIGN))["chance"]["hash"] == chance["hash"]
        assert await gain(bob) == (None if unrated else 60)
        check = checked(data := await export(ada))
        assert (check.inherited, check.draws > 0, shown["seed"] in str(lines_of(data))) == (9, True, False)


async def test_f7_so_does_one_that_postgresql_has_restored_by_its_own_tools(tmp_path, postgres_url):
    async with running_server(tmp_path, database=postgres_url) as server:
        wires = await server.table(["me", "open"])
    async with running_server(tmp_path, database=postgres_url) as server:
        assert (await back(server, wires))[0].snapshot["chance"] == wires[0].snapshot["chance"]
    url, _, schema = postgres_url.partition("?search_path=")
    dump = subprocess.check_output(["pg_dump", "--clean", "--schema", schema, url])  # noqa: ASYNC221
    subprocess.run(["psql", url], input=dump, check=True, capture_output=True)  # noqa: ASYNC221
    async with running_server(tmp_path, database=postgres_url) as server:
        assert (await back(server, wires))[0].snapshot["chance"]["hash"] != wires[0].snapshot["chance"]["hash"]


async def test_private_lines_and_ratings_outlast_a_restore_and_a_move_to_postgresql(tmp_path, postgres_url):
    async with running_server(tmp_path) as server:
        wires = ada, bob, cy, dan = await talking_table(server, 4, options={"teams": [1, 2, 1, 2]})
        await ada.ok("say_to_team", table=ada.table, text="Grüße")
        await ada.ok("say_to_player", table=ada.table, player=id_of(bob), text="A truce?")
        for wire in (bob, dan):
            await wire.act(RESIGN)
        gains = [await gain(wire) for wire in wires]
        await command("backup", tmp_path / "backup.db", "--data", tmp_path)
    await command("restore", tmp_path / "backup.db", "--data", tmp_path)
    await command("move-to", postgres_url, "--data", tmp_path)

    async with running_server(tmp_path / "node", database=postgres_url) as server:
        again = [await joined(server, ada.table, token=wire.token) for wire in (ada, bob, cy, dan)]
        assert [heard(wire) for wire in again] == [["Grüße", "A truce?"], ["A truce?"], ["Grüße"], []]
        listed = [(await wire.ok("list_tables", finished=True))["tables"][0]["rating"] for wire in again]
        assert [change["after"] - change["before"] for change in listed] == gains
