"""The container's health check. It exits with 0 if the server beside it answers /healthz with 200."""

import os
import ssl
import sys
from contextlib import closing
from http import HTTPStatus
from http.client import HTTPConnection, HTTPException, HTTPSConnection

_SECONDS = 4
_LOOPBACK = {"": "127.0.0.1", "0.0.0.0": "127.0.0.1", "::": "::1"}


def _status(connection: HTTPConnection) -> int:
    with closing(connection):
        connection.request("GET", "/healthz")
        return connection.getresponse().status


def _ask(host: str, port: int) -> int:
    """A certificate can be set by a flag, which cannot be seen from here. With one, the server hangs up on HTTP."""
    try:
        return _status(HTTPConnection(host, port, timeout=_SECONDS))
    except (ConnectionError, HTTPException):
        # The certificate has the public name, not this address, and nothing secret is sent.
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
        context.check_hostname, context.verify_mode = False, ssl.CERT_NONE
        return _status(HTTPSConnection(host, port, timeout=_SECONDS, context=context))


def main() -> None:
    host = os.environ["BOARDROOM_HOST"]
    try:
        status = _ask(_LOOPBACK.get(host, host), int(os.environ["BOARDROOM_PORT"]))
    except (OSError, HTTPException) as error:
        sys.exit(f"The server does not answer: {error}")
    if status != HTTPStatus.OK:
        sys.exit(f"/healthz answers {status}.")


if __name__ == "__main__":
    main()
