"""Python from conda-forge, with the shared libraries that it needs.

The files are copied from the packages, not installed. Installing writes the folder's path into the binaries, which
ties them to the machine that built them, and breaks their signatures on Apple silicon.
"""

import json
import os
import shutil
import subprocess
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from tools.bundle.systems import CACHE, OLDEST_GLIBC, OLDEST_MACOS, PYTHON, WINDOWS, Layout, System

# Every system that we name has these.
_PART_OF_THE_SYSTEM = {"libgcc", "ucrt"}
_UNNEEDED = shutil.ignore_patterns(
    *("__pycache__", "site-packages", "config-3*", "*.orig", "*.ico"),
    *("ensurepip", "venv", "idlelib", "pydoc_data", "turtle*", "tkinter", "_tkinter.*"),
    *("curses", "_curses*", "readline.*.so"),
    *("test", "_test*", "_ctypes_test.*", "xx*", "_xx*"),
)


class Package(NamedTuple):
    name: str
    version: str
    licence: str
    folder: Path


def download(system: System) -> dict[str, Package]:
    root = CACHE / system.conda_platform
    command = ["micromamba", "create", "--download-only", "--json", "--yes", "--root-prefix", str(root), "--name", "x"]
    command += ["--override-channels", "--channel", "conda-forge", "--platform", system.conda_platform]
    oldest = {"CONDA_OVERRIDE_GLIBC": OLDEST_GLIBC, "CONDA_OVERRIDE_OSX": OLDEST_MACOS}
    environment = os.environ | oldest | {"CONDA_PKGS_DIRS": str(root / "pkgs")}
    plan = json.loads(subprocess.check_output([*command, f"python={PYTHON}"], env=environment))
    folders = {index.parents[1].name: index.parents[1] for index in root.rglob("info/index.json")}
    return {
        each["name"]: Package(
            each["name"], each["version"], each["license"], folders["{name}-{version}-{build}".format(**each)]
        )
        for each in plan["actions"]["LINK"]
    }


def program_in(python: Package) -> Path:
    return python.folder / "bin" / f"python{PYTHON}"


def copy_python(python: Package, layout: Layout, prefix: Path) -> None:
    shutil.copytree(python.folder / layout.standard_library, prefix / layout.standard_library, ignore=_UNNEEDED)
    if layout is WINDOWS:
        shutil.copytree(python.folder / "DLLs", prefix / "DLLs", ignore=_UNNEEDED)
        for name in ("python.exe", "pythonw.exe"):
            shutil.copy(python.folder / name, prefix)
        return
    (prefix / layout.python).parent.mkdir()
    shutil.copy(program_in(python), prefix / layout.python)
    # sysconfig's data says where to look for time zones. Those of the system will do.
    for entry in json.loads((python.folder / "info/paths.json").read_bytes())["paths"]:
        if entry.get("file_mode") == "text" and (path := prefix / entry["_path"]).is_file():
            path.write_text(path.read_text("utf-8").replace(entry["prefix_placeholder"], "/usr"), "utf-8")


def copy_libraries(packages: Iterable[Package], users: Iterable[Path], target: Path) -> set[Package]:
    """Those that the binaries `users` name, and those that they name in turn. Returns the packages that gave any."""
    offered = {
        library.name.lower().encode() + b"\0": (package, library)
        for package in packages
        if package.name not in _PART_OF_THE_SYSTEM
        for pattern in ("*.dll", "Library/bin/*.dll", "lib/*.so.*", "lib/*.dylib")
        for library in package.folder.glob(pattern)
    }
    givers, unread = set(), list(users)
    while unread:
        binary = unread.pop().read_bytes().lower()
        for name in [name for name in offered if name in binary]:
            package, library = offered.pop(name)
            givers.add(package)
            unread.append(Path(shutil.copy(library, target)))
    return givers
