"""An intent in words, and its place on the map."""

from boardroom_client.games.conquest.model.scene import Scene
from boardroom_protocol.conquest import intents
from boardroom_protocol.words import ngettext, pgettext


def intent_words(scene: Scene, intent: intents.Intent) -> str:
    name = scene.country
    match intent:
        case intents.Place(country, count):
            # Translators: It ends the sentence "Master would …".
            return ngettext(
                "place {count} army on {country}",
                "place {count} armies on {country}",
                count,
                country=name(country),
            )
        case intents.Claim(country):
            return pgettext("Master would …", "claim {country}", country=name(country))
        case intents.NameCapital(country):
            return pgettext("Master would …", "make {country} the capital", country=name(country))
        case intents.Trade(cards):
            worth = next((offer.armies for offer in scene.view.offers.trade if set(offer.cards) == set(cards)), 0)
            # Translators: It ends the sentence "Master would …".
            trade = ngettext("trade cards for {count} army", "trade cards for {count} armies", worth)
            return trade if worth else pgettext("Master would …", "trade cards")
        case intents.Attack(source, target, count):
            return pgettext(
                "Master would …",
                "attack {target} from {source} with {armies}",
                source=name(source),
                target=name(target),
                armies=count,
            )
        case intents.Blitz(source, target, down_to) if down_to > 1:
            return pgettext(
                "Master would …",
                "blitz {target} from {source}, down to {armies}",
                source=name(source),
                target=name(target),
                armies=down_to,
            )
        case intents.Blitz(source, target):
            return pgettext("Master would …", "blitz {target} from {source}", source=name(source), target=name(target))
        case intents.Defend(count):
            return pgettext("Master would …", "defend with {armies}", armies=count)
        case intents.Occupy(count):
            # Translators: It ends the sentence "Master would …".
            return ngettext("move {count} army in", "move {count} armies in", count)
        case intents.Move(source, target, count):
            return pgettext(
                "Master would …",
                "move {armies} from {source} to {target}, and end the turn",
                source=name(source),
                target=name(target),
                armies=count,
            )
        case intents.EndTurn():
            return pgettext("Master would …", "end the turn")
        case intents.PlaceForMe():
            return pgettext("Master would …", "leave this to Place for me")
        case intents.NextPlayer():
            return pgettext("Master would …", "finish placing")
    return pgettext("Master would …", "vote to go on")


def countries_of(intent: intents.Intent | None) -> tuple[int, ...]:
    """The one that it is about, or the two that it goes between."""
    if isinstance(intent, intents.Place | intents.Claim | intents.NameCapital):
        return (intent.country,)
    return (intent.source, intent.target) if isinstance(intent, intents.Attack | intents.Blitz | intents.Move) else ()
