"""A game's moves to and from the clipboard."""

import re

from boardroom_client.screens.history.sources import of_moves
from boardroom_client.screens.screen import Navigator
from boardroom_client.session.table_session import TableSession
from boardroom_client.ui import clipboard, theme
from boardroom_client.ui.overlays import Overlays
from boardroom_protocol import cubes
from boardroom_protocol.cubes.notation import split_moves
from boardroom_protocol.cubes.views import View
from boardroom_protocol.words import _

_LIKE_A_PILE = re.compile(r"[a-z]\d", re.IGNORECASE)


def looks_like_moves(text: str) -> bool:
    """Whether they are legal is for the server to say."""
    words = split_moves(text[:100])
    return bool(words) and all(map(_LIKE_A_PILE.fullmatch, words[:2]))


def copy_moves(overlays: Overlays, view: View) -> None:
    if not view.moves:
        overlays.notify(_("There is no move to copy yet."), theme.LOSS)
        return
    text = " ".join(view.moves)
    overlays.copy(text, _("The moves are copied. Pasted into Boardroom, they open as a replay."), text)


def paste_moves(overlays: Overlays, navigator: Navigator, table: TableSession | None = None) -> None:
    if table is not None and table.has_arrived and table.snapshot.offers.can_lose:
        overlays.notify(_("Finish this game first: Master could review your position for you."), theme.LOSS)
    elif looks_like_moves(text := clipboard.read()):
        navigator.replay(of_moves(cubes.GAME, text))
    else:
        overlays.notify(_("Copy a list of moves first, such as a1 d4 a1."), theme.LOSS)
