import os
import stat
import zipfile

import pytest

from boardroom_server.maps.archives import MAX_ARCHIVE_BYTES, MAX_ARCHIVE_FILES
from boardroom_server.maps.faults import MapError
from boardroom_server.maps.folders import MAX_TEXT_BYTES
from boardroom_server.maps.reading import open_source, read_draft
from tests.support.map_files import DOMINATION, FOLDERS, write, zipped
from tests.support.systems import needs_unix

MASK = FOLDERS["domination"]["five_map.gif"]


def naming(mask):
    return DOMINATION.replace("five_map.gif", mask).encode()


@pytest.mark.parametrize("name", ["../mask.gif", r"..\mask.gif", "{}/mask.gif", "link.gif", "up/mask.gif", "pipe.gif"])
@needs_unix
def test_a_picture_that_is_no_file_of_the_maps_folder_is_not_read(tmp_path, name):
    write(tmp_path, {"mask.gif": MASK})
    path = write(tmp_path / "map", {"five.map": naming(name.format(tmp_path))})
    (tmp_path / "map/link.gif").symlink_to(tmp_path / "mask.gif")
    (tmp_path / "map/up").symlink_to(tmp_path)
    os.mkfifo(tmp_path / "map/pipe.gif")
    draft = read_draft(open_source(path))
    assert draft.picture is None
    assert "regions are drawn" in draft.warnings[0]


@needs_unix
def test_a_link_within_the_folder_is_followed(tmp_path):
    path = write(tmp_path, {"five.map": naming("link.gif"), "art/mask.gif": MASK})
    (tmp_path / "link.gif").symlink_to("art/mask.gif")
    assert read_draft(open_source(path)).picture.data == MASK


@needs_unix
def test_a_folders_map_may_not_be_a_link_out_of_it(tmp_path):
    (tmp_path / "map").mkdir()
    (tmp_path / "map/five.map").symlink_to(write(tmp_path, FOLDERS["domination"]))
    with pytest.raises(MapError, match="leads out"):
        open_source(tmp_path / "map")


def test_a_zips_links_and_paths_that_lead_out_are_not_seen(tmp_path):
    link = zipfile.ZipInfo("mask.gif")
    link.external_attr = (stat.S_IFLNK | 0o777) << 16
    files = {"five.map": naming("../mask.gif"), "../mask.gif": MASK, "/other.map": b"", "../other.map": b"", link: MASK}
    path = write(tmp_path / "in", {"five.zip": zipped(files)})
    assert read_draft(open_source(path)).picture is None
    assert sorted(tmp_path.rglob("*")) == [path.parent, path]


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: zipped({"a.map": bytes(MAX_TEXT_BYTES + 1)}), "a.zip/a.map: .* the limit is 4 MB"),
        (
            lambda: zipped({f"{n}": b"" for n in range(MAX_ARCHIVE_FILES + 1)}, zipfile.ZIP_STORED),
            "2,000 files at most",
        ),
        (lambda: zipped(FOLDERS["native"], zipfile.ZIP_BZIP2), "unusual compression"),
        (lambda: zipped(FOLDERS["native"])[:-30], "The zip is damaged"),
    ],
)
def test_a_zip_past_the_limits_is_refused(tmp_path, make, message):
    with pytest.raises(MapError, match=message):
        open_source(write(tmp_path, {"a.zip": make()}))


def test_a_large_file_is_refused_by_its_size(tmp_path):
    os.truncate(path := write(tmp_path, {"a.zip": b""}), MAX_ARCHIVE_BYTES + 1)
    with pytest.raises(MapError, match="the limit is 50 MB"):
        open_source(path)
