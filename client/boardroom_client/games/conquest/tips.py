"""A tip for each situation that is new to a player of Conquest."""

from boardroom_client.games.conquest.model.scene import Scene

TIPS = {
    "claim": ("Claim countries that lie together", "A whole continent brings extra armies every round."),
    "place": (
        "Put armies where you will fight",
        "Click your lit countries. A few large armies beat many small ones. F1 shows the rules.",
    ),
    "attack": (
        "Drag from your country to a lit neighbour",
        "Pointing at a target shows your chance. You need not attack: End turn passes on.",
    ),
    "occupy": ("You have taken a country", "Choose how many armies follow. Those that stay behind guard the old one."),
    "defend": ("You are attacked", "Two dice defend better, but you can lose two armies. A tie is yours."),
    "trade": ("Your cards make a set", "Trade it for armies now, or keep it: a later set may pay more."),
}


def situation_of(scene: Scene) -> str | None:
    offers = scene.view.offers
    has_come = (offers.claim, offers.place, offers.end_turn, offers.occupy, offers.defend, offers.trade)
    now = [name for name, offer in zip(TIPS, has_come, strict=True) if offer]
    return now[-1] if now and scene.is_up else None
