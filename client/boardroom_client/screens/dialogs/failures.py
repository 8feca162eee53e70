"""Says why a table or lobby could not be opened, and offers what might help."""

from collections.abc import Callable
from functools import partial

from boardroom_client.net.dialling import CannotConnect, NeedsPassword, UnknownToken, Unreachable
from boardroom_client.profile import keyring
from boardroom_client.profile.profile import Profile
from boardroom_client.screens.dialogs.text_dialog import TextDialog
from boardroom_client.session.server_finder import ServerFinder
from boardroom_client.ui.controls import Action
from boardroom_client.ui.overlays import Overlays
from boardroom_client.ui.text_field import TextField
from boardroom_protocol.formats import sentences
from boardroom_protocol.words import _


def explain(
    overlays: Overlays,
    profile: Profile,
    server_finder: ServerFinder,
    title: str,
    failure: CannotConnect,
    try_again: Action,
) -> None:
    text = str(failure)

    def go_on(mend: Callable[..., None], *arguments: object) -> None:
        mend(profile, *arguments)
        try_again()

    match failure:
        case keyring.NewAddress():
            overlays.confirm(_("This server has moved"), text, _("Go on"), partial(go_on, keyring.approve, failure))
        case UnknownToken():
            overlays.confirm(title, text, _("Go on"), partial(go_on, keyring.retire_token, failure.server))
        case NeedsPassword():
            field, done = (
                TextField(_("Password"), longest=200, is_secret=True),
                partial(go_on, keyring.keep_password, failure),
            )
            found, known = server_finder.found_servers.get(failure.server), profile.identities.get(failure.server)
            title = _("The password for {server}", server=found.lobby.name if found else failure.link.host)
            advice = sentences(text, _("Its host can tell you. This computer will remember it."))
            overlays.dialog = TextDialog(overlays, title, advice, field, done, text if known and known.password else "")
        case Unreachable():
            overlays.confirm(_("Could not reach the server"), text, _("Try again"), try_again)
        case _:
            overlays.tell(title, text)
