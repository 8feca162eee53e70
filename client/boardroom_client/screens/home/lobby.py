"""A server's public tables, live."""

from dataclasses import replace
from functools import partial

import pygame
from pygame import Rect

from boardroom_client.net.connection import Online, new_id
from boardroom_client.net.dialling import CannotConnect, Unreachable
from boardroom_client.phrases import duration, shortened
from boardroom_client.profile.profile import Profile
from boardroom_client.screens.dialogs import moving
from boardroom_client.screens.game_plugin import GameCatalogue, GamePlugin
from boardroom_client.screens.home.listing_text import free_seats, headline, hosted_headline, whose_table
from boardroom_client.screens.screen import Navigator, Screen
from boardroom_client.screens.table_text import labels, map_and_rules
from boardroom_client.session.destinations import NewTable
from boardroom_client.session.table_session import TableSession
from boardroom_client.session.updates import Answered
from boardroom_client.ui import theme
from boardroom_client.ui.controls import Ui
from boardroom_client.ui.overlays import Item, Overlays
from boardroom_client.ui.page import draw_heading, page
from boardroom_client.ui.paging import Pages
from boardroom_client.ui.widgets import Button, Style, Widget, panel, row_from_right
from boardroom_protocol.answers import HostedTable, JoinAnswer, Listing, Lobby
from boardroom_protocol.links import ID_PATTERN, Link
from boardroom_protocol.requests import AskToJoin
from boardroom_protocol.text import cause_of, readable
from boardroom_protocol.words import Text, _

_WIDEST, _HIGHEST = 1000, 800
_ROW = 76
_MOST_SEATS = 8


class LobbyScreen(Screen):
    """With `is_optional`, a server that has gone leads home without a word: the player has just been told why."""

    def __init__(
        self,
        ui: Ui,
        overlays: Overlays,
        profile: Profile,
        navigator: Navigator,
        games: GameCatalogue,
        link: Link,
        session: TableSession,
        *,
        is_optional: bool = False,
    ) -> None:
        self._ui, self._overlays, self._profile, self._navigator, self._games = ui, overlays, profile, navigator, games
        self._link = link
        self.session = session
        self._is_optional = is_optional
        self._lobby: Lobby | None = None
        self._pages = Pages()
        self._asked: str | None = None

    @property
    def trouble(self) -> str | None:
        return self.session.trouble

    def handle(self, event: pygame.Event) -> None:
        if event.type == pygame.MOUSEWHEEL:
            self._pages.scroll(-event.y)

    def update(self) -> None:
        for update in self.session.updates():
            self._ui.redraw()
            if isinstance(update, Lobby):
                self._lobby = update
            elif isinstance(update, JoinAnswer):
                self._take_answer(update)
            elif isinstance(update, Online) and self._asked:
                self._ask(self._asked)
            elif isinstance(update, Answered) and update.refusal is not None:
                self._asked = None
                self._overlays.notify(cause_of(update.refusal), theme.LOSS)
            elif isinstance(update, Unreachable) and self._is_optional:
                told = self._overlays.dialog
                self._navigator.go_home()
                self._overlays.dialog = told
            elif isinstance(update, CannotConnect):
                self._navigator.fail(self._link, update)

    def close(self) -> None:
        self.session.leave()

    def draw(self, ui: Ui) -> None:
        canvas, whole, lobby = ui.canvas, page(ui.canvas), self._lobby
        area = whole.move_to(size=(min(whole.width, _WIDEST), min(whole.height, _HIGHEST)), center=whole.center)
        title = lobby.name if lobby else _("Connecting…")
        served = self.session.welcome.games if self.session.welcome else ()
        new: list[Widget] = [
            Button(_("New {game} table", game=game.title), partial(self._create, game), icon="plus")
            for game in self._games.values()
            if game.name in served
        ]
        beside = sum(button.width + theme.GAP for button in new)
        draw_heading(
            ui, area, title, _("The lobby at {address}", address=self._link.address), self._navigator.go_home, beside
        )
        if lobby is None:
            return
        row_from_right(ui, new, area.right, area.top + 24)
        room = Rect(area.left, area.top + 116, area.width, area.height - 116)
        canvas.text(
            _("Tables") if lobby.hosted else _("Public tables"), theme.HEADING, theme.TEXT, (room.left, room.top - 26)
        )
        self._draw_moving(ui, room)
        tables: list[HostedTable | Listing] = [*lobby.hosted]
        tables += [listing for listing in lobby.tables if ID_PATTERN.fullmatch(listing.table)]
        if not tables:
            rect = room.move_to(height=3 * _ROW)
            canvas.box(rect, None, theme.BUTTON, 16)
            canvas.text(
                _("No public table just now"), theme.NAME, theme.TEXT, (rect.centerx, rect.centery - 14), "centre"
            )
            advice = _("Open one yourself. To join a private table, paste its link on the home screen.")
            canvas.text(advice, theme.BODY, theme.MUTED, (rect.centerx, rect.centery + 14), "centre")
            return
        shown = self._pages.draw(ui, room, tables, room.height // _ROW)
        panel(ui, room.move_to(height=_ROW * len(shown)))
        for number, listing in enumerate(shown):
            row = Rect(room.left + 20, room.top + number * _ROW, room.width - 40, _ROW)
            if number:
                canvas.fill(row.move_to(height=1), theme.LINE)
            if isinstance(listing, HostedTable):
                self._draw_hosted(ui, row, listing)
            else:
                self._draw_row(ui, row, listing)

    def _draw_moving(self, ui: Ui, room: Rect) -> None:
        enter = partial(moving.ask_for_code, self._overlays, self._link, self._navigator.open)
        items = [
            Item(_("Move to another device…"), partial(moving.move_out, self._overlays, self.session), "swap"),
            Item(_("Enter a code…"), enter, "pencil"),
        ]
        label = _("Another device")
        rect = Rect(0, room.top - 44, Button(label, None, opens=True).width, 36).move_to(right=room.right)
        self._overlays.draw_chooser(ui, rect, label, items)

    def _draw_hosted(self, ui: Ui, row: Rect, table: HostedTable) -> None:
        canvas, game, host = ui.canvas, self._games.get(table.game), shortened(table.host)
        if game is not None:
            canvas.picture(game.picture, Rect(row.left, row.centery - 26, 52, 52), 10)
        button = Button(_("Ask to join"), partial(self._ask, table.key) if game else None, Style.MAIN, least_width=112)
        detail, colour = _("{host}’s table", host=host), theme.MUTED
        if self._asked == table.key:
            button = Button(_("Withdraw"), partial(self._ask, None), Style.OUTLINE, least_width=112)
            detail, colour = _("Waiting for {host} to let you in…", host=host), theme.WARN
        left = row.left + 70
        room = row_from_right(ui, [button], row.right, row.centery) - left - 16
        canvas.text(hosted_headline(table), theme.NAME, theme.TEXT, (left, row.centery - 11), room=room)
        canvas.text(detail, theme.SMALL, colour, (left, row.centery + 13), room=room)

    def _ask(self, key: str | None) -> None:
        self._asked = key
        self.session.send(AskToJoin(new_id(), key))

    def _take_answer(self, answer: JoinAnswer) -> None:
        has_asked, self._asked = self._asked is not None, None
        if has_asked and answer.table is not None and ID_PATTERN.fullmatch(answer.table):
            self._navigator.open(replace(self.session.lobby_link or self._link, table=answer.table))
        else:
            self._overlays.notify(readable(Text(answer.key, answer.args), answer.message), theme.WARN)

    def _draw_row(self, ui: Ui, row: Rect, listing: Listing) -> None:
        canvas, game, seats = ui.canvas, self._games.get(listing.game), listing.seats[:_MOST_SEATS]
        if game is not None:
            canvas.picture(game.picture, Rect(row.left, row.centery - 26, 52, 52), 10)
        is_seated = any(seat.player == self.session.player for seat in seats)
        label = _("Resume") if is_seated else _("Join") if free_seats(listing) else _("Watch")
        go = partial(self._navigator.open, replace(self.session.lobby_link or self._link, table=listing.table))
        # A row that has moved under the pointer is another action, though its button reads the same.
        ui.moment = hash(listing.table)
        style = Style.PLAIN if is_seated or free_seats(listing) else Style.OUTLINE
        button = Button(label, go if game else None, style, least_width=112)
        right = row_from_right(ui, [button], row.right, row.centery) - 32
        ui.moment = 0
        teams = listing.teams if len(listing.teams) == len(seats) else (0,) * len(seats)
        last_team = max(teams, default=0)
        for team, seat in sorted(zip(teams, seats, strict=True), key=lambda pair: pair[0])[::-1]:
            if team != last_team:
                canvas.fill(Rect(right + 8, row.centery - 14, 1, 28), theme.FAINT)
                right, last_team = right - 14, team
            if seat.player and not seat.outside_bot:
                canvas.flag(seat.flag, (right, row.centery), 28)
            else:
                canvas.icon(
                    "chip" if seat.level or seat.outside_bot else "person", (right, row.centery), 20, theme.FAINT
                )
            right -= 30
        clock = listing.terms.clock
        timed = _("{time} a turn", time=duration(clock)) if clock else ""
        detail = labels(map_and_rules(listing.description), timed, whose_table(listing.host, seats))
        left = row.left + 70
        canvas.text(headline(self._games, listing), theme.NAME, theme.TEXT, (left, row.centery - 11), room=right - left)
        canvas.text(detail, theme.SMALL, theme.MUTED, (left, row.centery + 13), room=right - left)

    def _create(self, game: GamePlugin) -> None:
        plan = game.hosted_plan(self._profile)
        self._navigator.open(NewTable(game.name, plan, self.session.lobby_link))
