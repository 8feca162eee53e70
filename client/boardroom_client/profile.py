"""What this computer remembers of its player. Tokens have a file of their own, so settings can break alone."""

import os
from collections import deque
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import Annotated, Any

import platformdirs
from msgspec import Meta, Struct, field
from msgspec.structs import replace

from boardroom_client.connection import CannotConnect
from boardroom_client.stored import Stored
from boardroom_protocol import DEFAULT_PORT
from boardroom_protocol.links import Link
from boardroom_protocol.seats import FLAGS, Level, Pace, SeatKind


class TablePlan(Struct, frozen=True):
    """How a new table is set up. `names` names the `me` seats after the first."""

    seats: tuple[SeatKind, ...]
    options: dict[str, Any] = field(default_factory=dict)
    names: tuple[str, ...] = ()
    pace: Pace = "normal"


class Settings(Struct, frozen=True):
    """`plans` has the last set-up of each game, alone and as a host. `choices` has each game's own switches."""

    name: str = ""
    flag: str = FLAGS[0]
    port: Annotated[int, Meta(ge=0, le=65535)] = DEFAULT_PORT
    plans: dict[str, TablePlan] = field(default_factory=dict)
    strengths: dict[str, Level] = field(default_factory=dict)
    hosted_game: str = ""
    choices: dict[str, bool] = field(default_factory=dict)


class Identity(Struct, frozen=True):
    """`addresses` are those that the token may be sent to."""

    token: str
    addresses: tuple[str, ...] = ()


class Identities(Struct, frozen=True):
    """`retired` keeps, by server, the tokens that it stopped knowing, in case its newer database turns up."""

    servers: dict[str, Identity] = field(default_factory=dict)
    retired: tuple[tuple[str, str], ...] = ()


class SavedTable(Struct, frozen=True):
    """`link` is None for a table on this computer, which has guests if it is `shared`."""

    table: str
    game: str
    link: str | None
    shared: bool
    progress: str
    others: tuple[str, ...]
    your_turn: bool
    seen: Annotated[float, Meta(ge=0, lt=1e10)]


class SavedTables(Struct, frozen=True):
    """The latest first."""

    tables: tuple[SavedTable, ...] = ()


class NewAddress(CannotConnect):
    """Anyone can claim a server's id, so its token goes to a new address only if the player agrees."""

    def __init__(self, server: str, token: str, link: Link) -> None:
        super().__init__(
            f"A server that you have played on says it is now at {link.address}. "
            "Go on only if this link comes from its host: whoever runs that address can then play as you."
        )
        self.server = server
        self.token = token
        self.link = link


def default_folder() -> Path:
    chosen = os.environ.get("BOARDROOM_HOME")
    return Path(chosen).expanduser() if chosen else platformdirs.user_data_path("boardroom", appauthor=False)


def _plan_key(game: str, hosted: bool) -> str:
    return f"{game}.{'hosted' if hosted else 'alone'}"


class Profile:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.warnings: deque[str] = deque()
        self._writer = ThreadPoolExecutor(1, thread_name_prefix="profile")
        self._settings = Stored(folder / "settings.json", Settings, self._writer, self.warnings.append)
        self._identities = Stored(folder / "identities.json", Identities, self._writer, self.warnings.append)
        self._tables = Stored(folder / "tables.json", SavedTables, self._writer, self.warnings.append)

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

    def remember_strength(self, game: str, level: Level) -> None:
        self._settings.update(lambda old: replace(old, strengths=old.strengths | {game: level}))

    def last_plan(self, game: str, *, hosted: bool) -> TablePlan | None:
        return self.settings.plans.get(_plan_key(game, hosted))

    def remember_plan(self, game: str, plan: TablePlan) -> None:
        key = _plan_key(game, "open" in plan.seats)
        self._settings.update(lambda old: replace(old, plans=old.plans | {key: plan}))

    def remember_table(self, saved: SavedTable) -> None:
        self._tables.update(lambda old: SavedTables((saved, *(t for t in old.tables if t.table != saved.table))))

    def forget_table(self, table: str) -> None:
        self._tables.update(lambda old: SavedTables(tuple(t for t in old.tables if t.table != table)))

    def identity(self, server: str) -> Identity | None:
        if server not in self._identities.value.servers:
            self._identities.update(lambda unchanged: unchanged).result()  # Another window may have been there.
        return self._identities.value.servers.get(server)

    def keep_token(self, server: str, token: str, address: str | None) -> None:
        """It waits for the disk: a seat must never be taken with a token that a crash could lose."""
        change = partial(_with_token, server, token, address)
        if change(self._identities.value) != self._identities.value:
            self._identities.update(change).result()

    def approve(self, moved: NewAddress) -> None:
        self._identities.update(partial(_with_token, moved.server, moved.token, moved.link.url))

    def retire_token(self, server: str) -> None:
        def change(old: Identities) -> Identities:
            others = {name: identity for name, identity in old.servers.items() if name != server}
            return (
                Identities(others, (*old.retired, (server, old.servers[server].token)))
                if server in old.servers
                else old
            )

        self._identities.update(change)

    def flush(self) -> None:
        self._writer.submit(lambda: None).result()


def _with_token(server: str, token: str, address: str | None, old: Identities) -> Identities:
    known = old.servers[server].addresses if server in old.servers else ()
    addresses = known if address is None or address in known else (*known, address)
    return replace(old, servers=old.servers | {server: Identity(token, addresses)})


class ProfileKeyring:
    """The server that this window started is trusted on whatever port it got."""

    def __init__(self, profile: Profile, *, is_own_server: bool) -> None:
        self._profile = profile
        self._is_own_server = is_own_server

    def token_for(self, server: str, link: Link) -> str | None:
        identity = self._profile.identity(server)
        if identity and not self._is_own_server and link.url not in identity.addresses:
            raise NewAddress(server, identity.token, link)
        return identity.token if identity else None

    def keep(self, server: str, link: Link, token: str) -> None:
        self._profile.keep_token(server, token, None if self._is_own_server else link.url)
