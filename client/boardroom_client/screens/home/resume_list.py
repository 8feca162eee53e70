"""The home screen's list of unfinished games."""

from datetime import date
from functools import partial

from pygame import Rect

from boardroom_client.profile.profile import Profile, SavedTable
from boardroom_client.screens.game_plugin import GameCatalogue
from boardroom_client.screens.screen import Navigator
from boardroom_client.screens.table_text import company, map_and_rules
from boardroom_client.session.current_table import destination_of
from boardroom_client.session.destinations import Destination
from boardroom_client.session.server_finder import ServerFinder
from boardroom_client.ui import theme
from boardroom_client.ui.controls import Ui
from boardroom_client.ui.overlays import Overlays
from boardroom_client.ui.paging import Pages
from boardroom_client.ui.widgets import Button, Style, panel, row_from_right
from boardroom_protocol.formats import sentences
from boardroom_protocol.links import BadLink, Link
from boardroom_protocol.text import readable
from boardroom_protocol.words import _, ngettext

_LOWEST_ROW = 70
_HIGHEST_ROW = 88
_LEAST_FOR_RULES = 40


class ResumeList:
    def __init__(
        self,
        overlays: Overlays,
        profile: Profile,
        navigator: Navigator,
        server_finder: ServerFinder,
        games: GameCatalogue,
    ) -> None:
        self._overlays, self._profile, self._navigator, self._server_finder, self._games = (
            overlays,
            profile,
            navigator,
            server_finder,
            games,
        )
        self.pages = Pages()
        self._drawn: tuple[SavedTable, ...] = ()

    @property
    def is_outdated(self) -> bool:
        return self._drawn != self._profile.tables

    def draw(self, ui: Ui, room: Rect) -> None:
        self._drawn = self._profile.tables
        tables = [(saved, there) for saved in self._drawn if (there := _usable(self._games, saved))]
        fit = max(1, room.height // _LOWEST_ROW)
        if not tables:
            rect = room.move_to(height=min(room.height, 2 * _HIGHEST_ROW))
            ui.canvas.box(rect, None, theme.BUTTON, 16)
            text = _("Every move is saved as it is made. Games that you leave unfinished wait for you here.")
            ui.canvas.text(text, theme.BODY, theme.MUTED, rect.center, "centre", rect.width - 24)
            return
        shown = self.pages.draw(ui, room, tables, fit)
        height = min(_HIGHEST_ROW, room.height // fit)
        panel(ui, room.move_to(height=height * len(shown)))
        for number, (saved, there) in enumerate(shown):
            row = Rect(room.left + 20, room.top + number * height, room.width - 40, height)
            if number:
                ui.canvas.fill(row.move_to(height=1), theme.LINE)
            self._draw_row(ui, row, saved, there)

    def _draw_row(self, ui: Ui, row: Rect, saved: SavedTable, there: Destination) -> None:
        canvas, game = ui.canvas, self._games[saved.game]
        side = min(56, row.height - 20)
        canvas.picture(game.picture, Rect(row.left, row.centery - side // 2, side, side), 10)
        resume = Button(_("Resume"), partial(self._navigator.open, there), least_width=112)
        remove = Button(_("Remove from the list"), partial(self._remove, saved), Style.BARE, "close", icon_only=True)
        right = row_from_right(ui, [resume, remove], row.right + 4, row.centery) - 12
        if saved.your_turn:
            right -= canvas.badge(_("Your turn"), theme.GOOD + "33", theme.GOOD, (right, row.centery), "right")
        else:
            when = _saved_when(saved.seen)
            right -= round(canvas.text(when, theme.SMALL, theme.MUTED, (right, row.centery), "right"))
        left = row.left + side + 18
        names = [game.name_of(seat) for seat in saved.other_seats] or saved.others
        server = self._profile.identities.get(saved.server)
        place = ((server and server.name) or there.address) if isinstance(there, Link) else None
        stage = readable(saved.stage, saved.progress) if saved.stage else saved.progress
        room, top = right - left - 12, row.centery - 11
        used = canvas.text(f"{game.title} · {stage}", theme.NAME, theme.TEXT, (left, top), room=room) + 12
        if saved.description and room - used > _LEAST_FOR_RULES:
            canvas.text(
                map_and_rules(saved.description), theme.SMALL, theme.TEXT, (left + used, top + 1), room=room - used
            )
        detail = company(names[: saved.mates], names[saved.mates :], place)
        canvas.text(detail, theme.SMALL, theme.MUTED, (left, row.centery + 13), room=room)

    def _remove(self, saved: SavedTable) -> None:
        def forget() -> None:
            self._profile.forget_table(saved.table, saved.server)
            self._server_finder.refresh()

        text = _("The game leaves your Resume list. Only its link can bring you back to it.")
        if saved.link is None:
            text = _("The game leaves your Resume list, and this window will not be able to open it again.")
        text = sentences(text, _("If it is rated and nobody finishes it, that counts as a loss."))
        self._overlays.confirm(_("Remove this game?"), text, _("Remove"), forget)


def _usable(games: GameCatalogue, saved: SavedTable) -> Destination | None:
    try:
        return destination_of(saved) if saved.game in games else None
    except BadLink:
        return None


def _saved_when(seen: float) -> str:
    days = (date.today() - date.fromtimestamp(seen)).days
    return (
        _("Saved today")
        if days <= 0
        else _("Saved yesterday")
        if days == 1
        else ngettext("Saved {count} day ago", "Saved {count} days ago", days)
    )
