"""A tip for each situation that is new to a player of Conquest."""

from boardroom_client.games.conquest.model.scene import Scene
from boardroom_protocol.words import _


def texts() -> dict[str, tuple[str, str]]:
    return {
        "claim": (_("Claim countries that lie together"), _("A whole continent brings extra armies every round.")),
        "place": (
            _("Put armies where you will fight"),
            _("Click your lit countries. A few large armies beat many small ones. F1 shows the rules."),
        ),
        "attack": (
            _("Drag from your country to a lit neighbour"),
            _("Pointing at a target shows your chance. You need not attack: End turn passes on."),
        ),
        "occupy": (
            _("You have taken a country"),
            _("Click the next enemy to move in and attack it. Or choose how many armies follow, and press Finish."),
        ),
        "defend": (_("You are attacked"), _("Two dice defend better, but you can lose two armies. A tie is yours.")),
        "trade": (_("Your cards make a set"), _("Trade it for armies now, or keep it: a later set may pay more.")),
    }


def situation_of(scene: Scene) -> str | None:
    offers = scene.view.offers
    has_come = (offers.claim, offers.place, offers.end_turn, offers.occupy, offers.defend, offers.trade)
    now = [name for name, offer in zip(texts(), has_come, strict=True) if offer]
    return now[-1] if now and scene.is_up else None
