"""Builds the programs that a user starts. Each runs one of the project's commands in the download's interpreter."""

import json
import plistlib
import shlex
import subprocess
import tempfile
import tomllib
from pathlib import Path

from boardroom_protocol.past import SAVED_GAME_SUFFIX
from tools.bundle.icons import write_icon
from tools.bundle.systems import MACOS, OLDEST_MACOS, PYTHON, ROOT, WINDOWS, System
from tools.bundle.words import by_language

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
MINGW = "x86_64-w64-mingw32-"
_HERE = Path(__file__).parent
_WINDOW = "boardroom"
_IDENTIFIER = "games.boardroom.Boardroom"


def write_launchers(system: System, top: Path) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        if system.layout is WINDOWS:
            _for_windows(top, Path(scratch))
        elif system.layout is MACOS:
            _for_macos(top / "Contents", "arm64" if system.conda_platform.endswith("arm64") else "x86_64")
        else:
            _for_linux(top, Path(scratch))


def _code(command: str) -> str:
    module, function = PROJECT["scripts"][command].split(":")
    return f"from {module} import {function}; {function}()"


def _file_name(command: str) -> str:
    return "Boardroom" if command == _WINDOW else command


def _script(command: str, python: str) -> str:
    """`python` is relative to the launcher's folder."""
    settings = {"python": python, "code": _code(command)}
    head = "#!/bin/sh\n" + "".join(f"{name}={shlex.quote(value)}\n" for name, value in settings.items())
    if command != _WINDOW:
        return head + (_HERE / "common.sh").read_text("utf-8") + 'exec "$python" -P -c "$code" "$@"\n'
    cases = "".join(
        f"    {code}) {' '.join(f'{name}={shlex.quote(text)}' for name, text in words._asdict().items())} ;;\n"
        for code, words in by_language().items()
    )
    speak = f"speak() {{\n    case $1 in\n{cases}    esac\n}}\n"
    return head + speak + "".join((_HERE / name).read_text("utf-8") for name in ("common.sh", "window.sh"))


def _for_linux(top: Path, scratch: Path) -> None:
    write_icon(top / "Boardroom.png")
    for command in PROJECT["scripts"]:
        (scratch / "script.sh").write_text(_script(command, f"runtime/bin/python{PYTHON}"), "utf-8")
        flags = ["-Os", "-s", "-static", "-nostdlib", "-ffreestanding", "-no-pie", "-fno-pie", "-fno-stack-protector"]
        subprocess.run(["gcc", *flags, _HERE / "linux.c", "-o", top / _file_name(command)], check=True, cwd=scratch)


def _for_windows(top: Path, scratch: Path) -> None:
    write_icon(scratch / "Boardroom.ico")
    rows = (
        ", ".join(f"L{json.dumps(text, ensure_ascii=False)}" for text in (code, *words))
        for code, words in by_language().items()
    )
    (scratch / "words.h").write_text("".join(f"{{{row}}},\n" for row in rows), "utf-8")
    version = PROJECT["version"]
    (scratch / "version.h").write_text(f'#define VERSION "{version}"\n#define NUMBERS {version.replace(".", ",")}\n')
    resources = [f"{MINGW}windres", "-I", _HERE, "-I", ".", _HERE / "windows.rc", "resources.o"]
    subprocess.run(resources, check=True, cwd=scratch)
    for command in PROJECT["scripts"]:
        flags = ["-Os", "-s", "-Wall", "-Werror", "-municode", "-I.", f'-DCODE=L"{_code(command)}"']
        flags += ["-mwindows", "-DWINDOW"] if command == _WINDOW else []
        program = top / f"{_file_name(command)}.exe"
        sources = [_HERE / "windows.c", "resources.o"]
        subprocess.run([f"{MINGW}gcc", *flags, *sources, "-o", program], check=True, cwd=scratch)


def _for_macos(contents: Path, processor: str) -> None:
    """They stay scripts. A compiled one would carry a signature that does not cover the application's other files."""
    for folder in ("MacOS", "Resources"):
        (contents / folder).mkdir(parents=True, exist_ok=True)
    write_icon(contents / "Resources/Boardroom.icns")
    for command in PROJECT["scripts"]:
        script = contents / "MacOS" / _file_name(command)
        script.write_text(_script(command, f"python{PYTHON}"), "utf-8")
        script.chmod(0o755)
    (contents / "Info.plist").write_bytes(plistlib.dumps(_property_list(processor)))


def _property_list(processor: str) -> dict[str, object]:
    saved_game = f"{_IDENTIFIER}.saved-game"
    return {
        "CFBundleInfoDictionaryVersion": "6.0",
        "CFBundlePackageType": "APPL",
        "CFBundleIdentifier": _IDENTIFIER,
        "CFBundleName": "Boardroom",
        "CFBundleExecutable": "Boardroom",
        "CFBundleIconFile": "Boardroom.icns",
        "CFBundleVersion": PROJECT["version"],
        "CFBundleShortVersionString": PROJECT["version"],
        "LSApplicationCategoryType": "public.app-category.board-games",
        "LSMinimumSystemVersion": OLDEST_MACOS,
        "LSArchitecturePriority": [processor],  # A script names none, so macOS would ask to install Rosetta.
        "NSHighResolutionCapable": True,
        "NSLocalNetworkUsageDescription": "Boardroom finds games on your network, and lets your guests join yours.",
        "CFBundleURLTypes": [{"CFBundleURLName": _IDENTIFIER, "CFBundleURLSchemes": ["boardroom", "boardrooms"]}],
        "CFBundleDocumentTypes": [
            {
                "CFBundleTypeName": "Boardroom game",
                "CFBundleTypeRole": "Viewer",
                "LSHandlerRank": "Owner",
                "LSItemContentTypes": [saved_game],
            }
        ],
        "UTExportedTypeDeclarations": [
            {
                "UTTypeIdentifier": saved_game,
                "UTTypeDescription": "Boardroom game",
                "UTTypeIconFile": "Boardroom.icns",
                "UTTypeConformsTo": ["public.data"],
                "UTTypeTagSpecification": {"public.filename-extension": [SAVED_GAME_SUFFIX.removeprefix(".")]},
            }
        ],
    }
