"""Builds the window's parts, and hands each event and each update of the table to the right one."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

import pygame

from boardroom_client.desktop.inbox import Inbox
from boardroom_client.desktop.targets import is_own_link, link_or_file
from boardroom_client.games.catalogue import GAMES
from boardroom_client.hosting.guest_access import GuestAccess
from boardroom_client.hosting.own_server import OwnServer
from boardroom_client.navigation import Navigation
from boardroom_client.net.dialling import CannotConnect
from boardroom_client.net.network_thread import NetworkThread
from boardroom_client.phrases import said
from boardroom_client.profile.profile import Profile
from boardroom_client.screens.dialogs import quit_dialog
from boardroom_client.screens.dialogs.manual import open_manual
from boardroom_client.screens.history.sources import of_file
from boardroom_client.screens.table.attention import Attention, play_sound
from boardroom_client.screens.table.result_lookup import unrated_notice
from boardroom_client.session.connector import Connector
from boardroom_client.session.current_table import CurrentTable
from boardroom_client.session.destinations import Destination
from boardroom_client.session.server_finder import ServerFinder
from boardroom_client.session.server_requests import senseless
from boardroom_client.session.table_session import TableSession
from boardroom_client.session.updates import Answered, SessionUpdate
from boardroom_client.ui import sound, theme
from boardroom_client.ui.canvas import Canvas
from boardroom_client.ui.controls import Ui
from boardroom_client.ui.language import chosen_locale
from boardroom_client.ui.overlays import Dialog, Overlays
from boardroom_client.ui.pointer import Pointer
from boardroom_protocol.answers import Notice, Snapshot
from boardroom_protocol.languages import load_language
from boardroom_protocol.links import BadLink, Link
from boardroom_protocol.past import SAVED_GAME_SUFFIX
from boardroom_protocol.refusals import Code, Refusal
from boardroom_protocol.seats import Status
from boardroom_protocol.text import MAX_NAME_LENGTH, cause_of, readable
from boardroom_protocol.words import ENGLISH, Text, _, set_language

log = logging.getLogger(__name__)


_KEY_AND_WHEEL_EVENTS = (pygame.KEYDOWN, pygame.TEXTINPUT, pygame.TEXTEDITING, pygame.MOUSEWHEEL)


class App:
    """With `discovers`, it listens for servers on the local network."""

    def __init__(self, profile: Profile, own_server: OwnServer | None = None, *, discovers: bool = False) -> None:
        self.profile = profile
        self._locale = ENGLISH
        self._follow_language()
        self.own_server = own_server or OwnServer(profile)
        self.ui = Ui(Pointer())
        self.overlays = Overlays()
        self.attention = Attention(profile, self.ui.pointer)
        self.is_running = True
        self.wants_the_front = False
        self._network = NetworkThread()
        self._connector = Connector(profile, self.own_server, self._network)
        self.guest_access = GuestAccess(profile, self.own_server, self._network)
        self.server_finder = ServerFinder(self._connector, discovers=discovers)
        self._current = CurrentTable(profile, self._new_session)
        self.navigation = Navigation(
            self.ui, self.overlays, self._connector, self.guest_access, self.server_finder, self._current
        )
        self._quit_dialog: Dialog | None = None
        self._dropped: list[Path] = []
        self._network.run(self.server_finder.run())

    @property
    def table(self) -> TableSession | None:
        return self._current.session

    def open_file(self, path: Path) -> None:
        self.navigation.replay(of_file(self.own_server, path))

    def open_target(self, target: str) -> None:
        """A link or a file's path, from outside the window."""
        try:
            destination = link_or_file(target)
        except BadLink as mistake:
            self.overlays.interrupt(_("That link does not work"), str(mistake))
            return
        if isinstance(destination, Path):
            self.open_file(destination)
        else:
            self._follow_link(destination)

    def watch_inbox(self) -> None:
        """From now on, a second start with a link or a file opens it here."""

        def take(target: str) -> None:
            self.wants_the_front = True
            self.open_target(target)

        inbox = Inbox(self.profile.folder)
        self._network.run(inbox.watch(lambda target: self._network.for_window.append(partial(take, target))))

    def handle(self, event: pygame.Event) -> None:
        self.ui.redraw()
        # The close button sends WINDOWCLOSE and then this, so heeding both would answer our own question.
        if event.type == pygame.QUIT:
            self._close_window()
            return
        if event.type == pygame.DROPFILE and is_own_link(event.file):  # That is how macOS sends a clicked link.
            self.open_target(event.file)
        elif event.type == pygame.DROPFILE:
            self._dropped.append(Path(event.file))
        dialog = self.overlays.dialog
        with self._guarded():
            if self._handle_global_key(event) or self.ui.steer(event) or (dialog is not None and dialog.handle(event)):
                return
            if self.navigation.front.intercept(event) or self.ui.handle(event):
                return
            if not (self.ui.is_covered and event.type in _KEY_AND_WHEEL_EVENTS):
                self.navigation.front.handle(event)

    def update(self) -> None:
        with self._guarded():
            if self._follow_language():
                self.navigation.rebuild_screen()
            table = self.table
            for update in table.updates() if table else ():
                self.ui.redraw()
                if table is self.table and table is not None:
                    self._on_update(table, update)
                    self.attention.follow(self.table)
            self.attention.follow(self.table)
            self.navigation.screen.update()
            if self.navigation.replaying is not None:
                self.navigation.replaying.update()
            self._run_pending()
        if (tunnel := self.guest_access.tunnel).follow():
            self.ui.redraw()
        if tunnel.news is not None and not self.overlays.is_telling:
            self.overlays.interrupt(*tunnel.news)
            tunnel.news = None
            play_sound(self.profile, sound.REFUSAL)
            self.ui.redraw()
        if self.guest_access.failures:
            self.overlays.tell(_("The port could not be opened"), self.guest_access.failures.popleft())
            self.ui.redraw()
        if self.profile.warnings and not self.overlays.is_telling:
            self.overlays.interrupt(_("A problem with your files"), self.profile.warnings.popleft()())
            self.ui.redraw()

    def draw(self, canvas: Canvas) -> None:
        settings = self.profile.settings
        self.ui.has_motion = not settings.reduced_motion
        self.ui.has_plain_tokens, self.ui.wheel_zooms = settings.plain_tokens, settings.wheel_zooms
        self.ui.begin_frame(canvas)
        with self._guarded():
            self.navigation.front.draw(self.ui)
            self.overlays.draw(self.ui, self.navigation.front.trouble or (self.table.trouble if self.table else None))
        self.ui.end_frame()

    def close(self) -> None:
        if leaving := self.navigation.leave():
            leaving.result()

        async def shut_down() -> None:
            await self.guest_access.close()
            await self.own_server.close()

        self._network.close(shut_down())
        self.profile.flush()

    def _follow_link(self, link: Link) -> None:
        table = self.table
        if table is None or not table.has_arrived or table.snapshot.status == Status.FINISHED:
            self.navigation.open(link)
        elif link.table == table.snapshot.table:
            self.navigation.end_replay()
        else:
            text = _("It leads to {address}. You would leave the table that you are at.", address=link.address)
            self.overlays.confirm(
                _("Follow the link?"), text, _("Leave the table"), partial(self.navigation.open, link)
            )

    def _follow_language(self) -> bool:
        """Returns whether it has changed."""
        before, self._locale = self._locale, chosen_locale(self.profile.settings.language)
        if self._locale != before:
            set_language(load_language(self._locale))
        return self._locale != before

    def _new_session(self, destination: Destination, *, start: bool) -> TableSession:
        recorder = partial(GAMES.make_recorder, self.profile)
        return TableSession(destination, self._connector, self.guest_access, start=start, make_recorder=recorder)

    @contextmanager
    def _guarded(self) -> Iterator[None]:
        """A server can send numbers that fit the schema and yet make no sense. That costs the table, not the window."""
        try:
            yield
        except Exception as error:
            if self.navigation.front is self.navigation.home:
                raise
            if not isinstance(error, Refusal):
                log.exception("A screen failed")
            cause = cause_of(error) if isinstance(error, Refusal) else senseless()
            self.navigation.go_home()
            self.overlays.tell(_("This cannot be shown"), cause)

    def _handle_global_key(self, event: pygame.Event) -> bool:
        if event.type != pygame.KEYDOWN or event.key not in (pygame.K_F1, pygame.K_F11):
            return False
        if event.key == pygame.K_F11 and not self.ui.pointer.is_repeat:
            self.profile.change_settings(full_screen=not self.profile.settings.full_screen)
        elif event.key == pygame.K_F1 and self.overlays.dialog is None:
            shown = self.navigation.replaying.frame if self.navigation.replaying else None
            shown = shown or (self.table.snapshot if self.table and self.table.has_arrived else None)
            if shown is not None:
                game = GAMES.plugin_for(shown)
                open_manual(self.overlays, game.name, game.manual)
        return True

    def _run_pending(self) -> None:
        dropped, self._dropped = self._dropped, []  # Files that were dropped together come as one event each.
        if saved := [path for path in dropped if SAVED_GAME_SUFFIX in path.name.lower()]:
            self.open_file(saved[0])
        elif dropped:
            for game in GAMES.values():
                if game.take_files is not None:
                    game.take_files(self.overlays, self.navigation, self._connector, self._current, dropped)
        while self._network.for_window:
            self._network.for_window.popleft()()
            self.ui.redraw()

    def _on_update(self, table: TableSession, update: SessionUpdate) -> None:
        match update:
            case CannotConnect():
                self.navigation.fail(table.destination, update)
            case Answered(Refusal() as refusal):
                # A second click that the first has overtaken needs no telling off.
                if refusal.code != Code.STALE:
                    words = said(refusal.text, table.snapshot, MAX_NAME_LENGTH) if table.has_arrived else ""
                    self.overlays.notify(words or cause_of(refusal), theme.LOSS)
                    play_sound(self.profile, sound.REFUSAL)
                    self.navigation.screen.on_update(update)
            case Answered(table=str(rematch)):
                self.navigation.open(table.beside(rematch), start=True)
            case Answered():
                self.overlays.withdraw_complaint()
                self.navigation.screen.on_update(update)
            case Snapshot() if table.has_gone_back:
                self.navigation.open(table.return_destination)
                self.overlays.notify(
                    _("The game has gone back some moves: its host must have restored a backup."), theme.WARN
                )
            case Snapshot() if update.played_for in update.you and table.snapshot.terms.clock and not table.is_up:
                self.overlays.notify(_("Your time ran out, so a bot is moving for you."), theme.WARN)
                self._show(table, update)
            case Snapshot() if table.has_just_lost_its_rating:
                self._show(table, update)
                self.overlays.notify(unrated_notice(update), theme.WARN)
            case Notice():
                self.overlays.notify(readable(Text(update.key, update.args), update.message), theme.WARN)
            case _:
                self._show(table, update)

    def _show(self, table: TableSession, update: SessionUpdate) -> None:
        if isinstance(update, Snapshot):
            self._current.note(table, GAMES.plugin_for(update).describe(update))
        self.navigation.show_update(table, update)

    def _close_window(self) -> None:
        def close() -> None:
            self.is_running = False

        is_asking = self.overlays.dialog is not None and self.overlays.dialog is self._quit_dialog
        if is_asking or not quit_dialog.ask_before_closing(
            self.overlays, self.profile, self.own_server, self.guest_access, self.table, close
        ):
            close()
        self._quit_dialog = self.overlays.dialog
