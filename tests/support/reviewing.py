"""Has a finished game of Conquest reviewed without a server, through the same messages as a worker gets."""

from functools import reduce
from threading import Event

from msgspec import msgpack

from boardroom_protocol.codec import convert
from boardroom_protocol.conquest.review import Chances
from boardroom_server.bots.conquest.review.appraisal import appraise
from boardroom_server.bots.question import Notes, PastStep, Question, Reviewing, Stretch
from boardroom_server.games.interface import Setup
from boardroom_server.saved.reading import SavedGame
from tests.support.conquest import GAME


class PastGame:
    """`states` has the state after each of `steps`."""

    def __init__(self, initial, seats, steps):
        self.seats, self.steps, self.states, state = seats, steps, [], initial
        for step in steps:
            self.states.append(state := reduce(GAME.evolve, step.events, state))

    @classmethod
    def from_file(cls, data):
        saved = SavedGame(data)
        header = saved.header
        steps = [PastStep(s.intent, tuple(map(GAME.events.read, s.events))) for s in saved.steps() if s.events]
        return cls(GAME.initial(Setup(header.options, header.attachments), len(header.seats)), header.seats, steps)

    def ask(self, step, you=None, notes=None):
        """The answer, and the new notes."""
        notes, last_step, stretch = notes or Notes(), len(self.steps) - 1, None
        if step == last_step and notes.wanted:
            first, last = notes.wanted
            stretch = Stretch(first, self.states[first - 1], tuple(self.steps[first : last + 1]))
        reviewing = Reviewing(
            step, last_step, you, position=self.states[step], seats=self.seats, notes=notes.data, stretch=stretch
        )
        reviewing = msgpack.decode(msgpack.encode(reviewing), type=Reviewing)
        reply = appraise(Question(GAME.name, "master", 0, None, {}, 0), reviewing, Event())
        return convert(msgpack.decode(msgpack.encode(reply.intent)), Chances, "review"), reply.notes or notes

    def review(self, you=None):
        answer, notes = self.ask(len(self.steps) - 1, you)
        while answer.game.next_step is not None:
            answer, notes = self.ask(answer.game.next_step, you, notes)
        return answer.game


def recorded(match):
    """From now on, the match keeps its steps. Returns what makes a `PastGame` of them."""
    start, steps, play = match.state, [PastStep(None, ())], match.play

    def play_and_record(seat, intent, dice=()):
        happened = play(seat, intent, dice)
        steps.append(PastStep(intent, tuple(happened)))
        return happened

    match.play = play_and_record
    return lambda: PastGame(start, match.seats, steps)
