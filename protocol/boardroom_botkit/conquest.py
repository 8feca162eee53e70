"""Conquest's offers, spelt out as intents."""

from collections.abc import Iterator
from typing import Any

from boardroom_protocol.conquest.views import Phase, View


def routine(view: View) -> dict[str, Any] | None:
    offers = view.offers
    if offers.defend:
        return {"type": "defend", "armies": offers.defend.most}
    if view.phase == Phase.VOTE and "go_on" in offers.vote:
        return {"type": "vote", "choice": "go_on"}
    return {"type": "end_now", "agree": True} if set(offers.end_now) == {True, False} else None


def winners(view: View) -> list[int]:
    return list(view.result.winners) if view.result else []


def legal(view: View) -> Iterator[dict[str, Any]]:
    """Of a range of armies it lists the two ends, and without dice the fewest that win too."""
    offers = view.offers
    if offers.place or offers.must_trade or offers.claim or offers.capital:
        yield {"type": "place_for_me"}
    yield from [{"type": "next_player"}] * offers.next_player + [{"type": "end_turn"}] * offers.end_turn
    if view.phase == Phase.VOTE and "go_on" in offers.vote:
        yield {"type": "vote", "choice": "go_on"}
    yield from ({"type": "claim", "country": country} for country in offers.claim)
    yield from ({"type": "name_capital", "country": country} for country in offers.capital)
    yield from ({"type": "trade", "cards": list(trade.cards), "worth": trade.armies} for trade in offers.trade)
    if place := offers.place:
        yield from ({"type": "place", "country": c, "armies": n} for c in place.countries for n in _ends(1, place.most))
    for kind, allowed in (("defend", offers.defend), ("occupy", offers.occupy)):
        if allowed:
            yield from ({"type": kind, "armies": armies} for armies in _ends(allowed.least, allowed.most))
    for attack in offers.attack:
        front = {"source": attack.source, "target": attack.target, "odds": attack.odds}
        counts = _ends(1, attack.most)
        if view.rules.has_dice:
            yield {"type": "blitz", **front}
        elif attack.left > 1:
            counts.insert(1, attack.most + 1 - attack.left)
        yield from ({"type": "attack", **front, "armies": armies} for armies in counts)
    # Unlimited moves could go round in circles. One for each country is enough for any arrangement.
    for move in offers.move if offers.moved < view.owners.count(view.turn) or not offers.moved else ():
        for target in offers.destinations(move):
            yield from (
                {"type": "move", "source": move.source, "target": target, "armies": n} for n in _ends(1, move.most)
            )


def _ends(least: int, most: int) -> list[int]:
    return sorted({least, most}, reverse=True)
