"""Which screen shows, and the way to and from a table."""

import logging
import threading
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import TypeVar

import pygame

from boardroom_client.games.catalogue import GAMES, face_for, name_of
from boardroom_client.hosting.guest_access import GuestAccess
from boardroom_client.hosting.own_server import OwnServer
from boardroom_client.net.dialling import CannotConnect, Dismissal
from boardroom_client.net.network_thread import NetworkThread
from boardroom_client.profile.profile import Profile
from boardroom_client.screens.dialogs import failures, quit_dialog
from boardroom_client.screens.dialogs.manual import open_manual
from boardroom_client.screens.dialogs.player_dialog import ask_for_player
from boardroom_client.screens.history.replay import ReplayScreen
from boardroom_client.screens.history.sources import Source, of_file
from boardroom_client.screens.home.connecting import ConnectingScreen
from boardroom_client.screens.home.home_screen import HomeScreen
from boardroom_client.screens.home.lobby import LobbyScreen
from boardroom_client.screens.screen import Screen
from boardroom_client.screens.setup.setup_screen import SetupScreen
from boardroom_client.screens.table.attention import Attention
from boardroom_client.screens.table.result_lookup import unrated_notice
from boardroom_client.session.destinations import Destination, NewTable, OwnTable
from boardroom_client.session.resume import ResumeKeeper
from boardroom_client.session.server_connection import Answered, SessionUpdate
from boardroom_client.session.server_finder import ServerFinder
from boardroom_client.session.server_requests import SENSELESS, ServerRequests
from boardroom_client.session.stay import Stay
from boardroom_client.session.table_session import TableSession
from boardroom_client.ui import theme
from boardroom_client.ui.canvas import Canvas
from boardroom_client.ui.controls import Action, Ui
from boardroom_client.ui.overlays import Dialog, Overlays
from boardroom_client.ui.pointer import Pointer
from boardroom_client.ui.sound import Sound
from boardroom_protocol.answers import Notice, Snapshot
from boardroom_protocol.links import Link
from boardroom_protocol.past import SAVED_GAME_SUFFIX
from boardroom_protocol.refusals import Code, Refusal
from boardroom_protocol.seats import Status
from boardroom_protocol.text import plain

log = logging.getLogger(__name__)

T = TypeVar("T")

_KEY_AND_WHEEL_EVENTS = (pygame.KEYDOWN, pygame.TEXTINPUT, pygame.TEXTEDITING, pygame.MOUSEWHEEL)
_LEFT = "You are no longer at the table"
_MOST_HELD = 1000
_DRAWN_EVENTS = {name: game.drawn_events for name, game in GAMES.items()}


class App:
    """With `discovers`, it listens for servers on the local network."""

    def __init__(self, profile: Profile, own_server: OwnServer | None = None, *, discovers: bool = False) -> None:
        self.profile = profile
        self.own_server = own_server or OwnServer(profile)
        self.ui = Ui(Pointer())
        self.overlays = Overlays()
        self.attention = Attention(profile, self.ui.pointer)
        self.is_running = True
        self.table: TableSession | None = None
        self._network = NetworkThread()
        self.guest_access = GuestAccess(profile, self.own_server, self._network)
        self.server_finder = ServerFinder(profile, self.own_server, name_of, discovers=discovers)
        self._resume = ResumeKeeper(profile, name_of)
        self._home = HomeScreen(self)
        self._came_from: Link | None = None
        self._farewell: Dialog | None = None
        self._held_news: deque[SessionUpdate] = deque(maxlen=_MOST_HELD)
        self._dropped: list[Path] = []
        self._finished_work: deque[Action] = deque()
        self.screen: Screen = self._home
        self.replaying: ReplayScreen | None = None
        self._network.run(self.server_finder.run())

    @property
    def front(self) -> Screen:
        return self.replaying or self.screen

    def open(self, destination: Destination, *, start: bool = False) -> None:
        if not self.profile.settings.name and _needs_a_name(destination, start):
            ask_for_player(self, then=partial(self.open, destination, start=start))
        elif isinstance(destination, Link) and destination.table is None:
            self._open_lobby(destination)
        else:
            behind = self.screen if self.table is None else self._home
            self._came_from = behind.stay.lobby_link if isinstance(behind, LobbyScreen) else None
            self.show(behind)
            destination, self.server_finder.is_wanted = self._resume.nearest(destination), False
            parts = (self._network, self.profile, self.own_server, self.guest_access)
            self.table = TableSession(destination, *parts, start=start, drawn_events=_DRAWN_EVENTS)
            self.screen = ConnectingScreen(self, self.table, behind)

    def show(self, screen: Screen) -> None:
        self._leave()
        self.overlays.clear()
        self.screen, self.server_finder.is_wanted = screen, screen is self._home
        self.look_around()
        self.ui.redraw()

    def open_file(self, path: Path) -> None:
        self.replay(of_file(self.own_server, path))

    def replay(self, source: Source) -> None:
        if not self.profile.settings.name:
            ask_for_player(self, then=partial(self.replay, source))
            return
        self.end_replay()
        self.overlays.clear()
        self.replaying = ReplayScreen(self, source, self.screen)

    def end_replay(self) -> None:
        if self.replaying is not None:
            self.replaying.close()
            self.replaying = None
        self.ui.redraw()

    def server_requests(self, server: Link | None) -> ServerRequests:
        return ServerRequests(server, self._network, self.profile, self.own_server, self._finished_work.append)

    def sound(self, which: Sound) -> None:
        self.attention.sound(which)

    def go_home(self) -> None:
        self.show(self._home)

    def go_back(self) -> None:
        if self._came_from is None:
            self.go_home()
        else:
            self._open_lobby(self._came_from)

    def in_background(self, work: Callable[[], T], then: Callable[[T], object]) -> None:
        threading.Thread(target=lambda: self._finished_work.append(partial(then, work())), daemon=True).start()

    def look_around(self) -> None:
        self._network.call(self.server_finder.nudge)

    def fail(self, destination: Destination, failure: CannotConnect) -> None:
        table = self.table
        has_arrived = table is not None and table.has_arrived
        if isinstance(failure, Dismissal) and table is not None:
            self._dismiss(table, failure)
            return
        self.go_home()
        title = _LEFT if has_arrived else f"Could not open the {'table' if table else 'lobby'}"
        again = table.place if table is not None and has_arrived else destination
        start = table is not None and table.starts_by_itself
        failures.explain(self, title, failure, partial(self.open, again, start=start))

    def handle(self, event: pygame.Event) -> None:
        self.ui.redraw()
        # The close button sends WINDOWCLOSE and then this, so heeding both would answer our own question.
        if event.type == pygame.QUIT:
            self._close_window()
            return
        if event.type == pygame.DROPFILE:
            self._dropped.append(Path(event.file))
        dialog = self.overlays.dialog
        with self._guarded():
            if self._heeds_everywhere(event) or self.ui.steer(event) or (dialog is not None and dialog.handle(event)):
                return
            if self.front.intercept(event) or self.ui.handle(event):
                return
            if not (self.ui.is_covered and event.type in _KEY_AND_WHEEL_EVENTS):
                self.front.handle(event)

    def update(self) -> None:
        with self._guarded():
            table = self.table
            for news in table.news() if table else ():
                self.ui.redraw()
                if table is self.table and table is not None:
                    self._hear(table, news)
                    self.attention.follow(self.table)
            self.attention.follow(self.table)
            self.screen.update()
            if self.replaying is not None:
                self.replaying.update()
            self._take_up_work()
        if self.guest_access.failures:
            self.overlays.tell("The port could not be opened", self.guest_access.failures.popleft())
            self.ui.redraw()
        if self.profile.warnings and not self.overlays.is_telling:
            self.overlays.interrupt("A problem with your files", self.profile.warnings.popleft())
            self.ui.redraw()

    def draw(self, canvas: Canvas) -> None:
        self.ui.has_motion = not self.profile.settings.reduced_motion
        self.ui.begin_frame(canvas)
        with self._guarded():
            self.front.draw(self.ui)
            self.overlays.draw(self.ui, self.front.trouble or (self.table.trouble if self.table else None))
        self.ui.end_frame()

    def close(self) -> None:
        if leaving := self._leave():
            leaving.result()

        async def close_up() -> None:
            await self.guest_access.close()
            await self.own_server.close()

        self._network.close(close_up())
        self.profile.flush()

    @contextmanager
    def _guarded(self) -> Iterator[None]:
        """A server can send numbers that fit the schema and yet make no sense. That costs the table, not the window."""
        try:
            yield
        except Exception as error:
            if self.front is self._home:
                raise
            if not isinstance(error, Refusal):
                log.exception("A screen failed")
            cause = str(error) if isinstance(error, Refusal) else SENSELESS
            self.go_home()
            self.overlays.tell("This cannot be shown", cause)

    def _heeds_everywhere(self, event: pygame.Event) -> bool:
        if event.type != pygame.KEYDOWN or event.key not in (pygame.K_F1, pygame.K_F11):
            return False
        if event.key == pygame.K_F11 and not self.ui.pointer.is_repeat:
            self.profile.change_settings(full_screen=not self.profile.settings.full_screen)
        elif event.key == pygame.K_F1 and self.overlays.dialog is None:
            shown = self.replaying.frame if self.replaying else None
            shown = shown or (self.table.snapshot if self.table and self.table.has_arrived else None)
            if shown is not None:
                open_manual(self.overlays, face_for(shown).name)
        return True

    def _take_up_work(self) -> None:
        dropped, self._dropped = self._dropped, []  # Files that were dropped together come as one event each.
        if saved := [path for path in dropped if SAVED_GAME_SUFFIX in path.name.lower()]:
            self.open_file(saved[0])
        elif dropped:
            for game in GAMES.values():
                if game.take_files is not None:
                    game.take_files(self, dropped)
        while self._finished_work:
            self._finished_work.popleft()()
            self.ui.redraw()

    def _leave(self) -> Future[None] | None:
        table, self.table = self.table, None
        self.end_replay()
        self.screen.close()
        self._held_news.clear()
        if table is None:
            return None
        self._resume.on_leaving(table)
        return table.leave()

    def _open_lobby(self, link: Link, *, is_optional: bool = False) -> None:
        stay = Stay(link, self._network, self.profile, self.own_server)
        self.show(LobbyScreen(self, link, stay, is_optional=is_optional))

    def _dismiss(self, table: TableSession, dismissal: Dismissal) -> None:
        """F11."""
        if table.has_arrived:
            self._resume.forget(table.snapshot.table)
        elif not isinstance(table.destination, NewTable):
            self._resume.forget(table.destination.table or "")
        if table.lobby_link is None:
            self.go_home()
        else:
            self._open_lobby(table.lobby_link, is_optional=True)
        self.overlays.tell(_LEFT, str(dismissal))

    def _hear(self, table: TableSession, news: SessionUpdate) -> None:
        match news:
            case CannotConnect():
                self.fail(table.destination, news)
            case Answered(Refusal() as refusal):
                # A second click that the first has overtaken needs no telling off.
                if refusal.code != Code.STALE:
                    self.overlays.notify(refusal.message, theme.LOSS)
                    self.sound(Sound.REFUSAL)
                    self.screen.hear(news)
            case Answered(table=str(rematch)):
                self.open(table.beside(rematch), start=True)
            case Answered():
                self.overlays.withdraw_complaint()
                self.screen.hear(news)
            case Snapshot() if table.has_gone_back:
                self.open(table.place)
                self.overlays.notify(
                    "The game has gone back some moves: its host must have restored a backup.", theme.WARN
                )
            case Snapshot() if news.played_for in news.you and table.snapshot.terms.clock and not table.is_up:
                self.overlays.notify("Your time ran out, so a bot is moving for you.", theme.WARN)
                self._show(table, news)
            case Snapshot() if table.has_just_lost_its_rating:
                self._show(table, news)
                self.overlays.notify(unrated_notice(news), theme.WARN)
            case Notice():
                self.overlays.notify(plain(news.message[:200]), theme.WARN)
            case _:
                self._show(table, news)

    def _show(self, table: TableSession, news: SessionUpdate) -> None:
        if isinstance(news, Snapshot):
            self._resume.note(table, face_for(news).describe(news))
        self._held_news.append(news)
        if not table.has_arrived:
            return
        if isinstance(self.screen, ConnectingScreen):
            self._home.forget_link()
        if table.snapshot.status == Status.WAITING:
            if isinstance(self.screen, ConnectingScreen) and (table.has_company or not table.starts_by_itself):
                self.screen = SetupScreen(self, table, GAMES[table.snapshot.game])
        elif isinstance(self.screen, ConnectingScreen | SetupScreen):
            self.overlays.close()
            self.screen = GAMES[table.snapshot.game].screen(self, table)
        while self._held_news:
            self.screen.hear(self._held_news.popleft())

    def _close_window(self) -> None:
        def close() -> None:
            self.is_running = False

        is_asking = self.overlays.dialog is not None and self.overlays.dialog is self._farewell
        if is_asking or not quit_dialog.ask_before_closing(self, self.table, close):
            close()
        self._farewell = self.overlays.dialog


def _needs_a_name(destination: Destination, start: bool) -> bool:
    """A first game alone begins without the question, unless there is a flag to choose."""
    if isinstance(destination, OwnTable):
        return destination.shared
    if isinstance(destination, NewTable) and start and destination.server is None:
        return GAMES[destination.game].has_flags
    return True
