"""The home screen's list of the servers that answer."""

from dataclasses import replace
from functools import partial

from pygame import Rect

from boardroom_client.profile.profile import Profile
from boardroom_client.screens.game_plugin import GameCatalogue
from boardroom_client.screens.home.listing_text import free_seats, summary
from boardroom_client.screens.screen import Navigator
from boardroom_client.session.server_finder import FoundServer, ServerFinder
from boardroom_client.ui import theme
from boardroom_client.ui.controls import Ui
from boardroom_client.ui.paging import Pages
from boardroom_client.ui.widgets import Button, Style, row_from_right
from boardroom_protocol.links import ID_PATTERN
from boardroom_protocol.words import _

_LOWEST_ROW, _HIGHEST_ROW = 64, 80


class ServerList:
    def __init__(
        self, profile: Profile, navigator: Navigator, server_finder: ServerFinder, games: GameCatalogue
    ) -> None:
        self._profile, self._navigator, self._server_finder, self._games = profile, navigator, server_finder, games
        self.pages = Pages()
        self._drawn: dict[str, FoundServer] = {}

    @property
    def is_outdated(self) -> bool:
        return self._drawn is not self._server_finder.found_servers

    def draw(self, ui: Ui, room: Rect) -> None:
        """Its caption goes above the room."""
        self._drawn = self._server_finder.found_servers
        servers = sorted(
            self._drawn.values(), key=lambda each: (not each.is_nearby, each.lobby.name, each.link.address)
        )
        is_all_nearby = all(found.is_nearby for found in servers)
        caption = _("FOUND ON YOUR NETWORK") if is_all_nearby else _("SERVERS")
        ui.canvas.text(caption, theme.CAPITALS, theme.MUTED, (room.left, room.top - 22))
        if not servers:
            advice = _("Nothing yet. When a friend on this network hosts a game, their computer shows up here.")
            ui.canvas.paragraph(advice, theme.SMALL, theme.FAINT, room.topleft, room.width)
            return
        fit = max(1, (room.height + 8) // _LOWEST_ROW)
        step, names = min(_HIGHEST_ROW, (room.height + 8) // fit), [found.lobby.name for found in servers]
        for number, found in enumerate(self.pages.draw(ui, room, servers, fit)):
            row = Rect(room.left, room.top + number * step, room.width, step - 8)
            self._draw_row(ui, row, found, is_ambiguous=names.count(found.lobby.name) > 1)

    def _draw_row(self, ui: Ui, row: Rect, found: FoundServer, *, is_ambiguous: bool) -> None:
        canvas, lobby, link = ui.canvas, found.lobby, found.link
        ui.place("", row, tip=link.address)
        canvas.box(row, theme.ROW, radius=12)
        with_room = [listing.table for listing in lobby.tables if free_seats(listing)]
        is_direct = not lobby.hosted and len(lobby.tables) == len(with_room) == 1 and ID_PATTERN.fullmatch(with_room[0])
        go = partial(self._navigator.open, replace(link, table=with_room[0]) if is_direct else link)
        button = Button(_("Join") if is_direct else _("Lobby"), go, Style.OUTLINE, least_width=80)
        room = row_from_right(ui, [button], row.right - 10, row.centery) - row.left - 44
        canvas.box(
            Rect(row.left + 16, row.centery - 15, 8, 8), theme.GOOD if with_room or lobby.hosted else theme.MUTED
        )
        known = self._profile.identities.get(lobby.server)
        is_let_in = lobby.has_password and known and known.token and known.password
        name = f"{lobby.name} · {link.address}" if is_ambiguous else lobby.name
        canvas.text(name, theme.LABEL, theme.TEXT, (row.left + 34, row.centery - 11), room=room)
        canvas.text(
            _("You have its password") if is_let_in else summary(self._games, lobby),
            theme.SMALL,
            theme.MUTED,
            (row.left + 34, row.centery + 12),
            room=room,
        )
