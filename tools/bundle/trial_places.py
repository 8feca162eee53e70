"""Where a download is tried: in a root without Python, or under Wine."""

import os
import shutil
import subprocess
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from tools.bundle.launchers import MINGW
from tools.bundle.systems import CACHE

_NOBODY = 65534
_ANOTHER_PYTHON = {"PYTHONHOME": "/nowhere", "PYTHONPATH": "/nowhere", "PYTHONWARNINGS": "error"}


@dataclass
class Place:
    """`folder` is the user's. `runner` starts a program there, and `adapt` is done to the unpacked copy."""

    folder: Path
    runner: list[str]
    suffix: str
    variables: dict[str, str]
    adapt: Callable[[Path], None] = lambda top: None

    @property
    def profile(self) -> Path:
        return self.folder / "profile"

    @property
    def cache(self) -> Path:
        return self.folder / "cache"

    def start(self, top: Path, program: str, *arguments: str, with_dialogs: bool = False) -> subprocess.Popen[bytes]:
        """`with_dialogs` starts it outside the bare root, which has no program that shows one."""
        self.profile.mkdir(exist_ok=True)
        if not self.suffix:
            subprocess.run(["chown", "-R", str(_NOBODY), self.profile], check=True)
        environment = _desktop() | _ANOTHER_PYTHON | self.variables
        environment |= {"LANG": "C.UTF-8", "BOARDROOM_HOME": str(self.profile), "BOARDROOM_CACHE": str(self.cache)}
        runner = [] if with_dialogs and not self.suffix else self.runner
        return subprocess.Popen([*runner, top / f"{program}{self.suffix}", *arguments], env=environment)


def _desktop() -> dict[str, str]:
    return {name: os.environ[name] for name in ("PATH", "DISPLAY")}


def in_root(root: Path, scratch: Path) -> Place:
    assert not list(root.glob("usr/bin/python*")), f"{root} has a Python."
    folder = scratch / "user"
    folder.mkdir()
    shutil.chown(folder, _NOBODY)
    subprocess.run(["mount", "--types", "tmpfs", "tmpfs", root / "tmp"], check=True)
    for shared in (folder, Path("/proc"), Path("/dev")):
        subprocess.run(["mount", "--rbind", "--mkdir", shared, root / shared.relative_to("/")], check=True)
    subprocess.run(["mount", "--make-shared", root / folder.relative_to("/")], check=True)
    subprocess.run(["mount", "--bind", root / folder.relative_to("/"), folder], check=True)
    return Place(folder, ["chroot", f"--userspec={_NOBODY}:{_NOBODY}", str(root)], "", {"HOME": str(folder)})


def under_wine(scratch: Path) -> Place:
    folder = scratch / "user"
    folder.mkdir()
    variables = {"HOME": str(folder), "WINEDEBUG": "-all", "WINEDLLOVERRIDES": "ucrtbase=n,b;mscoree,mshtml="}
    subprocess.run(["wineboot", "--init"], check=True, env=_desktop() | variables)
    return Place(folder, ["wine"], ".exe", variables, _fill_wines_gaps)


def _fill_wines_gaps(top: Path) -> None:
    """Wine 8 lacks parts of the C library, two things that Python uses, and one that Rust does."""
    runtime = top / "runtime"
    shutil.copy(next(CACHE.glob("win-64/**/ucrt-*/ucrtbase.dll")), runtime)  # The build has left it there.
    hiding = "import sys, _winapi; del _winapi.CopyFile2; sys.modules['_wmi'] = None\n"
    (runtime / "Lib/site-packages/wine.pth").write_text(hiding)
    forwarding = runtime / "bcryptprimitives.def"
    forwarding.write_text("EXPORTS\nProcessPrng = advapi32.SystemFunction036\n")
    subprocess.run([f"{MINGW}gcc", "-shared", forwarding, "-o", forwarding.with_suffix(".dll")], check=True)
