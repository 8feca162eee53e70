"""The bar at the top of every game."""

from pygame import Rect

from boardroom_client.ui import theme
from boardroom_client.ui.canvas import Canvas

HEIGHT = 68


def menu_rect(window: Rect) -> Rect:
    return Rect(window.right - 56, 14, 40, 40)


def draw_title_bar(canvas: Canvas, title: str, detail: str, *, has_logo: bool = True) -> None:
    canvas.fill(canvas.rect.move_to(height=HEIGHT), theme.WINDOW)
    canvas.fill(Rect(0, HEIGHT - 1, canvas.rect.width, 1), theme.LINE)
    if has_logo:
        canvas.icon("logo", (34, HEIGHT / 2), 36)
    left = 62 if has_logo else 16
    canvas.text(title, theme.SUBHEADING, theme.TEXT, (left, 24))
    canvas.text(detail, theme.SMALL, theme.MUTED, (left, 46), room=150)
