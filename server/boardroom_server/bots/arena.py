"""Bots play each other with no sockets and no journal, on all cores. They see only their seat's view."""

import logging
import math
import multiprocessing
import random
import secrets
import signal
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from functools import cache, reduce
from pathlib import Path
from threading import Event
from typing import Any

import msgspec

from boardroom_botkit.runner import SECONDS_A_MOVE, BotFault, BotFile
from boardroom_protocol.base import Tagged
from boardroom_protocol.chance import Chance, seed_hash
from boardroom_protocol.refusals import Refusal
from boardroom_protocol.seats import FLAGS, LEVELS, Control, Seat
from boardroom_protocol.text import plain
from boardroom_protocol.words import in_english
from boardroom_server.bots.catalogue import BOTS
from boardroom_server.bots.parent_watch import end_with_parent
from boardroom_server.bots.question import Question
from boardroom_server.games.catalogue import games_with
from boardroom_server.games.interface import SeatsSet
from boardroom_server.games.slow_files import configure_now
from boardroom_server.saved.shapes import FORMAT, VERSION, Header, SavedCommitment, Step
from boardroom_server.saved.writing import Writer

log = logging.getLogger(__name__)

_Z_95 = 1.96
# A busy machine must not make an outside bot late.
_SECONDS_OF_LEEWAY = 1.0


class MatchPlan(msgspec.Struct, frozen=True):
    """Each of `bots` is a level, or the path of a bot's file. With `strict`, the first fault raises `StrictFault`."""

    game: str
    bots: tuple[str, ...]
    options: dict[str, Any]
    seed: int
    seconds: float | None = None
    maps: Path | None = None
    strict: bool = False
    saves: bool = False

    @property
    def levels(self) -> list[str]:
        return [bot for bot in self.bots if bot in LEVELS]


class StrictFault(Exception):
    pass


class Outcome(msgspec.Struct, frozen=True):
    """`winners` are places in the contest's `bots`: a team has several, a draw none. `faults` had no intent."""

    winners: tuple[int, ...]
    refused: int
    faults: int = 0
    file: bytes | None = None


def play_game(
    contest: MatchPlan,
    number: int,
    guests: Mapping[str, Callable[[Question], Tagged]] | None = None,
    watch: Callable[[Any], None] = lambda state: None,
) -> Outcome:
    """Each game seats the bots one place further on. Their teams go with them.

    `guests` answer for the bots of those names, and `watch` is shown every state.
    """
    guests = guests or {}
    game, count = games_with(contest.maps)[contest.game], len(contest.bots)
    sitters = [(seat + number) % count for seat in range(count)]
    levels = [name if name in LEVELS else None for name in contest.bots]
    names = [f"{Path(name).stem.capitalize()[:30]} {bot + 1}" for bot, name in enumerate(contest.bots)]
    seats = tuple(Seat(Control.BOT.value, names[bot], FLAGS[bot], level=levels[bot]) for bot in sitters)
    paths = {bot: name for bot, name in enumerate(contest.bots) if name not in (*LEVELS, *guests)}
    files = {bot: _file(path, bot, contest.seconds) for bot, path in paths.items()}
    for file in files.values():
        file.breakdowns = 0
    random_number = random.Random(f"map {contest.seed} {number}").getrandbits(64)
    setup = configure_now(game, game.reseated(contest.options, sitters), count, random_number)
    seed = f"{contest.seed} {number}".encode()
    chance, whims = Chance(seed), random.Random(f"whims {contest.seed} {number}")
    state, refused, faults = game.initial(setup, count), 0, 0
    game_id = secrets.token_hex(8)
    told = SavedCommitment(seed_hash(seed), (), seed.hex())
    header = Header(FORMAT, VERSION, game.name, setup.options, seats, told, setup.attachments)
    writer = Writer(header) if contest.saves else None
    facts, seat, intent = game.begin(state, seats, chance), None, None
    while True:
        events = tuple(fact for fact in facts if not isinstance(fact, SeatsSet))
        new_seats = next((fact.seats for fact in facts if isinstance(fact, SeatsSet)), None)
        if writer is not None:
            writer.add(Step(game.revision, None, False, seat, intent, tuple(chance.draws), events, new_seats))
        chance.draws.clear()
        state, seats = reduce(game.evolve, events, state), new_seats or seats
        watch(state)
        progress = game.progress(state, seats)
        if progress.finished:
            winners = () if progress.draw else tuple(sorted(sitters[seat] for seat in progress.winners))
            return Outcome(winners, refused, faults, writer.finish() if writer else None)
        seat = progress.waiting_on[0]
        view, level = msgspec.to_builtins(game.view(state, seats, seat)), contest.bots[sitters[seat]]
        question = Question(
            game.name,
            level,
            seat,
            view,
            setup.attachments,
            whims.getrandbits(32),
            contest.seconds,
            game_id=game_id,
            memory=game.memory(state, seat),
        )
        try:
            intent = guests[level](question) if level in guests else _choose(question, files.get(sitters[seat]))
            intent = intent or game.simple_move(state, seats, seat)
            with _showing(msgspec.to_builtins(intent)):
                facts = game.decide(state, seats, seat, intent, chance)
        except (Refusal, BotFault) as fault:
            _report(
                contest,
                number,
                f"{in_english(game.stage(state))}, seat {seat}",
                level,
                fault,
                is_first=not refused + faults,
            )
            refused, faults = refused + isinstance(fault, Refusal), faults + isinstance(fault, BotFault)
            intent = game.simple_move(state, seats, seat)
            facts = game.decide(state, seats, seat, intent, chance)


@cache
def _file(path: str, place: int, seconds: float | None) -> BotFile:
    """One process for each `place` in the contest, which lasts from game to game."""
    return BotFile(Path(path), SECONDS_A_MOVE if seconds is None else seconds + _SECONDS_OF_LEEWAY)


def _choose(question: Question, file: BotFile | None) -> Tagged | None:
    """None for a file that has been given up."""
    if file is None:
        return BOTS[question.game].choose(question, Event())
    if file.is_given_up:
        return None
    answer = file.choose(question.game, question.view, question.attachments, question.seed)
    with _showing(answer):
        intent: Tagged = games_with(None)[question.game].intents.read(answer)
    return intent


@contextmanager
def _showing(intent: object) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        raise Refusal(refusal.code, f"{refusal} It was {plain(repr(intent))[:200]}.") from None


def _report(contest: MatchPlan, number: int, when: str, bot: str, fault: Refusal | BotFault, *, is_first: bool) -> None:
    outcome, traceback = ("failed", fault.traceback) if isinstance(fault, BotFault) else ("was refused", "")
    line = f"Seed {contest.seed}, game {number + 1}, {when}: {bot} {outcome}. {fault}"
    if contest.strict:
        raise StrictFault(f"{traceback}{line}")
    if is_first:  # A bot that fails once usually fails on every move.
        log.warning("%s A simple move is played.", line.rstrip(".") + ".")


def play_games(contest: MatchPlan, count: int) -> Iterator[Outcome]:
    """In their order, so that the first fault is the same one on any machine."""
    BOTS[contest.game].prepare(contest.levels)  # Once here, so that the workers do not all compile the same code.
    context = multiprocessing.get_context("spawn")
    pool = ProcessPoolExecutor(mp_context=context, initializer=_prepare_worker, initargs=(contest,))
    try:
        for game in [pool.submit(play_game, contest, number) for number in range(count)]:
            yield game.result()
    finally:
        for worker in context.active_children():  # After Ctrl+C, the games under way are of no use.
            worker.terminate()
        pool.shutdown(cancel_futures=True)


def _prepare_worker(contest: MatchPlan) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if parent := multiprocessing.parent_process():
        end_with_parent(parent.join)
    BOTS[contest.game].prepare(contest.levels)


def interval(wins: int, games: int) -> tuple[float, float]:
    """Wilson's 95% interval, which stays sensible near 0 and 100%."""
    middle = (wins + _Z_95**2 / 2) / (games + _Z_95**2)
    reach = _Z_95 * math.sqrt(wins * (games - wins) / games + _Z_95**2 / 4) / (games + _Z_95**2)
    return max(0.0, middle - reach), min(1.0, middle + reach)
