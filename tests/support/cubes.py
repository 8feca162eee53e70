"""Positions of Cubes, and bots that play as a test tells them."""

import sys

from boardroom_protocol.cubes import intents
from boardroom_server.bots.pool import BotPool
from boardroom_server.games.cubes.game import Cubes
from tests.support.match import GameMatch

GAME = Cubes()
DRAW = (
    "d2 d4 d2 d4 c3 b1 b2 b1 a1 b4 c3 b3 d2 d3 c1 c1 d3 c2 b4 b1 c1 c4 b4 c4 a4 c2 c2 d3 a2 a2 c1 b2 "
    "b3 c4 d3 a2 d1 b2 c3 a2 d4 b4 c2 c3 d1 a4 a4 a3 b3 d2 d4 d1 b1 b2 a1 d1 b3 a1 a4 a1 c4 a3 a3 a3"
)

_WORKER = """
from boardroom_protocol.cubes.intents import Drop
from boardroom_server.bots import worker
from boardroom_server.bots.catalogue import Bot
worker.BOTS["cubes"] = Bot(lambda question, stop: {})
worker.answer_questions()
"""


def cubes_bots(expression):
    """Real workers, in which the bot is this expression of `question` and `stop`."""
    return BotPool([sys.executable, "-c", _WORKER.format(expression)], deadline=60)


def after(moves, controls="a*"):
    match = GameMatch(GAME, controls)
    for number, pile in enumerate(moves.split()):
        match.play(number % 2, intents.Drop(pile))
    return match


def offered(offers):
    """Every intent that the offers allow."""
    return [
        *map(intents.Drop, offers.drop),
        *[intents.TakeBack()] * offers.take_back,
        *[intents.Consent(True), intents.Consent(False)] * offers.consent,
        *[intents.ChangeSides()] * offers.change_sides,
        *map(intents.SetStrength, offers.set_strength),
        *[intents.Resign()] * offers.resign,
    ]
