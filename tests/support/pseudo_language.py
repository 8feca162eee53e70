"""A language made from the catalogue. It is 40% longer, and has none of the letters a to z."""

import gettext
import io
import math
import re
import string
from functools import cache

from babel.messages import Catalog
from babel.messages.mofile import write_mo

from boardroom_protocol.words import Language
from tools.extract_words import catalogue

_LETTERS = str.maketrans(string.ascii_letters, "áḃçďéḟğĥíĵķļṁñóṗɋřšťúṽŵẋýžÁḂÇĎÉḞĞĤÍĴĶĻṀÑÓṖɊŘŠŤÚṼŴẊÝŽ")


def _stretched(word):
    return (word + word[-1] * math.ceil(len(word) * 0.4)).translate(_LETTERS)


def translated(english):
    return re.sub(r"\{\w+\}|([A-Za-z]+)", lambda found: _stretched(found[1]) if found[1] else found[0], english)


@cache
def pseudo_language():
    """Its lists and dates are Greek, so that Babel's words have no such letters either."""
    made, compiled = Catalog("el", fuzzy=False), io.BytesIO()
    for entry in catalogue():
        if entry.id:
            made.add(
                entry.id,
                tuple(map(translated, entry.id)) if entry.pluralizable else translated(entry.id),
                context=entry.context,
            )
    write_mo(compiled, made)
    return Language("el", gettext.GNUTranslations(io.BytesIO(compiled.getvalue())))
