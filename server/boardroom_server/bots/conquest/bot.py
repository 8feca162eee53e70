"""The three levels as players: from a seat's view to an intent. Importing this loads neither numba nor numpy."""

import random
from collections.abc import Collection
from threading import Event

from boardroom_protocol.codec import convert
from boardroom_protocol.conquest import intents
from boardroom_protocol.conquest.intents import Intent
from boardroom_protocol.conquest.views import View
from boardroom_server.bots.conquest import advanced, beginner, drafting
from boardroom_server.bots.conquest.aims import Aims
from boardroom_server.bots.conquest.engine import COMPILER
from boardroom_server.bots.conquest.seen_board import board_in_play, closed_countries
from boardroom_server.bots.question import Question
from boardroom_server.games.conquest.placement.position import Position
from boardroom_server.games.conquest.placement.strategy import choose_capital, choose_claim

_PATIENT_ROUNDS, _ROUNDS_OF_SAVING, _SHARE_OF_SAVING, _WINNING_SHARE = 30, 5, 0.3, 0.7
# On a larger map there is time for too few deals to tell claims apart.
_LARGEST_PLANNED_DRAFT = 100


def choose(question: Question, stop: Event) -> Intent:
    """Until its engine is loaded, Master plays as Advanced."""
    view = convert(question.view, View, "view")
    if question.level == "master":
        COMPILER.start()
    if intent := _routine(question, view):
        return intent
    if question.level == "master" and COMPILER.is_ready:
        from boardroom_server.bots.conquest.compiled import master

        return master.claim(question, view) if view.offers.claim else master.choose(question, view, stop)
    if view.offers.claim:
        return _claim(question, view)
    play = beginner.choose if question.level == "beginner" else advanced.choose
    return play(_position(question, view), view, random.Random(question.seed))


def lacks_engine(question: Question) -> bool:
    if question.level != "master" or COMPILER.is_ready:
        return False
    view = convert(question.view, View, "view")
    return not (_routine(question, view) or COMPILER.is_ready_soon())


def prepare(levels: Collection[str]) -> None:
    if "master" in levels:
        COMPILER.require()


def _routine(question: Question, view: View) -> Intent | None:
    """What takes no plan."""
    offers = view.offers
    if offers.claim:
        is_planned = question.level == "master" and not view.rules.fog and len(view.owners) <= _LARGEST_PLANNED_DRAFT
        return None if is_planned else _claim(question, view)
    if offers.capital:
        return intents.NameCapital(choose_capital(_position(question, view)))
    if offers.must_trade:
        return intents.Trade(offers.trade[0].cards)
    if offers.defend:
        return intents.Defend(offers.defend.most)
    if offers.next_player:
        return intents.NextPlayer()
    if offers.vote and not (offers.place or offers.end_turn):
        return intents.Vote("go_on")
    if view.mates and not (position := _position(question, view)).front:
        return advanced.choose(position, view, random.Random(question.seed))  # It hands its armies to a mate.
    return intents.EndTurn() if offers.end_turn and _is_saving_up(question, view) else None


def _claim(question: Question, view: View) -> Intent:
    position, free = _position(question, view), view.offers.claim
    if question.level == "beginner":
        return intents.Claim(choose_claim(position.board, position.own, free))
    return intents.Claim(drafting.claim(position, free))


def _is_saving_up(question: Question, view: View) -> bool:
    """Without dice, two equals can trade one country for ever. So late in a game, a bot now and then sits out."""
    if view.rules.has_dice or view.round < _PATIENT_ROUNDS or view.round == view.rules.round_limit:
        return False
    if random.Random(f"{question.seat} {view.round // _ROUNDS_OF_SAVING}").random() >= _SHARE_OF_SAVING:
        return False
    position = _position(question, view)
    return position.share_of_armies < _WINNING_SHARE and not Aims(position, view).best(only_hunts=True)


def _position(question: Question, view: View) -> Position:
    board, task = (
        board_in_play(question.attachments["map"], closed_countries(view)),
        view.players[question.seat].mission,
    )
    capitals = (player.capital for player in view.players)
    return Position(
        board, view.owners, view.armies, question.seat, task.mission if task else None, capitals, view.mates
    )
