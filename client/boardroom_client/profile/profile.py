"""What this computer remembers of its player. Tokens have a file of their own, so settings can break alone."""

import getpass
import os
from collections import deque
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Any

import platformdirs
from msgspec import Meta, Struct, field
from msgspec.structs import replace

from boardroom_client.profile.stored import Stored
from boardroom_protocol import DEFAULT_PORT
from boardroom_protocol.presets import Description
from boardroom_protocol.refusals import Refusal
from boardroom_protocol.seats import FLAGS, Level, Pace, Seat, SeatKind
from boardroom_protocol.terms import Terms
from boardroom_protocol.text import MAX_NAME_LENGTH, checked_name
from boardroom_protocol.words import Text, _


class TablePlan(Struct, frozen=True):
    """How a new table is set up. `names` names the `me` seats after the first."""

    seats: tuple[SeatKind, ...]
    options: dict[str, Any] = field(default_factory=dict)
    names: tuple[str, ...] = ()
    pace: Pace = "normal"
    terms: Terms = Terms()


class OwnPreset(Struct, frozen=True):
    """What `set_options` takes."""

    options: dict[str, Any]
    seat_count: int | None = None


class Settings(Struct, frozen=True):
    """`plans` has the last set-up of each game, alone and as a host. `choices` has each game's own switches.

    `hosted_on` is a server's id, or empty for this computer. `muted` has players' ids.
    `volume` and `scale` are in percent; a scale of 0 follows the window's size. `pace` is that of a first table.
    `presets` has each game's own presets, by name. `first_presets` has the one chosen for a game's first table.
    `language` is a locale, or empty for the system's.
    """

    name: str = ""
    flag: str = FLAGS[0]
    port: Annotated[int, Meta(ge=0, le=65535)] = DEFAULT_PORT
    plans: dict[str, TablePlan] = field(default_factory=dict)
    strengths: dict[str, Level] = field(default_factory=dict)
    hosted_game: str = ""
    choices: dict[str, bool] = field(default_factory=dict)
    numbers: dict[str, int] = field(default_factory=dict)
    hosted_on: str = ""
    guest_address: str = ""
    typed_address: str = ""
    muted: tuple[str, ...] = ()
    sound: bool = True
    volume: Annotated[int, Meta(ge=0, le=100)] = 60
    pace: Pace = "normal"
    reduced_motion: bool = False
    plain_tokens: bool = False
    wheel_zooms: bool = False
    scale: Annotated[int, Meta(ge=0, le=400)] = 0
    full_screen: bool = False
    tips: bool = True
    tips_seen: tuple[str, ...] = ()
    presets: dict[str, dict[str, OwnPreset]] = field(default_factory=dict)
    first_presets: dict[str, str] = field(default_factory=dict)
    language: str = ""

    @property
    def name_or_guess(self) -> str:
        with suppress(OSError, KeyError, ImportError, Refusal):
            return self.name or checked_name(getpass.getuser().title()[:MAX_NAME_LENGTH])
        return _("Player")


class Identity(Struct, frozen=True):
    """`addresses` are those that token and password may be sent to, the latest last. `name` is the server's."""

    token: str
    addresses: tuple[str, ...] = ()
    name: str = ""
    password: str = ""

    def at(self, address: str | None) -> "Identity":
        others = (known for known in self.addresses if known != address)
        return self if address is None else replace(self, addresses=(*others, address))


class Identities(Struct, frozen=True):
    """`retired` keeps, by server, the tokens that it stopped knowing, in case its newer database turns up."""

    servers: dict[str, Identity] = field(default_factory=dict)
    retired: tuple[tuple[str, str], ...] = ()


class SavedTable(Struct, frozen=True):
    """`link` is None for a table on this computer, which has guests if it is `shared`.

    `seq` is the last record that this computer is known to have shown. `progress` and `others` are in English.
    They are shown where `stage` and `other_seats` are missing, as in format 1. The first `mates` of the others are in
    the player's team.
    """

    table: str
    game: str
    link: str | None
    shared: bool
    progress: str
    others: tuple[str, ...]
    your_turn: bool
    seen: Annotated[float, Meta(ge=0, lt=1e10)]
    server: str = ""
    seq: int = 0
    stage: Text | None = None
    other_seats: tuple[Seat, ...] = ()
    mates: Annotated[int, Meta(ge=0)] = 0
    description: Description | None = None


class SavedTables(Struct, frozen=True):
    """The latest first. `removed` has the server of each table that is off the list, until that server knows."""

    tables: tuple[SavedTable, ...] = ()
    removed: dict[str, str] = field(default_factory=dict)


def default_folder() -> Path:
    chosen = os.environ.get("BOARDROOM_HOME")
    return Path(chosen).expanduser() if chosen else platformdirs.user_data_path("boardroom", appauthor=False)


def default_saved_games() -> Path | None:
    """Among the player's documents, where they can find them; unless they have chosen a folder for everything."""
    return None if os.environ.get("BOARDROOM_HOME") else platformdirs.user_documents_path() / "Boardroom"


def _plan_key(game: str, hosted: bool) -> str:
    return f"{game}.{'hosted' if hosted else 'alone'}"


class Profile:
    def __init__(self, folder: Path, saved_games: Path | None = None) -> None:
        self.folder = folder
        self.saved_games = saved_games or folder / "saved games"
        self.warnings: deque[Callable[[], str]] = deque()
        """Each is worded when it is shown, since the language is not known before the settings are read."""
        self.writer = ThreadPoolExecutor(1, thread_name_prefix="profile")
        self._settings = Stored(folder / "settings.json", Settings, self.writer, self.warnings.append)
        self._identities = Stored(folder / "identities.json", Identities, self.writer, self.warnings.append)
        self._tables = Stored(folder / "tables.json", SavedTables, self.writer, self.warnings.append, version=4)

    @property
    def settings(self) -> Settings:
        return self._settings.value

    @property
    def tables(self) -> tuple[SavedTable, ...]:
        return self._tables.value.tables

    def change_settings(self, **changes: object) -> None:
        self._settings.update(lambda settings: replace(settings, **changes))

    def choose(self, switch: str, is_on: bool) -> None:
        self._settings.update(lambda old: replace(old, choices=old.choices | {switch: is_on}))

    def remember_numbers(self, numbers: dict[str, int]) -> None:
        """Like `choose`, for a game's choices that are numbers."""
        self._settings.update(lambda old: replace(old, numbers=old.numbers | numbers))

    def remember_strength(self, game: str, level: Level) -> None:
        self._settings.update(lambda old: replace(old, strengths=old.strengths | {game: level}))

    def set_pace(self, pace: Pace) -> None:
        """For all tables to come."""

        def change(old: Settings) -> Settings:
            return replace(old, pace=pace, plans={key: replace(plan, pace=pace) for key, plan in old.plans.items()})

        self._settings.update(change)

    def last_plan(self, game: str, *, hosted: bool) -> TablePlan | None:
        return self.settings.plans.get(_plan_key(game, hosted))

    def remember_plan(self, game: str, plan: TablePlan) -> None:
        key = _plan_key(game, "open" in plan.seats)
        self._settings.update(lambda old: replace(old, plans=old.plans | {key: plan}))

    def own_presets(self, game: str) -> dict[str, OwnPreset]:
        return self.settings.presets.get(game, {})

    def keep_preset(self, game: str, name: str, preset: OwnPreset | None) -> None:
        """None deletes it."""

        def change(old: Settings) -> Settings:
            others = {other: kept for other, kept in old.presets.get(game, {}).items() if other != name}
            return replace(old, presets=old.presets | {game: others | ({name: preset} if preset else {})})

        self._settings.update(change)

    def mute(self, player: str, *, is_muted: bool) -> None:
        def change(old: Settings) -> Settings:
            return replace(old, muted=(*(other for other in old.muted if other != player), *[player] * is_muted))

        self._settings.update(change)

    @property
    def removed_tables(self) -> Mapping[str, str]:
        return self._tables.value.removed

    def remember_table(self, saved: SavedTable) -> None:
        def change(old: SavedTables) -> SavedTables:
            removed = {table: server for table, server in old.removed.items() if table != saved.table}
            return SavedTables((saved, *(t for t in old.tables if t.table != saved.table)), removed)

        self._tables.update(change)

    def forget_table(self, table: str, on_server: str = "") -> None:
        """With `on_server`, that server is told at the next chance."""

        def change(old: SavedTables) -> SavedTables:
            removed = old.removed | {table: on_server} if on_server else old.removed
            return SavedTables(tuple(t for t in old.tables if t.table != table), removed)

        self._tables.update(change)

    def take_over_list(self, server: str, listed: Sequence[SavedTable], asked_at: float) -> None:
        """The server's own list replaces ours, but for what this window has seen since it asked."""

        def change(old: SavedTables) -> SavedTables:
            told = {saved.table: saved for saved in listed}
            kept = [t for t in old.tables if t.seen > asked_at or (t.server != server and t.table not in told)]
            new = [told[table] for table in told.keys() - old.removed.keys() - {t.table for t in kept}]
            removed = {table: on for table, on in old.removed.items() if on != server or table in told}
            return SavedTables(tuple(sorted(kept + new, key=lambda t: (-t.seen, t.table))), removed)

        if change(self._tables.value) != self._tables.value:
            self._tables.update(change)

    @property
    def identities(self) -> Mapping[str, Identity]:
        return self._identities.value.servers

    def identity(self, server: str) -> Identity | None:
        if server not in self.identities:
            self._identities.update(lambda unchanged: unchanged).result()  # Another window may have been there.
        return self.identities.get(server)

    def change_identity(self, server: str, change: Callable[[Identity], Identity]) -> Future[None] | None:
        """None if nothing changes. A token that gives way to another is retired, never lost."""

        def changed(old: Identities) -> Identities:
            before = old.servers.get(server, Identity(""))
            after = change(before)
            retired = [(server, before.token)] if before.token not in ("", after.token) else []
            return Identities(old.servers | {server: after}, (*old.retired, *retired))

        return None if changed(self._identities.value) == self._identities.value else self._identities.update(changed)

    def keep_token(self, server: str, token: str, address: str | None, name: str = "") -> None:
        """It waits for the disk: a seat must never be taken with a token that a crash could lose."""
        if self.identities.get(server, Identity("")).token != token:
            self._identities.warn_again()
        saving = self.change_identity(server, lambda old: replace(old.at(address), token=token, name=name))
        (saving or self._identities.save_again()).result()

    def flush(self) -> None:
        for stored in (self._settings, self._identities, self._tables):
            stored.save_again().result()
