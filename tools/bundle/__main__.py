"""Builds the downloads into dist/. Run it on x86-64 Linux: python -m tools.bundle linux windows macos macos-intel"""

import argparse
import shutil
import subprocess
import sys
from pathlib import Path

from tools.bundle import interpreter, licences, wheels
from tools.bundle.launchers import MINGW, PROJECT, write_launchers
from tools.bundle.systems import LINUX, ROOT, SYSTEMS, WINDOWS, CannotBuild, System

_PROGRAMS = {"linux": ("gcc", "strip"), "windows": (f"{MINGW}gcc", f"{MINGW}windres")}
# The large ones. Libraries that auditwheel has rewritten are left alone, because strip can corrupt them.
_WITH_SYMBOLS = ("llvmlite/binding/*.so", "uvloop/*.so", "asyncpg/**/*.so", "aiohttp/**/*.so")


def build(system: System, folder: Path) -> None:
    layout = system.layout
    shutil.rmtree(folder, ignore_errors=True)
    prefix = folder / layout.top / layout.prefix
    library = prefix / layout.standard_library
    site = library / "site-packages"

    packages = interpreter.download(system)
    interpreter.copy_python(packages["python"], layout, prefix)
    wheels.install(system, site)
    wheels.trim(site)
    # On Windows, wheels count on Microsoft's libraries beside the interpreter.
    extensions = list(prefix.rglob("*.pyd") if layout is WINDOWS else library.glob("lib-dynload/*"))
    users = [prefix / layout.python, *extensions]
    shipped = interpreter.copy_libraries(packages.values(), users, prefix / layout.shared_libraries)
    if layout is LINUX:
        large = [path for pattern in _WITH_SYMBOLS for path in site.glob(pattern)]
        subprocess.run(["strip", *users, *prefix.glob("lib/*.so.*"), *large], check=True)

    works = [*map(licences.of_conda, shipped | {packages["python"]}), *licences.of_wheels(site), *licences.fonts()]
    licences.write([*works, licences.mingw()] if layout is WINDOWS else works, prefix / layout.licences)
    write_launchers(system, folder / layout.top)
    _compile(library, prefix)


def _compile(library: Path, prefix: Path) -> None:
    """The folder may be read-only, and unpacking changes the files' times. Bytecode is the same on every system."""
    python = interpreter.program_in(interpreter.download(SYSTEMS["linux"])["python"])
    options = ["-q", "-f", "-j", "0", "--invalidation-mode", "unchecked-hash", "-s", prefix]
    subprocess.run([python, "-I", "-W", "ignore", "-m", "compileall", *options, library], check=True)


def pack(system: System, folder: Path) -> Path:
    kind = "xztar" if system.layout is LINUX else "zip"
    return Path(shutil.make_archive(str(folder), kind, folder, system.layout.top, owner="root", group="root"))


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.bundle", description=__doc__)
    parser.add_argument("systems", nargs="+", choices=SYSTEMS)
    parser.add_argument("--unpacked", action="store_true", help="make the folders, but no archives")
    chosen = parser.parse_args()
    needed = ["micromamba", *(program for name in chosen.systems for program in _PROGRAMS.get(name, ()))]
    if missing := [program for program in needed if not shutil.which(program)]:
        sys.exit(f"Install {', '.join(missing)} first. CONTRIBUTING.md says how.")
    for name in chosen.systems:
        folder = ROOT / "dist" / f"Boardroom-{PROJECT['version']}-{name}"
        try:
            build(SYSTEMS[name], folder)
        except (CannotBuild, subprocess.CalledProcessError) as failure:
            sys.exit(f"The download for {name} could not be built. {failure}")
        made = [path for path in folder.rglob("*") if path.is_file()]
        print(f"{folder}: {len(made)} files, {sum(path.stat().st_size for path in made) / 1e6:.0f} MB", flush=True)
        if not chosen.unpacked:
            archive = pack(SYSTEMS[name], folder)
            print(f"{archive}: {archive.stat().st_size / 1e6:.0f} MB", flush=True)


if __name__ == "__main__":
    main()
