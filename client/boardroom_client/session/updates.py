"""What the network thread tells the window about its table, besides the server's own messages."""

from dataclasses import dataclass

from boardroom_client.net.connection import ConnectionUpdate
from boardroom_client.net.dialling import CannotConnect
from boardroom_protocol.answers import ChoicePage, HistoryPage, MoveCode
from boardroom_protocol.refusals import Refusal
from boardroom_protocol.words import Text


@dataclass(frozen=True)
class Attachment:
    digest: str
    data: bytes


@dataclass(frozen=True)
class HistoryFetched:
    page: HistoryPage
    is_latest: bool
    seat: int | None


@dataclass(frozen=True)
class Answered:
    refusal: Refusal | None
    seq: int | None = None
    table: str | None = None
    hint: object = None
    move: MoveCode | None = None
    hint_text: Text | None = None


@dataclass(frozen=True)
class Choices:
    offset: int
    page: ChoicePage


@dataclass(frozen=True)
class EntropyAdded:
    """The server has taken this window's random bytes."""

    entropy: str


SessionUpdate = ConnectionUpdate | EntropyAdded | Choices | Attachment | HistoryFetched | Answered | CannotConnect
