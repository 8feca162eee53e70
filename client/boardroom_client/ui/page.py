"""The margins and the heading of a screen that is no game."""

from pygame import Rect

from boardroom_client.ui import theme
from boardroom_client.ui.canvas import Canvas
from boardroom_client.ui.controls import Action, Ui
from boardroom_client.ui.widgets import ESCAPE, Button, Style
from boardroom_protocol.words import _

_WIDEST_PAGE = 1400
# For the lobby's buttons and the history's tabs.
_BESIDE_HEADING = 424


def page(canvas: Canvas) -> Rect:
    """Clears the window, and returns the part inside the margins."""
    canvas.surface.fill(theme.WINDOW)
    is_roomy = canvas.rect.height >= 820
    width = min(_WIDEST_PAGE, canvas.rect.width - (128 if is_roomy else 96))
    return Rect(0, 0, width, canvas.rect.height - (92 if is_roomy else 52)).move_to(center=canvas.rect.center)


def draw_heading(ui: Ui, area: Rect, title: str, detail: str, back: Action, beside: int = 0) -> None:
    button = Button(_("Back"), back, Style.OUTLINE, "back", keys=ESCAPE, icon_only=True)
    button.draw(ui, Rect(area.left, area.top + 2, 44, 44))
    room = area.width - 60 - max(beside, _BESIDE_HEADING)
    ui.canvas.text(title, theme.TITLE, theme.TEXT, (area.left + 60, area.top + 12), room=room)
    ui.canvas.text(detail, theme.BODY, theme.MUTED, (area.left + 61, area.top + 40), room=room)
