"""The moves that end a turn of Beginner or Advanced."""

from collections import deque
from collections.abc import Iterable

from boardroom_protocol.conquest import intents
from boardroom_protocol.conquest.views import Offers
from boardroom_server.games.conquest.placement.position import Position


def march_to_front(position: Position, offers: Offers) -> intents.Move | None:
    """Brings the largest idle force to the front, or a step nearer to it. With no way there, it goes to a mate."""
    of_mates = (c for c, owner in enumerate(position.owners) if owner != position.seat and owner in position.side)
    to_mates = {country: len(position.owners) + steps for country, steps in _steps_to(position, of_mates).items()}
    distances = to_mates | _steps_to(position, position.front)
    idle = [
        offer
        for offer in offers.move
        if distances.get(offer.source) and not position.threat(offer.source) and offer.most >= position.garrison
    ]
    if not idle:
        return None
    offer = max(idle, key=lambda offer: offer.most / (1 if offers.zones else distances[offer.source] ** 0.5))

    def remoteness(country: int) -> tuple[int, bool, int]:
        is_aside = position.wanted.isdisjoint(position.targets(country))
        return distances.get(country, 2 * len(position.owners)), is_aside, -position.threat(country)

    target = min(offers.destinations(offer), key=remoteness)
    return intents.Move(offer.source, target, offer.most + 1 - position.garrison)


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
