"""The scripts in tests/cases/results. Seat n is person n, person 0 creates, and `right` is the outcome."""

import json
import random
from pathlib import Path

import pytest

from tests.support.ratings import gain, look
from tests.support.wire_client import eager_intent

CASES = sorted((Path(__file__).parents[2] / "cases" / "results").glob("*.json"))


def has_come(goal, view):
    countries = [player["countries"] for player in view["players"]]
    tests = {
        "out": lambda seat: not countries[seat],
        "leads": lambda seat: sorted(countries)[-2] < countries[seat],
        "turn": lambda seat: view["turn"] == seat,
        "round": lambda number: view["round"] >= number,
    }
    return all(tests[name](value) for name, value in goal.items())


def intent_for(step, snapshot):
    """The idle never attack, and the others attack nobody who must stay alive on their last two countries."""
    view, offers = snapshot["view"], snapshot["view"]["offers"]
    spared = {seat for seat in step.get("alive", ()) if view["players"][seat]["countries"] <= 2}
    attacks = [] if view["seat"] in step["idle"] else offers.get("attack", [])
    if offers.get("must_trade"):
        return {"type": "place_for_me"}
    return eager_intent(offers | {"attack": [each for each in attacks if view["owners"][each["target"]] not in spared]})


async def play_until(step, wires):
    """False if the dice have led elsewhere."""
    snapshot = await look(wires[0])
    while snapshot["status"] == "playing" and snapshot["view"]["round"] < 25:
        seat = snapshot["waiting_on"][0]
        if seat >= len(wires):
            snapshot = await wires[0].until(lambda now, seq=snapshot["seq"]: now["seq"] > seq)
        elif has_come(step["play_until"], snapshot["view"]):
            return all(snapshot["view"]["players"][each]["countries"] for each in step.get("alive", ()))
        else:
            own = await wires[seat].until(lambda now, seq=snapshot["seq"]: now["seq"] >= seq)
            snapshot = await wires[seat].act(intent_for(step, own))
    return False


async def run(server, case):
    seats = ["me", *["open"] * (case["people"] - 1), *case.get("bots", ())]
    wires = await server.table(seats, options=case["options"], terms=case.get("terms", {}))
    for step in case["steps"]:
        if "play_until" in step and not await play_until(step, wires):
            return None
        if "leaves" in step:
            await server.loses(wires[step["leaves"]])
        elif "wait" in step:
            await server.skip(step["wait"])
        elif "intent" in step:
            await wires[step["who"]].act(step["intent"])
        elif "request" in step:
            await wires[step["who"]].ok(step["request"], table=wires[0].table)
    return [wire for number, wire in enumerate(wires) if {"leaves": number} not in case["steps"]]


@pytest.mark.parametrize("path", CASES, ids=lambda path: path.stem)
async def test_k13_a_script_has_its_right_outcome(server, path, monkeypatch):
    case = json.loads(path.read_text("utf-8"))
    for seed in range(30):
        monkeypatch.setattr("secrets.token_bytes", random.Random(seed).randbytes)
        if wires := await run(server, case):
            break
    for wire in wires:
        snapshot = await look(wire)
        result = snapshot["view"].get("result", {})
        has_won = snapshot["seat"] in result.get("winners", ())
        found = {
            "status": snapshot["status"],
            "reason": result.get("reason"),
            "unrated": snapshot.get("unrated"),
            "winner_lost_rating": has_won and (await gain(wire) or 0) < 0,
        }
        assert case["right"].items() <= found.items()
