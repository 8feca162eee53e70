"""The files of the page for browsers. They are looked up in a table, so no path can lead anywhere else."""

import gzip
import re
from functools import cache
from http import HTTPStatus
from pathlib import PurePath

from msgspec import Struct
from websockets.datastructures import Headers
from websockets.http11 import Request, Response

from boardroom_protocol.languages import load_language, locales, nearest_locale
from boardroom_server.net.page_build import Files, build_index, build_page
from boardroom_server.net.page_words import tag_of, word_files

_INDEX = "index.html"
_ACCEPTED = re.compile(r"([A-Za-z][\w-]*) *(?:; *q=([01](?:\.[0-9]{0,3})?))?")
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
        is_unchanged = f'"{self.tag}"' in ",".join(request.headers.get_all("If-None-Match"))
        body = b"" if is_unchanged else self.gzipped if takes_gzip else self.data
        headers = {
            "Content-Type": self.content_type,
            "Cache-Control": "max-age=31536000, immutable" if lasts else "no-cache",
            "Vary": "Accept-Encoding" if lasts else "Accept-Encoding, Accept-Language",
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


def page_file(path: str, accept_language: str = "") -> PageFile | None:
    """A language's files are made when a browser first wants one of them."""
    if path == "/":
        return _files_in(nearest_locale(_preferred(accept_language)))[path]
    locale = next((each for each in locales() if f"/words/{tag_of(each)}/" in path), None)
    return (_shared_files() if locale is None else _files_in(locale)).get(path)


def _preferred(accept_language: str) -> list[str]:
    """The most wanted first."""
    weights = [(float(weight or 1), tag) for tag, weight in _ACCEPTED.findall(accept_language)]
    return [tag for weight, tag in sorted(weights, key=lambda each: -each[0]) if weight]


@cache
def _sources() -> tuple[str, Files]:
    return build_page(_TYPES)


@cache
def _shared_files() -> dict[str, PageFile]:
    version, found = _sources()
    return {f"/page/{version}/{name}": _file(name, data, version) for name, data in found.items() if name != _INDEX}


@cache
def _files_in(locale: str) -> dict[str, PageFile]:
    (version, found), language = _sources(), load_language(locale)
    folder, words = f"/page/{version}/words/{tag_of(locale)}", word_files(language, found)
    index = _file(_INDEX, build_index(version, found, locale, language), f"{version}.{locale}")
    return {f"{folder}/{name}": _file(name, data, version) for name, data in words.items()} | {"/": index}


def _file(name: str, data: bytes, tag: str) -> PageFile:
    return PageFile(_TYPES[PurePath(name).suffix], data, gzip.compress(data, mtime=0), tag)
