"""Whole games of Conquest under a random mix of options, seats and map, with all that must hold at every step."""

import random
from functools import reduce
from threading import Event

import msgspec
from msgspec.structs import replace

from boardroom_protocol.chance import Chance
from boardroom_protocol.codec import convert, encode
from boardroom_protocol.conquest import events, intents
from boardroom_protocol.conquest.options import CHOICES
from boardroom_protocol.conquest.secrets import UNSEEN
from boardroom_protocol.conquest.views import CLOSED, NEUTRAL, Phase, View
from boardroom_protocol.refusals import Refusal
from boardroom_server.bots.catalogue import BOTS
from boardroom_server.bots.question import Question
from boardroom_server.games.conquest.board import board_of, unpack_board
from boardroom_server.games.conquest.rules.closing import closable
from tests.support.boards import game_on, grid_map
from tests.support.conquest import GAME, Match, offered

STEPS_WITH_PEOPLE = 150
STEPS_TO_A_STAND_IN = 23
HURRIED_SECONDS = 0.05


def random_match(seed, largest=30, *, bots_only=False):
    luck = random.Random(seed)
    controls = luck.choices("*" if bots_only else "aabc*", k=luck.randint(2, 8))
    options = {name: luck.choice(words) for name, words in CHOICES.items() if luck.random() < 0.8}
    options |= {"fog": luck.random() < 0.5, "round_limit": luck.choice([None, None, None, 1, 4, 15])}
    options |= {"share": luck.choice([None, 51, 60, 100]), "card_cap": luck.choice([None, None, 4, 11, 200])}
    if luck.random() < 0.4:
        options["teams"] = [1, 2, *luck.choices([1, 2, 2, 1, 5], k=len(controls) - 2)]
        luck.shuffle(options["teams"])
        options["goal"] = luck.choice(["world", "capitals", "share"])
    if luck.random() < 0.25:
        return Match(
            controls,
            seed,
            **options,
            **_set_aside(luck, unpack_board(GAME.configure({}, 2).attachments["map"]), len(controls)),
        )
    size = luck.choice([2 * len(controls), *(luck.randint(2 * len(controls), largest) for _ in range(3))])
    game_map = grid_map(size, luck.randint(1, max(1, size // 3)), seed, luck.choice([0, 0, 0.2, 1]))
    options |= _set_aside(luck, board_of(game_map), len(controls))
    return Match(controls, seed, game_on(drawable(game_map)), **options)


def _set_aside(luck, board, seat_count):
    spare = board.size - 2 * seat_count
    closed = len(closable(board, luck.randint(0, min(spare, board.size // 5)))) * (luck.random() < 0.5)
    return {"closed": closed, "neutrals": luck.randint(0, min(spare - closed, board.size // 3)) * (luck.random() < 0.5)}


def drawable(game_map):
    """A map is refused unless its countries have shapes."""
    shape = (((0, 0), (1, 0), (0, 1)),)
    return replace(game_map, countries=tuple(replace(country, shape=shape) for country in game_map.countries))


def is_all_reachable(board):
    return all(len(board.reach([c])) == board.size for c in range(len(board.names)) if c not in board.closed)


def steps_of(match, seed, most_rounds=300, levels=("advanced",)):
    """Yields before each move. People do anything on offer for a while, and then bots finish. Refusals pass up.

    The seats take the `levels` in rotation, and now and then the next level steps in for one move.
    """
    luck = random.Random(seed)
    for step in range(1_000_000):
        yield step
        if match.progress.finished or match.state.round > most_rounds:
            return
        assert match.progress.waiting_on, "The game waits for nobody."
        seat = luck.choice(match.progress.waiting_on)
        if step == STEPS_WITH_PEOPLE:
            match.reseat("*" * len(match.seats))
        elif not match.seats[seat].is_persons or luck.random() < 0.6:
            level = levels[(seed + seat + (step % STEPS_TO_A_STAND_IN == 0)) % len(levels)]
            match.play(seat, _hurried_intent(match, seat, step, level))
        elif luck.random() < 0.2:
            match.play(seat, match.game.simple_move(match.state, match.seats, seat))
        else:
            choices = offered(match.view(seat).offers, match.state.rules.has_dice)
            if luck.random() > 0.03:
                choices = [c for c in choices if not isinstance(c, intents.Resign | intents.EndNow)]
            kind = luck.choice(list(dict.fromkeys(map(type, choices))))
            match.play(seat, luck.choice([choice for choice in choices if type(choice) is kind]))
    raise AssertionError("The game did not end.")


def _hurried_intent(match, seat, seed, level):
    view = msgspec.to_builtins(match.view(seat))
    question = Question(GAME.name, level, seat, view, match.setup.attachments, seed, HURRIED_SECONDS, game_id=match.id)
    return BOTS[GAME.name].choose(question, Event())


def check_game(seed, largest=30, most_rounds=300, *, bots_only=False, levels=("advanced",)):
    match, luck = random_match(seed, largest, bots_only=bots_only), random.Random(seed)
    armies = counted = 0
    for step in steps_of(match, seed, most_rounds, levels):
        fresh, counted = match.events[counted:], len(match.events)
        armies += sum(map(_armies_added, fresh))
        assert sum(match.state.armies) + sum(player.to_place for player in match.state.players) == armies
        _check_pieces(match.state)
        if luck.random() < (0.25 if step < STEPS_WITH_PEOPLE else 0.02):
            _check_offers(match, luck)
            _check_secrets(match, fresh, luck.choice([None, *range(len(match.seats))]))
    stored = msgspec.msgpack.decode(encode(match.events))
    assert reduce(GAME.evolve, map(GAME.events.read, stored), match.initial) == match.state
    return match


def _armies_added(event):
    match event:
        case events.Dealt():
            return sum(owner >= 0 for owner in event.owners)
        case events.NeutralsDrawn():
            return 3 * len(event.countries)
        case events.Clashed():
            return -event.attacker_lost - event.defender_lost
        case events.Claimed():
            return 1
        case events.RoundBegan():
            return sum(event.armies)
        case events.Reinforced() | events.Traded() | events.BonusPlaced():
            return event.armies
        case events.Rolled():
            return -len(event.wins)
    return 0


def _check_pieces(state):
    cards = [*state.deck, *state.discards, *(card.id for player in state.players for card in player.hand)]
    assert sorted(cards) == [
        card for card in range(len(state.owners) + 2) if state.rules.has_cards and card not in state.board.closed
    ]
    assert all(
        (owner >= 0 or owner == NEUTRAL) == (armies >= 1)
        for owner, armies in zip(state.owners, state.armies, strict=True)
    )
    assert state.owners.count(CLOSED) == state.rules.closed
    assert all(armies <= 3 for owner, armies in zip(state.owners, state.armies, strict=True) if owner == NEUTRAL)
    assert not any(player.hand for player in state.players if player.put_out_by is not None)
    assert state.round <= (state.rules.round_limit or 300)


def _check_offers(match, luck):
    state, size = match.state, len(match.state.owners)
    for seat in {*match.progress.waiting_on, luck.randrange(len(match.seats))}:
        offers, hand = match.view(seat).offers, [card.id for card in state.players[seat].hand]
        if max(state.armies) > 40:  # Listing every move of such armies would take too long.
            return
        allowed = set(every := offered(offers, state.rules.has_dice))
        tries = [intents.PlaceForMe(), intents.PlaceForMe(rest=True), intents.NextPlayer(), intents.EndTurn()]
        tries += [intents.Undo(), intents.Vote("go_on"), *luck.sample(every, min(len(allowed), 8))]
        for _ in range(4):
            here, there, armies = luck.randrange(size + 1), luck.randrange(size), luck.randint(1, 4)
            tries += [intents.Claim(here), intents.NameCapital(here), intents.Place(here, armies)]
            tries += [intents.TakeBack(here), intents.Move(here, there, armies), intents.Attack(here, there, armies)]
            tries += [intents.Occupy(armies), intents.Defend(armies)]
            for near in state.board.neighbours[there]:
                tries += [intents.Attack(there, near, armies), intents.Blitz(there, near), intents.Move(there, near, 1)]
            tries += [intents.Trade(tuple(luck.choices([*hand, here], k=3)))]
        for intent in tries:
            assert _is_accepted(match, seat, intent) == (intent in allowed), (seat, intent, state.phase)
        if seat in match.progress.waiting_on:
            assert match.game.simple_move(state, match.seats, seat) in allowed


def _is_accepted(match, seat, intent):
    try:
        match.game.decide(match.state, match.seats, seat, intent, Chance(b"trial"))
    except Refusal:
        return False
    return True


def _check_secrets(match, fresh, viewer):
    state, view = match.state, match.view(viewer)
    assert convert(msgspec.msgpack.decode(encode(view)), View, "view") == view
    seen = [GAME.view_event(state, event, viewer) for event in fresh]
    assert b"seen_by" not in encode(seen)
    if state.phase is Phase.OVER:
        assert view.owners == state.owners
        return
    teams = state.rules.teams or range(len(state.players))
    side = [seat for seat, team in enumerate(teams) if viewer is not None and team == teams[viewer]]
    assert all(view.players[seat].hand == state.players[seat].hand for seat in side)
    others = [player for seat, player in enumerate(view.players) if seat not in side]
    assert not any(player.hand or player.mission for player in others)
    for country, owner in enumerate(view.owners):
        near = (country, *state.board.neighbours[country], *state.board.approaches[country])
        is_seen = (
            not state.rules.fog or country in state.board.closed or any(state.owners[each] in side for each in near)
        )
        assert (owner, view.armies[country]) == (
            (state.owners[country], state.armies[country]) if is_seen else (UNSEEN, UNSEEN)
        )
