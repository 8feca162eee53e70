"""Players' text in the log and in the commands' output, where it must not pass for anything else."""

import logging
import unicodedata

_UNSEEN = ("Cc", "Cf", "Cs", "Zl", "Zp")
_JOINERS = "\u200c\u200d"
# With those that look like a double quotation mark.
_QUOTES = '"\\\u02ba\u02dd\u02ee\u05f4\u201c\u201d\u201f\u2033\u2036\u3003\u301d\u301e\uff02'


def in_quotes(text: str) -> str:
    """No quotation mark is left inside, so even the simplest pattern finds where it ends."""
    return f'"{_escaped(text, _QUOTES)}"'


def named(name: str, player: str) -> str:
    return f"{in_quotes(name)} ({player})"


class LogFormatter(logging.Formatter):
    """Whatever a message or an exception holds, only the start of an entry stands at the start of a line."""

    def formatMessage(self, record: logging.LogRecord) -> str:
        return _escaped(super().formatMessage(record))

    def format(self, record: logging.LogRecord) -> str:
        return "\n    ".join(map(_escaped, super().format(record).split("\n")))


def _escaped(text: str, also: str = "") -> str:
    if not also and text.isprintable():
        return text
    return "".join(
        f"\\u{ord(char):04x}"
        if char in also or (unicodedata.category(char) in _UNSEEN and char not in _JOINERS)
        else char
        for char in text
    )
