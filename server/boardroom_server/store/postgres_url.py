"""Reads a PostgreSQL URL as providers write it for libpq. asyncpg would send all that it does not know to the server.

No message here repeats a part of the URL: with a stray sign in the password, any part can be a piece of it.
"""

import os
import re
import ssl
from dataclasses import dataclass, field
from urllib.parse import parse_qsl, unquote, urlencode, urlsplit

from boardroom_server.store.database import CannotOpen

Host = tuple[str | None, int | None]

_WRONG = (
    "its URL is wrong. It looks like postgresql://USER:PASSWORD@HOST:PORT/NAME, "
    "and a password has %2F for /, %3F for ? and %23 for #"
)
_FILES = ("sslcert", "sslcrl", "sslkey", "sslrootcert")
_FOR_ASYNCPG = (
    *("database", "dbname", "gsslib", "krbsrvname", "passfile", "password", "service", "user"),
    *("ssl_max_protocol_version", "ssl_min_protocol_version", "sslmode", "sslnegotiation", "sslpassword", *_FILES),
)
# None of these guards anything. The last four are for other drivers' pools.
_IGNORED = (
    *("client_encoding", "load_balance_hosts", "max_protocol_version", "sslcompression"),
    *("connection_limit", "pgbouncer", "pool_timeout", "supa"),
)
# The values with which a parameter asks for no more than we do anyway.
_HONOURED_VALUES = {
    "gssdelegation": ("0",),
    "gssencmode": ("disable", "prefer"),
    "hostaddr": (),
    "min_protocol_version": ("3.0",),
    "replication": ("0", "false", "no", "off"),
    "require_auth": (),
    "requirepeer": (),
    "sslcertmode": ("allow",),
    "sslcrldir": (),
    "sslsni": ("1",),
    "target_session_attrs": ("any", "prefer-standby", "primary", "read-write"),
}
# asyncpg does not lend its socket, so the probes come from the other end.
_KEEPALIVES = ("keepalives_count", "keepalives_idle", "keepalives_interval")
# What libpq also takes from the environment, and asyncpg either overlooks or must not decide alone.
_VARIABLES = {
    "channel_binding": "PGCHANNELBINDING",
    "connect_timeout": "PGCONNECT_TIMEOUT",
    "gssencmode": "PGGSSENCMODE",
    "require_auth": "PGREQUIREAUTH",
    "requirepeer": "PGREQUIREPEER",
    "sslcertmode": "PGSSLCERTMODE",
    "sslcrldir": "PGSSLCRLDIR",
    "sslmode": "PGSSLMODE",
    "sslrootcert": "PGSSLROOTCERT",
}
_HOST = re.compile(r"(?:\[(?P<ipv6>[^\]]+)\]|(?P<name>/.*|[^:\[\]]*))(?::(?P<port>[0-9]*))?")
# In `options`, a backslash keeps a space from ending a word.
_SETTING = re.compile(r"(?<!\S)(?:-c\s*|--)([\w.-]+)=((?:\\.|[^\s\\])*)")


@dataclass(frozen=True)
class PostgresUrl:
    """`at_start` goes with the login. `settings` are set after it, since a pooler refuses them there."""

    dsn: str = field(repr=False)
    hosts: list[Host]
    seconds_a_host: float | None
    at_start: dict[str, str]
    settings: dict[str, str]
    replaces_channel_binding: bool


def read_url(url: str, usual_seconds: float) -> PostgresUrl:
    try:
        # urlsplit cannot read a list of hosts with an IPv6 address in it.
        authority, rest = re.split(r"(?=[/?#]|\Z)", url.strip().partition("://")[2], maxsplit=1)
        parts = urlsplit(f"//host{rest}")
        written = dict(parse_qsl(parts.query.strip("&"), strict_parsing=True))
        if "@" in "".join((parts.path, parts.fragment, *written)):
            raise CannotOpen(_WRONG)
        login, _, listed = authority.rpartition("@")
        hosts = _hosts(listed, written.pop("host", ""), written.pop("port", ""))
    except ValueError:
        raise CannotOpen(_WRONG) from None
    # Older spellings, which libpq still reads.
    for old, wants_tls in (("ssl", "true"), ("requiressl", "1")):
        if written.get(old) == wants_tls:
            del written[old]
            written.setdefault("sslmode", "require")
    given = {name: value for name, variable in _VARIABLES.items() if (value := os.environ.get(variable))}
    if "service" in written:  # asyncpg reads that file, which goes before these two variables.
        given = {name: value for name, value in given.items() if name not in _FOR_ASYNCPG}
    given |= written
    _drop_what_needs_nothing(given)
    replaces_channel_binding = _choose_tls(given)
    passed_on = urlencode({name: given.pop(name) for name in _FOR_ASYNCPG if name in given})
    seconds = _seconds(given.pop("connect_timeout")) if "connect_timeout" in given else usual_seconds
    at_start, settings = _settings(given)
    dsn = f"postgresql://{login.replace('@', '%40')}@{parts.path}?{passed_on}"
    return PostgresUrl(dsn, hosts, seconds, at_start, settings, replaces_channel_binding)


def _hosts(listed: str, host_parameter: str, port_parameter: str) -> list[Host]:
    entries, ports = (listed or host_parameter).split(","), port_parameter.split(",")
    hosts: list[Host] = []
    for entry, usual_port in zip(entries, ports * len(entries) if len(ports) == 1 else ports, strict=True):
        if not listed and entry.count(":") > 1 and not entry.startswith(("[", "/")):
            entry = f"[{entry}]"
        if (found := _HOST.fullmatch(entry)) is None:
            raise CannotOpen(_WRONG)
        port = int(text) if (text := found["port"] or usual_port) else None
        if port is not None and not 0 < port < 65536:
            raise CannotOpen(_WRONG)
        hosts.append((unquote(found["ipv6"] or found["name"]) or None, port))
    return hosts


def _drop_what_needs_nothing(given: dict[str, str]) -> None:
    for name in _IGNORED:
        given.pop(name, None)
    for name, values in _HONOURED_VALUES.items():
        if name in given and given.pop(name) not in values:
            advice = f"takes only {' or '.join(values)} for" if values else "cannot honour"
            raise CannotOpen(f"Boardroom {advice} the parameter {name}")


def _choose_tls(given: dict[str, str]) -> bool:
    """Returns whether a check of the certificate stands in for channel binding, which asyncpg lacks."""
    binding = given.pop("channel_binding", "prefer")
    if binding not in ("disable", "prefer", "require"):
        raise CannotOpen("channel_binding must be disable, prefer or require")
    if binding == "require":
        if given.get("sslmode") == "disable":
            raise CannotOpen("channel_binding=require needs TLS, which sslmode=disable forbids")
        given["sslmode"] = "verify-full"
    # Anybody can get a certificate from a public authority, so only its name proves something.
    if given.get("sslrootcert") == "system" and given.setdefault("sslmode", "verify-full") != "verify-full":
        raise CannotOpen("sslrootcert=system needs sslmode=verify-full")
    has_own_authority = os.access(os.path.expanduser("~/.postgresql/root.crt"), os.F_OK)  # noqa: PTH111 (no home is fine)
    if given.get("sslmode") == "verify-full" and not has_own_authority and "service" not in given:
        given.setdefault("sslrootcert", "system")
    if given.get("sslrootcert") == "system":
        if (authorities := ssl.get_default_verify_paths().cafile) is None:
            raise CannotOpen("this system has no file of certificate authorities. Name one with sslrootcert=FILE")
        given["sslrootcert"] = authorities
    for name in _FILES:
        if name in given and given.get("sslmode") != "disable" and not os.access(given[name], os.R_OK):
            raise CannotOpen(f"the file that {name} names cannot be read")
    return binding == "require"


def _seconds(text: str) -> float | None:
    """As in libpq, zero or less is no limit."""
    if not re.fullmatch(r"-?[0-9]{1,9}", text):
        raise CannotOpen("connect_timeout must be a whole number of seconds")
    return max(int(text), 0) or None


def _settings(given: dict[str, str]) -> tuple[dict[str, str], dict[str, str]]:
    options, usual_name = given.pop("options", ""), given.pop("fallback_application_name", "boardroom")
    at_start = {"application_name": given.pop("application_name", usual_name)}
    # What is no setting tells a provider's proxy where to go, such as endpoint=NAME.
    if routing := _SETTING.sub("", options).strip():
        at_start["options"] = routing
    settings = {name.replace("-", "_"): re.sub(r"\\(.)", r"\1", value) for name, value in _SETTING.findall(options)}
    probes = {f"tcp_{name}": given.pop(name) for name in _KEEPALIVES if name in given}
    if given.pop("keepalives", "1") != "0":
        settings |= probes
    if "schema" in given:
        settings["search_path"] = '"{}"'.format(given.pop("schema").replace('"', '""'))
    return at_start, {name.lower(): value for name, value in (settings | given).items()}
