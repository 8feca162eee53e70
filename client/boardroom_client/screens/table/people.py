"""The dialog with everyone at the table, and what can be done about each."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import pygame
from pygame import Rect

from boardroom_client.phrases import countdown, level_name, seat_name, shortened
from boardroom_client.profile.profile import Profile
from boardroom_client.screens.setup.terms_panel import draw_grace
from boardroom_client.session.chat_state import Recipient
from boardroom_client.session.table_session import TableSession
from boardroom_client.ui import theme
from boardroom_client.ui.controls import Ui
from boardroom_client.ui.overlays import Overlays, dialog_buttons, dialog_frame
from boardroom_client.ui.widgets import ENTER, ESCAPE, Button, Style, Tick, Widget, row_from_right
from boardroom_protocol import requests
from boardroom_protocol.formats import sentences
from boardroom_protocol.seats import Control, Seat, StandIn, Status
from boardroom_protocol.words import _, pgettext

_ROW = 60
_MOST_ROWS = 8
_SWITCH = 40


@dataclass(frozen=True)
class _Row:
    name: str
    player: str | None
    seat: int | None = None


def open_people(overlays: Overlays, profile: Profile, table: TableSession) -> None:
    overlays.dialog = PeopleDialog(overlays, profile, table)


def people_button(overlays: Overlays, profile: Profile, table: TableSession) -> Button:
    count, show = str(max(1, len(table.chat_state.people))), partial(open_people, overlays, profile, table)
    return Button(count, show, Style.OUTLINE, "people", tip=_("Who is here"))


def has_seat_to_ask_for(table: TableSession) -> bool:
    return bool(table.snapshot.offers.ask_for_seat)


def confirm_removal(overlays: Overlays, table: TableSession, player: str, name: str) -> None:
    offers, text = table.snapshot.offers, _("They cannot come back to this table.")
    if any(seat.player == player and n in offers.replaced_by_bot for n, seat in enumerate(table.snapshot.seats)):
        text = sentences(text, _("A bot takes their seat for good."))
        if offers.can_lose:
            text = sentences(text, _("They are rated as having beaten you, and all the other people here."))
        if offers.can_gain:
            text = sentences(text, _("This game can no longer raise your rating."))
    remove = partial(table.request, requests.RemoveGuest, player)
    overlays.confirm(_("Remove {name}?", name=shortened(name)), text, pgettext("a person", "Remove"), remove)


class PeopleDialog:
    def __init__(self, overlays: Overlays, profile: Profile, table: TableSession) -> None:
        self._overlays, self._profile = overlays, profile
        self._table = table
        self._first = 0

    def handle(self, event: pygame.Event) -> bool:
        if event.type == pygame.MOUSEWHEEL:
            self._first = max(0, self._first - event.y)
        return False

    def draw(self, ui: Ui) -> None:
        table, snapshot = self._table, self._table.snapshot
        seated = {seat.player for seat in snapshot.seats}
        rows = [_Row(seat_name(seat), seat.player, number) for number, seat in enumerate(snapshot.seats) if seat.name]
        rows += [_Row(each.name, each.player) for each in table.chat_state.people.values() if each.player not in seated]
        self._first = min(self._first, max(0, len(rows) - _MOST_ROWS))
        shown = rows[self._first : self._first + _MOST_ROWS]
        body = dialog_frame(ui, _("At this table"), 720, _ROW * len(shown) + _SWITCH)
        if len(rows) > len(shown):
            more = _(
                "{first}–{last} of {total} · scroll for more",
                first=self._first + 1,
                last=self._first + len(shown),
                total=len(rows),
            )
            ui.canvas.text(more, theme.SMALL, theme.MUTED, (body.right, body.top - 26), "right")
        for place, row in enumerate(shown):
            self._draw_row(ui, Rect(body.left, body.top + place * _ROW, body.width, _ROW - 4), row)
        self._draw_switch(ui, body.move_to(height=_SWITCH - 8, bottom=body.bottom))
        if snapshot.status == Status.PLAYING:
            draw_grace(ui, Rect(body.left, body.bottom + 26, 360, 40), self._overlays, table)
        dialog_buttons(ui, body, [Button(_("Close"), self._overlays.close, keys=ENTER + ESCAPE, least_width=104)])
        if snapshot.offers.hand_over or table.chat_state.grace_ends:
            ui.redraw(0.5)

    def _draw_switch(self, ui: Ui, room: Rect) -> None:
        table, is_on = self._table, self._table.snapshot.terms.private_messages
        toggle = partial(table.request, requests.SetTerms, {"private_messages": not is_on})
        tip = _("One player can write to another, unseen by the rest. Team chat is always on.")
        tick = Tick(_("Allow private messages"), is_on, toggle if table.is_creator else None, tip)
        tick.draw(ui, room.move_to(width=tick.width))

    def _draw_row(self, ui: Ui, rect: Rect, row: _Row) -> None:
        canvas = ui.canvas
        seat = None if row.seat is None else self._table.snapshot.seats[row.seat]
        canvas.box(rect, theme.ROW)
        if seat is None:
            canvas.icon("eye", (rect.left + 30, rect.centery), 22, theme.MUTED)
        else:
            canvas.flag(seat.flag, (rect.left + 30, rect.centery), 34)
        room = row_from_right(ui, self._buttons(row), rect.right - 6, rect.centery) - rect.left - 68
        state, colour = self._state(row, seat)
        notes = [pgettext("note on a person", "you")] * (row.player == self._table.player) + [
            pgettext("note on a person", "host")
        ] * (row.player == self._table.snapshot.creator)
        notes += [_("an outside bot")] * bool(seat and seat.outside_bot) + [_("had a hint")] * (
            row.seat in self._table.snapshot.hinted
        )
        notes += [_("seat given back")] * (row.seat in self._table.snapshot.returned_seats)
        canvas.text(row.name, theme.NAME, theme.TEXT, (rect.left + 58, rect.centery - 10), room=room)
        canvas.text(" · ".join([state, *notes]), theme.SMALL, colour, (rect.left + 58, rect.centery + 12), room=room)

    def _state(self, row: _Row, seat: Seat | None) -> tuple[str, str]:
        chat_state = self._table.chat_state
        is_here = row.player in chat_state.people
        if seat is None:
            return _("Watching"), theme.MUTED
        if row.player is None:
            return _("{level} bot", level=level_name(seat.level or "")), theme.MUTED
        if seat.stand_in:
            stand_ins: dict[str, str] = {
                StandIn.ABSENCE: _("Away · a bot plays until they are back"),
                StandIn.VOTE: _("A bot plays until they take over again"),
                StandIn.CLOCK: _("Out of time · a bot finishes the turn"),
            }
            return stand_ins.get(seat.stand_in, _("A bot plays for now")), theme.WARN
        if not is_here and (ends := chat_state.grace_ends.get(row.player)) is not None:
            return _("Away · a bot plays in {time}", time=countdown(ends - time.monotonic())), theme.WARN
        return (_("Here"), theme.GOOD) if is_here else (_("Away"), theme.WARN)

    def _hand_over_button(self, seat: int) -> Button:
        """For someone who is there, the server takes it only once the game has stood still for a while."""
        wait = self._table.received_at + self._table.snapshot.hand_over_in - time.monotonic()
        if wait > 0 and self._table.snapshot.seats[seat].control != Control.ABSENT:
            return Button(_("Let a bot play"), None, tip=_("You can ask for this in {time}.", time=countdown(wait)))
        return Button(_("Let a bot play"), partial(self._send, requests.HandOver, seat))

    def _buttons(self, row: _Row) -> list[Widget]:
        table, profile, offers = self._table, self._profile, self._table.snapshot.offers
        if row.player is None:
            is_free = row.seat in offers.ask_for_seat
            return (
                [Button(_("Ask for this seat"), partial(self._send, requests.AskForSeat, row.seat))] if is_free else []
            )
        if row.player == table.player:
            return []
        buttons: list[Widget] = []
        if row.seat in table.snapshot.offers.ask_for_own_seat:
            buttons.append(Button(_("This seat is mine"), partial(self._send, requests.AskForSeat, row.seat)))
        if row.seat in offers.hand_over:
            buttons.append(self._hand_over_button(row.seat))
        if row.seat in offers.say_to_player:
            label, write = _("Write to {name}", name=shortened(row.name)), partial(self._write_to, row)
            buttons.append(Button(label, write, Style.OUTLINE, "pencil", icon_only=True))
        is_muted = row.player in profile.settings.muted
        mute = partial(profile.mute, row.player, is_muted=not is_muted)
        tip = _("Their chat is hidden from you") if is_muted else _("Hides their chat from you")
        buttons.append(Button(_("Unmute") if is_muted else _("Mute"), mute, Style.OUTLINE, tip=tip, least_width=88))
        if offers.remove_watchers if row.seat is None else row.seat in offers.remove:
            remove = partial(confirm_removal, self._overlays, table, row.player, row.name)
            buttons.append(
                Button(_("Remove {name}", name=shortened(row.name)), remove, Style.BARE, "close", icon_only=True)
            )
        return buttons

    def _write_to(self, row: _Row) -> None:
        self._overlays.close()
        chat_state = self._table.chat_state
        chat_state.recipient, chat_state.wants_to_type = Recipient(row.player, row.name), True

    def _send(self, kind: Callable[..., requests.TableRequest], seat: int | None) -> None:
        self._overlays.close()
        self._table.request(kind, seat)
