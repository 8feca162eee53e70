"""Tells the host of tables that cannot be used."""

import logging

from boardroom_protocol.terms import MINUTE
from boardroom_server.limits import TokenBuckets

log = logging.getLogger(__name__)

_lines = TokenBuckets(1, 10 * MINUTE)


def in_the_log(table_id: str) -> str:
    """The whole id would let any reader of the log in."""
    return table_id[:6]


def report_damage(table: str, cause: object) -> None:
    """Once in ten minutes for each table, however often it is tried."""
    if _lines[table].take():
        log.error("Table %s is damaged: %s. Run boardroom-server check.", in_the_log(table), cause)
