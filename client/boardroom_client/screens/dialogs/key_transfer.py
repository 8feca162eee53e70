"""Taking one's name and seats to another computer."""

from functools import partial

from boardroom_client.profile.player_key import BadKey, PlayerKey
from boardroom_client.profile.profile import Profile
from boardroom_client.session.server_finder import ServerFinder
from boardroom_client.ui import theme
from boardroom_client.ui.overlays import Overlays
from boardroom_protocol.text import quoted
from boardroom_protocol.words import _


def offer_to_move_out(overlays: Overlays, profile: Profile) -> None:
    text = _(
        "Your key holds your name, your seats on every server, and their passwords. Whoever has it can play as you.\n"
        "Copy it, and send it to yourself in a way that only you can read.\n"
        "On the other computer, paste it under Join.\n"
        "Games that are hosted on this computer stay here. You can join them by their links."
    )
    otherwise = _("Copy the file identities.json from {folder} to the other computer instead.", folder=profile.folder)
    copy = partial(overlays.copy, str(PlayerKey.of(profile)), _("Key copied."), otherwise)
    overlays.confirm(_("Move to another computer"), text, _("Copy my key"), copy)


def offer_to_move_in(overlays: Overlays, profile: Profile, server_finder: ServerFinder, pasted: str) -> None:
    try:
        key = PlayerKey.read(pasted)
    except BadKey as mistake:
        overlays.tell(_("That key does not work"), str(mistake))
        return

    def adopt() -> None:
        key.adopt(profile)
        server_finder.refresh()
        overlays.notify(_("Done. Your games appear under Resume as their servers answer."), theme.GOOD)

    text = _("This computer gets that name, and that player's seats. Go on only if the key is your own.")
    known = profile.identities
    if any(server in known and known[server].token != identity.token for server, identity in key.servers.items()):
        text += "\n" + _("On some of its servers this computer has played as someone else. It gives up those seats.")
    overlays.confirm(_("Play here as {name}?", name=quoted(key.name)), text, _("Use this key"), adopt)
