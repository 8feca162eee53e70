import os
import stat

import pytest

from boardroom_protocol.files import replace_file, replacing
from tests.support.systems import needs_unix


@needs_unix
def test_a_file_is_private_and_synced_before_its_rename_and_the_folder_after(tmp_path, monkeypatch):
    path, synced, fsync = tmp_path / "file", [], os.fsync
    path.write_bytes(b"old")

    def watched(descriptor):
        synced.append((stat.S_ISDIR(os.fstat(descriptor).st_mode), path.read_bytes()))
        fsync(descriptor)

    monkeypatch.setattr(os, "fsync", watched)
    replace_file(path, b"new")
    assert synced == [(False, b"old"), (True, b"new")]
    assert (stat.S_IMODE(path.stat().st_mode), list(tmp_path.iterdir())) == (0o600, [path])


def test_a_write_that_fails_leaves_the_old_file_and_no_other(tmp_path):
    (path := tmp_path / "file").write_bytes(b"old")
    with pytest.raises(TypeError), replacing(path) as draft:
        draft.write_bytes("not bytes")
    assert (path.read_bytes(), list(tmp_path.iterdir())) == (b"old", [path])
