"""Turns a line in any mixture of scripts into placed glyphs. Lengths are in shares of the font's size."""

import re
from bisect import bisect_right
from functools import lru_cache
from itertools import accumulate, groupby, pairwise
from operator import itemgetter
from typing import NamedTuple

import uharfbuzz as hb  # type: ignore[import-untyped]

from boardroom_client.graphemes import cuts
from boardroom_client.ui.text import direction, typefaces
from boardroom_client.ui.text.typefaces import EM
from boardroom_client.ui.theme import Font

# No language piles more on one letter, and the longest emoji has ten parts.
_LONGESTCLUSTER = 16
_STEERING = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
# Noto's emoji are a quarter larger than the letters around them.
EMOJI_SIZE = 0.92


class Glyph(NamedTuple):
    typeface: str
    number: int
    x: float
    y: float


class Cell(NamedTuple):
    """The room of one letter with its marks: text[start:end]."""

    start: int
    end: int
    left: float
    right: float
    level: int
    """Odd where the text runs from right to left."""


class Line(NamedTuple):
    """Glyphs and cells are listed from left to right."""

    glyphs: tuple[Glyph, ...]
    cells: tuple[Cell, ...]
    width: float


class _Run(NamedTuple):
    typeface: str
    level: int
    cuts: list[int]


@lru_cache(maxsize=512)
def shaped(text: str, font: Font, *, from_right: bool = False, isolates_names: bool = False) -> Line:
    # One for one, so that the cells still count the caller's characters.
    text = _STEERING.sub("\u200b", text)
    runs = _runs(text, font.font_name, direction.levels(text, from_right=from_right, isolates_names=isolates_names))
    glyphs: list[Glyph] = []
    cells: list[Cell] = []
    for number in direction.left_to_right([run.level for run in runs]):
        _add(text, runs[number], font, glyphs, cells)
    return Line(tuple(glyphs), tuple(cells), cells[-1].right if cells else 0)


def _runs(text: str, font_name: str, levels: list[int]) -> list[_Run]:
    runs: list[_Run] = []
    for start, end in pairwise(cuts(text)):
        cluster = text[start:end][:_LONGESTCLUSTER]
        typeface = typefaces.chosen(cluster, font_name)
        if runs and typeface != font_name and typefaces.is_shared(cluster, runs[-1].typeface):
            typeface = runs[-1].typeface
        if not runs or (runs[-1].typeface, runs[-1].level) != (typeface, levels[start]):
            runs.append(_Run(typeface, levels[start], [start]))
        runs[-1].cuts.append(end)
    return runs


def _add(text: str, run: _Run, font: Font, glyphs: list[Glyph], cells: list[Cell]) -> None:
    spans, is_from_right = list(pairwise(run.cuts)), run.level % 2 == 1
    clusters = [text[start:end][:_LONGESTCLUSTER] for start, end in spans]
    offsets = list(accumulate(map(len, clusters)))
    buffer = hb.Buffer()
    buffer.add_codepoints([ord(char) for char in "".join(clusters)])
    buffer.direction = "rtl" if is_from_right else "ltr"
    buffer.language = "und"  # Else the computer's own language would change the widths.
    buffer.guess_segment_properties()
    hb.shape(typefaces.font(run.typeface, font.font_name), buffer)

    unit = (EMOJI_SIZE if run.typeface == typefaces.EMOJI else 1) / EM
    # Spacing would tear joined letters apart.
    gap = 0 if run.typeface in typefaces.SCRIPTS.values() else font.spacing / font.size
    owners = [bisect_right(offsets, info.cluster) for info in buffer.glyph_infos]
    following = dict(pairwise([*sorted(set(owners)), len(spans)]))
    x = cells[-1].right if cells else 0.0
    for owner, group in groupby(zip(owners, buffer.glyph_infos, buffer.glyph_positions, strict=True), itemgetter(0)):
        left = x
        for _, info, place in group:
            glyphs.append(Glyph(run.typeface, info.codepoint, x + place.x_offset * unit, place.y_offset * unit))
            x += place.x_advance * unit
        # The letters of a ligature share its room.
        sharing = spans[owner : following[owner]]
        x += gap * len(sharing)
        step = (x - left) / len(sharing)
        for number, (start, end) in enumerate(reversed(sharing) if is_from_right else sharing):
            cells.append(Cell(start, end, left + step * number, left + step * (number + 1), run.level))
