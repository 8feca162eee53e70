"""Answers `get_review`. Importing this loads neither numba nor numpy."""

from threading import Event

from msgspec import msgpack

from boardroom_protocol.codec import convert
from boardroom_protocol.conquest.review import Chances
from boardroom_server.bots.conquest.engine import COMPILER
from boardroom_server.bots.conquest.review.ledger import Ledger
from boardroom_server.bots.conquest.review.telling import told
from boardroom_server.bots.question import Notes, NotReady, Question, Reply, Reviewing
from boardroom_server.games.conquest.state import State


def appraise(question: Question, reviewing: Reviewing, stop: Event) -> Reply:
    """A request for the last step also moves the review of the whole game on."""
    seats, last_step, notes = reviewing.seats, reviewing.last_step, None
    if reviewing.step < last_step and reviewing.known is not None:
        return Reply(convert(reviewing.known, Chances, "review"))
    if not COMPILER.is_ready_soon():
        raise NotReady("Master's engine is still loading. The first time, that takes a minute.")
    from boardroom_server.bots.conquest.review import chances, passes

    now = passes.rounded(chances.chances_in(convert(reviewing.position, State, "position"), seats))
    if reviewing.step < last_step:
        return Reply(Chances(now))
    ledger = msgpack.decode(reviewing.notes, type=Ledger) if reviewing.notes else None
    if reviewing.stretch is not None:
        ledger = passes.work_on(ledger, reviewing.stretch, seats, last_step, stop)
        notes = Notes(msgpack.encode(ledger), passes.wanted_by(ledger, last_step))
    assert ledger is not None
    is_done = passes.wanted_by(ledger, last_step) is None
    return Reply(Chances(now, told(ledger, seats, last_step, reviewing.you, is_done=is_done)), notes=notes)
