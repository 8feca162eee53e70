"""The panels and bars that the game and its start dialog share."""

from dataclasses import dataclass

from pygame import Rect

from boardroom_client.games.cubes.side_panel import draw_emblem
from boardroom_client.screens.table import title_bar
from boardroom_client.ui import theme
from boardroom_client.ui.controls import Ui
from boardroom_client.ui.text import rendering
from boardroom_protocol import cubes
from boardroom_protocol.text import game_title
from boardroom_protocol.words import _

_TOP = title_bar.HEIGHT
_LEFT, _RIGHT = 272, 264


@dataclass(frozen=True)
class Frame:
    """C17: End of game at the bottom left, Change sides above the planes, Take back under them."""

    menu: Rect
    side: Rect
    end_of_game: Rect
    picture_rect: Rect
    change_sides: Rect
    planes: Rect
    take_back: Rect


def draw_frame(ui: Ui, window: Rect, *, has_buttons: bool = True) -> Frame:
    canvas = ui.canvas
    height, margin = window.height - _TOP, 20 if window.height >= 820 else 12
    left, right = Rect(0, _TOP, _LEFT, height), Rect(window.right - _RIGHT, _TOP, _RIGHT, height)
    picture_rect = Rect(left.right, _TOP, right.left - left.right, height)
    title_bar.draw_title_bar(canvas, game_title(cubes.GAME), _("Four in a row, in 3D"))
    for rect, line in ((left, left.right - 1), (right, right.left)):
        canvas.fill(rect, theme.PANEL)
        canvas.fill(Rect(line, _TOP, 1, height), theme.LINE)
    left, right = left.inflate(-48, -2 * margin), right.inflate(-48, -2 * margin)
    button = theme.BUTTON_HEIGHT * has_buttons
    return Frame(
        menu=title_bar.menu_rect(window),
        side=Rect(left.left, left.top + 4, left.width, left.height - button - 16),
        end_of_game=Rect(left.left, left.bottom - button, left.width, button),
        picture_rect=picture_rect,
        change_sides=right.move_to(height=button),
        planes=right.inflate(0, -2 * (button + margin // 2)),
        take_back=Rect(right.left, right.bottom - button, right.width, button),
    )


def draw_status(ui: Ui, icon: str, colour: str, text: str, detail: str = "") -> None:
    text = rendering.elided(text, theme.LABEL, 560)
    width = rendering.width(text, theme.LABEL) + (rendering.width(detail, theme.BODY) + 12 if detail else 0)
    pill = Rect(0, 0, round(width) + 64, 38).move_to(center=(ui.canvas.rect.centerx, _TOP // 2))
    ui.canvas.box(pill, theme.PANEL, theme.LINE, 19)
    ui.canvas.icon(icon, (pill.left + 25, pill.centery), 18, colour)
    used = ui.canvas.text(text, theme.LABEL, theme.TEXT, (pill.left + 44, pill.centery))
    ui.canvas.text(detail, theme.BODY, theme.MUTED, (pill.left + 56 + used, pill.centery))


def draw_result(ui: Ui, icon: str, colour: str, title: str, detail: str) -> None:
    """C16. In the bar, so that it hides no part of the final position."""
    width = min(560, round(max(rendering.width(title, theme.STATUS), rendering.width(detail, theme.SMALL))) + 4)
    card = Rect(0, 0, width + 80, 56).move_to(center=(ui.canvas.rect.centerx, _TOP // 2))
    ui.canvas.box(card, theme.BUTTON, theme.WARN, 14, 1.5)
    draw_emblem(ui, Rect(card.left + 7, card.top + 7, 42, 42), icon, colour)
    ui.canvas.text(title, theme.STATUS, theme.TEXT, (card.left + 62, card.top + 18), room=width)
    ui.canvas.text(detail, theme.SMALL, theme.MUTED, (card.left + 62, card.top + 40), room=width)
