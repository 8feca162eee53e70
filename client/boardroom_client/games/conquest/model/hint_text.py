"""An intent in words, and its place on the map."""

from boardroom_client.games.conquest.model.scene import Scene
from boardroom_client.games.conquest.model.status import armies
from boardroom_protocol.conquest import intents


def intent_words(scene: Scene, intent: intents.Intent) -> str:
    name = scene.country
    match intent:
        case intents.Place(country, count):
            return f"place {armies(count)} on {name(country)}"
        case intents.Claim(country):
            return f"claim {name(country)}"
        case intents.NameCapital(country):
            return f"make {name(country)} the capital"
        case intents.Trade(cards):
            worth = next((offer.armies for offer in scene.view.offers.trade if set(offer.cards) == set(cards)), None)
            return "trade cards" + f" for {worth} armies" * bool(worth)
        case intents.Attack(source, target, count):
            return f"attack {name(target)} from {name(source)} with {count}"
        case intents.Blitz(source, target, down_to):
            return f"blitz {name(target)} from {name(source)}" + f", down to {down_to}" * (down_to > 1)
        case intents.Defend(count):
            return f"defend with {count}"
        case intents.Occupy(count):
            return f"move {armies(count)} in"
        case intents.Move(source, target, count):
            return f"move {count} from {name(source)} to {name(target)}, and end the turn"
        case intents.EndTurn():
            return "end the turn"
        case intents.PlaceForMe():
            return "leave this to Place for me"
        case intents.NextPlayer():
            return "finish placing"
    return "vote to go on"


def countries_of(intent: intents.Intent | None) -> tuple[int, ...]:
    """The one that it is about, or the two that it goes between."""
    if isinstance(intent, intents.Place | intents.Claim | intents.NameCapital):
        return (intent.country,)
    return (intent.source, intent.target) if isinstance(intent, intents.Attack | intents.Blitz | intents.Move) else ()
