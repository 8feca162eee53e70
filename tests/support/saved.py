"""Saved games as tests need them: fetched, opened, taken apart and put together again, by docs/saved-games.md."""

import gzip
import hashlib
import json

from boardroom_server.games.catalogue import GAMES
from boardroom_server.history import copying
from boardroom_server.model.origin import Origin
from boardroom_server.saved.checking import Check
from boardroom_server.saved.reading import SavedGame


async def export(wire, table=None):
    table = table or wire.table
    digest, data = (await wire.ok("export", table=table))["digest"], b""
    while True:
        piece = (await wire.ok("get_attachment", table=table, digest=digest, offset=len(data)))["piece"]
        data += piece["data"]
        if len(data) == piece["size"]:
            return data


def checked(data):
    check = Check(SavedGame(data), GAMES)
    check.count = len(list(check.steps()))
    return check


async def open_on(server, data):
    saved = SavedGame(data)
    check = Check(saved, GAMES)
    draft, opening = copying.from_file(check, saved.header, check.steps())
    await draft.store(server.store, table := saved.digest[:24], Origin("open"), opening)
    return table


async def frames(wire, table, **viewer):
    count = (await wire.ok("get_replay", table=table))["replay"]["steps"]
    for step in range(count):
        await wire.send("get_frame", id=f"frame {step}", table=table, step=step, **viewer)
    answers = [await wire.answer(f"frame {step}") for step in range(count)]
    wire.received.clear()
    return [(answer["frame"]["view"], answer["frame"]["events"]) for answer in answers]


def lines_of(data):
    """The header and the steps."""
    return [json.loads(line) for line in gzip.decompress(data).splitlines()[:-1]]


def packed(lines):
    """With the right checksum, as a forger would."""
    text = "".join(json.dumps(line) + "\n" for line in lines).encode()
    return gzip.compress(text + json.dumps({"sha256": hashlib.sha256(text).hexdigest()}).encode(), 1)


def first_event(lines, kind):
    return next(event for step in lines[1:] for event in step.get("events", ()) if event["type"] == kind)
