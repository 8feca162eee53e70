"""The end screen: who won, the standings, the graphs, and what the window has found out about dice and rating."""

from collections.abc import Sequence

from pygame import Rect

from boardroom_client.games.conquest.end.charts import Charts
from boardroom_client.games.conquest.model.scene import Scene
from boardroom_client.games.conquest.panels.players_bar import holdings
from boardroom_client.games.conquest.panels.rail import team_name
from boardroom_client.screens.table.hints import hint_note
from boardroom_client.screens.table.result_lookup import Remark
from boardroom_client.ui import theme
from boardroom_client.ui.canvas import Canvas
from boardroom_client.ui.controls import Ui
from boardroom_client.ui.widgets import Widget, panel, row_from_right
from boardroom_protocol.codec import convert
from boardroom_protocol.conquest.summary import Summary
from boardroom_protocol.formats import sentences
from boardroom_protocol.words import _

_WIDTH, _STANDINGS_WIDTH, _BODY_HEIGHT, _REMARK_ROW = 1160, 476, 364, 26
_RESULT_ROW = 60


class EndScreen:
    def __init__(self) -> None:
        self.charts = Charts()
        self._summary: Summary | None = None
        self.trouble = ""

    def take_summary(self, raw: object) -> None:
        self._summary = None if raw is None else convert(raw, Summary, "summary")

    def draw(self, ui: Ui, scene: Scene, remarks: Sequence[Remark], left: list[Widget], right: list[Widget]) -> None:
        """`left` and `right` are its buttons."""
        canvas, result = ui.canvas, scene.view.result
        assert result is not None
        ui.cover()
        canvas.dim()
        height = 116 + _BODY_HEIGHT + _REMARK_ROW * len(remarks) + 100
        rect = Rect(0, 0, _WIDTH, height).move_to(center=canvas.rect.center)
        panel(ui, rect, floats=True)
        inner = rect.inflate(-56, 0)
        x = inner.left
        for seat in result.winners:
            canvas.flag(scene.flag(seat), (x + 28, rect.top + 58), 68)
            x += 56 if len(result.winners) <= 2 else 40
        x += 16 * (len(result.winners) > 2)
        canvas.text(
            scene.say(scene.snapshot.status_line, 22),
            theme.DISPLAY,
            theme.TEXT,
            (x + 16, rect.top + 44),
            room=inner.right - x - 16,
        )
        reason = sentences(scene.say(scene.view.reason_text), hint_note(scene.snapshot))
        canvas.text(reason, theme.BODY, theme.MUTED, (x + 17, rect.top + 78), room=inner.right - x - 16)
        body = Rect(inner.left, rect.top + 116, inner.width, _BODY_HEIGHT)
        step = min(_RESULT_ROW + 1, (_BODY_HEIGHT + 6) // len(result.ranking))
        for place, seat in enumerate(result.ranking):
            row = Rect(body.left, body.top + place * step, _STANDINGS_WIDTH, step - 6)
            _draw_standing(canvas, row, scene, seat, result.places[place], seat in result.winners)
        charts = body.move_to(width=body.width - _STANDINGS_WIDTH - 24, right=body.right)
        self.charts.draw(ui, charts, scene, self._summary, self.trouble or _("Working out the figures…"))
        for number, remark in enumerate(remarks):
            y = body.bottom + 26 + number * _REMARK_ROW
            canvas.icon(remark.icon, (inner.left + 10, y), 20, remark.colour)
            colour = theme.LOSS if remark.colour == theme.LOSS else theme.TEXT
            canvas.text(remark.words, theme.BODY, colour, (inner.left + 30, y), room=inner.width - 30)
        row_from_right(
            ui, left, inner.left + sum(each.width + theme.GAP for each in left) - theme.GAP, rect.bottom - 46
        )
        row_from_right(ui, right, inner.right, rect.bottom - 46)


def _draw_standing(canvas: Canvas, row: Rect, scene: Scene, seat: int, place: int, has_won: bool) -> None:
    player = scene.view.players[seat]
    canvas.box(row, theme.ROW, theme.MAIN if has_won else None)
    if has_won:
        canvas.icon("trophy", (row.left + 24, row.centery), 20, theme.WARN)
    else:
        canvas.text(str(place), theme.LABEL, theme.MUTED, (row.left + 24, row.centery), "centre")
    canvas.flag(scene.flag(seat), (row.left + 60, row.centery), 30)
    team = next((team for team in scene.view.teams if seat in team.seats), None)
    note = team_name(scene, team) if team else ""
    if player.mission:
        note = _("Mission: {mission}", mission=scene.mission(seat))
    apart = min(10, row.height // 5) * bool(note)
    upper = row.centery - apart
    if note:
        canvas.text(note, theme.HINT, theme.MUTED, (row.left + 84, row.centery + apart + 1), room=row.width - 100)
    if player.lost_in is None:
        fate = holdings(player)
    elif player.resigned:
        fate = _("Resigned in round {round}", round=player.lost_in)
    else:
        fate = _("Out in round {round}", round=player.lost_in)
    used = canvas.text(fate, theme.SMALL, theme.MUTED, (row.right - 16, upper), "right")
    canvas.text(scene.name(seat), theme.NAME, theme.TEXT, (row.left + 84, upper), room=row.width - 112 - used)
