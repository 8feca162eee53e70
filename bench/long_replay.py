"""How fast a long game opens and can be jumped about in: python -m bench.long_replay

Six bots play Conquest on Europe with one die a move and one conquest a turn.
It is opened as a file in a real window, at a quarter, half and all of its length.
A jump is timed from the click on the slider until the frame with that position has been drawn.
"""

import argparse
import os
import random
import statistics
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path

from boardroom_protocol.conquest.intents import Attack, Blitz, EndTurn
from boardroom_server.bots.catalogue import BOTS, Bot

os.environ.setdefault("SDL_VIDEODRIVER", "dummy")

import pygame

from boardroom_server.bots.arena import MatchPlan, play_game
from tests.support.engines import fill_caches
from tests.support.saved import lines_of, packed
from tests.support.window_driver import WindowDriver, open_window

JUMP_TARGET = 0.2
_SLOW_ROUNDS = 220
_OPTIONS = {"rules": "classic", "map": "europe", "cards": "fixed"}


def slowly(question, stop, choose=BOTS["conquest"].choose):
    match intent := choose(question, stop):
        case Blitz() | Attack() if question.view.get("card_earned") and question.view["round"] < _SLOW_ROUNDS:
            return EndTurn()
        case Blitz(source, target):
            return Attack(source, target, 1)
    return intent


def long_game(events):
    BOTS["conquest"] = Bot(slowly)
    for seed in range(5):
        lines = lines_of(play_game(MatchPlan("conquest", ("beginner",) * 6, _OPTIONS, seed, saves=True), 0).file)
        if sum(len(step["events"]) for step in lines[1:]) >= events:
            del lines[0]["chance"]["seed"]
            return lines
    sys.exit("No game was that long.")


def first_part(lines, events):
    count = 0
    for number, step in enumerate(lines[1:], start=2):
        if (count := count + len(step["events"])) >= events:
            return packed(lines[:number]), count
    raise ValueError(events)


def measure(driver, path, jumps):
    began = time.perf_counter()
    driver.post(pygame.DROPFILE, file=str(path))
    playback, bar, replay_view = driver.wait_for(
        lambda: driver.app.navigation.replaying and driver.app.navigation.replaying.parts, 600
    )
    driver.wait_for(lambda: "Close the replay" in driver.labels)
    loading, times, luck, track = time.perf_counter() - began, [], random.Random(1), bar.slider.track
    for _ in range(jumps):
        driver.move(at := (track.left + luck.random() * track.width, track.centery))
        began = time.perf_counter()
        driver.button(at, pygame.BUTTON_LEFT, down=True)
        driver.button(at, pygame.BUTTON_LEFT, down=False)
        while not playback.is_settled or replay_view.board.land.update():
            time.sleep(1 / 240)
            driver.step()
        times.append(time.perf_counter() - began)
    return loading, times


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--events", type=int, default=20_000)
    parser.add_argument("--jumps", type=int, default=200)
    arguments = parser.parse_args()
    fill_caches()
    lines = long_game(arguments.events)
    with tempfile.TemporaryDirectory(prefix="boardroom-") as name:
        folder = Path(name)
        with closing(WindowDriver(open_window(folder / "home", name="Ada"))) as driver:
            print("events     KiB  opening s  µs an event  jump: median ms  worst ms")
            # The first also starts the server, so it is not shown.
            for number, share in enumerate((0.01, 0.25, 0.5, 1)):
                data, events = first_part(lines, arguments.events * share)
                (path := folder / f"{number}.boardroom").write_bytes(data)
                loading, times = measure(driver, path, arguments.jumps if number else 1)
                jumps = f"{statistics.median(times) * 1000:16.0f}{max(times) * 1000:10.0f}"
                if number:
                    print(f"{events:6}{len(data) / 1024:8.0f}{loading:11.2f}{loading / events * 1e6:13.0f} {jumps}")
    if max(times) > JUMP_TARGET:
        sys.exit(f"The target for a jump is {JUMP_TARGET * 1000:.0f} ms.")


if __name__ == "__main__":
    main()
