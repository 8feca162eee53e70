"""A table's terms and pace, which its creator can change."""

from collections.abc import Mapping
from functools import partial

from pygame import Rect

from boardroom_client.phrases import duration, paces
from boardroom_client.session.table_session import TableSession
from boardroom_client.ui import theme
from boardroom_client.ui.controls import Action, Ui
from boardroom_client.ui.overlays import Item, Overlays
from boardroom_client.ui.text import rendering
from boardroom_client.ui.widgets import Tick, panel
from boardroom_protocol import requests
from boardroom_protocol.terms import DAY, HOUR, MINUTE
from boardroom_protocol.words import _

HEIGHT = 212
_STEP, _CHOOSER = 46, (164, 38)
_CLOCKS = (None, MINUTE, 2 * MINUTE, 5 * MINUTE, 15 * MINUTE, HOUR, 12 * HOUR, DAY, 3 * DAY, 7 * DAY)
_GRACES = (15, 30, MINUTE, 3 * MINUTE, 10 * MINUTE, None)


def draw_terms(ui: Ui, rect: Rect, overlays: Overlays, table: TableSession) -> None:
    panel(ui, rect)
    terms, pace = table.snapshot.terms, table.snapshot.pace
    top = rect.centery - (3 * _STEP + _CHOOSER[1]) // 2
    rows = [Rect(rect.left + 20, top + n * _STEP, rect.width - 40, _CHOOSER[1]) for n in range(4)]
    speeds = {label: partial(table.request, requests.SetPace, each) for each, label in paces().items()}
    now = next((label for each, label in paces().items() if each == pace), pace)
    _draw_choice(ui, rows[0], overlays, table, _("The bots' pace"), now, speeds)
    clocks = {_clock_words(clock): _change(table, clock=clock) for clock in _CLOCKS}
    tip = _("When it runs out, a bot finishes the turn. From an hour up, play goes on while nobody is there.")
    _draw_choice(ui, rows[1], overlays, table, _("Time for a turn"), _clock_words(terms.clock), clocks, tip)
    draw_grace(ui, rows[2], overlays, table)

    def toggle() -> None:
        table.let_guests_in()
        _change(table, public=not terms.public)()

    tip = _("Anyone who can reach the server may join. Otherwise it takes the link.")
    public = Tick(_("List in the lobby"), terms.public, toggle if table.is_creator else None, tip)
    allow = _change(table, hints=not terms.hints) if table.is_creator else None
    hints = Tick(
        _("Allow hints"), terms.hints, allow, _("Players can ask what Master would do. Everyone sees who has.")
    )
    width = min(hints.width, rows[3].width * hints.width // (public.width + hints.width))
    public.draw(ui, rows[3].move_to(width=min(public.width, rows[3].width - width - theme.GAP)))
    hints.draw(ui, rows[3].move_to(width=width, right=rows[3].right))


def draw_grace(ui: Ui, row: Rect, overlays: Overlays, table: TableSession) -> None:
    terms = table.snapshot.terms
    graces = {} if terms.is_long else {_grace_words(grace): _change(table, grace=grace) for grace in _GRACES}
    now = _("By the clock alone") if terms.is_long else _grace_words(terms.grace)
    tip = _("A bot plays for someone who has dropped out, until they are back.")
    _draw_choice(ui, row, overlays, table, _("A bot steps in"), now, graces, tip)


def _change(table: TableSession, **changes: object) -> Action:
    return partial(table.request, requests.SetTerms, changes)


def _clock_words(clock: int | None) -> str:
    return _("No clock") if clock is None else duration(clock)


def _grace_words(grace: int | None) -> str:
    if grace is None:
        return _("Never")
    return (
        _("After {seconds} s", seconds=grace) if grace % MINUTE else _("After {minutes} min", minutes=grace // MINUTE)
    )


def _draw_choice(
    ui: Ui,
    row: Rect,
    overlays: Overlays,
    table: TableSession,
    label: str,
    now: str,
    choices: Mapping[str, Action],
    tip: str = "",
) -> None:
    draw_setting(ui, row, overlays, label, now, choices if table.is_creator else {}, tip)


def draw_setting(
    ui: Ui, row: Rect, overlays: Overlays, label: str, now: str, choices: Mapping[str, Action], tip: str = ""
) -> None:
    """Without choices, it only says what holds."""
    ui.place("", row, tip=tip)
    taken = _CHOOSER[0] if choices else rendering.width(now, theme.LABEL)
    ui.canvas.text(label, theme.BODY, theme.MUTED, row.midleft, room=row.width - taken - 4)
    if not choices:
        ui.canvas.text(now, theme.LABEL, theme.TEXT, row.midright, "right")
        return
    items = [Item(words, action, is_checked=words == now) for words, action in choices.items()]
    overlays.draw_chooser(ui, row.move_to(width=_CHOOSER[0], right=row.right), now, items, tip=tip)
