"""A real nginx or Caddy on loopback, in front of a test's server."""

import os
import shutil
import socket
import subprocess
import time
from pathlib import Path

CADDYFILE = Path(__file__).parents[2] / "server" / "Caddyfile"

_NGINX_CONF = """
daemon off;
master_process off;
pid nginx.pid;
error_log stderr;
events {{}}
http {{
    access_log off;
    client_body_temp_path temp; proxy_temp_path temp; fastcgi_temp_path temp; uwsgi_temp_path temp; scgi_temp_path temp;
    server {{
        listen 127.0.0.1:{port};
        location / {{
            proxy_pass http://127.0.0.1:{upstream};
            proxy_http_version 1.1;
            proxy_set_header Upgrade $http_upgrade;
            proxy_set_header Connection upgrade;
            proxy_set_header X-Forwarded-For $proxy_add_x_forwarded_for;
            proxy_read_timeout {idle_seconds}s;
        }}
    }}
}}
"""


def program(name):
    return shutil.which(name) or shutil.which(name, path="/usr/sbin")


class Proxy:
    def __init__(self, command, port, environment=None, log=None):
        self._command, self._environment, self._log = command, environment, log
        self.port = port
        self.start()

    def start(self):
        self._popen = subprocess.Popen(self._command, env=self._environment, stderr=self._log)
        deadline = time.monotonic() + 30
        while not self._is_listening():
            if self._popen.poll() is not None or time.monotonic() > deadline:
                self.kill()
                raise AssertionError(f"{self._command[0]} did not start.")
            time.sleep(0.02)

    def kill(self):
        self._popen.kill()
        self._popen.wait()

    def _is_listening(self):
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0


def nginx(folder, port, upstream, idle_seconds=60):
    (folder / "nginx.conf").write_text(_NGINX_CONF.format(port=port, upstream=upstream, idle_seconds=idle_seconds))
    return Proxy([program("nginx"), "-p", folder, "-c", "nginx.conf", "-e", "stderr"], port)


def caddy(folder, port, *upstreams, log=None):
    """With the Caddyfile that hosts use for one server, or for several. An http:// site gets no certificate."""
    # Whatever a site is called, Caddy listens on every interface unless it is told otherwise.
    source = CADDYFILE if len(upstreams) == 1 else CADDYFILE.with_name("nodes.Caddyfile")
    config = source.read_text().replace("admin off", "admin off\n\tdefault_bind 127.0.0.1")
    assert "default_bind" in config
    (folder / "Caddyfile").write_text(config)
    environment = {
        "PATH": os.environ["PATH"],
        "HOME": str(folder),
        "BOARDROOM_DOMAIN": f"http://127.0.0.1:{port}",
        "BOARDROOM_UPSTREAM": " ".join(f"127.0.0.1:{upstream}" for upstream in upstreams),
    }
    return Proxy([program("caddy"), "run", "--config", folder / "Caddyfile"], port, environment, log)
