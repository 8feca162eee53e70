"""K25 and K41: the deck, what sets are worth, and drawing, trading and taking cards."""

from collections.abc import Sequence
from itertools import combinations

from boardroom_protocol.conquest import events, messages
from boardroom_protocol.conquest.secrets import Card, CardKind
from boardroom_protocol.conquest.views import CardBonus, Phase, Range, TradeOffer
from boardroom_server.games.conquest.rules.play import Play, illegal
from boardroom_server.games.conquest.state import State

FULL_HAND = 5
OVERFULL_HAND = 6
_PICTURE_BONUS = 2
_KINDS = (CardKind.INFANTRY.value, CardKind.CAVALRY.value, CardKind.CANNON.value)
_FIXED_ALIKE = dict(zip(_KINDS, (4, 6, 8), strict=True))
_FIXED_MIXED = 10
_FIRST_TRADES = (4, 6, 8, 10, 12, 15)
_LATER_STEP = 5


def card_of(state: State, number: int) -> Card:
    """The countries' cards come first, and take the three kinds in rotation. The jokers follow."""
    if number >= len(state.owners):
        return Card(number, CardKind.JOKER.value)
    return Card(number, _KINDS[number % len(_KINDS)], number)


def next_trade(state: State) -> Range | None:
    if not state.rules.has_cards:
        return None
    if state.rules.cards == "fixed":
        return Range(min(_FIXED_ALIKE.values()), _FIXED_MIXED)
    armies = _escalated(state)
    return Range(armies, armies)


def _escalated(state: State) -> int:
    trades, last = state.trades, len(_FIRST_TRADES) - 1
    armies = _FIRST_TRADES[min(trades, last)] + _LATER_STEP * max(0, trades - last)
    return min(armies, state.rules.card_cap or armies)


def _worth(state: State, cards: Sequence[Card]) -> int | None:
    """None unless they are a set. Jokers make it mixed where they can, as that pays best."""
    kinds = [card.kind for card in cards if card.kind != CardKind.JOKER]
    is_mixed = len(set(kinds)) == len(kinds)
    if not is_mixed and len(set(kinds)) > 1:
        return None
    if state.rules.cards == "fixed":
        return _FIXED_MIXED if is_mixed else _FIXED_ALIKE[kinds[0]]
    return _escalated(state)


def _bonus_country(state: State, seat: int, cards: Sequence[Card]) -> int | None:
    if state.players[seat].had_bonus:
        return None
    return next((c.country for c in cards if c.country is not None and state.owners[c.country] == seat), None)


def bonus(state: State, seat: int) -> CardBonus | None:
    earning = tuple(card.id for card in state.players[seat].hand if _bonus_country(state, seat, [card]) is not None)
    return CardBonus(earning, _PICTURE_BONUS) if earning else None


def may_trade(state: State) -> bool:
    if state.phase is not Phase.PLACE:
        return False
    if state.places_in_turn and state.has_conquered:  # Between attacks, only as many sets as are forced.
        return len(state.players[state.turn].hand) >= FULL_HAND
    return state.places_in_turn or not state.redistributions


def must_trade(state: State, seat: int) -> bool:
    return may_trade(state) and len(state.players[seat].hand) >= FULL_HAND


def trade_offers(state: State, seat: int) -> tuple[TradeOffer, ...]:
    """The best first: most armies, then fewest jokers spent, then fewest pictures of own countries spent."""
    side = state.rules.side_of(seat)

    def is_own(card: Card) -> bool:
        return card.country is not None and state.owners[card.country] == seat

    def use_of_bonus(card: Card) -> tuple[bool, bool]:
        targets = () if card.country is None else state.board.neighbours[card.country]
        return is_own(card), is_own(card) and any(state.owners[target] not in side for target in targets)

    hand = sorted(state.players[seat].hand, key=use_of_bonus, reverse=True) if may_trade(state) else []
    ranked = []
    for cards in combinations(hand, 3):
        if (armies := _worth(state, cards)) is not None:
            offer = TradeOffer((cards[0].id, cards[1].id, cards[2].id), armies, _bonus_country(state, seat, cards))
            gain = armies + _PICTURE_BONUS * (offer.bonus_country is not None)
            ranked.append(((-gain, sum(card.country is None for card in cards), sum(map(is_own, cards))), offer))
    return tuple(offer for _, offer in sorted(ranked, key=lambda pair: pair[0]))


def trade(play: Play, seat: int, numbers: Sequence[int]) -> None:
    state = play.state
    if not state.rules.has_cards:
        raise illegal(messages.NO_CARDS())
    if not may_trade(state):
        raise illegal(
            messages.NO_TRADE_BETWEEN_ATTACKS() if state.places_in_turn else messages.NO_TRADE_IN_REDISTRIBUTION()
        )
    hand = {card.id: card for card in state.players[seat].hand}
    if len(set(numbers)) < len(numbers) or not hand.keys() >= set(numbers):
        raise illegal(messages.NOT_IN_HAND())
    cards = tuple(hand[number] for number in numbers)
    armies = _worth(state, cards)
    if armies is None:
        raise illegal(messages.NOT_A_SET())
    play.emit(events.Traded(seat, cards, armies))
    if (country := _bonus_country(state, seat, cards)) is not None:
        play.emit(events.BonusPlaced(seat, country, _PICTURE_BONUS))


def draw(play: Play, seat: int) -> None:
    """Each card is picked by lot when it is due, which is as good as a shuffle, and leaves no order to keep secret."""
    if not play.state.deck and play.state.discards:
        play.emit(events.Reshuffled())
    # On a tiny map all cards may be in hands.
    if deck := play.state.deck:
        play.emit(events.CardDrawn(seat, card_of(play.state, deck[play.chance.below(len(deck))])))


def take_hand(play: Play, seat: int, loser: int) -> None:
    if hand := play.state.players[loser].hand:
        play.emit(events.CardsTaken(seat, loser, len(hand), hand))
