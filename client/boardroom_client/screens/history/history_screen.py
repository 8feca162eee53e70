"""The player's finished games on all their servers, their saved games, the ratings, and their own record."""

import pygame
from pygame import Rect

from boardroom_client.profile.profile import Profile
from boardroom_client.screens.game_plugin import GameCatalogue
from boardroom_client.screens.history.game_list import GameList, KnownServer
from boardroom_client.screens.history.leaderboard import LeaderboardPage
from boardroom_client.screens.history.record_page import RecordPage
from boardroom_client.screens.history.saved_list import SavedList
from boardroom_client.screens.screen import Navigator, Screen
from boardroom_client.session.connector import Connector
from boardroom_client.session.server_finder import remembered_servers
from boardroom_client.session.server_requests import ServerRequests
from boardroom_client.ui import theme
from boardroom_client.ui.controls import Ui
from boardroom_client.ui.overlays import Overlays
from boardroom_client.ui.page import draw_heading, page
from boardroom_client.ui.text import rendering
from boardroom_client.ui.widgets import draw_tabs
from boardroom_protocol.words import _

_WIDEST, _HIGHEST = 1000, 860
_MOST_SERVERS = 10


class HistoryScreen(Screen):
    def __init__(
        self, overlays: Overlays, profile: Profile, navigator: Navigator, connector: Connector, games: GameCatalogue
    ) -> None:
        self._navigator = navigator
        remembered = list(remembered_servers(profile).items())[::-1][:_MOST_SERVERS]
        self._known_servers = [KnownServer(None, ServerRequests(connector, None))] + [
            KnownServer(profile.identities[server].name or link.address, ServerRequests(connector, link))
            for server, link in remembered
        ]
        self._games = GameList(navigator, games, self._known_servers)
        self._pages: list[GameList | SavedList | LeaderboardPage | RecordPage] = [
            self._games,
            SavedList(overlays, navigator, connector),
            LeaderboardPage(overlays, games, self._known_servers),
            RecordPage(
                overlays, games, self._known_servers, lambda: self._games.latest_server or self._known_servers[0]
            ),
        ]
        self._tab = 0

    def handle(self, event: pygame.Event) -> None:
        if event.type == pygame.MOUSEWHEEL:
            self._pages[self._tab].pages.scroll(-event.y)

    def close(self) -> None:
        for known in self._known_servers:
            known.server_requests.close()

    def draw(self, ui: Ui) -> None:
        whole = page(ui.canvas)
        area = whole.move_to(size=(min(whole.width, _WIDEST), min(whole.height, _HIGHEST)), center=whole.center)
        draw_heading(ui, area, _("History"), _("Replay your games, and see where you stand."), self._navigator.go_home)
        keys = [(pygame.K_1 + number,) for number in range(len(self._pages))]
        labels = [_("My games"), _("Saved games"), _("Ratings"), _("My record")]
        width = max(500, len(labels) * round(max(rendering.width(label, theme.LABEL) for label in labels) + 16))
        tabs = Rect(area.right - width, area.top + 4, width, 40)
        draw_tabs(ui, tabs, labels, labels[self._tab], lambda label: self._show(labels.index(label)), keys)
        self._pages[self._tab].draw(ui, Rect(area.left, area.top + 124, area.width, area.height - 124))

    def _show(self, tab: int) -> None:
        self._tab = tab
        self._pages[tab].refresh()
