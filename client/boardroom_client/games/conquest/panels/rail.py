"""The rail of a crowded table: the round, and a row for each player, by teams."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from pygame import Rect

from boardroom_client.games.conquest.model.scene import Scene
from boardroom_client.games.conquest.panels import players_bar
from boardroom_client.games.conquest.panels.hand import card_name
from boardroom_client.ui import theme
from boardroom_client.ui.canvas import Canvas, badge_width
from boardroom_client.ui.controls import NEVER, Ui
from boardroom_client.ui.text import rendering
from boardroom_protocol.conquest.secrets import UNSEEN
from boardroom_protocol.conquest.views import Phase, PlayerView, TeamView
from boardroom_protocol.seats import Control
from boardroom_protocol.text import game_title
from boardroom_protocol.words import _, ngettext, pgettext

_HEAD, _TEAM_HEAD, _PADDING, _BETWEEN = 58, 30, 4, 6
_TALLEST_ROW, _TWO_LINES_FROM = 48, 36
_NAME = theme.Font("Inter-SemiBold", 14)


class _Group(NamedTuple):
    team: TeamView | None
    seats: Sequence[int]


class Rail:
    """`shown` is the other player whose secrets are asked for: by pointing at their row, or by a click that stays."""

    def __init__(self) -> None:
        self.shown: int | None = None
        self._pinned: int | None = None

    def unpin(self) -> None:
        self._pinned = None

    def draw(
        self, ui: Ui, rect: Rect, scene: Scene, foot_height: int, *, is_covered: bool, hides_secrets: bool
    ) -> None:
        canvas, groups = ui.canvas, _groups(scene)
        ui.place("", rect)
        ui.keep_clear.append((rect, NEVER))
        canvas.fill(rect, theme.WINDOW)
        canvas.fill(rect.move_to(width=1, right=rect.right), theme.LINE)
        canvas.icon("logo", (rect.left + 28, rect.top + 30), 34)
        canvas.text(game_title(scene.snapshot.game), theme.SUBHEADING, theme.TEXT, (rect.left + 52, rect.top + 20))
        detail = f"{players_bar.round_words(scene, is_short=True)} · {scene.map.name}"
        canvas.text(detail, theme.HINT, theme.MUTED, (rect.left + 52, rect.top + 41), room=rect.width - 60)
        frames = sum(2 * _PADDING + _BETWEEN + _TEAM_HEAD * bool(group.team) for group in groups)
        height = min(_TALLEST_ROW, (rect.height - _HEAD - foot_height - frames) // len(scene.seats))
        top, self.shown = rect.top + _HEAD, None if hides_secrets else self._pinned
        for team, seats in groups:
            box = Rect(
                rect.left + 8, top, rect.width - 16, 2 * _PADDING + _TEAM_HEAD * bool(team) + height * len(seats)
            )
            canvas.box(box, theme.PANEL, theme.LINE, 12)
            row = Rect(box.left + _PADDING, box.top + _PADDING, box.width - 2 * _PADDING, height)
            if team:
                _draw_team(canvas, row.move_to(height=_TEAM_HEAD - 3), scene, team, is_covered=is_covered)
                row.top += _TEAM_HEAD
            for place, seat in enumerate(seats):
                self._place_row(ui, row.move(0, place * height), scene, seat, is_covered, hides_secrets)
            top = box.bottom + _BETWEEN

    def _place_row(self, ui: Ui, row: Rect, scene: Scene, seat: int, is_covered: bool, hides_secrets: bool) -> None:
        player, tip = scene.view.players[seat], players_bar.player_tip(scene, seat, is_covered=is_covered)
        if (player.hand or player.mission) and seat != scene.view.seat and not hides_secrets:
            cards = " · ".join(card_name(scene, card) for card in player.hand)
            pin = partial(setattr, self, "_pinned", None if self._pinned == seat else seat)
            label = _("Show {name}’s secrets", name=scene.name(seat))
            if ui.place(label, row, pin, tip=f"{tip} · {cards}" if cards else tip):
                self.shown = seat
        else:
            ui.place("", row, tip=tip)
        if self.shown == seat:
            ui.canvas.box(row, theme.BUTTON)
        _draw_row(ui.canvas, row, scene, seat, is_covered=is_covered)


def _groups(scene: Scene) -> list[_Group]:
    """One's own team first. Those who play alone share a box. Each has its seats in the order of play."""
    view, count = scene.view, len(scene.seats)
    order = [(view.first + place) % count for place in range(count)]
    teams = [team for team in view.teams if len(team.seats) > 1]
    groups = [_Group(team, [seat for seat in order if seat in team.seats]) for team in teams]
    if alone := [seat for seat in order if not any(seat in team.seats for team in teams)]:
        groups.append(_Group(None, alone))
    return sorted(groups, key=lambda group: not any(map(scene.is_you, group.seats)))


def team_name(scene: Scene, team: TeamView) -> str:
    if any(map(scene.is_you, team.seats)):
        return _("Your team")
    has_side = any(map(scene.is_you, range(len(scene.seats))))
    return _("Rivals") if has_side and len(scene.view.teams) == 2 else _("Team {number}", number=team.number)


def _draw_team(canvas: Canvas, rect: Rect, scene: Scene, team: TeamView, *, is_covered: bool) -> None:
    is_own = any(map(scene.is_you, team.seats))
    canvas.box(rect, theme.TEXT if is_own else theme.INK, radius=14 if is_own else 8)
    count = ngettext("{count} country", "{count} countries", team.countries)
    count = _("Beaten") if team.is_beaten else "" if is_covered or team.countries == UNSEEN else count
    used = canvas.text(
        count, theme.SMALL, theme.LINE if is_own else theme.MUTED, (rect.right - 10, rect.centery), "right"
    )
    at = (rect.left + 10, rect.centery)
    canvas.text(team_name(scene, team), _NAME, theme.INK if is_own else theme.TEXT, at, room=rect.width - used - 24)


def _next_seat(scene: Scene) -> int | None:
    view, count = scene.view, len(scene.seats)
    later = ((view.turn + step) % count for step in range(1, count))
    return next((seat for seat in later if not players_bar.is_out(view.players[seat])), None)


def _draw_row(canvas: Canvas, row: Rect, scene: Scene, seat: int, *, is_covered: bool) -> None:
    view, player, sitter = scene.view, scene.view.players[seat], scene.seats[seat]
    has_turns = view.phase not in (Phase.VOTE, Phase.OVER)
    is_up, is_out = has_turns and seat == view.turn, players_bar.is_out(player)
    is_known = not (is_out or is_covered or player.countries == UNSEEN)
    colour, has_two_lines = theme.seat_colours(sitter.flag).flag, row.height >= _TWO_LINES_FROM
    if is_up:
        canvas.box(row, "#223650", colour, line_width=1.5)
    canvas.emblem(sitter.flag, (row.left + 20, row.centery), min(28, row.height - 6), 0.35 if is_out else 1)
    left, right, upper = row.left + 40, row.right - 8.0, row.centery - 8 * has_two_lines
    if is_known and has_two_lines:
        right -= canvas.text(f"+{player.income}", theme.NUMBER, theme.TEXT, (right, row.centery + 8), "right")
        _draw_totals(canvas, (left, row.centery + 9), scene, player)
        right = row.right - 6
    elif is_known:
        right -= canvas.text(str(player.countries), theme.SMALL, theme.MUTED, (right, upper), "right") + 16
        canvas.icon("flag", (right + 8, upper), 13, theme.MUTED)
    elif has_two_lines:
        fate = _("Out in round {round}", round=player.lost_in) if is_out else _("In the fog")
        canvas.text(fate, theme.HINT, theme.FAINT, (left, row.centery + 9), room=right - left)
    name, badge = scene.name(seat), None
    if sitter.control == Control.ABSENT or sitter.stand_in:
        badge = (pgettext("badge", "Bot") if sitter.stand_in else pgettext("badge", "Away"), theme.WARN, theme.INK)
    elif is_up or (has_turns and seat == _next_seat(scene)):
        badge = (
            (pgettext("badge", "Playing"), colour, theme.INK)
            if is_up
            else (pgettext("badge", "Next"), theme.BUTTON, theme.MUTED)
        )
        badge = badge if rendering.width(name, _NAME) + badge_width(badge[0]) + 6 <= right - left else None
    is_bot = sitter.control == Control.BOT or sitter.outside_bot
    icon = "chip" if is_bot else "bulb" if seat in scene.snapshot.hinted else None
    room = right - left - (badge_width(badge[0]) + 6 if badge else 18 * bool(icon))
    end = left + canvas.text(name, _NAME, theme.FAINT if is_out else theme.TEXT, (left, upper), room=room)
    if badge:
        pill = Rect(end + 6, upper - 8, badge_width(badge[0]) - 4, 16)
        canvas.box(pill, badge[1])
        canvas.text(badge[0], theme.BADGE, badge[2], pill.center, "centre")
    elif icon:
        canvas.icon(icon, (end + 11, upper), 14, theme.MUTED)


def _draw_totals(canvas: Canvas, at: tuple[int, int], scene: Scene, player: PlayerView) -> None:
    x, y = float(at[0]), at[1]
    cards = [("card", player.cards)] * scene.view.rules.has_cards
    for icon, count in (("flag", player.countries), ("infantry", player.armies), *cards):
        canvas.icon(icon, (x + 5, y), 13, theme.MUTED)
        x += 21 + canvas.text(str(count), theme.HINT, theme.MUTED, (x + 14, y))
