"""One server's ratings for one game."""

from functools import partial

from pygame import Rect

from boardroom_client.net.connection import Connection, new_id
from boardroom_client.phrases import level_name
from boardroom_client.screens.game_plugin import GameCatalogue
from boardroom_client.screens.history.game_list import KnownServer
from boardroom_client.screens.history.rows import draw_nothing, rows
from boardroom_client.session.server_requests import given
from boardroom_client.ui import theme
from boardroom_client.ui.controls import Ui
from boardroom_client.ui.overlays import Item, Overlays
from boardroom_client.ui.paging import Pages
from boardroom_client.ui.widgets import draw_tabs
from boardroom_protocol.past import Leaderboard, Standing
from boardroom_protocol.requests import GetRatings
from boardroom_protocol.words import _, ngettext, pgettext

_ROW = 48


class LeaderboardPage:
    def __init__(self, overlays: Overlays, games: GameCatalogue, known_servers: list[KnownServer]) -> None:
        self._overlays, self._games, self._known_servers = overlays, games, known_servers
        self.pages = Pages()
        self._game, self._known = next(iter(games.values())), known_servers[0]
        self._boards: dict[tuple[str, KnownServer], Leaderboard | str] = {}

    def refresh(self) -> None:
        game = self._game.name

        async def ask(connection: Connection) -> Leaderboard:
            return given((await connection.request(GetRatings(new_id(), game))).ratings)

        keep = partial(self._boards.__setitem__, (game, self._known))
        self._known.server_requests.run(ask, keep, keep)

    def draw(self, ui: Ui, room: Rect) -> None:
        titles = {game.title: game for game in self._games.values()}
        tabs = Rect(room.left, room.top - 48, 120 * len(titles), 40)
        draw_tabs(ui, tabs, list(titles), self._game.title, lambda title: self._choose("_game", titles[title]))
        known_servers = [
            Item(known.place, partial(self._choose, "_known", known), None, known is self._known)
            for known in self._known_servers
        ]
        self._overlays.draw_chooser(ui, Rect(tabs.right + 8, tabs.top, 280, 40), self._known.place, known_servers)
        board = self._boards.get((self._game.name, self._known))
        if not isinstance(board, Leaderboard):
            draw_nothing(ui, room, _("Asking the server…") if board is None else _("No ratings just now"), board or "")
            return
        # The bots are yardsticks, and take no place.
        people = [standing for standing in board.standings if standing.level is None]
        for row, standing in rows(ui, room.move_to(height=room.height - 32), self.pages, board.standings, _ROW):
            self._draw_row(ui, row, standing, people.index(standing) + 1 if standing.level is None else None)
        note = _(
            "The bots’ ratings are fixed. 400 points more wins about ten games to one. "
            "A ? marks a player’s first games."
        )
        ui.canvas.paragraph(note, theme.SMALL, theme.MUTED, (room.left + 4, row.bottom + 12), room.width - 8)

    def _choose(self, what: str, value: object) -> None:
        setattr(self, what, value)
        self.pages = Pages()
        self.refresh()

    def _draw_row(self, ui: Ui, row: Rect, standing: Standing, known: int | None) -> None:
        canvas, is_you = (
            ui.canvas,
            standing.player is not None and standing.player == self._known.server_requests.player,
        )
        colour = theme.MUTED if known is None else theme.TEXT
        if is_you:
            canvas.box(row.inflate(24, -8), theme.BUTTON)
        if known is None:
            canvas.icon("chip", (row.left + 16, row.centery), 20, theme.FAINT)
        else:
            canvas.text(str(known), theme.LABEL, theme.MUTED, (row.left + 16, row.centery), "centre")
        name = standing.name if standing.level is None else level_name(standing.level)
        used = canvas.text(name, theme.NAME, colour, (row.left + 48, row.centery), room=row.width - 440)
        if is_you or standing.outside_bot:
            word, fill = (pgettext("player", "You"), theme.FOCUS) if is_you else (_("Program"), theme.MUTED)
            canvas.badge(word, fill, theme.INK, (row.left + 60 + used, row.centery))
        wins = ngettext("{count} win", "{count} wins", standing.wins)
        # Translators: As in "2 wins in 5 games".
        record = ngettext("{wins} in {count} game", "{wins} in {count} games", standing.games, wins=wins)
        canvas.text(
            _("Bot") if known is None else record, theme.SMALL, theme.MUTED, (row.right - 120, row.centery), "right"
        )
        canvas.text(str(standing.rating), theme.SUBHEADING, colour, (row.right - 20, row.centery), "right")
        canvas.text("?" * standing.provisional, theme.LABEL, theme.MUTED, (row.right - 16, row.centery))
