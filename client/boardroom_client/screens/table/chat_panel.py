"""The panel with the chat, and with the game's log if it has one."""

import heapq
import sys
import time
from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice, takewhile
from operator import attrgetter
from typing import Protocol

import pygame
from pygame import Rect

from boardroom_client.profile.profile import Profile
from boardroom_client.screens.table import recipients
from boardroom_client.screens.table.chat_rows import ROW, Entry, draw_row, from_a_start, row_width, rows_of
from boardroom_client.session.chat_state import Recipient, key_of
from boardroom_client.session.table_session import TableSession
from boardroom_client.ui import theme
from boardroom_client.ui.controls import Card, Ui
from boardroom_client.ui.overlays import Item, Overlays
from boardroom_client.ui.text import rendering
from boardroom_client.ui.text_field import TextField
from boardroom_client.ui.widgets import ENTER, Button, Style, panel
from boardroom_protocol.text import MAX_CHAT_LENGTH, plain
from boardroom_protocol.words import _, pgettext

HEADER, INPUT = 40, 46
_FRESH_SECONDS = 12.0
_WIDEST_BUBBLE = 360
_STEPS = {pygame.K_UP: -1, pygame.K_DOWN: 1}
_ALL, _CHAT, _LOG = "all", "chat", "log"


def _tab_name(tab: str) -> str:
    return {_ALL: pgettext("tab", "All"), _CHAT: pgettext("tab", "Chat"), _LOG: pgettext("tab", "Log")}[tab]


class GameLog(Protocol):
    def newest_first(self) -> Iterator[Entry]: ...

    def fetch_earlier(self) -> None: ...


class ChatPanel:
    def __init__(
        self, ui: Ui, overlays: Overlays, profile: Profile, table: TableSession, game_log: GameLog | None = None
    ) -> None:
        self._ui, self._overlays, self._profile = ui, overlays, profile
        self._table = table
        self.game_log = game_log
        self._field = TextField(
            lambda: _("Enter sends") if self._has_choice else _("Enter sends, Esc leaves"),
            longest=MAX_CHAT_LENGTH,
            font=theme.SMALL,
        )
        self._tab = _ALL
        self._rect = self._input = Rect()
        self._scrolled = 0
        self._newest: tuple[int, float] = (0, 0)
        self.draw_tool: Callable[[Ui, Rect, bool], Rect | None] | None = None
        """Draws a button of the game's in the header, or floating beside the folded panel. Returns its place."""
        self._spots: list[tuple[Rect, int | None]] = []
        self.begins_open = True
        self.is_typing = False

    @property
    def is_open(self) -> bool:
        chosen = self._table.chat_state.is_open
        return self.begins_open if chosen is None else chosen

    @is_open.setter
    def is_open(self, is_open: bool) -> None:
        if is_open != self.is_open:
            self._table.chat_state.is_open = is_open

    @property
    def pointed_spot(self) -> int | None:
        """That of the log's line under the pointer."""
        hovered = self._ui.hovered
        return next((spot for rect, spot in self._spots if hovered and hovered.rect == rect), None)

    @property
    def has_chat(self) -> bool:
        return self._table.is_shared

    @property
    def _has_choice(self) -> bool:
        return recipients.recipients(self._table) != [self._table.chat_state.recipient]

    def intercept(self, event: pygame.Event) -> bool:
        ui = self._ui
        position = ui.pointer.position or (-1, -1)
        if ui.is_covered:
            self.is_typing = False
        elif event.type == pygame.MOUSEWHEEL and self.is_open and self._rect.collidepoint(position):
            self._scroll(event.y)
            return True
        elif event.type == pygame.MOUSEBUTTONDOWN and not self._input.collidepoint(position):
            self.is_typing = False
        elif self.is_typing and event.type == pygame.KEYDOWN and event.key in _STEPS and self._has_choice:
            choices, now = recipients.recipients(self._table), self._table.chat_state.recipient
            step = _STEPS[event.key]
            self._write_to(choices[(choices.index(now) + step) % len(choices) if now in choices else 0])
            return True
        elif self.is_typing:
            return self._field.handle(event) or self._send_or_leave(event)
        elif event.type == pygame.KEYDOWN and event.key == pygame.K_t and self.has_chat and not ui.pointer.command:
            self._begin_typing()
            return True
        return False

    def draw(self, ui: Ui, room: Rect, *, floats: bool = False) -> None:
        """One that floats can be folded away."""
        tabs = [_CHAT] if self.game_log is None else [_ALL, _CHAT, _LOG] if self.has_chat else [_LOG]
        self._tab = self._tab if self._tab in tabs else tabs[0]
        if self._table.chat_state.wants_to_type:
            self._table.chat_state.wants_to_type = False
            self._begin_typing()
            ui.redraw()
        self._spots = []
        if not self.is_open:
            self._draw_folded(ui, room)
            return
        self._rect = room
        panel(ui, room, floats=floats)
        self._draw_header(ui, room, tabs, folds=floats)
        body = Rect(room.left + 14, room.top + HEADER + 5, room.width - 26, room.height - HEADER - 10)
        if self.has_chat:
            body.height -= INPUT - 4
            self._draw_input(ui, Rect(room.left + 10, room.bottom - INPUT + 2, room.width - 20, 34))
        self._draw_rows(ui, body)

    def _chat(self, ui: Ui) -> list[Entry]:
        """The newest first. A fresh line stays at the bottom for a while, or the bots' moves would sweep it away."""
        chat_state, muted, seats = self._table.chat_state, self._profile.settings.muted, self._table.snapshot.seats
        flags, entries = {seat.player: seat.flag for seat in reversed(seats)}, []
        for line in reversed(chat_state.all_lines):
            fresh_for = chat_state.received_at.get(key_of(line), -_FRESH_SECONDS) + _FRESH_SECONDS - time.monotonic()
            place = (sys.maxsize if fresh_for > 0 and not self._scrolled else line.seq, line.time)
            if fresh_for > 0:
                ui.redraw(fresh_for)
            if line.player not in muted:
                tag, colour = recipients.tag_of(line, self._table.player)
                entries.append(Entry(place, f"{line.name}:", line.text, flags.get(line.player), colour, True, tag=tag))
        return entries

    def _notes(self) -> list[Entry]:
        notes = reversed(self._table.chat_state.notes)
        return [Entry((note.seq, 0), "", note.words(), note.seat.flag, theme.WARN) for note in notes]

    def _unread(self) -> int:
        ignored = (*self._profile.settings.muted, self._table.player)
        lines, read = self._table.chat_state.all_lines, self._table.chat_state.read
        return sum(key_of(line) not in read and line.player not in ignored for line in lines)

    def _scroll(self, rows: int) -> None:
        """Backwards in time."""
        self._scrolled = max(0, self._scrolled + rows)

    def _begin_typing(self) -> None:
        self.is_typing = self.is_open = True
        self._tab = _ALL if self._tab == _LOG else self._tab

    def _write_to(self, recipient: Recipient | None) -> None:
        self._table.chat_state.recipient, self._table.chat_state.wants_to_type = recipient, True

    def _send_or_leave(self, event: pygame.Event) -> bool:
        if event.type != pygame.KEYDOWN:
            return False
        text = plain(self._field.text)
        if event.key not in ENTER or not text:
            self.is_typing = False
        elif self._table.trouble:
            self._overlays.notify(_("That was not sent. Wait until the server is back."), theme.LOSS)
        else:  # The field keeps the keys, or the letters of a second line would play the turn.
            recipients.send(self._table, text)
            self._field.set_text("")
            self._scrolled = 0
        return True

    def _show_tab(self, tab: str) -> None:
        self._tab, self._scrolled = tab, 0

    def _draw_folded(self, ui: Ui, room: Rect) -> None:
        label, unread = _tab_name(_CHAT if self.has_chat else _LOG), self._unread()
        width = max(96, round(rendering.width(label, theme.SMALL_BOLD)) + 60) + 36 * bool(unread)
        self._rect = rect = Rect(room.left, room.bottom - HEADER, width, HEADER)
        panel(ui, rect, floats=True)
        ui.place(label, rect, partial(setattr, self, "is_open", True))
        used = ui.canvas.text(label, theme.SMALL_BOLD, theme.TEXT, (rect.left + 16, rect.centery))
        if unread:
            ui.canvas.badge(str(unread), theme.FOCUS, theme.INK, (rect.left + 24 + used, rect.centery))
        ui.canvas.icon("up", (rect.right - 22, rect.centery), 16, theme.MUTED)
        if self.draw_tool is not None:
            rect = self.draw_tool(ui, rect.move_to(left=rect.right + theme.GAP, width=HEADER), True) or rect
        if unread and (latest := next(iter(self._chat(ui)), None)) and latest.place[0] == sys.maxsize:
            width = row_width(latest) + 28
            wish = rect.move_to(left=rect.right + theme.GAP, width=min(_WIDEST_BUBBLE, width))
            ui.cards.append(Card("chat", ui.canvas.rect, [(wish, partial(_draw_bubble, ui, latest))]))

    def _draw_header(self, ui: Ui, room: Rect, tabs: list[str], *, folds: bool) -> None:
        canvas, left, middle = ui.canvas, room.left + 6, room.top + HEADER // 2
        canvas.fill(Rect(room.left + 1, room.top + HEADER - 1, room.width - 2, 1), theme.LINE)
        if folds:
            ui.place(
                _("Fold away"),
                room.move_to(size=(HEADER, HEADER), right=room.right),
                partial(setattr, self, "is_open", False),
            )
            canvas.icon("down", (room.right - 22, middle), 16, theme.MUTED)
        for tab in tabs:
            name = _tab_name(tab)
            rect = Rect(left, room.top, round(rendering.width(name, theme.SMALL_BOLD)) + 20, HEADER)
            is_lit = (
                len(tabs) == 1
                or ui.place(_("{name} tab", name=name), rect, partial(self._show_tab, tab))
                or tab == self._tab
            )
            canvas.text(name, theme.SMALL_BOLD, theme.TEXT if is_lit else theme.MUTED, rect.center, "centre")
            if tab == self._tab and len(tabs) > 1:
                canvas.fill(Rect(rect.left + 8, rect.bottom - 3, rect.width - 16, 2), theme.MAIN)
            elif tab == _CHAT and len(tabs) > 1 and self._unread():
                canvas.box(Rect(rect.right - 9, middle - 10, 7, 7), theme.FOCUS)
            left = rect.right
        if self.draw_tool is not None and not self._scrolled:
            self.draw_tool(ui, Rect(room.right - (74 if folds else 40), room.top + 3, 34, 34), False)
        if self._scrolled:
            latest = Button(_("Latest"), partial(self._scroll, -self._scrolled), Style.OUTLINE)
            latest.draw(ui, Rect(room.right - latest.width - (40 if folds else 10), room.top + 6, latest.width, 28))

    def _draw_input(self, ui: Ui, rect: Rect) -> None:
        self._input = rect
        if self._has_choice:
            chooser = self._draw_recipient(ui, rect)
            rect = Rect(chooser.right + 6, rect.top, rect.right - chooser.right - 6, rect.height)
        if self.is_typing:
            self._field.draw(ui, rect)
            return
        hint = _("Say something…")
        is_hovered = ui.place(hint, rect, self._begin_typing)
        ui.canvas.box(rect, theme.ROW if is_hovered else theme.WINDOW, theme.LINE)
        ui.canvas.badge("T", theme.BUTTON, theme.MUTED, (rect.right - 8, rect.centery), "right")
        at = (rect.left + 14, rect.centery)
        ui.canvas.text(self._field.text or hint, theme.SMALL, theme.MUTED, at, room=rect.width - 56)

    def _draw_recipient(self, ui: Ui, room: Rect) -> Rect:
        now = self._table.chat_state.recipient
        name, colour = rendering.elided(recipients.name_of(now), theme.BADGE, 58), recipients.colour_of(now)
        rect = room.move_to(width=round(rendering.width(name, theme.BADGE)) + 32)
        items = [
            Item(recipients.name_of(each), partial(self._write_to, each), recipients.icon_of(each), each == now)
            for each in recipients.recipients(self._table)
        ]
        tip = _("Who gets your line. While you type, the up and down arrows change it.")
        is_hovered = ui.place(_("Send to"), rect, partial(self._overlays.open_menu, rect, items), tip=tip)
        ui.canvas.box(rect, theme.BUTTON_HOVER if is_hovered else theme.BUTTON, colour if now else theme.LINE)
        ui.canvas.text(name, theme.BADGE, colour, (rect.left + 9, rect.centery))
        ui.canvas.icon("down", (rect.right - 13, rect.centery), 12, colour)
        return rect

    def _draw_rows(self, ui: Ui, body: Rect) -> None:
        chat, game_log = [] if self._tab == _LOG else self._chat(ui), None if self._tab == _CHAT else self.game_log
        fit, notes = body.height // ROW, self._notes() if self._tab != _CHAT or self.game_log is None else []

        def newest_rows() -> Iterator[Entry]:
            entries = heapq.merge(
                chat, notes, game_log.newest_first() if game_log else (), key=attrgetter("place"), reverse=True
            )
            return (row for entry in entries for row in rows_of(entry, body.width))

        if self._scrolled:  # What is being read stays where it is.
            self._scrolled += sum(1 for row in takewhile(lambda row: row.place > self._newest, newest_rows()))
        rows = list(islice(newest_rows(), self._scrolled + fit + 1))
        self._newest = rows[0].place if rows else (0, 0)
        if len(rows) <= self._scrolled + fit and game_log is not None and self._scrolled:
            game_log.fetch_earlier()
        self._scrolled = min(self._scrolled, max(0, len(rows) - fit))
        shown = rows[self._scrolled : self._scrolled + fit]
        for number, row in enumerate(reversed(from_a_start(shown, body.width))):
            draw_row(ui, rect := Rect(body.left, body.top + number * ROW, body.width, ROW), row)
            self._spots.append((rect, row.spot))
        # More may be unread than the panel has rows, so a look at the Chat tab is enough.
        if (unread := self._unread()) and (
            self._tab == _CHAT or sum(row.is_chat and bool(row.name) for row in shown) >= unread
        ):
            self._table.chat_state.read = set(map(key_of, self._table.chat_state.all_lines))
        if not rows and self._tab == _CHAT:
            ui.canvas.text(
                _("Nobody has said anything yet."), theme.HINT, theme.FAINT, body.center, "centre", body.width
            )


def _draw_bubble(ui: Ui, row: Entry, rect: Rect) -> None:
    panel(ui, rect, floats=True)
    draw_row(ui, rect.inflate(-24, 0), row)
