"""The Hint button, and the card with what Master would do."""

from collections.abc import Callable
from functools import partial
from typing import Generic, TypeVar

import pygame
from pygame import Rect

from boardroom_client.phrases import listed, said, seat_name, shortened
from boardroom_client.session.table_session import TableSession
from boardroom_client.session.updates import Answered, SessionUpdate
from boardroom_client.ui import theme
from boardroom_client.ui.controls import Ui
from boardroom_client.ui.overlays import draw_question
from boardroom_client.ui.widgets import ESCAPE, Button, Style, Widget
from boardroom_protocol.answers import Snapshot
from boardroom_protocol.base import Tagged
from boardroom_protocol.codec import Family
from boardroom_protocol.formats import sentences
from boardroom_protocol.requests import GetHint
from boardroom_protocol.words import Text, _, ngettext

Intent = TypeVar("Intent", bound=Tagged)


def hint_note(snapshot: Snapshot) -> str:
    """Empty for a game without hints."""
    own = snapshot.you if len(snapshot.you) == 1 else ()  # People who share a screen go by their names.
    names = [shortened(seat_name(snapshot.seats[seat])) for seat in snapshot.hinted if seat not in own]
    notes = [_("You had hints.")] * (len(names) < len(snapshot.hinted))
    if names:
        notes.append(ngettext("{names} had hints.", "{names} had hints.", len(names), names=listed(names)))
    return sentences(*notes)


class Hints(Generic[Intent]):
    def __init__(self, table: TableSession, intents: Family[Intent], play: Callable[[Intent], None]) -> None:
        self._table = table
        self._intents = intents
        self._text: Text | None = None
        self._play = play
        self._is_asking = False
        self._is_confirming = False
        self._moved_at = 0
        self.intent: Intent | None = None

    def on_update(self, update: SessionUpdate) -> None:
        if isinstance(update, Snapshot) and (update.events or not self._table.is_up):
            self.intent, self._moved_at, self._is_confirming = None, update.seq, False
        elif isinstance(update, Answered) and (update.hint is not None or update.refusal is not None):
            self._is_asking = False
            if update.hint is not None and (update.seq or 0) >= self._moved_at:
                self.intent = next(iter(self._intents.read_known([update.hint])), None)
                self._text = update.hint_text

    def draw(self, ui: Ui, room: Rect, corner: Rect | None = None) -> None:
        """The button goes in the upper right corner of the room, or of `corner`."""
        table = self._table
        if not table.snapshot.terms.hints or not table.snapshot.you or not table.snapshot.waiting_on:
            return
        ask = (
            self._ask
            if table.snapshot.offers.hint and table.is_up and not self._is_asking and not table.trouble
            else None
        )
        tip = _("Shows what Master would do. The game then cannot raise your rating. (H)")
        tip *= self.intent is None and not self._is_confirming  # The card says the same.
        button = Button(_("Thinking…") if self._is_asking else _("Hint"), ask, icon="bulb", keys=(pygame.K_h,), tip=tip)
        corner = corner or room
        rect = Rect(0, corner.top + 8, button.width, 36).move_to(right=corner.right - 12)
        ui.canvas.box(rect, theme.WINDOW)
        button.draw(ui, rect)
        if self.intent is not None:
            answers: list[Widget] = [
                Button(
                    _("Close the hint"), partial(setattr, self, "intent", None), Style.BARE, "close", icon_only=True
                ),
                Button(_("Do it"), partial(self._play, self.intent), Style.MAIN, least_width=88),
            ]
            title = said(self._text, table.snapshot) or _("Master has a move for you")
            draw_question(ui, room, title, _("With a hint, the game cannot raise your rating."), answers[::-1])
        elif self._is_confirming:
            answers = [
                Button(_("No, thanks"), partial(setattr, self, "_is_confirming", False), keys=ESCAPE),
                Button(_("Show the hint"), self._fetch, Style.MAIN, keys=(pygame.K_h,)),
            ]
            cost = _("This game could then no longer raise your rating. A loss would still count.")
            draw_question(ui, room, _("Take a hint?"), cost, answers)

    def _ask(self) -> None:
        """Only the first hint of a rated game costs anything."""
        if self._table.can_gain:
            self._is_confirming = True
        else:
            self._fetch()

    def _fetch(self) -> None:
        self._is_asking, self._is_confirming = True, False
        self._table.request(GetHint, self._table.snapshot.seat)
