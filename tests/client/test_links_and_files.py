"""A click on a link or a saved game: what the desktop is told, and what the window then does."""

import os
import shutil
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pygame
import pytest

from boardroom_client.desktop import associations, inbox
from boardroom_client.desktop.inbox import Inbox
from boardroom_client.desktop.targets import link_or_file
from boardroom_protocol.links import parse_link
from tests.support.window_steps import host, sees

ODD = 'Zoë\'s "100%" $HOME `x` %u \\ games'
SAVED_GAME = next((Path(__file__).parents[1] / "samples").rglob("*cubes*.boardroom"))
THEIRS = "# Mine\n[Default Applications]\ntext/plain=editor.desktop\nx-scheme-handler/boardroom=other.desktop;\n"


@pytest.fixture
def desktop(tmp_path, monkeypatch):
    """A user with no settings but these, and a download in an odd folder. Returns the list of default programs."""
    if sys.platform != "linux" or not shutil.which("update-mime-database"):
        pytest.skip("It needs Linux, with shared-mime-info.")
    for name in ("DATA_HOME", "CONFIG_HOME", "DATA_DIRS", "CONFIG_DIRS"):
        monkeypatch.setenv(f"XDG_{name}", str(tmp_path / f"{name} {ODD}"))
    monkeypatch.setenv("DBUS_SESSION_BUS_ADDRESS", "disabled:")
    monkeypatch.setenv("PKGSYSTEM_ENABLE_FSYNC", "0")
    (launcher := tmp_path / ODD / "Boardroom").parent.mkdir()
    launcher.write_text('#!/bin/sh\nprintf "%s\\n" "$@" > "$0.part" && mv "$0.part" "$0.told"\n')
    launcher.chmod(0o700)
    monkeypatch.setenv("BOARDROOM_LAUNCHER", str(launcher))
    (defaults := Path(os.environ["XDG_CONFIG_HOME"], "mimeapps.list")).parent.mkdir()
    defaults.write_text(THEIRS)
    return defaults


def click(target):
    """Returns the arguments that the launcher got."""
    told, deadline = Path(os.environ["BOARDROOM_LAUNCHER"] + ".told"), time.monotonic() + 30
    subprocess.run(["gio", "open", target], check=True)
    while not told.exists() and time.monotonic() < deadline:
        time.sleep(0.01)
    arguments = told.read_text().splitlines()
    told.unlink()
    return arguments


@pytest.mark.skipif(not shutil.which("gio"), reason="It needs GLib's gio.")
def test_the_desktop_starts_the_launcher_also_after_a_move(desktop, tmp_path, monkeypatch):
    associations.switch(tmp_path, on=True)
    for link in ("boardroom://127.0.0.1:1/t?server=--version", "boardrooms://127.0.0.1:1/$(x)%20'"):
        assert click(link) == ["--clicked", "--home", str(tmp_path), "--", link]
    monkeypatch.setenv("BOARDROOM_LAUNCHER", str((tmp_path / ODD).rename(tmp_path / "moved") / "Boardroom"))
    assert not associations.is_on(tmp_path)
    associations.follow_move()
    assert associations.is_on(tmp_path)
    saved = shutil.copy(SAVED_GAME, tmp_path / f"{ODD}.boardroom")
    assert link_or_file(click(saved)[-1]) == saved


def test_another_copy_takes_nothing_at_its_start(desktop, tmp_path, monkeypatch):
    associations.follow_move()
    assert associations.system.registered() is None
    associations.switch(tmp_path, on=True)
    with monkeypatch.context() as patch:
        patch.setenv("BOARDROOM_LAUNCHER", sys.executable)
        associations.follow_move()
    assert associations.is_on(tmp_path)


def test_settings_switches_it_on_and_leaves_the_users_choices_when_off(desktop, new_window, tmp_path):
    desktop.symlink_to(desktop.rename(tmp_path / "kept elsewhere"))
    ada = new_window()
    ada.click("Settings")
    for is_on in (True, False):
        ada.click("Links and files")
        ada.app.profile.flush()
        assert associations.is_on(ada.app.profile.folder) == is_on
    assert (desktop.is_symlink(), desktop.read_text()) == (True, THEIRS)
    left = [path for path in Path(os.environ["XDG_DATA_HOME"]).rglob("*") if path.is_file()]
    assert not [path for path in left if b"boardroom" in path.read_bytes().lower() + path.name.encode()]


def test_a_default_that_was_chosen_since_outlasts_the_undoing(desktop, tmp_path):
    associations.switch(tmp_path, on=True)
    desktop.write_text(desktop.read_text().replace("boardroom-games.desktop;other.desktop;", "newer.desktop"))
    assert not associations.is_on(tmp_path)
    associations.switch(tmp_path, on=False)
    assert desktop.read_text() == THEIRS.replace("other.desktop;", "newer.desktop")


def test_a_failure_is_told_and_leaves_nothing_half_done(desktop, new_window, monkeypatch, tmp_path):
    ada = new_window()
    monkeypatch.setenv("PATH", str(tmp_path))
    ada.click("Settings")
    ada.click("Links and files")
    sees(ada, "update-mime-database")
    assert (associations.system.registered(), desktop.read_text()) == (None, THEIRS)


@pytest.mark.parametrize(("launcher", "words"), [("", "only the downloaded app"), ("/Boardroom", "until you delete")])
def test_on_a_mac_settings_says_what_applies(new_window, monkeypatch, launcher, words):
    ada = new_window()
    monkeypatch.setenv("BOARDROOM_LAUNCHER", launcher)
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", "darwin")
        ada.click("Settings")
    sees(ada, words)
    assert "Links and files" not in ada.labels


def test_a_link_that_macos_sends_as_a_drop_is_followed_but_not_away_from_a_table_unasked(new_window):
    ada, bob = new_window(), new_window("Bob")
    link = parse_link(host(ada, "Cubes"))
    bob.post(pygame.DROPFILE, file=str(link))
    sees(bob, "You have a seat")
    table = bob.app.table
    bob.post(pygame.DROPFILE, file=str(link))
    assert (bob.app.table, bob.app.overlays.dialog) == (table, None)
    bob.post(pygame.DROPFILE, file=f"boardroom://{link.address}")
    sees(bob, "You would leave the table")
    assert bob.app.table is table
    bob.click("Leave the table")
    assert bob.app.table is None


def test_a_second_start_hands_its_file_or_link_to_the_open_window(new_window):
    ada = new_window()
    folder = ada.app.profile.folder
    assert not Inbox(folder).hand_over("nobody is reading")
    ada.app.watch_inbox()
    with ThreadPoolExecutor() as aside:
        ada.wait_for(lambda: aside.submit(Inbox(folder).hand_over, "file:///missing%00.boardroom").result())
    ada.click("OK")
    command = [sys.executable, "-m", "boardroom_client", "--clicked", "--home", folder, "--"]
    assert subprocess.run([*command, "--version"], capture_output=True, timeout=60).stdout == b""
    sees(ada, "That link does not work")
    assert subprocess.run([*command, SAVED_GAME.name], cwd=SAVED_GAME.parent, timeout=60).returncode == 0
    ada.wait_for(lambda: ada.app.navigation.replaying and ada.app.navigation.replaying.frame)


def test_a_window_that_hangs_does_not_swallow_the_link(tmp_path, monkeypatch):
    monkeypatch.setattr(inbox, "_PATIENCE_SECONDS", 0)
    (hanging := Inbox(tmp_path))._read(pytest.fail)
    assert not Inbox(tmp_path).hand_over("boardroom://127.0.0.1")
    hanging._read(pytest.fail)
