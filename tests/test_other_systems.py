"""Traps of Windows and macOS. These run everywhere, but some can fail only there."""

import os
import socket
import struct
import subprocess
import sys
import threading
import urllib.request
from pathlib import Path

import psutil
import pytest

from boardroom_botkit.pipes import framed, read
from boardroom_client.profile.profile import Profile
from boardroom_client.screens.history.saving import open_folder
from boardroom_protocol import files
from boardroom_server.bots.pool import WORKER_COMMAND
from boardroom_server.bots.question import Envelope, Question
from tests.support.servers import ServerProcess
from tests.support.systems import needs_unix


def test_p2_connections_that_are_reset_at_once_leave_the_server_listening(tmp_path):
    no_linger = struct.pack("hh" if sys.platform == "win32" else "ii", 1, 0)
    with (tmp_path / "log").open("w") as log:
        server = ServerProcess(tmp_path / "data", "--no-rate-limits", stderr=log)
        try:
            for _ in range(90):
                with socket.create_connection(("127.0.0.1", server.port)) as visitor:
                    visitor.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, no_linger)
            directly = urllib.request.build_opener(urllib.request.ProxyHandler({}))
            with directly.open(f"http://127.0.0.1:{server.port}/healthz", timeout=30) as answer:
                assert answer.status == 200
        finally:
            server.kill()
    assert "Traceback" not in (tmp_path / "log").read_text()


def test_p10_a_token_is_saved_although_a_reader_has_the_file_open(tmp_path):
    (profile := Profile(tmp_path)).keep_token("a", "first", None)
    with (tmp_path / "identities.json").open() as reader:
        threading.Timer(0.3, reader.close).start()
        profile.keep_token("b", "second", None)
    assert (Profile(tmp_path).identity("b").token, list(profile.warnings)) == ("second", [])


def test_p10_each_token_that_cannot_be_saved_is_told_and_saved_later(tmp_path, monkeypatch):
    tries = []

    def refuse(draft, path):
        tries.append(path)
        raise PermissionError(13, "Access is denied")

    profile = Profile(tmp_path)
    with monkeypatch.context() as patch:
        patch.setattr(files, "_WAITS_FOR_READERS", (0, 0))
        patch.setattr(Path, "replace", refuse)
        profile.keep_token("a", "first", None)
        assert len(tries) == 3
        profile.keep_token("b", "second", None)
        profile.keep_token("b", "second", None)
    assert ["identities.json could not be saved" in warning() for warning in profile.warnings] == [True, True]
    profile.flush()
    assert [Profile(tmp_path).identity(server).token for server in "ab"] == ["first", "second"]


@pytest.mark.parametrize("module", ["boardroom_client", "boardroom_client.scripting.bot_command", "boardroom_server"])
def test_p12_arguments_are_taken_as_they_are(module):
    ran = subprocess.run([sys.executable, "-m", module, "--pa$$word%PATH%"], capture_output=True, text=True)
    assert "--pa$$word%PATH%" in ran.stderr


def test_p12_a_bot_thinks_at_a_low_priority():
    with subprocess.Popen(WORKER_COMMAND, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as worker:
        for _ in range(2):
            worker.stdin.write(framed(Envelope(Question("cubes", "beginner", 0, None, {}, 0), {}, {})))
            worker.stdin.flush()
            assert read(worker.stdout) is not None
        process = psutil.Process(worker.pid)
        if sys.platform == "win32":
            everyone = [process, *process.children()]  # A venv's python.exe starts the real one.
            assert psutil.BELOW_NORMAL_PRIORITY_CLASS in [each.nice() for each in everyone]
        else:
            ids = [thread.id for thread in process.threads()] if sys.platform == "linux" else [worker.pid]
            assert max(os.getpriority(os.PRIO_PROCESS, each) for each in ids) >= 15


@needs_unix
@pytest.mark.parametrize("status", [0, 1])
def test_p14_on_a_mac_a_folder_is_shown_by_open(tmp_path, monkeypatch, status):
    (program := tmp_path / "open").write_text(f'#!/bin/sh\necho "$1" > "$0.told"\nexit {status}\n')
    program.chmod(0o700)
    monkeypatch.setenv("PATH", str(tmp_path))
    assert open_folder(tmp_path / "saved games", "darwin") == (status == 0)
    assert (tmp_path / "open.told").read_text() == f"{tmp_path / 'saved games'}\n"
