"""The finished games, the latest first."""

from dataclasses import dataclass, replace
from functools import partial

from pygame import Rect

from boardroom_client.net.connection import Connection, new_id
from boardroom_client.phrases import listed, moment, shortened
from boardroom_client.screens.game_plugin import GameCatalogue
from boardroom_client.screens.history.rows import draw_nothing, rows
from boardroom_client.screens.history.sources import of_table
from boardroom_client.screens.history.unrated import why_unrated
from boardroom_client.screens.screen import Navigator
from boardroom_client.screens.table_text import company, labels, map_and_rules
from boardroom_client.session.destinations import OwnTable
from boardroom_client.session.server_requests import ServerRequests, given
from boardroom_client.session.teams import allied_seats
from boardroom_client.ui import theme
from boardroom_client.ui.controls import Ui
from boardroom_client.ui.paging import Pages
from boardroom_client.ui.widgets import Button, Style, Widget, row_from_right
from boardroom_protocol.answers import Listing
from boardroom_protocol.links import ID_PATTERN
from boardroom_protocol.past import RatingChange
from boardroom_protocol.requests import ListTables
from boardroom_protocol.seats import Status
from boardroom_protocol.text import readable
from boardroom_protocol.words import Text, _, pgettext

_ROW = 72
_MOST_A_SERVER = 5000


@dataclass(frozen=True)
class KnownServer:
    """This computer's own has no name."""

    name: str | None
    server_requests: ServerRequests

    @property
    def place(self) -> str:
        return _("On this computer") if self.name is None else _("On {server}", server=shortened(self.name, 30))


class GameList:
    def __init__(self, navigator: Navigator, games: GameCatalogue, known_servers: list[KnownServer]) -> None:
        self._navigator, self._games, self._known_servers = navigator, games, known_servers
        self.pages = Pages()
        self._listings: list[tuple[Listing, KnownServer]] = []
        self._awaited: set[KnownServer] = set()
        self._silent: set[KnownServer] = set()
        self.refresh()

    @property
    def latest_server(self) -> KnownServer | None:
        """That of the game which ended last."""
        return self._listings[0][1] if self._listings else None

    def refresh(self) -> None:
        for known in set(self._known_servers) - self._awaited:
            self._awaited.add(known)
            known.server_requests.run(
                partial(_finished_tables, self._games), partial(self._take, known), partial(self._miss, known)
            )

    def draw(self, ui: Ui, room: Rect) -> None:
        used = ui.canvas.text(_("Finished games"), theme.HEADING, theme.TEXT, (room.left, room.top - 26))
        if self._silent:
            # Translators: One of the {servers} in "No answer from {servers}".
            names = listed(sorted(shortened(known.name or _("this computer"), 24) for known in self._silent))
            words = _("No answer from {servers}", servers=names)
            ui.canvas.text(words, theme.SMALL, theme.WARN, (room.left + used + 24, room.top - 24), room=520)
        if not self._listings:
            advice = _("Games that are still running wait under Resume, on the home screen.")
            draw_nothing(
                ui, room, *([_("Asking your servers…")] if self._awaited else [_("No finished game yet"), advice])
            )
            return
        for row, (listing, known) in rows(ui, room, self.pages, self._listings, _ROW):
            self._draw_row(ui, row, listing, known)

    def _take(self, known: KnownServer, listings: list[Listing]) -> None:
        self._awaited.discard(known)
        self._silent.discard(known)
        # One's own server may also be remembered under its address.
        games = {listing.table: (listing, known) for listing in listings}
        games |= {
            each.table: (each, at)
            for each, at in self._listings
            if at is not known and at.server_requests.server is None
        }
        games = {each.table: (each, at) for each, at in self._listings if at is not known} | games
        self._listings = sorted(games.values(), key=lambda pair: -pair[0].changed)

    def _miss(self, known: KnownServer, cause: str) -> None:
        self._awaited.discard(known)
        self._silent.add(known)

    def _draw_row(self, ui: Ui, row: Rect, listing: Listing, known: KnownServer) -> None:
        canvas, game, server = ui.canvas, self._games[listing.game], known.server_requests.server
        canvas.picture(game.picture, Rect(row.left, row.centery - 26, 52, 52), 10)
        there = OwnTable(listing.table, shared=False) if server is None else replace(server, table=listing.table)
        review = of_table(server, listing.table, reviews=True)
        buttons: list[Widget] = [
            Button(_("Results"), partial(self._navigator.open, there), Style.OUTLINE, tip=_("Go back to the table")),
            Button(pgettext("button", "Review"), partial(self._navigator.replay, review), Style.OUTLINE, "magnifier"),
            Button(
                pgettext("button", "Replay"),
                partial(self._navigator.replay, of_table(server, listing.table, seq=0)),
                icon="play",
            ),
        ]
        right = row_from_right(ui, buttons, row.right, row.centery) - 16
        dated = right - canvas.text(
            moment(listing.changed), theme.SMALL, theme.MUTED, (right, row.centery + 13), "right"
        )
        own = [number for number, seat in enumerate(listing.seats) if seat.player == known.server_requests.player]
        allied = allied_seats(listing.seats, listing.teams, known.server_requests.player)
        names = {n: self._games.name_of(listing.game, seat) for n, seat in enumerate(listing.seats) if n not in own}
        left = row.left + 70
        title = f"{game.title} · {readable(Text(listing.stage_key, listing.stage_args), listing.stage)}"
        used = canvas.text(title, theme.NAME, theme.TEXT, (left, row.centery - 11), room=280)
        word, colour = _outcome(self._games, listing, own)
        used += canvas.badge(word, colour + "33", colour, (left + used + 12, row.centery - 11))
        if listing.rating is not None:
            used += _draw_rating(ui, (left + used + 22, row.centery - 11), listing.rating) + 10
        words, why = _remark(listing, own)
        remark = Rect(left + used + 22, row.centery - 23, 0, 24)
        if words and (room := right - remark.left - 22) > 0:
            remark.width = round(canvas.text(words, theme.SMALL, theme.MUTED, remark.midleft, room=room)) + 22
            if why:
                ring = Rect(0, 0, 16, 16).move_to(midright=remark.midright)
                canvas.box(ring, None, theme.MUTED, 8)
                canvas.text("?", theme.BADGE, theme.MUTED, ring.center, "centre")
                ui.place(words, remark, tip=why)
        mates, rivals = ([name for n, name in names.items() if (n in allied) == side] for side in (True, False))
        details = labels(map_and_rules(listing.description), company(mates, rivals, known.name))
        canvas.text(details, theme.SMALL, theme.MUTED, (left, row.centery + 13), room=dated - left - 16)


async def _finished_tables(games: GameCatalogue, connection: Connection) -> list[Listing]:
    found: list[Listing] = []
    while len(found) < _MOST_A_SERVER:
        page = given((await connection.request(ListTables(new_id(), True, len(found)))).tables)
        if not page:
            break
        found += page
    shown = (each for each in found if each.status == Status.FINISHED and each.game in games)
    return [each for each in shown if ID_PATTERN.fullmatch(each.table) and 0 <= each.changed < 1e10]


def _outcome(games: GameCatalogue, listing: Listing, own: list[int]) -> tuple[str, str]:
    winners = [seat for seat in listing.winners if 0 <= seat < len(listing.seats)]
    if len(own) == 1 and own[0] not in winners:
        return _place(listing, own[0]) or pgettext("result", "Lost"), theme.LOSS
    if listing.draw or not winners:
        return pgettext("result", "Draw"), theme.MUTED
    if len(own) == 1:
        return pgettext("result", "Won"), theme.GOOD
    if winners[0] < len(listing.teams):
        return _("Team {number} won", number=listing.teams[winners[0]]), theme.MUTED
    return _("{name} won", name=shortened(games.name_of(listing.game, listing.seats[winners[0]]))), theme.MUTED


def _place(listing: Listing, seat: int) -> str:
    """Among the teams, if there are any. With only two sides, Lost says it all."""
    sides = listing.teams or range(len(listing.seats))
    if not len(sides) == len(listing.places) == len(listing.seats) or len(set(sides)) <= 2:
        return ""
    ahead = {side for side, place in zip(sides, listing.places, strict=True) if place < listing.places[seat]}
    if sides[seat] in ahead:  # They resigned, and their team did better.
        return ""
    return _("Place {place} of {count}", place=len(ahead) + 1, count=len(set(sides)))


def _draw_rating(ui: Ui, at: tuple[float, float], change: RatingChange) -> float:
    gain = change.after - change.before
    signed = f"{gain:+}".replace("-", "−")
    words = _("Rating {rating} ({gain})", rating=change.after, gain=signed)
    return ui.canvas.text(words, theme.SMALL_BOLD, theme.GOOD if gain > 0 else theme.LOSS if gain else theme.MUTED, at)


def _remark(listing: Listing, own: list[int]) -> tuple[str, str]:
    """What was unusual about the game, and why."""
    if not own:
        return _("no seat at the end"), _("The host removed you from the table, or you hosted it without playing.")
    if listing.unrated is None:
        return "", ""
    return _("no points to gain") if listing.loss_counts else _("not rated"), why_unrated(listing.unrated)
