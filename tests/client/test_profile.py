import json
import sys
from concurrent.futures import ThreadPoolExecutor

import filelock
import pytest

from boardroom_client.games.conquest.model.dice_recorder import DiceRecorder
from boardroom_client.profile.profile import Profile
from boardroom_client.profile.stored import CannotUse

SETTINGS = json.dumps({"format": 1, "name": "Zoë", "flag": "peak", "later": 1}, indent=1, ensure_ascii=False)


@pytest.mark.parametrize(
    "data",
    [
        *(SETTINGS.encode(code) for code in ("utf-8", "utf-8-sig", "utf-16", "cp1252")),
        SETTINGS.replace("\n", "\r\n\r\n").encode(),
    ],
)
def test_settings_read_the_same_however_they_were_saved(tmp_path, data):
    (tmp_path / "settings.json").write_bytes(data)
    profile = Profile(tmp_path)
    assert (profile.settings.name, profile.settings.flag, list(profile.warnings)) == ("Zoë", "peak", [])


@pytest.mark.parametrize("text", ['{"name": "Zo', '{"port": "high"}', "[]", ""])
def test_broken_settings_are_set_aside_and_the_tokens_stay(tmp_path, text):
    Profile(tmp_path).keep_token("server", "secret", "ws://a:1")
    (tmp_path / "settings.json").write_text(text)
    profile = Profile(tmp_path)

    assert [file.read_text() for file in tmp_path.glob("settings.json.broken-*")] == [text]
    assert "settings.json could not be read" in profile.warnings[0]()
    assert profile.identity("server").token == "secret"


def test_what_a_later_release_has_added_outlasts_a_save(tmp_path):
    (tmp_path / "settings.json").write_text(SETTINGS, "utf-8")
    (profile := Profile(tmp_path)).change_settings(volume=5)
    profile.flush()
    assert json.loads((tmp_path / "settings.json").read_text("utf-8")).items() >= {"later": 1, "volume": 5}.items()


def test_f17_newer_notes_of_the_dice_are_left_untouched(tmp_path):
    (tmp_path / "t.jsonl").write_text('{"format": 2}')
    with ThreadPoolExecutor(1) as writer:
        DiceRecorder(tmp_path, "t", (), writer).note_own_bytes("01")
    assert (tmp_path / "t.jsonl").read_text() == '{"format": 2}'


def test_f17_a_newer_file_is_refused_untouched(tmp_path):
    (tmp_path / "tables.json").write_text('{"format": 5}')
    with pytest.raises(CannotUse, match="format 5, and this release reads up to 4"):
        Profile(tmp_path)
    assert (tmp_path / "tables.json").read_text() == '{"format": 5}'


def test_two_windows_do_not_lose_each_others_tokens(tmp_path):
    one, two = Profile(tmp_path), Profile(tmp_path)
    one.keep_token("a", "first", None)
    two.keep_token("b", "second", None)
    assert [one.identity(server).token for server in "ab"] == ["first", "second"]
    assert sys.platform == "win32" or (tmp_path / "identities.json").stat().st_mode & 0o077 == 0


def test_a_folder_that_cannot_be_written_is_told_once_and_play_goes_on(tmp_path):
    profile = Profile(tmp_path)
    (tmp_path / "settings.lock").mkdir()
    profile.change_settings(name="Ada")
    profile.change_settings(flag="bars")
    profile.flush()
    assert (profile.settings.name, profile.settings.flag, len(profile.warnings)) == ("Ada", "bars", 1)


def test_a_change_does_not_wait_for_the_disk_and_is_saved_once_that_is_free(tmp_path):
    profile = Profile(tmp_path)
    with filelock.FileLock(tmp_path / "settings.lock"):
        profile.change_settings(name="Ada")
        assert (profile.settings.name, (tmp_path / "settings.json").exists()) == ("Ada", False)
    profile.flush()
    assert Profile(tmp_path).settings.name == "Ada"


def test_a_file_damaged_while_the_window_is_open_is_written_again_whole(tmp_path):
    profile = Profile(tmp_path)
    profile.keep_token("a", "first", None)
    (tmp_path / "identities.json").write_text("{")
    profile.keep_token("b", "second", None)
    assert [Profile(tmp_path).identity(server).token for server in "ab"] == ["first", "second"]


def test_two_windows_keep_each_others_switches(tmp_path):
    for profile, switch in zip((Profile(tmp_path), Profile(tmp_path)), "ab", strict=True):
        profile.choose(switch, is_on=True)
        profile.flush()
    assert Profile(tmp_path).settings.choices == {"a": True, "b": True}
