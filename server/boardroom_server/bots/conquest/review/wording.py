"""Says what was wrong with a choice as a player would, by how it differs from Master's plan.

It reads only what the seat could see.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from boardroom_protocol.conquest import events
from boardroom_protocol.conquest import review_messages as messages
from boardroom_protocol.conquest.secrets import UNSEEN
from boardroom_protocol.words import Message, Text
from boardroom_server.bots.conquest.review.choices import LONG_ODDS, Choice, Kind
from boardroom_server.bots.conquest.review.proposal import Proposal
from boardroom_server.games.conquest import fog
from boardroom_server.games.conquest.odds import outlook
from boardroom_server.games.conquest.rules import cards
from boardroom_server.games.interface import Seats

# A country was left weak if Master keeps so many more armies there.
_CLEARLY_MORE = 2


class Fault(NamedTuple):
    text: Text
    countries: tuple[int, ...]


def percent(chance: float) -> int:
    """Nothing that can fail is called certain, and nothing that can succeed impossible."""
    return round(100 * chance) if chance in (0, 1) else min(99, max(1, round(100 * chance)))


def in_words(choice: Choice, proposal: Proposal, seats: Seats) -> Fault | None:
    """Nothing where Master would have done the same."""
    faults = _Faults(choice, proposal, seats)
    by_kind = {
        Kind.PLACING: faults.of_placing,
        Kind.BATTLE: faults.of_battle,
        Kind.MOVING_IN: faults.of_moving_in,
        Kind.ENDING: faults.of_ending,
    }
    return next(by_kind[choice.kind](), None)


class _Faults:
    """Each method yields what can be said, the most telling first."""

    def __init__(self, choice: Choice, proposal: Proposal, seats: Seats) -> None:
        self._choice, self._proposal, self._seats = choice, proposal, seats
        self._state, self._board = choice.before, choice.before.board
        self._owners, self._armies = fog.seen_map(choice.before, choice.seat)
        self._side = choice.before.rules.side_of(choice.seat)
        self._targets = [target for _, target in proposal.attacks]

    def of_placing(self) -> Iterator[Fault]:
        choice, proposal = self._choice, self._proposal
        added = Counter({country: choice.after.armies[country] - old for country, old in enumerate(self._state.armies)})
        better = Counter(dict(proposal.placed))
        surplus, lack = (added - better).most_common(1), (better - added).most_common(1)
        has_traded = any(isinstance(event, events.Traded) for event in choice.happened)
        is_free = not cards.must_trade(self._state, choice.seat)
        if proposal.trades and not has_traded:
            yield self._say(messages.KEPT_CARDS, count=cards.trade_offers(self._state, choice.seat)[0].armies)
        if surplus and not self._rivals_beside(country := surplus[0][0]) and 2 * added[country] >= added.total():
            yield self._say(messages.PLACED_INLAND, country=country, count=added[country])
        if has_traded and is_free and not proposal.trades:
            yield self._say(messages.TRADED_EARLY)
        if surplus and lack and not better[country := surplus[0][0]] and 3 * added[country] >= added.total():
            yield self._say(messages.PLACED_BADLY, country=country, count=added[country], better=lack[0][0])
        if lack:
            yield self._say(messages.SPREAD_BADLY, country=lack[0][0])

    def of_battle(self) -> Iterator[Fault]:
        front, attacks = self._choice.front, self._proposal.attacks
        assert front is not None
        if attacks[:1] == (front,) and self._state.rules.has_dice:
            return
        source, target = front
        attackers, defenders = self._armies[source] - 1, self._armies[target]
        attackers = next((e.armies for e in self._choice.happened if isinstance(e, events.Clashed)), attackers)
        if (odds := outlook(self._state.rules, attackers, defenders)[0]) < LONG_ODDS:
            figures = {"count": attackers, "defenders": defenders, "percent": percent(odds)}
            yield self._say(messages.LONG_ODDS, country=target, source=source, **figures)
        if attacks[:1] == (front,):
            yield from self._left_weak()
            return
        if target not in self._targets:
            yield from self._missed_prizes()
            if (better := next((there for here, there in attacks if here == source), None)) is not None:
                yield self._say(messages.WRONG_TARGET, country=target, better=better)
        if front in attacks:
            yield self._say(messages.WRONG_ORDER, country=target, better=attacks[0][1])
        if (better := next((here for here, there in attacks if there == target), None)) is not None:
            yield self._say(messages.WRONG_SOURCE, country=target, source=source, better=better)
        if any(near != target for near in self._rivals_beside(source)) and self._proposal.armies[source] > 1:
            yield self._say(messages.SPENT_ARMIES, country=target, source=source)
        yield self._say(messages.NEEDLESS_ATTACK, country=target, source=source)

    def of_moving_in(self) -> Iterator[Fault]:
        assert self._state.battle is not None
        source, target = self._state.battle.source, self._state.battle.target
        if (count := self._choice.after.armies[target]) == self._proposal.moved_in:
            return
        yield from self._left_weak([source, target])
        too_many = count > self._proposal.moved_in
        message = messages.MOVED_IN_TOO_MANY if too_many else messages.MOVED_IN_TOO_FEW
        yield self._say(message, country=target, source=source, count=count)

    def of_ending(self) -> Iterator[Fault]:
        state, proposal = self._state, self._proposal
        moves = [event for event in self._choice.happened if isinstance(event, events.Moved)]
        if moves:
            yield from self._left_weak([move.source for move in moves], state.armies)
        yield from self._missed_prizes()
        if proposal.attacks and state.rules.has_cards and not state.has_conquered:
            yield self._say(messages.MISSED_CARD, country=self._targets[0])
        yield from self._left_weak()
        if proposal.attacks:
            yield self._say(messages.MISSED_ATTACK, source=proposal.attacks[0][0], country=self._targets[0])
        yield from self._misplaced(moves)

    def _misplaced(self, moves: Sequence[events.Moved]) -> Iterator[Fault]:
        """Where the turn ends with the most armies beyond Master's, and where with the fewest."""
        left, kept = self._choice.after.armies, self._proposal.armies
        held = [country for country, owner in enumerate(self._owners) if owner in self._side]
        needy, crowded = (pick(held, key=lambda country: left[country] - kept[country]) for pick in (min, max))
        if move := next((move for move in moves if move.target == crowded and left[crowded] > kept[crowded]), None):
            yield self._say(messages.MOVED_BADLY, country=crowded, count=move.armies, better=needy)
        if (count := left[crowded] - kept[crowded]) > 0:
            yield self._say(messages.MISSED_MOVE, country=crowded, count=count, better=needy)

    def _missed_prizes(self) -> Iterator[Fault]:
        owners, targets, hope = self._owners, set(self._targets), percent(self._proposal.hope)
        if self._proposal.wins:
            yield self._say(messages.MISSED_WIN, percent=hope)._replace(countries=tuple(self._targets))
        for rival, seat in enumerate(self._seats):
            land = tuple(country for country, owner in enumerate(owners) if owner == rival)
            if land and targets.issuperset(land) and UNSEEN not in owners:
                yield self._say(messages.MISSED_KNOCKOUT, rival=seat.name)._replace(countries=land)
        continents = zip(self._board.continents, self._board.continent_names, strict=True)
        for continent, name in sorted(continents, key=lambda each: -each[0].bonus):
            if not continent.bonus or not (taken := tuple(c for c in continent.countries if c in targets)):
                continue
            holders = {owners[country] for country in continent.countries}
            if len(holders) == 1 and (holder := holders.pop()) >= 0:
                yield self._say(messages.MISSED_BREAK, rival=self._seats[holder].name, continent=name)._replace(
                    countries=taken
                )
            elif all(country in targets or owners[country] in self._side for country in continent.countries):
                yield self._say(messages.MISSED_CONTINENT, continent=name)._replace(countries=taken)

    def _left_weak(self, among: Sequence[int] = (), kept: Sequence[int] = ()) -> Iterator[Fault]:
        """Countries that face a larger force with fewer armies than Master keeps there, or than were `kept` before."""
        left, kept = self._choice.after.armies, kept or self._proposal.armies
        for country in sorted(among or self._state.countries_of(self._choice.seat), key=lambda c: left[c] - kept[c]):
            rivals = [near for near in self._rivals_beside(country) if self._owners[near] >= 0]
            threat = max(rivals, key=self._armies.__getitem__, default=None)
            is_weak = threat is not None and self._armies[threat] > left[country] + 1
            if threat is not None and is_weak and kept[country] >= left[country] + _CLEARLY_MORE:
                fault = self._say(messages.LEFT_WEAK, country=country, count=left[country], threat=self._armies[threat])
                yield fault._replace(countries=(country, threat))

    def _rivals_beside(self, country: int) -> list[int]:
        return [near for near in sorted(self._board.surroundings[country]) if self._owners[near] not in self._side]

    def _say(self, message: Message, **args: int | str) -> Fault:
        places = {key: int(args[key]) for key in ("country", "source", "better") if key in args}
        named = {key: self._board.names[country] for key, country in places.items()}
        return Fault(message(name=self._seats[self._choice.seat].name, **(args | named)), tuple(places.values()))
