"""Asks the bots for moves, hints, reviews and puzzles, within the thinking time that a table or a player has left."""

import logging
import secrets
from collections.abc import Callable
from functools import partial
from typing import Any

from msgspec.structs import replace

from boardroom_protocol import messages, puzzle_messages
from boardroom_protocol.chance import Chance
from boardroom_protocol.refusals import Code, Refusal
from boardroom_protocol.seats import DEFAULT_LEVEL, LEVELS
from boardroom_protocol.terms import HOUR
from boardroom_protocol.words import Message
from boardroom_server.bots.pool import BotFault, BotPool
from boardroom_server.bots.puzzle_work import PUZZLE_LEVEL, Judging, PuzzleWork
from boardroom_server.bots.question import NotReady, Question, Reply, Reviewing
from boardroom_server.limits import Limits, TokenBuckets
from boardroom_server.model.decisions.decision import Decide, Decision, play
from boardroom_server.model.entries import Weakened
from boardroom_server.model.snapshots import past_view, seen_view
from boardroom_server.model.state import TableState
from boardroom_server.tables.review_queue import ReviewQueue

log = logging.getLogger(__name__)

_MASTER = "master"
# What counts for the ratings: a Master without its time or its engine, and a bot whose move is the game's simple one.
_WEAK_MASTER, _FAILED_BOT = "advanced", "beginner"
_HURRIED_SECONDS = 0.05
# So that one player cannot multiply their time by opening tables.
_TABLES_WORTH_A_CREATOR = 2


class BotMoves:
    def __init__(self, pool: BotPool, limits: Limits) -> None:
        self._pool = pool
        self.asked = 0
        self._reviews = ReviewQueue(lambda: self.asked)
        # A puzzle's verdict takes about a millisecond, so it waits neither for the bots nor behind longer work.
        self._verdicts = ReviewQueue()
        self._by_table = TokenBuckets(limits.bot_seconds_an_hour, HOUR)
        self._by_player = TokenBuckets(limits.bot_seconds_an_hour * _TABLES_WORTH_A_CREATOR, HOUR)

    def keep_ready(self, state: TableState) -> None:
        """The workers that this table may ask, until `release`. Bots fill open seats, and stand in for the late."""
        is_timed = state.terms.clock is not None
        levels = {seat.level or DEFAULT_LEVEL for seat in state.seats if is_timed or not seat.is_attended}
        self._pool.keep_ready(state.id, state.game.name, levels | {_MASTER} if state.terms.hints else levels)

    def release(self, table: str) -> None:
        self._pool.keep_ready(table, "", ())

    def is_hurried(self, state: TableState) -> bool:
        """Where others play too, what the creator has used elsewhere must not weaken their bots."""
        is_creators_own = state.players <= {state.creator}
        return self._by_table[state.id].left <= 0 or (is_creators_own and self._by_player[state.creator].left <= 0)

    async def think(self, asked: TableState, seat: int, address: str) -> Decide:
        """`address` is that of whoever waits for it. Cancelling it stops the bot."""
        level, is_hurried = asked.seats[seat].level or DEFAULT_LEVEL, self.is_hurried(asked)
        question = _question(asked, seat, level, secrets.randbits(32), is_hurried)
        reply = await self._ask(replace(question, game_id=asked.id), asked, address, partial(self._charge, asked))
        if reply is None:
            return partial(_play_answer, asked, seat, None, level)
        is_weak = level == _MASTER and (is_hurried or reply.lacked_engine)
        return partial(_play_answer, asked, seat, reply.intent, _WEAK_MASTER if is_weak else level)

    async def advise(self, state: TableState, seat: int, address: str) -> object:
        """What Master would do, on the asker's own thinking time. The same position brings the same whims."""
        player = state.seats[seat].player or ""
        question = _question(state, seat, _MASTER, state.progress.prompt, self._by_player[player].left <= 0)
        reply = await self._ask(question, state, address, lambda used: self._by_player[player].charge(used))
        if reply is None:
            raise Refusal(Code.TABLE_FAULT, messages.HINT_FAILED())
        return reply.intent

    async def review(self, state: TableState, reviewing: Reviewing, player: str, address: str) -> Reply:
        question = Question(state.game.name, _MASTER, 0, past_view(state, None), {}, state.seq, reviewing=reviewing)
        return await self._ask_for(player, address, question, self._reviews, messages.REVIEW_FAILED)

    async def work_on_puzzles(self, game: str, work: PuzzleWork, player: str, address: str) -> object:
        question = Question(game, PUZZLE_LEVEL, 0, None, {}, 0, puzzle_work=work)
        queue = self._verdicts if isinstance(work, Judging) else self._reviews
        return (await self._ask_for(player, address, question, queue, puzzle_messages.FAILED)).intent

    async def _ask_for(
        self, player: str, address: str, question: Question, queue: ReviewQueue, failed: Message
    ) -> Reply:
        """What is no part of a running game is refused once the player's own thinking time is used up."""
        if self._by_player[player].left <= 0:
            raise Refusal(Code.TOO_MANY, messages.NO_THINKING_TIME())
        try:
            async with queue.turn(address):
                return await self._pool.ask(question, {}, address, lambda used: self._by_player[player].charge(used))
        except NotReady:
            raise Refusal(Code.UNAVAILABLE, messages.ENGINE_NOT_LOADED()) from None
        except BotFault as fault:
            log.warning("A %s %s failed: %s", question.game, "review" if question.reviewing else "puzzle", fault)
            raise Refusal(Code.TABLE_FAULT, failed()) from None

    async def _ask(
        self, question: Question, state: TableState, address: str, charge: Callable[[float], None]
    ) -> Reply | None:
        self.asked += 1
        try:
            return await self._pool.ask(question, state.digests, address, charge)
        except BotFault as fault:
            log.warning("A %s bot failed, so a simple move is played: %s", state.game.name, fault)
            return None
        finally:
            self.asked -= 1

    def _charge(self, asked: TableState, seconds: float) -> None:
        self._by_table[asked.id].charge(seconds)
        self._by_player[asked.creator].charge(seconds)


def _question(state: TableState, seat: int, level: str, seed: int, is_hurried: bool) -> Question:
    seconds = _HURRIED_SECONDS if level == _MASTER and is_hurried else None
    view, memory = seen_view(state, seat), state.game.memory(state.position, seat)
    return Question(state.game.name, level, seat, view, state.setup.attachments, seed, seconds, memory=memory)


def is_overtaken(asked: TableState, seat: int, now: TableState) -> bool:
    """Whether a bot's answer to the one is of no use in the other. What the bot cannot see is no reason."""
    if now.seats[seat] != asked.seats[seat] or now.progress.prompt != asked.progress.prompt:
        return True
    return now.position is not asked.position and seen_view(now, seat) != seen_view(asked, seat)


def _play_answer(
    asked: TableState, seat: int, answer: dict[str, Any] | None, level: str, state: TableState, chance: Chance
) -> Decision:
    """`level` is the strength that went into the answer."""
    game = state.game
    if is_overtaken(asked, seat, state):
        return Decision()
    if answer is not None:
        try:
            return _played_at(level, state, seat, play(state, chance, seat, game.intents.read(answer)))
        except Refusal as refusal:
            log.warning("A %s bot was refused, so a simple move is played: %s", game.name, refusal)
    simple = game.simple_move(state.position, state.seats, seat)
    return _played_at(_FAILED_BOT, state, seat, play(state, chance, seat, simple))


def _played_at(level: str, state: TableState, seat: int, move: Decision) -> Decision:
    sitter, levels = state.seats[seat], list[str](LEVELS)
    lowest = state.weakened.get(seat) or sitter.level or DEFAULT_LEVEL
    is_lower = sitter.player is None and levels.index(level) < levels.index(lowest)
    return move.after(Weakened(seat, level)) if is_lower else move
