"""Points at a pile by its name, for playing without a mouse."""

import pygame

from boardroom_client.games.cubes.colours import Place
from boardroom_client.games.cubes.planes import field_label
from boardroom_client.ui.controls import Ui
from boardroom_protocol.cubes.notation import LETTERS, SIDE
from boardroom_protocol.cubes.views import View

_COLUMNS = {ord(letter): letter for letter in LETTERS}
_ROWS = {first + row: str(row + 1) for first in (pygame.K_1, pygame.K_KP1) for row in range(SIDE)}


class TypedPile:
    """A letter or a digit changes that half of the name. The pile's free field gets the focus, so Enter drops there."""

    def __init__(self) -> None:
        self._pile = "a1"

    def take_key(self, key: int, ui: Ui, view: View) -> None:
        if key in _COLUMNS or key in _ROWS:
            self._pile = _COLUMNS.get(key, self._pile[0]) + _ROWS.get(key, self._pile[1])
            ui.focus_on(field_label(Place.on(self._pile, len(view.piles.get(self._pile, ())))))
