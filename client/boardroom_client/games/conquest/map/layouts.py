"""Keeps a layout for each step of the zoom, and works on the next one a little in every frame."""

import math
import time
from collections.abc import Callable, Iterator

from pygame import FRect, Vector2

from boardroom_client.games.conquest.map.camera import Camera
from boardroom_client.games.conquest.map.ground import Ground
from boardroom_client.games.conquest.map.layout import Layout, Room
from boardroom_client.games.conquest.map.placer import Placer
from boardroom_client.games.conquest.map.tokens import Form, form_for
from boardroom_protocol.maps import GameMap

_ZOOM_STEP = 1.2
_ALL_FIGURES_FROM_ZOOM = 1.7
_BUDGET_SECONDS, _BUDGET_WHILE_BARE = 0.002, 0.008
_SHRINKING_BORNE = 1.05
_EDGE = 4

# Gives what each token covers in that form, one after the other, since it may have to draw them first.
TokenBoxes = Callable[[Form], Iterator[FRect | None]]


class Layouts:
    def __init__(self, game_map: GameMap, ground: Ground, camera: Camera, clearance: float) -> None:
        self._map, self._ground, self._camera, self._clearance = game_map, ground, camera, clearance
        self._by_step: dict[int, tuple[Room, Layout]] = {}
        self._checked: dict[int, object] = {}
        self._work: Iterator[None] | None = None
        self._working_on = 0
        self.is_settled = False

    def current(self, position: object, boxes: TokenBoxes, *, is_plain: bool) -> Layout:
        """`position` differs whenever `boxes` may. Until the right one is ready, one for a smaller zoom stands in."""
        camera = self._camera
        # The step below, where things lie closer than they are shown.
        right_step = math.floor(math.log(camera.zoom, _ZOOM_STEP))
        step = right_step if self._by_step else 0
        wanted = (position, is_plain, camera.fitted_scale, camera.viewport, None if step else camera.floating)
        if self._checked.get(step) != wanted and (self._work is None or self._working_on != step):
            self._work, self._working_on = self._lay_out(step, wanted, boxes, is_plain), step
        budget = _BUDGET_WHILE_BARE if self._nearest(step) is None else _BUDGET_SECONDS
        until = time.monotonic() + budget if self._by_step else math.inf
        for _ in self._work or ():
            if time.monotonic() > until:
                break
        else:
            self._work = None
        self.is_settled = step == right_step and self._checked.get(step) == wanted
        return self._nearest(step) or Layout(self._form(_ZOOM_STEP**step, is_plain))

    def _nearest(self, step: int) -> Layout | None:
        """One that was made before the map shrank would be a jumble. The tokens then stand without labels."""
        most = self._camera.scale * _SHRINKING_BORNE
        usable = [each for each, (room, _) in self._by_step.items() if each <= step and room.scale <= most]
        return self._by_step[max(usable)][1] if usable else None

    def _form(self, zoom: float, is_plain: bool) -> Form:
        clearance = self._clearance * self._camera.fitted_scale * zoom
        return form_for(clearance, is_zoomed_in=zoom >= _ALL_FIGURES_FROM_ZOOM, is_plain=is_plain)

    def forget(self) -> None:
        """Under fog, even where the names stand tells of the last seat's view."""
        self._by_step, self._checked, self._work = {}, {}, None

    def _lay_out(self, step: int, wanted: object, boxes: TokenBoxes, is_plain: bool) -> Iterator[None]:
        camera, zoom = self._camera, _ZOOM_STEP**step
        scale = camera.fitted_scale * zoom
        form = self._form(zoom, is_plain)
        shift = -Vector2(camera.to_fitted((0, 0)))
        within = FRect([side * zoom for side in FRect(camera.viewport).inflate(-2 * _EDGE, -2 * _EDGE).move(shift)])
        floating = () if step else tuple(FRect(panel).inflate(_EDGE, _EDGE).move(shift) for panel in camera.floating)
        tokens, usual = [], form.usual_box
        for box in boxes(form):
            tokens.append(box and box.union(usual))
            yield
        room = Room(scale, form, tuple(tokens), within, floating)
        if step not in self._by_step or self._by_step[step][0] != room:
            placer = Placer(self._map, self._ground, room)
            yield from placer.steps()
            self._by_step[step] = room, placer.layout
        self._checked[step] = wanted
