"""Cuts fonts down to what the page and the window need, and writes their licences.

Run it from the project's root: python -m tools.make_fonts [FOLDER]

The page's fonts are cut from the window's, and packed by woff2_compress, from Debian's woff2. Its Chinese font has
the characters of the translation.
With a FOLDER it also makes the window's fallback fonts. Somewhere under it, it expects, unpacked:
- NotoSansCJK-Medium.ttc (2.004), from Debian's fonts-noto-cjk-extra;
- the npm packages @expo-google-fonts/noto-color-emoji and @expo-google-fonts/noto-sans-SCRIPT, for each of SCRIPTS.

None of these fonts reserves a name that it bears, so the subsets keep theirs.
"""

import gzip
import subprocess
import sys
from collections.abc import Iterable
from pathlib import Path

import regex
import uharfbuzz as hb

from boardroom_client.ui.text.typefaces import CJK, EMOJI, FALLBACKS, FONTS, HANGUL, SCRIPTS
from boardroom_protocol.languages import FOLDER, own_name

SIMPLIFIED_CHINESE = 2  # The face within the collection.
# Left out for size: the ideographs beyond the main block, old Korean, and what Inter has.
CJK_LETTERS = r"[\u2010-\u2bff\u3000-\u312f\u31f0-\u31ff\u3200-\u32ff\u4e00-\u9fff\ufa0e-\ufa6d\ufe30-\uffef𠮷]"
HANGUL_LETTERS = r"[\uac00-\ud7a3\u3131-\u318e]"
COPYRIGHT, LICENCE, LICENCE_ADDRESS = 0, 13, 14  # Numbers in a font's table of names.
PAGE_FONTS = Path(__file__).parents[1] / "client" / "boardroom_web" / "fonts"
PAGE_WEIGHTS = {500: "Inter-Medium.otf", 700: "Inter-Bold.otf"}
# As in the page's style/base.css. A browser fetches the others only for a text that needs it.
PAGE_LETTERS = {
    "latin": r"[\u0020-\u007e\u00a0\u00b7\u00d7\u2010-\u2027\u2190-\u2193\u2212]",
    "accents": r"[\u00a1-\u00b6\u00b8-\u00d6\u00d8-\u00ff\u0152\u0153\u202f]",
    "cyrillic": r"[\u0400-\u045f\u0490\u0491\u2116]",
    "more": r"[\u0100-\u0151\u0154-\u017f\u0218-\u021b\u0370-\u03ff]",
}
PAGE_HAN = r"[\u3000-\u303f\u4e00-\u9fff\uff00-\uffef]"
UNITS_AND_LISTS = "天小时分钟秒年月日、和或"  # The browser words these itself.


def opened(folder: Path, name: str, index: int = 0) -> hb.Face:
    return hb.Face(next(folder.rglob(name)).read_bytes(), index)


def matching(face: hb.Face, pattern: str) -> set[int]:
    return {code for code in face.unicodes if regex.match(pattern, chr(code))}


def write(name: str, face: hb.Face, codes: Iterable[int], *, has_regional_forms: bool = False) -> str:
    """Returns the font's copyright notice."""
    wanted = hb.SubsetInput()
    wanted.unicode_set.update(hb.Set(set(codes)))
    wanted.flags = hb.SubsetFlags.NO_HINTING
    wanted.name_id_set.update(hb.Set({LICENCE, LICENCE_ADDRESS}))
    wanted.drop_table_tag_set.update(hb.Set({int.from_bytes(tag) for tag in (b"SVG ", b"vhea", b"vmtx", b"VORG")}))
    if has_regional_forms:  # Nothing tells us a text's language, so they could never be chosen.
        wanted.layout_feature_tag_set.discard(int.from_bytes(b"locl"))
    (FALLBACKS / f"{name}.gz").write_bytes(gzip.compress(wanted.subset(face).blob.data, mtime=0))
    return f"{name}: {face.get_name(COPYRIGHT)}"


def write_page_font(name: str, face: hb.Face, codes: set[int]) -> None:
    wanted = hb.SubsetInput()
    wanted.unicode_set.update(hb.Set(codes))
    wanted.flags = hb.SubsetFlags.NO_HINTING | hb.SubsetFlags.DESUBROUTINIZE
    wanted.name_id_set.update(hb.Set({LICENCE, LICENCE_ADDRESS}))
    wanted.layout_feature_tag_set.clear()
    wanted.layout_feature_tag_set.update(hb.Set({int.from_bytes(tag) for tag in (b"kern", b"tnum")}))
    unpacked = PAGE_FONTS / f"{name}.otf"
    unpacked.write_bytes(wanted.subset(face).blob.data)
    subprocess.run(["woff2_compress", unpacked], check=True)
    unpacked.unlink()


def page_han_letters() -> set[str]:
    chinese = (FOLDER / "zh_Hans.po").read_text("utf-8") + own_name("zh_Hans") + UNITS_AND_LISTS
    return set(regex.findall(PAGE_HAN, chinese))


def write_page_fonts() -> None:
    PAGE_FONTS.mkdir(exist_ok=True)
    for weight, name in PAGE_WEIGHTS.items():
        face = opened(FONTS, name)
        for part, letters in PAGE_LETTERS.items():
            write_page_font(f"inter-{weight}-{part}", face, matching(face, letters))
    cjk = hb.Face(gzip.decompress((FALLBACKS / f"{CJK}.gz").read_bytes()))
    write_page_font("han", cjk, set(map(ord, page_han_letters())))
    licence = (FONTS / "OFL.txt").read_text("utf-8")
    (PAGE_FONTS / "OFL.txt").write_text(f"han.woff2: {cjk.get_name(COPYRIGHT)}\nThe others: {licence}", "utf-8")


def write_fallbacks(folder: Path) -> None:
    FALLBACKS.mkdir(exist_ok=True)
    cjk = opened(folder, "NotoSansCJK-Medium.ttc", SIMPLIFIED_CHINESE)
    emoji = opened(folder, "NotoColorEmoji_400Regular.ttf")
    notices = [
        write(CJK, cjk, matching(cjk, CJK_LETTERS), has_regional_forms=True),
        write(HANGUL, cjk, matching(cjk, HANGUL_LETTERS), has_regional_forms=True),
        write(EMOJI, emoji, emoji.unicodes),
    ]
    for script, name in SCRIPTS.items():
        face = opened(folder, f"NotoSans{script}_500Medium.ttf")
        notices.append(write(name, face, matching(face, r"\P{Latin}")))
    inter_licence = (FONTS / "OFL.txt").read_text(encoding="utf-8")
    terms = inter_licence[inter_licence.index("This Font Software is licensed") :]
    (FALLBACKS / "OFL.txt").write_text("\n".join([*notices, "", terms]), encoding="utf-8")


if __name__ == "__main__":
    if len(sys.argv) > 1:
        write_fallbacks(Path(sys.argv[1]))
    write_page_fonts()
