"""The bots' games that the review is measured on. Each is played once, and then read from its file."""

import json
import random
from contextlib import suppress
from pathlib import Path
from threading import Event

from msgspec.structs import replace

from boardroom_protocol.codec import convert
from boardroom_protocol.conquest import GAME, intents
from boardroom_protocol.conquest.views import View
from boardroom_server.bots.arena import MatchPlan, play_game
from boardroom_server.bots.catalogue import BOTS
from boardroom_server.games.conquest.board import unpack_board
from tests.support.reviewing import PastGame

HURRIED_SECONDS = 0.05
BLUNDERS = ("hopeless attack", "retreat", "wasted armies")
_HOPELESS = 0.15
# A blunder is gross if it throws away the use of so many armies, and of a quarter of the seat's.
_LEAST_AT_STAKE = 12
_LAST_ROUND_TO_PLANT = 12


def mixed_game(folder: Path, seed: int, number: int) -> PastGame:
    """Two to eight seats of all levels, on the built-in maps, under all kinds of rules."""
    luck = random.Random(f"review {seed} {number}")
    count = luck.choice([2, 3, 3, 4, 4, 4, 4, 5, 6, 8])
    bots = tuple(luck.choices(["beginner", "advanced", "master"], [1, 5, 3], k=count))
    options = {
        "rules": luck.choice(["classic", "ksirk"]),
        "map": luck.choice(["world", "world", "world", "europe", "spice-islands"]),
        "fog": luck.random() < 0.15,
        "goal": luck.choices(["world", "missions", "capitals", "share"], [7, 1, 1, 1])[0],
        "round_limit": luck.choice([None, None, None, None, 15, 8]),
    }
    if count in (4, 6, 8) and options["goal"] != "missions" and luck.random() < 0.25:
        options["teams"] = [1, 2] * (count // 2)
    if not (file := folder / f"mixed-{seed}-{number}.boardroom").exists():
        plan = MatchPlan(GAME, bots, options, seed, HURRIED_SECONDS, saves=True)
        file.write_bytes(play_game(plan, number).file)
    return PastGame.from_file(file.read_bytes())


def planted_game(folder: Path, seed: int, number: int) -> tuple[PastGame, dict] | None:
    """Four seats on the world, of which one blunders once. Nothing if it found no occasion."""
    file = folder / f"planted-{seed}-{number}.boardroom"
    if not file.with_suffix(".json").exists():
        level, rules = ("advanced", "master")[number % 2], ("classic", "ksirk")[number // 2 % 2]
        blunderer = _Blunderer(level, BLUNDERS[number % len(BLUNDERS)])
        bots = ("blunderer", "advanced", "advanced", "master")
        plan = MatchPlan(GAME, bots, {"rules": rules}, seed, HURRIED_SECONDS, saves=True)
        with suppress(_NoOccasion):
            file.write_bytes(play_game(plan, number, {"blunderer": blunderer.choose}, blunderer.count_step).file)
        file.with_suffix(".json").write_text(json.dumps(blunderer.planted))
    planted = json.loads(file.with_suffix(".json").read_text())
    return planted and (PastGame.from_file(file.read_bytes()), planted)


class _NoOccasion(Exception):
    pass


class _Blunderer:
    """What counts as gross goes by armies alone, so that Master's evaluation has no say in it."""

    def __init__(self, level: str, blunder: str) -> None:
        self._level, self._blunder, self._steps = level, blunder, 0
        self.planted: dict | None = None

    def count_step(self, state: object) -> None:
        self._steps += 1

    def choose(self, question):
        view, board = convert(question.view, View, "view"), unpack_board(question.attachments["map"])
        own = view.players[question.seat].armies
        is_open = view.round >= 3 and 0.22 <= own / sum(view.armies) <= 0.45
        if self.planted is None and view.round > _LAST_ROUND_TO_PLANT:
            raise _NoOccasion
        if self.planted is None and is_open and (intent := self._gross(view, board, own)):
            self.planted = {"seat": question.seat, "step": self._steps, "blunder": self._blunder}
            return intent
        return BOTS[GAME].choose(replace(question, level=self._level), Event())

    def _gross(self, view, board, own):
        def threat(country):
            return max((view.armies[n] for n in board.neighbours[country] if view.owners[n] != view.seat), default=0)

        offers, at_stake = view.offers, max(_LEAST_AT_STAKE, own / 4)
        if self._blunder == "hopeless attack":
            for offer in offers.attack:
                if offer.odds < _HOPELESS and view.armies[offer.source] - 1 >= at_stake:
                    return intents.Blitz(offer.source, offer.target)
        elif self._blunder == "retreat":
            for offer in offers.move if offers.attack else ():
                inland = [country for country in offer.targets if not threat(country)]
                if inland and offer.most >= at_stake and threat(offer.source) >= 5:
                    return intents.Move(offer.source, inland[0], offer.most)
        elif offers.place and offers.place.most >= at_stake:
            for country in offers.place.countries:
                if not any(map(threat, (country, *board.neighbours[country]))):
                    return intents.Place(country, offers.place.most)
        return None
