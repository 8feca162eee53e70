"""boardroom-server serve."""

import asyncio
import errno
import logging
import socket
import sys
from contextlib import AsyncExitStack, nullcontext, suppress
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any

import typer

from boardroom_protocol import DEFAULT_PORT
from boardroom_protocol.addresses import own_addresses
from boardroom_protocol.files import replace_file
from boardroom_protocol.links import Link, parse_link
from boardroom_protocol.local import ADDRESS_FILE, EXIT_PORT_IN_USE, HOST_KEY_FILE, READY_PREFIX
from boardroom_server.bots.catalogue import BOTS
from boardroom_server.bots.pool import BotPool
from boardroom_server.cli import data_folder, options
from boardroom_server.cli.assembly import Server, assembled
from boardroom_server.cli.database import open_database, place_of
from boardroom_server.cli.failure import Failure
from boardroom_server.cli.garbage import collect_in_small_steps
from boardroom_server.cli.lifetime import Lifetime
from boardroom_server.cli.settings import Settings, load
from boardroom_server.games.catalogue import games_with
from boardroom_server.net.tunnel import TunnelTiming
from boardroom_server.quoting import LogFormatter
from boardroom_server.store import Store
from boardroom_server.store.database import Unavailable
from boardroom_server.store.pages import ADVICE, is_damage
from boardroom_server.tables.timeouts import Timing

log = logging.getLogger(__name__)

_WANTED_DESCRIPTORS = 65_536


def _option(name: str, meaning: str, **details: Any) -> Any:
    return typer.Option(envvar=f"BOARDROOM_{name.upper()}", help=meaning, **details)


def serve(
    host: Annotated[str | None, _option("host", "The address to listen on: 127.0.0.1, or 0.0.0.0 for all.")] = None,
    port: Annotated[int | None, _option("port", f"{DEFAULT_PORT}; 0 picks a free one.", min=0, max=65535)] = None,
    data: options.Data = None,
    database: options.Database = None,
    config: options.Config = None,
    name: Annotated[str | None, _option("name", "What the lobby calls this server.")] = None,
    password: Annotated[str | None, _option("password", "What every player must give.")] = None,
    no_password: Annotated[
        bool, typer.Option("--no-password", envvar="BOARDROOM_NO_PASSWORD", help="Lift the password that it has had.")
    ] = False,
    public_address: Annotated[str | None, _option("public_address", "The address that goes into links.")] = None,
    certificate: Annotated[Path | None, _option("certificate", "A PEM file, to serve TLS.")] = None,
    key: Annotated[Path | None, _option("key", "The certificate's key, if it is not in that file.")] = None,
    trusted_proxies: Annotated[
        str | None, _option("trusted_proxies", "The addresses whose X-Forwarded-For is believed, joined by commas.")
    ] = None,
    announce: Annotated[bool | None, _option("announce", "Whether windows on this network find the server.")] = None,
    metrics_port: Annotated[
        int | None, _option("metrics_port", "Serve Prometheus metrics there.", min=0, max=65535)
    ] = None,
    metrics_host: Annotated[str | None, _option("metrics_host", "The address for those: 127.0.0.1.")] = None,
    no_rate_limits: Annotated[
        bool, typer.Option("--no-rate-limits", envvar="BOARDROOM_NO_RATE_LIMITS", help="For load tests.")
    ] = False,
    stop_with_parent: Annotated[bool, typer.Option("--stop-with-parent", hidden=True)] = False,
) -> None:
    """Serve games until stopped."""
    handler = logging.StreamHandler()
    handler.setFormatter(LogFormatter("%(asctime)s %(levelname)s %(message)s", "%Y-%m-%d %H:%M:%S"))
    logging.basicConfig(level=logging.INFO, handlers=[handler])
    settings = load(
        config,
        host=host,
        port=port,
        data=data,
        database=database,
        name=name,
        password=password or None,
        no_password=no_password or None,
        public_address=public_address,
        certificate=certificate,
        key=key,
        trusted_proxies=None if trusted_proxies is None else [trusted_proxies],
        announce=announce,
        metrics_port=metrics_port,
        metrics_host=metrics_host,
        no_rate_limits=no_rate_limits or None,
    )
    if settings.password and settings.no_password:
        raise Failure("Both password and no_password are set. Take one out of the flags, variables or settings file.")
    data_folder.make_contents_private(settings.folder, None if settings.postgres_url else settings.database_path)
    # Nodes keep nothing in the folder but maps and settings, so they can share one.
    with (
        nullcontext() if settings.postgres_url else data_folder.claimed(settings.folder, settings.database_path),
        _runner() as runner,
    ):
        runner.run(_run(settings, stop_with_parent))


async def _run(settings: Settings, stop_with_parent: bool) -> None:
    lifetime = Lifetime(ends_with_parent=stop_with_parent)
    async with AsyncExitStack() as parts:
        try:
            store = Store(await open_database(settings, may_migrate=True))
            games = games_with(data_folder.maps_folder(settings.folder))
            for_window = TunnelTiming() if stop_with_parent else None
            server = await parts.enter_async_context(assembled(settings, store, games, BotPool(), Timing(), for_window))
        except Unavailable as error:
            advice = f" {ADVICE}" * is_damage(error.__cause__)
            raise Failure(f"Cannot use the database in {place_of(settings)}: {error}.{advice}") from None
        except (OSError, UnicodeError) as error:
            raise _cannot_listen(settings.host, settings.port, error) from None
        with suppress(OSError):  # Only a window on this computer reads it; a full disk shows in /healthz.
            if not settings.postgres_url:
                _leave_notes(settings.folder, server, store.server_id)
        for bot in BOTS.values():
            bot.at_start_up()
        parts.callback(asyncio.create_task(collect_in_small_steps(lambda: server.admission.connection_count)).cancel)
        print(f"{READY_PREFIX}{server.link.url}", flush=True)
        log.info("Serving the games in %s%s", place_of(settings), ", with a password" * server.admission.has_password)
        if server.admission.password and server.admission.password.is_remembered:
            log.info("That is the password which these games had before. --password changes it; --no-password lifts it")
        if not stop_with_parent:
            log.info("%s", _where_players_go(settings, server.link))
        await lifetime.wait(server, settings.folder)
    log.info("Stopped")


def _leave_notes(folder: Path, server: Server, server_id: str) -> None:
    # The address last: a window that has found it looks for the key at once.
    if server.admission.password is not None:
        replace_file(folder / HOST_KEY_FILE, server.admission.password.host_key.encode())
    replace_file(folder / ADDRESS_FILE, str(replace(server.link, server=server_id)).encode())


def _where_players_go(settings: Settings, listens_on: Link) -> str:
    host = listens_on.host
    if host in ("0.0.0.0", "::"):
        host = next((address.host for address in own_addresses()), "127.0.0.1")
    public = settings.link_start(listens_on.port)
    link = parse_link(public) if public else replace(listens_on, host=host)
    if settings.trusted_proxies and not link.secure and "://" not in (settings.public_address or ""):
        return "Players go to your proxy's address. Set public_address to it, such as https://games.example.org"
    return f"Players open this in a browser, or paste it under Join: {link.web}"


def _runner() -> asyncio.Runner:
    if sys.platform == "win32":
        from boardroom_server.cli import windows_loop

        return asyncio.Runner(loop_factory=windows_loop.new_event_loop)
    import resource

    import uvloop

    # At the usual 1,024 descriptors, uvloop drops connections without a word.
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = _WANTED_DESCRIPTORS if hard == resource.RLIM_INFINITY else min(hard, _WANTED_DESCRIPTORS)
    if 0 <= soft < wanted:
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
    return asyncio.Runner(loop_factory=uvloop.new_event_loop)


def _cannot_listen(host: str, port: int, error: OSError | UnicodeError) -> Failure:
    if isinstance(error, socket.gaierror | UnicodeError) or error.errno in (errno.EADDRNOTAVAIL, None):
        return Failure(f"{host} is not an address of this computer. Try --host 127.0.0.1 or --host 0.0.0.0.")
    if error.errno == errno.EADDRINUSE:
        message = f"Port {port} is in use. Stop the program that has it, or choose another with --port."
        return Failure(message, EXIT_PORT_IN_USE)
    return Failure(f"Cannot listen on {host} port {port}: {error.strerror}. Choose another with --port.")
