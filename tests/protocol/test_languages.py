import subprocess
import sys
from functools import cache

import pytest
from babel.messages.pofile import read_po

from boardroom_protocol import languages, words
from boardroom_protocol.conquest import messages
from boardroom_protocol.formats import duration, listed, percent, sentences
from boardroom_protocol.languages import load_language, locales, nearest_locale, own_name, read_translations
from boardroom_protocol.words import ENGLISH, Text, _, ngettext, place_name, renamed, render, set_language
from tools.extract_words import TEMPLATE

HEADER = 'msgid ""\nmsgstr "Plural-Forms: nplurals=3; plural=n%10==1 ? 0 : n==2 ? 1 : 2;\\n"\n\n'
SOUND = 'msgid "Done"\nmsgstr "Gotowe ż"\n\n'


@pytest.fixture
def add(tmp_path, monkeypatch):
    """Makes a file the only one for its language."""

    def add_file(content, locale="pl"):
        (tmp_path / f"{locale}.po").write_bytes(content.encode() if isinstance(content, str) else content)
        locales.cache_clear()
        set_language(load_language(locale))

    monkeypatch.setattr(languages, "FOLDER", tmp_path)
    yield add_file
    locales.cache_clear()


@cache
def entries(path):
    with path.open(encoding="utf-8-sig") as file:
        return {(entry.context, entry.id) for entry in read_po(file) if entry.id}


@pytest.mark.parametrize("locale", locales()[1:])
def test_each_language_is_whole_and_sound(locale):
    path, wanted = languages.FOLDER / f"{locale}.po", entries(TEMPLATE)
    translations, faults = read_translations(path)
    assert entries(path) == wanted, "Run: make words"
    assert not faults
    places = [name for (context, _), (name, *_) in translations.strings.items() if str(context).startswith("map ")]
    assert [name for name in places if name.endswith(".")] == [], "A sentence may end with it."
    assert not [
        (context, english)
        for context, english in wanted
        if len(translations.strings.get((context, english if isinstance(english, str) else english[0]), ()))
        != (1 if isinstance(english, str) else max(translations.form_of) + 1)
    ]


def test_the_languages_are_listed_in_their_own_names():
    assert {"English", "Deutsch", "Français", "Español", "Português (Brasil)", "Русский", "中文 (简体)"} <= {
        own_name(locale) for locale in locales()
    }


@pytest.mark.parametrize(
    ("wanted", "found"),
    [
        ("pt-PT", "pt_BR"),
        ("zh_CN", "zh_Hans"),
        ("DE-at en", "de"),
        ("tlh fr-CA de", "fr"),
        ("en-US de", ENGLISH),
        ("C", ENGLISH),
        ("", ENGLISH),
    ],
)
def test_the_nearest_language_is_chosen(wanted, found):
    assert nearest_locale(wanted.split()) == found


def test_a_file_is_all_that_a_new_language_or_variant_needs(add):
    for locale in ("zh_Hans", "zh_Hant", "pt_BR", "pt_PT", "pl"):
        add(HEADER + SOUND, locale)
    assert (_("Done"), own_name("pl")) == ("Gotowe ż", "Polski")
    found = [nearest_locale([tag]) for tag in ("pl-PL", "zh-TW", "zh-CN", "zh", "pt-PT", "pt")]
    assert found == ["pl", "zh_Hant", "zh_Hans", "zh_Hans", "pt_PT", "pt_BR"]


@pytest.mark.parametrize("wrong", ["", " ", "Hej", "Hej {imie}", "{name} {count}", "{name!r}", "{name} {", "{name.x}"])
def test_a_faulty_string_falls_back_alone(add, wrong):
    add(f'{HEADER}{SOUND}msgid "Hi {{name}}"\nmsgstr "{wrong}"\n')
    assert (_("Hi {name}", name="Ada"), _("Done")) == ("Hi Ada", "Gotowe ż")


@pytest.mark.parametrize(
    ("forms", "said"),
    [
        (("{count} a", "dwa", "{count} c"), ["1 a", "dwa", "5 c", "1021 a"]),
        (("jeden", "{count} b", "{count} c"), None),
        (("{count} a", "{count} b"), None),
        (("{count} a", "", "{count} c"), None),
    ],
)
def test_a_plural_needs_each_form_and_its_count(add, forms, said):
    lines = "".join(f'msgstr[{number}] "{form}"\n' for number, form in enumerate(forms))
    add(f'{HEADER}msgid "{{count}} cat"\nmsgid_plural "{{count}} cats"\n{lines}')
    shown = [ngettext("{count} cat", "{count} cats", count) for count in (1, 2, 5, 1021)]
    assert shown == (said or ["1 cat", "2 cats", "5 cats", "1021 cats"])


@pytest.mark.parametrize(
    "broken",
    [
        HEADER + SOUND + "<<<<<<< HEAD\n",
        (HEADER + SOUND).encode("cp1250"),
        HEADER.replace("n==2", "n=") + SOUND,
        HEADER.replace("n==2", "n/0") + SOUND,
        HEADER.replace("nplurals=3", "nplurals=2") + SOUND,
    ],
    ids=["conflict", "encoding", "syntax", "zero", "forms"],
)
def test_a_broken_file_falls_back_as_a_whole_and_is_named_in_the_log(add, caplog, broken):
    add(broken)
    assert (_("Done"), words.language().locale) == ("Done", ENGLISH)
    assert "pl.po cannot be read" in caplog.text


def test_a_file_that_notepad_has_saved_is_read(add):
    add((HEADER + SOUND).replace("\n\n", "\r\n\r\n").encode("utf-8-sig"))
    assert _("Done") == "Gotowe ż"


def test_numbers_lists_and_sentences_follow_the_language():
    set_language(load_language("de"))
    assert (percent(0.6), listed("abc"), duration(120)) == ("60\xa0%", "a, b und c", "2 Minuten")
    set_language(load_language("zh_Hans"))
    assert sentences("一。", "", "二。") == "一。二。"


@pytest.mark.parametrize(
    ("locale", "said"),
    [
        ("fr", ["0 carte", "1 carte", "2 cartes", "1000000 cartes"]),
        ("pt_BR", ["0 cartas", "1 carta", "2 cartas", "1000000 cartas"]),
        ("ru", ["0 карточек", "1 карточка", "2 карточки", "1000000 карточек"]),
    ],
)
def test_a_count_takes_the_form_that_speakers_use(locale, said):
    set_language(load_language(locale))
    assert [ngettext("{count} card", "{count} cards", count).replace("\xa0", " ") for count in (0, 1, 2, 10**6)] == said


@pytest.mark.parametrize("count", [float("inf"), float("nan"), "3", None])
def test_a_servers_count_that_is_no_number_gives_the_fallback(count):
    assert load_language("ru").render(messages.LOG_WON_CARDS(count=count), "as sent") == "as sent"


def test_only_the_places_of_a_built_in_map_are_translated_and_never_a_player():
    set_language(load_language("de"))
    text = messages.PLACE_ON_TEAMS(whose=messages.BELONGS_TO(country="Egypt", name="Iceland"))
    for map_option, country in (("world", "Ägypten"), ("my-world", "Egypt")):
        said = render(Text(text.key, renamed(text.args, str, lambda name, on=map_option: place_name(on, name))))
        assert (country in said, "Iceland" in said) == (True, True)


def test_english_needs_no_babel():
    script = (
        "import sys, boardroom_server.net.page_files as p; p.page_file('/', 'en-US'); print('babel' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "False\n"
