"""Shown on the way to a table."""

from pygame import Rect

from boardroom_client.screens.screen import Screen, Shell, page
from boardroom_client.table import Table
from boardroom_client.ui import theme
from boardroom_client.ui.controls import Ui
from boardroom_client.ui.widgets import ESCAPE, Button, Style


class OpeningScreen(Screen):
    def __init__(self, shell: Shell, table: Table) -> None:
        self._shell = shell
        self._text = f"Connecting to {table.server.address}…" if table.server else "Setting the table…"

    def draw(self, ui: Ui) -> None:
        area = page(ui.canvas)
        x, y = area.center
        ui.canvas.icon("logo", (x, y - 72), 64)
        ui.canvas.text(self._text, theme.HEADING, theme.TEXT, (x, y), "centre", area.width)
        Button("Cancel", self._shell.go_home, Style.OUTLINE, keys=ESCAPE).draw(ui, Rect(x - 56, y + 40, 112, 44))
