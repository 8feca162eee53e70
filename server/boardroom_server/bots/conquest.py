"""A sensible Conquest player: it builds on borders, goes for continents and attacks on good odds."""

import random
from collections import deque
from collections.abc import Iterable

from boardroom_protocol.codec import convert
from boardroom_protocol.conquest import intents
from boardroom_protocol.conquest.intents import Intent
from boardroom_protocol.conquest.views import AttackOffer, Battle, Range, View
from boardroom_server.bots.question import Question
from boardroom_server.games.conquest.board import unpack_board
from boardroom_server.games.conquest.odds import chance_to_take
from boardroom_server.games.conquest.strategy import Position, plan_placing

_USUAL_ODDS = 0.78
_ODDS_FOR_A_PRIZE = 0.6
_ODDS_WHEN_WINNING = 0.52
# From this round on the bot asks a little less each round, so that stand-offs end.
_PATIENT_ROUNDS = 25
_IMPATIENCE = 0.005
_NEARLY_OUT = 2


def choose(question: Question) -> Intent:
    view = convert(question.view, View, "view")
    position = Position(unpack_board(question.attachments["map"]), view.owners, view.armies, question.seat)
    offers = view.offers
    if offers.place:
        return intents.Place(*plan_placing(position, offers.place.most)[0])
    if offers.next_player:
        return intents.NextPlayer()
    if offers.defend:
        return intents.Defend(offers.defend.most)
    if offers.occupy and view.battle:
        return intents.Occupy(_armies_to_move_in(position, view.battle, offers.occupy))
    if offers.vote:
        return intents.Vote("go_on")
    return _attack(position, view, random.Random(question.seed)) or _move(position, view) or intents.EndTurn()


def _attack(position: Position, view: View, luck: random.Random) -> intents.Blitz | None:
    is_winning = 2 * view.players[position.seat].armies > sum(player.armies for player in view.players)
    impatience = max(0, view.round - _PATIENT_ROUNDS) * _IMPATIENCE
    best, best_worth = None, 0.0
    for offer in view.offers.attack:
        prize = _prize(position, view, offer.target)
        needed = _ODDS_WHEN_WINNING if is_winning else _ODDS_FOR_A_PRIZE if prize else _USUAL_ODDS
        guards = 1 if is_winning else _guards_to_keep(position, offer)
        odds = chance_to_take(position.armies[offer.source] - guards, position.armies[offer.target])
        if odds < max(_ODDS_WHEN_WINNING, needed - impatience):
            continue
        # Dead ends first: the force that takes them is free to come back through the other borders.
        onward = len(position.targets(offer.target))
        worth = odds * (1 + prize) + 0.1 / (1 + onward) + luck.random() * 0.05
        if worth > best_worth:
            # It breaks off once it can no longer roll three dice against a country that can roll two.
            down_to = 3 if position.armies[offer.source] > 4 and position.armies[offer.target] > 1 else 1
            best, best_worth = intents.Blitz(offer.source, offer.target, max(guards, down_to)), worth
    return best


def _prize(position: Position, view: View, target: int) -> float:
    """What taking it is worth beyond the country itself."""
    owner = position.owners[target]
    prize = 1.0 if target in position.wanted else 0.0
    for continent in position.board.continents:
        if target in continent.countries:
            if position.missing(continent) == [target]:
                prize += continent.bonus / 2
            elif all(position.owners[country] == owner for country in continent.countries):
                prize += continent.bonus / 3
    return prize + (view.players[owner].countries <= _NEARLY_OUT)


def _guards_to_keep(position: Position, offer: AttackOffer) -> int:
    """A continent's gate keeps enough to face the enemies that this attack leaves standing."""
    if offer.source not in position.guarded:
        return 1
    others = (country for country in position.targets(offer.source) if country != offer.target)
    return max((1, *(position.armies[country] // 2 for country in others)))


def _armies_to_move_in(position: Position, battle: Battle, allowed: Range) -> int:
    def pull(country: int) -> float:
        targets = position.targets(country)
        wanted = position.wanted.intersection(targets)
        return position.threat(country) + position.guard_needed(country) + 6 * len(wanted) + len(targets)

    behind, ahead = pull(battle.source), pull(battle.target)
    if not behind:
        return allowed.most
    return max(allowed.least, round(allowed.most * ahead**2 / (ahead**2 + behind**2)))


def _move(position: Position, view: View) -> intents.Move | None:
    """Brings the largest idle force a step nearer to the front."""
    distances = _steps_to(position, position.front)
    idle = [offer for offer in view.offers.move if distances.get(offer.source) and not position.threat(offer.source)]
    if not idle:
        return None
    offer = max(idle, key=lambda offer: offer.most / distances[offer.source] ** 0.5)
    target = min(
        offer.targets,
        key=lambda country: (distances.get(country, len(position.owners)), -position.threat(country)),
    )
    return intents.Move(offer.source, target, offer.most)


def _steps_to(position: Position, goals: Iterable[int]) -> dict[int, int]:
    distances = dict.fromkeys(goals, 0)
    queue = deque(distances)
    while queue:
        country = queue.popleft()
        for other in position.board.approaches[country]:
            if position.owners[other] == position.seat and other not in distances:
                distances[other] = distances[country] + 1
                queue.append(other)
    return distances
