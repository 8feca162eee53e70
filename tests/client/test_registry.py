"""Links and saved games on Windows, under a key that Explorer does not read."""

import uuid

import pytest

from boardroom_client.desktop import associations

winreg = pytest.importorskip("winreg", reason="It needs Windows.")

COMMAND = r"boardroom\shell\open\command"


@pytest.fixture
def classes(monkeypatch, tmp_path):
    monkeypatch.setattr(associations.system, "_CLASSES", name := rf"Software\Boardroom test {uuid.uuid4().hex}")
    monkeypatch.setenv("BOARDROOM_LAUNCHER", str(tmp_path / "Zoë's 100% games" / "Boardroom.exe"))
    with winreg.CreateKey(winreg.HKEY_CURRENT_USER, name) as key:
        yield key
    remove(winreg.HKEY_CURRENT_USER, name)


def remove(parent, name):
    with winreg.OpenKey(parent, name) as key:
        while winreg.QueryInfoKey(key)[0]:
            remove(key, winreg.EnumKey(key, 0))
    winreg.DeleteKey(parent, name)


def tree(key):
    keys, values, _ = winreg.QueryInfoKey(key)
    below = {name: tree(winreg.OpenKey(key, name)) for name in (winreg.EnumKey(key, at) for at in range(keys))}
    return below, {winreg.EnumValue(key, at) for at in range(values)}


def test_undoing_brings_back_what_was_there(classes, tmp_path):
    winreg.SetValueEx(winreg.CreateKey(classes, COMMAND), "", 0, winreg.REG_EXPAND_SZ, r"%OTHER%\other.exe %1")
    winreg.SetValue(classes, r".boardroom\OpenWithList", winreg.REG_SZ, "theirs")
    before = tree(classes)
    for _ in range(2):
        associations.switch(tmp_path, on=True)
    assert associations.is_on(tmp_path)
    line = winreg.QueryValue(classes, COMMAND)
    assert ("100%% games" in line, line.endswith(' -- "%1"')) == (True, True)
    associations.switch(tmp_path, on=False)
    assert tree(classes) == before


def test_what_another_program_has_taken_since_stays_its_own(classes, tmp_path, monkeypatch):
    associations.switch(tmp_path, on=True)
    winreg.SetValue(classes, COMMAND, winreg.REG_SZ, "newer.exe %1")
    assert not associations.is_on(tmp_path)
    monkeypatch.setenv("BOARDROOM_LAUNCHER", r"C:\moved\Boardroom.exe")
    associations.follow_move()
    assert winreg.QueryValue(classes, r"boardrooms\shell\open\command").startswith(r'"C:\moved\Boardroom.exe" ')
    associations.switch(tmp_path, on=False)
    assert (list(tree(classes)[0]), winreg.QueryValue(classes, COMMAND)) == (["boardroom"], "newer.exe %1")
