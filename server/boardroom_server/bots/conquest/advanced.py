"""Advanced: it builds on borders, goes for continents, its goal and a weak rival's cards, and attacks on good odds."""

import random

from boardroom_protocol.conquest import intents
from boardroom_protocol.conquest.intents import Intent
from boardroom_protocol.conquest.views import NEUTRAL, NOBODY, AttackOffer, Battle, Range, View
from boardroom_server.bots.conquest.hunting import find_prey
from boardroom_server.bots.conquest.marching import march_to_front
from boardroom_server.games.conquest.odds import chance_to_take
from boardroom_server.games.conquest.placement.position import Position
from boardroom_server.games.conquest.placement.strategy import plan_placing

_USUAL_ODDS = 0.78
_ODDS_FOR_A_PRIZE = 0.6
_ODDS_WHEN_WINNING = 0.52
# From this round on the bot asks a little less each round, so that stand-offs end.
_PATIENT_ROUNDS = 25
_IMPATIENCE = 0.005
_NEARLY_OUT = 2
_COST_OF_A_CONQUEST = 3.5
_PRIZE_OF_A_CARD = 0.3
_PRIZE_OF_THE_QUARRY = 3.0


def choose(position: Position, view: View, luck: random.Random) -> Intent:
    """When the seat may trade, place, attack or move in."""
    offers = view.offers
    position.quarry = position.quarry or find_prey(position, view)
    # A set that grows in worth is kept for a hunt, or until the rules force it out.
    can_wait = view.rules.cards == "escalating" and view.round != view.rules.round_limit
    if offers.trade and (position.quarry or not can_wait):
        return intents.Trade(offers.trade[0].cards)
    if offers.place:
        return intents.Place(*plan_placing(position, offers.place.most)[0])
    if offers.occupy and view.battle:
        return intents.Occupy(_armies_to_move_in(position, view.battle, offers.occupy))
    return _attack(position, view, luck) or march_to_front(position, offers) or intents.EndTurn()


def _attack(position: Position, view: View, luck: random.Random) -> Intent | None:
    is_winning = position.share_of_armies > 1 / 2 or _is_near_share(position, view)
    # In the last round only countries count, so it is no use saving armies.
    goes_all_out = is_winning or position.is_near_count or view.round == view.rules.round_limit
    wants_card = view.rules.has_cards and not view.card_earned
    whole = {number for number, holder in enumerate(view.holders) if holder != NOBODY}
    impatience = max(0, view.round - _PATIENT_ROUNDS) * _IMPATIENCE
    best, best_worth = None, 0.0
    for offer in view.offers.attack:
        prize = _prize(position, view, offer.target, whole) + _PRIZE_OF_A_CARD * wants_card
        needed = _ODDS_WHEN_WINNING if goes_all_out else _ODDS_FOR_A_PRIZE if prize else _USUAL_ODDS
        guards = position.garrison if goes_all_out else _guards_to_keep(position, offer)
        attackers, defenders = position.armies[offer.source] - guards, position.armies[offer.target]
        if view.rules.has_dice:
            odds = chance_to_take(attackers, defenders, view.rules.has_classic_battles)
        else:  # Any win is certain, so what counts is whether enough are left to hold it.
            odds = attackers / (attackers + defenders) if attackers > defenders else 0.0
        if odds < max(_ODDS_WHEN_WINNING, needed - impatience):
            continue
        # Dead ends first: the force that takes them is free to come back through the other borders.
        onward = len(position.targets(offer.target))
        worth = odds * (1 + prize) + 0.1 / (1 + onward) + luck.random() * 0.05
        if worth > best_worth:
            best, best_worth = (offer, guards), worth
    return best and _strike(position, view, *best)


def _strike(position: Position, view: View, offer: AttackOffer, guards: int) -> Intent:
    source, target = offer.source, offer.target
    if not view.rules.has_dice:
        moving_in = _armies_to_move_in(position, Battle(source, target), Range(1, offer.left + 1 - guards))
        return intents.Attack(source, target, position.armies[target] + moving_in)
    # It breaks off once it can no longer roll three dice against a country that can roll two.
    # In a classic battle such a limit would cost it dice, since all that roll may have to move in.
    breaks_off = position.armies[source] > 4 and position.armies[target] > 1 and not view.rules.has_classic_battles
    return intents.Blitz(source, target, max(guards, 3 if breaks_off else 1))


def _is_near_share(position: Position, view: View) -> bool:
    goal = view.goal if view.rules.goal == "share" else None
    return goal is not None and (goal.need - goal.have) * _COST_OF_A_CONQUEST <= position.spare


def _prize(position: Position, view: View, target: int, whole: set[int]) -> float:
    """What taking it is worth beyond the country itself. The `whole` continents pay somebody."""
    owner, number = position.owners[target], position.board.continent_of[target]
    prize = (_PRIZE_OF_THE_QUARRY if position.quarry else 1.0) if target in position.wanted else 0.0
    if position.missing[number] == [target]:
        prize += position.board.continents[number].bonus / 2
    elif number in whole:
        prize += position.board.continents[number].bonus / 3
    if owner != NEUTRAL and 0 < (rival := view.players[owner]).countries <= _NEARLY_OUT:
        prize += 1 + _PRIZE_OF_A_CARD * rival.cards
    return prize


def _guards_to_keep(position: Position, offer: AttackOffer) -> int:
    """A continent's gate keeps enough to face the enemies that this attack leaves standing."""
    if offer.source not in position.guarded:
        return 1
    others = (country for country in position.targets(offer.source) if country != offer.target)
    return max((1, *(position.armies[country] // 2 for country in others)))


def _armies_to_move_in(position: Position, battle: Battle, allowed: Range) -> int:
    def pull(country: int) -> float:
        targets = [other for other in position.targets(country) if other != battle.target]
        wanted = position.wanted.intersection(targets)
        return position.threat(country) + position.guard_needed(country) + 6 * len(wanted) + len(targets)

    behind, ahead = pull(battle.source), pull(battle.target)
    share = round(allowed.most * ahead**2 / (ahead**2 + behind**2)) if behind else allowed.most
    return max(allowed.least, min(max(share, position.garrison), allowed.most + 1 - position.garrison))
