"""Other people's text, made safe to show in a window, a log or a terminal."""

import unicodedata
from functools import lru_cache

import regex

from boardroom_protocol import messages
from boardroom_protocol.refusals import Code, Refusal
from boardroom_protocol.words import Message, Text, pgettext, render

MAX_NAME_LENGTH = 40
MAX_CHAT_LENGTH = 300
_LONGEST_MESSAGE = 300
# Persian, the Indic scripts and emoji need these two; all other format characters can only mislead.
_JOINERS = "\u200c\u200d"
# Those that are listed show as nothing, though Unicode counts them as letters or signs.
_UNSEEN = regex.compile(
    r"[\p{Default_Ignorable_Code_Point}\p{White_Space}\p{Cc}\p{Cf}"
    r"\u2800\u303f\ufffc\U00013441\U00013442\U00016fe4\U0001d159]+"
)


def plain(text: str) -> str:
    """One line, without control characters or changes of writing direction."""
    line = " ".join(text.split())
    return line.translate({ord(char): None for char in set(line) if _is_control(char)}).strip()


def readable(text: Text, english: str) -> str:
    """What a server has said, in the present language if its key is known."""
    return plain(render(text, english)[:_LONGEST_MESSAGE])


def cause_of(error: BaseException) -> str:
    return readable(error.text, error.message) if isinstance(error, Refusal) else str(error)


def has_controls(text: str) -> bool:
    """Whether it has a line break, or a character that `plain` would drop."""
    return any(_is_control(char) or char in "\u2028\u2029" for char in text)


def _is_control(char: str) -> bool:
    return char not in _JOINERS and unicodedata.category(char) in ("Cc", "Cf", "Cs")


def quoted(text: str) -> str:
    return f'"{shortened_input(text)}"'


def shortened_input(text: str) -> str:
    """Enough of bad input for the message that refuses it."""
    shown = plain(text[:200])
    return f"{shown[:60]}…" if len(shown) > 60 else shown


def checked_name(text: str) -> str:
    return _checked(text, MAX_NAME_LENGTH, Code.BAD_NAME, messages.NAME_IS_BLANK, messages.NAME_TOO_LONG)


def checked_chat(text: str) -> str:
    return _checked(text, MAX_CHAT_LENGTH, Code.BAD_TEXT, messages.CHAT_IS_BLANK, messages.CHAT_TOO_LONG)


def _checked(text: str, longest: int, code: Code, blank: Message, too_long: Message) -> str:
    line = plain(text)
    if _UNSEEN.fullmatch(line or " "):
        raise Refusal(code, blank())
    if len(line) > longest:
        raise Refusal(code, too_long(most=longest, given=len(line)))
    return line


@lru_cache(maxsize=4096)
def name_key(name: str) -> str:
    """Equal for names that differ only in case, in form, or by what cannot be seen."""
    # First, because an unseen character can keep a letter and its accent from being joined.
    folded = unicodedata.normalize("NFKC", _UNSEEN.sub("", name)).casefold()
    return _UNSEEN.sub("", unicodedata.normalize("NFKC", folded))


def counted(count: int, one: str, many: str) -> str:
    return f"{count} {one if count == 1 else many}"


def game_title(game: str) -> str:
    """From its name on the wire, so that a window can name a game that it does not know."""
    titles = {"conquest": pgettext("game", "Conquest"), "cubes": pgettext("game", "Cubes")}
    return titles.get(game) or game.replace("_", " ").capitalize()
