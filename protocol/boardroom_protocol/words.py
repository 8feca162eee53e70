"""Words for people, in their own language. CONTRIBUTING.md says how to add some.

The server speaks in a `Text`: a key and its arguments. A client's own words go through `_`, `ngettext` and `pgettext`.
Both are in one gettext catalogue, where a key is the context of its English sentence.
"""

import gettext
from collections.abc import Mapping, Sequence
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any

from msgspec import field

from boardroom_protocol.base import Value

ENGLISH = "en_GB"


class Text(Value, frozen=True):
    """An argument is a string, a number, another text, or a list of those."""

    key: str
    args: dict[str, Any] = field(default_factory=dict)


class Language:
    def __init__(self, locale: str = ENGLISH, translations: gettext.NullTranslations | None = None) -> None:
        self.locale = locale
        self.translations = translations or gettext.NullTranslations()

    def render(self, text: Text, fallback: str = "") -> str:
        """`fallback` is for a text from a newer server."""
        try:
            message = MESSAGES.get(text.key) or all_messages()[text.key]
            return self.fill(message.template(self.translations, text.args), text.args)
        except (LookupError, TypeError, ValueError, RecursionError):
            return fallback

    def fill(self, template: str, args: Mapping[str, Any]) -> str:
        return template.format_map({name: self._shown(name, value) for name, value in args.items()})

    def listed(self, parts: Sequence[str], *, is_choice: bool = False) -> str:
        # Imported here, to keep it out of the server's start-up and memory.
        from babel.lists import format_list

        return format_list(parts, "or" if is_choice else "standard", self.locale)

    def _shown(self, name: str, value: object) -> str:
        """A list is joined with "and", or with "or" if its name is `choices`."""
        if isinstance(value, list | tuple):
            return self.listed([self._shown(name, each) for each in value], is_choice=name == "choices")
        if isinstance(value, dict):
            value = Text(value["key"], dict(value.get("args", {})))
        return self.render(value) if isinstance(value, Text) else str(value)


class Message:
    """A sentence that the server can say. Its key never changes, since programs may act on it."""

    def __init__(self, key: str, english: str) -> None:
        assert key not in MESSAGES, key
        MESSAGES[key] = self
        self.key, self.english = key, english

    def __call__(self, **args: object) -> Text:
        return Text(self.key, args)

    def template(self, translations: gettext.NullTranslations, args: Mapping[str, Any]) -> str:
        return translations.pgettext(self.key, self.english)


class Plural(Message):
    """Its form follows the argument `count`."""

    def __init__(self, key: str, english: str, english_plural: str) -> None:
        super().__init__(key, english)
        self.english_plural = english_plural

    def template(self, translations: gettext.NullTranslations, args: Mapping[str, Any]) -> str:
        return translations.npgettext(self.key, self.english, self.english_plural, args["count"])


MESSAGES: dict[str, Message] = {}
_english = _language = Language()
in_english = _english.render


@cache
def all_messages() -> Mapping[str, Message]:
    """`MESSAGES` has only those whose module is imported, and a client shows many that none of its code names."""
    package = Path(__file__).parent
    for path in package.rglob("*messages.py"):
        import_module(".".join(path.relative_to(package.parent).with_suffix("").parts))
    return MESSAGES


def language() -> Language:
    return _language


def set_language(chosen: Language) -> None:
    """For a client. The server's commands, logs and `message` fields stay English."""
    global _language
    _language = chosen


def render(text: Text, fallback: str = "") -> str:
    return _language.render(text, fallback)


def _(english: str, /, **args: object) -> str:
    return _language.fill(_language.translations.gettext(english), args)


def pgettext(context: str, english: str, /, **args: object) -> str:
    return _language.fill(_language.translations.pgettext(context, english), args)


def ngettext(english: str, english_plural: str, count: int, /, **args: object) -> str:
    return _language.fill(_language.translations.ngettext(english, english_plural, count), {"count": count, **args})
