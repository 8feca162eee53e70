"""Which font file draws which letters. A file is read when its first letter turns up."""

import gzip
from functools import cache, lru_cache

import regex
import uharfbuzz as hb  # type: ignore[import-untyped]

from boardroom_client.ui.art import ASSETS

FONTS = ASSETS / "fonts"
FALLBACKS = FONTS / "fallback"
CJK = "NotoSansCJK.otf"
HANGUL = "NotoSansCJK-Hangul.otf"
EMOJI = "NotoColorEmoji.ttf"
_INDIC = ("Devanagari", "Bengali", "Gurmukhi", "Gujarati", "Oriya", "Tamil", "Telugu", "Kannada", "Malayalam")
SCRIPTS = {script: f"NotoSans{script}.ttf" for script in ("Arabic", "Hebrew", "Thai", *_INDIC, "Sinhala")}
EM = 2048
"""Every font measures in these parts of its size."""

# What a file may have, told without reading it.
_LIKELY = {
    **{name: rf"\p{{scx={script}}}" for script, name in SCRIPTS.items()},
    HANGUL: r"\p{Hangul}",
    EMOJI: r"\p{Emoji}",
    CJK: r"[\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}\p{Bopomofo}\p{Common}\uff00-\uffef]",
}
_WANTS_COLOUR = r"\p{Emoji_Presentation}(?!\ufe0e)|\p{Emoji}[\ufe0f\u20e3\p{Emoji_Modifier}]"
_UNSEEN = r"\p{Default_Ignorable_Code_Point}"
# The fallbacks come in medium weight alone, and are thickened by this share of their size.
_THICKENING = {"SemiBold": 0.014, "Bold": 0.028}


@cache
def _load_font(name: str) -> hb.Face:
    if name in _LIKELY:
        return hb.Face(gzip.decompress((FALLBACKS / f"{name}.gz").read_bytes()))
    return hb.Face((FONTS / f"{name}.otf").read_bytes())


@cache
def font(name: str, beside: str) -> hb.Font:
    """As heavy as the font of Inter that it stands beside."""
    sized = hb.Font(_load_font(name))
    sized.scale = (EM, EM)
    if name not in (beside, EMOJI) and (more := _THICKENING.get(beside.rpartition("-")[2])):
        # Half as much in height, or the gaps in dense characters would close.
        sized.synthetic_bold = (more, more / 2, True)
    return sized


def _has(name: str, text: str) -> bool:
    return all(font(name, name).get_nominal_glyph(ord(char)) for char in text)


@lru_cache(maxsize=8192)
def chosen(cluster: str, font_name: str) -> str:
    """The file for a letter with its marks. If none has it, the font shows its box."""
    seen = regex.sub(_UNSEEN, "", cluster)
    if regex.match(_WANTS_COLOUR, cluster) and _has(EMOJI, cluster[0]):
        return EMOJI
    for needed in (seen, seen[:1]):
        if _has(font_name, needed):
            return font_name
        for name, letters in _LIKELY.items():
            if regex.search(letters, needed) and _has(name, needed):
                return name
    # Korean that is spelt out letter by letter: the shaper puts the syllables together.
    return HANGUL if regex.match(r"\p{L}(?<=\p{Hangul})\p{Hangul}", seen) else font_name


def is_shared(cluster: str, name: str) -> bool:
    """Whether it is a sign of several scripts, such as the Indic full stop, which that file has too."""
    return name in SCRIPTS.values() and bool(regex.match(r"\p{Common}", cluster)) and _has(name, cluster)


def is_all_in(font_name: str, text: str) -> bool:
    """Whether the font alone will do, with nothing to join, stack or reorder."""
    return text.isascii() or (not regex.search(rf"\p{{M}}|{_UNSEEN}|{_WANTS_COLOUR}", text) and _has(font_name, text))
