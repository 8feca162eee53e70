"""Puts a server's parts together, and takes them apart in order."""

import asyncio
import logging
from collections.abc import AsyncIterator, Coroutine, Mapping
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from typing import TYPE_CHECKING, Any

from msgspec import Struct

from boardroom_protocol.links import Link
from boardroom_server.bots.catalogue import YARDSTICKS
from boardroom_server.bots.pool import BotPool
from boardroom_server.cli.failure import Failure
from boardroom_server.cli.settings import Settings
from boardroom_server.games.interface import AnyGame
from boardroom_server.net.announcer import announce
from boardroom_server.net.conversation import Venue
from boardroom_server.net.gate import Gate
from boardroom_server.net.listener import listening
from boardroom_server.net.password import settle_password
from boardroom_server.store import Store
from boardroom_server.store.database import Unavailable
from boardroom_server.tables.bot_desk import BotDesk
from boardroom_server.tables.caretaker import Caretaker, Keeping
from boardroom_server.tables.cluster import Cluster
from boardroom_server.tables.duties import Timing
from boardroom_server.tables.hall import Hall
from boardroom_server.tables.lobby import Lobby
from boardroom_server.tables.rankings import Rankings
from boardroom_server.tables.services import Services
from boardroom_server.tables.uptime import Uptime

if TYPE_CHECKING:
    from boardroom_server.tables.node import Node

log = logging.getLogger(__name__)


class Server(Struct, frozen=True):
    link: Link
    hall: Hall
    gate: Gate
    caretaker: Caretaker


@asynccontextmanager
async def assembled(
    settings: Settings, store: Store, games: Mapping[str, AnyGame], bots: BotPool, timing: Timing
) -> AsyncIterator[Server]:
    """It closes the store and the bots too."""
    async with AsyncExitStack() as parts:
        parts.push_async_callback(store.database.close)
        parts.push_async_callback(bots.close)
        limits = settings.limits.lifted() if settings.no_rate_limits else settings.limits
        lobby, uptime = Lobby(store.server_id, settings.checked_name(), limits.public_tables_a_player), Uptime(store)
        rankings = Rankings(store.ratings, YARDSTICKS)
        node = _node(store, uptime, lobby) if settings.postgres_url else None
        cluster = node or Cluster()
        hall = Hall(Services(store, games, BotDesk(bots, limits), lobby, rankings, uptime, cluster, limits, timing))
        proxies, tls = settings.proxies(), settings.tls()
        store.look_for_damage()
        password = await settle_password(store, settings.password, is_lifted=settings.no_password)
        gate = Gate(store.players, limits, password, proxies)
        caretaker = Caretaker(hall, Keeping(settings.keep_unstarted_days, settings.keep_played_days))
        await caretaker.open_up()
        if node is not None:
            node.wake = hall.residence.wake
            await node.beat()
            parts.push_async_callback(node.leave)
            await parts.enter_async_context(_in_the_background(node.run()))
        parts.push_async_callback(_save_if_possible, uptime)
        parts.push_async_callback(hall.residence.close)
        venue = Venue(hall, gate)
        port = await parts.enter_async_context(listening(venue, settings.host, settings.port, tls))
        venue.address = settings.link_start(port)
        await parts.enter_async_context(_in_the_background(caretaker.run()))
        if settings.metrics_port is not None:
            _serve_metrics(parts, venue, settings.metrics_host, settings.metrics_port)
        if settings.announce:
            announcing = announce(store.server_id, settings.host, port, secure=tls is not None)
            await parts.enter_async_context(_in_the_background(announcing))
        yield Server(Link(settings.host, port, secure=tls is not None), hall, gate, caretaker)


def _node(store: Store, uptime: Uptime, lobby: Lobby) -> "Node":
    # Imported here, since the driver is an extra.
    from boardroom_server.store.nodes import Nodes
    from boardroom_server.store.postgres import PostgresDatabase
    from boardroom_server.tables.node import Node

    assert isinstance(store.database, PostgresDatabase)
    return Node(Nodes(store.database), uptime, lobby)


def _serve_metrics(parts: AsyncExitStack, venue: Venue, host: str, port: int) -> None:
    from boardroom_server.net.metrics import serving_metrics

    try:
        port = parts.enter_context(serving_metrics(venue, host, port))
    except (OSError, UnicodeError) as error:
        cause = getattr(error, "strerror", None) or "that is no address"
        raise Failure(f"Cannot serve the metrics on {host} port {port}: {cause}. See --metrics-port.") from None
    log.info("The metrics are at http://%s:%d/metrics", host, port)


async def _save_if_possible(uptime: Uptime) -> None:
    with suppress(Unavailable):
        await uptime.save()


@asynccontextmanager
async def _in_the_background(work: Coroutine[Any, Any, None]) -> AsyncIterator[None]:
    task = asyncio.create_task(work)
    try:
        yield
    finally:
        task.cancel()
        with suppress(asyncio.CancelledError):
            await task
