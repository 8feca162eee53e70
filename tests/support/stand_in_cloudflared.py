"""Stands in for cloudflared, as its docs describe it, with TLS on loopback. No test has a real tunnel.

Beside the script that `install` writes, the file `down` cuts it off, and `visitor` holds the address that guests
seem to come from. It notes in `events` when it was first ready and first visited.
"""

import asyncio
import json
import os
import ssl
import sys
import time
from contextlib import suppress
from pathlib import Path


def install(folder, monkeypatch):
    """Puts it first on the path. Returns the TLS context that trusts it."""
    import trustme

    folder.mkdir()
    authority = trustme.CA()
    authority.issue_cert("localhost").private_key_and_cert_chain_pem.write_to_path(folder / "key.pem")
    authority.cert_pem.write_to_path(folder / "authority.pem")
    (folder / "visitor").write_text("203.0.113.7")
    (folder / "cloudflared").write_text(f'#!/bin/sh\nexec "{sys.executable}" -P "{__file__}" "{folder}" "$@"\n')
    (folder / "cloudflared").chmod(0o755)
    monkeypatch.setenv("PATH", f"{folder}{os.pathsep}{os.environ['PATH']}")
    monkeypatch.setenv("SSL_CERT_FILE", str(folder / "authority.pem"))
    return ssl.create_default_context(cafile=folder / "authority.pem")


async def pipe(reader, writer):
    with suppress(OSError):
        while data := await reader.read(65536):
            writer.write(data)
            await writer.drain()
    writer.close()


async def main(folder, *arguments):
    origin, metrics = (int(arguments[arguments.index(flag) + 1].rpartition(":")[2]) for flag in ("--url", "--metrics"))
    events = {"pid": os.getpid()}

    def note(event):
        if event not in events:
            events[event] = time.monotonic()
            (folder / "draft").write_text(json.dumps(events))
            (folder / "draft").replace(folder / "events")

    async def forward(reader, writer):
        note("visited")
        first, *lines = (await reader.readuntil(b"\r\n\r\n")).decode().strip().split("\r\n")
        claimed = [line.partition(":")[2] for line in lines if line.lower().startswith("x-forwarded-for:")]
        lines = [line for line in lines if not line.lower().startswith("x-forwarded-for:")]
        lines.append(f"X-Forwarded-For: {','.join([*claimed, (folder / 'visitor').read_text()])}")
        back, forth = await asyncio.open_connection("127.0.0.1", origin)
        forth.write("\r\n".join([first, *lines, "X-Forwarded-Proto: https", "", ""]).encode())
        await asyncio.gather(pipe(reader, forth), pipe(back, writer))

    async def report(reader, writer):
        path = (await reader.readuntil(b"\r\n\r\n")).split()[1]
        is_down = path == b"/ready" and (folder / "down").exists()
        note("down" if is_down else "ready")
        body = json.dumps({"hostname": f"localhost:{edge.sockets[0].getsockname()[1]}"})
        writer.write(f"HTTP/1.0 {503 if is_down else 200} -\r\n\r\n{body}".encode())
        writer.close()

    tls = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    tls.load_cert_chain(folder / "key.pem")
    edge = await asyncio.start_server(forward, "127.0.0.1", 0, ssl=tls)
    await (await asyncio.start_server(report, "127.0.0.1", metrics)).serve_forever()


if __name__ == "__main__":
    asyncio.run(main(Path(sys.argv[1]), *sys.argv[2:]))
