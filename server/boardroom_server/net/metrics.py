"""Figures for Prometheus, on a port of their own."""

from collections.abc import Iterator
from contextlib import contextmanager

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, ProcessCollector, start_http_server

from boardroom_server.net.client_handler import NetServices

_BUCKETS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5)


@contextmanager
def serving_metrics(net: NetServices, host: str, port: int) -> Iterator[int]:
    """Yields the port. No figure names a player or a table."""
    registry = CollectorRegistry()
    ProcessCollector(registry=registry)
    answers = Counter(
        "boardroom_answers", "Answered requests: ok, or the refusal's code.", ["outcome"], registry=registry
    )
    seconds = Histogram(
        "boardroom_answer_seconds", "From a request to its answer.", buckets=_BUCKETS, registry=registry
    )
    for name, meaning, read in (
        ("connections", "Open connections.", lambda: net.admission.connection_count),
        ("tables", "Tables in memory.", lambda: len(net.router.table_cache.tables)),
        (
            "bot_questions",
            "Moves that bots are thinking about, or that wait for one.",
            lambda: net.router.services.bots.asked,
        ),
    ):
        Gauge(f"boardroom_{name}", meaning, registry=registry).set_function(read)

    def count(outcome: str, took: float) -> None:
        answers.labels(outcome).inc()
        seconds.observe(took)

    server, thread = start_http_server(port, host, registry)
    net.count_answer = count
    try:
        yield server.server_port
    finally:
        server.shutdown()
        server.server_close()
        thread.join()
