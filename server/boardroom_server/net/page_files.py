"""The files of the page for browsers. They are looked up in a table, so no path can lead anywhere else."""

import gzip
import hashlib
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
            "ETag": f'W/"{self.tag}"',
            "Vary": "Accept-Encoding",
            "Content-Security-Policy": _POLICY,
            "X-Content-Type-Options": "nosniff",
            "Referrer-Policy": "no-referrer",
            "Connection": "close",
        }
        headers |= {} if is_unchanged else {"Content-Length": str(len(body))}
        headers |= {"Content-Encoding": "gzip"} if takes_gzip else {}
        status = HTTPStatus.NOT_MODIFIED if is_unchanged else HTTPStatus.OK
        return Response(status, status.phrase, Headers(headers), body)


@cache
def page_files() -> dict[str, PageFile]:
    """By path. `index.html` is at the root, and its links that begin with `./` lead to the others."""
    folder = Path(str(files("boardroom_web")))
    found = {
        file.relative_to(folder).as_posix(): file.read_bytes()
        for file in sorted(folder.rglob("*"))
        if file.suffix in _TYPES
    }
    found["messages.json"] = _messages()
    for card in sorted(folder.glob("games/*/card.js")):
        manual = import_module(f"boardroom_protocol.{card.parent.name}.manual")
        found[f"games/{card.parent.name}/rules.json"] = msgspec.json.encode(manual.pages())
    version = hashlib.sha256(msgspec.msgpack.encode(found)).hexdigest()[:12]
    index = found.pop("index.html").replace(b'="./', f'="/page/{version}/'.encode())
    paths = {f"/page/{version}/{name}": (Path(name).suffix, data) for name, data in found.items()}
    return {
        path: PageFile(_TYPES[suffix], data, gzip.compress(data, mtime=0), version)
        for path, (suffix, data) in (paths | {"/": (".html", index)}).items()
    }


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
