"""Which screen shows, and the way to and from a table."""

from collections import deque
from concurrent.futures import Future
from functools import partial

from boardroom_client.games.catalogue import GAMES
from boardroom_client.hosting.guest_access import GuestAccess
from boardroom_client.net.dialling import CannotConnect, Dismissal
from boardroom_client.screens.dialogs import failures, moving
from boardroom_client.screens.dialogs.player_dialog import ask_for_player
from boardroom_client.screens.history.replay import ReplayScreen
from boardroom_client.screens.history.sources import Source
from boardroom_client.screens.home.connecting import ConnectingScreen
from boardroom_client.screens.home.home_screen import HomeScreen
from boardroom_client.screens.home.lobby import LobbyScreen
from boardroom_client.screens.screen import Screen
from boardroom_client.screens.setup.setup_screen import SetupScreen
from boardroom_client.session.connector import Connector
from boardroom_client.session.current_table import CurrentTable
from boardroom_client.session.destinations import Destination, NewTable, OwnTable
from boardroom_client.session.puzzle_lists import PlayedGame
from boardroom_client.session.server_finder import ServerFinder
from boardroom_client.session.table_session import TableSession
from boardroom_client.session.updates import SessionUpdate
from boardroom_client.ui.controls import Ui
from boardroom_client.ui.overlays import Overlays
from boardroom_protocol.formats import sentences
from boardroom_protocol.links import Link
from boardroom_protocol.refusals import Code
from boardroom_protocol.seats import Status
from boardroom_protocol.words import _

_MOST_HELD = 1000


class Navigation:
    """The `Navigator` that the screens are given."""

    def __init__(
        self,
        ui: Ui,
        overlays: Overlays,
        connector: Connector,
        guest_access: GuestAccess,
        server_finder: ServerFinder,
        current: CurrentTable,
    ) -> None:
        self._ui, self._overlays, self._connector, self._profile = ui, overlays, connector, connector.profile
        self._guest_access, self._server_finder, self._current = guest_access, server_finder, current
        self.home = HomeScreen(ui, overlays, self._profile, self, connector, server_finder, GAMES)
        self.screen: Screen = self.home
        self.replaying: ReplayScreen | None = None
        self._came_from: Link | None = None
        self._held_updates: deque[SessionUpdate] = deque(maxlen=_MOST_HELD)

    @property
    def front(self) -> Screen:
        return self.replaying or self.screen

    def open(self, destination: Destination, *, start: bool = False) -> None:
        if isinstance(destination, Link) and destination.move_code is not None:
            moving.move_in(self._overlays, self._connector, destination, self.open)
        elif not self._profile.settings.name and _needs_a_name(destination, start):
            ask_for_player(self._overlays, self._profile, then=partial(self.open, destination, start=start))
        elif isinstance(destination, Link) and destination.table is None:
            self._open_lobby(destination)
        else:
            behind = self.screen if self._current.session is None else self.home
            self._came_from = behind.session.lobby_link if isinstance(behind, LobbyScreen) else None
            self.show(behind)
            self._server_finder.is_wanted = False
            self.screen = ConnectingScreen(self, self._current.open(destination, start=start), behind)

    def show(self, screen: Screen) -> None:
        self.leave()
        self._overlays.clear()
        self.screen, self._server_finder.is_wanted = screen, screen is self.home
        self._server_finder.refresh()
        self._ui.redraw()

    def rebuild_screen(self) -> None:
        """For a new language. A game's screen holds words, such as the map's names and their places."""
        table = self._current.session
        if table is not None and table.has_arrived and not isinstance(self.screen, ConnectingScreen | SetupScreen):
            self.screen.close()
            self.screen = GAMES[table.snapshot.game].screen(self._ui, self._overlays, self._profile, self, table)
            table.fetch_history(None)
        self._overlays.notice = ""
        self._server_finder.refresh()
        self._ui.redraw()

    def replay(self, source: Source) -> None:
        if not self._profile.settings.name:
            ask_for_player(self._overlays, self._profile, then=partial(self.replay, source))
            return
        self.end_replay()
        self._overlays.clear()
        self.replaying = ReplayScreen(
            self._ui,
            self._overlays,
            self._profile,
            self,
            self._connector,
            GAMES,
            source,
            self.screen,
            self._current.session,
        )

    def end_replay(self) -> None:
        if self.replaying is not None:
            self.replaying.close()
            self.replaying = None
        self._ui.redraw()

    def open_puzzles(self, game: str, after: PlayedGame | None = None) -> None:
        if (puzzles := GAMES[game].puzzles) is not None:
            self.show(puzzles(self._ui, self._overlays, self._profile, self, self._connector, after))

    def go_home(self) -> None:
        self.show(self.home)

    def go_back(self) -> None:
        if self._came_from is None:
            self.go_home()
        else:
            self._open_lobby(self._came_from)

    def fail(self, destination: Destination, failure: CannotConnect) -> None:
        table = self._current.session
        has_arrived = table is not None and table.has_arrived
        if isinstance(failure, Dismissal) and table is not None:
            self._dismiss(table, failure)
            return
        self.go_home()
        title = _("Could not open the table") if table else _("Could not open the lobby")
        title = _("You are no longer at the table") if has_arrived else title
        again = table.return_destination if table is not None and has_arrived else destination
        start = table is not None and table.starts_by_itself
        failures.explain(
            self._overlays, self._profile, self._server_finder, title, failure, partial(self.open, again, start=start)
        )

    def leave(self) -> Future[None] | None:
        self.end_replay()
        self.screen.close()
        self._held_updates.clear()
        return self._current.leave()

    def _open_lobby(self, link: Link, *, is_optional: bool = False) -> None:
        session = TableSession(link, self._connector, self._guest_access)
        self.show(
            LobbyScreen(self._ui, self._overlays, self._profile, self, GAMES, link, session, is_optional=is_optional)
        )

    def _dismiss(self, table: TableSession, dismissal: Dismissal) -> None:
        """F11."""
        if table.has_arrived:
            self._current.forget(table.snapshot.table)
        elif not isinstance(table.destination, NewTable):
            self._current.forget(table.destination.table or "")
        if table.lobby_link is None:
            self.go_home()
        else:
            self._open_lobby(table.lobby_link, is_optional=True)
        text = str(dismissal)
        if dismissal.code == Code.REMOVED and table.has_arrived and table.can_gain:
            text = sentences(text, _("The game counts as a win for you, against all the people there."))
        elif dismissal.code == Code.REMOVED and table.has_arrived and table.is_rated:
            text = sentences(text, _("The game does not count as a loss for you."))
        self._overlays.tell(_("You are no longer at the table"), text)

    def show_update(self, table: TableSession, update: SessionUpdate) -> None:
        """Hands an update to the table's screen, which it first brings up if need be."""
        self._held_updates.append(update)
        if not table.has_arrived:
            return
        if isinstance(self.screen, ConnectingScreen):
            self.home.forget_link()
        if table.snapshot.status == Status.WAITING:
            if isinstance(self.screen, ConnectingScreen) and (table.has_other_players or not table.starts_by_itself):
                self.screen = SetupScreen(
                    self._ui, self._overlays, self._profile, self, table, GAMES[table.snapshot.game]
                )
        elif isinstance(self.screen, ConnectingScreen | SetupScreen):
            self._overlays.close()
            self.screen = GAMES[table.snapshot.game].screen(self._ui, self._overlays, self._profile, self, table)
        while self._held_updates:
            self.screen.on_update(self._held_updates.popleft())


def _needs_a_name(destination: Destination, start: bool) -> bool:
    """A first game alone begins without the question, unless there is a flag to choose."""
    if isinstance(destination, OwnTable):
        return destination.shared
    if isinstance(destination, NewTable) and start and destination.server is None:
        return GAMES[destination.game].has_flags
    return True
