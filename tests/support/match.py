"""A game with no table around it."""

import secrets
from threading import Event

import msgspec
import pytest

from boardroom_protocol.chance import Chance
from boardroom_protocol.refusals import Refusal
from boardroom_protocol.seats import FLAGS, Seat
from boardroom_server.bots.catalogue import BOTS
from boardroom_server.bots.question import Question
from boardroom_server.games.interface import SeatsSet


def seats_of(controls):
    """A letter a seat: a to f are people at those screens, a capital is absent, and * is a bot."""
    return tuple(
        Seat("bot", f"Bot {n}", FLAGS[n], level="advanced")
        if letter == "*"
        else Seat("absent" if letter.isupper() else "person", f"P{n}", FLAGS[n], letter.lower())
        for n, letter in enumerate(controls)
    )


class LoadedDice(Chance):
    """Rolls the given faces first."""

    def __init__(self, seed):
        super().__init__(str(seed).encode())
        self.faces = []

    def die(self):
        return self.faces.pop(0) if self.faces else super().die()


class GameMatch:
    def __init__(self, game, controls="ab", seed=0, **options):
        self.game, self.setup = game, game.configure(options, len(controls))
        self.id, self.seats = secrets.token_hex(8), seats_of(controls)
        self.chance = LoadedDice(seed)
        self.initial = self.state = self.game.initial(self.setup, len(controls))
        self.events = []
        self._apply(self.game.begin(self.state, self.seats, self.chance))

    def play(self, seat, intent, dice=()):
        self.chance.faces = list(dice)
        return self._apply(self.game.decide(self.state, self.seats, seat, intent, self.chance))

    def refusal(self, seat, intent):
        with pytest.raises(Refusal) as refused:
            self.play(seat, intent)
        return refused.value

    def reseat(self, controls):
        self.seats = seats_of(controls)
        return self._apply(self.game.proceed(self.state, self.seats, self.chance, timed_out=False))

    def time_out(self):
        return self._apply(self.game.proceed(self.state, self.seats, self.chance, timed_out=True))

    @property
    def progress(self):
        return self.game.progress(self.state, self.seats)

    def view(self, seat):
        return self.game.view(self.state, self.seats, seat)

    def bot_intent(self, seat, seed=0, level="advanced"):
        view = msgspec.to_builtins(self.view(seat))
        return BOTS[self.game.name].choose(
            Question(self.game.name, level, seat, view, self.setup.attachments, seed, game_id=self.id), Event()
        )

    def _apply(self, facts):
        happened = []
        for fact in facts:
            if isinstance(fact, SeatsSet):
                self.seats = fact.seats
            else:
                self.state = self.game.evolve(self.state, fact)
                happened.append(fact)
        self.events += happened
        return happened
