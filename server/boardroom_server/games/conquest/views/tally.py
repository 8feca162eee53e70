"""The figures of the end screen: each seat's strength by round, and its luck with the dice."""

from collections.abc import Sequence

from boardroom_protocol.conquest import events
from boardroom_protocol.conquest.summary import Luck, Summary
from boardroom_protocol.conquest.views import NEUTRAL
from boardroom_server.games.conquest.odds import losses_in_a_roll
from boardroom_server.games.conquest.state import State


class Tally:
    def __init__(self, seat_count: int) -> None:
        self._strengths: list[list[tuple[int, int, int]]] = [[] for _ in range(seat_count)]
        self._luck = [Luck(0, 0, 0.0, 0.0)] * seat_count

    def add(self, state: State, happened: Sequence[events.Event]) -> None:
        for event in happened:
            if isinstance(event, events.Rolled):
                mean, variance = losses_in_a_roll(len(event.attack), len(event.defence))
                self._count(event.seat, event.defender_lost, event.attacker_lost, len(event.wins) - mean, variance)
                self._count(event.defender, event.attacker_lost, event.defender_lost, mean, variance)
            elif isinstance(event, events.Clashed):
                self._count(event.seat, event.defender_lost, event.attacker_lost, event.defender_lost, 0.0)
                self._count(event.defender, event.attacker_lost, event.defender_lost, event.attacker_lost, 0.0)
            elif isinstance(event, events.RoundBegan | events.Ended):
                for seat, strengths in enumerate(self._strengths):
                    countries, armies = state.strength(seat)
                    # Otherwise round 1 would show one army a country, as the starting ones are not yet down.
                    armies += state.players[seat].to_place * (not strengths)
                    strengths.append((countries, armies, state.income(seat)))

    def summary(self) -> Summary:
        countries, armies, income = (
            tuple(tuple(each[part] for each in strengths) for strengths in self._strengths) for part in range(3)
        )
        return Summary(countries, armies, income, tuple(self._luck))

    def _count(self, seat: int, won: int, lost: int, expected: float, variance: float) -> None:
        if seat == NEUTRAL:
            return
        was = self._luck[seat]
        self._luck[seat] = Luck(was.won + won, was.lost + lost, was.expected + expected, was.variance + variance)
