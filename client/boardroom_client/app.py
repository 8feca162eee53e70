"""Which screen shows, and the way to and from a table."""

from collections.abc import Callable
from functools import partial

import pygame

from boardroom_client.connection import CannotConnect, UnknownToken
from boardroom_client.network import Network
from boardroom_client.own_server import OwnServer
from boardroom_client.profile import NewAddress, Profile
from boardroom_client.resume import ResumeKeeper
from boardroom_client.screens.games import GAMES
from boardroom_client.screens.home import HomeScreen
from boardroom_client.screens.opening import OpeningScreen
from boardroom_client.screens.player_dialog import ask_for_player
from boardroom_client.screens.screen import Screen
from boardroom_client.screens.set_up import SetUpScreen
from boardroom_client.table import Table
from boardroom_client.ui import theme
from boardroom_client.ui.canvas import Canvas
from boardroom_client.ui.controls import Ui
from boardroom_client.ui.overlays import Dialog, Overlays
from boardroom_client.ui.pointer import Pointer
from boardroom_client.visit import Answered, Destination, News
from boardroom_protocol.answers import Snapshot
from boardroom_protocol.links import Link
from boardroom_protocol.refusals import Code, Refusal
from boardroom_protocol.seats import Status
from boardroom_protocol.text import quoted

_KEY_AND_WHEEL_EVENTS = (pygame.KEYDOWN, pygame.TEXTINPUT, pygame.TEXTEDITING, pygame.MOUSEWHEEL)


class App:
    def __init__(self, profile: Profile, own_server: OwnServer | None = None) -> None:
        self.profile = profile
        self.own_server = own_server or OwnServer(profile)
        self.ui = Ui(Pointer())
        self.overlays = Overlays()
        self.is_running = True
        self.table: Table | None = None
        self._network = Network()
        self._resume = ResumeKeeper(profile)
        self._home = HomeScreen(self)
        self._farewell: Dialog | None = None
        self._held_news: list[News] = []
        self.screen: Screen = self._home

    def open(self, destination: Destination) -> None:
        if isinstance(destination, Link) and destination.table is None:
            self._home.offer_table_on(destination)
        elif not self.profile.settings.name:
            ask_for_player(self, then=partial(self.open, destination))
        else:
            behind = self.screen if self.table is None else self._home
            self.show(behind)
            self.table = Table(self._resume.nearest(destination), self._network, self.profile, self.own_server)
            self.screen = OpeningScreen(self, self.table, behind)

    def show(self, screen: Screen) -> None:
        if self.table is not None:
            self._resume.on_leaving(self.table)
            self.table.leave()
            self.screen.close()
        self.overlays.clear()
        self.table, self.screen, self._held_news = None, screen, []
        self.ui.redraw()

    def go_home(self) -> None:
        self.show(self._home)

    def handle(self, event: pygame.Event) -> None:
        self.ui.redraw()
        # The close button sends WINDOWCLOSE and then this, so heeding both would answer our own question.
        if event.type == pygame.QUIT:
            self._close_window()
            return
        dialog = self.overlays.dialog
        if (dialog is not None and dialog.handle(event)) or self.screen.intercept(event) or self.ui.handle(event):
            return
        if not (self.ui.is_covered and event.type in _KEY_AND_WHEEL_EVENTS):
            self.screen.handle(event)

    def update(self) -> None:
        table = self.table
        for news in table.news() if table else ():
            self.ui.redraw()
            if table is self.table and table is not None:
                self._hear(table, news)
        if self.profile.warnings and self.overlays.dialog is None:
            self.overlays.tell("A problem with your files", self.profile.warnings.popleft())
            self.ui.redraw()
        self.screen.update()

    def draw(self, canvas: Canvas) -> None:
        self.ui.begin_frame(canvas)
        self.screen.draw(self.ui)
        self.overlays.draw(self.ui, self.table.trouble if self.table else None)
        self.ui.end_frame()

    def close(self) -> None:
        self.screen.close()
        if self.table is not None:
            self._resume.on_leaving(self.table)
            self.table.leave().result()
        self._network.close(self.own_server.close())
        self.profile.flush()

    def _hear(self, table: Table, news: News) -> None:
        match news:
            case CannotConnect():
                self._fail(table, news)
            case Answered(Refusal() as refusal):
                # A second click that the first has overtaken needs no telling off.
                if refusal.code != Code.STALE:
                    self.overlays.notify(refusal.message, theme.LOSS)
                    self.screen.hear(news)
            case Answered():
                self.overlays.withdraw_complaint()
            case _:
                try:
                    self._show(table, news)
                except Refusal as unreadable:
                    self._fail(table, CannotConnect(f"This table cannot be shown. {unreadable}"))

    def _show(self, table: Table, news: News) -> None:
        if isinstance(news, Snapshot):
            if news.game not in GAMES:
                raise Refusal(Code.UNKNOWN_GAME, f"It plays {quoted(news.game)}: update Boardroom to join it.")
            face = GAMES[news.game]
            self._resume.note(table, face.describe(news), face.name_of)
        self._held_news.append(news)
        if not table.has_arrived:
            return
        if table.snapshot.status == Status.WAITING:
            if isinstance(self.screen, OpeningScreen) and not table.skips_set_up:
                self.screen = SetUpScreen(self, table, GAMES[table.snapshot.game])
        elif isinstance(self.screen, OpeningScreen | SetUpScreen):
            self.overlays.clear()
            self.screen = GAMES[table.snapshot.game].screen(self, table)
        held, self._held_news = self._held_news, []
        for item in held:
            self.screen.hear(item)

    def _fail(self, table: Table, failure: CannotConnect) -> None:
        title = "The table has closed" if table.has_arrived else "Could not open the table"

        def go_on(mend: Callable[[], None]) -> None:
            mend()
            self.open(table.destination)

        self.go_home()
        if isinstance(failure, NewAddress):
            approve = partial(self.profile.approve, failure)
            self.overlays.confirm("This server has moved", str(failure), "Go on", partial(go_on, approve))
        elif isinstance(failure, UnknownToken):
            retire = partial(self.profile.retire_token, failure.server)
            self.overlays.confirm(title, str(failure), "Go on", partial(go_on, retire))
        else:
            self.overlays.tell(title, str(failure))

    def _close_window(self) -> None:
        def stop() -> None:
            self.is_running = False

        table, is_asking = self.table, self.overlays.dialog is not None and self.overlays.dialog is self._farewell
        if table is not None and table.is_hosted_here and table.has_guests and not is_asking:
            text = "Your guests cannot play while Boardroom is closed. The game is saved, and Resume brings it back."
            self.overlays.confirm("Close the table?", text, "Close Boardroom", stop)
            self._farewell = self.overlays.dialog
        else:
            stop()
