"""The end screen's graphs by round, and each player's luck."""

import math
from collections.abc import Sequence
from functools import partial
from itertools import zip_longest
from statistics import NormalDist

import pygame
from babel.numbers import format_decimal
from pygame import Rect

from boardroom_client.games.conquest.model.scene import Scene
from boardroom_client.ui import plot, theme
from boardroom_client.ui.controls import Ui
from boardroom_client.ui.widgets import Tick, draw_tabs
from boardroom_protocol import formats
from boardroom_protocol.conquest.summary import Luck, Summary
from boardroom_protocol.words import _, language, pgettext

_WIDEST_LUCK = 3.0
_FLAG_ROOM = 14


class Charts:
    def __init__(self) -> None:
        self.tab = "countries"
        self.is_by_team = True

    def draw(self, ui: Ui, room: Rect, scene: Scene, summary: Summary | None, otherwise: str) -> None:
        tabs = {"countries": _("Countries"), "armies": _("Armies"), "income": _("Income"), "luck": _("Luck")}
        if not scene.view.rules.has_dice:
            del tabs["luck"]
        if scene.view.teams:
            switch = partial(setattr, self, "is_by_team", not self.is_by_team) if self.tab != "luck" else None
            tick = Tick(_("By team"), self.is_by_team, switch)
            tick.draw(ui, Rect(room.right - tick.width + 8, room.top, tick.width - 8, 36))
        named = {label: tab for tab, label in tabs.items()}
        keys = [(pygame.K_1 + number,) for number in range(len(tabs))]
        draw_tabs(
            ui,
            room.move_to(height=36, width=room.width - (tick.width + 8 if scene.view.teams else 0)),
            list(named),
            tabs[self.tab],
            lambda label: setattr(self, "tab", named[label]),
            keys,
        )
        body = Rect(room.left, room.top + 44, room.width, room.height - 44)
        ui.canvas.box(body, theme.WINDOW, radius=12)
        if summary is None:
            ui.canvas.text(otherwise, theme.BODY, theme.MUTED, body.center, "centre", body.width - 32)
        elif self.tab == "luck":
            _draw_luck(ui, body.inflate(-32, -20), scene, summary.luck)
        else:
            frame = Rect(body.left + 52, body.top + 36, body.width - 92, body.height - 70)
            sides = [team.seats for team in scene.view.teams if self.is_by_team]
            sides, by_seat = sides or [(seat,) for seat in range(len(scene.seats))], getattr(summary, self.tab)
            series = [tuple(map(sum, zip_longest(*(by_seat[seat] for seat in side), fillvalue=0))) for side in sides]
            _draw_graph(ui, frame, scene, sides, series)


def _draw_graph(
    ui: Ui, frame: Rect, scene: Scene, sides: Sequence[tuple[int, ...]], series: Sequence[tuple[int, ...]]
) -> None:
    """A line for each side, in its first seat's colour. The last figure of each is that of the end."""
    canvas, last = ui.canvas, max(1, len(series[0]) - 1)
    step = plot.round_step(highest := max(1, *map(max, series)), 5)
    top = step * math.ceil(highest / step)

    def at(moment: int, value: float) -> tuple[float, float]:
        return frame.left + frame.width * moment / last, frame.bottom - frame.height * value / top

    for value in range(0, top + 1, step):
        canvas.fill(Rect(frame.left, at(0, value)[1], frame.width, 1), theme.BUTTON if value else theme.LINE)
        canvas.text(formats.number(value), theme.HINT, theme.MUTED, (frame.left - 10, at(0, value)[1]), "right")
    every = plot.round_step(last, 10)
    for moment in range(last + 1):
        is_clear = moment and (moment + 1) % every == 0 and min(moment, last - moment) * frame.width / last > 44
        if moment in (0, last) or is_clear:
            name = (
                pgettext("of a game", "End")
                if moment == last
                else str(moment + 1)
                if moment
                else _("Round {round}", round=1)
            )
            canvas.text(name, theme.HINT, theme.MUTED, (at(moment, 0)[0], frame.bottom + 18), "centre")
    ends: list[tuple[float, float]] = []
    for number, values in enumerate(series):
        # The line of a player who is out ends where they went. Each is shifted a little, or equals would hide it.
        alive, shift = values[: values.index(0) + 1] if 0 in values else values, (number - (len(series) - 1) / 2) * 1.6
        points = [(x, y + shift) for x, y in (at(*point) for point in enumerate(alive))]
        plot.draw_line(canvas, frame.inflate(0, 12), points, _colour(scene, sides[number][0]), 2.2)
        ends.append((points[-1][0] + 12, points[-1][1] - 8))
    for side, at_end in zip(sides, _apart(ends, frame.top + 4), strict=True):
        canvas.flag(scene.flag(side[0]), at_end, 22)
    position = ui.pointer.position
    pointed = position and frame.inflate(24, 24).collidepoint(position)
    moment = min(last, max(0, round((position[0] - frame.left) / frame.width * last))) if position and pointed else last
    if pointed:
        canvas.fill(Rect(at(moment, 0)[0], frame.top, 1, frame.height), theme.MUTED)
    x = frame.left - 32 + 108
    name = _("AT THE END") if moment == last else _("ROUND {round}", round=moment + 1)
    canvas.text(name, theme.CAPITALS, theme.MUTED, (frame.left - 32, frame.top - 20), room=104)
    step = min(68, (frame.right + 36 - x - 14 * (len(scene.seats) - len(sides))) // len(sides))
    for side, values in zip(sides, series, strict=True):
        for place, seat in enumerate(side):
            canvas.flag(scene.flag(seat), (x + 8 + 14 * place, frame.top - 20), 18)
        x += 14 * (len(side) - 1)
        canvas.text(
            formats.number(values[min(moment, len(values) - 1)]), theme.SMALL_BOLD, theme.TEXT, (x + 20, frame.top - 20)
        )
        x += step


def _apart(ends: list[tuple[float, float]], top: float) -> list[tuple[float, float]]:
    """From the highest down, each flag clears those before it."""
    placed: dict[int, tuple[float, float]] = {}
    for number in sorted(range(len(ends)), key=lambda number: ends[number][1]):
        x, y = ends[number]
        above = (other_y + _FLAG_ROOM for other_x, other_y in placed.values() if abs(x - other_x) < _FLAG_ROOM)
        placed[number] = (x, max(y, top, *above))
    return [placed[number] for number in range(len(ends))]


def _colour(scene: Scene, seat: int) -> str:
    return theme.seat_colours(scene.flag(seat)).flag


def _draw_luck(ui: Ui, room: Rect, scene: Scene, lucks: tuple[Luck, ...]) -> None:
    canvas = ui.canvas
    columns = [room.left + x for x in (76, 136, 226, 290)]
    for x, title in zip(
        columns,
        (pgettext("armies", "LOST"), pgettext("armies", "WON"), pgettext("armies", "EXPECTED"), _("LUCK")),
        strict=True,
    ):
        canvas.text(title, theme.CAPITALS, theme.MUTED, (x, room.top + 12), "right")
    note = _("Armies lost, and won by destroying them. Expected is what the same throws win on average.")
    canvas.text(note, theme.HINT, theme.MUTED, (room.left, room.bottom - 8), room=room.width)
    height = min(52, (room.height - 48) // len(lucks))
    for place, seat in enumerate(scene.view.result.ranking if scene.view.result else ()):
        luck, y = lucks[seat], room.top + 26 + height * place + height // 2
        gain = luck.won - luck.expected
        deviations = gain / math.sqrt(luck.variance) if luck.variance > 0 else 0.0
        colour = theme.MUTED if abs(gain) < 0.05 else theme.GOOD if gain > 0 else theme.LOSS
        canvas.fill(Rect(room.left, y - height // 2, room.width, 1), theme.BUTTON)
        canvas.flag(scene.flag(seat), (room.left + 14, y), 26)
        ui.place("", Rect(room.left, y - 14, 28, 28), tip=scene.name(seat))
        expected = format_decimal(luck.expected, "#,##0.0", language().locale)
        for x, text in zip(columns, (formats.number(luck.lost), formats.number(luck.won), expected), strict=False):
            canvas.text(text, theme.BODY, theme.TEXT, (x, y), "right")
        canvas.text(
            format_decimal(gain, "+#,##0.0;−#,##0.0", language().locale),
            theme.NUMBER,
            colour,
            (columns[-1], y),
            "right",
        )
        track = Rect(columns[-1] + 20, y + 6, room.right - columns[-1] - 20, 6)
        reach = round(track.width / 2 * min(1.0, abs(deviations) / _WIDEST_LUCK))
        canvas.box(track, theme.BUTTON)
        canvas.box(Rect(track.centerx - reach * (gain < 0), track.top, max(2, reach), 6), colour, radius=2)
        canvas.text(_how_lucky(luck, deviations), theme.HINT, theme.MUTED, (track.centerx, y - 7), "centre")


def _how_lucky(luck: Luck, deviations: float) -> str:
    if not luck.won + luck.lost:
        return _("Threw no dice")
    share = min(99, round(100 * NormalDist().cdf(abs(deviations))))
    if share < 60:
        return _("As expected")
    if deviations > 0:
        return _("Luckier than in {share}% of games", share=share)
    return _("Unluckier than in {share}% of games", share=share)
