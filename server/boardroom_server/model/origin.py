"""Who or what has caused a record."""

from msgspec import Struct

from boardroom_protocol import requests
from boardroom_protocol.base import tag_of
from boardroom_server.model.viewers import Viewer


class Origin(Struct, frozen=True):
    """With `lease`, the write holds only while that node runs the table. It counts against the quota of `address`."""

    cause: str
    player: str | None = None
    request_id: str | None = None
    lease: str | None = None
    address: str = ""


def origin_of(viewer: Viewer, request: requests.Request) -> Origin:
    return Origin(tag_of(type(request)), viewer.person.id, request.id, address=viewer.address)
