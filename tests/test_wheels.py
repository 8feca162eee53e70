"""The check of the pins, against a folder of wheels in place of an index."""

import zipfile

import pytest

from tools import check_wheels

WINDOWS, MAC = "x86_64-pc-windows-msvc", "aarch64-apple-darwin"


@pytest.fixture
def project(tmp_path):
    with zipfile.ZipFile(tmp_path / "dice-1.0-cp313-cp313-win_amd64.whl", "w") as wheel:
        wheel.writestr("dice-1.0.dist-info/METADATA", "Metadata-Version: 2.1\nName: dice\nVersion: 1.0\n")
    (tmp_path / "pyproject.toml").write_text('[project]\nname = "game"\nversion = "1"\ndependencies = ["dice"]\n')
    (tmp_path / "uv.toml").write_text('no-index = true\noffline = true\nno-cache = true\nfind-links = ["."]\n')
    (tmp_path / "constraints.txt").write_text("dice==1.0\n")
    return tmp_path


@pytest.mark.parametrize(("system", "python", "status"), [(WINDOWS, "3.13", 0), (WINDOWS, "3.15", 1), (MAC, "3.13", 1)])
def test_p1_the_check_fails_when_a_wheel_is_missing(project, system, python, status):
    assert check_wheels.main(project, {system: (python,)}) == status


def test_p1_the_check_fails_when_a_pin_is_missing(project):
    (project / "constraints.txt").write_text("# Nothing.\n")
    assert check_wheels.fault(project, WINDOWS, "3.13") == "not in constraints.txt: dice==1.0"


def test_p1_the_readme_names_the_versions_that_are_checked():
    readme = " ".join((check_wheels.ROOT / "README.md").read_text(encoding="utf-8").split())
    for first, *_, last in check_wheels.SYSTEMS.values():
        assert f"Python {first} to {last}" in readme
