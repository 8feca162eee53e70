"""What follows the last move at a table: the end screen, the check of the dice, and the ways on."""

import time
from functools import partial

import pygame

from boardroom_client.games.conquest.end.end_screen import EndScreen
from boardroom_client.games.conquest.model.dice_check import DiceVerdict, check_the_dice
from boardroom_client.games.conquest.model.dice_recorder import DiceRecorder
from boardroom_client.games.conquest.model.scene import Scene
from boardroom_client.screens.history.saving import save_table
from boardroom_client.screens.history.sources import of_table
from boardroom_client.screens.screen import Navigator
from boardroom_client.screens.table.banners import rematch_button
from boardroom_client.screens.table.result_lookup import Remark, ResultLookup
from boardroom_client.session.table_session import TableSession
from boardroom_client.ui import theme
from boardroom_client.ui.controls import Ui
from boardroom_client.ui.overlays import Overlays
from boardroom_client.ui.widgets import ESCAPE, Button, Style, Widget
from boardroom_protocol.formats import sentences
from boardroom_protocol.words import _, pgettext

_SIGNS = {True: ("shield", theme.GOOD), None: ("shield", theme.WARN), False: ("warning", theme.LOSS)}


class GameOver:
    def __init__(
        self, overlays: Overlays, navigator: Navigator, table: TableSession, scene: Scene, delay: float
    ) -> None:
        self._overlays, self._navigator, self._table = overlays, navigator, table
        self._shown_from: float | None = time.monotonic() + delay
        self.screen = EndScreen()
        self.dice = Remark("hourglass", _("Checking the dice…"))
        self._result_lookup = ResultLookup(table)
        self._result_lookup.fetch_summary(self.screen.take_summary, partial(setattr, self.screen, "trouble"))
        if isinstance(table.recorder, DiceRecorder):
            self._result_lookup.server_requests.run(
                partial(check_the_dice, scene, table.recorder), self._found, self._not_checked
            )

    def close(self) -> None:
        self._result_lookup.server_requests.close()

    def buttons(self) -> list[Widget]:
        """For the action bar, while the map is looked at."""
        return [Button(_("Results"), partial(setattr, self, "_shown_from", 0.0), icon="trophy"), *self._leaving_items()]

    def draw(self, ui: Ui, scene: Scene) -> None:
        if self._shown_from is None:
            return
        if (wait := self._shown_from - time.monotonic()) > 0:
            ui.redraw(wait)
            return
        table = self._table
        replay = partial(self._navigator.replay, of_table(table.server, table.snapshot.table, seq=0))
        review = partial(self._navigator.replay, of_table(table.server, table.snapshot.table, reviews=True))
        looks: list[Widget] = [
            Button(
                _("Look at the map"), partial(setattr, self, "_shown_from", None), Style.OUTLINE, "globe", keys=ESCAPE
            ),
            Button(pgettext("button", "Replay"), replay, Style.OUTLINE, "play", keys=(pygame.K_r,)),
            Button(_("Review the game"), review, Style.OUTLINE, "magnifier", keys=(pygame.K_v,), tip="V"),
            Button(_("Save to a file"), partial(save_table, self._overlays, table), Style.OUTLINE, "save"),
        ]
        remarks = [self.dice, *([self._result_lookup.rating] if table.is_member else [])]
        self.screen.draw(ui, scene, remarks, looks, self._leaving_items())

    def _leaving_items(self) -> list[Widget]:
        if not self._table.is_member:
            return [Button(_("Home"), self._navigator.go_home, Style.MAIN, least_width=128)]
        return [Button(_("Home"), self._navigator.go_home), rematch_button(self._table)]

    def _found(self, finding: DiceVerdict) -> None:
        icon, colour = _SIGNS[finding.is_fair]
        self.dice = Remark(icon, finding.words, colour)

    def _not_checked(self, cause: str) -> None:
        self.dice = Remark("warning", sentences(_("The dice could not be checked."), cause), theme.WARN)
