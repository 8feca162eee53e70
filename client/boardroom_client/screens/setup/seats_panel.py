"""The seats of a table that has not started."""

from functools import partial

from pygame import Rect

from boardroom_client.phrases import level_name, shortened
from boardroom_client.profile.profile import Profile
from boardroom_client.screens.dialogs.player_dialog import PlayerDialog
from boardroom_client.screens.game_plugin import GamePlugin
from boardroom_client.screens.setup.flag_chooser import draw_flag_button
from boardroom_client.screens.table.people import confirm_removal, people_button
from boardroom_client.screens.table_text import team_name
from boardroom_client.session.table_session import TableSession
from boardroom_client.ui import theme
from boardroom_client.ui.canvas import badge_width
from boardroom_client.ui.controls import Ui
from boardroom_client.ui.overlays import Item, Overlays
from boardroom_client.ui.text import rendering
from boardroom_client.ui.widgets import Button, Style, panel
from boardroom_protocol import requests
from boardroom_protocol.seats import BOT_SEATS, DEFAULT_LEVEL, Control, Seat, SeatKind
from boardroom_protocol.words import _, pgettext

_USUAL_ROWS, _ROOMY_STEP = 6, 64
_TEAM_COLOURS = ("#86BFF8", "#F4C04E", "#7FDDB0", "#FF9884", "#B9A6FF", "#F1ECE0", "#C6F08C", "#F0A0E0")


class SeatsPanel:
    def __init__(self, overlays: Overlays, profile: Profile, table: TableSession, game: GamePlugin) -> None:
        self._overlays, self._profile = overlays, profile
        self._table = table
        self._game = game

    @property
    def _kinds(self) -> dict[SeatKind, tuple[str, str]]:
        kinds: dict[SeatKind, tuple[str, str]] = {
            "me": (pgettext("seat", "Me"), "person"),
            "open": (pgettext("seat", "Open"), "link"),
        }
        return kinds | {kind: (level_name(level), "chip") for level, kind in BOT_SEATS.items()}

    @property
    def _may_recount(self) -> bool:
        return self._table.is_creator and not self._table.snapshot.chance.inherited

    def draw(self, ui: Ui, rect: Rect) -> None:
        seats, most = self._table.snapshot.seats, self._game.seat_counts[-1]
        panel(ui, rect)
        ui.canvas.text(_("Seats"), theme.SUBHEADING, theme.TEXT, (rect.left + 20, rect.top + 32))
        if self._table.is_shared:
            people = people_button(self._overlays, self._profile, self._table)
            people.draw(ui, Rect(rect.right - 20 - people.width, rect.top + 14, people.width, 36))
        step = (rect.height - 68) // min(most, max(_USUAL_ROWS, len(seats) + self._may_recount))
        gap = 8 if step >= _ROOMY_STEP else 4
        rows = [Rect(rect.left + 20, rect.top + 60 + n * step, rect.width - 40, step - gap) for n in range(most)]
        for number, (seat, row) in enumerate(zip(seats, rows, strict=False)):
            self._draw_seat(ui, row, number, seat)
        if self._may_recount and len(seats) < most:
            add = partial(self._set_seat, len(seats), "open" if self._table.is_shared else BOT_SEATS[DEFAULT_LEVEL])
            Button(_("Add a seat"), add, Style.OUTLINE, "plus").draw(ui, rows[len(seats)])

    def _draw_seat(self, ui: Ui, row: Rect, number: int, seat: Seat) -> None:
        canvas, kind = ui.canvas, self._table.kind_of(seat)
        canvas.box(row, theme.ROW, radius=12)
        mark = (row.left + 32, row.centery)
        if seat.flag:
            button = Rect(0, 0, 48, min(48, row.height - 4)).move_to(center=mark)
            draw_flag_button(ui, button, self._overlays, self._table, number)
            canvas.flag(seat.flag, mark, 40)
        else:
            canvas.icon("hourglass" if kind == "open" else "chip", mark, 24, theme.MUTED)
        name, detail = self._describe(seat)
        detail = " · ".join((detail, *self._game.seat_notes()[number : number + 1]))
        room = self._draw_controls(ui, row, number, seat) - row.left - 72
        colour = theme.MUTED if seat.control == Control.OPEN else theme.TEXT
        canvas.text(name, theme.NAME, colour, (row.left + 62, row.centery - 11), room=room)
        used = self._draw_team(ui, (row.left + 62, row.centery + 12), number) if self._table.snapshot.teams else 0
        if not used or rendering.width(detail, theme.SMALL) <= room - used:
            canvas.text(detail, theme.SMALL, theme.MUTED, (row.left + 62 + used, row.centery + 12), room=room - used)

    def _draw_team(self, ui: Ui, midleft: tuple[int, int], number: int) -> int:
        """Returns the width that it takes."""
        teams, may_change = self._table.snapshot.teams, self._may_recount
        label, colour = team_name(teams[number]), _TEAM_COLOURS[(teams[number] - 1) % len(_TEAM_COLOURS)]
        rect = Rect(0, 0, badge_width(label) + 14 * may_change, 22).move_to(midleft=midleft)
        is_hovered = False
        if may_change:
            items = [
                Item(team_name(team), partial(self._set_team, number, team), is_checked=team == teams[number])
                for team in _teams_to_offer(teams, number)
            ]
            open_menu = partial(self._overlays.open_menu, rect.move_to(width=140), items)
            is_hovered = ui.place(label, rect.inflate(4, 8), open_menu, tip=_("Change this seat’s team"))
        ui.canvas.box(rect, colour + ("55" if is_hovered else "2B"), radius=11)
        ui.canvas.text(label, theme.BADGE, colour, (rect.left + 9, rect.centery))
        if may_change:
            ui.canvas.icon("down", (rect.right - 13, rect.centery), 12, colour)
        return rect.width + theme.GAP

    def _set_team(self, number: int, team: int) -> None:
        teams = [team if seat == number else old for seat, old in enumerate(self._table.snapshot.teams)]
        self._table.request(requests.SetOptions, {"teams": teams})

    def _draw_controls(self, ui: Ui, row: Rect, number: int, seat: Seat) -> int:
        """Returns where they begin."""
        table, kind = self._table, self._table.kind_of(seat)
        is_guest = seat.is_persons and seat.player != table.player
        cross = Rect(row.right - 44, row.centery - 18, 36, 36)
        remove = None
        if number in table.snapshot.offers.remove and seat.player:
            confirm = partial(confirm_removal, self._overlays, table, seat.player, seat.name)
            remove = Button(_("Remove {name}", name=shortened(seat.name)), confirm, Style.BARE, "close", icon_only=True)
        elif self._may_recount and len(table.snapshot.seats) > self._game.seat_counts[0]:
            take_away = partial(table.request, requests.RemoveSeat, number)
            remove = Button(_("Remove this seat"), take_away, Style.BARE, "close", icon_only=True)
        if remove is not None:
            remove.draw(ui, cross)
        right = cross.left - 4 if remove else row.right - 12
        if is_guest and not (table.is_creator and seat.control == Control.ABSENT):
            word, colour = (_("Away"), theme.WARN) if seat.control == Control.ABSENT else (_("Here"), theme.GOOD)
            return right - ui.canvas.badge(word, colour + "33", colour, (right - 4, row.centery), "right")
        if not table.is_creator:
            return right
        widest = max(Button(label, None, icon=icon, opens=True).width for label, icon in self._kinds.values())
        chooser = Rect(0, row.centery - 20, max(152, min(widest, row.width * 2 // 5)), 40).move_to(right=right)
        items = [
            Item(label, partial(self._set_seat, number, other), icon, other == kind and not is_guest)
            for other, (label, icon) in self._kinds.items()
        ]
        label, icon = (_("Away"), "hourglass") if is_guest else self._kinds.get(kind, (_("Bot"), "chip"))
        self._overlays.draw_chooser(ui, chooser, label, items, icon)
        return chooser.left

    def _describe(self, seat: Seat) -> tuple[str, str]:
        if seat.control == Control.OPEN:
            return _("Open seat"), _("A friend, or a bot")
        if not seat.is_persons:
            return _("Bot"), _("On the server") if self._table.is_creator else level_name(seat.level or "")
        if seat.outside_bot:
            return seat.name, _("An outside bot")
        if seat.player == self._table.player:
            wish, own = self._profile.settings.flag, self._table.snapshot.you
            flags = [other.flag for other in self._table.snapshot.seats]
            is_taken = wish in flags and flags.index(wish) not in own and not self._table.snapshot.chance.inherited
            return seat.name, _("Your usual flag was taken") if is_taken else _("At this screen")
        return seat.name, _("The host") if seat.player == self._table.snapshot.creator else _("A guest")

    def _set_seat(self, number: int, kind: SeatKind) -> None:
        table = self._table
        if kind == "open" and not table.is_shared:
            table.let_guests_in()
        if kind != "me" or table.snapshot.you in ((), (number,)):
            table.request(requests.SetSeat, number, kind)
            return
        name = (
            table.snapshot.seats[number].name
            if number in table.snapshot.you
            else _("Player {number}", number=number + 1)
        )
        self._overlays.dialog = PlayerDialog(
            self._overlays,
            _("Who else plays at this screen?"),
            name,
            None,
            lambda name, flag: table.request(requests.SetSeat, number, kind, name),
        )


def _teams_to_offer(teams: tuple[int, ...], number: int) -> list[int]:
    """Those that there are, and a new one unless that seat is alone in its team already."""
    unused = [team for team in range(1, len(teams) + 1) if team not in teams]
    return sorted({*teams, *unused[: teams.count(teams[number]) > 1]})
