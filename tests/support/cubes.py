"""Positions of Cubes, and bots that play as a test tells them."""

import sys

from boardroom_protocol.cubes import intents
from boardroom_server.bots.pool import BotPool
from boardroom_server.games.cubes.game import Cubes
from tests.support.match import GameMatch

GAME = Cubes()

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
