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
_LONGEST_SIDE = 16_000
_STRIP_ROWS = 32
_FORMATS = ("PNG", "GIF", "BMP", "JPEG")
_WORKING_PIXELS = 1_500_000
_SAME_COLOUR = 24
_NEAR = 4
_LARGEST_COUNTRY = 0.4
_UNFILLED = -2

Pixels = NDArray[np.uint8]


def find_countries(picture: Picture, points: Sequence[Point | None]) -> tuple[Labels, int]:
    """Also returns how many of the picture's pixels each label stands for, along a side."""
    image = _open(picture)
    step = math.ceil(math.sqrt(image.width * image.height / _WORKING_PIXELS))
    if picture.blues is None:
        return _by_filling(image, points, step), step
    rows = _STRIP_ROWS * step
    strips = [_pixels(image, top, top + rows)[::step, ::step].copy() for top in range(0, image.height, rows)]
    return _by_blue(np.concatenate(strips), picture.blues, picture.is_ksirk_mask), step


def _open(picture: Picture) -> Image.Image:
    too_large = MapError(picture.place, f"A picture can have {MAX_PIXELS:,} pixels at most.")
    try:
        with warnings.catch_warnings(action="ignore"):
            image = Image.open(io.BytesIO(picture.data), formats=_FORMATS)
            if image.width * image.height > MAX_PIXELS:
                raise Image.DecompressionBombError
            if max(image.size) <= _LONGEST_SIDE:
                _pixels(image, 0, 1)  # It is decoded here, so that damage shows here.
                return image
    except Image.DecompressionBombError:
        raise too_large from None
    except Exception:  # Pillow's decoders raise many kinds for damaged data.
        raise Unreadable(picture.place, "It is damaged, or not a PNG, GIF, BMP or JPEG picture.") from None
    raise Unreadable(picture.place, f"It has a side of more than {_LONGEST_SIDE:,} pixels.")


def _pixels(image: Image.Image, top: int, bottom: int) -> Pixels:
    """Some rows, as RGBA. All at once would take hundreds of megabytes."""
    strip = image.crop((0, top, image.width, min(bottom, image.height)))
    if strip.mode.startswith("I"):  # Greys of 16 bits, which Pillow would clip and not scale.
        strip = Image.fromarray((np.asarray(strip) >> 8).astype(np.uint8))
    return np.asarray(strip.convert("RGBA"))


def _by_blue(pixels: Pixels, blues: Sequence[int], is_ksirk_mask: bool) -> Labels:
    countries = np.full(256, SEA, np.int16)
    for country, blue in enumerate(blues):
        if 0 <= blue < 256:
            countries[blue] = country
    red, green, blue_values, alpha = np.moveaxis(pixels, 2, 0)
    if is_ksirk_mask:
        # KsirK reads only the blue. But a smoothed edge runs through other countries' blues, and a blank is no land.
        is_land = (((red | green) == 0) | _is_in_patch(blue_values)) & ((alpha >= 128) | (blue_values > 0))
    else:
        is_land = ((red & green & blue_values) != 255) & (alpha >= 128)
    return np.where(is_land, countries[blue_values], np.int16(SEA))


def _is_in_patch(values: Pixels) -> NDArray[np.bool_]:
    """Whether each lies in some 3 by 3 square of one value."""
    height, width = values.shape
    shifts = [(slice(y, y + height), slice(x, x + width)) for y in range(3) for x in range(3)]
    padded = np.pad(values, 1, mode="edge")
    is_middle = np.pad(np.all([padded[shift] == values for shift in shifts], axis=0), 1)
    return np.asarray(np.any([is_middle[shift] for shift in shifts], axis=0))


def _by_filling(image: Image.Image, points: Sequence[Point | None], step: int) -> Labels:
    width, height = image.size
    seeds = {
        country: (int(point[0]), int(point[1]))
        for country, point in enumerate(points)
        if point and 0 <= point[0] < width and 0 <= point[1] < height
    }
    if not seeds:
        return np.full((1, 1), SEA, np.int16)
    # Shrunk so that a thin outline stays closed.
    inside = np.asarray(Image.fromarray(_inside(image, seeds).view(np.uint8) * 255).reduce(step)) == 255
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


def _inside(image: Image.Image, seeds: dict[int, tuple[int, int]]) -> NDArray[np.bool_]:
    """Countries are all of one colour, as a rule. Where they are not, any flat area counts."""
    under = np.array([_pixels(image, y, y + 1)[0, x, :3].copy() for x, y in seeds.values()], np.int16)
    usual = np.array(Counter(map(tuple, under)).most_common(1)[0][0], np.int16)
    is_of_one_colour = (np.abs(under - usual).max(axis=1) <= _SAME_COLOUR).mean() >= 0.7
    inside = np.ones((image.height, image.width), bool)
    for top in range(0, image.height, _STRIP_ROWS):
        # With a row of the next strip, to compare across the cut.
        pixels = _pixels(image, top, top + _STRIP_ROWS + 1)[..., :3].astype(np.int16)
        strip = inside[top : top + _STRIP_ROWS + 1]
        if is_of_one_colour:
            strip &= np.abs(pixels - usual).max(axis=2) <= _SAME_COLOUR
        else:
            strip[1:] &= np.abs(np.diff(pixels, axis=0)).max(axis=2) <= _SAME_COLOUR
            strip[:, 1:] &= np.abs(np.diff(pixels, axis=1)).max(axis=2) <= _SAME_COLOUR
    return inside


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
