"""Advanced: before each intent it picks the aim that pays best, and takes the first step of the route there."""

import random
from collections import Counter

from msgspec.structs import replace

from boardroom_protocol.conquest import intents
from boardroom_protocol.conquest.intents import Intent
from boardroom_protocol.conquest.views import AttackOffer, Battle, Range, View
from boardroom_server.bots.conquest.aims import Aim, Aims, staying_home
from boardroom_server.bots.conquest.marching import march_to_front
from boardroom_server.games.conquest.placement.position import Position
from boardroom_server.games.conquest.placement.strategy import plan_placing

# With this share of all armies the game is won, and an even exchange only brings the end nearer.
_WINNING_SHARE = 0.6
_EVEN_ODDS = 0.52
_FULL_DICE = 3
_COST_OF_A_CONQUEST = 3.5
# A gate is guarded with this share of the largest force beside it.
_GUARD_SHARE = 0.5
# A set that is worth this share of its armies would make the seat worth hunting.
_TEMPTING_SET = 0.7


def choose(position: Position, view: View, luck: random.Random) -> Intent:
    """When the seat may trade, place, attack or move in."""
    offers = view.offers
    if offers.trade and _should_trade(position, view):
        return intents.Trade(offers.trade[0].cards)
    if offers.place:
        return _place(position, view, offers.place.most)
    if offers.occupy and view.battle:
        return intents.Occupy(_armies_to_move_in(position, view, view.battle, offers.occupy))
    attack = _attack(position, view, luck) if offers.attack else None
    return attack or march_to_front(position, offers) or intents.EndTurn()


def _aim(position: Position, view: View, fresh: int = 0, spots: tuple[int, ...] = ()) -> Aim | None:
    return Aims(position, view, fresh, spots).best(only_hunts=_is_racing(position, view))


def _is_winning(position: Position, view: View) -> bool:
    """The fog may hide any number of armies, so there it also takes half the map."""
    if position.share_of_armies <= _WINNING_SHARE:
        return False
    return not view.rules.fog or 2 * sum(owner in position.side for owner in position.owners) > position.board.size


def _is_racing(position: Position, view: View) -> bool:
    """Whether countries now count for more than armies."""
    goal = view.goal if view.rules.goal == "share" else None
    is_near_share = goal is not None and (goal.need - goal.have) * _COST_OF_A_CONQUEST <= position.spare
    is_last_round = view.round == view.rules.round_limit
    return is_near_share or is_last_round or position.is_near_count or _is_winning(position, view)


def _should_trade(position: Position, view: View) -> bool:
    """A set that grows in worth is kept for a hunt, while there is more than one side to beat."""
    own, armies, rules = view.players[position.seat], view.offers.trade[0].armies, view.rules
    sides = {rules.side_of(seat) for seat, player in enumerate(view.players) if player.lost_in is None}
    can_wait = rules.cards == "escalating" and armies != rules.card_cap and len(sides) > 2
    if not can_wait or armies > own.armies * _TEMPTING_SET or _is_racing(position, view):
        return True
    return Aims(position, view, own.to_place + armies, tuple(position.front)).best(only_hunts=True) is not None


def _place(position: Position, view: View, armies: int) -> Intent:
    """First what its aim needs, then the gates that it can make safe, and the rest on one stack."""
    if position.garrison > 1 or not position.front:
        return intents.Place(*plan_placing(position, armies)[0])
    is_opening = view.round <= 1 and not view.places_in_turn
    aim = None if is_opening else _aim(position, view, armies, tuple(position.front))
    if aim and aim.route.placing:
        return intents.Place(*aim.route.placing.most_common(1)[0])
    if aim and aim.is_hunt:
        return intents.Place(aim.route.steps[0][0], armies)
    for gate in () if _is_racing(position, view) else position.front:
        if 0 < (lack := _guard(position, gate) - position.armies[gate]) <= armies:
            return intents.Place(gate, lack)

    def promise(country: int) -> int:
        return position.armies[country] * (1 if position.wanted.isdisjoint(position.targets(country)) else 2)

    return intents.Place(max(position.front, key=promise), armies)


def _guard(position: Position, country: int) -> int:
    threat = position.threat(country) if country in position.guarded else 0
    return max(position.garrison, round(threat * _GUARD_SHARE) + 1)


def _attack(position: Position, view: View, luck: random.Random) -> Intent | None:
    if aim := _aim(position, view):
        source, target = aim.route.steps[0]
        return _strike(position, view, source, target, 1 if aim.is_hunt else staying_home(position, view, source))
    return _press_on(position, view, luck) if _is_racing(position, view) else None


def _press_on(position: Position, view: View, luck: random.Random) -> Intent | None:
    """Takes whatever it can, dead ends first. A stack that no single force can beat is worn down by several."""

    def appeal(offer: AttackOffer) -> tuple[float, float]:
        return round(offer.odds, 1), luck.random() - len(position.targets(offer.target))

    offers = [offer for offer in view.offers.attack if position.armies[offer.source] > position.garrison]
    if likely := [offer for offer in offers if offer.odds >= _EVEN_ODDS]:
        best = max(likely, key=appeal)
        return _strike(position, view, best.source, best.target, position.garrison)
    strong = [offer for offer in offers if position.armies[offer.source] > _FULL_DICE]
    if not strong or not _is_winning(position, view):
        return None
    best = max(strong, key=lambda offer: position.armies[offer.source])
    if view.rules.has_dice:
        return intents.Blitz(best.source, best.target, _FULL_DICE)
    return intents.Attack(best.source, best.target, best.most)


def _strike(position: Position, view: View, source: int, target: int, staying: int) -> Intent:
    if view.rules.has_dice:
        return intents.Blitz(source, target, staying)
    defenders = position.armies[target]
    survivors = Range(1, position.armies[source] - defenders - 1)
    moving_in = _armies_to_move_in(position, view, Battle(source, target), survivors)
    return intents.Attack(source, target, defenders + moving_in)


def _armies_to_move_in(before: Position, view: View, battle: Battle, allowed: Range) -> int:
    """Both countries get what the next aim needs and their guards, and the rest stay together, with a way out."""
    pair, free = (battle.target, battle.source), allowed.most - allowed.least
    owners, armies = list(before.owners), list(before.armies)
    owners[battle.target], armies[battle.target], armies[battle.source] = before.seat, allowed.least, 1
    position = Position(before.board, owners, armies, before.seat, before.mission, before.capitals, before.side)
    has_choice = free and position.targets(battle.source)
    aim = _aim(position, replace(view, card_earned=True), free, pair) if has_choice else None
    shares = Counter(aim.route.placing if aim else ())
    bases = {source for source, _ in aim.route.steps} if aim else set()
    is_racing = _is_racing(before, view)
    for country in () if aim and aim.is_hunt else pair:
        guard = before.garrison if is_racing or country in bases or not has_choice else _guard(position, country)
        shares[country] += max(0, min(guard - armies[country], free - shares.total()))

    def use(country: int) -> tuple[bool, bool, bool, int]:
        targets = position.targets(country)
        has_task = country in position.guarded or not position.wanted.isdisjoint(targets)
        return country in bases, bool(targets), has_task, len(targets)

    shares[max(pair, key=use)] += free - shares.total()
    return allowed.least + shares[battle.target]
