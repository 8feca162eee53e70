"""What can be tried of the Docker files without a container engine."""

import asyncio
import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
import trustme

from tests.support.ports import reserved_port
from tests.support.servers import ServerProcess

ROOT = Path(__file__).parents[2]


def health_check(port):
    """The Dockerfile's own command, with its variables."""
    dockerfile = (ROOT / "server/Dockerfile").read_text().replace("\\\n", "")
    program, *arguments = json.loads(re.search(r"^HEALTHCHECK .* CMD (.*)", dockerfile, re.MULTILINE)[1])
    assert program == "python"
    variables = dict(re.findall(r"(BOARDROOM_HOST)=(\S+)", dockerfile)) | {"BOARDROOM_PORT": str(port)}
    return subprocess.run([sys.executable, *arguments], env=os.environ | variables, capture_output=True, text=True)


@pytest.fixture
def certificate(tmp_path):
    issued = trustme.CA().issue_cert("games.example.org")
    issued.private_key_and_cert_chain_pem.write_to_path(path := tmp_path / "both.pem")
    return path


@pytest.mark.parametrize("set_by", ["nothing", "variable", "file", "flag"])
def test_p21_the_health_check_passes_with_and_without_a_certificate(tmp_path, monkeypatch, certificate, set_by):
    if set_by == "variable":
        monkeypatch.setenv("BOARDROOM_CERTIFICATE", str(certificate))
    if set_by == "file":
        (tmp_path / "settings.toml").write_text('certificate = "both.pem"\n')
    flags = ["--certificate", certificate] if set_by == "flag" else []
    with (tmp_path / "log").open("w") as log, reserved_port() as port:
        server = ServerProcess(tmp_path, *flags, port=port, stderr=log)
        try:
            checked = health_check(port)
        finally:
            server.kill()
        assert ("wss://" in server.first_line or "boardrooms://" in server.first_line) == (set_by != "nothing")
        assert (checked.returncode, checked.stderr) == (0, "")
        assert not re.search("Traceback|SSL", (tmp_path / "log").read_text())
        stopped = health_check(port)
        assert (stopped.returncode, "does not answer" in stopped.stderr) == (1, True)


@pytest.mark.parametrize("has_tls", [False, True])
async def test_p21_the_health_check_fails_when_the_database_does(serve, monkeypatch, certificate, has_tls):
    async def is_writable(_):
        return False

    server = await serve(certificate=str(certificate) if has_tls else None)
    monkeypatch.setattr(type(server.store), "is_writable", is_writable)
    checked = await asyncio.to_thread(health_check, server.port)
    assert (checked.returncode, checked.stderr) == (1, "/healthz answers 503.\n")


def test_p21_each_caddy_publishes_the_port_of_http_3():
    services = re.split(r"\n  (?=\w+:)", (ROOT / "docker-compose.yml").read_text())
    caddies = [service for service in services if "image: caddy" in service]
    assert ['- "443:443/udp"' in service for service in caddies] == [True, True]


def test_p11_ipv6_players_keep_their_own_addresses():
    compose = (ROOT / "docker-compose.yml").read_text()
    assert re.search(r"^networks:\n  default:\n(    .*\n)*    enable_ipv6: true$", compose, re.MULTILINE)
    # Only Caddy's IPv4 address is trusted, so it must not be able to reach a server by IPv6.
    assert "BOARDROOM_HOST=0.0.0.0" in (ROOT / "server/Dockerfile").read_text()
    assert set(re.findall(r"TRUSTED_PROXIES: (.*)", compose)) == set(re.findall(r"ipv4_address: (.*)", compose))
