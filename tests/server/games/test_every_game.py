"""What every game must do. A new game adds one line to OFFERED, which lists the intents that its offers allow."""

import random
from functools import reduce

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from boardroom_protocol.chance import Chance
from boardroom_protocol.codec import convert, encode
from boardroom_protocol.refusals import Refusal
from boardroom_server.games.catalogue import GAMES
from boardroom_server.model.loading import load
from tests.support import conquest, cubes
from tests.support.match import GameMatch

OFFERED = {"conquest": conquest.offered, "cubes": cubes.offered}
RANDOM_STEPS = 120

every_game = pytest.mark.parametrize("game", GAMES.values(), ids=list(GAMES))
seeds = given(seed=st.integers(0, 2**32))


def random_play(game, seed):
    """Yields the match after each step: first anyone does anything on offer, then bots finish the game."""
    luck = random.Random(seed)
    match = GameMatch(game, luck.choices("ab*", k=luck.choice(game.seat_counts)), seed)
    for step in range(20_000):
        yield match
        seat = luck.choice([*match.progress.waiting_on * 3, *range(len(match.seats))])
        choices = OFFERED[game.name](match.view(seat).offers)
        if step < RANDOM_STEPS:
            # Chosen by kind, or the rare intents would drown among the many ways to place and attack.
            kinds = [kind for kind in dict.fromkeys(map(type, choices)) if luck.random() < 0.1]
            choices = [choice for choice in choices if type(choice) in kinds and step > 40] or choices[
                : len(choices) * 2 // 3
            ]
            if choices:
                match.play(seat, luck.choice(choices))
        elif match.progress.finished:
            return
        else:
            seat = match.progress.waiting_on[0]
            match.play(seat, match.bot_intent(seat, step, "beginner"))
    raise AssertionError("The game did not end.")


def is_accepted(match, seat, intent):
    try:
        return bool(match.game.decide(match.state, match.seats, seat, intent, Chance(b"trial")))
    except Refusal:
        return False


@every_game
@settings(max_examples=10)
@seeds
def test_random_play_never_sticks_and_the_prompt_follows_the_turn(game, seed):
    before = None
    for match in random_play(game, seed):
        now = match.progress
        assert bool(now.waiting_on) != now.finished
        assert {*now.waiting_on, *now.winners} <= set(range(len(match.seats)))
        for seat in now.waiting_on:
            assert is_accepted(match, seat, game.simple_move(match.state, match.seats, seat))
        if before and not set(now.waiting_on) & set(before.waiting_on) and now.waiting_on != before.waiting_on:
            assert now.prompt > before.prompt
        before = now
    assert now.finished


@every_game
@settings(max_examples=5)
@seeds
def test_exactly_the_offered_intents_are_accepted(game, seed):
    luck, met = random.Random(seed), []
    for step, match in enumerate(random_play(game, seed)):
        for seat in range(len(match.seats)) if step < RANDOM_STEPS else ():
            allowed = OFFERED[game.name](match.view(seat).offers)
            met += luck.sample(allowed, min(len(allowed), 4))
            for intent in [*met[-4:], *luck.sample(met, min(len(met), 10))]:
                assert is_accepted(match, seat, intent) == (intent in allowed), intent


@every_game
@settings(max_examples=5)
@seeds
def test_views_survive_the_wire_and_a_watcher_is_offered_nothing(game, seed):
    for match in random_play(game, seed):
        for viewer in (None, 0):
            view = match.view(viewer)
            assert convert(msgspec.msgpack.decode(encode(view)), type(view), "view") == view
        assert OFFERED[game.name](match.view(None).offers) == []


@every_game
@settings(max_examples=5)
@seeds
def test_the_same_seed_gives_the_same_game_and_its_stored_events_rebuild_it(game, seed):
    (*_, match), (*_, again) = random_play(game, seed), random_play(game, seed)
    stored = msgspec.msgpack.decode(encode(match.events))
    assert reduce(game.evolve, map(game.events.read, stored), match.initial) == match.state == again.state


@every_game
def test_an_unknown_option_is_refused_and_a_waiting_table_offers_nothing(game):
    count = game.seat_counts[0]
    with pytest.raises(Refusal, match="dragons"):
        game.configure({"dragons": True}, count)
    match = GameMatch(game, "abcdef"[:count])
    assert OFFERED[game.name](game.view(match.initial, match.seats, 0).offers) == []


@every_game
async def test_bots_finish_it_on_a_real_server_and_the_journal_rebuilds_the_end(game, server, caplog):
    (creator,) = await server.table(["bot:beginner"] * game.seat_counts[0], game=game.name)
    last = await creator.until(lambda snapshot: snapshot["status"] == "finished")
    *_, (state, _) = [step async for step in load(server.journal, GAMES, creator.table)]
    assert msgspec.msgpack.decode(encode(game.view(state.position, state.seats, None))) == last["view"]
    assert not caplog.records
