"""What is pinned to a token: a capital's crown, and the mark of a country lost since the viewer's last turn."""

from pygame import FRect, Rect

from boardroom_client.games.conquest.model.scene import Scene
from boardroom_client.ui import theme
from boardroom_client.ui.canvas import Canvas
from boardroom_protocol.conquest.views import Phase


def lost_countries(scene: Scene) -> list[int]:
    """They are marked while the viewer has the turn, until they are won back."""
    is_marked = scene.is_up and scene.view.phase != Phase.DEFEND
    return [country for loss in scene.view.losses for country in loss.countries] if is_marked else []


def draw_losses(canvas: Canvas, scene: Scene, plates: list[FRect], size: float) -> None:
    """Before the tokens and names, which lie on these marks."""
    for country in lost_countries(scene):
        ring = Rect(plates[country]).inflate(8, 8)
        canvas.box(ring, theme.LOSS, theme.INK, 9, 1.2)
        _badge(canvas, (ring.left - 2, ring.top), 19 * max(size, 0.8), theme.LOSS, "flag")


def draw_capitals(canvas: Canvas, scene: Scene, plates: list[FRect], size: float) -> None:
    """In the colour of the player who named it, whoever holds it now."""
    for seat, player in enumerate(scene.view.players):
        if player.capital is not None and player.capital >= 0:
            plate, colour = plates[player.capital], theme.seat_colours(scene.flag(seat)).flag
            _badge(canvas, (plate.right + 4, plate.top - 1), 20 * max(size, 0.8), colour, "crown")


def _badge(canvas: Canvas, middle: tuple[float, float], side: float, colour: str, icon: str) -> None:
    badge = Rect(0, 0, 2 * round(side / 2), 2 * round(side / 2)).move_to(center=middle)
    canvas.box(badge, colour, theme.INK, side, 1.5)
    canvas.icon(icon, badge.center, side * 0.66, theme.INK)
