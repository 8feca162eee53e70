"""Draws in points on a surface of pixels."""

from typing import Literal

from pygame import Rect, Surface

from boardroom_client.ui import art, theme
from boardroom_client.ui.text import rendering
from boardroom_client.ui.theme import Font

Point = tuple[float, float]
Align = Literal["left", "centre", "right"]
_SHARE_BEFORE = {"left": 0.0, "centre": 0.5, "right": 1.0}


class Canvas:
    def __init__(self, surface: Surface, scale: float) -> None:
        self.surface = surface
        self.scale = scale
        self.rect = Rect(0, 0, round(surface.width / scale), round(surface.height / scale))

    def px(self, points: float) -> int:
        return round(points * self.scale)

    def pixels(self, rect: Rect) -> Rect:
        left, top = self.px(rect.left), self.px(rect.top)
        return Rect(left, top, self.px(rect.right) - left, self.px(rect.bottom) - top)

    def fill(self, rect: Rect, colour: str) -> None:
        area = self.pixels(rect)
        if rect.width > 0 and rect.height > 0:  # In a small window, a line of one point could round to nothing.
            area.size = max(1, area.width), max(1, area.height)
        self.surface.fill(colour, area)

    def dim(self) -> None:
        """Darkens everything drawn so far."""
        self.surface.blit(art.box(*self.surface.size, 0, theme.INK + "B4", None, 0))

    def box(
        self, rect: Rect, fill: str | None, line: str | None = None, radius: float = 10, line_width: float = 1
    ) -> None:
        area = self.pixels(rect)
        sprite = art.box(*area.size, radius * self.scale, fill, line, line_width * self.scale)
        self.surface.blit(sprite, area)

    def shadow(self, rect: Rect) -> None:
        area, reach = self.pixels(rect.move(0, 4)), self.px(art.SHADOW_REACH)
        self.surface.blit(art.shadow(*area.size, reach), area.move(-reach, -reach))

    def picture(self, name: str, rect: Rect, radius: float) -> None:
        area = self.pixels(rect)
        self.surface.blit(art.cover(name, *area.size, radius * self.scale), area)

    def put(self, sprite: Surface, centre: Point) -> None:
        x, y = centre[0] * self.scale - sprite.width / 2, centre[1] * self.scale - sprite.height / 2
        self.surface.blit(sprite, (round(x), round(y)))

    def icon(self, name: str, centre: Point, size: float = 20, colour: str = theme.TEXT) -> None:
        self.put(art.drawing(name, self.px(size), colour), centre)

    def flag(self, flag: str, centre: Point, height: float, opacity: float = 1) -> None:
        self.put(art.faded(art.drawing(f"flag-{theme.known_flag(flag)}", self.px(height)), opacity), centre)

    def emblem(self, flag: str, centre: Point, size: float, opacity: float = 1) -> None:
        self.put(art.faded(art.emblem(flag, self.px(size)), opacity), centre)

    def text(
        self,
        text: str,
        font: Font,
        colour: str,
        at: Point,
        align: Align = "left",
        room: float | None = None,
    ) -> float:
        """One line, with its middle at the height of `at`. Returns its width."""
        if room is not None:
            font = rendering.fitted(text, font, room)
            text = rendering.elided(text, font, room)
        sprite = rendering.sprite(text, font, colour, self.scale)
        width = sprite.width / self.scale
        self.put(sprite, (at[0] + width * (0.5 - _SHARE_BEFORE[align]), at[1]))
        return width

    def paragraph(self, text: str, font: Font, colour: str, at: Point, room: float) -> int:
        """Wrapped text from its top left corner. Returns its height."""
        step = line_height(font)
        for number, line in enumerate(rendering.wrapped(text, font, room)):
            self.text(line, font, colour, (at[0], at[1] + step * (number + 0.5)))
        return paragraph_height(text, font, room)

    def badge(self, text: str, fill: str, colour: str, at: Point, align: Align = "left") -> int:
        rect = Rect(0, at[1] - 10, badge_width(text), 20)
        rect.left = round(at[0] - rect.width * _SHARE_BEFORE[align])
        self.box(rect, fill)
        self.text(text, theme.BADGE, colour, rect.center, "centre")
        return rect.width


def line_height(font: Font) -> int:
    return round(font.size * 1.5)


def paragraph_height(text: str, font: Font, room: float) -> int:
    return line_height(font) * len(rendering.wrapped(text, font, room))


def badge_width(text: str) -> int:
    return round(rendering.width(text, theme.BADGE)) + 18
