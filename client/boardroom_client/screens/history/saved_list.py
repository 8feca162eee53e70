"""The files in the folder for saved games."""

from contextlib import suppress
from functools import partial
from pathlib import Path

from pygame import Rect

from boardroom_client.phrases import moment
from boardroom_client.screens.history.rows import draw_nothing, rows
from boardroom_client.screens.history.saving import show_folder
from boardroom_client.screens.history.sources import of_file
from boardroom_client.screens.screen import Navigator
from boardroom_client.session.connector import Connector
from boardroom_client.ui import theme
from boardroom_client.ui.controls import Ui
from boardroom_client.ui.overlays import Overlays
from boardroom_client.ui.paging import Pages
from boardroom_client.ui.widgets import Button, Style, row_from_right
from boardroom_protocol.past import SAVED_GAME_SUFFIX
from boardroom_protocol.words import _, pgettext

_ROW = 60


class SavedList:
    def __init__(self, overlays: Overlays, navigator: Navigator, connector: Connector) -> None:
        self._overlays, self._navigator, self._connector = overlays, navigator, connector
        self.pages = Pages()
        self._files: list[tuple[float, Path]] = []

    def refresh(self) -> None:
        self._connector.network.in_background(
            partial(_files_in, self._connector.profile.saved_games), partial(setattr, self, "_files")
        )

    def draw(self, ui: Ui, room: Rect) -> None:
        canvas, folder = ui.canvas, self._connector.profile.saved_games
        used = canvas.text(_("Saved games"), theme.HEADING, theme.TEXT, (room.left, room.top - 26))
        if not self._files:
            advice = _("Save one from its menu or its replay. To open a file from elsewhere, drop it on this window.")
            draw_nothing(ui, room, _("No saved game yet"), advice)
            return
        show = Button(
            _("Show the folder"),
            partial(show_folder, self._overlays, self._connector.network, folder),
            Style.OUTLINE,
            "folder",
            tip=str(folder),
        )
        show.draw(ui, Rect(room.left + used + 24, room.top - 44, show.width, 36))
        for row, (changed, path) in rows(ui, room, self.pages, self._files, _ROW):
            button = Button(
                pgettext("a file", "Open"),
                partial(self._navigator.replay, of_file(self._connector.own_server, path)),
                icon="play",
            )
            right = row_from_right(ui, [button], row.right, row.centery) - 16
            canvas.text(moment(changed), theme.SMALL, theme.MUTED, (right, row.centery), "right")
            canvas.icon("save", (row.left + 12, row.centery), 20, theme.MUTED)
            canvas.text(path.stem, theme.NAME, theme.TEXT, (row.left + 40, row.centery), room=right - row.left - 200)


def _files_in(folder: Path) -> list[tuple[float, Path]]:
    found = []
    with suppress(OSError):
        for path in folder.iterdir():
            with suppress(OSError):
                found += [(path.stat().st_mtime, path)] if path.suffix.lower() == SAVED_GAME_SUFFIX else []
    return sorted(found, reverse=True)
