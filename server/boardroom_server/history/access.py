"""What of a table's past a player may see and do."""

from boardroom_protocol import messages
from boardroom_protocol.past import Replay
from boardroom_protocol.refusals import Code, Refusal
from boardroom_protocol.seats import Status
from boardroom_server.history.replay_index import ReplayIndex
from boardroom_server.model.decisions import guests
from boardroom_server.model.state import TableState

_MOST_MARKS = 1000


def is_open_book(now: TableState) -> bool:
    """Whether it has no secrets left: it is over, or comes from a file that holds them all."""
    return now.status is Status.FINISHED or (now.archived is not None and now.archived.viewers is None)


def has_review(now: TableState) -> bool:
    return now.game.has_review and is_open_book(now) and (now.is_over or not now.game.reviews_whole_game)


def check_may_look_back(now: TableState, player: str) -> None:
    if now.archived is None and (refusal := guests.refusal_to_join(now, player)):
        raise refusal


def viewers(now: TableState, player: str) -> tuple[int | None, ...]:
    if is_open_book(now):
        return (*range(len(now.seats)), None)
    return now.archived.viewers or () if now.archived else now.seats_of(player) or (None,)


def check_viewer(now: TableState, player: str, seat: int | None, *, is_open: bool) -> None:
    if is_open and now.status is not Status.FINISHED:
        raise Refusal(Code.WRONG_PHASE, messages.SECRETS_NOT_OPEN())
    if seat not in viewers(now, player) and (seat is not None or now.archived):
        raise Refusal(Code.NOT_YOUR_SEAT, messages.NOT_YOUR_VIEW())


def playable_steps(replay_index: ReplayIndex, now: TableState) -> int:
    if not is_open_book(now):
        return 0
    before_the_end = len(replay_index.seqs) - (now.status is Status.FINISHED)
    return (
        min(before_the_end, replay_index.steps_before(now.archived.legal_until + 1)) if now.archived else before_the_end
    )


def check_play_on(replay_index: ReplayIndex, now: TableState, step: int) -> None:
    replay_index.seq_of(step)
    if not is_open_book(now):
        raise Refusal(Code.WRONG_PHASE, messages.ONLY_REPLAY())
    if now.archived is not None and replay_index.seq_of(step) > now.archived.legal_until:
        raise Refusal(Code.WRONG_PHASE, messages.OLDER_RULES())


def check_export(now: TableState, player: str) -> None:
    if now.archived is not None:
        raise Refusal(Code.WRONG_PHASE, messages.OPENED_FROM_FILE())
    if not now.started:
        raise Refusal(Code.NOT_STARTED, messages.NOT_STARTED())
    if not now.may_export(player):
        raise Refusal(Code.NOT_YOUR_SEAT, messages.SAVE_IS_FOR_PLAYERS())


def outline(replay_index: ReplayIndex, now: TableState, player: str, seq: int | None) -> Replay:
    steps, is_finished = len(replay_index.seqs), now.status is Status.FINISHED
    if not steps:
        raise Refusal(Code.NOT_STARTED, messages.NOT_STARTED())
    try:
        check_export(now, player)
    except Refusal:
        may_export = False
    else:
        may_export = True
    return Replay(
        game=now.game.name,
        steps=steps,
        step=steps - 1 if seq is None else max(0, replay_index.steps_before(seq + 1) - 1),
        marks=tuple(replay_index.marks[:_MOST_MARKS]),
        viewers=viewers(now, player),
        you=tuple(number for number, seat in enumerate(now.seats) if seat.player == player),
        finished=is_finished,
        playable=playable_steps(replay_index, now),
        may_export=may_export,
        has_review=has_review(now),
        summary=replay_index.tally.summary() if replay_index.tally and is_finished else None,
    )
