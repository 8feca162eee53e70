"""Plain ways to play Conquest with dice and without fog, such as people use. They are yardsticks for Master.

Each goes for the first of its goals that it can probably take, and otherwise takes one cheap country for a card.
"""

from collections.abc import Callable, Iterator
from threading import Event
from typing import NamedTuple

from msgspec.structs import replace

from boardroom_protocol.base import Tagged
from boardroom_protocol.codec import convert
from boardroom_protocol.conquest import GAME, intents
from boardroom_protocol.conquest.views import NOBODY, View
from boardroom_server.bots.catalogue import BOTS
from boardroom_server.bots.conquest.marching import march_to_front
from boardroom_server.bots.conquest.routes import Forces, Route
from boardroom_server.bots.question import Question
from boardroom_server.games.conquest.board import unpack_board
from boardroom_server.games.conquest.placement.position import Position

LEAST_CHANCE, GOOD_CHANCE = 0.7, 0.9
WINNING_SHARE = 0.55
WEAK = 2

# Some countries, and whether it wants all of them or any one.
Goals = Iterator[tuple[list[int], bool]]


def countries_of(position: Position, seat: int) -> list[int]:
    return [country for country, owner in enumerate(position.owners) if owner == seat]


def rivals(position: Position, view: View) -> list[int]:
    """The strongest first."""
    living = [seat for seat, player in enumerate(view.players) if seat != position.seat and player.countries]
    return sorted(living, key=lambda seat: -view.players[seat].armies - 3 * view.players[seat].income)


def nothing(position: Position, view: View) -> Goals:
    yield from ()


def a_home(position: Position, view: View) -> Goals:
    if not position.guarded:
        yield sorted(position.wanted), True


def weak_countries(position: Position, view: View) -> Goals:
    yield sorted(position.wanted), True
    yield [country for country in position.within_reach if position.armies[country] <= WEAK], False


def cards_of_others(position: Position, view: View) -> Goals:
    for seat in reversed(rivals(position, view)):
        held, booty = countries_of(position, seat), view.next_trade.most / 3 if view.next_trade else 0
        if 2 * booty * view.players[seat].cards >= position.cost(held):
            yield held, True
    if not view.rules.has_cards:
        yield from a_home(position, view)


def the_leader(position: Position, view: View) -> Goals:
    leader = rivals(position, view)[0]
    yield [c for c in countries_of(position, leader) if view.holders[position.board.continent_of[c]] == leader], False
    yield from a_home(position, view)
    if view.players[leader].armies > view.players[position.seat].armies:
        yield sorted(position.within_reach.intersection(countries_of(position, leader))), False


def continents_of_others(position: Position, view: View) -> Goals:
    held = [number for number, holder in enumerate(view.holders) if holder not in (NOBODY, position.seat)]
    for number in sorted(held, key=lambda number: -position.board.continents[number].bonus):
        yield position.missing[number], False
    yield sorted(position.wanted), True


class Strategy(NamedTuple):
    """One that `finishes` plays as Advanced once it is far ahead. One that `hoards` trades only for a goal."""

    goals: Callable[[Position, View], Goals]
    guards: bool = False
    hoards: bool = False
    finishes: bool = True

    def __call__(self, question: Question) -> Tagged:
        view = convert(question.view, View, "view")
        offers = view.offers
        position = Position(unpack_board(question.attachments["map"]), view.owners, view.armies, question.seat)
        has_choice = position.front and (offers.place or offers.occupy or offers.end_turn)
        if not has_choice or (self.finishes and position.share_of_armies > WINNING_SHARE):
            return BOTS[GAME].choose(replace(question, level="advanced"), Event())
        if offers.trade:
            fresh = offers.place.most + offers.trade[0].armies if offers.place else 0
            if not self.hoards or self.route(position, view, fresh):
                return intents.Trade(offers.trade[0].cards)
        if offers.place:
            return self.place(position, view, offers.place.most)
        if offers.occupy:
            source, target = view.battle.source, view.battle.target
            is_gate = self.guards and source in position.guarded and target not in position.guarded
            stays = is_gate or (position.targets(source) and not position.targets(target))
            return intents.Occupy(offers.occupy.least if stays else offers.occupy.most)
        if route := self.route(position, view):
            return intents.Blitz(*route.steps[0])
        easy = [offer for offer in offers.attack if offer.odds >= LEAST_CHANCE]
        if easy and view.rules.has_cards and not view.card_earned:
            cheapest = min(easy, key=lambda offer: (position.armies[offer.target], -offer.odds))
            return intents.Blitz(cheapest.source, cheapest.target)
        return self.go_home(position, view) or march_to_front(position, offers) or intents.EndTurn()

    def route(self, position: Position, view: View, fresh: int = 0) -> Route | None:
        spare = {country: position.armies[country] - 1 for country in position.front}
        forces = Forces(position, view.rules, spare, fresh, spare)
        for goals, takes_all in self.goals(position, view):
            route = forces.route(goals, GOOD_CHANCE, takes_all=takes_all) if goals else None
            if route and route.chance >= LEAST_CHANCE:
                return route
        return None

    def place(self, position: Position, view: View, armies: int) -> Tagged:
        if (route := self.route(position, view, armies)) and route.placing:
            return intents.Place(*route.placing.most_common(1)[0])
        if gates := [country for country in position.front if self.guards and country in position.guarded]:
            return intents.Place(min(gates, key=lambda gate: position.armies[gate] - position.threat(gate)), armies)
        near = [c for c in position.front if self.guards and not position.wanted.isdisjoint(position.targets(c))]
        return intents.Place(max(near or position.front, key=position.armies.__getitem__), armies)

    def go_home(self, position: Position, view: View) -> Tagged | None:
        """Brings back the armies that went out for a card."""
        gates = position.guarded.intersection(position.front) if self.guards else set()
        for offer in sorted(view.offers.move, key=lambda offer: -offer.most):
            if offer.source not in gates and (reached := gates.intersection(view.offers.destinations(offer))):
                return intents.Move(offer.source, min(reached, key=position.armies.__getitem__), offer.most)
        return None


STRATEGIES = {
    "turtle": Strategy(a_home, guards=True),
    "raider": Strategy(weak_countries),
    "hoarder": Strategy(cards_of_others, hoards=True),
    "basher": Strategy(the_leader),
    "breaker": Strategy(continents_of_others, guards=True),
}
# These do not try to win. They are hard to finish off.
SITTERS = {"stack": Strategy(nothing, finishes=False), "continent": Strategy(a_home, guards=True, finishes=False)}
