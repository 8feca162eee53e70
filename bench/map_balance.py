"""Whether a continent of a built-in map decides games: python -m bench.map_balance MAP SEATS GAMES

Equal bots play. For each continent, this prints how often the seat that was dealt most of it went on to win.
"""

import sys
from collections import Counter

from boardroom_protocol.conquest.events import Dealt
from boardroom_protocol.maps import decode_map
from boardroom_server.bots.arena import interval
from boardroom_server.maps.library import MapLibrary
from tests.support.map_checks import bots_finish_a_game


def main() -> None:
    name, seats, games = sys.argv[1], int(sys.argv[2]), int(sys.argv[3])
    library, leads, wins = MapLibrary(), Counter(), Counter()
    game_map = decode_map(library.packed(name))
    for seed in range(games):
        match = bots_finish_a_game(library, name, seats, seed)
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
