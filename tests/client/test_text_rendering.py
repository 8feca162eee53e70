import subprocess
import sys
import time

import pygame
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from boardroom_client import graphemes
from boardroom_client.ui import theme
from boardroom_client.ui.text import rendering, shaping
from boardroom_client.ui.text.editing import Draft
from tests.support.window_steps import sees

FONT = theme.BODY
SARA, DAVID, MUHAMMAD = "שרה", "דוד", "محمد"
FAMILY = "👨\u200d👩\u200d👧"
SAMPLES = [
    *(
        "李雷你好。",
        "龍鬱堃",
        "こんにちはカタカナ駅",
        "김민준ㅋㅋ",
        "\u1112\u1161\u11ab",
        "مرحبًا؟",
        "می\u200cخواهم",
        "ٹھیک",
    ),
    *("שָׁלוֹם", "น้ำที่ปู่", "क्षत्रिय।", "বাংলা।", "ਪੰਜਾਬੀ", "ગુજરાતી", "ଓଡ଼ିଆ", "தமிழ்", "తెలుగు", "ಕನ್ನಡ", "മലയാളം", "සිංහල"),
    *("😀👍🏽❤\ufe0f", FAMILY, "🇯🇵1\ufe0f\u20e3"),
]
ODD = {
    "surrogates": "\ud800א\udfff",
    "joiners": "\u200d" * 400,
    "marks": "e" + "\u0301" * 400,
    "bare marks": "\u0e49" * 400,
    "conjuncts": "क्" * 300,
    "unassigned": "\u0378\u05ff\U000e0fff\U0010ffff",
    "brackets": "א(" * 300,
    "steering": "\u2067\u202eא\x00\u2029\u2069\u2069b",
    "flags": "🇯" * 401,
    "wide": "\ufdfd" * 400,
    "the bidi report's words": "א levels: [Level(9,",
}


@pytest.fixture(autouse=True)
def fonts():
    pygame.font.init()


def numbers(text):
    return [glyph.number for glyph in shaping.shaped(text, FONT).glyphs]


def seen(text):
    """The characters as they are drawn, from left to right."""
    shown = text.lstrip("\u200f")
    return "".join(shown[cell.start : cell.end] for cell in rendering._shaped(text, FONT).cells)


def ink(text, font=FONT):
    return pygame.mask.from_surface(rendering.sprite(text, font, theme.TEXT, 3), 100)


def draft_of(text, longest=2000):
    draft = Draft(FONT, longest, is_secret=False)
    draft.write(text)
    return draft


@pytest.mark.parametrize("text", SAMPLES)
def test_a_script_has_its_letters_and_is_drawn_as_wide_as_it_measures(text):
    sprite = rendering.sprite(text, FONT, theme.TEXT, 2)
    assert 0 not in numbers(text)
    assert sprite.width == pytest.approx(2 * rendering.width(text, FONT), abs=1)
    assert sprite.get_bounding_rect().width > 0.7 * sprite.width


@pytest.mark.parametrize("font", [FONT, theme.CAPITALS])
def test_arabic_letters_are_joined(font):
    assert len(ink(MUHAMMAD, font).connected_components()) == 1


def test_indic_and_thai_letters_and_emoji_are_shaped():
    assert len(numbers("क्ष")) == 1
    assert numbers("कि")[1:] == numbers("क")
    assert numbers("ที่")[-1] != numbers("ท่")[-1]
    assert len(numbers(FAMILY)) == 1


@pytest.mark.parametrize(
    ("text", "parts"),
    [
        (f"{SARA} {DAVID}!", ["!", DAVID[::-1], " ", SARA[::-1]]),
        (f"{SARA} Bob 12", ["Bob 12 ", SARA[::-1]]),
        (f"{MUHAMMAD} 25 {MUHAMMAD}؟", ["؟", MUHAMMAD[::-1], " 25 ", MUHAMMAD[::-1]]),
        (f"{SARA} wins!", [SARA[::-1], " wins!"]),
        (f"{SARA} took over from {DAVID}.", [SARA[::-1], " took over from ", DAVID[::-1], "."]),
        (f"Over to {MUHAMMAD}: 3 armies", ["Over to ", MUHAMMAD[::-1], ": 3 armies"]),
        (f"{SARA} · 12 · {DAVID}", [SARA[::-1], " · 12 · ", DAVID[::-1]]),
        (f"{SARA} 2:", [SARA[::-1], " 2:"]),
        (rendering.quotation(f"ok {DAVID}", f"{SARA} ok {DAVID}"), [DAVID[::-1], " ok"]),
    ],
)
def test_right_to_left_words_turn_round_and_english_sentences_do_not(text, parts):
    assert seen(text) == "".join(parts)


@pytest.mark.parametrize("other", ["李", "ปู่", "جي", "😀"])
def test_latin_letters_keep_their_height_beside_another_script(other):
    def edges(text):
        mask = ink(text)
        letter = min(mask.get_bounding_rects(), key=lambda rect: rect.left)
        return [edge - mask.get_size()[1] / 2 for edge in (letter.top, letter.bottom)]

    assert edges(f"H {other}") == pytest.approx(edges("H"), abs=1)


def test_other_scripts_are_bold_beside_bold_letters():
    assert ink("李雷", theme.Font("Inter-Bold", 14)).count() > 1.1 * ink("李雷").count()


@pytest.mark.parametrize("letter", ["क्षि", "ที่", "e\u0301", FAMILY, "🇯🇵"])
@pytest.mark.parametrize("room", [1, 50, 77])
def test_eliding_and_wrapping_keep_a_letter_with_its_marks(letter, room):
    lines = rendering.wrapped(letter * 20, FONT, room)
    assert "".join(lines) == letter * 20
    assert {line.replace(letter, "") for line in lines} == {""}
    assert rendering.elided(letter * 20, FONT, room).replace(letter, "") == "…"


def test_chinese_wraps_between_any_characters_but_not_before_a_stop():
    assert rendering.wrapped("Hi 你好世界。再见", FONT, rendering.width("Hi 你好世界", FONT)) == (
        "Hi 你好世",
        "界。再见",
    )


@pytest.mark.parametrize("text", ODD.values(), ids=ODD)
def test_odd_text_is_quick_and_stays_near_its_line(text):
    began = time.process_time()
    rendering.wrapped(text, FONT, 200)
    rendering.outlined(rendering.elided(text, FONT, 200), FONT, theme.TEXT, theme.INK, 1)
    draft_of(text).step(-1, selects=True)
    assert rendering.sprite(text, FONT, theme.TEXT, 1).height <= 2.2 * FONT.size
    assert time.process_time() - began < 1


@settings(max_examples=100, deadline=None)
@given(st.lists(st.text(st.sampled_from("".join(SAMPLES) + " a1(\u200d\u2067\u0600") | st.characters()), max_size=4))
def test_the_caret_has_a_stop_at_every_letter_whatever_is_typed(pieces):
    draft = draft_of("")
    for piece in pieces:
        draft.write(piece)
        draft.step(-1, selects=False)
        draft.erase_back()
        draft.step(1, selects=True)
    assert sorted(draft.stops()) == graphemes.cuts(draft.text)


def test_latin_text_reads_no_fallback_font():
    program = (
        "import pygame; from boardroom_client.ui import theme;"
        "from boardroom_client.ui.text import rendering, typefaces; pygame.font.init();"
        "rendering.sprite('Zoë’s – Ελλάδα · Привет…', theme.BODY, 'white', 1);"
        "print(typefaces._load_font.cache_info().currsize)"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True).split()[-1] == "1"


@pytest.mark.parametrize("text", [f"ab {SARA} cd", f"{MUHAMMAD} 12 ab", f"a {SARA} 12 {DAVID}"])
def test_the_right_arrow_goes_right_through_mixed_directions(text):
    draft = draft_of(text)
    stops = draft.stops()
    draft.move(min(stops, key=stops.get))
    for _ in text:
        before = stops[draft.caret]
        draft.step(1, selects=False)
        assert stops[draft.caret] > before


@pytest.mark.parametrize(("text", "left"), [("कि", "क"), ("a" + FAMILY, "a"), ("🇯🇵🇩🇪", "🇯🇵")])
def test_backspace_takes_one_mark_or_a_whole_emoji(text, left):
    draft = draft_of(text)
    draft.erase_back()
    assert draft.text == left


def test_a_full_field_takes_no_half_of_an_emoji():
    assert draft_of("ab" + FAMILY, longest=4).text == "ab"


def test_hebrew_is_selected_from_the_right_with_mouse_and_keys(new_window):
    driver = new_window()
    sees(driver, "Paste a link")
    field = next(spot.rect for spot in driver.app.ui.reachable if spot.label == "Paste a link")
    driver.type(f"{SARA} {DAVID}")
    start = field.right - 15
    driver.drag((start, field.centery), (start - rendering.width(SARA, theme.Font("Inter-Medium", 15)), field.centery))
    driver.press(pygame.K_x, pygame.KMOD_LCTRL)
    assert pygame.scrap.get_text() == SARA

    for _ in range(2):
        driver.press(pygame.K_LEFT, pygame.KMOD_LSHIFT)
    driver.press(pygame.K_c, pygame.KMOD_LCTRL)
    assert pygame.scrap.get_text() == f" {DAVID[0]}"
