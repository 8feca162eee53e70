"""Links and saved games on Linux: a desktop entry, a MIME type and the user's list of default programs."""

import os
import re
import shlex
import shutil
import subprocess
from contextlib import suppress
from importlib.resources import files
from pathlib import Path

from platformdirs.unix import Unix

from boardroom_client.desktop import SCHEMES
from boardroom_protocol.files import replace_file, replacing
from boardroom_protocol.past import SAVED_GAME_SUFFIX

_NAME = "boardroom-games"
_ENTRY = f"{_NAME}.desktop"
_SAVED_GAME = "application/x-boardroom-game"
_TYPES = (*(f"x-scheme-handler/{scheme}" for scheme in SCHEMES), _SAVED_GAME)
_DEFAULTS = "[Default Applications]"
_ENTRY_TEXT = """[Desktop Entry]
Type=Application
Name=Boardroom
Exec=/bin/sh {script} %u
Icon={icon}
MimeType={types};
NoDisplay=true
"""
_MIME_PACKAGE = f"""<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="{_SAVED_GAME}">
    <comment>Boardroom</comment>
    <glob pattern="*{SAVED_GAME_SUFFIX}"/>
  </mime-type>
</mime-info>
"""


def registered() -> list[str] | None:
    try:
        return shlex.split(os.fsdecode(_script().read_bytes()))[1:-1]
    except (FileNotFoundError, ValueError):
        return None


def is_default() -> bool:
    lines = _read_defaults()
    firsts = [lines[at].partition("=")[2].split(";")[0].strip() for kind in _TYPES for at in _places(lines, kind)[-1:]]
    return _entry().exists() and firsts == [_ENTRY] * len(_TYPES)


def repoint(command: list[str]) -> None:
    """A script stands between, because desktops disagree about quotes and % in an entry's own command."""
    _write(_script(), f'exec {shlex.join(command)} "$@"\n')


def register(command: list[str]) -> None:
    repoint(command)
    icon = _script().with_name("logo.svg")
    replace_file(icon, files("boardroom_client").joinpath("assets/art/logo.svg").read_bytes())
    script, types = _escaped(_quoted(str(_script()))), ";".join(_TYPES)
    _write(_entry(), _ENTRY_TEXT.format(script=script, icon=_escaped(str(icon)), types=types))
    _write(_mime_package(), _MIME_PACKAGE)
    _update_types()
    _write_defaults(_with_ours(_without_ours(_read_defaults())))


def unregister() -> None:
    _entry().unlink(missing_ok=True)
    with suppress(FileNotFoundError):
        shutil.rmtree(_script().parent)
    with suppress(FileNotFoundError):
        _mime_package().unlink()
        _update_types()
    _write_defaults(_without_ours(_read_defaults()))


def _script() -> Path:
    return Unix().user_data_path / _NAME / "open.sh"


def _entry() -> Path:
    return Unix().user_data_path / "applications" / _ENTRY


def _mime_package() -> Path:
    return Unix().user_data_path / "mime/packages" / f"{_NAME}.xml"


def _defaults_file() -> Path:
    """It may be a symbolic link into the user's collection of settings, which must stay one."""
    return (Unix().user_config_path / "mimeapps.list").resolve()


def _quoted(argument: str) -> str:
    """Only where it must be: on a desktop that it does not know, xdg-open reads no quotes."""
    if re.fullmatch(r"[\w/.@+-]+", argument):
        return argument
    return '"' + re.sub(r'(["`$\\])', r"\\\1", argument).replace("%", "%%") + '"'


def _escaped(value: str) -> str:
    return value.replace("\\", "\\\\").replace("\n", "\\n")


def _write(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with replacing(path) as draft:
        draft.write_bytes(os.fsencode(text))
        with suppress(FileNotFoundError):
            shutil.copymode(path, draft)


def _update_types() -> None:
    command = ["update-mime-database", str(_mime_package().parents[1])]
    ran = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, text=True, errors="replace")
    if ran.returncode != 0:
        raise OSError(f"{command[0]}: {ran.stderr.strip()}")


def _read_defaults() -> list[str]:
    try:
        return os.fsdecode(_defaults_file().read_bytes()).splitlines()
    except FileNotFoundError:
        return []


def _write_defaults(lines: list[str]) -> None:
    if lines != _read_defaults():
        _write(_defaults_file(), "".join(f"{line}\n" for line in lines))


def _places(lines: list[str], kind: str) -> list[int]:
    """The lines that name the default programs for `kind`."""
    places, group = [], ""
    for at, line in enumerate(lines):
        group = line.strip() if line.startswith("[") else group
        if group == _DEFAULTS and line.partition("=")[0].strip() == kind:
            places.append(at)
    return places


def _with_ours(lines: list[str]) -> list[str]:
    """Ours goes first in each list, so that the one behind it is the default again when ours is taken out."""
    lines = list(lines) if _DEFAULTS in map(str.strip, lines) else [*lines, _DEFAULTS]
    for kind in _TYPES:
        if places := _places(lines, kind):
            key, _, others = lines[places[-1]].partition("=")
            lines[places[-1]] = f"{key}={_ENTRY};{others}"
        else:
            lines.insert([line.strip() for line in lines].index(_DEFAULTS) + 1, f"{kind}={_ENTRY}")
    return lines


def _without_ours(lines: list[str]) -> list[str]:
    """In every group: a file manager also notes our entry when it is used."""
    kept = []
    for line in lines:
        key, _, programs = line.partition("=")
        others = [program for program in programs.split(";") if program.strip() != _ENTRY]
        if others == programs.split(";"):
            kept.append(line)
        elif any(others):
            kept.append(f"{key}={';'.join(others)}")
    return kept
