"""Makes the page as it is sent out of its sources. There is no build step before the server starts."""

import hashlib
import html
import posixpath
import re
from collections.abc import Container
from contextlib import suppress
from importlib.resources import files
from pathlib import Path

import msgspec

from boardroom_protocol import languages
from boardroom_protocol.words import ENGLISH, Language
from boardroom_server.net.page_words import tag_of, word_files

INDEX_TEXT = re.compile(r"(?:(?<=<h1>)|(?<=<p>))[^<]+")
"""What index.html says by itself, where no script can."""
_IMPORT = re.compile(rb'^import\s[^;]*?"(\.[^"]+)";', re.MULTILINE)
# Types and comments are a quarter of the scripts, even compressed. Only those on lines of their own are matched.
_COMMENT = re.compile(rb"^ *(//.*|/\*([^*]|\*(?!/))*\*/)$", re.MULTILINE)
# No string of the page spans lines, so no indentation means anything.
_INDENTATION = re.compile(rb"^ +", re.MULTILINE)
_STYLE_IMPORT = re.compile(rb'^@import "([^"]+)";', re.MULTILINE)
_TYPE_CAST = re.compile(rb"/\*\* @type \{.*?\} \*/ ?")

Files = dict[str, bytes]


def build_page(suffixes: Container[str]) -> tuple[str, Files]:
    """Its version, and the files that all languages share, by name. The version also covers each language's words."""
    folder = Path(str(files("boardroom_web")))
    found = {
        file.relative_to(folder).as_posix(): _stripped(file)
        for file in sorted(folder.rglob("*"))
        if file.suffix in suffixes
    }
    digest = hashlib.sha256(msgspec.msgpack.encode([found, word_files(Language(), found)]))
    for locale in languages.locales():
        with suppress(OSError):  # English has no file, and one that cannot be read is reported when it is wanted.
            digest.update((languages.FOLDER / f"{locale}.po").read_bytes())
    return digest.hexdigest()[:12], found


def build_index(version: str, found: Files, locale: str, language: Language) -> bytes:
    """It names the locale that the browser has asked for, and so which words the page fetches."""
    index = found["index.html"].replace(b"</head>", _preloads(found) + b"</head>").decode()
    index = INDEX_TEXT.sub(lambda text: html.escape(language.translations.singular(None, text[0])), index)
    index = index.replace(tag_of(ENGLISH), tag_of(locale))
    return index.replace('="./', f'="/page/{version}/').encode()


def _stripped(file: Path) -> bytes:
    """Without comments and indentation. The lines keep their numbers, unless a style sheet imports others."""
    if file.suffix not in (".js", ".css"):
        return file.read_bytes()
    code = _COMMENT.sub(lambda comment: b"\n" * comment[0].count(b"\n"), file.read_text(encoding="utf-8").encode())
    # One file compresses better than many, and needs one connection.
    code = _STYLE_IMPORT.sub(lambda found: _stripped(file.parent / found[1].decode()), code)
    return _INDENTATION.sub(b"", _TYPE_CAST.sub(b"", code))


def _preloads(found: Files) -> bytes:
    """All that the join screen imports. A browser would find it level by level, at two round trips each."""
    names = ["main.js", "screens/arrival.js", *(name for name in found if name.endswith("/card.js"))]
    for name in names:
        imported = (posixpath.join(posixpath.dirname(name), path.decode()) for path in _IMPORT.findall(found[name]))
        names += [path for path in map(posixpath.normpath, imported) if path not in names]
    return "".join(f'<link rel="modulepreload" href="./{name}" />' for name in names).encode()
