"""A language made from the catalogue. It is 40% longer, and has none of the letters a to z."""

import math
import re
import string
from functools import cache

from boardroom_protocol.words import Language, Translations
from tools.extract_words import catalogue

_ODD = "áḃçďéḟğĥíĵķļṁñóṗɋřšťúṽŵẋýžÁḂÇĎÉḞĞĤÍĴĶĻṀÑÓṖɊŘŠŤÚṼŴẊÝŽ"
_LETTERS, _PLAIN = str.maketrans(string.ascii_letters, _ODD), str.maketrans(_ODD, string.ascii_letters)


def _stretched(word):
    return (word + word[-1] * math.ceil(len(word) * 0.4)).translate(_LETTERS)


def translated(english):
    return re.sub(r"\{\w+\}|([A-Za-z]+)", lambda found: _stretched(found[1]) if found[1] else found[0], english)


def translated_back(shown):
    def english(found):
        word = found[0][: int(len(found[0]) / 1.4 + 0.01)].translate(_PLAIN)
        return word if word and _stretched(word) == found[0] else found[0]

    return re.sub(f"[{_ODD}]+", english, shown)


@cache
def pseudo_language():
    """Its lists and dates are Greek, so that Babel's words have no such letters either."""
    strings = {
        (entry.context, english[0]): [*map(translated, english)]
        for entry in catalogue()
        if (english := entry.id if entry.pluralizable else (entry.id,))[0]
    }
    return Language("el", Translations(strings, [int(count != 1) for count in range(Translations.COUNTS)]))
