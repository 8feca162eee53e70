"""Positions and whole games of Conquest, with no table around them."""

import random

from msgspec.structs import replace

from boardroom_protocol.conquest import intents
from boardroom_protocol.conquest.views import Phase
from boardroom_server.games.conquest.game import Conquest
from tests.support.match import GameMatch

GAME = Conquest()
WORLD = GAME.configure({}, 2)
NAMES = GAME.initial(WORLD, 2).board.names
C = {name: number for number, name in enumerate(NAMES)}


class Match(GameMatch):
    def __init__(self, controls="ab", seed=0, **options):
        super().__init__(GAME, controls, seed, **options)

    def armies(self, *names):
        return tuple(self.state.armies[C[name]] for name in names)

    def finish_placing(self):
        """Up to the vote, if there is one."""
        placing = (self.state.round, self.state.redistributions)
        while self.state.phase is Phase.PLACE and (self.state.round, self.state.redistributions) == placing:
            self.play(self.state.turn, GAME.simple_move(self.state, self.seats, self.state.turn))
        return self


def position(held, controls="ab", rest=1, **options):
    """Seat 0 is first, and up to attack. `held` gives (owner, armies); `rest` has one army on all the others."""
    match = Match(controls, **options)
    owners, armies = zip(*(held.get(name, (rest, 1)) for name in NAMES), strict=True)
    players = tuple(replace(player, to_place=0) for player in match.state.players)
    match.state = replace(
        match.state, owners=owners, armies=armies, players=players, first=0, turn=0, phase=Phase.ATTACK, round=2
    )
    return match


def offered(offers):
    """Every intent that the offers allow, but for `prefer` and the limits of a blitz."""
    found = []
    if offers.place:
        found += [intents.PlaceForMe()]
        found += [intents.Place(c, n) for c in offers.place.countries for n in range(1, offers.place.most + 1)]
    found += [intents.TakeBack(o.country, n) for o in offers.take_back for n in range(1, o.most + 1)]
    found += [intents.Undo()] * bool(offers.take_back) + [intents.NextPlayer()] * offers.next_player
    found += [intents.Vote(choice) for choice in offers.vote]
    found += [intents.Attack(o.source, o.target, n) for o in offers.attack for n in range(1, o.most + 1)]
    found += [intents.Blitz(o.source, o.target) for o in offers.attack]
    found += [intents.Move(o.source, t, n) for o in offers.move for t in o.targets for n in range(1, o.most + 1)]
    found += [intents.EndTurn()] * offers.end_turn + [intents.Resign()] * offers.resign
    found += [intents.EndNow(agree) for agree in offers.end_now]
    for kind, allowed in ((intents.Defend, offers.defend), (intents.Occupy, offers.occupy)):
        found += [kind(n) for n in range(allowed.least, allowed.most + 1)] if allowed else []
    return found


def greedy_intent(match, seat, luck: random.Random):
    """A yardstick: it stacks a random front country, and attacks whenever the odds are better than even."""
    offers, state = match.view(seat).offers, match.state
    if offers.place:
        front = [c for c in offers.place.countries if any(state.owners[n] != seat for n in state.board.neighbours[c])]
        return intents.Place(luck.choice(front), offers.place.most)
    best = max(offers.attack, key=lambda offer: offer.odds, default=None)
    if best and best.odds > 0.5:
        return intents.Blitz(best.source, best.target)
    return GAME.simple_move(state, match.seats, seat)


def bots_game(seat_count, seed, greedy_seats=()):
    match, luck = Match("*" * seat_count, seed), random.Random(seed)
    while not match.progress.finished:
        seat = match.progress.waiting_on[0]
        is_greedy = seat in greedy_seats
        match.play(
            seat, greedy_intent(match, seat, luck) if is_greedy else match.bot_intent(seat, luck.getrandbits(32))
        )
    return match
