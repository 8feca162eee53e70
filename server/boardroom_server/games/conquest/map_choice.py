"""From the options `map`, `countries` and `map_seed` to the map itself."""

from functools import partial
from typing import Any, NamedTuple

from msgspec.structs import replace

from boardroom_protocol.codec import encode
from boardroom_protocol.conquest import messages
from boardroom_protocol.conquest.options import RANDOM_MAP, USUAL_COUNTRIES, Options
from boardroom_protocol.refusals import Code, Refusal
from boardroom_protocol.text import quoted
from boardroom_server.games.conquest.board import unpack_board
from boardroom_server.games.conquest.options import check_size
from boardroom_server.games.interface import Setup
from boardroom_server.games.slow_files import FileNeeded
from boardroom_server.maps.library import MapLibrary

DRAWN_SEEDS = 1_000_000
"""Short enough to read out and to type."""
_OF_RANDOM_MAPS = ("countries", "map_seed")


class RandomMap(NamedTuple):
    library: MapLibrary
    countries: int
    seed: int

    @property
    def options(self) -> dict[str, Any]:
        return {"map": RANDOM_MAP, "countries": self.countries, "map_seed": self.seed}

    @property
    def command(self) -> tuple[str, ...]:
        return "boardroom_server.maps.generating", str(self.countries), str(self.seed)

    def make(self) -> bytes:
        # Imported here, to keep numpy, Pillow and shapely out of the server's start-up and memory.
        from boardroom_server.maps.generating.generator import generate

        return encode(generate(self.countries, self.seed))

    def deliver(self, data: bytes) -> None:
        self.library.generated[self.countries, self.seed] = data


def choose_map(library: MapLibrary, chosen: Options, seat_count: int, before: Setup | None) -> tuple[Options, bytes]:
    """The options as they are to be shown, and their map. A table keeps the one that it has until they change."""
    earlier = before.options if before else {}
    if chosen.map != RANDOM_MAP:
        for name in _OF_RANDOM_MAPS:
            if getattr(chosen, name) not in (None, earlier.get(name)):
                raise Refusal(Code.BAD_OPTION, messages.NEEDS_RANDOM_MAP(option=name, map=quoted(chosen.map)))
        chosen = replace(chosen, countries=None, map_seed=None)
    # This also keeps an added map called "random", at a table from before that name was taken. It has no seed.
    if before is not None and all(earlier.get(name) == getattr(chosen, name) for name in ("map", *_OF_RANDOM_MAPS)):
        return chosen, before.attachments["map"]
    if chosen.map == RANDOM_MAP:
        return _random_map(library, chosen, seat_count)
    if chosen.map not in library.names():
        known = ", ".join([*library.names(), RANDOM_MAP])
        raise Refusal(Code.BAD_OPTION, messages.UNKNOWN_MAP(option="map", given=quoted(chosen.map), known=known))
    return chosen, library.packed(chosen.map)


def country_count(library: MapLibrary, chosen: Options) -> int:
    """Without making a random map. One that the library lacks counts as the usual map."""
    if chosen.map == RANDOM_MAP:
        return chosen.countries or USUAL_COUNTRIES
    return unpack_board(library.packed(chosen.map if chosen.map in library.names() else Options().map)).size


def _random_map(library: MapLibrary, chosen: Options, seat_count: int) -> tuple[Options, bytes]:
    countries = chosen.countries or USUAL_COUNTRIES
    if chosen.map_seed is not None and (packed := library.generated.get((countries, chosen.map_seed))):
        return replace(chosen, countries=countries), packed
    check_size(chosen.in_force, countries, seat_count)
    raise FileNeeded(partial(_recipe, library, countries, chosen.map_seed))


def _recipe(library: MapLibrary, countries: int, seed: int | None, random_number: int) -> RandomMap:
    return RandomMap(library, countries, random_number % DRAWN_SEEDS if seed is None else seed)
