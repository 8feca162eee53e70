"""Where a player can go."""

from dataclasses import dataclass

from boardroom_client.profile.profile import TablePlan
from boardroom_protocol.links import Link


@dataclass(frozen=True)
class NewTable:
    """On `server`, or else on this computer. With `goes_on_from`, a table there and a step of its replay."""

    game: str
    plan: TablePlan
    server: Link | None = None
    goes_on_from: tuple[str, int] | None = None


@dataclass(frozen=True)
class OwnTable:
    table: str
    shared: bool


Destination = NewTable | OwnTable | Link
"""A link without a table leads to that server's lobby."""


def remote_server(destination: Destination) -> Link | None:
    """None for a table on this computer."""
    if isinstance(destination, NewTable):
        return destination.server
    return destination if isinstance(destination, Link) else None
