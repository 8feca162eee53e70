"""Keeps what Master has worked out about a game, so that all who ask share one review.

A request moves a review on by one short piece of work. So a review that nobody asks for any more has stopped.
"""

import asyncio
from collections.abc import Awaitable, Callable
from weakref import WeakValueDictionary

from cachetools import TTLCache
from msgspec.structs import replace

from boardroom_protocol import messages
from boardroom_protocol.codec import encode
from boardroom_protocol.refusals import Code, Refusal
from boardroom_protocol.terms import HOUR, MINUTE
from boardroom_server.bots.question import Notes, PastStep, Reply, Reviewing, Stretch
from boardroom_server.history import access
from boardroom_server.history.replay_index import ReplayIndex
from boardroom_server.limits import MEGABYTE
from boardroom_server.model.snapshots import held_seats, played_for
from boardroom_server.model.state import TableState
from boardroom_server.model.viewers import Viewer

# Has Master appraise a position, for a player at an address.
Review = Callable[[TableState, Reviewing, str, str], Awaitable[Reply]]

_MOST_ASKERS_KEPT, _MOST_BYTES_KEPT = 256, 4 * MEGABYTE
_BYTES_OF_AN_ENTRY = 400
# A table and its seq: a take-back can give a game another end.
_Game = tuple[str, int]


class Reviews:
    """`charge` is told the records that are read for a viewer."""

    def __init__(self, review: Review, charge: Callable[[Viewer, int], None]) -> None:
        self._review, self._charge = review, charge
        self._last_answers: TTLCache[tuple[_Game, str], object] = TTLCache(_MOST_ASKERS_KEPT, 10 * MINUTE)
        self._by_step: TTLCache[tuple[_Game, int], object] = TTLCache(_MOST_BYTES_KEPT, HOUR, getsizeof=_bytes_of)
        self._notes: TTLCache[_Game, Notes] = TTLCache(_MOST_BYTES_KEPT, HOUR, getsizeof=_bytes_of)
        self._working: WeakValueDictionary[_Game, asyncio.Lock] = WeakValueDictionary()

    def expire(self) -> None:
        self._last_answers.expire()
        self._by_step.expire()
        self._notes.expire()

    async def answer(self, viewer: Viewer, replay_index: ReplayIndex, now: TableState, step: int) -> object:
        if not access.has_review(now):
            raise Refusal(Code.NO_REVIEW, messages.NO_REVIEW())
        game, player = (now.id, now.seq), viewer.person.id
        then, _ = await replay_index.at(step)
        own, last_step = held_seats(then, player), replay_index.steps_before(now.seq + 1) - 1
        # Those who ask together take turns, and each goes on from the other's work.
        async with self._working.setdefault(game, asyncio.Lock()):
            reviewing = Reviewing(
                step,
                last_step,
                you=own[0] if len(own) == 1 else None,
                so_far=self._last_answers.get((game, player)),
                known=self._by_step.get((game, step)),
            )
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
        self._charge(viewer, replay_index.cost_of(*seqs))
        position, steps = None, []
        async for state, entry in replay_index.between(*seqs):
            if position is None:
                position = state.position
            elif entry.events:
                steps.append(PastStep(entry.intent, entry.events, played_for(state, entry) is not None))
        return Stretch(first, position, tuple(steps))


def _bytes_of(kept: object) -> int:
    return min(_MOST_BYTES_KEPT, _BYTES_OF_AN_ENTRY + len(encode(kept)))
