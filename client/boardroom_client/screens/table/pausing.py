"""Asking for a pause and giving more time: the menu's items, and what the table says meanwhile."""

import time
from functools import partial

from boardroom_client.phrases import countdown, duration, shortened
from boardroom_client.session.table_session import TableSession
from boardroom_client.ui.overlays import Item
from boardroom_client.ui.widgets import Button, Style, Widget
from boardroom_protocol import requests
from boardroom_protocol.answers import Pause
from boardroom_protocol.words import _, ngettext


def clock_items(table: TableSession) -> list[Item]:
    snapshot, items = table.snapshot, []
    if snapshot.offers.ask_for_pause and snapshot.pause is None:
        items.append(Item(_("Ask for a pause"), partial(table.request, requests.AskForPause), "pause"))
    if (more := snapshot.offers.give_time) is not None:
        name = shortened(snapshot.seats[more.seat].name, 12)
        label = _("Give {name} more time (+{time})", name=name, time=countdown(more.seconds))
        items.append(Item(label, partial(table.request, requests.GiveTime, more.seat), "plus"))
    return items


def pause_banner(table: TableSession, pause: Pause) -> tuple[str, str, list[Widget]]:
    """Its title, hint and answers."""
    offers, end = table.snapshot.offers, partial(table.request, requests.EndPause)
    left = countdown(pause.seconds_left - (time.monotonic() - table.received_at))
    if pause.is_on:
        hint = _("It goes on in {time}, or when any player ends the pause.", time=left)
        return _("The game is paused"), hint, [Button(_("End the pause"), end, Style.MAIN)] if offers.end_pause else []
    name = next((shortened(seat.name) for seat in table.snapshot.seats if seat.player == pause.by), "")
    is_own = pause.by == table.player
    title = _("You have asked for a pause") if is_own else _("{name} asks for a pause", name=name)
    answers: list[Widget] = [Button(_("Withdraw") if is_own else _("Decline"), end)] if offers.end_pause else []
    if offers.ask_for_pause:
        agree = Button(_("Agree"), partial(table.request, requests.AskForPause), Style.MAIN, least_width=88)
        hint = _("It lasts {time} at most, and any player can end it.", time=duration(pause.seconds))
        return title, hint, [*answers, agree]
    count = len(pause.waiting_for)
    return title, ngettext("{count} player has yet to agree.", "{count} players have yet to agree.", count), answers
