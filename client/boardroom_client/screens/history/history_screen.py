"""The player's finished games on all their servers, their saved games, and the ratings."""

import pygame
from pygame import Rect

from boardroom_client.screens.history.game_list import GameList, Place
from boardroom_client.screens.history.leaderboard import LeaderboardPage
from boardroom_client.screens.history.saved_list import SavedList
from boardroom_client.screens.screen import Screen, Shell
from boardroom_client.session.server_finder import remembered_servers
from boardroom_client.ui.controls import Ui
from boardroom_client.ui.page import draw_heading, page
from boardroom_client.ui.widgets import draw_tabs

_WIDEST, _HIGHEST = 1000, 860
_MOST_SERVERS = 10


class HistoryScreen(Screen):
    def __init__(self, shell: Shell) -> None:
        self._shell = shell
        remembered = list(remembered_servers(shell.profile).items())[::-1][:_MOST_SERVERS]
        self._places = [Place("this computer", shell.server_requests(None))] + [
            Place(shell.profile.identities[server].name or link.address, shell.server_requests(link))
            for server, link in remembered
        ]
        self._pages: dict[str, GameList | SavedList | LeaderboardPage] = {
            "My games": GameList(shell, self._places),
            "Saved games": SavedList(shell),
            "Ratings": LeaderboardPage(shell, self._places),
        }
        self._tab = "My games"

    def handle(self, event: pygame.Event) -> None:
        if event.type == pygame.MOUSEWHEEL:
            self._pages[self._tab].pages.scroll(-event.y)

    def close(self) -> None:
        for place in self._places:
            place.server_requests.close()

    def draw(self, ui: Ui) -> None:
        whole = page(ui.canvas)
        area = whole.move_to(size=(min(whole.width, _WIDEST), min(whole.height, _HIGHEST)), center=whole.center)
        draw_heading(ui, area, "History", "Replay your games, and see where you stand.", self._shell.go_home)
        keys = [(pygame.K_1 + number,) for number in range(len(self._pages))]
        tabs = Rect(area.right - 408, area.top + 4, 408, 40)
        draw_tabs(ui, tabs, list(self._pages), self._tab, self._show, keys)
        self._pages[self._tab].draw(ui, Rect(area.left, area.top + 124, area.width, area.height - 124))

    def _show(self, tab: str) -> None:
        self._tab = tab
        self._pages[tab].refresh()
