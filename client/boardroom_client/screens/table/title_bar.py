"""The bar at the top of every game."""

from collections.abc import Sequence
from functools import partial

from pygame import Rect

from boardroom_client.profile.profile import Profile
from boardroom_client.ui import theme
from boardroom_client.ui.canvas import Canvas
from boardroom_client.ui.controls import Ui
from boardroom_client.ui.widgets import Button, Style
from boardroom_protocol.words import _

HEIGHT = 68


def menu_rect(window: Rect) -> Rect:
    return Rect(window.right - 56, 14, 40, 40)


def sound_button(profile: Profile) -> Button:
    is_on = profile.settings.sound
    label, icon = (_("Turn the sound off"), "sound") if is_on else (_("Turn the sound on"), "sound-off")
    return Button(label, partial(profile.change_settings, sound=not is_on), Style.OUTLINE, icon, icon_only=True)


def draw_buttons(ui: Ui, buttons: Sequence[Button]) -> int:
    """To the left of the menu. Returns where they begin."""
    rect = menu_rect(ui.canvas.rect)
    for button in reversed(buttons):
        width = rect.height if button.icon_only else button.width
        rect = rect.move_to(width=width, right=rect.left - theme.GAP)
        button.draw(ui, rect)
    return rect.left


def draw_floating_buttons(ui: Ui, corner: Button, buttons: Sequence[Button]) -> None:
    """For a screen without the bar. `corner` is in the menu's place."""
    menu = menu_rect(ui.canvas.rect)
    ui.canvas.box(floating_room(ui.canvas.rect, buttons), theme.WINDOW)
    corner.draw(ui, menu)
    draw_buttons(ui, buttons)


def floating_room(window: Rect, buttons: Sequence[Button]) -> Rect:
    menu = menu_rect(window)
    width = sum((menu.height if button.icon_only else button.width) + theme.GAP for button in buttons)
    return menu.move_to(width=menu.width + width, right=menu.right)


def draw_title_bar(canvas: Canvas, title: str, detail: str, *, has_logo: bool = True, room: int = 150) -> None:
    canvas.fill(canvas.rect.move_to(height=HEIGHT), theme.WINDOW)
    canvas.fill(Rect(0, HEIGHT - 1, canvas.rect.width, 1), theme.LINE)
    if has_logo:
        canvas.icon("logo", (34, HEIGHT / 2), 36)
    left = 62 if has_logo else 16
    canvas.text(title, theme.SUBHEADING, theme.TEXT, (left, 24))
    canvas.text(detail, theme.SMALL, theme.MUTED, (left, 46), room=room)
