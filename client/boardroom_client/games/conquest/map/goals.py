"""K27: the capitals on the map."""

from pygame import FRect, Rect

from boardroom_client.games.conquest.model.scene import Scene
from boardroom_client.ui import theme
from boardroom_client.ui.canvas import Canvas


def draw_capitals(canvas: Canvas, scene: Scene, plates: list[FRect], viewport: Rect) -> None:
    """In the colour of the player who named it, whoever holds it now."""
    for seat, player in enumerate(scene.view.players):
        if player.capital is not None and player.capital >= 0:
            plate = plates[player.capital]
            badge = Rect(0, 0, 22, 22).move_to(center=(plate.right + 2, plate.top + 2))
            if viewport.contains(badge):
                canvas.box(badge, theme.seat_colours(scene.flag(seat)).flag, theme.INK, 11, 2)
                canvas.icon("crown", (badge.centerx, badge.centery - 0.5), 14, theme.INK)
