"""The player's record on one server: for each game, the rating over time and the wins by level."""

from collections.abc import Callable, Sequence
from functools import partial

from pygame import Rect

from boardroom_client.net.connection import Connection, new_id
from boardroom_client.phrases import level_name
from boardroom_client.screens.game_plugin import GameCatalogue
from boardroom_client.screens.history.game_list import KnownServer
from boardroom_client.screens.history.rating_graph import draw_rating_graph
from boardroom_client.screens.history.rows import draw_nothing
from boardroom_client.session.server_requests import given
from boardroom_client.ui import theme
from boardroom_client.ui.canvas import paragraph_height
from boardroom_client.ui.controls import Ui
from boardroom_client.ui.overlays import Item, Overlays
from boardroom_client.ui.paging import Pages
from boardroom_client.ui.widgets import panel
from boardroom_protocol.formats import number
from boardroom_protocol.player_record import PEOPLE, GameRecord, Results
from boardroom_protocol.requests import GetRecord
from boardroom_protocol.words import _, ngettext, pgettext

_CARDS, _GAP, _HIGHEST_CARD = 2, 16, 600
_HEAD, _ROW, _FOOT = 80, 30, 38
_NAME, _COLUMN = 116, 62


class RecordPage:
    """Until the player chooses a server it shows the `usual` one, which may change as the servers answer."""

    def __init__(
        self,
        overlays: Overlays,
        games: GameCatalogue,
        known_servers: list[KnownServer],
        usual: Callable[[], KnownServer],
    ) -> None:
        self._overlays, self._games, self._known_servers = overlays, games, known_servers
        self.pages = Pages()
        self._usual = usual
        self._chosen: KnownServer | None = None
        self._asked: KnownServer | None = None
        self._records: dict[KnownServer, tuple[GameRecord, ...] | str] = {}

    def refresh(self) -> None:
        async def ask(connection: Connection) -> tuple[GameRecord, ...]:
            record = given((await connection.request(GetRecord(new_id()))).record)
            return tuple(each for each in record if each.game in self._games)

        known = self._asked = self._chosen or self._usual()
        keep = partial(self._records.__setitem__, known)
        known.server_requests.run(ask, keep, keep)

    def draw(self, ui: Ui, room: Rect) -> None:
        chosen = self._chosen or self._usual()
        if chosen is not self._asked:
            self.refresh()
        servers = [Item(each.place, partial(self._choose, each), None, each is chosen) for each in self._known_servers]
        self._overlays.draw_chooser(ui, Rect(room.left, room.top - 48, 280, 40), chosen.place, servers)
        records = self._records.get(chosen)
        if not isinstance(records, tuple):
            draw_nothing(
                ui, room, _("Asking the server…") if records is None else _("No record just now"), records or ""
            )
            return
        note = _(
            "A game goes under People if a person or their program was among your rivals, and otherwise under the "
            "strongest bot among them. Only first place is a win, and only games that counted for your rating are here."
        )
        height = min(_HIGHEST_CARD, room.height - paragraph_height(note, theme.SMALL, room.width - 8) - 12)
        width = (room.width - _GAP * (_CARDS - 1)) // _CARDS
        for place, record in enumerate(self.pages.draw(ui, room, records, _CARDS)):
            self._draw_card(ui, Rect(room.left + place * (width + _GAP), room.top, width, height), record)
        ui.canvas.paragraph(note, theme.SMALL, theme.MUTED, (room.left + 4, room.top + height + 12), room.width - 8)

    def _choose(self, known: KnownServer) -> None:
        self._chosen, self.pages = known, Pages()
        self.refresh()

    def _draw_card(self, ui: Ui, card: Rect, record: GameRecord) -> None:
        canvas, game, inner = ui.canvas, self._games[record.game], card.inflate(-40, 0)
        panel(ui, card)
        canvas.picture(game.picture, Rect(inner.left, card.top + 16, 48, 48), 10)
        canvas.text(game.title, theme.SUBHEADING, theme.TEXT, (inner.left + 62, card.top + 29), room=inner.width - 160)
        canvas.text(_about(record), theme.SMALL, theme.MUTED, (inner.left + 62, card.top + 52), room=inner.width - 160)
        if record.rating is not None:
            if record.provisional:
                tip = _("The question mark goes when enough games have settled your rating.")
                ui.place("", Rect(inner.right - 96, card.top + 20, 96, 40), tip=tip)
            used = canvas.text(
                "?" * record.provisional, theme.SUBHEADING, theme.MUTED, (inner.right, card.top + 40), "right"
            )
            canvas.text(str(record.rating), theme.TITLE, theme.MAIN, (inner.right - used, card.top + 40), "right")
        table = inner.move_to(height=_ROW * (len(record.results) + 1), bottom=card.bottom - _FOOT)
        graph = Rect(inner.left, card.top + _HEAD, inner.width, table.top - card.top - _HEAD - 12)
        if record.ratings:
            draw_rating_graph(ui, graph, record.ratings, record.bots)
        else:
            canvas.box(graph, None, theme.BUTTON, 12)
            words = _("Your next rated game begins the graph.")
            canvas.text(words, theme.BODY, theme.MUTED, graph.center, "centre", graph.width - 24)
        _draw_results(ui, table, record.results)
        if uncounted := sum(results.uncounted for results in record.results):
            words = ngettext(
                "{count} more game did not count, as after a hint or a take-back.",
                "{count} more games did not count, as after a hint or a take-back.",
                uncounted,
            )
            canvas.text(words, theme.HINT, theme.MUTED, (inner.left, card.bottom - 22), room=inner.width)


def _about(record: GameRecord) -> str:
    if not record.ratings:
        return _("No rating yet") if record.rating is None else ""
    # The rating that everybody starts with is nobody's high.
    highest = max((point.rating for point in record.ratings if point.games), default=record.rating)
    games = record.ratings[-1].games
    return ngettext(
        "{count} rated game, with a high of {rating}",
        "{count} rated games, with a high of {rating}",
        games,
        rating=highest,
    )


def _draw_results(ui: Ui, table: Rect, rows: Sequence[Results]) -> None:
    canvas, colours = ui.canvas, (theme.GOOD, theme.MUTED, theme.LOSS)
    columns = [table.right - _COLUMN * place for place in (2, 1, 0)]
    canvas.text(pgettext("record", "AGAINST"), theme.CAPITALS, theme.MUTED, (table.left, table.top + _ROW // 2))
    headings = (pgettext("record", "WON"), pgettext("record", "DRAWN"), pgettext("record", "LOST"))
    for heading, x in zip(headings, columns, strict=True):
        canvas.text(heading, theme.CAPITALS, theme.MUTED, (x, table.top + _ROW // 2), "right", _COLUMN - 2)
    for place, results in enumerate(rows, start=1):
        row, counts = table.move(0, place * _ROW).move_to(height=_ROW), (results.won, results.drawn, results.lost)
        canvas.fill(row.move_to(height=1), theme.LINE)
        is_people = results.level == PEOPLE
        name, icon = (_("People"), "people") if is_people else (level_name(results.level), "chip")
        canvas.icon(icon, (row.left + 8, row.centery), 16, theme.FAINT)
        canvas.text(
            name, theme.BODY, theme.TEXT if any(counts) else theme.MUTED, (row.left + 24, row.centery), room=_NAME - 30
        )
        bar = Rect(row.left + _NAME, row.centery - 4, columns[0] - _COLUMN + 8 - row.left - _NAME, 8)
        canvas.fill(bar, theme.WINDOW)
        done, total = 0, max(1, sum(counts))
        for count, colour, x in zip(counts, colours, columns, strict=True):
            begin, end = (bar.width * part // total for part in (done, done + count))
            canvas.fill(Rect(bar.left + begin, bar.top, end - begin, bar.height), colour)
            canvas.text(number(count), theme.BODY, theme.TEXT if count else theme.FAINT, (x, row.centery), "right")
            done += count
