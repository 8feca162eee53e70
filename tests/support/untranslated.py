"""Finds the words that a window shows without asking the catalogue.

    with pseudo_windows("Ada", "Games club") as drawn:
        driver.click("New Cubes table")
        drawn.allow(*countries)
    assert not drawn.untranslated

Inside the block, `WindowDriver.click`, `labels` and `reads` speak English, so the usual helpers work.
"""

import re
import sys
from contextlib import ExitStack, contextmanager
from pathlib import Path
from unittest import mock

import boardroom_client
from boardroom_client.ui.controls import Ui
from boardroom_client.ui.text import rendering
from boardroom_client.window import Window
from boardroom_protocol import words
from tests.support.pseudo_language import pseudo_language, translated_back
from tests.support.window_driver import WindowDriver

_CLIENT = Path(boardroom_client.__file__).parent
_ALWAYS_ALLOWED = (
    r"(boardroom|http)s?://\S*",
    r"(?<!\S)/\S+",  # A path.
    r"\.boardroom\b",
    r"\b[A-Ha-h][1-8]\b",  # A pile.
    r"\b(Boardroom|English|Ctrl|Cmd|Shift|Alt|Esc|Enter|Tab|F\d+|[A-Z])\b",
)


class Drawn:
    def __init__(self, allowed):
        self.sources = {}
        """Each text, whole, and the line outside ui/ that first drew it."""
        self._allowed = set(allowed)
        self._pieces = set()

    def allow(self, *names):
        self._allowed.update(names)

    @property
    def untranslated(self):
        names = sorted(self._allowed, key=len, reverse=True)
        shortened = [f"{name[:cut]}…" for name in names for cut in range(len(name), 0, -1)]
        allowed = [rf"(?<![A-Za-z]){re.escape(name)}(?![A-Za-z])" for name in (*shortened, *names)]
        pattern = re.compile("|".join([*allowed, *_ALWAYS_ALLOWED]))
        return {text: source for text, source in self.sources.items() if re.search("[A-Za-z]", pattern.sub("", text))}

    def note(self, text):
        if text not in self.sources and text not in self._pieces:
            self.sources[text] = _source()

    def watching(self, function, *, cuts=False):
        def watched(text, *args, **options):
            self.note(text)
            result = function(text, *args, **options)
            if cuts:  # Half of a name is no fault.
                self._pieces.update([result] if isinstance(result, str) else result)
            return result

        return watched


def _source():
    frame = sys._getframe()
    while frame:
        path = Path(frame.f_code.co_filename)
        if path.is_relative_to(_CLIENT) and not path.is_relative_to(_CLIENT / "ui"):
            return f"{path.relative_to(_CLIENT)}:{frame.f_lineno}"
        frame = frame.f_back
    return "window.py"


@contextmanager
def pseudo_windows(*allowed):
    """Open the windows inside the block. `allowed` are names that stay as they are in every language."""
    drawn, before = Drawn(allowed), words.language()
    place, step = Ui.place, Window.step

    def watched_place(ui, *args, **options):
        is_hovered = place(ui, *args, **options)
        drawn.note(ui.hit_areas[-1].tip)
        return is_hovered

    def watched_step(window):
        has_drawn = step(window)
        drawn.note(window.native.title)
        return has_drawn

    with ExitStack() as stack:
        for owner, name, replacement in (
            (rendering, "sprite", drawn.watching(rendering.sprite)),
            (rendering, "outlined", drawn.watching(rendering.outlined)),
            (rendering, "elided", drawn.watching(rendering.elided, cuts=True)),
            (rendering, "wrapped", drawn.watching(rendering.wrapped, cuts=True)),
            (Ui, "place", watched_place),
            (Window, "step", watched_step),
            (WindowDriver, "understand", staticmethod(translated_back)),
        ):
            stack.enter_context(mock.patch.object(owner, name, replacement))
        stack.callback(words.set_language, before)
        words.set_language(pseudo_language())
        yield drawn
