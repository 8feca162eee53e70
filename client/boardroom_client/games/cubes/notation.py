"""A game's moves to and from the clipboard."""

import re

from boardroom_client.screens.history.sources import of_moves
from boardroom_client.screens.screen import Shell
from boardroom_client.ui import clipboard, theme
from boardroom_protocol import cubes
from boardroom_protocol.cubes.notation import split_moves
from boardroom_protocol.cubes.views import View

_LIKE_A_PILE = re.compile(r"[a-z]\d", re.IGNORECASE)


def looks_like_moves(text: str) -> bool:
    """Whether they are legal is for the server to say."""
    words = split_moves(text[:100])
    return bool(words) and all(map(_LIKE_A_PILE.fullmatch, words[:2]))


def copy_moves(shell: Shell, view: View) -> None:
    if not view.moves:
        shell.overlays.notify("There is no move to copy yet.", theme.LOSS)
        return
    text = " ".join(view.moves)
    shell.overlays.copy(text, "The moves are copied. Pasted into Boardroom, they open as a replay.", text)


def paste_moves(shell: Shell) -> None:
    if shell.table is not None and shell.table.has_arrived and shell.table.is_rated:
        shell.overlays.notify("Finish this game first: Master could review your position for you.", theme.LOSS)
    elif looks_like_moves(text := clipboard.read()):
        shell.replay(of_moves(cubes.GAME, text))
    else:
        shell.overlays.notify("Copy a list of moves first, such as a1 d4 a1.", theme.LOSS)
