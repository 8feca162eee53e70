"""What must hold on both databases."""

import asyncio
import hashlib

import pytest

from boardroom_protocol.answers import ChatLine
from boardroom_server.store.chat import LINES_KEPT, Said
from boardroom_server.store.database import CannotOpen, Conflict, Corrupt
from boardroom_server.store.index import IndexEntry, indexing
from boardroom_server.store.journal import Record
from boardroom_server.store.players import Player
from boardroom_server.store.ratings import Rating, Result, queueing
from tests.support.servers import records_in


@pytest.fixture
def journal(store):
    return store.journal


def index_entry(members, status="playing"):
    return IndexEntry("t", status, False, "p", None, b"summary", members)


async def test_records_files_players_and_the_id_outlast_a_restart(opened):
    first, record = await opened(), Record("t", 1, "p", "a\x00é", b"body")
    digest, player = hashlib.sha256(b"map").hexdigest(), Player("p", "Zoë", "127.0.0.1")
    await first.players.add(player, b"hash")
    await first.journal.append(record, {digest: b"map"})

    second = await opened()
    journal = second.journal
    assert second.server_id == first.server_id
    assert (await records_in(journal, "t"), await records_in(journal, "t", 1)) == ([record], [])
    assert await journal.find_request("p", "a\x00é") == record
    assert await journal.find_request("q", "a\x00é") is None
    assert (await journal.read_file(digest), await second.players.with_token(b"hash")) == (b"map", player)


async def test_a_conflict_fails_only_its_own_write_in_a_group(journal):
    records = [
        Record("t", 1, "p", "a", b"first"),
        Record("t", 1, "p", "b", b"same seq"),
        Record("u", 1, "p", "a", b"same request"),
        Record("v", 1, None, None, b"fine"),
        Record("w", 1, None, None, b"fine"),
    ]
    outcomes = await asyncio.gather(*(journal.append(record, {}) for record in records), return_exceptions=True)
    assert [isinstance(outcome, Conflict) for outcome in outcomes] == [False, True, True, False, False]
    assert [len(await records_in(journal, table)) for table in "tuvw"] == [1, 0, 1, 1]


async def test_a_record_and_what_goes_with_it_are_stored_together_or_not_at_all(store):
    first, second = index_entry({"p": True, "q": True}), index_entry({"p": False, "r": True})
    await store.journal.append(Record("t", 1, None, None, b"one"), {}, indexing(None, first, 1.0))
    with pytest.raises(Conflict):
        await store.journal.append(Record("t", 1, None, None, b"late"), {}, indexing(first, second, 2.0))
    assert [len(await store.index.unfinished_of(player, 9)) for player in "pqr"] == [1, 1, 0]
    await store.journal.append(Record("t", 2, None, None, b"two"), {}, indexing(first, second, 2.0))
    assert [len(await store.index.unfinished_of(player, 9)) for player in "pqr"] == [0, 0, 1]
    assert (await store.index.unfinished_of("r", 9))[0].last_record == b"two"
    await store.delete_table("t")
    assert (await records_in(store.journal, "t"), await store.index.with_status(["playing"])) == ([], [])


async def test_chat_keeps_its_latest_lines_and_any_text_finds_no_table(store):
    for number in range(1, LINES_KEPT + 3):
        await store.chat.add("t", Said(f"id\0{number}", ChatLine(number, 1, 0.5, "p", "Zoë", "'; --")))
    lines = await store.chat.read("t")
    assert (len(lines), lines[0]) == (LINES_KEPT, Said("id\0" + "3", ChatLine(3, 1, 0.5, "p", "Zoë", "'; --")))
    assert await records_in(store.journal, "t\0?$1") == []


async def test_of_two_who_rate_at_once_only_one_succeeds(store):
    await store.players.add(Player("p", "Zoë", ""), b"hash")
    await store.database.write([queueing(Result("t", "cubes", 1.0, b""))])
    await store.ratings.settle(
        number := await store.ratings.next_number(), {"t": b""}, {("cubes", "p"): Rating("p", 1300, 90, 1)}
    )
    with pytest.raises(Conflict):
        await store.ratings.settle(number, {"u": b"", "v": b""}, {("cubes", "p"): Rating("p", 5, 5)})
    assert await store.ratings.best("cubes", 9) == [Rating("p", 1300, 90, 1, name="Zoë")]
    assert await store.ratings.oldest_results() == []


async def test_a_changed_record_is_noticed(store):
    await store.journal.append(Record("t", 1, None, None, b"six"), {})
    await store.database.write([("UPDATE records SET body = ?", (b"one",))])
    with pytest.raises(Corrupt, match="record 1"):
        await records_in(store.journal, "t")


async def test_f17_a_newer_schema_is_refused(store, opened):
    await store.set_value("schema", 99)
    with pytest.raises(CannotOpen, match="version 99, and this release reads up to 6"):
        await opened()


async def test_a_table_that_the_host_deletes_is_noted_for_a_while_unless_it_is_stored_anew(store, monkeypatch):
    for table in "abc":
        await store.journal.append(Record(table, 1, None, None, b""), {})
    await store.delete_table("a")
    for table in "bc":
        await store.deletions.delete_and_note(table)
    await store.journal.append(Record("b", 2, None, None, b"a move that was on its way"), {})
    await store.journal.append(Record("c", 1, None, None, b""), {})
    assert await store.deleted_lately() == ["b"]
    monkeypatch.setattr("boardroom_server.store.deletions.LATELY_SECONDS", -1.0)
    assert await store.deleted_lately() == []


async def test_a_write_whose_second_statement_conflicts_leaves_nothing_and_spoils_no_other(store):
    def adding(*targets):
        return store.database.write([("INSERT INTO bans VALUES (?)", (target,)) for target in targets])

    await adding("taken")
    outcomes = await asyncio.gather(adding("a", "b"), adding("c", "taken"), adding("d"), return_exceptions=True)
    assert [type(outcome) for outcome in outcomes] == [type(None), Conflict, type(None)]
    assert await store.players.bans() == {"taken", "a", "b", "d"}
