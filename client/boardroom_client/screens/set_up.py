"""A table before its game: seats, the link, options, Start."""

from functools import partial

from pygame import Rect

from boardroom_client.screens import invitation
from boardroom_client.screens.player_dialog import PlayerDialog
from boardroom_client.screens.screen import GameFace, Screen, Shell, page
from boardroom_client.screens.words import PACES, listed, shortened
from boardroom_client.table import Table
from boardroom_client.ui import theme
from boardroom_client.ui.controls import Ui
from boardroom_client.ui.overlays import Item
from boardroom_client.ui.widgets import ENTER, ESCAPE, Button, Style, Tick, Widget, panel, row_from_right
from boardroom_protocol import requests
from boardroom_protocol.seats import BOT_SEATS, DEFAULT_LEVEL, Control, Seat, SeatKind

_SIDE_WIDTH = 440
_WIDEST = 1184
_HIGHEST = 700
_HEADER, _FOOTER = 72, 64


class SetUpScreen(Screen):
    def __init__(self, shell: Shell, table: Table, game: GameFace) -> None:
        self._shell = shell
        self._table = table
        self._game = game
        self._kinds: dict[SeatKind, tuple[str, str]] = {"me": ("Me", "person"), "open": ("Open", "link")}
        self._kinds |= {kind: (label, "chip") for kind, label in game.bots.items()}
        self._addresses = shell.own_server.guest_addresses()

    def draw(self, ui: Ui) -> None:
        whole = page(ui.canvas)
        height = min(whole.height, _HIGHEST) if self._game.switches else invitation.HEIGHT + _HEADER + _FOOTER
        area = Rect(0, 0, min(whole.width, _WIDEST), height).move_to(center=whole.center)
        back = Button("Back", self._shell.go_home, Style.OUTLINE, "back", keys=ESCAPE, icon_only=True)
        back.draw(ui, Rect(area.left, area.top + 2, 44, 44))
        ui.canvas.text(f"A table for {self._game.title}", theme.TITLE, theme.TEXT, (area.left + 60, area.top + 12))
        ui.canvas.text(self._game.motto, theme.BODY, theme.MUTED, (area.left + 61, area.top + 40))
        body = Rect(area.left, area.top + _HEADER, area.width, area.height - _HEADER - _FOOTER)
        side = Rect(body.right - _SIDE_WIDTH, body.top, _SIDE_WIDTH, body.height)
        self._draw_seats(ui, body.move_to(width=body.width - side.width - 20))
        invitation.draw_invitation(
            ui, side.move_to(height=invitation.HEIGHT), self._shell, self._table, self._addresses
        )
        below = side.top + invitation.HEIGHT + 20
        rest = Rect(side.left, below, side.width, side.bottom - below)
        if self._game.switches:
            self._draw_options(ui, rest)
        self._draw_footer(ui, Rect(area.left, area.bottom - 44, area.width, 44))

    def _draw_seats(self, ui: Ui, rect: Rect) -> None:
        seats, most = self._table.snapshot.seats, self._game.seat_counts[-1]
        panel(ui, rect)
        ui.canvas.text("Seats", theme.SUBHEADING, theme.TEXT, (rect.left + 24, rect.top + 34))
        ui.canvas.text(f"{len(seats)} players", theme.SMALL, theme.MUTED, (rect.right - 24, rect.top + 35), "right")
        step = (rect.height - 76) // most
        rows = [Rect(rect.left + 24, rect.top + 60 + n * step, rect.width - 48, step - 8) for n in range(most)]
        for number, (seat, row) in enumerate(zip(seats, rows, strict=False)):
            self._draw_seat(ui, row, number, seat)
        if self._table.is_creator and len(seats) < most:
            add = partial(self._set_seat, len(seats), "open" if self._table.is_shared else BOT_SEATS[DEFAULT_LEVEL])
            Button("Add a seat", add, Style.OUTLINE, "plus").draw(ui, rows[len(seats)])

    def _draw_seat(self, ui: Ui, row: Rect, number: int, seat: Seat) -> None:
        canvas, table, kind = ui.canvas, self._table, self._table.kind_of(seat)
        canvas.box(row, theme.ROW, radius=12)
        mark = (row.left + 34, row.centery)
        if seat.flag:
            canvas.flag(seat.flag, mark, 40)
        else:
            canvas.icon("hourglass" if kind == "open" else "chip", mark, 24, theme.MUTED)
        name, detail = self._describe(seat)
        detail = " · ".join((detail, *self._game.seat_notes[number : number + 1]))
        colour = theme.MUTED if seat.control == Control.OPEN else theme.TEXT
        canvas.text(name, theme.NAME, colour, (row.left + 68, row.centery - 10), room=row.width - 296)
        canvas.text(detail, theme.SMALL, theme.MUTED, (row.left + 68, row.centery + 12))
        is_guest = seat.is_persons and seat.player != table.player
        if is_guest and not (table.is_creator and seat.control == Control.ABSENT):
            word, colour = ("Away", theme.WARN) if seat.control == Control.ABSENT else ("Here", theme.GOOD)
            canvas.badge(word, colour + "33", colour, (row.right - 20, row.centery), "right")
        elif table.is_creator:
            chooser = Rect(0, row.centery - 22, 152, 44)
            chooser.right = row.right - (60 if len(self._game.seat_counts) > 1 else 12)
            items = [
                Item(label, partial(self._set_seat, number, other), icon, other == kind and not is_guest)
                for other, (label, icon) in self._kinds.items()
            ]
            label, icon = ("Away", "hourglass") if is_guest else self._kinds.get(kind, ("Bot", "chip"))
            choose = partial(self._shell.overlays.open_menu, chooser, items)
            Button(label, choose, Style.OUTLINE, icon, opens=True).draw(ui, chooser)
            if len(table.snapshot.seats) > self._game.seat_counts[0]:
                remove = partial(table.request, requests.RemoveSeat, number)
                button = Button("Remove this seat", remove, Style.BARE, "close", icon_only=True)
                button.draw(ui, Rect(chooser.right + 6, chooser.top, 44, 44))

    def _describe(self, seat: Seat) -> tuple[str, str]:
        if seat.control == Control.OPEN:
            return "Open seat", "For a friend with the link, or else a bot"
        if not seat.is_persons:
            return "Bot", "Played by the server"
        if seat.player == self._table.player:
            wish, own = self._shell.profile.settings.flag, self._table.snapshot.you
            flags = [other.flag for other in self._table.snapshot.seats]
            is_taken = wish in flags and flags.index(wish) not in own
            return seat.name, "At this screen · your usual flag was taken" if is_taken else "At this screen"
        return seat.name, "The host" if seat.player == self._table.snapshot.creator else "Joined by link"

    def _set_seat(self, number: int, kind: SeatKind) -> None:
        table = self._table
        if kind == "open" and not table.is_shared:
            table.let_guests_in()
        if kind != "me" or table.snapshot.you in ((), (number,)):
            table.request(requests.SetSeat, number, kind)
            return
        name = table.snapshot.seats[number].name if number in table.snapshot.you else f"Player {number + 1}"
        self._shell.overlays.dialog = PlayerDialog(
            self._shell.overlays,
            "Who else plays at this screen?",
            name,
            None,
            lambda name, _: table.request(requests.SetSeat, number, kind, name),
        )

    def _draw_options(self, ui: Ui, rect: Rect) -> None:
        canvas, table = ui.canvas, self._table
        panel(ui, rect)
        inner = rect.inflate(-48, -48)
        canvas.text("For everyone", theme.SUBHEADING, theme.TEXT, (inner.left, inner.top + 10))
        for number, switch in enumerate(self._game.switches):
            top, is_on = inner.top + 38 + number * 60, table.snapshot.options.get(switch.option) is True
            change = partial(table.request, requests.SetOptions, {switch.option: not is_on})
            Tick(switch.label, is_on, change if table.is_creator else None).draw(
                ui, Rect(inner.left, top, inner.width, 28)
            )
            canvas.text(switch.meaning, theme.SMALL, theme.MUTED, (inner.left + 30, top + 36))
        chooser = Rect(inner.right - 132, inner.bottom - 44, 132, 44)
        canvas.text("How fast the bots play", theme.BODY, theme.TEXT, (inner.left, chooser.centery))
        now = table.snapshot.pace
        items = [
            Item(label, partial(table.request, requests.SetPace, pace), is_checked=pace == now)
            for pace, label in PACES.items()
        ]
        choose = partial(self._shell.overlays.open_menu, chooser, items) if table.is_creator else None
        Button(now.capitalize(), choose, Style.OUTLINE, opens=True).draw(ui, chooser)

    def _draw_footer(self, ui: Ui, rect: Rect) -> None:
        table, seats = self._table, self._table.snapshot.seats
        still_open = sum(seat.control == Control.OPEN for seat in seats)
        buttons: list[Widget] = []
        if table.is_creator:
            text = f"Bots will take the {still_open} seats still open." if still_open else "Every seat is filled."
            if still_open == 1:
                text = "A bot will take the seat that is still open."
            if away := [shortened(seat.name) for seat in seats if seat.control == Control.ABSENT]:
                text = f"The game would wait for {listed(away)}. You can give a seat whose player is away to a bot."
            buttons = [Button("Start the game", self._start, Style.MAIN, keys=ENTER, least_width=220)]
        else:
            host = next((seat.name for seat in seats if seat.player == table.snapshot.creator), "the host")
            seated = "You have a seat." if table.snapshot.you else "Every seat is taken, so you will watch."
            text = f"{seated} Waiting for {host} to start the game."
        right = row_from_right(ui, buttons, rect.right, rect.centery)
        ui.canvas.text(text, theme.BODY, theme.MUTED, (rect.left + 4, rect.centery), room=right - rect.left - 20)

    def _start(self) -> None:
        self._shell.profile.remember_plan(self._game.name, self._table.plan)
        self._table.request(requests.Start)
