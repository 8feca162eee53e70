"""Seeded games in which people play at random, come and go, and bots play the rest."""

import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from boardroom_protocol.chance import Chance
from boardroom_protocol.conquest import events, intents
from boardroom_protocol.conquest.views import Phase
from boardroom_protocol.refusals import Refusal
from tests.support.conquest import GAME, Match, offered

CONTROLS = st.text("aabc*", min_size=2, max_size=6)
SEEDS = st.integers(0, 2**32)
STEPS_WITH_PEOPLE = 250


def states_of(controls, seed):
    """Yields the match after each step. In the end bots take over, so that it must finish."""
    match, luck = Match(controls, seed), random.Random(seed)
    for step in range(50_000):
        yield match
        if match.progress.finished:
            return
        assert match.progress.waiting_on, "The game waits for nobody."
        seat = luck.choice(match.progress.waiting_on)
        if step == STEPS_WITH_PEOPLE:
            match.reseat("*" * len(controls))
        elif not match.seats[seat].is_persons or luck.random() < 0.5:
            match.play(seat, match.bot_intent(seat, step))
        elif luck.random() < 0.1:
            match.reseat([luck.choice([s.player, s.player.upper()]) if s.is_persons else "*" for s in match.seats])
        elif match.progress.patience and luck.random() < 0.2:
            match.time_out()
        else:
            seat = luck.randrange(len(controls)) if luck.random() < 0.3 else seat
            choices = offered(match.view(seat).offers)
            if luck.random() > 0.03:
                choices = [c for c in choices if not isinstance(c, intents.Resign | intents.EndNow)]
            if choices:
                kind = type(luck.choice(choices)) if luck.random() < 0.5 else luck.choice(list(kinds_of(choices)))
                match.play(seat, luck.choice([choice for choice in choices if type(choice) is kind]))
    raise AssertionError("The game did not end.")


def kinds_of(choices):
    return dict.fromkeys(map(type, choices))


def is_accepted(match, seat, intent):
    try:
        GAME.decide(match.state, match.seats, seat, intent, Chance(b"trial"))
    except Refusal:
        return False
    return True


def near_misses(match, luck):
    """Intents of every kind, with countries and numbers around those of the position."""
    state = match.state
    yield from (intents.Undo(), intents.PlaceForMe(), intents.NextPlayer(), intents.EndTurn(), intents.Resign())
    yield from (intents.Vote("go_on"), intents.Vote("redistribute"), intents.EndNow(True), intents.EndNow(False))
    for _ in range(12):
        source = state.battle.source if state.battle and luck.random() < 0.5 else luck.randrange(42)
        target = luck.choice([*state.board.neighbours[source], source, luck.randrange(43)])
        held, left = state.armies[source], state.players[state.turn].to_place
        armies = max(1, luck.choice([1, 2, 3, 4, held - 1, held, held + 1, left, left + 1]))
        yield from (intents.Place(target, armies), intents.TakeBack(source, armies), intents.Blitz(source, target))
        yield from (intents.Attack(source, target, armies), intents.Move(source, target, armies))
        yield from (intents.Defend(armies), intents.Occupy(armies))


@pytest.mark.parametrize("games", [10, pytest.param(25, marks=pytest.mark.slow)])
def test_armies_and_countries_add_up_and_the_game_ends(games):
    settings(max_examples=games)(given(CONTROLS, SEEDS)(check_sums))()


@pytest.mark.parametrize("games", [4, pytest.param(12, marks=pytest.mark.slow)])
def test_every_offer_is_accepted_and_all_else_is_refused(games):
    settings(max_examples=games)(given(CONTROLS, SEEDS)(check_offers))()


def check_sums(controls, seed):
    expected, counted = 42, 0
    for match in states_of(controls, seed):
        for event in match.events[counted:]:
            if isinstance(event, events.RoundBegan):
                expected += sum(event.armies)
            elif isinstance(event, events.Rolled):
                expected -= min(len(event.attack), len(event.defence))
        counted = len(match.events)
        view = match.view(None)
        assert sum(player.armies + player.to_place for player in view.players) == expected
        assert sum(player.countries for player in view.players) == 42
        assert min(view.armies) >= 1
    assert match.state.phase is Phase.OVER
    assert sorted(view.result.ranking) == list(range(len(controls)))
    assert not any(view.players[seat].lost_in for seat in view.result.winners)


def check_offers(controls, seed):
    luck = random.Random(seed)
    for match in states_of(controls, seed):
        if luck.random() < 0.75 and not match.progress.finished:
            continue
        for seat in {*match.progress.waiting_on, luck.randrange(len(controls))}:
            offers = match.view(seat).offers
            listed = offered(offers)
            allowed = set(listed)
            for intent in [*luck.sample(listed, min(len(listed), 40)), *near_misses(match, luck)]:
                assert is_accepted(match, seat, intent) == (intent in allowed), (seat, intent, match.state.phase)
            assert is_accepted(match, seat, intents.Prefer()) == offers.prefer
            if seat in match.progress.waiting_on:
                assert GAME.simple_move(match.state, match.seats, seat) in allowed
