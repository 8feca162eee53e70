"""The files of the page for browsers. They are looked up in a table, so no path can lead anywhere else."""

import gzip
from functools import cache
from http import HTTPStatus

from msgspec import Struct
from websockets.datastructures import Headers
from websockets.http11 import Request, Response

from boardroom_server.net.page_build import build_page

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
    version, built = build_page(_TYPES)
    return {
        path: PageFile(_TYPES[suffix], data, gzip.compress(data, mtime=0), version)
        for path, (suffix, data) in built.items()
    }
