"""Positions and whole games of Conquest, with no table around them."""

import random
from itertools import permutations

from msgspec.structs import replace

from boardroom_protocol.conquest import intents
from boardroom_protocol.conquest.views import Phase
from boardroom_server.games.conquest.game import Conquest
from boardroom_server.games.conquest.rules.cards import card_of
from tests.support.match import GameMatch

GAME = Conquest()
WORLD = GAME.configure({}, 2)
NAMES = GAME.initial(WORLD, 2).board.names
C = {name: number for number, name in enumerate(NAMES)}


class Match(GameMatch):
    def __init__(self, controls="ab", seed=0, game=GAME, **options):
        super().__init__(game, controls, seed, **options)

    def armies(self, *names):
        return tuple(self.state.armies[C[name]] for name in names)

    def give(self, seat, **fields):
        """Changes what a player has. `hand` is card ids, which leave the deck."""
        state = self.state
        if "hand" in fields:
            state = replace(state, deck=tuple(card for card in state.deck if card not in fields["hand"]))
            fields["hand"] = tuple(card_of(state, card) for card in fields["hand"])
        players = tuple(replace(player, **fields) if n == seat else player for n, player in enumerate(state.players))
        self.state = replace(state, players=players)
        return self

    def play_until(self, condition):
        """With the simplest moves, which never attack."""
        for _ in range(5000):
            if condition(self.state):
                return self
            seat = self.progress.waiting_on[0]
            self.play(seat, GAME.simple_move(self.state, self.seats, seat))
        raise AssertionError("It never came to that.")

    def finish_placing(self):
        """Up to the vote, if there is one."""
        placing = (self.state.round, self.state.redistributions)
        while self.state.phase is Phase.PLACE and (self.state.round, self.state.redistributions) == placing:
            self.play(self.state.turn, GAME.simple_move(self.state, self.seats, self.state.turn))
        return self


def position(held, controls="ab", rest=1, **options):
    """Seat 0 is first, and up to attack. `held` gives (owner, armies); `rest` has one army on all the others."""
    assert held.keys() <= C.keys()
    match = Match(controls, **options)
    owners, armies = zip(*(held.get(name, (rest, 1)) for name in NAMES), strict=True)
    players = tuple(replace(player, to_place=0, mission=None) for player in match.state.players)
    match.state = replace(
        match.state, owners=owners, armies=armies, players=players, first=0, turn=0, phase=Phase.ATTACK, round=2
    )
    match.state = replace(match.state, quota=None)
    return match


def offered(offers, has_dice=True):
    """Every intent that the offers allow, but for `prefer` and the limits of a blitz."""
    found = [intents.PlaceForMe()] * bool(offers.place or offers.must_trade or offers.claim or offers.capital)
    found += [intents.PlaceForMe(rest=True)] * offers.place_rest
    found += [intents.Claim(c) for c in offers.claim] + [intents.NameCapital(c) for c in offers.capital]
    found += [intents.Trade(cards) for o in offers.trade for cards in permutations(o.cards)]
    if offers.place:
        found += [intents.Place(c, n) for c in offers.place.countries for n in range(1, offers.place.most + 1)]
    found += [intents.TakeBack(o.country, n) for o in offers.take_back for n in range(1, o.most + 1)]
    found += [intents.Undo()] * bool(offers.take_back) + [intents.NextPlayer()] * offers.next_player
    found += [intents.Vote(choice) for choice in offers.vote]
    found += [intents.Attack(o.source, o.target, n) for o in offers.attack for n in range(1, o.most + 1)]
    found += [intents.Blitz(o.source, o.target) for o in offers.attack if has_dice]
    found += [
        intents.Move(o.source, t, n) for o in offers.move for t in offers.destinations(o) for n in range(1, o.most + 1)
    ]
    found += [intents.EndTurn()] * offers.end_turn + [intents.Resign()] * offers.resign
    found += [intents.EndNow(agree) for agree in offers.end_now]
    for kind, allowed in ((intents.Defend, offers.defend), (intents.Occupy, offers.occupy)):
        found += [kind(n) for n in range(allowed.least, allowed.most + 1)] if allowed else []
    return found


def greedy_intent(match, seat, luck: random.Random):
    """A yardstick: it stacks a random front country, and attacks whenever the odds are better than even."""
    offers, state = match.view(seat).offers, match.state
    if offers.trade:
        return intents.Trade(offers.trade[0].cards)
    if offers.place:
        front = [c for c in offers.place.countries if any(state.owners[n] != seat for n in state.board.neighbours[c])]
        return intents.Place(luck.choice(front), offers.place.most)
    best = max(offers.attack, key=lambda offer: offer.odds, default=None)
    if best and best.odds > 0.5:
        return intents.Blitz(best.source, best.target)
    return GAME.simple_move(state, match.seats, seat)


def bots_game(seat_count, seed, greedy_seats=(), **options):
    match, luck = Match("*" * seat_count, seed, **options), random.Random(seed)
    while not match.progress.finished:
        seat = match.progress.waiting_on[0]
        is_greedy = seat in greedy_seats
        match.play(
            seat, greedy_intent(match, seat, luck) if is_greedy else match.bot_intent(seat, luck.getrandbits(32))
        )
    return match
