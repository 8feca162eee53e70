"""Bots play each other with no sockets and no journal, on all cores. They see only their seat's view."""

import logging
import math
import multiprocessing
import random
import signal
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor, as_completed
from pathlib import Path
from threading import Event
from typing import Any

import msgspec

from boardroom_protocol.refusals import Refusal
from boardroom_protocol.seats import Control, Seat
from boardroom_server.bots.catalogue import BOTS
from boardroom_server.bots.lifeline import end_with_parent
from boardroom_server.bots.question import Question
from boardroom_server.games.catalogue import games_with
from boardroom_server.games.chance import Chance
from boardroom_server.games.interface import SeatsSet

log = logging.getLogger(__name__)

_Z_95 = 1.96


class Contest(msgspec.Struct, frozen=True):
    game: str
    bots: tuple[str, ...]
    options: dict[str, Any]
    seed: int
    seconds: float | None = None
    maps: Path | None = None


class Outcome(msgspec.Struct, frozen=True):
    """`winner` is a place in the contest's `bots`, and None for a draw."""

    winner: int | None
    refused: int


def play_game(contest: Contest, number: int) -> Outcome:
    """Each game seats the bots one place further on."""
    game, count = games_with(contest.maps)[contest.game], len(contest.bots)
    sitters = [(seat + number) % count for seat in range(count)]
    seats = tuple(Seat(Control.BOT.value, f"Bot {bot + 1}", level=contest.bots[bot]) for bot in sitters)
    setup = game.configure(contest.options, count)
    chance, whims = Chance(f"{contest.seed} {number}".encode()), random.Random(f"whims {contest.seed} {number}")
    state, refused = game.initial(setup, count), 0
    facts = game.begin(state, seats, chance)
    while True:
        for fact in facts:
            if isinstance(fact, SeatsSet):
                seats = fact.seats
            else:
                state = game.evolve(state, fact)
        progress = game.progress(state, seats)
        if progress.finished:
            return Outcome(sitters[progress.winners[0]] if len(progress.winners) == 1 else None, refused)
        seat = progress.waiting_on[0]
        view, level = msgspec.to_builtins(game.view(state, seats, seat)), contest.bots[sitters[seat]]
        question = Question(game.name, level, seat, view, setup.attachments, whims.getrandbits(32), contest.seconds)
        try:
            facts = game.decide(state, seats, seat, BOTS[game.name].choose(question, Event()), chance)
        except Refusal as refusal:
            log.warning("In game %d, %s was refused, so a simple move is played: %s", number + 1, level, refusal)
            refused += 1
            facts = game.decide(state, seats, seat, game.simple_move(state, seats, seat), chance)


def play_games(contest: Contest, count: int) -> Iterator[Outcome]:
    """In the order that they end."""
    BOTS[contest.game].prepare(contest.bots)  # Once here, so that the workers do not all compile the same code.
    context = multiprocessing.get_context("spawn")
    pool = ProcessPoolExecutor(mp_context=context, initializer=_prepare_worker, initargs=(contest,))
    try:
        for game in as_completed([pool.submit(play_game, contest, number) for number in range(count)]):
            yield game.result()
    finally:
        for worker in context.active_children():  # After Ctrl+C, the games under way are of no use.
            worker.terminate()
        pool.shutdown(cancel_futures=True)


def _prepare_worker(contest: Contest) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if parent := multiprocessing.parent_process():
        end_with_parent(parent.join)
    BOTS[contest.game].prepare(contest.bots)


def interval(wins: int, games: int) -> tuple[float, float]:
    """Wilson's 95% interval, which stays sensible near 0 and 100%."""
    middle = (wins + _Z_95**2 / 2) / (games + _Z_95**2)
    reach = _Z_95 * math.sqrt(wins * (games - wins) / games + _Z_95**2 / 4) / (games + _Z_95**2)
    return max(0.0, middle - reach), min(1.0, middle + reach)
