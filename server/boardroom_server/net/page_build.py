"""Makes the page as it is sent out of its sources. There is no build step before the server starts."""

import hashlib
import posixpath
import re
from collections.abc import Container, Sequence
from importlib import import_module
from importlib.resources import files
from pathlib import Path

import msgspec

from boardroom_protocol.words import ENGLISH, Plural, all_messages

_IMPORT = re.compile(rb'^import\s[^;]*?"(\.[^"]+)";', re.MULTILINE)
# Types and comments are a quarter of the scripts, even compressed. Only those on lines of their own are matched.
_COMMENT = re.compile(rb"^ *(//.*|/\*([^*]|\*(?!/))*\*/)$", re.MULTILINE)
# No string of the page spans lines, so no indentation means anything.
_INDENTATION = re.compile(rb"^ +", re.MULTILINE)
_STYLE_IMPORT = re.compile(rb'^@import "([^"]+)";', re.MULTILINE)
# The messages whose keys begin with such a group and "_" have a file of their own.
_GROUP_OF_WORDS = re.compile(rb'loadMoreWords\("(\w+)"\)')


def build_page(suffixes: Container[str]) -> tuple[str, dict[str, tuple[str, bytes]]]:
    """Its version, and each file's suffix and content by path. `index.html` is at the root."""
    folder = Path(str(files("boardroom_web")))
    found = {
        file.relative_to(folder).as_posix(): _stripped(file)
        for file in sorted(folder.rglob("*"))
        if file.suffix in suffixes
    }
    groups = sorted({group.decode() for code in found.values() for group in _GROUP_OF_WORDS.findall(code)})
    found["messages.json"] = _catalogue(_messages(None, groups))
    found |= {f"messages-{group}.json": msgspec.json.encode(_messages(group, groups)) for group in groups}
    for card in sorted(folder.glob("games/*/card.js")):
        manual = import_module(f"boardroom_protocol.{card.parent.name}.manual")
        found[f"games/{card.parent.name}/rules.json"] = msgspec.json.encode(manual.pages())
    version = hashlib.sha256(msgspec.msgpack.encode(found)).hexdigest()[:12]
    index = found.pop("index.html").replace(b"</head>", _preloads(found) + b"</head>")
    index = index.replace(b'="./', f'="/page/{version}/'.encode())
    paths = {f"/page/{version}/{name}": (Path(name).suffix, data) for name, data in found.items()}
    return version, paths | {"/": (".html", index)}


def _stripped(file: Path) -> bytes:
    """Without comments and indentation. The lines keep their numbers, unless a style sheet imports others."""
    if file.suffix not in (".js", ".css"):
        return file.read_bytes()
    code = _COMMENT.sub(lambda comment: b"\n" * comment[0].count(b"\n"), file.read_text(encoding="utf-8").encode())
    # One file compresses better than many, and needs one connection.
    code = _STYLE_IMPORT.sub(lambda found: _stripped(file.parent / found[1].decode()), code)
    return _INDENTATION.sub(b"", code)


def _preloads(found: dict[str, bytes]) -> bytes:
    """All that the join screen imports. A browser would find it level by level, at two round trips each."""
    names = ["main.js", "screens/arrival.js", *(name for name in found if name.endswith("/card.js"))]
    for name in names:
        imported = (posixpath.join(posixpath.dirname(name), path.decode()) for path in _IMPORT.findall(found[name]))
        names += [path for path in map(posixpath.normpath, imported) if path not in names]
    return "".join(f'<link rel="modulepreload" href="./{name}" />' for name in names).encode()


def _catalogue(messages: dict[str, str | list[str]]) -> bytes:
    """The `Catalogue` of the page's ui/words.js. A page may not run a plural rule as code, so it gets its results."""
    return msgspec.json.encode(
        {
            "locale": ENGLISH.replace("_", "-"),
            "plural_forms": [int(count != 1) for count in range(200)],
            "messages": messages,
            "translations": {},
        }
    )


def _messages(group: str | None, groups: Sequence[str]) -> dict[str, str | list[str]]:
    return {
        key: [each.english, each.english_plural] if isinstance(each, Plural) else each.english
        for key, each in sorted(all_messages().items())
        if next((later for later in groups if key.startswith(f"{later}_")), None) == group
    }
