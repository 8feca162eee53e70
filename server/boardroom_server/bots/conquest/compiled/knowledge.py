"""Puts what a seat remembers, and what follows from it, into the engine's record."""

from boardroom_protocol.conquest.secrets import UNSEEN
from boardroom_protocol.conquest.views import View
from boardroom_server.bots.conquest.compiled.guessing import LASTING, LEFT_OF_A_TRADE
from boardroom_server.bots.conquest.compiled.jit import Memory
from boardroom_server.bots.conquest.compiled.records import KNOWLEDGE, NONE, UNKNOWN, blank
from boardroom_server.games.conquest import memory
from boardroom_server.games.conquest.board import Board
from boardroom_server.games.conquest.rules.cards import FULL_HAND
from boardroom_server.games.conquest.rules.dealing import starting_armies

# Where trades do not show, a hand goes round from two cards to five.
USUAL_HAND = 3


def knowledge(board: Board, view: View, seat: int, remembered: memory.Memory) -> Memory:
    known, seats = blank(KNOWLEDGE)[0], len(view.players)
    known.is_hidden[: len(view.owners)] = [owner == UNSEEN for owner in view.owners]
    known.last_owner[:] = NONE
    for country, (owner, armies, in_round) in remembered.last_seen.items():
        known.last_owner[country] = seats if owner < 0 else owner
        known.last_armies[country], known.last_round[country] = armies, in_round
    for taker, defender, country in remembered.conquests:
        known.taken_in[taker, board.continent_of[country]] += 1
        known.taken_from[taker, seats if defender < 0 else defender] += 1
    is_in_threes = view.rules.reinforces_each_turn
    for other, player in enumerate(view.players):
        is_later = (other - view.first) % seats > (seat - view.first) % seats
        known.to_place[other] = UNKNOWN * (is_later or is_in_threes) if player.to_place == UNSEEN else player.to_place
        trades = [
            (armies * LEFT_OF_A_TRADE, in_round) for trader, armies, in_round in remembered.trades if trader == other
        ]
        savings = [(starting_armies(view.rules, board.size, seats) - board.size / seats, 1), *trades]
        known.savings[other] = sum(armies * LASTING ** (view.round - in_round) for armies, in_round in savings)
        has_played = not is_later and (view.rules.reinforces_each_turn or not view.offers.place)
        known.cards[other] = _likely_cards(view, view.round - 1 + has_played, [in_round for _, in_round in trades])
    return known


def _likely_cards(view: View, turns: int, traded_in: list[int]) -> int:
    """Nearly every turn earns one."""
    if view.next_trade is None:
        return 0
    if view.rules.cards == "fixed" or view.next_trade.most == view.rules.card_cap:
        return min(turns, USUAL_HAND)
    cards = 0
    for in_round in range(1, view.round + 1):
        cards = min(FULL_HAND, max(0, cards - 3 * traded_in.count(in_round)) + (in_round <= turns))
    return cards
