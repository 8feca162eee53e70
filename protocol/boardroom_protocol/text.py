"""Other people's text, made safe to show in a window, a log or a terminal."""

import unicodedata

from boardroom_protocol.refusals import Code, Refusal

MAX_NAME_LENGTH = 40
# Persian, the Indic scripts and emoji need these two; all other format characters can only mislead.
_JOINERS = "\u200c\u200d"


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
    name = plain(text)
    if not name.strip(_JOINERS):
        raise Refusal(Code.BAD_NAME, "A name needs at least one letter.")
    if len(name) > MAX_NAME_LENGTH:
        raise Refusal(Code.BAD_NAME, f"A name can have {MAX_NAME_LENGTH} characters, and this one has {len(name)}.")
    return name


def counted(count: int, one: str, many: str) -> str:
    return f"{count} {one if count == 1 else many}"
