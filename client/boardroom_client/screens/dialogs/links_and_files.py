"""The row of Settings that has the desktop open links and saved games here."""

import sys
from concurrent.futures import Future
from functools import partial

from boardroom_client.desktop import associations
from boardroom_client.profile.profile import Profile
from boardroom_client.ui.controls import Ui
from boardroom_client.ui.overlays import Overlays
from boardroom_client.ui.widgets import Tick
from boardroom_protocol.past import SAVED_GAME_SUFFIX
from boardroom_protocol.words import _

_LOOK_SECONDS = 0.05


class LinksAndFiles:
    """The tick shows what the system says, not a setting: another program may have taken them since."""

    def __init__(self, overlays: Overlays, profile: Profile) -> None:
        self._overlays, self._profile = overlays, profile
        self._is_mac = sys.platform == "darwin"
        self._is_on = associations.launcher() is not None if self._is_mac else associations.is_on(profile.folder)
        self._switching: Future[None] | None = None

    @property
    def meaning(self) -> str:
        if not self._is_mac:
            return _("{links} links and {files} files open here.", links="boardroom://", files=SAVED_GAME_SUFFIX)
        if self._is_on:
            return _("macOS opens them in this app until you delete it.")
        return _("On a Mac, only the downloaded app can do this.")

    def tick(self, ui: Ui) -> Tick:
        if self._switching is not None:
            ui.redraw(_LOOK_SECONDS)
            if self._switching.done():
                if error := self._switching.exception():
                    self._overlays.interrupt(_("That could not be changed"), str(error))
                self._is_on, self._switching = associations.is_on(self._profile.folder), None
        return Tick(_("Links and files"), self._is_on, None if self._is_mac else self._switch)

    def _switch(self) -> None:
        self._is_on = not self._is_on
        self._switching = self._profile.writer.submit(
            partial(associations.switch, self._profile.folder, on=self._is_on)
        )
