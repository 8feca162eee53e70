"""Turns countries' pixels into smooth shapes that meet where the countries do."""

from collections.abc import Iterator, Sequence

import contourpy
import numpy as np
import shapely
from numpy.typing import NDArray

from boardroom_server.maps.drawing.geometry import SEA, Floats, Labels, Shape

_WIDEST_SEAM = 10
_BLUR = np.array([1, 4, 6, 4, 1], np.float32) / 16
_MOST_PARTS = 40
_MOST_WINDOW_AREAS = 60
_MOST_EDGE_SHARE = 0.35

Window = tuple[slice, slice]


def is_noise(labels: Labels, count: int) -> bool:
    """Such as a painting named in place of its mask. Tracing it would take minutes, and show nothing."""
    edges = np.count_nonzero(labels[1:] != labels[:-1]) + np.count_nonzero(labels[:, 1:] != labels[:, :-1])
    windows = sum(labels[window].size for _, window in _windows(_despeckled(labels), count, 0))
    is_rough = edges > max(20_000, _MOST_EDGE_SHARE * np.count_nonzero(labels != SEA))
    return bool(is_rough or windows > _MOST_WINDOW_AREAS * labels.size)


def close_seams(labels: Labels, count: int, borders: Sequence[tuple[int, int]]) -> Labels:
    """Fills the lines that a picture draws between neighbours. Wider gaps stay, as straits."""
    labels = _despeckled(labels)
    owners = np.full((2, *labels.shape), SEA, np.int16)
    steps = np.full((2, *labels.shape), 100, np.int16)
    for country, window in _windows(labels, count, _WIDEST_SEAM):
        _rank(steps[:, *window], owners[:, *window], _steps_from(labels[window] == country), country)
    border_numbers = np.full((count + 1, count + 1), -1, np.int32)
    for number, (a, b) in enumerate(borders):
        border_numbers[a, b] = border_numbers[b, a] = number
    border, widths = border_numbers[owners[0], owners[1]], steps[0] + steps[1] - 1
    is_between = (border >= 0) & (widths < _WIDEST_SEAM)
    narrowest = np.full(len(borders), _WIDEST_SEAM)
    np.minimum.at(narrowest, border[is_between], widths[is_between])
    seams = narrowest[narrowest < _WIDEST_SEAM]
    usual = float(np.median(seams)) if len(seams) else 0
    widest = 1.5 * usual + 3 if usual else 1
    # Only within the outline of the land, or each seam would end in a bump on the coast.
    radius = min(_WIDEST_SEAM, int(widest) // 2 + 1)
    is_inland = _steps_from(steps[0] > radius) > radius
    return np.where(is_between & is_inland & (labels == SEA) & (widths <= widest), owners[0], labels)


def trace(labels: Labels, count: int) -> list[Shape]:
    """In pixels. A country without any gets an empty shape."""
    labels = np.pad(labels, 4, constant_values=SEA)
    # After blurring, a country ends where another's share is as large, so both find the same line.
    lacks = np.ones((2, *labels.shape), np.float32)
    owners = np.full((2, *labels.shape), SEA, np.int16)
    lacks[0] = 1 - _blurred(labels == SEA)
    windows = dict(_windows(labels, count, 4))
    for country, window in windows.items():
        _rank(lacks[:, *window], owners[:, *window], 1 - _blurred(labels[window] == country), country)
    shapes = [shapely.MultiPolygon()] * count
    for country, window in windows.items():
        rival = np.where(owners[0][window] == country, lacks[1][window], lacks[0][window])
        lead = rival - (1 - _blurred(labels[window] == country))
        shapes[country] = _contour(lead, (window[1].start - 3.5, window[0].start - 3.5))
    return shapes


def _contour(lead: Floats, corner: tuple[float, float]) -> Shape:
    generator = contourpy.contour_generator(z=lead, fill_type="OuterOffset")
    parts = []
    for points, offsets in zip(*generator.filled(1e-4, 2), strict=True):
        shell, *holes = np.split(np.asarray(points) + corner, np.asarray(offsets)[1:-1])
        if len(shell) >= 4:
            parts.append(shapely.Polygon(shell, sorted((h for h in holes if len(h) >= 4), key=len)[-_MOST_PARTS:]))
    parts = sorted(parts, key=lambda part: part.area)[-_MOST_PARTS:]
    return shapely.make_valid(shapely.MultiPolygon(parts), method="structure", keep_collapsed=False)


def _windows(labels: Labels, count: int, margin: int) -> Iterator[tuple[int, Window]]:
    places = np.nonzero(labels != SEA)
    least, most = np.full((2, count), max(labels.shape)), np.full((2, count), -1)
    for axis in (0, 1):
        np.minimum.at(least[axis], labels[places], places[axis])
        np.maximum.at(most[axis], labels[places], places[axis])
    for country in np.nonzero(most[0] >= 0)[0]:
        rows, columns = (slice(max(0, least[n, country] - margin), most[n, country] + margin + 1) for n in (0, 1))
        yield int(country), (rows, columns)


def _rank(least: Floats | Labels, owners: Labels, values: Floats | Labels, country: int) -> None:
    """Keeps the two least values of each pixel, and whose they are."""
    is_first, is_second = values < least[0], values < least[1]
    for kept, new in ((least, values), (owners, country)):
        kept[1] = np.where(is_first, kept[0], np.where(is_second, new, kept[1]))
        kept[0] = np.where(is_first, new, kept[0])


def _steps_from(inside: NDArray[np.bool_]) -> Labels:
    steps = np.where(inside, 0, 100).astype(np.int16)
    for step in range(1, _WIDEST_SEAM + 1):
        grown = inside.copy()
        grown[1:] |= inside[:-1]
        grown[:-1] |= inside[1:]
        # Corners only every other time, which comes close to a circle.
        across = inside if step % 2 else grown.copy()
        grown[:, 1:] |= across[:, :-1]
        grown[:, :-1] |= across[:, 1:]
        steps[grown & ~inside] = step
        inside = grown
    return steps


def _despeckled(labels: Labels) -> Labels:
    """Smoothing a mask leaves pixels in the colours of countries far away. Only blocks of four are believed."""
    corner = labels[:-1, :-1]
    is_block = (corner == labels[1:, :-1]) & (corner == labels[:-1, 1:]) & (corner == labels[1:, 1:])
    is_kept = np.zeros(labels.shape, bool)
    for rows in (slice(1, None), slice(-1)):
        for columns in (slice(1, None), slice(-1)):
            is_kept[rows, columns] |= is_block
    return np.where(is_kept, labels, np.int16(SEA))


def _blurred(inside: NDArray[np.bool_]) -> Floats:
    blurred: Floats = np.pad(inside.astype(np.float32), len(_BLUR) // 2, mode="edge")
    for _ in range(2):
        size = len(blurred) - len(_BLUR) + 1
        blurred = np.sum([weight * blurred[n : n + size] for n, weight in enumerate(_BLUR)], axis=0).T
    return blurred
