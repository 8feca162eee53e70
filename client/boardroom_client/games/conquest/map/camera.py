"""Which part of the map shows, and how large."""

from pygame import Rect, Vector2

from boardroom_client.ui.canvas import Point

MOST_ZOOM = 3.0
_USUAL_ROOM = (1440, 756)
# When zoomed in, the map can be pulled this far past its edge, out from under the panels.
_SLACK = 220
_TOKEN_ROOM = (72, 56)


def usual_unit(map_size: Point) -> float:
    """Map units for a point, with the map fitted to the usual window."""
    return max(map_size[0] / _USUAL_ROOM[0], map_size[1] / _USUAL_ROOM[1])


class Camera:
    """It starts fitted to its viewport. Map units and the window's points meet here.

    `fineness` is 1 for a map with as much room between its tokens as the world has, and less for a denser one.
    """

    def __init__(self, map_size: Point, fineness: float = 1) -> None:
        self._size = Vector2(map_size)
        self._most_zoom = max(MOST_ZOOM, 2 / fineness)
        self._fineness = fineness
        self.viewport = Rect((0, 0), map_size)
        self.floating: list[Rect] = []
        self.zoom = 1.0
        self.centre = self._size / 2

    @property
    def fitted_scale(self) -> float:
        return min(self.viewport.width / self._size.x, self.viewport.height / self._size.y)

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

    def set_viewport(self, viewport: Rect) -> None:
        self.viewport = viewport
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
        self.zoom_by(0)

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

    def _keep_in_sight(self) -> None:
        slack = _SLACK * min(1.0, self.zoom - 1)
        for axis in (0, 1):
            middle = self._size[axis] / 2
            free = max(0.0, middle - (self.viewport.size[axis] / 2 - slack) / self.scale)
            self.centre[axis] = min(middle + free, max(middle - free, self.centre[axis]))
