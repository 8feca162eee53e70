"""From the board's space to the picture. A unit is the distance between two piles; z points up."""

import math

from boardroom_client.ui.canvas import Point

Vector = tuple[float, float, float]

_TILT = math.radians(31)
_DISTANCE = 12.5
_LOOK_AT_HEIGHT = 0.62
# What must fit into the picture at every angle, in units.
_WIDTH, _HEIGHT = 7.4, 7.0
# Above the middle, because the switches lie under the board.
_CENTRE_HEIGHT = 0.435


class Projection:
    def __init__(self, size: Point, degrees: float) -> None:
        self._centre = (size[0] / 2, size[1] * _CENTRE_HEIGHT)
        self.unit = min(size[0] / _WIDTH, size[1] / _HEIGHT)
        self._sin, self._cos = math.sin(math.radians(degrees)), math.cos(math.radians(degrees))
        self._rise, self._run = math.sin(_TILT), math.cos(_TILT)
        back = -_DISTANCE * self._run
        self.eye: Vector = (back * self._sin, back * self._cos, _LOOK_AT_HEIGHT + _DISTANCE * self._rise)

    def turned(self, x: float, y: float) -> Point:
        """Rightwards and away, as the viewer sees it."""
        return x * self._cos - y * self._sin, x * self._sin + y * self._cos

    def __call__(self, x: float, y: float, z: float) -> Point:
        # `turned`, written out: this runs a thousand times a frame.
        right, away, up = x * self._cos - y * self._sin, x * self._sin + y * self._cos, z - _LOOK_AT_HEIGHT
        size = self.unit * _DISTANCE / (_DISTANCE + away * self._run - up * self._rise)
        return self._centre[0] + right * size, self._centre[1] - (away * self._rise + up * self._run) * size
