"""Works out from the seed what a game's events should have shown. It knows how chance is used, and no other rule."""

from collections.abc import Iterable, Sequence

from boardroom_protocol.chance import Chance, Unfair
from boardroom_protocol.conquest import events
from boardroom_protocol.conquest.views import CLOSED, NEUTRAL, NOBODY
from boardroom_protocol.words import _

JOKERS = 2
_DRAWS_A_MISSION = 2


class DrawCheck:
    """Give it every event in order, with all secrets open."""

    def __init__(self, chance: Chance, country_count: int, seat_count: int) -> None:
        self._chance = chance
        self._owners, self._seat_count = [NOBODY] * country_count, seat_count
        self._deck = list(range(country_count + JOKERS))
        self._traded: list[int] = []
        self._without_mission = set(range(seat_count))

    def check(self, event: events.Event) -> None:
        """Raises `Unfair`."""
        chance = self._chance
        match event:
            case events.CountriesClosed():
                # Which of them can be spared is a matter of the rules. Here it only counts that they were shuffled.
                chance.shuffled(range(len(self._owners)))
            case events.NeutralsDrawn(countries):
                if countries != draw_neutrals(chance, self._owners, len(countries)):
                    raise Unfair(_("The neutral countries are not those that the seed gives."))
            case events.Dealt(first) | events.DraftBegan(first):
                if first != (due := chance.below(self._seat_count)):
                    raise Unfair(_("Seat {seat} went first, and the seed gives seat {due}.", seat=first, due=due))
                if isinstance(event, events.Dealt) and event.owners != deal(
                    chance, first, self._owners, self._seat_count
                ):
                    raise Unfair(_("The deal is not the one that the seed gives."))
            case events.MissionGiven(seat) if seat in self._without_mission:
                # Which missions were on offer is a matter of the rules. Here it only counts that two draws went.
                for _each in range(_DRAWS_A_MISSION):
                    chance.below(1)
            case events.CardDrawn(card=card):
                due_card = self._deck[chance.below(len(self._deck))] if self._deck else None
                if card is None or card.id != due_card:
                    raise Unfair(
                        _("Card {card} was drawn, and the seed gives card {due}.", card=card and card.id, due=due_card)
                    )
            case events.Rolled(attack=attack, defence=defence):
                dice = [tuple(sorted((chance.die() for _each in side), reverse=True)) for side in (attack, defence)]
                if [attack, defence] != dice:
                    raise Unfair(
                        _(
                            "The dice were {dice}, and the seed gives {due}.",
                            dice=_roll((attack, defence)),
                            due=_roll(dice),
                        )
                    )
        self.note(event)

    def note(self, event: events.Event) -> None:
        """For an event that this seed did not decide."""
        match event:
            case events.CountriesClosed(countries):
                self._set_aside(countries, CLOSED)
                self._deck = sorted(set(self._deck).difference(countries))
            case events.NeutralsDrawn(countries):
                self._set_aside(countries, NEUTRAL)
            case events.MissionGiven(seat):
                self._without_mission.discard(seat)
            case events.RoundBegan():
                self._without_mission.clear()
            case events.CardDrawn(card=card) if card is not None and card.id in self._deck:
                self._deck.remove(card.id)
            case events.Traded(cards=cards):
                self._traded += [card.id for card in cards]
            case events.Reshuffled():
                if self._deck:
                    raise Unfair(_("The cards were shuffled before the deck had run out."))
                self._deck, self._traded = sorted(self._traded), []

    def _set_aside(self, countries: Iterable[int], owner: int) -> None:
        chosen = set(countries)
        self._owners = [owner if country in chosen else was for country, was in enumerate(self._owners)]


def draw_neutrals(chance: Chance, owners: Sequence[int], count: int) -> tuple[int, ...]:
    """K37."""
    return tuple(sorted(_free_by_lot(chance, owners)[:count]))


def deal(chance: Chance, first: int, owners: Sequence[int], seat_count: int) -> tuple[int, ...]:
    """K2: each country's owner, once the free ones are dealt."""
    dealt = list(owners)
    for step, country in enumerate(_free_by_lot(chance, owners), start=1):
        dealt[country] = (first - step) % seat_count
    return tuple(dealt)


def _free_by_lot(chance: Chance, owners: Sequence[int]) -> list[int]:
    return chance.shuffled([country for country, owner in enumerate(owners) if owner == NOBODY])


def _roll(sides: Iterable[Iterable[int]]) -> str:
    attack, defence = ("-".join(map(str, side)) for side in sides)
    return _("{attack} against {defence}", attack=attack, defence=defence)
