"""The dialog of a table's random map: its size and seed, drawing another, and keeping it."""

from functools import partial

import pygame
from pygame import Rect

from boardroom_client.games.conquest.setup.adding_maps import keep_map
from boardroom_client.games.conquest.setup.thumbnail import draw_map, map_facts, readable_map
from boardroom_client.screens.dialogs.text_dialog import ask_for_number
from boardroom_client.session.table_session import TableSession
from boardroom_client.ui import theme
from boardroom_client.ui.controls import Ui
from boardroom_client.ui.overlays import Item, Overlays, dialog_buttons, dialog_frame
from boardroom_client.ui.widgets import ENTER, ESCAPE, Button, Style, Widget
from boardroom_protocol import requests
from boardroom_protocol.conquest.options import RANDOM_MAP, RANGES, USUAL_COUNTRIES
from boardroom_protocol.seats import Status
from boardroom_protocol.words import _, ngettext

_SIZES = (20, 30, 42, 60, 84, 100, 120, 150)
_PICTURE = (760, 430)


def has_random_map(table: TableSession) -> bool:
    return table.snapshot.options.get("map_seed") is not None


def draw_another(table: TableSession) -> None:
    countries = table.snapshot.options.get("countries") or USUAL_COUNTRIES
    table.request(requests.SetOptions, {"map": RANDOM_MAP, "countries": countries, "map_seed": None})


def open_random_map(overlays: Overlays, table: TableSession) -> None:
    overlays.dialog = _RandomMap(overlays, table)


def draw_shortcut(ui: Ui, picture: Rect, overlays: Overlays, table: TableSession) -> None:
    """In a corner of the set-up screen's picture of a random map."""
    if has_random_map(table):
        label, icon = (_("Redraw or keep…"), "pencil") if _may_change(table) else (_("Keep this map…"), "save")
        button = Button(label, partial(open_random_map, overlays, table), icon=icon, icon_only=True)
        button.draw(ui, Rect(0, 0, 36, 36).move_to(bottomright=picture.inflate(-12, -12).bottomright))


def menu_items(overlays: Overlays, table: TableSession) -> list[Item]:
    """A map proves good in play, and the rematch will have another."""
    show = partial(open_random_map, overlays, table)
    return [Item(_("Keep this map…"), show, "globe")] if has_random_map(table) else []


def _may_change(table: TableSession) -> bool:
    return table.is_creator and table.snapshot.status == Status.WAITING and not table.snapshot.chance.inherited


class _RandomMap:
    """It follows the table, so guests see each map that the creator draws."""

    def __init__(self, overlays: Overlays, table: TableSession) -> None:
        self._overlays, self._table = overlays, table
        self._packed = b""

    def handle(self, event: pygame.Event) -> bool:
        return False

    def draw(self, ui: Ui) -> None:
        table, canvas = self._table, ui.canvas
        seed, is_ready = table.snapshot.options.get("map_seed"), table.is_settled and table.has_arrived
        if is_ready and seed is None:  # The first one was refused, or the creator has chosen another map.
            self._overlays.close()
            ui.redraw(0)
            return
        self._packed = table.attachment("map") if is_ready else self._packed
        game_map = readable_map(self._packed)
        height = min(_PICTURE[1], canvas.rect.height - 250)
        body = dialog_frame(ui, game_map.name if game_map else _("Random map"), _PICTURE[0] + 56, height + 54)
        picture, row = body.move_to(height=height), body.move_to(height=40, bottom=body.bottom)
        draw_map(canvas, picture, self._packed)
        if not is_ready:
            canvas.badge(_("Drawing a map…"), theme.INK, theme.TEXT, picture.center, "centre")
        if game_map is not None and seed is not None and _may_change(table):
            self._draw_choices(ui, row, map_facts(game_map), seed, is_ready=is_ready)
        elif game_map is not None and seed is not None:
            words = " · ".join((map_facts(game_map), _("Seed {seed}", seed=str(seed))))
            canvas.text(words, theme.BODY, theme.TEXT, row.midleft)
        canvas.text(_("A rematch gets a new map."), theme.SMALL, theme.MUTED, (body.left, body.bottom + 46))
        keep = partial(keep_map, self._overlays, table.connector, game_map) if game_map and is_ready else None
        buttons: list[Widget] = [
            Button(_("Keep this map"), keep, icon="save", tip=_("Add it to the maps for tables on this computer.")),
            Button(_("Done"), self._overlays.close, Style.MAIN, keys=ENTER + ESCAPE, least_width=104),
        ]
        dialog_buttons(ui, body, buttons)

    def _draw_choices(self, ui: Ui, row: Rect, size: str, seed: int, *, is_ready: bool) -> None:
        now = self._table.snapshot.options.get("countries")
        sizes = [
            Item(
                ngettext("{count} country", "{count} countries", n), partial(self._set, "countries", n), None, n == now
            )
            for n in _SIZES
        ]
        other = Item(_("Another number…"), partial(self._ask_for, "countries", _("Countries")))
        self._overlays.draw_chooser(ui, row.move_to(width=190), size, [*sizes, None, other])
        ask = partial(self._ask_for, "map_seed", _("Seed"))
        tip = _("The same seed and size give the same map.")
        typed = Button(_("Seed {seed}", seed=str(seed)), ask, Style.OUTLINE, "pencil", tip=tip)
        typed.draw(ui, row.move_to(left=row.left + 190 + theme.GAP, width=typed.width))
        another = Button(_("Draw another"), partial(draw_another, self._table) if is_ready else None, die=5)
        another.draw(ui, row.move_to(width=another.width, right=row.right))

    def _ask_for(self, option: str, title: str) -> None:
        now = str(self._table.snapshot.options.get(option))
        ask_for_number(self._overlays, title, *RANGES[option], partial(self._set, option), now)

    def _set(self, option: str, value: int) -> None:
        self._table.request(requests.SetOptions, {option: value})
