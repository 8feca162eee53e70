"""Which languages there are, and the reading of their files. Each is one .po file in locale/, named by its locale."""

import gettext
import logging
import re
from collections.abc import Iterable, Sequence
from functools import cache
from pathlib import Path

from boardroom_protocol.words import ENGLISH, Language, Translations

log = logging.getLogger(__name__)

FOLDER = Path(__file__).parent / "locale"
_LOCALE = re.compile(r"[a-z]{2,3}(_[A-Za-z0-9]+)*")
_PLACEHOLDER = re.compile(r"\{\w+\}")


@cache
def locales() -> tuple[str, ...]:
    return ENGLISH, *sorted(file.stem for file in FOLDER.glob("*.po") if _LOCALE.fullmatch(file.stem))


@cache
def own_name(locale: str) -> str:
    """What its speakers call it. The region or script is named only if the file's name has one."""
    # Babel is imported late throughout, to keep it out of a server that only English readers visit.
    from babel import Locale, UnknownLocaleError

    try:
        name = Locale.parse("en" if locale == ENGLISH else locale).display_name or locale
    except (UnknownLocaleError, ValueError):
        return locale
    return name[0].upper() + name[1:]


def nearest_locale(wanted: Iterable[str]) -> str:
    """For the first of those, such as "pt-PT" or "zh_CN", whose language there is a file for."""
    for tag in wanted:
        parts = tag.replace("-", "_").split("_")
        if found := [locale for locale in locales() if locale.split("_")[0] == parts[0].lower()]:
            return found[0] if len(found) == 1 else _nearest_variant(parts, found)
    return ENGLISH


def _nearest_variant(parts: Sequence[str], found: Sequence[str]) -> str:
    from babel.core import get_global

    implied = get_global("likely_subtags").get("_".join(parts)) or get_global("likely_subtags").get(parts[0], "")

    def nearness(locale: str) -> tuple[int, int, int]:
        own = set(locale.split("_"))
        return len(own & {*parts}), len(own & {*implied.split("_")}), -len(own)

    return max(found, key=nearness)


def load_language(locale: str) -> Language:
    """A string that is missing or faulty is said in English, and so is all of a file that cannot be read."""
    if locale == ENGLISH or locale not in locales():
        return Language()
    path = FOLDER / f"{locale}.po"
    try:
        translations, faults = read_translations(path)
    except ValueError as error:
        log.warning("%s cannot be read, so its language is shown in English: %s", path, error)
        return Language()
    if faults:
        log.warning("%s has %d faulty strings, which are shown in English. The first: %s", path, len(faults), faults[0])
    return Language(locale, translations)


def read_translations(path: Path) -> tuple[Translations, list[str]]:
    """Its sound strings, and what is wrong with each of the others. Raises ValueError if it is broken as a whole."""
    from babel import Locale, UnknownLocaleError
    from babel.messages.pofile import PoFileError, read_po

    try:
        with path.open(encoding="utf-8-sig") as file:
            catalogue = read_po(file, Locale.parse(path.stem), abort_invalid=True)
        rule = gettext.c2py(catalogue.plural_expr)
        form_of = [rule(count) for count in range(Translations.COUNTS)]
    except (OSError, PoFileError, UnknownLocaleError, LookupError, ArithmeticError) as error:
        raise ValueError(str(error)) from None
    if set(form_of) - set(range(catalogue.num_plurals)):
        raise ValueError(f"its plural rule does not fit its {catalogue.num_plurals} forms")
    strings, faults = {}, []
    for entry in catalogue:
        english, forms = _forms(entry.id), _forms(entry.string or "")
        if not english[0] or not any(forms):
            continue
        if fault := "it is marked fuzzy" if entry.fuzzy else _fault(english, forms, form_of):
            faults.append(f'line {entry.lineno}, "{english[0]}": {fault}')
        else:
            strings[entry.context, english[0]] = forms
    return Translations(strings, form_of), faults


def _forms(text: str | Sequence[str]) -> tuple[str, ...]:
    return (text,) if isinstance(text, str) else tuple(text)


def _fault(english: Sequence[str], forms: Sequence[str], form_of: Sequence[int]) -> str:
    is_plural = len(english) > 1
    if not all(map(str.strip, forms)) or (is_plural and len(forms) <= max(form_of)):
        return "a form is empty"
    wanted = set(_PLACEHOLDER.findall("".join(english)))
    for number, form in enumerate(forms):
        given = set(_PLACEHOLDER.findall(form))
        # A form for one or two may spell its number out. Russian's first form also serves for 21, and may not.
        is_count_free = is_plural and ("{count}" not in wanted or number not in form_of[3:])
        if (given ^ wanted) - ({"{count}"} if is_count_free else set()):
            return f"it has the placeholders {sorted(given)}, and needs {sorted(wanted)}"
        if re.search("[{}]", _PLACEHOLDER.sub("", form)):
            return "it has a brace that belongs to no placeholder"
    return ""
