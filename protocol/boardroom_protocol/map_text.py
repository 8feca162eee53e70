"""Writes a map in our own format, leaving nothing to be drawn."""

import json

from boardroom_protocol.maps import GameMap, Line


def map_text(game_map: GameMap) -> str:
    countries = game_map.countries
    text = _keys(format=game_map.format, name=game_map.name, size=game_map.size) + _lines("divides", game_map.divides)
    for each in game_map.continents:
        text += "\n[[continent]]\n" + _keys(name=each.name, bonus=each.bonus, colour=each.colour, label=each.label)
    for c in countries:
        continent, neighbours = game_map.continents[c.continent].name, sorted(countries[n].name for n in c.neighbours)
        text += "\n[[country]]\n" + _keys(name=c.name, continent=continent, neighbours=neighbours, token=c.token)
        text += _lines("shape", c.shape)
    for route in game_map.routes:
        text += "\n[[route]]\n" + _keys(countries=[countries[n].name for n in route.countries])
        text += _lines("lines", route.lines)
    return text


def _keys(**values: object) -> str:
    return "".join(f"{key} = {json.dumps(value, ensure_ascii=False)}\n" for key, value in values.items())


def _lines(key: str, lines: tuple[Line, ...]) -> str:
    rows = "".join('    "' + " ".join(f"{x:g},{y:g}" for x, y in line) + '",\n' for line in lines)
    return f"{key} = [\n{rows}]\n"


def random_map_text(game_map: GameMap, seed: int) -> str:
    command = f"boardroom-server map generate --countries {len(game_map.countries)} --seed {seed}"
    return f"# Made by: {command}\n{map_text(game_map)}"
