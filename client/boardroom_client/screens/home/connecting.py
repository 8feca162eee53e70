"""Shown on the way to a table."""

from pygame import Rect

from boardroom_client.screens.screen import Navigator, Screen
from boardroom_client.session.table_session import TableSession
from boardroom_client.ui import theme
from boardroom_client.ui.controls import Action, Ui
from boardroom_client.ui.widgets import ESCAPE, Button, Style, panel, row_from_right
from boardroom_protocol.words import _


class ConnectingScreen(Screen):
    def __init__(self, navigator: Navigator, table: TableSession, behind: Screen) -> None:
        self._behind = behind
        self._navigator = navigator
        self._text = (
            _("Connecting to {address}…", address=table.server.address) if table.server else _("Setting the table…")
        )

    def draw(self, ui: Ui) -> None:
        self._behind.draw(ui)
        draw_waiting(ui, self._text, self._navigator.go_back)


def draw_waiting(ui: Ui, text: str, cancel: Action) -> None:
    ui.cover()
    ui.canvas.dim()
    rect = Rect(0, 0, 480, 76).move_to(center=ui.canvas.rect.center)
    panel(ui, rect, floats=True)
    ui.canvas.icon("logo", (rect.left + 38, rect.centery), 36)
    ui.canvas.text(text, theme.NAME, theme.TEXT, (rect.left + 70, rect.centery), room=rect.width - 180)
    row_from_right(ui, [Button(_("Cancel"), cancel, Style.OUTLINE, keys=ESCAPE)], rect.right - 16, rect.centery)
