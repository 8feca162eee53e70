"""What can be tested of the downloads without downloading: the launchers, the icons, and the choice of files."""

import json
import os
import platform
import plistlib
import shutil
import subprocess
import sys

import pytest
from PIL import Image

from tools.bundle import interpreter, licences, wheels
from tools.bundle.icons import write_icon
from tools.bundle.launchers import MINGW, write_launchers
from tools.bundle.systems import SYSTEMS, CannotBuild
from tools.bundle.words import by_language

pytestmark = pytest.mark.skipif(
    (sys.platform, platform.machine()) != ("linux", "x86_64") or not shutil.which("gcc"),
    reason="downloads are built on x86-64 Linux, with gcc",
)

ENGLISH = by_language()["en"]
REPORT = """
import json, os, sys
def main():
    print(json.dumps({"arguments": sys.argv[1:], "environment": dict(os.environ)}))
"""


def write_program(path, body):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f"#!/bin/sh\n{body}\n")
    path.chmod(0o755)


class Download:
    """Real launchers, around a Python whose `boardroom` command is the test's. Dialogs are written to a file."""

    def __init__(self, name, built, folder):
        layout = SYSTEMS[name].layout
        self.top = shutil.copytree(built / name, folder / "Jeux d'été $HOME")
        self.launcher = self.top / ("Boardroom" if name == "linux" else "Contents/MacOS/Boardroom")
        self.python = self.top / layout.prefix / layout.python
        self.folder, self.log, self.dialog = folder, folder / "profile/window.log", folder / "dialog"
        write_program(self.python, f'PYTHONPATH="{folder}$PYTHONPATH" exec "{sys.executable}" -S "$@"')
        for shower in ("zenity", "osascript"):
            write_program(folder / "bin" / shower, f'printf "%s\\n" "$@" > "{self.dialog}"')
        write_program(folder / "bin/uname", "echo Linux" if name == "linux" else "echo Darwin")
        write_program(folder / "bin/defaults", 'printf \'(\\n    "%s-DE",\\n    en\\n)\\n\' "${LANG%_*}"')

    def run(self, source, *arguments, **variables):
        (self.folder / "boardroom_client").mkdir(exist_ok=True)
        (self.folder / "boardroom_client/cli.py").write_text(source)
        usual = {"PATH": f"{self.folder}/bin:{os.defpath}", "DISPLAY": "none", "BOARDROOM_HOME": str(self.log.parent)}
        command = [self.launcher, *arguments]
        return subprocess.run(command, env=usual | variables, capture_output=True, text=True, cwd="/", timeout=60)

    def says(self, source, **variables):
        assert self.run(source, **variables).returncode != 0
        return self.dialog.read_text()


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    folder = tmp_path_factory.mktemp("launchers")
    for name in ("linux", "macos"):
        (folder / name).mkdir()
        write_launchers(SYSTEMS[name], folder / name)
    return folder


@pytest.fixture(params=["linux", "macos"])
def download(request, built, tmp_path):
    return Download(request.param, built, tmp_path)


def test_a_launcher_passes_on_its_arguments_and_its_path_but_not_another_pythons_variables(download):
    arguments = ["boardroom://host/#a b", "", "pa$$ 'é' \"*\""]
    ran = download.run(REPORT, *arguments, PYTHONHOME="/nowhere", PYTHONPATH="/nowhere", PYTHONOPTIMIZE="2")
    seen = json.loads(ran.stdout)
    assert (ran.returncode, seen["arguments"]) == (0, arguments)
    assert seen["environment"]["BOARDROOM_LAUNCHER"] == str(download.launcher)
    assert seen["environment"]["PYTHONNOUSERSITE"] == "1"
    assert not {"PYTHONHOME", "PYTHONOPTIMIZE"} & set(seen["environment"])
    assert not download.dialog.exists()
    assert download.log.stat().st_mode & 0o077 == 0


def test_a_missing_library_is_named_in_a_dialog_with_the_log(download):
    said = download.says("import pygame")
    assert f"{ENGLISH.damaged}\n\nModuleNotFoundError: No module named 'pygame'" in said
    assert str(download.log) in said
    assert "Traceback" in download.log.read_text()


def test_the_commands_own_complaint_is_shown_as_it_is_in_a_dialog_in_the_users_language(download):
    said = download.says("def main(): raise SystemExit('There is no file <b>$(date) %s.')", LANG="de_DE.UTF-8")
    assert "Boardroom kann nicht ausgeführt werden.\n\nThere is no file <b>$(date) %s.\n" in said


def test_a_missing_interpreter_gets_a_dialog_too(download):
    download.python.unlink()
    assert ENGLISH.damaged in download.says(REPORT)


def test_a_log_that_cannot_be_written_goes_to_the_temporary_folder(download, tmp_path):
    download.log.parent.touch()
    (tmp_path / "temporary").mkdir()
    said = download.says("import pygame", TMPDIR=str(tmp_path / "temporary"))
    (log,) = (tmp_path / "temporary").iterdir()
    assert str(log) in said


def test_a_launcher_that_was_taken_from_its_folder_says_so(built, tmp_path):
    download = Download("linux", built, tmp_path)
    shutil.rmtree(download.top / "runtime")
    assert ENGLISH.unpack in download.says(REPORT)


def test_a_silent_failure_is_not_blamed_on_an_earlier_one(built, tmp_path):
    download = Download("linux", built, tmp_path)
    download.says("import pygame")
    said = download.says("import os; os._exit(7)")
    assert f"{ENGLISH.status} 7" in said
    assert "pygame" not in said


def test_the_mac_application_names_files_that_it_has_and_claims_our_links_and_saved_games(built):
    contents = built / "macos/Contents"
    about = plistlib.loads((contents / "Info.plist").read_bytes())
    assert os.access(contents / "MacOS" / about["CFBundleExecutable"], os.X_OK)
    assert Image.open(contents / "Resources" / about["CFBundleIconFile"]).format == "ICNS"
    assert about["CFBundleURLTypes"][0]["CFBundleURLSchemes"] == ["boardroom", "boardrooms"]
    (declared,) = about["UTExportedTypeDeclarations"]
    assert declared["UTTypeTagSpecification"] == {"public.filename-extension": ["boardroom"]}
    assert about["CFBundleDocumentTypes"][0]["LSItemContentTypes"] == [declared["UTTypeIdentifier"]]


@pytest.mark.skipif(not shutil.which(f"{MINGW}gcc"), reason="mingw-w64 is not installed")
def test_on_windows_only_the_window_has_no_console_and_it_holds_the_icon_and_the_translations(tmp_path):
    write_launchers(SYSTEMS["windows"], tmp_path)
    write_icon(tmp_path / "icon.ico")
    window, server = ((tmp_path / name).read_bytes() for name in ("Boardroom.exe", "boardroom-server.exe"))
    subsystems = [program[program.index(b"PE\0\0") + 92] for program in (window, server)]
    assert subsystems == [2, 3]
    assert (tmp_path / "icon.ico").read_bytes()[-1000:] in window
    assert by_language()["zh"].unpack.encode("utf-16-le") in window


def test_only_the_libraries_that_are_needed_are_shipped_with_those_that_they_need(tmp_path):
    files = {"openssl/lib/libssl.so.3": b"libz.so.1\0", "zlib/lib/libz.so.1": b"", "tk/lib/libtk.so.8": b""}
    for name, content in {**files, "_ssl.so": b"\0libssl.so.3\0libtk.so.86\0"}.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_bytes(content)
    packages = [interpreter.Package(name, "1", "MIT", tmp_path / name) for name in ("openssl", "zlib", "tk")]
    (target := tmp_path / "target").mkdir()
    assert interpreter.copy_libraries(packages, [tmp_path / "_ssl.so"], target) == set(packages[:2])
    assert sorted(path.name for path in target.iterdir()) == ["libssl.so.3", "libz.so.1"]


def test_trimming_keeps_babels_data_for_our_languages_and_removes_the_checkouts_path(tmp_path):
    kept = {f"babel/locale-data/{name}.dat" for name in ("root", "en_001", "pt", "zh_Hans")} | {"a.dist-info/METADATA"}
    for name in (*kept, "babel/locale-data/fi.dat", "a.dist-info/direct_url.json", "numpy/tests/tests/test_a.py"):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).touch()
    wheels.trim(tmp_path)
    assert {path.relative_to(tmp_path).as_posix() for path in tmp_path.rglob("*") if path.is_file()} == kept


def test_a_package_without_its_licence_stops_the_build(tmp_path):
    (about := tmp_path / "left_pad-1.dist-info").mkdir()
    (about / "METADATA").write_text("Name: left-pad\nVersion: 1\nLicense-Expression: MIT\n")
    with pytest.raises(CannotBuild, match="left-pad 1 comes without"):
        licences.write(licences.of_wheels(tmp_path), tmp_path / "first")

    (about / "licenses").mkdir()
    (about / "licenses/COPYING").write_text("Do as you like.")
    licences.write(licences.of_wheels(tmp_path), tmp_path / "second")
    assert (tmp_path / "second/left-pad/COPYING").read_text() == "Do as you like."
    assert "left-pad" in (tmp_path / "second/README.txt").read_text()
