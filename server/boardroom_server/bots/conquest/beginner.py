"""Beginner: it spreads its armies along its fronts, attacks only on safe odds, and is soon content.

It finishes a continent when one country is missing, but guards nothing, and puts nobody out until it turns bold.
"""

import random

from boardroom_protocol.conquest import intents
from boardroom_protocol.conquest.intents import Intent
from boardroom_protocol.conquest.views import AttackOffer, Battle, Range, View
from boardroom_server.bots.conquest.marching import march_to_front
from boardroom_server.games.conquest.placement.position import Position

_SAFE_ODDS, _ODDS_WHEN_BOLD = 0.8, 0.55
# Before each attack, the chance that it calls it a day. It does not before it has earned its card.
_CONTENT = 0.25
# It turns bold with this share of all armies, or in this round, so that its games end.
_WINNING_SHARE, _PATIENT_ROUNDS = 0.6, 30
# A placing goes to about this many countries.
_PORTIONS = 3
_SHARE_MOVING_IN = 0.6
# Once bold, it mostly adds to its largest force. If it always did, two such forces could face each other for ever.
_PILING_UP = 0.7


def choose(position: Position, view: View, luck: random.Random) -> Intent:
    """When the seat may trade, place, attack or move in."""
    offers = view.offers
    own = view.players[position.seat]
    is_bold = position.share_of_armies > _WINNING_SHARE or view.round > _PATIENT_ROUNDS
    if offers.trade:
        return intents.Trade(offers.trade[0].cards)
    if offers.place:
        portion = max(_PORTIONS, own.income // _PORTIONS, offers.place.most // 2)
        fronts = position.front or position.front_of_mates or position.own
        piles_up = is_bold and luck.random() < _PILING_UP
        country = max(fronts, key=position.armies.__getitem__) if piles_up else luck.choice(fronts)
        return intents.Place(country, offers.place.most if is_bold else min(portion, offers.place.most))
    if offers.occupy and view.battle:
        return intents.Occupy(_armies_to_move_in(position, view.battle, offers.occupy, is_bold=is_bold))

    def appeal(offer: AttackOffer) -> tuple[bool, float]:
        return position.missing[position.board.continent_of[offer.target]] == [offer.target], offer.odds

    attacks = [offer for offer in offers.attack if offer.odds >= (_ODDS_WHEN_BOLD if is_bold else _SAFE_ODDS)]
    if not is_bold and sum(player.lost_in is None for player in view.players) > 2:
        nearly_out = {seat for seat, player in enumerate(view.players) if player.countries == 1}
        attacks = [offer for offer in attacks if position.owners[offer.target] not in nearly_out]
    wants_card = view.rules.has_cards and not view.card_earned
    if attacks and (is_bold or wants_card or luck.random() > _CONTENT):
        best = max(attacks, key=appeal)
        if view.rules.has_dice:
            return intents.Blitz(best.source, best.target)
        moving_in = _armies_to_move_in(position, Battle(best.source, best.target), Range(1, best.left), is_bold=is_bold)
        return intents.Attack(best.source, best.target, position.armies[best.target] + moving_in)
    return march_to_front(position, offers) or intents.EndTurn()


def _armies_to_move_in(position: Position, battle: Battle, allowed: Range, *, is_bold: bool) -> int:
    stays = set(position.targets(battle.source)) - {battle.target} and not (is_bold and position.targets(battle.target))
    return max(allowed.least, round(allowed.most * _SHARE_MOVING_IN)) if stays else allowed.most
