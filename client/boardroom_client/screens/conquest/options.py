"""Conquest's part of the set-up screen."""

from functools import partial

from pygame import Rect

from boardroom_client.screens.screen import Shell
from boardroom_client.table import Table
from boardroom_client.ui import theme
from boardroom_client.ui.controls import Ui
from boardroom_client.ui.widgets import Tick, panel
from boardroom_protocol import requests

_SWITCHES = (
    ("always_go_on", "Always go on", "Skips the vote on placing the armies again."),
    ("always_most", "Always defend with the most", "Attacks never wait for the defender."),
)


class ConquestOptions:
    def __init__(self, shell: Shell, table: Table) -> None:
        self._table = table

    def draw(self, ui: Ui, rect: Rect) -> None:
        canvas, table = ui.canvas, self._table
        panel(ui, rect)
        inner = rect.inflate(-40, -44)
        canvas.text("For everyone", theme.SUBHEADING, theme.TEXT, (inner.left, inner.top + 10))
        for number, (option, label, meaning) in enumerate(_SWITCHES):
            top, is_on = inner.top + 38 + number * 60, table.snapshot.options.get(option) is True
            change = partial(table.request, requests.SetOptions, {option: not is_on})
            Tick(label, is_on, change if table.is_creator else None).draw(ui, Rect(inner.left, top, inner.width, 28))
            canvas.text(meaning, theme.SMALL, theme.MUTED, (inner.left + 30, top + 36))
