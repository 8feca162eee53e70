"""Which part of the map shows, and how large."""

from pygame import FRect, Rect, Vector2

from boardroom_client.games.conquest.map.fitting import Fit, as_boxes, best_fit, hidden_tokens
from boardroom_client.ui.canvas import Point

MOST_ZOOM = 3.0
_USUAL_ROOM = (1440, 756)
# When zoomed in, or while a panel hides a token, the map can be pulled this far past its edge.
_SLACK = 220
_TOKEN_ROOM = (72, 56)


def usual_unit(map_size: Point) -> float:
    """Map units for a point, with the map fitted to the usual window."""
    return max(map_size[0] / _USUAL_ROOM[0], map_size[1] / _USUAL_ROOM[1])


class Camera:
    """It starts with the `land` fitted to its viewport. Map units and the window's points meet here.

    `fineness` is 1 for a map with as much room between its `tokens` as the world has, and less for a denser one.
    """

    def __init__(self, map_size: Point, land: FRect, tokens: list[Point], fineness: float = 1) -> None:
        self._size = Vector2(map_size)
        self._most_zoom = max(MOST_ZOOM, 2 / fineness)
        self._fineness = fineness
        self._tokens = as_boxes(tokens)
        self._land = land.unionall(self._tokens).union(FRect((0, 0), self._size / 4).move_to(center=land.center))
        self.viewport = Rect((0, 0), map_size)
        self.floating: list[Rect] = []
        self.zoom = 1.0
        self._fit = best_fit(self._land, self.viewport, [], self._tokens)
        self._is_fit_new = True
        self.centre = self._fit.centre.copy()

    @property
    def fitted_scale(self) -> float:
        return self._fit.scale

    @property
    def scale(self) -> float:
        return self.fitted_scale * self.zoom

    @property
    def pen(self) -> float:
        """Map units for a line's point of width. Lines grow with the countries, but more slowly."""
        return float((self.scale * usual_unit((self._size.x, self._size.y)) * self._fineness) ** 0.4 / self.scale)

    def to_window(self, point: Point) -> Point:
        x, y = self.viewport.center + (point - self.centre) * self.scale
        return x, y

    def to_map(self, point: Point) -> Point:
        x, y = self.centre + (Vector2(point) - self.viewport.center) / self.scale
        return x, y

    def to_fitted(self, point: Point) -> Point:
        """Like `to_window`, with the whole map in view."""
        x, y = self.viewport.center + (point - self._fit.centre) * self._fit.scale
        return x, y

    def set_viewport(self, viewport: Rect) -> None:
        if viewport != self.viewport:
            self.viewport, self._is_fit_new = Rect(viewport), True
            self._take(best_fit(self._land, viewport, [], self._tokens))

    def set_floating(self, floating: list[Rect]) -> None:
        """A map that moves is hard to play on, so it gives way only if that frees every token, and does not return."""
        if floating == self.floating and not self._is_fit_new:
            return
        self.floating = floating
        if self._hides_tokens(self._fit):
            fit = best_fit(self._land, self.viewport, floating, self._tokens)
            if self._is_fit_new or (self.zoom == 1 and not self._hides_tokens(fit)):
                self._take(fit)
        self._is_fit_new = False
        self._keep_in_sight()

    def scroll(self, dx: float, dy: float) -> bool:
        """Moves the view by so many points. Returns whether it moved."""
        before = self.centre.copy()
        self.centre += Vector2(dx, dy) / self.scale
        self._keep_in_sight()
        return self.centre != before

    def zoom_by(self, factor: float, around: Point | None = None) -> None:
        around = around or self.viewport.center
        fixed = self.to_map(around)
        self.zoom = round(min(self._most_zoom, max(1.0, self.zoom * factor)), 6)
        self.centre += Vector2(fixed) - self.to_map(around)
        self._keep_in_sight()

    def fit(self) -> None:
        self.zoom = 1.0
        self._take(best_fit(self._land, self.viewport, self.floating, self._tokens))

    def reveal(self, points: list[Point]) -> None:
        """Scrolls the shortest way that leaves room for a token at each of these places on the map."""
        boxes = [Rect((0, 0), _TOKEN_ROOM).move_to(center=self.to_window(point)) for point in points]
        if not boxes:
            return
        box = boxes[0].unionall(boxes)
        inside = box.clamp(self.viewport)
        places = [inside]
        for panel in self.floating:
            places += [inside.move_to(bottom=panel.top), inside.move_to(top=panel.bottom)]
            places += [inside.move_to(right=panel.left), inside.move_to(left=panel.right)]
        clear = [at for at in places if self.viewport.contains(at) and at.collidelist(self.floating) < 0]
        self.scroll(*min((Vector2(box.topleft) - at.topleft for at in clear or [inside]), key=Vector2.length))

    def _hides_tokens(self, fit: Fit) -> bool:
        return hidden_tokens(fit, self.viewport, self.floating, self._tokens) > 0

    def _take(self, fit: Fit) -> None:
        self._fit = fit
        if self.zoom == 1:
            self.centre = fit.centre.copy()
        self._keep_in_sight()

    def _keep_in_sight(self) -> None:
        slack = _SLACK * (1.0 if self._hides_tokens(self._fit) else min(1.0, self.zoom - 1))
        for axis in (0, 1):
            middle, half = self._fit.centre[axis], self.viewport.size[axis] / 2
            free = half / self.fitted_scale - (half - slack) / self.scale
            self.centre[axis] = min(middle + free, max(middle - free, self.centre[axis]))
