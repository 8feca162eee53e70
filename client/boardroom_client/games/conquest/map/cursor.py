"""Points at a country with the keys, for playing without a mouse."""

import pygame
from pygame import Rect, Vector2

from boardroom_client.games.conquest.map.board import Board
from boardroom_client.games.conquest.map.scrolling import ARROWS
from boardroom_client.games.conquest.model.orders import Orders
from boardroom_client.games.conquest.model.scene import Scene
from boardroom_client.ui import theme
from boardroom_client.ui.canvas import Canvas

# A country that lies off to one side counts as this many times as far.
_SIDEWAYS = 2.5


class Cursor:
    """It shows from the first Space or N until the mouse moves. Meanwhile the arrow keys move it, and not the map."""

    def __init__(self, board: Board, orders: Orders) -> None:
        self._board, self._orders = board, orders
        self.country: int | None = None

    def handle(self, event: pygame.Event, scene: Scene) -> bool:
        """Returns whether the event has moved it."""
        if event.type == pygame.MOUSEMOTION:
            self.country = None
        if event.type != pygame.KEYDOWN:
            return False
        if event.key == pygame.K_n or (event.key == pygame.K_SPACE and self.country is None):
            self._go_to(self._next(scene, -1 if event.mod & pygame.KMOD_SHIFT and event.key == pygame.K_n else 1))
        elif event.key in ARROWS and self.country is not None:
            self._go_to(self._towards(scene, self.country, Vector2(ARROWS[event.key])))
        else:
            return False
        return True

    def draw(self, canvas: Canvas) -> None:
        if self.country is not None:
            ring = Rect(self._board.plates[self.country]).inflate(14, 12)
            if self._board.camera.viewport.contains(ring):
                canvas.box(ring.inflate(4, 4), None, theme.INK, 14, 7)
                canvas.box(ring, None, theme.MAIN_HOVER, 12, 3)

    def _useful(self, scene: Scene) -> list[int]:
        """The countries on which Space would do something, from west to east."""
        offers, orders = scene.view.offers, self._orders
        if orders.march:
            countries = set(orders.onward_targets) or {orders.march.source, orders.march.target}
        elif offers.end_turn:
            sources = {offer.source for offer in (offers.move if orders.only_moves else offers.attack)}
            countries = set(orders.targets) or sources
        else:
            countries = {*offers.claim, *offers.capital, *(offers.place.countries if offers.place else ())}
            countries |= {offer.country for offer in offers.take_back}
        return sorted(countries or range(len(scene.map.countries)), key=lambda n: scene.map.countries[n].token)

    def _next(self, scene: Scene, way: int) -> int:
        useful = self._useful(scene)
        if self.country in useful:
            return useful[(useful.index(self.country) + way) % len(useful)]
        if self.country is None:
            return useful[0]
        here = Vector2(scene.map.countries[self.country].token)
        return min(useful, key=lambda n: here.distance_to(scene.map.countries[n].token))

    def _towards(self, scene: Scene, country: int, way: Vector2) -> int:
        here = Vector2(scene.map.countries[country].token)
        ahead = [
            (along + _SIDEWAYS * abs(offset.cross(way)), number)
            for number, other in enumerate(scene.map.countries)
            if (along := (offset := other.token - here).dot(way)) > 0
        ]
        return min(ahead)[1] if ahead else country

    def _go_to(self, country: int) -> None:
        self.country = country
        self._board.bring_into_view(country)
