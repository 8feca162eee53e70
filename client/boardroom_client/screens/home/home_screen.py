"""The first screen: play against bots, host, join, resume."""

from contextlib import suppress
from functools import partial

import pygame
from pygame import Rect

from boardroom_client.phrases import shortened
from boardroom_client.profile.player_key import KEY_PREFIX
from boardroom_client.profile.profile import Profile
from boardroom_client.screens.dialogs.key_transfer import offer_to_move_in
from boardroom_client.screens.dialogs.manual import open_manual
from boardroom_client.screens.dialogs.player_dialog import ask_for_player
from boardroom_client.screens.dialogs.settings_dialog import open_settings
from boardroom_client.screens.game_plugin import GameCatalogue, GamePlugin
from boardroom_client.screens.history.history_screen import HistoryScreen
from boardroom_client.screens.history.sources import of_moves
from boardroom_client.screens.home.resume_list import ResumeList
from boardroom_client.screens.home.server_list import ServerList
from boardroom_client.screens.screen import Navigator, Screen
from boardroom_client.screens.table.attention import TITLE
from boardroom_client.screens.table.title_bar import sound_button
from boardroom_client.session.connector import Connector
from boardroom_client.session.destinations import NewTable
from boardroom_client.session.server_finder import ServerFinder, remembered_servers
from boardroom_client.ui import clipboard, theme
from boardroom_client.ui.controls import Ui
from boardroom_client.ui.overlays import Item, Overlays
from boardroom_client.ui.page import page
from boardroom_client.ui.text_field import TextField
from boardroom_client.ui.widgets import ENTER, Button, Style, panel, row_from_right
from boardroom_protocol.links import BadLink, Link, parse_link
from boardroom_protocol.words import _, ngettext, pgettext

_SIDE_WIDTH = 400
_TITLE_ROOM = 42
_CARD_GAP = 20
_CARD_WORDS = 152
_HOST_HEIGHT = 204
_MOST_HOSTS = 10
_CHOOSER_WIDTH = 152
# With three games or more, a card's two buttons stand one above the other.
_NARROW_CARD, _SECOND_ROW = 340, 52


class HomeScreen(Screen):
    def __init__(
        self,
        ui: Ui,
        overlays: Overlays,
        profile: Profile,
        navigator: Navigator,
        connector: Connector,
        server_finder: ServerFinder,
        games: GameCatalogue,
    ) -> None:
        self._ui, self._overlays, self._profile, self._navigator, self._connector, self._server_finder, self._games = (
            ui,
            overlays,
            profile,
            navigator,
            connector,
            server_finder,
            games,
        )
        self._link = TextField(lambda: _("Paste a link"))
        self._resume = ResumeList(overlays, profile, navigator, server_finder, games)
        self._servers = ServerList(profile, navigator, server_finder, games)
        self._side = Rect()

    def intercept(self, event: pygame.Event) -> bool:
        ui = self._ui
        is_shortcut = event.type == pygame.KEYDOWN and ui.pointer.command and not ui.is_covered
        if is_shortcut and event.key == pygame.K_v:
            self._paste()
            return True
        return not ui.is_covered and self._link.handle(event)

    def handle(self, event: pygame.Event) -> None:
        if event.type == pygame.MOUSEWHEEL:
            is_on_side = self._side.collidepoint(self._ui.pointer.position or (0, 0))
            (self._servers if is_on_side else self._resume).pages.scroll(-event.y)

    def forget_link(self) -> None:
        self._link.set_text("")

    def update(self) -> None:
        if self._resume.is_outdated or self._servers.is_outdated:
            self._ui.redraw()

    def draw(self, ui: Ui) -> None:
        canvas = ui.canvas
        area = page(canvas)
        is_roomy = area.height > 720
        self._draw_header(ui, area)
        top = area.top + (88 if is_roomy else 72) + _TITLE_ROOM
        height = max(352, min(480, area.bottom - top - (248 if is_roomy else 204)))
        side = self._side = Rect(area.right - _SIDE_WIDTH, top, _SIDE_WIDTH, area.bottom - top)
        main = Rect(area.left, top, side.left - area.left - (48 if is_roomy else 28), height)
        below = main.bottom + _TITLE_ROOM + (28 if is_roomy else 16)
        rest = Rect(area.left, below, main.width, area.bottom - below)
        for title, rect in (
            (_("Play against bots"), main),
            (_("Play with friends"), side),
            (pgettext("heading", "Resume"), rest),
        ):
            canvas.text(title, theme.HEADING, theme.TEXT, (rect.left, rect.top - 28))
        step = (main.width + _CARD_GAP) // len(self._games)
        for number, game in enumerate(self._games.values()):
            self._draw_game(ui, Rect(main.left + number * step, top, step - _CARD_GAP, height), game)
        host = side.move_to(height=_HOST_HEIGHT)
        self._draw_host(ui, host)
        self._draw_join(ui, side.move_to(height=side.height - host.height - _CARD_GAP, bottom=side.bottom))
        self._resume.draw(ui, rest)

    @property
    def _hosted_game(self) -> GamePlugin:
        return self._games.get(self._profile.settings.hosted_game) or next(iter(self._games.values()))

    def _hosts(self) -> dict[str, tuple[str, Link | None]]:
        """Where a table can be made, by server id: those that answer first."""
        profile, found_servers = self._profile, self._server_finder.found_servers
        hosts: dict[str, tuple[str, Link | None]] = {"": ("", None)}
        hosts |= {server: (each.lobby.name, each.link) for server, each in found_servers.items()}
        for server, link in reversed(remembered_servers(profile).items()):
            if len(hosts) < _MOST_HOSTS or server == profile.settings.hosted_on:
                hosts.setdefault(server, (profile.identities[server].name or link.address, link))
        return hosts

    def _host(self, server: Link | None) -> None:
        game = self._hosted_game
        self._navigator.open(NewTable(game.name, game.hosted_plan(self._profile), server))

    def _draw_header(self, ui: Ui, area: Rect) -> None:
        canvas, settings = ui.canvas, self._profile.settings
        canvas.icon("logo", (area.left + 24, area.top + 24), 50)
        canvas.text(TITLE, theme.DISPLAY, theme.TEXT, (area.left + 60, area.top + 12))
        canvas.text(_("Board games on your own server"), theme.BODY, theme.MUTED, (area.left + 61, area.top + 42))
        flag = f"flag-{theme.known_flag(settings.flag)}"
        name, ask = (
            settings.name or pgettext("the player, who has no name yet", "You"),
            partial(ask_for_player, self._overlays, self._profile),
        )
        you = Button(name, ask, Style.OUTLINE, flag, tip=_("Change your name and flag"), opens=True, least_width=144)
        width = min(you.width, 320)
        history = Button(
            _("History"), self._open_history, Style.OUTLINE, "history", tip=_("Replays, saved games and ratings")
        )
        row_from_right(ui, [history], area.right - 112 - width, area.top + 22)
        you.draw(ui, Rect(area.right - 104 - width, area.top, width, theme.BUTTON_HEIGHT))
        gear = Button(
            _("Settings"),
            partial(open_settings, self._overlays, self._profile, None),
            Style.OUTLINE,
            "gear",
            icon_only=True,
        )
        row_from_right(ui, [sound_button(self._profile), gear], area.right, area.top + 22)

    def _open_history(self) -> None:
        if self._profile.settings.name:
            self._navigator.show(
                HistoryScreen(self._overlays, self._profile, self._navigator, self._connector, self._games)
            )
        else:
            ask_for_player(self._overlays, self._profile, then=self._open_history)

    def _draw_game(self, ui: Ui, rect: Rect, game: GamePlugin) -> None:
        canvas = ui.canvas
        panel(ui, rect)
        longest = max(Button(_("Play {game}", game=each.title), None).width for each in self._games.values())
        is_narrow = rect.width < _NARROW_CARD or longest - 16 > rect.width - 46 - _CHOOSER_WIDTH - theme.GAP
        height = _CARD_WORDS + _SECOND_ROW * is_narrow
        words = Rect(rect.left + 1, rect.bottom - height, rect.width - 2, height)
        # The picture's lower corners are round too, so it reaches under the words.
        canvas.picture(game.picture, Rect(words.left, rect.top + 1, words.width, words.top - rect.top + 16), 15)
        canvas.fill(words.move_to(height=24), theme.PANEL)
        canvas.box(rect, None, theme.LINE, 16)  # In a small window, the picture can round onto the edge.
        words.inflate_ip(-44, 0)
        players = "–".join(map(str, sorted({game.seat_counts[0], game.seat_counts[-1]})))
        canvas.text(game.title, theme.TITLE, theme.TEXT, (words.left, words.top + 32))
        canvas.text(
            ngettext("{players} player", "{players} players", game.seat_counts[-1], players=players),
            theme.SMALL,
            theme.MUTED,
            (words.right - 44, words.top + 33),
            "right",
        )
        if coming := game.next_rules(self._profile):
            line = words.move_to(height=24, centery=words.top + 62)
            used = canvas.text(coming[0], theme.SMALL_BOLD, theme.MAIN, line.midleft, room=line.width) + 4
            if coming[1] and used < line.width // 2:
                canvas.text(
                    f"· {coming[1]}", theme.SMALL, theme.MUTED, (line.left + used, line.centery), room=line.width - used
                )
        else:
            canvas.text(game.motto(), theme.BODY, theme.MUTED, (words.left, words.top + 61), room=words.width)
        main, chooser = _split(Rect(words.left, rect.bottom - 68, words.width, theme.BUTTON_HEIGHT))
        if is_narrow:
            chooser = main.union(chooser)
            main = chooser.move(0, -_SECOND_ROW)
        Button(
            _("Play {game}", game=game.title),
            partial(game.play, self._ui, self._overlays, self._profile, self._navigator),
            Style.MAIN,
        ).draw(ui, main)
        game.opponents(self._overlays, self._profile, self._navigator, chooser).draw(ui, chooser)
        read = partial(open_manual, self._overlays, game.name, game.manual)
        rules = Button(_("How to play {game}", game=game.title), read, Style.OUTLINE, "book", icon_only=True)
        rules.draw(ui, Rect(words.right - 34, words.top + 16, 34, 34))
        if game.puzzles is not None:
            puzzles = Button(_("Puzzles"), partial(self._navigator.open_puzzles, game.name), icon="target")
            puzzles.draw(ui, Rect(0, rect.top + 14, puzzles.width, 40).move_to(right=rect.right - 14))

    def _draw_host(self, ui: Ui, rect: Rect) -> None:
        server = self._connector.own_server
        text = _("Your server is still running.") if server.was_kept else _("Open a table and share its link.")
        row = _card(ui, rect, "server", _("Host a game"), text)
        if server.was_kept:
            warning = _("Your guests' games then wait until you press Resume.")
            stop = partial(self._overlays.confirm, _("Stop your server?"), warning, _("Stop it"), server.dismiss)
            button = Button(pgettext("the server", "Stop"), stop, Style.OUTLINE, least_width=68)
            button.draw(ui, Rect(row.right - button.width, rect.top + 14, button.width, 34))
        overlays, change, hosts = self._overlays, self._profile.change_settings, self._hosts()
        wish, game = self._profile.settings.hosted_on, self._hosted_game
        where = wish if wish in hosts else ""
        games = [Item(g.title, partial(change, hosted_game=g.name), is_checked=g is game) for g in self._games.values()]
        width = max(128, min(Button(game.title, None, opens=True).width, row.width // 2))
        overlays.draw_chooser(ui, row.move_to(size=(width, 40)), game.title, games, tip=_("The game to host"))
        servers = [
            Item(
                _("On {server}", server=shortened(name, 30)) + f" · {link.host}" if link else _("On this computer"),
                partial(change, hosted_on=key),
                is_checked=key == where,
            )
            for key, (name, link) in hosts.items()
        ]
        place = row.move_to(size=(row.width - width - theme.GAP, 40), right=row.right)
        label = _("On {server}", server=hosts[where][0]) if where else _("On this computer")
        overlays.draw_chooser(ui, place, label, servers, tip=_("Any server that you have played on"))
        Button(_("Host a game"), partial(self._host, hosts[where][1]), icon="plus").draw(ui, row.move(0, 48))

    def _draw_join(self, ui: Ui, rect: Rect) -> None:
        row = _card(ui, rect, "link", pgettext("heading", "Join"), _("Got a link from a friend?"))
        has_text = bool(self._link.text.strip())
        button = Button(_("Join"), self._join, keys=ENTER) if has_text else Button(_("Paste"), self._paste)
        width = max(84, button.width)
        self._link.draw(ui, row.move_to(width=row.width - width - 12))
        button.draw(ui, row.move_to(width=width, right=row.right))
        self._servers.draw(ui, Rect(row.left, row.bottom + 52, row.width, rect.bottom - row.bottom - 72))

    def _paste(self) -> None:
        # A key is a secret, so it never shows in the field.
        if KEY_PREFIX in (text := clipboard.read()).lower():
            offer_to_move_in(self._overlays, self._profile, self._server_finder, text)
            return
        if game := next((game for game in self._games.values() if game.looks_like_moves(text)), None):
            self._navigator.replay(of_moves(game.name, text))
            return
        self._link.paste()
        with suppress(BadLink):  # Of a whole invitation, only its link.
            link = parse_link(text)
            self._link.set_text(str(link) if link.server else link.web)
        if not self._link.text.strip():
            self._overlays.notify(_("There is nothing to paste. Copy your friend's link first."), theme.LOSS)

    def _join(self) -> None:
        try:
            self._navigator.open(parse_link(self._link.text))
        except BadLink as mistake:
            self._overlays.tell(_("That link does not work"), str(mistake))
        self._link.select_all()


def _split(row: Rect) -> tuple[Rect, Rect]:
    chooser = Rect(row.right - _CHOOSER_WIDTH, row.top, _CHOOSER_WIDTH, row.height)
    return row.move_to(width=chooser.left - row.left - theme.GAP), chooser


def _card(ui: Ui, rect: Rect, icon: str, title: str, text: str) -> Rect:
    """Returns the first row for its controls."""
    panel(ui, rect)
    tile = Rect(rect.left + 24, rect.top + 24, 48, 48)
    ui.canvas.box(tile, theme.BUTTON, radius=12)
    ui.canvas.icon(icon, tile.center, 24)
    ui.canvas.text(title, theme.SUBHEADING, theme.TEXT, (tile.right + 16, tile.top + 12))
    ui.canvas.text(text, theme.BODY, theme.MUTED, (tile.right + 16, tile.top + 37), room=rect.right - tile.right - 28)
    return Rect(tile.left, tile.bottom + 16, rect.width - 48, theme.BUTTON_HEIGHT)
