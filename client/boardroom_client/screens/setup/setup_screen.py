"""A table before its game: seats, options, terms, the link, chat, Start."""

from functools import partial

import pygame
from pygame import Rect

from boardroom_client.phrases import listed, shortened
from boardroom_client.profile.profile import Profile
from boardroom_client.screens.game_plugin import GamePlugin
from boardroom_client.screens.screen import Navigator, Screen
from boardroom_client.screens.setup import invitation, terms_panel
from boardroom_client.screens.setup.seats_panel import SeatsPanel
from boardroom_client.screens.table.chat_panel import ChatPanel
from boardroom_client.session.table_session import TableSession
from boardroom_client.session.updates import SessionUpdate
from boardroom_client.ui import theme
from boardroom_client.ui.controls import Ui
from boardroom_client.ui.overlays import Overlays
from boardroom_client.ui.page import draw_heading, page
from boardroom_client.ui.widgets import ENTER, Button, Style, Widget, row_from_right
from boardroom_protocol import requests
from boardroom_protocol.formats import sentences
from boardroom_protocol.seats import Control
from boardroom_protocol.words import _, ngettext

_SIDE_WIDTH, _MIDDLE_WIDTH, _GAP = 340, 352, 16
_WIDEST, _WIDEST_WITHOUT_OPTIONS = 1280, 960
_HIGHEST = 740
_HEADER, _FOOTER = 68, 60


class SetupScreen(Screen):
    def __init__(
        self, ui: Ui, overlays: Overlays, profile: Profile, navigator: Navigator, table: TableSession, game: GamePlugin
    ) -> None:
        self._overlays, self._profile, self._navigator = overlays, profile, navigator
        self._table = table
        self._game = game
        self._seats = SeatsPanel(overlays, profile, table, game)
        self._options = game.options(overlays, table) if game.options and not table.snapshot.chance.inherited else None
        self._chat_panel = ChatPanel(ui, overlays, profile, table)

    def intercept(self, event: pygame.Event) -> bool:
        return self._chat_panel.intercept(event)

    def on_update(self, update: SessionUpdate) -> None:
        if self._options is not None:
            self._options.on_update(update)

    def draw(self, ui: Ui) -> None:
        whole, table = page(ui.canvas), self._table
        has_three_columns = self._game.seat_counts[-1] > 2 or self._game.options is not None
        size = (_WIDEST, _HIGHEST) if has_three_columns else (_WIDEST_WITHOUT_OPTIONS, 604)
        area = Rect((0, 0), size).clip(whole.move_to(topleft=(0, 0))).move_to(center=whole.center)
        where = (
            _("On {server}", server=table.welcome.name)
            if table.welcome and not table.is_hosted_here
            else self._game.motto()
        )
        where = (
            _("It goes on from another game, with that game’s rules, and is not rated.")
            if table.snapshot.chance.inherited
            else where
        )
        draw_heading(ui, area, _("A table for {game}", game=self._game.title), where, self._leave)
        body = Rect(area.left, area.top + _HEADER, area.width, area.height - _HEADER - _FOOTER)
        side = body.move_to(width=_SIDE_WIDTH, right=body.right)
        main = body.move_to(width=side.left - _GAP - body.left)
        if has_three_columns:
            main = main.move_to(width=_MIDDLE_WIDTH, right=main.right)
            self._seats.draw(ui, body.move_to(width=main.left - _GAP - body.left))
        upper = main.move_to(height=main.height - terms_panel.HEIGHT - _GAP)
        lower = main.move_to(height=terms_panel.HEIGHT, bottom=main.bottom)
        if table.is_shared:
            invited = side.move_to(height=invitation.height_for(table))
            self._chat_panel.draw(ui, side.move_to(height=side.height - invited.height - _GAP, bottom=side.bottom))
        else:  # With no link and no chat, the side has room to spare.
            invited, upper.width = lower.move_to(left=side.left, width=side.width), side.right - upper.left
        if has_three_columns and self._options is None:
            lower.top = upper.top
            invited.top = invited.top if table.is_shared else upper.top
        else:
            (self._options or self._seats).draw(ui, upper)
        terms_panel.draw_terms(ui, lower, self._overlays, table)
        invitation.draw_invitation(ui, invited, self._overlays, table)
        self._draw_footer(ui, Rect(area.left, area.bottom - 44, area.width, 44))
        if self._overlays.dialog is None:
            invitation.draw_join_question(ui, table)

    def _draw_footer(self, ui: Ui, rect: Rect) -> None:
        table, seats = self._table, self._table.snapshot.seats
        still_open = sum(seat.control == Control.OPEN for seat in seats)
        buttons: list[Widget] = []
        if table.snapshot.offers.start:
            text = self._what_start_does(still_open)
            # With a chat at hand, one Enter too many must not start the game.
            keys = () if table.is_shared else ENTER
            buttons = [Button(_("Start the game"), self._start, Style.MAIN, keys=keys, least_width=220)]
        else:
            host = next((seat.name for seat in seats if seat.player == table.snapshot.creator), None)
            seated = _("You have a seat.") if table.snapshot.you else _("You have no seat, so you will watch.")
            waiting = (
                _("Waiting for {name} to start the game.", name=host)
                if host
                else _("Waiting for the host to start the game.")
            )
            text = sentences(seated, waiting)
            if table.starts_by_itself:
                text = self._what_start_does(still_open)
            if still_open and not table.snapshot.you:
                buttons = [Button(_("Take an open seat"), partial(table.request, requests.Join), Style.MAIN)]
        right = row_from_right(ui, buttons, rect.right, rect.centery)
        ui.canvas.text(text, theme.BODY, theme.MUTED, (rect.left + 4, rect.centery), room=right - rect.left - 20)

    def _what_start_does(self, still_open: int) -> str:
        table = self._table
        names = listed([shortened(seat.name) for seat in table.snapshot.seats if seat.control == Control.ABSENT])
        if names and table.starts_by_itself:
            return _("Waiting for {names}. The game starts by itself when everyone is here.", names=names)
        if table.starts_by_itself and not still_open:
            return _("Everyone is here.")
        if names and not table.snapshot.terms.is_long:
            return _(
                "Not here just now: {names}. You can wait, start anyway, or give such a seat to a bot.", names=names
            )
        if not still_open:
            return _("Every seat is filled.")
        return ngettext(
            "A bot will take the seat that is still open.", "Bots will take the {count} seats still open.", still_open
        )

    def _start(self) -> None:
        if not self._table.starts_by_itself and not self._table.snapshot.chance.inherited:
            self._profile.remember_plan(self._game.name, self._table.plan)
        self._table.request(requests.Start)

    def _leave(self) -> None:
        table = self._table
        if table.waits_without_us:
            self._navigator.go_home()
            self._overlays.notify(_("The table waits for you in your Resume list."))
        elif table.is_creator and (table.has_guests or table.link_was_copied):
            text = _("Its link stops working, and any guests are sent back to the lobby.")
            self._overlays.confirm(_("Close this table?"), text, _("Close the table"), self._navigator.go_back)
        else:
            self._navigator.go_back()
