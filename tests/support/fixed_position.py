"""Conquest that begins at a chosen position, for tests that need a real server and a certain battle."""

from msgspec.structs import replace

from boardroom_protocol.conquest import events
from boardroom_server.games.conquest.game import Conquest
from boardroom_server.games.conquest.rules.cards import card_of
from tests.support.conquest import NAMES
from tests.support.match import LoadedDice


class FixedPosition(Conquest):
    """Seat 0 is up: to attack, or with `grants` to place. `held` gives (owner, armies); seat 1 has the rest."""

    def __init__(self, held, grants=None, patience=None, cards=0):
        super().__init__()
        self._held, self._grants, self._patience = held, grants, patience
        self._cards = cards
        self.dice = LoadedDice(0)

    def begin(self, state, seats, chance):
        owners, armies = zip(*(self._held.get(name, (1, 1)) for name in NAMES), strict=True)
        extra = [(owner, country, armies[country] - 1) for country, owner in enumerate(owners) if armies[country] > 1]
        granted = tuple(sum(count for owner, _, count in extra if owner == seat) for seat in range(len(seats)))
        opening = [events.Dealt(0, owners), events.RoundBegan(1, granted), *(events.Placed(*each) for each in extra)]
        opening += [events.CardDrawn(0, card_of(state, card)) for card in range(self._cards)]
        grants = self._grants or (0,) * len(seats)
        return [*opening, events.RoundBegan(2, grants), events.PlacerUp(0) if self._grants else events.TurnBegan(0)]

    def decide(self, state, seats, seat, intent, chance):
        return super().decide(state, seats, seat, intent, self.dice if self.dice.faces else chance)

    def progress(self, state, seats):
        progress = super().progress(state, seats)
        return replace(progress, patience=self._patience) if self._patience and progress.patience else progress
