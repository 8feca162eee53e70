"""Whether random maps pass `map check`, and what they cost: python -m bench.random_maps

Without --countries, the seeds go through all sizes. Each map is written to a file, and read as `map check` reads it.
"""

import argparse
import statistics
import sys
import tempfile
import time
from pathlib import Path

from boardroom_protocol.conquest.options import RANGES
from boardroom_protocol.map_text import random_map_text
from boardroom_server.maps.generating.generator import generate
from boardroom_server.maps.reading import open_source, read_source
from tests.support.map_checks import assert_well_drawn


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=200)
    parser.add_argument("--first", type=int, default=0, help="the first seed")
    parser.add_argument("--countries", type=int)
    arguments, (least, most) = parser.parse_args(), RANGES["countries"]
    seeds = arguments.seeds
    seconds, faulty = [], 0
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "map.toml"
        for seed in range(arguments.first, arguments.first + seeds):
            countries = arguments.countries or least + seed * 37 % (most - least + 1)
            began = time.process_time()
            game_map = generate(countries, seed)
            seconds.append(time.process_time() - began)
            path.write_text(random_map_text(game_map, seed), encoding="utf-8")
            reading = read_source(open_source(path))
            faults = reading.warnings
            try:
                assert_well_drawn(reading.game_map)
            except AssertionError as error:
                faults.append(f"It is not drawn as its borders say. {error}")
            faulty += bool(faults)
            for fault in faults:
                print(f"{countries} countries, seed {seed}: {fault}", flush=True)
    print(f"{seeds - faulty} of {seeds} maps have no warning.")
    print(f"Processor time for one: median {statistics.median(seconds):.2f} s, longest {max(seconds):.2f} s.")
    sys.exit(bool(faulty))


if __name__ == "__main__":
    main()
