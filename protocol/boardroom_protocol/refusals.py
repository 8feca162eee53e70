"""Why a request was not carried out: a code for programs and a sentence for people."""

from enum import IntEnum, StrEnum

from boardroom_protocol.words import Text, in_english


class Code(StrEnum):
    MALFORMED = "malformed"
    UNSUPPORTED_PROTOCOL = "unsupported_protocol"
    HELLO_FIRST = "hello_first"
    BAD_TOKEN = "bad_token"
    BAD_CODE = "bad_code"
    BAD_NAME = "bad_name"
    BAD_TEXT = "bad_text"
    BAD_PASSWORD = "bad_password"
    BANNED = "banned"
    RATE_LIMITED = "rate_limited"
    TOO_MANY = "too_many"
    ID_REUSED = "id_reused"
    UNKNOWN_REQUEST = "unknown_request"
    UNKNOWN_GAME = "unknown_game"
    UNKNOWN_TABLE = "unknown_table"
    UNKNOWN_INTENT = "unknown_intent"
    UNKNOWN_ATTACHMENT = "unknown_attachment"
    UNKNOWN_PUZZLE = "unknown_puzzle"
    BAD_OPTION = "bad_option"
    BAD_SEATS = "bad_seats"
    NEEDS_UPDATE = "needs_update"
    TABLE_CLOSED = "table_closed"
    REMOVED = "removed"
    NOT_JOINED = "not_joined"
    NOT_CREATOR = "not_creator"
    NOT_YOUR_SEAT = "not_your_seat"
    SEAT_NEEDED = "seat_needed"
    NOT_STARTED = "not_started"
    ALREADY_STARTED = "already_started"
    GAME_OVER = "game_over"
    STALE = "stale"
    NOT_YOUR_TURN = "not_your_turn"
    NO_HINTS = "no_hints"
    NO_SUCH_STEP = "no_such_step"
    NO_REVIEW = "no_review"
    OUT_OF_TIME = "out_of_time"
    WRONG_PHASE = "wrong_phase"
    ILLEGAL_MOVE = "illegal_move"
    UNAVAILABLE = "unavailable"
    TABLE_FAULT = "table_fault"


class CloseCode(IntEnum):
    """Websocket close codes after which connecting again would not help."""

    REFUSED = 4000
    REPLACED = 4001


class Refusal(Exception):
    """Changes nothing and always reaches the sender. A newer server may send a code that `Code` lacks.

    The server gives a `Text` as its cause. A client gives the words that it has, and the `text` if one came with them.
    """

    def __init__(self, code: str, cause: Text | str, text: Text | None = None) -> None:
        super().__init__(code, cause, text)
        self.code = code
        self.text = cause if isinstance(cause, Text) else text or Text("")
        self._cause = cause

    @property
    def message(self) -> str:
        """In English."""
        return self._cause if isinstance(self._cause, str) else in_english(self._cause)

    def __str__(self) -> str:
        return self.message
