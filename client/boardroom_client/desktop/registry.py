"""Links and saved games on Windows: the user's own classes in the registry."""

import ctypes
import subprocess
import sys
import winreg
from contextlib import suppress

import msgspec

from boardroom_client.desktop import SCHEMES
from boardroom_protocol.past import SAVED_GAME_SUFFIX

assert sys.platform == "win32"

_CLASSES = r"Software\Classes"
_SAVED_GAME = "BoardroomGames.SavedGame"
_OPEN = r"shell\open\command"
_NOTES = "registration"
_ASSOCIATIONS_CHANGED = 0x08000000

_Value = tuple[str, int]
"""Its text, and its type."""
_Claim = list[tuple[str, str, str]]
"""The key, name and text of each value that belongs to one class. Whoever wrote the first owns the class."""


class _Notes(msgspec.Struct):
    """`before` has, by key and name, the values that ours have replaced."""

    command: list[str]
    before: dict[str, _Value]


def registered() -> list[str] | None:
    return notes.command if (notes := _read_notes()) else None


def is_default() -> bool:
    return (command := registered()) is not None and all(_is_held(claim) for claim in _claims(command))


def repoint(command: list[str]) -> None:
    """It takes back no class that another program has taken meanwhile."""
    if notes := _read_notes():
        held = [new for old, new in zip(_claims(notes.command), _claims(command), strict=True) if _is_held(old)]
        _take(held, _Notes(command, notes.before))


def register(command: list[str]) -> None:
    unregister()
    values = [(key, name) for claim in _claims(command) for key, name, _ in claim]
    before = {f"{key}:{name}": value for key, name in values if (value := _read(key, name))}
    _take(_claims(command), _Notes(command, before))


def unregister() -> None:
    if notes := _read_notes():
        for claim in filter(_is_held, _claims(notes.command)):
            for key, name, _ in claim:
                _write(key, name, notes.before.get(f"{key}:{name}"))
        _write(_SAVED_GAME, _NOTES, None)
        _tell_explorer()


def _claims(command: list[str]) -> list[_Claim]:
    # The program is in quotes even without a space, or one in the link could be taken for the end of its name.
    line = f'"{command[0]}" {subprocess.list2cmdline(command[1:])}'.replace("%", "%%") + ' "%1"'
    return [
        *(
            [(rf"{each}\{_OPEN}", "", line), (each, "", "URL:Boardroom"), (each, "URL Protocol", "")]
            for each in SCHEMES
        ),
        [(rf"{_SAVED_GAME}\{_OPEN}", "", line), (_SAVED_GAME, "", "Boardroom")],
        [(SAVED_GAME_SUFFIX, "", _SAVED_GAME)],
    ]


def _is_held(claim: _Claim) -> bool:
    key, name, text = claim[0]
    return _read(key, name) == (text, winreg.REG_SZ)


def _take(claims: list[_Claim], notes: _Notes) -> None:
    _write(_SAVED_GAME, _NOTES, (msgspec.json.encode(notes).decode(), winreg.REG_SZ))
    for claim in claims:
        for key, name, text in claim:
            _write(key, name, (text, winreg.REG_SZ))
    _tell_explorer()


def _read_notes() -> _Notes | None:
    with suppress(msgspec.DecodeError):
        if value := _read(_SAVED_GAME, _NOTES):
            return msgspec.json.decode(value[0], type=_Notes)
    return None


def _read(key: str, name: str) -> _Value | None:
    with suppress(FileNotFoundError), winreg.OpenKey(winreg.HKEY_CURRENT_USER, rf"{_CLASSES}\{key}") as opened:
        text, kind = winreg.QueryValueEx(opened, name)
        return (text, kind) if isinstance(text, str) else None
    return None


def _write(key: str, name: str, value: _Value | None) -> None:
    """None removes the value, and the keys that this leaves empty."""
    with winreg.CreateKey(winreg.HKEY_CURRENT_USER, rf"{_CLASSES}\{key}") as opened:
        if value is not None:
            winreg.SetValueEx(opened, name, 0, value[1], value[0])
            return
        with suppress(FileNotFoundError):
            winreg.DeleteValue(opened, name)
    while key and _is_empty(key):
        winreg.DeleteKey(winreg.HKEY_CURRENT_USER, rf"{_CLASSES}\{key}")
        key = key.rpartition("\\")[0]


def _is_empty(key: str) -> bool:
    with winreg.OpenKey(winreg.HKEY_CURRENT_USER, rf"{_CLASSES}\{key}") as opened:
        return winreg.QueryInfoKey(opened)[:2] == (0, 0)


def _tell_explorer() -> None:
    ctypes.windll.shell32.SHChangeNotify(_ASSOCIATIONS_CHANGED, 0, None, None)
