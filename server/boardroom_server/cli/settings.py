"""A server's settings: its flags and variables, over those in its TOML file."""

import difflib
import ipaddress
import re
import ssl
import tomllib
from collections.abc import Iterable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct

from boardroom_protocol import DEFAULT_PORT
from boardroom_protocol.encodings import decode_text
from boardroom_protocol.links import BadLink, parse_address
from boardroom_protocol.refusals import Refusal
from boardroom_protocol.text import checked_name, plain, quoted
from boardroom_server.cli import data_folder
from boardroom_server.cli.failure import Failure
from boardroom_server.limits import Limits
from boardroom_server.net.addresses import Network

FILE_NAME = "settings.toml"
FORMAT = 1
_LARGEST_FILE = 64 * 1024
_PATHS = ("data", "certificate", "key")
# tomllib's memory grows with the square of a dotted key's parts. Ours have two at most.
_KEY_PART = r"""(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')"""
_DEEP_KEY = re.compile(rf"(?:^|[\[{{,])[ \t]*+(?:{_KEY_PART}[ \t]*+\.[ \t]*+){{32}}", re.MULTILINE)
_LONGEST_CAUSE = 200

Days = Annotated[float, Meta(gt=0, le=100_000)]


class Settings(Struct, frozen=True):
    format: Annotated[int, Meta(ge=1)] = FORMAT
    host: str = "127.0.0.1"
    port: Annotated[int, Meta(ge=0, le=65535)] = DEFAULT_PORT
    data: str | None = None
    database: str | None = None
    name: str = "Boardroom"
    password: str | None = None
    no_password: bool = False
    public_address: str | None = None
    certificate: str | None = None
    key: str | None = None
    trusted_proxies: tuple[str, ...] = ()
    announce: bool = True
    keep_unstarted_days: Days = 7
    keep_played_days: Days | None = None
    metrics_port: Annotated[int, Meta(ge=0, le=65535)] | None = None
    metrics_host: str = "127.0.0.1"
    no_rate_limits: bool = False
    limits: Limits = Limits()

    @property
    def folder(self) -> Path:
        return Path(self.data).expanduser() if self.data else data_folder.default_folder()

    @property
    def postgres_url(self) -> str | None:
        return self.database if self.database and is_postgres(self.database) else None

    @property
    def database_path(self) -> Path:
        if self.postgres_url:
            raise Failure("That is for a server on SQLite. PostgreSQL has pg_dump and pg_restore.")
        return data_folder.not_moved(data_folder.database_path(self.folder, self.database))

    def checked_name(self) -> str:
        try:
            return checked_name(self.name)
        except Refusal as refusal:
            raise Failure(f"The setting name is wrong. {refusal}") from None

    def proxies(self) -> list[Network]:
        names = [name for listed in self.trusted_proxies for name in listed.replace(",", " ").split()]
        try:
            return [ipaddress.ip_network(name, strict=False) for name in names]
        except ValueError as error:
            advice = "Give addresses like 127.0.0.1 or 10.0.0.0/24."
            raise Failure(f"The setting trusted_proxies is wrong: {plain(str(error))}. {advice}") from None

    def link_start(self, port: int) -> str | None:
        """How links to this server begin."""
        if not self.public_address:
            return None
        try:
            link = parse_address(self.public_address, port)
        except BadLink as mistake:
            raise Failure(f"The setting public_address is wrong. {mistake}") from None
        return str(replace(link, secure=link.secure or bool(self.certificate), server=None))

    def tls(self) -> ssl.SSLContext | None:
        if not self.certificate:
            if self.key:
                raise Failure("The setting key needs a certificate too.")
            return None
        context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
        files = " and ".join(filter(None, (self.certificate, self.key)))
        try:
            # With a password given, OpenSSL does not stop to ask the terminal for one.
            context.load_cert_chain(self.certificate, self.key, password="")
        except ssl.SSLError:
            advice = "They must be PEM, belong together, and have no passphrase."
            raise Failure(f"{files} cannot be used as a certificate and its key. {advice}") from None
        except OSError as error:
            raise Failure(f"Cannot read {files}: {error.strerror}.") from None
        return context


def is_postgres(url: str) -> bool:
    return url.startswith(("postgresql://", "postgres://"))


def load(config: Path | None, **flags: object) -> Settings:
    """Flags that were not given are None. Without `config`, the data folder's file is read if there is one."""
    given = {name: str(flag) if isinstance(flag, Path) else flag for name, flag in flags.items() if flag is not None}
    path = config or Settings(data=str(given.get("data", ""))).folder / FILE_NAME
    stored = _read(path.expanduser()) if config or path.is_file() else {}
    return _convert(stored | given, "A flag is wrong")


def _read(path: Path) -> dict[str, Any]:
    try:
        with path.open("rb") as file:
            data = file.read(_LARGEST_FILE + 1)
        if len(data) > _LARGEST_FILE:
            raise Failure(f"{path} is too large to be a settings file.")
        text = "\n".join(decode_text(data).splitlines()) + "\n"
        if deep := _DEEP_KEY.search(text):
            line = text.count("\n", 0, deep.end()) + 1
            raise Failure(f"{path} has a key with too many dots, in line {line}.")
        raw = tomllib.loads(text)
    except OSError as error:
        raise Failure(f"Cannot read {path}: {error.strerror}.") from None
    except RecursionError:
        raise Failure(f"{path} has brackets that are nested too deeply.") from None
    except ValueError as error:
        cause = plain(str(error))  # It can repeat a whole key, and ends with the line.
        cause = cause if len(cause) <= _LONGEST_CAUSE else f"{cause[:60]}…{cause[-60:]}"
        raise Failure(f"{path} is not valid TOML: {cause}.") from None
    version = next((value for key, value in raw.items() if key.lower() == "format"), None)
    if isinstance(version, int) and version > FORMAT:
        raise Failure(f"{path} has format {version}, and this release reads up to {FORMAT}. Update Boardroom.")
    values = _with_known_keys(raw, Settings.__struct_fields__, f"{path}")
    if isinstance(values.get("limits"), dict):
        values["limits"] = _with_known_keys(values["limits"], Limits.__struct_fields__, f"{path}, under [limits],")
    if isinstance(values.get("trusted_proxies"), str):
        values["trusted_proxies"] = [values["trusted_proxies"]]
    _convert(values, f"{path} has a mistake")
    if values.get("database"):
        values["database"] = data_folder.database_url_from(path.parent, values["database"])
    return values | {key: str(path.parent / Path(values[key]).expanduser()) for key in _PATHS if values.get(key)}


def _with_known_keys(raw: Mapping[str, Any], known: Iterable[str], where: str) -> dict[str, Any]:
    values: dict[str, Any] = {}
    for written, value in raw.items():
        key = written.lower().replace("-", "_")
        if key in values:
            raise Failure(f"{where} sets {key} twice.")
        if key not in known:
            advice = "".join(f" Did you mean {near}?" for near in difflib.get_close_matches(key, list(known), 1))
            if key in Settings.__struct_fields__:
                advice = " Move it above that heading."
            elif key in Limits.__struct_fields__:
                advice = " Put it under [limits]."
            raise Failure(f"{where} has the unknown key {quoted(written)}.{advice}")
        values[key] = value
    return values


def _convert(values: Mapping[str, Any], complaint: str) -> Settings:
    try:
        return msgspec.convert(values, Settings, strict=False)
    except msgspec.ValidationError as error:
        cause, _, key = str(error).replace("`", "").partition(" - at $.")
        raise Failure(f"{complaint}, at {key}: {cause.replace(' | null', '')}.") from None
