"""Puts a server's parts together, and takes them apart in order."""

import asyncio
import logging
from collections.abc import AsyncIterator, Coroutine, Mapping
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from typing import TYPE_CHECKING, Any

from msgspec import Struct

from boardroom_protocol.links import Link, parse_link
from boardroom_server.bots.catalogue import BOT_RATINGS
from boardroom_server.bots.pool import BotPool
from boardroom_server.cli.failure import Failure
from boardroom_server.cli.settings import Settings
from boardroom_server.cli.window_wishes import WindowWishes
from boardroom_server.cluster.cluster import Cluster
from boardroom_server.cluster.served_time import ServedTime
from boardroom_server.dispatch.housekeeping import Housekeeper, Retention
from boardroom_server.dispatch.router import RequestRouter
from boardroom_server.games.interface import AnyGame
from boardroom_server.lobby.lobby import Lobby
from boardroom_server.net.admission import Admission
from boardroom_server.net.announcer import announce
from boardroom_server.net.client_handler import NetServices
from boardroom_server.net.listener import listening
from boardroom_server.net.move_codes import MoveCodes
from boardroom_server.net.own_names import OwnNames
from boardroom_server.net.password import settle_password
from boardroom_server.net.tunnel import TunnelTiming
from boardroom_server.ratings.rater import Rater
from boardroom_server.store import Store
from boardroom_server.store.database import Unavailable
from boardroom_server.tables.bot_moves import BotMoves
from boardroom_server.tables.services import Services
from boardroom_server.tables.timeouts import Timing

if TYPE_CHECKING:
    from boardroom_server.cluster.node import Node

log = logging.getLogger(__name__)


class Server(Struct, frozen=True):
    link: Link
    router: RequestRouter
    admission: Admission
    housekeeper: Housekeeper


@asynccontextmanager
async def assembled(
    settings: Settings,
    store: Store,
    games: Mapping[str, AnyGame],
    bots: BotPool,
    timing: Timing,
    for_window: TunnelTiming | None = None,
) -> AsyncIterator[Server]:
    """It closes the store and the bots too. Only a server `for_window` takes requests to join, and opens a tunnel."""
    async with AsyncExitStack() as parts:
        parts.push_async_callback(store.database.close)
        parts.push_async_callback(bots.close)
        limits = settings.limits.lifted() if settings.no_rate_limits else settings.limits
        lobby, served_time = (
            Lobby(store.server_id, settings.checked_name(), limits.public_tables_a_player),
            ServedTime(store),
        )
        rater = Rater(store.ratings, BOT_RATINGS)
        node = _node(store, served_time, lobby) if settings.postgres_url else None
        cluster = node or Cluster()
        router = RequestRouter(
            Services(store, games, BotMoves(bots, limits), lobby, rater, served_time, cluster, limits, timing)
        )
        proxies, tls = settings.proxies(), settings.tls()
        store.look_for_damage()
        password = await settle_password(store, settings.password, is_lifted=settings.no_password)
        admission = Admission(store.players, limits, password, proxies)
        housekeeper = Housekeeper(router, Retention(settings.keep_unstarted_days, settings.keep_played_days))
        await housekeeper.prepare()
        if node is not None:
            node.load = router.table_cache.load
            await node.beat()
            parts.push_async_callback(node.leave)
            await parts.enter_async_context(_in_the_background(node.run()))
        parts.push_async_callback(_save_if_possible, served_time)
        parts.push_async_callback(router.table_cache.close)
        net = NetServices(
            router, admission, OwnNames(store.server_id), MoveCodes(store, limits.wrong_codes_in_ten_minutes)
        )
        port = await parts.enter_async_context(listening(net, settings.host, settings.port, tls))
        net.address = settings.link_start(port)
        net.names.public += [parse_link(net.address)] if net.address else []
        await parts.enter_async_context(_in_the_background(housekeeper.run()))
        if for_window is not None:
            lobby.take_join_requests(limits.join_requests_in_ten_minutes)
            wishes = WindowWishes(settings.folder, net, port, for_window)
            await parts.enter_async_context(_in_the_background(wishes.run()))
        if settings.metrics_port is not None:
            _serve_metrics(parts, net, settings.metrics_host, settings.metrics_port)
        if settings.announce:
            announcing = announce(store.server_id, settings.host, port, secure=tls is not None)
            await parts.enter_async_context(_in_the_background(announcing))
        yield Server(Link(settings.host, port, secure=tls is not None), router, admission, housekeeper)


def _node(store: Store, served_time: ServedTime, lobby: Lobby) -> "Node":
    # Imported here, since the driver is an extra.
    from boardroom_server.cluster.node import Node
    from boardroom_server.store.nodes import Nodes
    from boardroom_server.store.postgres import PostgresDatabase

    assert isinstance(store.database, PostgresDatabase)
    return Node(Nodes(store.database), served_time, lobby)


def _serve_metrics(parts: AsyncExitStack, net: NetServices, host: str, port: int) -> None:
    from boardroom_server.net.metrics import serving_metrics

    try:
        port = parts.enter_context(serving_metrics(net, host, port))
    except (OSError, UnicodeError) as error:
        cause = getattr(error, "strerror", None) or "that is no address"
        raise Failure(f"Cannot serve the metrics on {host} port {port}: {cause}. See --metrics-port.") from None
    log.info("The metrics are at http://%s:%d/metrics", host, port)


async def _save_if_possible(served_time: ServedTime) -> None:
    with suppress(Unavailable):
        await served_time.save()


@asynccontextmanager
async def _in_the_background(work: Coroutine[Any, Any, None]) -> AsyncIterator[None]:
    task = asyncio.create_task(work)
    try:
        yield
    finally:
        task.cancel()
        with suppress(asyncio.CancelledError):
            await task
