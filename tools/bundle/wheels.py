"""Boardroom and its pinned dependencies, less what it never uses."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from boardroom_protocol.languages import locales
from tools.bundle.systems import OLDEST_MACOS, PYTHON, ROOT, System

UV = (sys.executable, "-m", "uv", "--quiet", "pip")
PINS = ROOT / "constraints.txt"

_UNNEEDED = (
    *("bin", "include", ".lock", "**/tests", "**/*.pyi", "**/*.pxd", "**/*.pyx", "**/*.c", "**/*.cpp", "**/*.h"),
    *("**/*.a", "**/*.lib", "numpy/f2py", "numpy/_core/include", "numpy/random/_examples", "uharfbuzz/*_test.*"),
    *("pygame/docs", "pygame/examples", "pygame/freesansbold.ttf", "PIL/_avif.*", "**/libavif*"),
    *("numba/np/ufunc/omppool.*", "numba/np/ufunc/tbbpool.*"),
    # The first two hold the path of the checkout, and the last would list files that are gone.
    *("*.dist-info/direct_url.json", "*.dist-info/uv_*.json", "*.dist-info/RECORD"),
)


def install(system: System, site: Path) -> None:
    command = [*UV, "install", "--python", sys.executable, "--target", str(site), "--link-mode", "copy"]
    command += ["--python-version", PYTHON, "--python-platform", system.wheel_platform, "--constraint", str(PINS)]
    command += ["--only-binary", ":all:", "--no-binary", "boardroom-games", "--refresh-package", "boardroom-games"]
    environment = os.environ | {"MACOSX_DEPLOYMENT_TARGET": OLDEST_MACOS}
    subprocess.run([*command, f"{ROOT}[postgres]"], check=True, env=environment)


def trim(site: Path) -> None:
    for pattern in _UNNEEDED:
        for path in list(site.glob(pattern)):
            if path.is_dir():
                shutil.rmtree(path)
            else:
                path.unlink(missing_ok=True)
    spoken = {"root", *(locale.split("_")[0] for locale in locales())}
    for path in site.glob("babel/locale-data/*.dat"):
        if path.stem.split("_")[0] not in spoken:
            path.unlink()
