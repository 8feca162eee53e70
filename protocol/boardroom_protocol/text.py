"""Other people's text, made safe to show in a window, a log or a terminal."""

import unicodedata
from functools import lru_cache

from boardroom_protocol.refusals import Code, Refusal

MAX_NAME_LENGTH = 40
MAX_CHAT_LENGTH = 300
# Persian, the Indic scripts and emoji need these two; all other format characters can only mislead.
_JOINERS = "\u200c\u200d"
# Letters and signs by their category, which show as nothing.
_BLANKS = " \u034f\u115f\u1160\u2800\u3164\uffa0\ufe0e\ufe0f"


def plain(text: str) -> str:
    """One line, without control characters or changes of writing direction."""
    return "".join(
        char
        for char in " ".join(text.split())
        if char in _JOINERS or unicodedata.category(char) not in ("Cc", "Cf", "Cs")
    ).strip()


def quoted(text: str) -> str:
    """A short quotation of bad input, for the message that refuses it."""
    shown = plain(text[:200])
    return f'"{shown[:60]}…"' if len(shown) > 60 else f'"{shown}"'


def checked_name(text: str) -> str:
    return _checked(text, "A name", MAX_NAME_LENGTH, Code.BAD_NAME)


def checked_chat(text: str) -> str:
    return _checked(text, "A line of chat", MAX_CHAT_LENGTH, Code.BAD_TEXT)


def _checked(text: str, what: str, longest: int, code: Code) -> str:
    line = plain(text)
    if not line.strip(_JOINERS + _BLANKS):
        raise Refusal(code, f"{what} needs at least one letter.")
    if len(line) > longest:
        raise Refusal(code, f"{what} can have {longest} characters, and this one has {len(line)}.")
    return line


@lru_cache(maxsize=4096)
def name_key(name: str) -> str:
    """Equal for names that differ only in case, in form, or by what cannot be seen."""
    folded = unicodedata.normalize("NFKC", name).casefold()
    return "".join(char for char in folded if char not in _JOINERS + _BLANKS)


def counted(count: int, one: str, many: str) -> str:
    return f"{count} {one if count == 1 else many}"


def game_title(game: str) -> str:
    """From its name on the wire, so that a window can name a game that it does not know."""
    return game.replace("_", " ").capitalize()
