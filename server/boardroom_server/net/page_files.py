"""The files of the page for browsers. They are looked up in a table, so no path can lead anywhere else."""

import gzip
import hashlib
import posixpath
import re
from functools import cache
from http import HTTPStatus
from importlib import import_module
from importlib.resources import files
from pathlib import Path

import msgspec
from msgspec import Struct
from websockets.datastructures import Headers
from websockets.http11 import Request, Response

from boardroom_protocol.words import ENGLISH, MESSAGES, Plural

_TYPES = {
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".json": "application/json",
    ".svg": "image/svg+xml",
    ".png": "image/png",
    ".txt": "text/plain; charset=utf-8",
    ".woff2": "font/woff2",
}
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; font-src 'self'; connect-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'"
)
_IMPORT = re.compile(rb'^import\s[^;]*?"(\.[^"]+)";', re.MULTILINE)
# Types and comments are a quarter of the scripts, even compressed. Only those on lines of their own are matched.
_COMMENT = re.compile(rb"^ *(//.*|/\*\*([^*]|\*(?!/))*\*/)$", re.MULTILINE)


class PageFile(Struct, frozen=True):
    content_type: str
    data: bytes
    gzipped: bytes
    tag: str

    def response(self, request: Request, *, lasts: bool) -> Response:
        """One that `lasts` has the page's version in its path, and so never changes."""
        takes_gzip = "gzip" in ",".join(request.headers.get_all("Accept-Encoding")) and len(self.gzipped) < len(
            self.data
        )
        is_unchanged = self.tag in ",".join(request.headers.get_all("If-None-Match"))
        body = b"" if is_unchanged else self.gzipped if takes_gzip else self.data
        headers = {
            "Content-Type": self.content_type,
            "Cache-Control": "max-age=31536000, immutable" if lasts else "no-cache",
            "Vary": "Accept-Encoding",
            "X-Content-Type-Options": "nosniff",
            "Connection": "close",
        }
        headers |= {} if lasts else {"ETag": f'W/"{self.tag}"'}
        # A policy binds only a document. On each of the many small scripts it would be dead weight.
        if self.content_type in (_TYPES[".html"], _TYPES[".svg"]):
            headers |= {"Content-Security-Policy": _POLICY, "Referrer-Policy": "no-referrer"}
        headers |= {} if is_unchanged else {"Content-Length": str(len(body))}
        headers |= {"Content-Encoding": "gzip"} if takes_gzip else {}
        status = HTTPStatus.NOT_MODIFIED if is_unchanged else HTTPStatus.OK
        return Response(status, status.phrase, Headers(headers), body)


@cache
def page_files() -> dict[str, PageFile]:
    """By path. `index.html` is at the root, and its links that begin with `./` lead to the others."""
    folder = Path(str(files("boardroom_web")))
    found = {
        file.relative_to(folder).as_posix(): _without_comments(file)
        for file in sorted(folder.rglob("*"))
        if file.suffix in _TYPES
    }
    found["messages.json"] = _messages()
    for card in sorted(folder.glob("games/*/card.js")):
        manual = import_module(f"boardroom_protocol.{card.parent.name}.manual")
        found[f"games/{card.parent.name}/rules.json"] = msgspec.json.encode(manual.pages())
    version = hashlib.sha256(msgspec.msgpack.encode(found)).hexdigest()[:12]
    index = found.pop("index.html").replace(b"</head>", _preloads(found) + b"</head>")
    index = index.replace(b'="./', f'="/page/{version}/'.encode())
    paths = {f"/page/{version}/{name}": (Path(name).suffix, data) for name, data in found.items()}
    return {
        path: PageFile(_TYPES[suffix], data, gzip.compress(data, mtime=0), version)
        for path, (suffix, data) in (paths | {"/": (".html", index)}).items()
    }


def _without_comments(file: Path) -> bytes:
    """A script's lines keep their numbers."""
    if file.suffix != ".js":
        return file.read_bytes()
    return _COMMENT.sub(lambda comment: b"\n" * comment[0].count(b"\n"), file.read_text(encoding="utf-8").encode())


def _preloads(found: dict[str, bytes]) -> bytes:
    """All that the join screen imports. A browser would find it level by level, at two round trips each."""
    names = ["main.js", "screens/arrival.js", *(name for name in found if name.endswith("/card.js"))]
    for name in names:
        imported = (posixpath.join(posixpath.dirname(name), path.decode()) for path in _IMPORT.findall(found[name]))
        names += [path for path in map(posixpath.normpath, imported) if path not in names]
    return "".join(f'<link rel="modulepreload" href="./{name}" />' for name in names).encode()


def _messages() -> bytes:
    """The `Catalogue` of the page's ui/words.js. A page may not run a plural rule as code, so it gets its results."""
    return msgspec.json.encode(
        {
            "locale": ENGLISH.replace("_", "-"),
            "plural_forms": [int(count != 1) for count in range(200)],
            "messages": {
                key: [each.english, each.english_plural] if isinstance(each, Plural) else each.english
                for key, each in sorted(MESSAGES.items())
            },
            "translations": {},
        }
    )
