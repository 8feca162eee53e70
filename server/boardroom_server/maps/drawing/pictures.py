"""Finds each country's pixels in a mask, or in a picture where countries are outlined."""

import io
import math
import warnings
from collections import Counter
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw

from boardroom_protocol.maps import Point
from boardroom_server.maps.draft import Picture
from boardroom_server.maps.drawing.geometry import SEA, Labels
from boardroom_server.maps.faults import MapError
from boardroom_server.maps.folders import Unreadable

MAX_PIXELS = 16_000_000
_FORMATS = ("PNG", "GIF", "BMP", "JPEG")
_WORKING_PIXELS = 1_500_000
_SAME_COLOUR = 24
_NEAR = 4
_LARGEST_COUNTRY = 0.4
_UNFILLED = -2

Pixels = NDArray[np.uint8]


def find_countries(picture: Picture, points: Sequence[Point | None]) -> tuple[Labels, int]:
    """Also returns how many of the picture's pixels each label stands for, along a side."""
    pixels = _open(picture)
    step = math.ceil(math.sqrt(pixels.shape[0] * pixels.shape[1] / _WORKING_PIXELS))
    if picture.blues is not None:
        return _by_blue(pixels[::step, ::step], picture.blues, picture.is_pure_blue), step
    return _by_filling(pixels[..., :3], points, step), step


def _open(picture: Picture) -> Pixels:
    too_large = MapError(picture.place, f"A picture can have {MAX_PIXELS:,} pixels at most.")
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(io.BytesIO(picture.data), formats=_FORMATS) as image:
            if image.width * image.height <= MAX_PIXELS:
                return np.asarray(image.convert("RGBA"))
    except Image.DecompressionBombError:
        pass
    except Exception:  # Pillow's decoders raise many kinds for damaged data.
        raise Unreadable(picture.place, "It is damaged, or not a PNG, GIF, BMP or JPEG picture.") from None
    raise too_large


def _by_blue(pixels: Pixels, blues: Sequence[int], is_pure_blue: bool) -> Labels:
    countries = np.full(256, SEA, np.int16)
    for country, blue in enumerate(blues):
        if 0 <= blue < 256:
            countries[blue] = country
    red, green, blue_values, alpha = np.moveaxis(pixels, 2, 0)
    is_land = (red == 0) & (green == 0) if is_pure_blue else (red & green & blue_values) != 255
    return np.where(is_land & (alpha >= 128), countries[blue_values], np.int16(SEA))


def _by_filling(pixels: Pixels, points: Sequence[Point | None], step: int) -> Labels:
    height, width = pixels.shape[:2]
    seeds = {
        country: (int(point[0]), int(point[1]))
        for country, point in enumerate(points)
        if point and 0 <= point[0] < width and 0 <= point[1] < height
    }
    if not seeds:
        return np.full((1, 1), SEA, np.int16)
    # Shrunk so that a thin outline stays closed.
    inside = np.asarray(Image.fromarray(_inside(pixels, seeds).astype(np.uint8) * 255).reduce(step)) == 255
    canvas = Image.fromarray(np.where(inside, _UNFILLED, SEA).astype(np.int32)).copy()
    sharers: dict[int, dict[int, tuple[int, int]]] = {}
    for country, (x, y) in seeds.items():
        if start := _nearest_inside(inside, x // step, y // step):
            if canvas.getpixel(start) == _UNFILLED:
                ImageDraw.floodfill(canvas, start, country)
            sharers.setdefault(np.asarray(canvas.getpixel(start)).item(), {})[country] = start
    labels: Labels = np.maximum(np.asarray(canvas), SEA).astype(np.int16)
    for first, starts in sharers.items():
        _share_out(labels, first, starts)
    return labels


def _inside(pixels: Pixels, seeds: dict[int, tuple[int, int]]) -> NDArray[np.bool_]:
    """Countries are all of one colour, as a rule. Where they are not, any flat area counts."""
    under = np.array([pixels[y, x] for x, y in seeds.values()], np.int16)
    usual = np.array(Counter(map(tuple, under)).most_common(1)[0][0], np.int16)
    if (np.abs(under - usual).max(axis=1) <= _SAME_COLOUR).mean() >= 0.7:
        return np.asarray(np.abs(pixels - usual).max(axis=2) <= _SAME_COLOUR)
    signed, is_flat = pixels.astype(np.int16), np.ones(pixels.shape[:2], bool)
    is_flat[1:] &= np.abs(np.diff(signed, axis=0)).max(axis=2) <= _SAME_COLOUR
    is_flat[:, 1:] &= np.abs(np.diff(signed, axis=1)).max(axis=2) <= _SAME_COLOUR
    return is_flat


def _nearest_inside(inside: NDArray[np.bool_], x: int, y: int) -> tuple[int, int] | None:
    """A point may lie on an outline."""
    left, top = max(0, x - _NEAR), max(0, y - _NEAR)
    rows, columns = np.nonzero(inside[top : y + _NEAR + 1, left : x + _NEAR + 1])
    near = [(left + int(column), top + int(row)) for row, column in zip(rows, columns, strict=True)]
    return min(near, key=lambda pixel: math.dist(pixel, (x, y)), default=None)


def _share_out(labels: Labels, first: int, starts: dict[int, tuple[int, int]]) -> None:
    """Where an outline leaks, each pixel goes to the nearest point. An area that fills the picture is the sea."""
    rows, columns = np.nonzero(labels == first)
    if len(rows) > _LARGEST_COUNTRY * labels.size:
        labels[rows, columns] = SEA
    elif len(starts) > 1:
        nearest = np.full(len(rows), np.inf)
        for country, (x, y) in starts.items():
            distance = (columns - x) ** 2 + (rows - y) ** 2
            is_nearer = distance < nearest
            nearest[is_nearer] = distance[is_nearer]
            labels[rows[is_nearer], columns[is_nearer]] = country
