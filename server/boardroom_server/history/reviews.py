"""Answers the requests of a review. It keeps what Master has worked out, so that all who ask share it.

A request moves a review on by one short piece of work. So a review that nobody asks for any more has stopped.
"""

import asyncio
from collections.abc import Awaitable, Callable
from weakref import WeakValueDictionary

from cachetools import TTLCache
from msgspec.structs import replace

from boardroom_protocol import messages, requests
from boardroom_protocol.answers import Ok
from boardroom_protocol.codec import encode
from boardroom_protocol.refusals import Code, Refusal
from boardroom_protocol.terms import HOUR, MINUTE
from boardroom_server.bots.question import Notes, PastStep, Reply, Reviewing, Stretch
from boardroom_server.games.written_moves import play_written
from boardroom_server.history import access
from boardroom_server.history.queries import History
from boardroom_server.history.replay_index import ReplayIndex
from boardroom_server.history.running_games import games_without_help
from boardroom_server.limits import MEGABYTE
from boardroom_server.model.snapshots import held_seats, played_for
from boardroom_server.model.state import TableState
from boardroom_server.model.viewers import Viewer
from boardroom_server.store.index import Index

ReviewQuery = requests.GetReview | requests.TryMoves
# Has Master appraise a position, for a player at an address.
Review = Callable[[TableState, Reviewing, str, str], Awaitable[Reply]]

_MOST_ASKERS_KEPT, _MOST_BYTES_KEPT = 256, 4 * MEGABYTE
_BYTES_OF_AN_ENTRY = 400
# A table and its last step. A take-back can give a game another end, but a rematch's record changes nothing.
_Game = tuple[str, int]


class Reviews:
    def __init__(self, index: Index, history: History, review: Review) -> None:
        self._index, self._history, self._review = index, history, review
        self._last_answers: TTLCache[tuple[_Game, str], object] = TTLCache(_MOST_ASKERS_KEPT, 10 * MINUTE)
        self._by_step: TTLCache[tuple[_Game, int], object] = TTLCache(_MOST_BYTES_KEPT, HOUR, getsizeof=_bytes_of)
        self._notes: TTLCache[_Game, Notes] = TTLCache(_MOST_BYTES_KEPT, HOUR, getsizeof=_bytes_of)
        self._working: WeakValueDictionary[_Game, asyncio.Lock] = WeakValueDictionary()

    def expire(self) -> None:
        self._last_answers.expire()
        self._by_step.expire()
        self._notes.expire()

    async def answer(self, viewer: Viewer, request: ReviewQuery) -> Ok:
        replay_index, now = await self._history.look_up(viewer, request.table)
        if not access.has_review(now):
            raise Refusal(Code.NO_REVIEW, messages.NO_REVIEW())
        then, _ = await replay_index.at(request.step)
        self._history.charge(viewer, replay_index.cost_of(then.seq, then.seq))
        own, last_step = held_seats(then, viewer.person.id), replay_index.steps_before(now.seq + 1) - 1
        reviewing = Reviewing(request.step, last_step, you=own[0] if len(own) == 1 else None)
        if isinstance(request, requests.TryMoves):
            return Ok(request.id, trial=await self._try(viewer, then, reviewing, request.moves))
        if not now.is_over:
            await self._check_is_no_copy(viewer, now)
        return Ok(request.id, review=await self._move_on(viewer, replay_index, now, then, reviewing))

    async def _try(self, viewer: Viewer, then: TableState, reviewing: Reviewing, moves: str) -> object:
        """Nothing of these moves is kept."""
        *_, last = play_written(then.game, then.position, then.seats, moves, then.chance())
        async for running in games_without_help(self._index, self._history, viewer, then.game.name):
            then.game.check_gives_no_help(last.position, running.position)
        tried, reviewing = replace(then, position=last.position), replace(reviewing, is_trial=True)
        return (await self._review(tried, reviewing, viewer.person.id, viewer.address)).intent

    async def _check_is_no_copy(self, viewer: Viewer, opened: TableState) -> None:
        """Saving a running game gives up its rating, and its file has a review. Pasting its moves gives up nothing."""
        async for running in games_without_help(self._index, self._history, viewer, opened.game.name):
            if running.can_gain(viewer.person.id):
                opened.game.check_gives_no_help(opened.position, running.position)

    async def _move_on(
        self, viewer: Viewer, replay_index: ReplayIndex, now: TableState, then: TableState, reviewing: Reviewing
    ) -> object:
        step, last_step = reviewing.step, reviewing.last_step
        game, player = (now.id, last_step), viewer.person.id
        # Those who ask together take turns, and each goes on from the other's work.
        async with self._working.setdefault(game, asyncio.Lock()):
            so_far, known = self._last_answers.get((game, player)), self._by_step.get((game, step))
            reviewing = replace(reviewing, so_far=so_far, known=known)
            if now.game.reviews_whole_game:
                reviewing = replace(reviewing, position=then.position, seats=now.seats)
            if now.game.reviews_whole_game and step == last_step:
                notes = self._notes.get(game, Notes())
                stretch = await self._stretch(viewer, replay_index, notes.wanted, last_step) if notes.wanted else None
                reviewing = replace(reviewing, notes=notes.data, stretch=stretch)
            reply = await self._review(then, reviewing, player, viewer.address)
            self._last_answers[game, player] = self._by_step[game, step] = reply.intent
            if reply.notes is not None:
                self._notes[game] = reply.notes
        return reply.intent

    async def _stretch(
        self, viewer: Viewer, replay_index: ReplayIndex, wanted: tuple[int, int], last_step: int
    ) -> Stretch:
        first, last = wanted
        seqs = replay_index.seq_of(first - 1), replay_index.seq_of(min(last, last_step))
        self._history.charge(viewer, replay_index.cost_of(*seqs))
        position, steps = None, []
        async for state, entry in replay_index.between(*seqs):
            if position is None:
                position = state.position
            elif entry.events:
                steps.append(PastStep(entry.intent, entry.events, played_for(state, entry) is not None))
        return Stretch(first, position, tuple(steps))


def _bytes_of(kept: object) -> int:
    return min(_MOST_BYTES_KEPT, _BYTES_OF_AN_ENTRY + len(encode(kept)))
