"""Whom Advanced can put out for their cards."""

from boardroom_protocol.conquest.views import View
from boardroom_server.games.conquest.placement.position import Position

_WORTH_OF_A_COUNTRY = 1.5
# What a hunt must bring in, for each army that it costs.
_LEAST_RETURN = 0.5


def find_prey(position: Position, view: View) -> set[int]:
    """All countries of the rival who pays best, among those whom it sees whole and has the force for."""
    if view.next_trade is None:
        return set()
    fresh = view.players[position.seat].to_place + (view.offers.trade[0].armies if view.offers.trade else 0)
    prey: set[int] = set()
    best = _LEAST_RETURN
    for seat, rival in enumerate(view.players):
        held = {country for country, owner in enumerate(position.owners) if owner == seat}
        if seat in position.side or not held or len(held) != rival.countries:
            continue
        beside = (country for country in position.front if not held.isdisjoint(position.targets(country)))
        force, cost = fresh + sum(position.armies[country] - 1 for country in beside), position.cost(held)
        gain = rival.cards * view.next_trade.most / 3 + _WORTH_OF_A_COUNTRY * len(held)
        if cost <= force and gain / cost > best:
            prey, best = held, gain / cost
    return prey
