"""How large the whole map can be shown, and where, with no token under a panel."""

from typing import NamedTuple

from pygame import FRect, Rect, Vector2

from boardroom_protocol.maps import Point

# The sea around the land, in points.
_MARGIN = 10
_SIZES = (1, 0.97, 0.94, 0.91, 0.88, 0.85, 0.82)
_SLIDES = (0, -0.33, 0.33, -0.67, 0.67, -1, 1)
# What a token needs with its name under it.
_TOKEN = FRect(-28, -18, 56, 44)
_WIDEST_TOKEN = (72, 56)


class Fit(NamedTuple):
    """`centre` is the place on the map that lies in the middle of the viewport."""

    scale: float
    centre: Vector2


def hidden_tokens(fit: Fit, viewport: Rect, floating: list[Rect], tokens: list[FRect]) -> int:
    """`tokens` are places on the map, as tiny boxes."""
    count = 0
    for panel in floating:
        corner = Vector2(panel.left - _TOKEN.right, panel.top - _TOKEN.bottom) - viewport.center
        size = (Vector2(panel.size) + _TOKEN.size) / fit.scale
        count += len(FRect(fit.centre + corner / fit.scale, size).collidelistall(tokens))
    return count


def as_boxes(places: list[Point]) -> list[FRect]:
    return [FRect(place, (0.01, 0.01)) for place in places]


def best_fit(land: FRect, viewport: Rect, floating: list[Rect], tokens: list[FRect]) -> Fit:
    """The largest and most central that hides none. If all do, the largest that hides about the fewest."""
    room = Vector2(max(1, viewport.width - 2 * _MARGIN), max(1, viewport.height - 2 * _MARGIN))
    overhang = (Vector2(_WIDEST_TOKEN) - (2 * _MARGIN, 2 * _MARGIN)) / min(room.x / land.width, room.y / land.height)
    land = land.unionall([token.inflate(overhang) for token in tokens])
    largest, tried = min(room.x / land.width, room.y / land.height), []
    for rank, size in enumerate(_SIZES):
        scale = largest * size
        spare = (room / scale - land.size) / 2
        shifts = {(round(x * spare.x, 2), round(y * spare.y, 2)) for x in _SLIDES for y in _SLIDES}
        for shift in sorted(shifts, key=lambda shift: (Vector2(shift).length(), shift)):
            fit = Fit(scale, Vector2(land.center) + shift)
            if not (hidden := hidden_tokens(fit, viewport, floating, tokens)):
                return fit
            tried.append((hidden + rank / 2, fit))
    return min(tried, key=lambda entry: entry[0])[1]
