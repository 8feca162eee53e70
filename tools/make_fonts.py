"""Cuts the fallback fonts down to what the window needs, and writes their licence.

Run it from the project's root: python -m tools.make_fonts FOLDER

Somewhere under FOLDER it expects, unpacked:
- NotoSansCJK-Medium.ttc (2.004), from Debian's fonts-noto-cjk-extra;
- the npm packages @expo-google-fonts/noto-color-emoji and @expo-google-fonts/noto-sans-SCRIPT, for each of SCRIPTS.

None of these fonts reserves a name that it bears, so the subsets keep theirs.
"""

import gzip
import sys
from collections.abc import Iterable
from pathlib import Path

import regex
import uharfbuzz as hb

from boardroom_client.ui.text.typefaces import CJK, EMOJI, FALLBACKS, FONTS, HANGUL, SCRIPTS

SIMPLIFIED_CHINESE = 2  # The face within the collection.
# Left out for size: the ideographs beyond the main block, old Korean, and what Inter has.
CJK_LETTERS = r"[\u2010-\u2bff\u3000-\u312f\u31f0-\u31ff\u3200-\u32ff\u4e00-\u9fff\ufa0e-\ufa6d\ufe30-\uffef𠮷]"
HANGUL_LETTERS = r"[\uac00-\ud7a3\u3131-\u318e]"
COPYRIGHT, LICENCE, LICENCE_ADDRESS = 0, 13, 14  # Numbers in a font's table of names.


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


def main(folder: Path) -> None:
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
    main(Path(sys.argv[1]))
