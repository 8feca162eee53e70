"""What a server sends. Sets of words that may grow (status, control, code) are plain strings here."""

from typing import Any, Self, get_args

from msgspec import field

from boardroom_protocol.base import Tagged, Value
from boardroom_protocol.lines import LogLine, StatusLine
from boardroom_protocol.past import Leaderboard, RatingChange, Replay
from boardroom_protocol.player_record import GameRecord
from boardroom_protocol.presets import Description, Presets
from boardroom_protocol.puzzles import PuzzleAnswer, PuzzleList
from boardroom_protocol.refusals import Refusal
from boardroom_protocol.seats import Seat
from boardroom_protocol.terms import Terms
from boardroom_protocol.words import Text, in_english

# In the handshake, so that a client can choose its token before it says hello.
SERVER_ID_HEADER = "Boardroom-Server"
_PIECE_BYTES = 64 * 1024


class Welcome(Tagged, frozen=True, tag="welcome"):
    """`server` and `player` are lasting public ids; `token` is the player's secret. Links begin with `address`.

    With `pulse`, the server has other nodes: a client that pings that often soon notices when its own has frozen.
    """

    protocol: int
    server: str
    games: tuple[str, ...]
    features: tuple[str, ...]
    player: str
    token: str
    name: str = ""
    address: str | None = None
    pulse: float | None = None


class Listing(Value, frozen=True):
    """A table in a list. `host` is the creator's name, and `changed` a Unix time.

    A finished game has each seat's place. `rating` is what it did to the asker's.
    """

    table: str
    game: str
    status: str
    stage: str
    host: str
    seats: tuple[Seat, ...]
    terms: Terms
    changed: float = 0.0
    your_turn: bool = False
    winners: tuple[int, ...] = ()
    draw: bool = False
    unrated: str | None = None
    loss_counts: bool = False
    stage_key: str = ""
    stage_args: dict[str, Any] = field(default_factory=dict)
    teams: tuple[int, ...] = ()
    description: Description | None = None
    places: tuple[int, ...] = ()
    rating: RatingChange | None = None


class Invitation(Value, frozen=True):
    """A table, for someone who has only its link. `previews` has a small picture for an option such as `map`."""

    listing: Listing
    options: dict[str, Any]
    previews: dict[str, Any]


class MoveCode(Value, frozen=True):
    """It works once, within that many seconds."""

    code: str
    seconds: int


class MovedPlayer(Value, frozen=True):
    """The player whom a code stood for, and the table that they were at."""

    player: str
    token: str
    name: str
    flag: str | None = None
    table: str | None = None


class Identified(Tagged, frozen=True, tag="identified"):
    """The answer to `identify`. A server that `has_password` shows the `invitation` only to those who give it."""

    server: str
    name: str
    games: tuple[str, ...]
    features: tuple[str, ...]
    has_password: bool = False
    invitation: Invitation | None = None
    moved: MovedPlayer | None = None


class HostedTable(Value, frozen=True):
    """A private table that one can ask to join by its `key`, which is not its id."""

    key: str
    game: str
    host: str
    open_seats: int


class Lobby(Tagged, frozen=True, tag="lobby"):
    """The public tables, the waiting ones first. A peek at a server with a password sees none."""

    server: str
    name: str
    tables: tuple[Listing, ...]
    has_password: bool = False
    hosted: tuple[HostedTable, ...] = ()


class Piece(Value, frozen=True):
    """Part of an attachment that is `size` bytes long in all."""

    data: bytes
    size: int

    @classmethod
    def of(cls, whole: bytes, offset: int) -> Self:
        return cls(whole[offset : offset + _PIECE_BYTES], len(whole))


class PastEvents(Value, frozen=True):
    """The events of one record. `played_for` is the person's seat for which a bot made this move."""

    seq: int
    events: tuple[Any, ...]
    played_for: int | None = None
    log: tuple[LogLine, ...] = ()


class HistoryPage(Value, frozen=True):
    """Oldest first. `more` says that earlier records exist."""

    records: tuple[PastEvents, ...]
    more: bool


class Choice(Value, frozen=True):
    value: str
    preview: bytes


class ChoicePage(Value, frozen=True):
    """There are `count` in all."""

    choices: tuple[Choice, ...]
    count: int


class Refused(Tagged, frozen=True, tag="refused"):
    """The request changed nothing. After `unavailable` that is not known: send the same id again."""

    code: str
    message: str
    id: str | None = None
    protocols: tuple[int, ...] = ()
    key: str = ""
    args: dict[str, Any] = field(default_factory=dict)

    @classmethod
    def of(cls, refusal: Refusal, request_id: str | None, protocols: tuple[int, ...] = ()) -> Self:
        return cls(refusal.code, refusal.message, request_id, protocols, refusal.text.key, refusal.text.args)


class SeatView(Value, frozen=True):
    """What one more of the player's seats sees."""

    seat: int
    view: Any
    events: tuple[Any, ...]
    status_line: StatusLine | None = None
    log: tuple[LogLine, ...] = ()


class Commitment(Value, frozen=True):
    """The table's chance, in hex. `entropy` is in mixing order; `seed` comes when the game has ended.

    The records up to `inherited` were played with another seed: that of the game that this one goes on from, or, if it
    was `restored` from a backup, the one that it had until then.
    """

    hash: str
    entropy: tuple[str, ...]
    seed: str | None = None
    inherited: int = 0
    restored: bool = False


class Clock(Value, frozen=True):
    """The seconds that `seat` has left for its turn."""

    seat: int
    left: float
    running: bool


class Motion(Value, frozen=True):
    """A vote on letting a bot play for `seat`. It passes after `seconds_left` unless somebody objects."""

    seat: int
    agreed: tuple[str, ...]
    seconds_left: float


class Pause(Value, frozen=True):
    """The player `by` has asked for it. Until it `is_on`, it is `waiting_for` those seats to agree.

    After `seconds_left` the wish lapses, or the pause ends. It lasts `seconds` at most.
    """

    by: str
    is_on: bool
    seconds: int
    seconds_left: float
    waiting_for: tuple[int, ...] = ()


class MoreTime(Value, frozen=True):
    """What `give_time` would add to the turn of that seat."""

    seat: int
    seconds: int


class Rematched(Value, frozen=True):
    table: str
    by: str


class TableOffers(Value, frozen=True):
    """The requests about the table itself that this viewer may send. The lists hold seats.

    The players in `remove` can be removed, and those that are `replaced_by_bot` are still in the game. `hand_over`
    opens a vote; for someone who is there, it is refused until the snapshot's `hand_over_in` seconds have passed.
    While the game `can_gain` the viewer rating, a hint, a save, giving a seat away and removing a player who is
    `replaced_by_bot` end that. While it `can_lose` them rating, giving it up counts as a loss.
    `flags` are the free ones to pick from. Whoever may `point` and `say_to_team` may also point for the team.
    """

    start: bool = False
    rematch: bool = False
    hint: bool = False
    export: bool = False
    reclaim: bool = False
    remove: tuple[int, ...] = ()
    remove_watchers: bool = False
    replaced_by_bot: tuple[int, ...] = ()
    hand_over: tuple[int, ...] = ()
    ask_for_seat: tuple[int, ...] = ()
    can_gain: bool = False
    can_lose: bool = False
    ask_for_own_seat: tuple[int, ...] = ()
    say_to_team: bool = False
    say_to_player: tuple[int, ...] = ()
    point: bool = False
    ask_for_pause: bool = False
    end_pause: bool = False
    give_time: MoreTime | None = None
    flags: tuple[str, ...] = ()


class Snapshot(Tagged, frozen=True, tag="snapshot"):
    """The whole table as one viewer may see it. `seat` is null for a watcher.

    `unrated` says why the game does not count for this viewer. With `loss_counts`, it can still lower their rating.
    `returned_seats` have been given back to somebody without their token. `teams` has each seat's team, if any.
    """

    table: str
    seq: int
    prompt: int
    status: str
    you: tuple[int, ...]
    waiting_on: tuple[int, ...]
    seat: int | None
    view: Any
    events: tuple[Any, ...]
    views: tuple[SeatView, ...]
    game: str
    options: dict[str, Any]
    attachments: dict[str, str]
    creator: str
    seats: tuple[Seat, ...]
    pace: str
    chance: Commitment
    terms: Terms = Terms()
    seconds_left: float | None = None
    clock: Clock | None = None
    motion: Motion | None = None
    pause: Pause | None = None
    rematch: Rematched | None = None
    hinted: tuple[int, ...] = ()
    unrated: str | None = None
    loss_counts: bool = False
    played_for: int | None = None
    offers: TableOffers = TableOffers()
    starts_when_ready: bool = False
    returned_seats: tuple[int, ...] = ()
    winners: tuple[int, ...] = ()
    draw: bool = False
    status_line: StatusLine | None = None
    log: tuple[LogLine, ...] = ()
    teams: tuple[int, ...] = ()
    description: Description | None = None
    hand_over_in: float = 0.0


class Ok(Tagged, frozen=True, tag="ok"):
    """The request was carried out, and what it changed is on disk."""

    id: str
    table: str | None = None
    seq: int | None = None
    piece: Piece | None = None
    history: HistoryPage | None = None
    tables: tuple[Listing, ...] | None = None
    choices: ChoicePage | None = None
    hint: Any = None
    hint_text: Text | None = None
    replay: Replay | None = None
    frame: Snapshot | None = None
    review: Any = None
    digest: str | None = None
    ratings: Leaderboard | None = None
    move: MoveCode | None = None
    presets: Presets | None = None
    odds: Any = None
    trial: Any = None
    record: tuple[GameRecord, ...] | None = None
    puzzles: PuzzleList | None = None
    puzzle: PuzzleAnswer | None = None


class Attendee(Value, frozen=True):
    """Somebody connected to the table. `wants` is the seat that a watcher has asked for."""

    player: str
    name: str
    wants: int | None = None


class Presence(Tagged, frozen=True, tag="presence"):
    """`grace_left` has, for each player who is gone, the seconds until a bot plays for them."""

    table: str
    people: tuple[Attendee, ...]
    grace_left: dict[str, float]


class JoinAsked(Tagged, frozen=True, tag="join_asked"):
    """For a table's creator: all who are now asking to join it."""

    table: str
    people: tuple[Attendee, ...]


class JoinAnswer(Tagged, frozen=True, tag="join_answer"):
    """Ends a wish to join. It has the `table` if the host has agreed."""

    table: str | None
    message: str
    key: str = ""
    args: dict[str, Any] = field(default_factory=dict)

    @classmethod
    def of(cls, table: str | None, text: Text) -> Self:
        return cls(table, in_english(text), text.key, text.args)


class ChatLine(Value, frozen=True):
    """`number` counts the table's lines, `seq` is the record that it followed, and `time` a Unix time."""

    number: int
    seq: int
    time: float
    player: str
    name: str
    text: str


class Chat(Tagged, frozen=True, tag="chat"):
    """The latest lines on joining, and from then on each new one."""

    table: str
    lines: tuple[ChatLine, ...]


class PrivateLine(Value, frozen=True):
    """It is for the player `to`, or without one for the speaker's team. It follows the public line number `after`.

    `id` is random, since a number would tell how much the others have said.
    """

    id: str
    after: int
    seq: int
    time: float
    player: str
    name: str
    text: str
    to: str | None = None
    to_name: str = ""


class PrivateChat(Tagged, frozen=True, tag="private_chat"):
    """Like `chat`, with the lines that this player has sent or been sent, to a team or to one person."""

    table: str
    lines: tuple[PrivateLine, ...]


class Pointed(Tagged, frozen=True, tag="pointed"):
    """That player, whose first seat is `seat`, points at a place just now: for everyone, or for their `team`."""

    table: str
    player: str
    seat: int
    place: int
    team: bool = False


class Notice(Tagged, frozen=True, tag="notice"):
    """Something that the people at a table should know."""

    table: str
    message: str
    key: str = ""
    args: dict[str, Any] = field(default_factory=dict)

    @classmethod
    def of(cls, table: str, text: Text) -> Self:
        return cls(table, in_english(text), text.key, text.args)


class Dismissed(Tagged, frozen=True, tag="dismissed"):
    """No more snapshots of this table will come. `code` is what a join would now be refused with."""

    table: str
    code: str
    message: str
    key: str = ""
    args: dict[str, Any] = field(default_factory=dict)

    @classmethod
    def of(cls, table: str, refusal: Refusal) -> Self:
        return cls(table, refusal.code, refusal.message, refusal.text.key, refusal.text.args)


Answer = (
    Welcome
    | Identified
    | Ok
    | Refused
    | Snapshot
    | Lobby
    | Presence
    | Chat
    | PrivateChat
    | Pointed
    | Notice
    | Dismissed
    | JoinAsked
    | JoinAnswer
)
ANSWERS: tuple[type[Answer], ...] = get_args(Answer)
