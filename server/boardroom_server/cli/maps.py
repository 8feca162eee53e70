"""boardroom-server map check, add, generate, list and remove."""

import codecs
import json
import secrets
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from boardroom_protocol.conquest.options import RANDOM_MAP, RANGES, USUAL_COUNTRIES
from boardroom_protocol.map_text import random_map_text
from boardroom_protocol.maps import GameMap, decode_map
from boardroom_protocol.text import counted, quoted
from boardroom_server.cli import data_folder, options
from boardroom_server.cli.failure import Failure
from boardroom_server.cli.settings import load
from boardroom_server.games.conquest.map_choice import DRAWN_SEEDS
from boardroom_server.maps.adding import add_map
from boardroom_server.maps.faults import MapError
from boardroom_server.maps.library import MapLibrary, built_in_names
from boardroom_server.maps.reading import Reading, find_maps, read_source
from boardroom_server.maps.stored import SUFFIX

maps = typer.Typer(help="Check, add, generate, list and remove Conquest maps.")

_File = Annotated[Path, typer.Argument(help="A map's file, or a folder or archive with one or more.", readable=False)]
_AsJson = Annotated[bool, typer.Option("--json", help="Print one line of JSON.")]
_Encoding = Annotated[
    str | None, typer.Option(help="That of the map's text, such as cp1250, if its names come out wrong.")
]


@maps.command()
def check(file: _File, as_json: _AsJson = False, encoding: _Encoding = None) -> None:
    """Say whether a map can be played, and what is doubtful in it."""
    for reading in _read_all(file, encoding):
        print(json.dumps(_findings(reading)) if as_json else _report(reading))


@maps.command()
def add(
    file: _File,
    data: options.Data = None,
    config: options.Config = None,
    as_json: _AsJson = False,
    encoding: _Encoding = None,
) -> None:
    """Add a map, or a folder of them. The server may be running."""
    folder = _maps_folder(data, config)
    for reading in _read_all(file, encoding):
        try:
            folder.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            name, is_new = add_map(folder, reading.name, reading.game_map)
        except OSError as error:
            raise Failure(f"Cannot write to {folder}: {error.strerror or error}. Choose another with --data.") from None
        added = f"{_report(reading)}\n{'Added' if is_new else 'It is there already'} as {name}."
        print(json.dumps({"name": name} | _findings(reading)) if as_json else added)


@maps.command()
def generate(
    file: Annotated[
        Path | None, typer.Argument(help="A new .toml file. Without it, the map is printed.", readable=False)
    ] = None,
    countries: Annotated[int, typer.Option(min=RANGES["countries"][0], max=RANGES["countries"][1])] = USUAL_COUNTRIES,
    seed: Annotated[
        int | None,
        typer.Option("--seed", "--map-seed", min=0, max=RANGES["map_seed"][1], help="As a table's map_seed shows it."),
    ] = None,
) -> None:
    """Write a random map, to edit and to add. It is in Boardroom's own format."""
    # Imported here, to keep numpy, Pillow and shapely out of the server's start-up and memory.
    from boardroom_server.maps.generating import generator

    seed = secrets.randbelow(DRAWN_SEEDS) if seed is None else seed
    try:
        game_map = generator.generate(countries, seed)
    except MapError as error:
        raise Failure(str(error)) from None
    if file is None:
        print(random_map_text(game_map, seed), end="")
        return
    try:
        with file.open("x", encoding="utf-8") as written:
            written.write(random_map_text(game_map, seed))
    except FileExistsError:
        raise Failure(f"{file} exists already. Choose another name.") from None
    except OSError as error:
        raise Failure(f"Cannot write {file}: {error.strerror}.") from None
    print(f"{_summary(game_map)}\nWritten to {file}, from the seed {seed}.")


@maps.command()
def remove(
    name: Annotated[str, typer.Argument(help="As list shows it.")],
    data: options.Data = None,
    config: options.Config = None,
) -> None:
    """Take an added map away. Games on it keep their copy."""
    folder = _maps_folder(data, config)
    MapLibrary(folder).names()  # It renames a map that was added as "random".
    file = next((file for file in folder.glob(f"*{SUFFIX}") if file.stem == name), None)
    if file is None and name in (*built_in_names(), RANDOM_MAP):
        raise Failure(f"The map {name} is built in, and cannot be removed.")
    if file is None:
        raise Failure(f"No map {quoted(name)} has been added. See boardroom-server map list.")
    try:
        file.unlink()
    except OSError as error:
        raise Failure(f"Cannot delete {file}: {error.strerror}.") from None
    print(f"Removed {name}.")


@maps.command("list")
def list_maps(data: options.Data = None, config: options.Config = None, as_json: _AsJson = False) -> None:
    """List the maps that a table can choose."""
    library = MapLibrary(_maps_folder(data, config))
    found = {name: decode_map(library.packed(name)) for name in library.names()}
    if as_json:
        rows = [{"name": n, "title": m.name, "built_in": n in built_in_names()} | _counts(m) for n, m in found.items()]
        print(json.dumps(rows))
        return
    for name, game_map in found.items():
        print(f"{name:{max(map(len, found))}}  {_summary(game_map)}")


def _maps_folder(data: Path | None, config: Path | None) -> Path:
    return data_folder.maps_folder(load(config, data=data).folder)


def _checked_encoding(name: str) -> str:
    try:
        "a".encode(name)  # Also refuses codecs such as hex, which are not for text.
    except (LookupError, ValueError):
        raise Failure(f"There is no encoding {quoted(name)}. Try one like utf-8, cp1250, cp1251 or gbk.") from None
    return codecs.lookup(name).name


def _read_all(path: Path, encoding: str | None) -> Iterator[Reading]:
    """Fails at the end, with a line for each map that was refused."""
    # Imported here, to keep it out of the server's start-up and memory.
    from rich.console import Console

    given = None if encoding is None else _checked_encoding(encoding)
    try:
        found, faults = find_maps(path), []
    except MapError as error:
        raise Failure(str(error)) from None
    for number, open_map in enumerate(found, 1):
        try:
            with Console(stderr=True).status(f"Reading map {number} of {len(found)}"):
                reading = read_source(replace(open_map(), given_encoding=given))
        except MapError as error:
            faults.append(str(error))
        else:
            yield reading
    if faults:
        raise Failure("\n".join(faults))


def _counts(game_map: GameMap) -> dict[str, int]:
    ways = {(a, b) for a, country in enumerate(game_map.countries) for b in country.neighbours}
    return {
        "countries": len(game_map.countries),
        "continents": len(game_map.continents),
        "borders": len({frozenset(way) for way in ways}),
        "one_way": sum((b, a) not in ways for a, b in ways),
    }


def _findings(reading: Reading) -> dict[str, object]:
    return {**_counts(reading.game_map), "encoding": reading.encoding, "warnings": reading.warnings}


def _summary(game_map: GameMap) -> str:
    counts = _counts(game_map)
    continents = counted(counts["continents"], "continent", "continents")
    one_way = f" ({counts['one_way']} one-way)" if counts["one_way"] else ""
    return f"{game_map.name}: {counts['countries']} countries, {continents}, {counts['borders']} borders{one_way}"


def _report(reading: Reading) -> str:
    game_map, read_as = reading.game_map, f"Its text was read as {reading.encoding}."
    if names := [country.name for country in game_map.countries if not country.name.isascii()]:
        read_as += f" If names like {', '.join(map(quoted, names[:3]))} are wrong, give another --encoding."
    return "\n".join([_summary(game_map), *(f"Warning: {warning}" for warning in reading.warnings), read_as])
