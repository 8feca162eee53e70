"""What a client sends."""

from typing import Annotated, Any

from msgspec import Meta

from boardroom_protocol.base import Index, Tagged
from boardroom_protocol.puzzles import MOST_MOVES, Help
from boardroom_protocol.seats import Pace, SeatKind

MAX_ID_BYTES = 64
_MOST_FEATURES = 100
_LONGEST_TRIAL = 1000


class Hello(Tagged, frozen=True, tag="hello"):
    """The first message. Without a token the server makes a new player.

    `company` asks for chat and presence. `bot` says that a program plays. `features` lists what the client can show.
    """

    protocol: int
    name: str
    token: str | None = None
    flag: str | None = None
    password: str | None = None
    company: bool = False
    bot: bool = False
    features: Annotated[tuple[str, ...], Meta(max_length=_MOST_FEATURES)] = ()


class Peek(Tagged, frozen=True, tag="peek"):
    """In place of a hello: one look at the lobby, without becoming a player."""


class Identify(Tagged, frozen=True, tag="identify"):
    """Once before a hello, for a client that cannot read the handshake's headers. With `table` it asks who invites.

    With a `move_code` it asks for the token of the player who got that code.
    """

    table: str | None = None
    password: str | None = None
    move_code: str | None = None


class Request(Tagged, frozen=True):
    id: Annotated[str, Meta(max_length=MAX_ID_BYTES)]


class Create(Request, frozen=True, tag="create"):
    """Open a waiting table. `names` names the `me` seats, in order."""

    game: str
    seats: tuple[SeatKind, ...]
    options: dict[str, Any] | None = None
    names: tuple[str, ...] = ()
    pace: Pace = "instant"
    terms: dict[str, Any] | None = None


class Ping(Request, frozen=True, tag="ping"):
    """For a client that cannot send a ping frame."""


class WatchLobby(Request, frozen=True, tag="watch_lobby"):
    """Get the public tables now, and whenever they change."""


class AskToJoin(Request, frozen=True, tag="ask_to_join"):
    """Ask the host of one of the lobby's `hosted` tables to be let in. Without a key, withdraw the wish."""

    key: str | None = None


class GetMoveCode(Request, frozen=True, tag="get_move_code"):
    """Ask for a code with which another device becomes this player, and goes to that `table`."""

    table: Annotated[str, Meta(max_length=MAX_ID_BYTES)] | None = None


class ListTables(Request, frozen=True, tag="list_tables"):
    """Ask for one's own unfinished tables, or for a page of the finished ones."""

    finished: bool = False
    offset: Index = 0


class GetRatings(Request, frozen=True, tag="get_ratings"):
    """Ask for a game's leaderboard, and for what that `table` did to one's rating."""

    game: str
    table: str | None = None


class GetRecord(Request, frozen=True, tag="get_record"):
    """Ask for one's own rating over time, and one's wins, in each game."""


class OpenMoves(Request, frozen=True, tag="open_moves"):
    """Make a table that replays a written list of moves."""

    game: str
    moves: str


class GetChoices(Request, frozen=True, tag="get_choices"):
    """Ask for a page of the values that an option can have on this server, such as its maps."""

    game: str
    option: str
    offset: Index = 0


class GetPresets(Request, frozen=True, tag="get_presets"):
    """Ask for a game's presets and options in words, made to fit a table with so many seats and these options."""

    game: str
    seat_count: Index | None = None
    options: dict[str, Any] | None = None


class GetOdds(Request, frozen=True, tag="get_odds"):
    """Ask for the odds of a `battle` that no offer has. Each game has its own form for that."""

    game: str
    battle: dict[str, Any]


class ListPuzzles(Request, frozen=True, tag="list_puzzles"):
    """Ask for a game's puzzles, with one's progress. `search` first looks for missed wins in one finished game."""

    game: str
    search: bool = False


class PlayPuzzle(Request, frozen=True, tag="play_puzzle"):
    """Open a puzzle, or have a try judged. `moves` are all of one's own so far, and `help` is for the next."""

    game: str
    puzzle: str
    moves: Annotated[tuple[dict[str, Any], ...], Meta(max_length=MOST_MOVES)] = ()
    help: Help | None = None


class TableRequest(Request, frozen=True):
    table: str


class Join(TableRequest, frozen=True, tag="join"):
    """Return to one's own seats, or take an open one, or else watch. With `watch`, an open seat is left alone."""

    watch: bool = False


class Leave(TableRequest, frozen=True, tag="leave"):
    """Stop getting snapshots. At a waiting table a guest also gives up the seat, and the creator closes it."""


class Forget(TableRequest, frozen=True, tag="forget"):
    """Leave, and take the table off one's list until one joins it again."""


class SetSeat(TableRequest, frozen=True, tag="set_seat"):
    """Change a seat of a waiting table; the number after the last adds one."""

    seat: Index
    kind: SeatKind
    name: str | None = None


class RemoveSeat(TableRequest, frozen=True, tag="remove_seat"):
    """Take a seat away from a waiting table."""

    seat: Index


class SetOptions(TableRequest, frozen=True, tag="set_options"):
    """Change some options of a waiting table. To reach `seat_count`, bots are added, or seats without a person go."""

    options: dict[str, Any]
    seat_count: Index | None = None


class AddEntropy(TableRequest, frozen=True, tag="add_entropy"):
    """Mix one's own random bytes into a waiting table's chance."""

    entropy: Annotated[str, Meta(pattern="^([0-9a-f]{2}){1,32}$(?!\\n)")]


class Start(TableRequest, frozen=True, tag="start"):
    """Begin the game, with bots in the seats still open.

    With `when_ready` it begins only once no seat is open, and every person is there and has added entropy.
    """

    when_ready: bool = False


class SetPace(TableRequest, frozen=True, tag="set_pace"):
    """Set how long the bots pause between moves."""

    pace: Pace


class SetTerms(TableRequest, frozen=True, tag="set_terms"):
    """Change some terms. The clock and hints stay as they are once the game has started."""

    terms: dict[str, Any]


class RemoveGuest(TableRequest, frozen=True, tag="remove_guest"):
    """Send a guest or watcher away for good."""

    player: str


class LetIn(TableRequest, frozen=True, tag="let_in"):
    """Answer somebody who has asked to join."""

    player: str
    agree: bool = True


class AskForSeat(TableRequest, frozen=True, tag="ask_for_seat"):
    """As a watcher, ask the creator for a bot's seat, or for one's own back. Without a seat, withdraw the wish."""

    seat: Index | None = None


class GiveSeat(TableRequest, frozen=True, tag="give_seat"):
    """Answer a watcher's wish for a seat. A person's seat is given only if `seat` names it."""

    player: str
    agree: bool = True
    seat: Index | None = None


class HandOver(TableRequest, frozen=True, tag="hand_over"):
    """Vote on letting a bot play for the person in that seat."""

    seat: Index
    agree: bool = True


class Reclaim(TableRequest, frozen=True, tag="reclaim"):
    """Take one's seats back from the bot that the others voted in."""


class Rematch(TableRequest, frozen=True, tag="rematch"):
    """Get the table at which the same people play again. The first to ask makes it."""


class Say(TableRequest, frozen=True, tag="say"):
    """Add a line to the chat."""

    text: str


# These two are no fields of `say`, which a server that did not know them would pass on to everyone.
class SayToTeam(TableRequest, frozen=True, tag="say_to_team"):
    """Send a line that only one's team gets."""

    text: str


class SayToPlayer(TableRequest, frozen=True, tag="say_to_player"):
    """Send a line that only that player gets. Both need a seat."""

    text: str
    player: str


class Point(TableRequest, frozen=True, tag="point"):
    """Point at a place of the board, such as a country, for everyone or only for one's `team`."""

    place: Index
    team: bool = False


class AskForPause(TableRequest, frozen=True, tag="ask_for_pause"):
    """Ask to stop the clock for a while, or agree with whoever has asked."""


class EndPause(TableRequest, frozen=True, tag="end_pause"):
    """End the pause, or decline or withdraw the wish for one."""


class GiveTime(TableRequest, frozen=True, tag="give_time"):
    """Add time to the turn of another player, who is up in that seat."""

    seat: Index


class PickFlag(TableRequest, frozen=True, tag="pick_flag"):
    """Take a free flag at a waiting table. Without `seat`, it is for one's first seat."""

    flag: str
    seat: Index | None = None


class Act(TableRequest, frozen=True, tag="act"):
    """Make a move. Each game has its own intents. `after` names the request that it must not overtake."""

    intent: dict[str, Any]
    seat: Index | None = None
    prompt: int | None = None
    after: Annotated[str, Meta(max_length=MAX_ID_BYTES)] | None = None


class GetHint(TableRequest, frozen=True, tag="get_hint"):
    """Ask what Master would do in an awaited seat of one's own. The game is marked."""

    seat: Index | None = None


class GetAttachment(TableRequest, frozen=True, tag="get_attachment"):
    """Ask for a piece of a file that the table uses, such as its map. With `as_json`, a map is JSON in gzip."""

    digest: str
    offset: Index = 0
    as_json: bool = False


class GetHistory(TableRequest, frozen=True, tag="get_history"):
    """Ask for the newest page of events before `before`, as `seat` saw them."""

    before: Index | None = None
    seat: Index | None = None


class GetReplay(TableRequest, frozen=True, tag="get_replay"):
    """Ask how many steps the game has, and what one may do with them. `seq` names a record to find among them."""

    seq: Index | None = None


class GetFrame(TableRequest, frozen=True, tag="get_frame"):
    """Ask for the game after a step, as `seat` or a watcher saw it. `open` adds the secrets of a finished game."""

    step: Index
    seat: Index | None = None
    open: bool = False


class GetReview(TableRequest, frozen=True, tag="get_review"):
    """Ask what Master thinks of the position after a step."""

    step: Index


class TryMoves(TableRequest, frozen=True, tag="try_moves"):
    """Ask for Master's answer to other `moves` after a step of a review. They are written as for `open_moves`."""

    step: Index
    moves: Annotated[str, Meta(max_length=_LONGEST_TRIAL)]


class Export(TableRequest, frozen=True, tag="export"):
    """Have the game packed as a file, to fetch as an attachment. A running game then cannot raise one's rating."""


class PlayOn(TableRequest, frozen=True, tag="play_on"):
    """Open a waiting table that goes on after a step, with fresh dice. The other fields are those of `create`."""

    step: Index
    seats: tuple[SeatKind, ...]
    names: tuple[str, ...] = ()
    pace: Pace = "instant"
    terms: dict[str, Any] | None = None


FromClient = Hello | Peek | Identify | Request
REQUESTS: tuple[type[FromClient], ...] = (
    Hello,
    Peek,
    Identify,
    Ping,
    WatchLobby,
    AskToJoin,
    LetIn,
    GetMoveCode,
    ListTables,
    GetChoices,
    Create,
    Join,
    Leave,
    SetSeat,
    RemoveSeat,
    SetOptions,
    AddEntropy,
    Start,
    SetPace,
    SetTerms,
    Forget,
    RemoveGuest,
    AskForSeat,
    GiveSeat,
    HandOver,
    Reclaim,
    Rematch,
    Say,
    SayToTeam,
    SayToPlayer,
    Point,
    AskForPause,
    EndPause,
    GiveTime,
    PickFlag,
    Act,
    GetHint,
    GetAttachment,
    GetHistory,
    GetReplay,
    GetFrame,
    GetReview,
    TryMoves,
    GetRatings,
    GetRecord,
    Export,
    OpenMoves,
    PlayOn,
    GetPresets,
    GetOdds,
    ListPuzzles,
    PlayPuzzle,
)
