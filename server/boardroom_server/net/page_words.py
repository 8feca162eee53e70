"""The words that the page fetches in one language: no more of the catalogue than its scripts can show."""

import re
from collections.abc import Mapping
from importlib import import_module

import msgspec

from boardroom_protocol.languages import locales
from boardroom_protocol.words import Language, Plural, all_messages, map_context

# The messages whose keys begin with such a group and "_" have a file of their own, but for a stage, which lists show.
_GROUP_OF_WORDS = re.compile(rb'loadMoreWords\("(\w+)"\)')
_LITERAL = rb""""(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'"""
_ASKED = re.compile(rb"\b(?:(?:_|ngettext)\(|pgettext\(\s*(%b),)\s*(%b)" % (_LITERAL, _LITERAL))
_GAME = re.compile(r"games/(\w+)/card\.js")


def tag_of(locale: str) -> str:
    """As browsers write it."""
    return locale.replace("_", "-")


def word_files(language: Language, page: Mapping[str, bytes]) -> dict[str, bytes]:
    """By name. `messages.json` is the `Catalogue` of the page's ui/words.js."""
    translations, scripts = language.translations, [code for name, code in page.items() if name.endswith(".js")]
    groups = sorted({group.decode() for code in scripts for group in _GROUP_OF_WORDS.findall(code)})
    messages: dict[str, dict[str, object]] = {group: {} for group in ("", *groups)}
    for key, each in sorted(all_messages().items()):
        english = [each.english, each.english_plural] if isinstance(each, Plural) else each.english
        group = next((later for later in groups if key.startswith(f"{later}_") and key != f"{later}_stage"), "")
        messages[group][key] = _entry(language, key, each.english) or english
    asked = {(_text(context) or None, _text(english)) for code in scripts for context, english in _ASKED.findall(code)}
    own, places = {}, dict[str, dict[str, str]]()
    for (context, text), forms in translations.strings.items():
        if (context, text) in asked:
            own[f"{context}\x04{text}" if context else text] = _entry(language, context, text)
        elif context and context.startswith(map_context("")) and forms[0] != text:
            places.setdefault(context.removeprefix(map_context("")), {})[text] = forms[0]
    found: dict[str, object] = {f"messages-{group}.json": messages[group] for group in groups}
    found["messages.json"] = {
        "locale": tag_of(language.locale),
        "locales": [tag_of(locale) for locale in locales()],
        "plural_forms": translations.form_of,  # A page may not run a plural rule as code, so it gets its results.
        "messages": messages[""],
        "translations": own,
        "places": places,
    }
    found |= {f"rules-{game[1]}.json": _rules(language, game[1]) for game in map(_GAME.fullmatch, page) if game}
    return {name: msgspec.json.encode(words) for name, words in found.items()}


def _text(literal: bytes) -> str:
    return re.sub(r"\\(.)", r"\1", literal[1:-1].decode())


def _entry(language: Language, context: str | None, english: str) -> object:
    """A bare list would be read as English's two forms."""
    forms = language.translations.strings.get((context, english))
    return forms and (forms[0] if len(forms) == 1 else {"forms": forms})


def _rules(language: Language, game: str) -> dict[str, dict[str, str]]:
    say = language.translations.singular
    return {
        say("manual", title): {say("manual", lead): say(None, text) for lead, text in paragraphs.items()}
        for title, paragraphs in import_module(f"boardroom_protocol.{game}.manual").pages().items()
    }
