"""The fuzz targets on seeded noise. Only bench/fuzz_wire.py needs atheris."""

import random

import pytest

from bench.fuzzing.decoders import fuzz_answer, fuzz_request
from bench.fuzzing.tables import PEOPLE, TableFuzzer, _Table
from boardroom_protocol.requests import Create
from boardroom_server.games.catalogue import GAMES
from boardroom_server.games.cubes.game import Cubes
from boardroom_server.model.state import TableState


def noise(count):
    luck = random.Random(1)
    return [luck.randbytes(luck.randrange(256)) for _ in range(count)]


@pytest.mark.parametrize("target", [fuzz_request, fuzz_answer])
def test_a_decoder_accepts_or_refuses(target):
    assert set(map(target, noise(2000))) == {True, False}


@pytest.mark.parametrize("game", GAMES)
def test_what_a_table_accepts_is_stored_replayed_and_shown(game):
    assert sum(map(TableFuzzer(GAMES[game], rounds=1), noise(300))) > 100


def test_a_table_with_teams_replays_to_the_same_state():
    table = _Table(TableState("table", GAMES["conquest"]), {})
    assert table.submit(PEOPLE[0], Create("id", "conquest", ("me", "open", "open"), {"teams": [1, 2, 1]}))
    table.check_replay()


def test_a_rule_that_trusts_its_input_is_found_out(monkeypatch):
    fuzzer, decide = TableFuzzer(GAMES["cubes"], rounds=1), Cubes.decide

    def trusting(game, state, seats, seat, intent, chance):
        _column = getattr(intent, "pile", "a1")[0]
        return decide(game, state, seats, seat, intent, chance)

    monkeypatch.setattr(Cubes, "decide", trusting)
    with pytest.raises(IndexError):
        sum(map(fuzzer, noise(2000)))
