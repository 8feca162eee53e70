"""Whether a continent decides games: python -m bench.map_balance MAP SEATS GAMES

MAP is a built-in map, or random:COUNTRIES:SEED.

Equal bots play. For each continent, this prints how often the seat that was dealt most of it went on to win.
"""

import sys
from collections import Counter

from boardroom_protocol.conquest.events import Dealt
from boardroom_protocol.maps import decode_map
from boardroom_server.bots.arena import interval
from boardroom_server.games.conquest.game import Conquest
from boardroom_server.games.slow_files import configure_now
from boardroom_server.maps.library import MapLibrary
from tests.support.map_checks import bots_finish_a_game


def main() -> None:
    name, seats, games = sys.argv[1], int(sys.argv[2]), int(sys.argv[3])
    library, leads, wins = MapLibrary(), Counter(), Counter()
    name, *numbers = name.split(":")
    wanted = {"map": name} | dict(zip(("countries", "map_seed"), map(int, numbers), strict=False))
    setup = configure_now(Conquest(library), wanted, seats, random_number=0)
    game_map, options = (
        decode_map(setup.attachments["map"]),
        {key: setup.options[key] for key in ("countries", "map_seed")},
    )
    for seed in range(games):
        match = bots_finish_a_game(library, name, seats, seed, **options)
        owners = next(event.owners for event in match.events if isinstance(event, Dealt))
        for number, continent in enumerate(game_map.continents):
            held = Counter(owner for owner, c in zip(owners, game_map.countries, strict=True) if c.continent == number)
            leaders = [seat for seat, count in held.items() if count == max(held.values())]
            if len(leaders) == 1:
                leads[continent.name] += 1
                wins[continent.name] += leaders[0] in match.progress.winners
    for continent, count in leads.items():
        low, high = interval(wins[continent], count)
        print(f"{continent:16}{wins[continent] / count:5.0%} of {count} games (95%: {low:.0%} to {high:.0%})")


if __name__ == "__main__":
    main()
