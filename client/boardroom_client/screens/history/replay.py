"""A replay of any game. The game's replay view draws the position; this is the rest."""

from functools import partial

import pygame

from boardroom_client.net.attachments import AttachmentCache
from boardroom_client.phrases import shortened
from boardroom_client.profile.profile import Profile
from boardroom_client.screens.game_plugin import GameCatalogue, ReplayView
from boardroom_client.screens.history import replay_bar
from boardroom_client.screens.history.play_on_dialog import PlayOnDialog, play_on
from boardroom_client.screens.history.playback import Opened, Playback, Viewpoint, open_replay
from boardroom_client.screens.history.saving import save
from boardroom_client.screens.history.sources import Source
from boardroom_client.screens.home.connecting import draw_waiting
from boardroom_client.screens.screen import Navigator, Screen
from boardroom_client.session.connector import Connector
from boardroom_client.session.server_requests import ServerRequests
from boardroom_client.session.table_session import TableSession
from boardroom_client.ui import theme
from boardroom_client.ui.controls import Ui
from boardroom_client.ui.overlays import Item, Overlays, draw_question, switch
from boardroom_client.ui.widgets import ESCAPE, Button, Style, Widget
from boardroom_protocol.answers import Snapshot
from boardroom_protocol.words import _


class ReplayScreen(Screen):
    """It lies over `behind`, which may be a table that plays on meanwhile."""

    def __init__(
        self,
        ui: Ui,
        overlays: Overlays,
        profile: Profile,
        navigator: Navigator,
        connector: Connector,
        games: GameCatalogue,
        source: Source,
        behind: Screen,
        table: TableSession | None,
    ) -> None:
        self._ui, self._overlays, self._profile, self._navigator, self._connector, self._games = (
            ui,
            overlays,
            profile,
            navigator,
            connector,
            games,
        )
        self._source, self._behind = source, behind
        self._table = table
        self._server_requests = ServerRequests(connector, source.server)
        self.parts: tuple[Playback, replay_bar.ReplayBar, ReplayView] | None = None
        cache = AttachmentCache(profile.folder / "cache")
        self._server_requests.run(partial(open_replay, source, cache), self._begin, self._fail)

    @property
    def trouble(self) -> str | None:
        return self._server_requests.trouble

    @property
    def frame(self) -> Snapshot | None:
        return self.parts[0].frame if self.parts else None

    def intercept(self, event: pygame.Event) -> bool:
        ui = self._ui
        return self.parts is not None and not ui.is_covered and self.parts[1].handle(event, ui)

    def handle(self, event: pygame.Event) -> None:
        if self.parts is not None:
            self.parts[2].handle(event)

    def update(self) -> None:
        if self.parts is not None:
            playback, _bar, view = self.parts
            playback.update(view.dwell)
            view.update()

    def close(self) -> None:
        self._server_requests.close()
        if self.parts is not None:
            self.parts[2].close()

    def draw(self, ui: Ui) -> None:
        if self.parts is None:
            self._behind.draw(ui)
            draw_waiting(ui, _("Opening the game…"), self._navigator.end_replay)
            return
        playback, bar, view = self.parts
        window = ui.canvas.rect
        room = window.move_to(height=window.height - replay_bar.HEIGHT)
        close = Button(
            _("Close the replay"), self._navigator.end_replay, Style.OUTLINE, "close", keys=ESCAPE, icon_only=True
        )
        view.draw(ui, room, close)
        bar.draw(ui, window.move_to(height=replay_bar.HEIGHT, bottom=window.bottom), self._buttons(ui, playback, view))
        view.draw_over(ui)
        if self._table is not None and self._table.has_arrived and self._table.is_up and self._table.has_other_players:
            back = Button(_("Back to the game"), self._navigator.end_replay, Style.MAIN)
            draw_question(
                ui, room.move(0, 68), _("It is your move"), _("The game goes on while you look back."), [back]
            )

    def _begin(self, opened: Opened) -> None:
        playback = Playback(self._server_requests, opened, self._fail)
        view = self._games.plugin_for(opened.frame).replay_view(
            self._ui, self._overlays, playback, self._source.reviews
        )
        playback.on_frame = view.show
        playback.play_on = partial(play_on, self._profile, self._navigator, playback)
        if self._source.plays:
            playback.is_playing = playback.step < playback.last_step
        self.parts = (playback, replay_bar.ReplayBar(playback, self._overlays), view)

    def _fail(self, cause: str) -> None:
        self._navigator.end_replay()
        self._overlays.tell(
            _("This game cannot be opened") if self.parts is None else _("This game cannot be shown"), cause
        )

    def _buttons(self, ui: Ui, playback: Playback, view: ReplayView) -> list[Widget]:
        outline = playback.outline
        buttons: list[Widget] = []
        if view.has_secrets and len(outline.viewers) > 1:
            anchor = partial(self._open_viewpoints, ui, playback)
            label = (
                _("All secrets")
                if playback.viewpoint.is_open
                else _viewpoint_name(self._games, playback, playback.viewpoint.seat)
            )
            buttons.append(Button(label, anchor, Style.OUTLINE, "eye", opens=True, tip=_("Whose view to show")))
        if outline.may_export:
            keep = partial(
                save,
                self._overlays,
                self._connector,
                self._source.server,
                playback.table,
                outline.game,
                unrates=not outline.finished,
            )
            buttons.append(Button(_("Save to a file"), keep, Style.OUTLINE, "save", icon_only=True))
        if outline.playable:
            is_playable = playback.is_settled and playback.step < outline.playable
            ask = partial(self._ask_to_play_on, playback, view) if is_playable or playback.is_playing else None
            tip = (
                _("A new, unrated game from this position") if ask else _("Go back to a position that can be played on")
            )
            buttons.append(Button(_("Play on from here"), ask, tip=tip))
        elif not outline.may_export and self._source.rewinds:
            buttons.append(Button(_("Play on from here"), None, tip=_("This file holds only what one player saw")))
        return buttons

    def _open_viewpoints(self, ui: Ui, playback: Playback) -> None:
        now, look = playback.viewpoint, partial(setattr, playback, "viewpoint")
        items: list[Item | None] = [
            Item(
                _viewpoint_name(self._games, playback, seat),
                partial(look, Viewpoint(seat)),
                "eye" if seat is None else f"flag-{theme.known_flag(playback.frame.seats[seat].flag)}",
                Viewpoint(seat) == now,
            )
            for seat in playback.outline.viewers
        ]
        if playback.outline.finished:
            items[:0] = [
                switch(_("All secrets"), partial(look, now._replace(is_open=not now.is_open)), now.is_open),
                None,
            ]
        self._overlays.open_menu(ui.active_rect, items)

    def _ask_to_play_on(self, playback: Playback, view: ReplayView) -> None:
        playback.go_to(min(playback.shown_step, playback.outline.playable - 1))
        game = self._games[playback.outline.game]
        self._overlays.dialog = PlayOnDialog(
            self._overlays, self._profile, self._navigator, game, playback, view.seats_in_play
        )


def _viewpoint_name(games: GameCatalogue, playback: Playback, seat: int | None) -> str:
    if seat is None:
        return _("As a watcher")
    name = games.name_of(playback.outline.game, playback.frame.seats[seat])
    return _("As you saw it") if playback.outline.you == (seat,) else _("As {name}", name=shortened(name, 16))
