"""Connecting to PostgreSQL as it is really run: behind a pooler, with TLS, with standbys, and by a provider's URL."""

import asyncio
import socket
import traceback
import uuid
from contextlib import asynccontextmanager, suppress
from urllib.parse import quote, urlsplit

import pytest
import trustme

from boardroom_server.store import postgres as store
from boardroom_server.store.database import CannotOpen, Unavailable
from boardroom_server.store.postgres import PostgresDatabase, connected
from boardroom_server.store.postgres_url import read_url
from tests.support import postgres
from tests.support.ports import reserved_port
from tests.support.postgres import run_sql, running_pgbouncer

pytestmark = pytest.mark.skipif(postgres.programs() is None, reason=postgres.MISSING)
needs_pgbouncer = pytest.mark.skipif(postgres.PGBOUNCER is None, reason="It needs PgBouncer.")

PASSWORD = "hunter@two"
WRITE = [("INSERT INTO boardroom VALUES (?, 'x') ON CONFLICT DO NOTHING", ("probe",))]


@pytest.fixture(autouse=True)
def own_home(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))


@pytest.fixture(scope="module")
def provider(tmp_path_factory):
    """A server with a password, and TLS for the name localhost. It gives its URL and its authority's file."""
    authority, path = trustme.CA(), tmp_path_factory.mktemp("tls") / "authority.pem"
    authority.cert_pem.write_to_path(path)
    files = {
        "both.pem": authority.issue_cert("localhost").private_key_and_cert_chain_pem.bytes(),
        "postgresql.auto.conf": b"ssl = on\nssl_cert_file = 'both.pem'\nssl_key_file = 'both.pem'\n",
        "pg_hba.conf": b"host all boardroom all trust\nhost all all all scram-sha-256\n",
    }
    with postgres.running_postgres(files) as server:
        asyncio.run(run_sql(server.url, f"CREATE ROLE guest LOGIN PASSWORD '{PASSWORD}'"))
        yield server.url.replace("boardroom@127.0.0.1", f"guest:{quote(PASSWORD)}@localhost"), path


@pytest.fixture(scope="module")
def standby():
    with postgres.running_postgres({"standby.signal": b""}) as server:
        yield address_in(server.url)


@pytest.fixture
async def async_commit_url(postgres_server):
    """A database whose own default is not to wait for the disk."""
    await run_sql(postgres_server, f"CREATE DATABASE {(name := f'test_{uuid.uuid4().hex}')}")
    await run_sql(postgres_server, f"ALTER DATABASE {name} SET synchronous_commit = off")
    return f"{postgres_server.rpartition('/')[0]}/{name}"


def address_in(url):
    return urlsplit(url).netloc.rpartition("@")[2]


@asynccontextmanager
async def opened(url):
    database = await PostgresDatabase.open(url)
    try:
        yield database
    finally:
        await database.close()


async def shown(url, *names):
    async with connected(url) as connection:
        return [await connection.fetchval("SELECT current_setting($1)", name) for name in names]


async def refusal(url):
    with pytest.raises(CannotOpen) as caught:
        await shown(url)
    assert "hunter" not in "".join(traceback.format_exception(caught.value, limit=0))
    return str(caught.value)


@needs_pgbouncer
async def test_p7_behind_pgbouncer_every_kind_of_connection_waits_for_the_disk(async_commit_url):
    ask = "SELECT current_setting('synchronous_commit'), pg_backend_pid(), pg_sleep(0.1)"
    with running_pgbouncer(async_commit_url) as url:
        assert (await run_sql(url, ask))[0][0] == "off"
        assert await shown(url, "synchronous_commit") == ["on"]
        async with opened(url) as database:
            for stage in ("new connections", "used ones", "those that replace them"):
                await database.keep_listening(print)
                rows = await asyncio.gather(database.query_at_once(ask), *(database.query(ask) for _ in range(6)))
                assert {row[0] for (row,) in rows} == {"on"}
                assert len({row[1] for (row,) in rows}) > 2
                if stage == "used ones":
                    database._listener.terminate()
                    await database._pool.expire_connections()


@needs_pgbouncer
async def test_p7_two_nodes_play_through_pgbouncer(serve, postgres_url):
    with running_pgbouncer(postgres_url) as url:
        url += "&options=-c%20statement_timeout%3D9s&keepalives_idle=30"
        here, there = await serve(database=url), await serve(database=url)
        (ada,) = await here.table(["me", "me"], game="cubes")
        watcher = await there.player("Bob")
        await watcher.ok("join", table=ada.table)
        await ada.act({"type": "drop", "pile": "a1"})
        assert (await watcher.until(lambda now: now["view"]["moves"]))["view"]["moves"] == ["a1"]


@needs_pgbouncer
async def test_p7_a_pooler_that_would_lose_the_setting_is_refused(postgres_url):
    with running_pgbouncer(postgres_url, "transaction") as url:
        for _ in range(2):
            assert "not in session mode" in await refusal(url)


@pytest.mark.parametrize(
    ("query", "wanted"),
    [
        ("", {"application_name": "boardroom"}),
        ("connect_timeout=10&application_name=node%201", {"application_name": "node 1"}),
        ("connect_timeout=0&fallback_application_name=spare&", {"application_name": "spare"}),
        (
            "keepalives=1&keepalives_idle=31&keepalives_interval=11&keepalives_count=4&tcp_user_timeout=9000",
            {"tcp_keepalives_idle": "31", "tcp_keepalives_interval": "11", "tcp_keepalives_count": "4"},
        ),
        ("options=" + quote(r"-c search_path=a,\ b --lock-timeout=3s"), {"search_path": "a, b", "lock_timeout": "3s"}),
        ("options=-csearch_path%3Da+-e", {"search_path": "a", "DateStyle": "ISO, DMY"}),
        ("schema=Games&connection_limit=1&pool_timeout=0&supa=base-pooler.x", {"search_path": '"Games"'}),
        ("channel_binding=prefer&gssencmode=disable&sslsni=1&client_encoding=latin1", {"client_encoding": "UTF8"}),
        ("target_session_attrs=read-write&load_balance_hosts=random&keepalives=0", {"transaction_read_only": "off"}),
        ("synchronous_commit=off", {"synchronous_commit": "on"}),
        ("options=-c%20Synchronous_Commit%3Dlocal", {"synchronous_commit": "on"}),
        ("synchronous_commit=remote_apply", {"synchronous_commit": "remote_apply"}),
    ],
)
async def test_p19_the_parameters_of_a_providers_url_are_honoured(provider, query, wanted):
    assert await shown(f"{provider[0]}?{query}", *wanted) == list(wanted.values())


@pytest.mark.parametrize(
    "query",
    [
        "sslmode=require",
        "ssl=true",
        "requiressl=1",
        "sslmode=verify-full",
        "sslrootcert=system",
        "sslmode=require&channel_binding=require",
    ],
)
async def test_p19_a_url_that_asks_for_tls_gets_it_or_nothing(provider, postgres_server, monkeypatch, query):
    url, authority = provider
    monkeypatch.setenv("SSL_CERT_FILE", str(authority))
    async with connected(f"{url}?{query}") as connection:
        assert await connection.fetchval("SELECT ssl FROM pg_stat_ssl WHERE pid = pg_backend_pid()")
    assert "rejected SSL" in await refusal(f"{postgres_server}?{query}")


async def test_p19_for_channel_binding_the_server_must_prove_its_name(provider, tmp_path, monkeypatch, caplog):
    url, authority = provider
    trustme.CA().cert_pem.write_to_path(tmp_path / "others.pem")
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "others.pem"))
    bound = f"{url}?sslmode=require&channel_binding=require"
    assert "certificate is not trusted" in await refusal(bound)
    assert await shown(f"{bound}&sslrootcert={authority}", "ssl") == ["on"]
    assert "verify-full takes its place" in caplog.text
    assert "mismatch" in await refusal(f"{bound}&sslrootcert={authority}".replace("localhost", "127.0.0.1"))
    monkeypatch.setenv("PGCHANNELBINDING", "require")
    assert "certificate is not trusted" in await refusal(url)


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ("gssencmode=require", "gssencmode"),
        ("require_auth=scram-sha-256", "require_auth"),
        ("requirepeer=postgres", "requirepeer"),
        ("sslcrldir=revoked", "sslcrldir"),
        ("sslcertmode=require", "sslcertmode"),
        ("target_session_attrs=standby", "target_session_attrs"),
        ("channel_binding=require&sslmode=disable", "needs TLS"),
        ("channel_binding=yes", "channel_binding must"),
        ("sslrootcert=system&sslmode=require", "needs sslmode=verify-full"),
        ("sslmode=verify-full&sslrootcert=missing.pem", "sslrootcert names"),
        ("sslmode=verify-ca", "root certificate"),
        ("sslmode=strict", "sslmode"),
        ("connect_timeout=soon", "connect_timeout"),
        ("pasword=hunter", '"pasword"'),
    ],
)
async def test_p19_what_cannot_be_honoured_is_refused_by_name(provider, query, cause):
    assert cause in await refusal(f"{provider[0]}?{query}")


async def test_p19_a_password_is_read_as_written_and_never_repeated(provider):
    url, written = provider[0], quote(PASSWORD)
    assert await shown(url.replace(written, PASSWORD), "session_authorization") == ["guest"]
    assert await shown(f"{url.replace(f':{written}', '')}?password={written}", "session_authorization") == ["guest"]
    assert "password authentication failed" in await refusal(url.replace(written, "hunter"))
    for password in ("hunter/x", "1/hunter", "1?hunter", "1#hunter", "x@[hunter/"):
        with pytest.raises(CannotOpen, match="URL is wrong") as caught:
            read_url(url.replace(written, password), 4)
        assert "hunter" not in str(caught.value)
    assert "hunter" not in repr(read_url(url, 4))


@pytest.mark.parametrize(
    ("rest", "hosts"),
    [
        ("me@a:1,[::1]:2,b/x", [("a", 1), ("::1", 2), ("b", None)]),
        ("/x?host=a,::1&port=1,2", [("a", 1), ("::1", 2)]),
        ("a,b?port=3", [("a", 3), ("b", 3)]),
        ("me:pw@/x?host=/sockets/project:region:name", [("/sockets/project:region:name", None)]),
        ("%2Fsockets/x", [("/sockets", None)]),
        ("", [(None, None)]),
    ],
)
def test_p19_hosts_are_read_in_each_spelling(rest, hosts):
    assert read_url(f"postgres://{rest}", 4).hosts == hosts


async def test_p19_of_several_hosts_the_one_that_takes_writes_is_used(postgres_url, standby):
    primary = address_in(postgres_url)
    with reserved_port() as closed, socket.create_server(("127.0.0.1", 0)) as silent:
        others = f"{standby},127.0.0.1:{closed},127.0.0.1:{silent.getsockname()[1]}"
        url = postgres_url.replace(primary, f"{others},{primary}") + "&connect_timeout=1&target_session_attrs=any"
        async with opened(url) as database:
            await database.write(WRITE)
            await database.keep_listening(print)
            assert (await database.query_at_once("SELECT pg_is_in_recovery()"))[0][0] is False
        assert "standby" in await refusal(postgres_url.replace(primary, f"127.0.0.1:{closed},{standby}"))


async def test_p19_a_node_moves_on_from_a_host_that_turns_read_only_and_past_a_silent_one(postgres_server, monkeypatch):
    url = await postgres.new_database(postgres_server)
    async with opened(url):
        pass
    with postgres.running_postgres() as old, socket.create_server(("127.0.0.1", 0)) as silent:
        await run_sql(old.url, f"CREATE SCHEMA {url.rpartition('=')[2]}")
        hosts = f"{address_in(old.url)},127.0.0.1:{silent.getsockname()[1]},{address_in(url)}"
        async with opened(url.replace(address_in(url), hosts)) as database, asyncio.timeout(20):
            await database.query("SELECT 1")
            await run_sql(old.url, "ALTER SYSTEM SET default_transaction_read_only = on")
            await run_sql(old.url, "SELECT pg_reload_conf()")
            monkeypatch.setattr(store, "ANSWER_SECONDS", 0.5)
            while not await run_sql(url, "SELECT FROM boardroom AS row WHERE row::text LIKE '(probe,%'"):
                with suppress(Unavailable):
                    await database.write(WRITE)
        assert "standby" in await refusal(old.url)
