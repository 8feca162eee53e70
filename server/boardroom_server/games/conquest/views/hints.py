"""What Master would do, as a sentence."""

from boardroom_protocol.conquest import intents, messages
from boardroom_protocol.conquest.views import View
from boardroom_protocol.words import Text
from boardroom_server.games.conquest.board import Board


def hint_text(intent: intents.Intent, view: View, board: Board) -> Text:
    names = board.names
    match intent:
        case intents.Place(country, count):
            return messages.MASTER_PLACES(count=count, country=names[country])
        case intents.Claim(country):
            return messages.MASTER_CLAIMS(country=names[country])
        case intents.NameCapital(country):
            return messages.MASTER_NAMES_CAPITAL(country=names[country])
        case intents.Trade(cards):
            worth = next((offer.armies for offer in view.offers.trade if set(offer.cards) == set(cards)), 0)
            return messages.MASTER_TRADES_FOR(count=worth) if worth else messages.MASTER_TRADES()
        case intents.Attack(source, target, count):
            return messages.MASTER_ATTACKS(source=names[source], target=names[target], armies=count)
        case intents.Blitz(source, target, down_to) if down_to > 1:
            return messages.MASTER_BLITZES_DOWN(source=names[source], target=names[target], armies=down_to)
        case intents.Blitz(source, target):
            return messages.MASTER_BLITZES(source=names[source], target=names[target])
        case intents.Defend(count):
            return messages.MASTER_DEFENDS(armies=count)
        case intents.Occupy(count):
            return messages.MASTER_OCCUPIES(count=count)
        case intents.Move(source, target, count):
            says = messages.MASTER_MOVES_ON if view.rules.has_unlimited_moves else messages.MASTER_MOVES
            return says(source=names[source], target=names[target], armies=count)
        case intents.EndTurn():
            return messages.MASTER_ENDS_TURN()
        case intents.PlaceForMe():
            return messages.MASTER_LEAVES_PLACING()
        case intents.NextPlayer():
            return messages.MASTER_FINISHES_PLACING()
    return messages.MASTER_GOES_ON()
