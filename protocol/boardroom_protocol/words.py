"""Words for people, in their own language. CONTRIBUTING.md says how to add some.

The server speaks in a `Text`: a key and its arguments. A client's own words go through `_`, `ngettext` and `pgettext`.
Both are in one gettext catalogue, where a key is the context of its English sentence.
"""

from collections.abc import Callable, Mapping, Sequence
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


class Translations:
    """`strings` has the forms of each, by its context and its English. `form_of` has the form for each count."""

    COUNTS = 200
    """Larger counts go by their last two digits."""

    def __init__(self, strings: Mapping[tuple[str | None, str], Sequence[str]], form_of: Sequence[int]) -> None:
        self.strings, self.form_of = strings, form_of

    def singular(self, context: str | None, english: str) -> str:
        return self.strings.get((context, english), (english,))[0]

    def plural(self, context: str | None, english: str, english_plural: str, count: int) -> str:
        count = abs(count)
        if forms := self.strings.get((context, english)):
            return forms[min(self.form_of[int(min(count, 100 + count % 100))], len(forms) - 1)]
        return english if count == 1 else english_plural


class Language:
    def __init__(self, locale: str = ENGLISH, translations: Translations | None = None) -> None:
        self.locale = locale
        self.translations = translations or Translations({}, ())

    def render(self, text: Text, fallback: str = "") -> str:
        """`fallback` is for a text from a newer server."""
        try:
            message = MESSAGES.get(text.key) or all_messages()[text.key]
            return self.fill(message.template(self.translations, text.args), text.args)
        except (LookupError, TypeError, ValueError, OverflowError, RecursionError):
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

    def template(self, translations: Translations, args: Mapping[str, Any]) -> str:
        return translations.singular(self.key, self.english)


class Plural(Message):
    """Its form follows the argument `count`."""

    def __init__(self, key: str, english: str, english_plural: str) -> None:
        super().__init__(key, english)
        self.english_plural = english_plural

    def template(self, translations: Translations, args: Mapping[str, Any]) -> str:
        return translations.plural(self.key, self.english, self.english_plural, args["count"])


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
    return _language.fill(_language.translations.singular(None, english), args)


def pgettext(context: str, english: str, /, **args: object) -> str:
    return _language.fill(_language.translations.singular(context, english), args)


def ngettext(english: str, english_plural: str, count: int, /, **args: object) -> str:
    template = _language.translations.plural(None, english, english_plural, count)
    return _language.fill(template, {"count": count, **args})


def map_context(map_option: object) -> str:
    """Only the built-in maps have one in the catalogue, and no other map can take their value of the option `map`."""
    return f"map {map_option}"


def place_name(map_option: object, english: str) -> str:
    """The name of that map, or of one of its continents or countries."""
    return _language.translations.singular(map_context(map_option), english)


PEOPLE = ("name", "names", "rival")
"""The arguments that hold the names of seats."""
PLACES = ("country", "countries", "source", "target", "better", "continent", "continents")


def renamed(args: Mapping[str, Any], person: Callable[[str], str], place: Callable[[str], str]) -> dict[str, Any]:
    """The server names seats and places as it stores them. This has them as the reader knows them, at any depth."""

    def shown(name: str, value: object) -> object:
        if isinstance(value, list | tuple):
            return [shown(name, each) for each in value]
        if isinstance(value, Text):
            return Text(value.key, renamed(value.args, person, place))
        if isinstance(value, dict) and isinstance(value.get("args"), dict):
            return value | {"args": renamed(value["args"], person, place)}
        if isinstance(value, str):
            return person(value) if name in PEOPLE else place(value) if name in PLACES else value
        return value

    return {name: shown(name, value) for name, value in args.items()}
