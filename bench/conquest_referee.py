"""A bot plays in another program's engine: python -m bench.conquest_referee "COMMAND" --seats 6 --games 400

The command is the referee. It keeps the game, under the `classic` rules with `fortify=adjacent`, and plays the other
seats. docs/conquest-bots.md has the lines that pass between the two.
"""

import json
import random
import shlex
import statistics
import subprocess
import time
from collections import Counter
from threading import Event
from typing import Annotated, Any

import msgspec
import typer
from msgspec.structs import replace

from bench.bots import Seconds, share, spread
from boardroom_protocol.codec import encode
from boardroom_protocol.conquest import Options
from boardroom_protocol.conquest.secrets import Card
from boardroom_protocol.conquest.views import Battle, Phase
from boardroom_protocol.seats import Control, Seat
from boardroom_server.bots.catalogue import BOTS
from boardroom_server.bots.question import Question
from boardroom_server.games.conquest.board import unpack_board
from boardroom_server.games.conquest.state import Player, initial
from tests.support.boards import graph_map
from tests.support.conquest import GAME
from tests.support.mixes import drawable

OPTIONS = Options(rules="classic", fortify="adjacent")
UNFINISHED = -1


def view_of(asked: dict[str, Any], packed_map: bytes, seat: int) -> dict[str, Any]:
    """The view that a table would send in that position."""
    phase, count = asked["phase"], len(asked["cards"])
    hand = tuple(Card(**card) for card in asked["hand"])
    others_to_place = asked["to_place"] * (phase == "opening")
    players = [Player(hand=(Card(0, "joker"),) * cards, to_place=others_to_place) for cards in asked["cards"]]
    players[seat] = Player(hand=hand, to_place=asked["to_place"])
    state = replace(
        initial(unpack_board(packed_map), OPTIONS, count),
        owners=tuple(asked["owners"]),
        armies=tuple(asked["armies"]),
        players=tuple(players),
        phase=Phase.PLACE if phase == "opening" else Phase(phase),
        round=asked["round"],
        turn=seat,
        battle=Battle(*asked["battle"]) if phase == "occupy" else None,
        quota=1 if phase == "opening" else None,
        places_in_turn=phase == "place",
        has_conquered=asked["conquered"],
        trades=asked["trades"],
    )
    view = GAME.view(state, (Seat(Control.BOT.value, "Bot"),) * count, seat)
    return msgspec.to_builtins(view if asked["may_trade"] else replace(view, offers=replace(view.offers, trade=())))


def play_game(
    referee: subprocess.Popen[str], level: str, seconds: float | None, start: dict[str, int]
) -> tuple[int, list[float]]:
    """The winner, and the bot's seconds in each turn."""

    def tell(message: object) -> None:
        print(json.dumps(message), file=referee.stdin, flush=True)

    def hear() -> dict[str, Any]:
        if not (line := referee.stdout.readline()):
            raise SystemExit(f"The referee stopped in the game with seed {start['seed']}.")
        return json.loads(line)

    tell(start)
    game_map, seat, whims = hear(), start["seat"], random.Random(start["seed"])
    packed_map = encode(drawable(graph_map(game_map["neighbours"], game_map["continent_of"], game_map["bonuses"])))
    thought = Counter()
    while "winner" not in (asked := hear()):
        view = view_of(asked, packed_map, seat)
        question = Question(
            GAME.name, level, seat, view, {"map": packed_map}, whims.getrandbits(32), seconds, game_id=str(start)
        )
        began = time.thread_time()
        intent = BOTS[GAME.name].choose(question, Event())
        if asked["phase"] in ("place", "attack", "occupy"):
            thought[asked["round"]] += time.thread_time() - began
        tell(msgspec.to_builtins(intent))
    return asked["winner"], list(thought.values())


def main(
    command: str,
    seats: int = 2,
    games: int = 400,
    seed: Annotated[int, typer.Option(help="The first game's. Each game takes the next, and the next seat.")] = 0,
    level: str = "master",
    seconds: Seconds = None,
) -> None:
    BOTS[GAME.name].prepare([level])
    starts = [{"seed": seed + number, "seats": seats, "seat": number % seats} for number in range(games)]
    with subprocess.Popen(shlex.split(command), stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as referee:
        winners, thought = zip(*(play_game(referee, level, seconds, start) for start in starts), strict=True)
    won = [start["seat"] for start, winner in zip(starts, winners, strict=True) if winner == start["seat"]]
    print(f"{level} at {seats} seats won {share(len(won), games)}; {winners.count(UNFINISHED)} unfinished")
    print(f"Wins by seat: {[won.count(seat) for seat in range(seats)]}")
    print(f"{spread([turn for game in thought for turn in game])}; {statistics.median(map(len, thought)):.0f} a game")


if __name__ == "__main__":
    typer.run(main)
