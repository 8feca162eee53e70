"""A line being typed, with its caret and selection. It knows nothing of keys or pixels."""

from itertools import pairwise

import regex

from boardroom_client.graphemes import cuts
from boardroom_client.ui.text import direction, shaping
from boardroom_client.ui.theme import Font

_DOT = "•"


class Draft:
    """Places count characters in the order of typing. The selection is between the anchor and the caret."""

    def __init__(self, font: Font, longest: int, *, is_secret: bool) -> None:
        self.text = ""
        self.anchor = self.caret = 0
        self._font = font
        self._longest = longest
        self._is_secret = is_secret

    @property
    def selection(self) -> tuple[int, int]:
        return min(self.anchor, self.caret), max(self.anchor, self.caret)

    @property
    def is_from_right(self) -> bool:
        return direction.starts_from_right(self._shown)

    @property
    def line(self) -> shaping.Line:
        return shaping.shaped(self._shown, self._font, from_right=self.is_from_right)

    @property
    def _shown(self) -> str:
        return _DOT * len(self.text) if self._is_secret else self.text

    def stops(self) -> dict[int, float]:
        """The places where the caret can stand, and how far from the left each is, in shares of the font's size."""
        line = self.line
        first, last = (line.width, 0.0) if self.is_from_right else (0.0, line.width)
        stops = {0: first, len(self.text): last}
        for before, after in pairwise(sorted(line.cells)):
            # Where the direction changes, a place has two sides. Taking the outer text's leaves no gap out of reach.
            if before.level <= after.level:
                stops[after.start] = before.left if before.level % 2 else before.right
            else:
                stops[after.start] = after.right if after.level % 2 else after.left
        return stops

    def move(self, place: int, *, selects: bool = False) -> None:
        self.caret = place
        if not selects:
            self.anchor = place

    def step(self, way: int, *, selects: bool) -> None:
        """Left for -1 and right for 1, as the eye sees it."""
        stops = self.stops()
        order = sorted(stops, key=lambda place: (stops[place], place))
        if self.anchor != self.caret and not selects:
            index = way * max(way * order.index(end) for end in self.selection)
        else:
            index = min(max(order.index(self.caret) + way, 0), len(order) - 1)
        self.move(order[index], selects=selects)

    def select_all(self) -> None:
        self.anchor, self.caret = 0, len(self.text)

    def select_word(self) -> None:
        for word in regex.finditer(r"(?:(?=\w)\X)+", self._shown):
            if word.start() <= self.caret <= word.end():
                self.anchor, self.caret = self._whole(word.start()), self._whole(word.end())
                return
        self.select_all()

    def write(self, text: str) -> None:
        """In place of the selection, as much as there is room for."""
        start, end = self.selection
        room = self._longest - len(self.text) + end - start
        text = regex.sub(r"[\p{Cc}\p{Cs}]", "", text[: room + 1])
        text = text[: max(cut for cut in cuts(text) if cut <= room)]
        self.text = self.text[:start] + text + self.text[end:]
        self.move(self._whole(start + len(text)))

    def erase_back(self) -> None:
        """A vowel sign or an accent goes alone, as it was typed. An emoji goes whole."""
        if self.anchor == self.caret > 0:
            start = cuts(self._shown[: self.caret])[-2]
            self.anchor = start if regex.match(r"\p{Emoji}", self._shown[start]) else self.caret - 1
        self.write("")

    def erase_ahead(self) -> None:
        if self.anchor == self.caret < len(self.text):
            self.anchor = self._whole(self.caret + 1)
        self.write("")

    def _whole(self, place: int) -> int:
        """Past the marks, if the place is between a letter and them."""
        return next(cut for cut in cuts(self._shown) if cut >= place)
