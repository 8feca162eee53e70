"""The systems that there is a download for, and where things lie in each."""

from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parents[2]
CACHE = ROOT / ".bundle_cache"
PYTHON = "3.13"
OLDEST_GLIBC, OLDEST_MACOS = "2.28", "12.0"


class Layout(NamedTuple):
    """`top` is the folder that a user unpacks. `prefix` is relative to it, and `python` and the rest to `prefix`."""

    top: str
    prefix: str
    python: str
    standard_library: str
    shared_libraries: str
    licences: str


LINUX = Layout("Boardroom", "runtime", f"bin/python{PYTHON}", f"lib/python{PYTHON}", "lib", "../Licences")
WINDOWS = Layout("Boardroom", "runtime", "python.exe", "Lib", ".", "../Licences")
# A program in MacOS/ belongs to the application: it has its name and icon in the Dock, and is sent its links and files.
MACOS = Layout("Boardroom.app", "Contents", f"MacOS/python{PYTHON}", f"lib/python{PYTHON}", "lib", "Resources/Licences")


class System(NamedTuple):
    name: str
    layout: Layout
    conda_platform: str
    wheel_platform: str


SYSTEMS = {
    system.name: system
    for system in (
        System("linux", LINUX, "linux-64", f"x86_64-manylinux_{OLDEST_GLIBC.replace('.', '_')}"),
        System("windows", WINDOWS, "win-64", "x86_64-pc-windows-msvc"),
        System("macos", MACOS, "osx-arm64", "aarch64-apple-darwin"),
        System("macos-intel", MACOS, "osx-64", "x86_64-apple-darwin"),
    )
}


class CannotBuild(Exception):
    pass
