"""Between a journal's records and a saved game's steps, both ways."""

from collections.abc import AsyncIterator, Iterable

from boardroom_protocol import messages
from boardroom_protocol.answers import SeatView
from boardroom_protocol.refusals import Code, Refusal
from boardroom_protocol.seats import StandIn, Status
from boardroom_protocol.words import in_english
from boardroom_server.games.interface import SeatsSet
from boardroom_server.history.replay_index import ReplayIndex
from boardroom_server.model.entries import Change, Entry, Seen
from boardroom_server.model.snapshots import commitment, past_view, seen_events
from boardroom_server.model.state import TableState
from boardroom_server.saved.shapes import FORMAT, VERSION, Header, SavedCommitment, Step
from boardroom_server.saved.writing import Writer

# Where these change the seats, it is after their events: a bot that finished a turn hands it back.
_TIME_OUT, _SILENCE = "time_out", "silence"
_RESEAT = "reseat"


async def steps_of(replay_index: ReplayIndex, last: int) -> AsyncIterator[tuple[TableState, Step]]:
    """From the game's beginning to the record `last`, each with the state that it led to."""
    before: TableState | None = None
    async for state, entry in replay_index.between(replay_index.seq_of(0), last):
        is_copied = state.branched is not None and state.seq <= state.branched.inherited
        if (state.started or is_copied) and (entry.events or _seatings(entry)):
            yield state, _step_of(before, entry, is_inherited=state.seq <= replay_index.inherited)
        before = state


def entry_of_step(step: Step, time: float) -> Entry:
    changes: list[Change] = [SeatsSet(seats) for seats in (step.seats, step.then_seats) if seats]
    changes += [Seen(step.views, step.stage)] if step.views else []
    cause = _RESEAT if step.seats else _TIME_OUT if step.timed_out else _SILENCE
    return Entry(cause, time, step.revision, 0, step.seat, step.intent, step.draws, tuple(changes), step.events)


async def export(replay_index: ReplayIndex, now: TableState, player: str) -> bytes:
    """While other people play on, the file has only what this player has seen."""
    is_private = now.status is not Status.FINISHED and now.players != {player}
    viewers = now.seats_of(player) if is_private else None
    writer, seats, told = None, None, commitment(now)
    async for state, step in steps_of(replay_index, now.seq):
        if writer is None:
            options, files, seats = now.setup.options, now.setup.attachments, state.seats
            writer = Writer(
                Header(
                    FORMAT,
                    VERSION,
                    now.game.name,
                    options,
                    seats,
                    SavedCommitment(told.hash, told.entropy, told.seed),
                    files,
                    viewers,
                )
            )
        if viewers is None:
            writer.add(step)
        elif step.events:
            views, stage = tuple(_views(state, step, viewers)), in_english(state.game.stage(state.position))
            writer.add(Step(step.revision, state.seats if state.seats != seats else None, views=views, stage=stage))
            seats = state.seats
    assert writer is not None
    if writer.is_too_large:
        raise Refusal(Code.TOO_MANY, messages.TOO_LONG_FOR_A_FILE())
    return writer.finish()


def _views(state: TableState, step: Step, viewers: Iterable[int]) -> Iterable[SeatView]:
    return (SeatView(seat, past_view(state, seat), seen_events(state, step.events, seat)) for seat in viewers)


def _seatings(entry: Entry) -> list[SeatsSet]:
    return [change for change in entry.changes if isinstance(change, SeatsSet)]


def _step_of(before: TableState | None, entry: Entry, *, is_inherited: bool) -> Step:
    """A record lists its changes of seats apart from its events, so their order follows from its cause."""
    seatings = [change.seats for change in _seatings(entry)]
    if entry.seat is None or before is None:
        is_first = entry.cause not in (_TIME_OUT, _SILENCE)
    else:  # A move takes back a seat that was voted to a bot.
        is_first = entry.cause == _RESEAT or (
            entry.cause == "act" and before.seats[entry.seat].stand_in == StandIn.VOTE
        )
    seats = seatings.pop(0) if seatings and is_first else None
    return Step(
        revision=entry.revision,
        seats=seats,
        timed_out=entry.cause == _TIME_OUT,
        seat=entry.seat,
        intent=entry.intent,
        draws=entry.draws,
        events=entry.events,
        then_seats=seatings[-1] if seatings else None,
        inherited=is_inherited,
    )
