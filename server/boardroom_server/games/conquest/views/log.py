"""The log's lines, from the events as a reader has seen them.

They name no card and no mission, because others may be looking at the same screen.
"""

from collections.abc import Sequence

from boardroom_protocol.conquest import events, messages
from boardroom_protocol.conquest.secrets import UNSEEN
from boardroom_protocol.conquest.views import NEUTRAL
from boardroom_protocol.lines import LogLine, Run, merged
from boardroom_protocol.words import Message, Text
from boardroom_server.games.conquest.board import Board
from boardroom_server.games.interface import Seats

_PLACING = (messages.LOG_TOOK_BACK.key, "", messages.LOG_PLACED.key)
_ATTACK = ("", messages.LOG_ATTACKED.key, messages.LOG_ATTACKED_AND_LOST.key)
_CONQUEST = ("", messages.LOG_TOOK.key, messages.LOG_TOOK_AND_LOST.key)
_CONQUEST_FROM = ("", messages.LOG_TOOK_FROM.key, messages.LOG_TOOK_FROM_AND_LOST.key)
_LOSS = ("", messages.LOG_TOOK_YOURS.key, messages.LOG_TOOK_YOURS.key)


def log_lines(seen: Sequence[events.Event], board: Board, seats: Seats, you: int | None) -> list[LogLine]:
    lines: list[LogLine] = []
    for event in seen:
        if line := _line(event, board, seats, you):
            both = merged(lines[-1], line) if lines else None
            lines[len(lines) - (both is not None) :] = [line] if both is None else both
    return lines


def _said(seat: int | None, text: Text) -> LogLine:
    return LogLine(text.key, text.args, seat)


def _at(board: Board, seat: int, country: int, message: Message, **args: int) -> LogLine:
    return LogLine(message.key, {"country": board.short_names[country], **args}, seat, country)


def _in_run(board: Board, seat: int, country: int, amount: int, keys: tuple[str, str, str], **more: str) -> LogLine:
    run = Run(f"{'place' if keys is _PLACING else 'battle'} {seat} {country}", amount, keys)
    args = {"country": board.short_names[country], "count": abs(amount), **more}
    return LogLine(run.key_for(amount), args, seat, country, keys is _LOSS, run)


def _line(event: events.Event, board: Board, seats: Seats, you: int | None) -> LogLine | None:
    match event:
        case events.Rolled(seat, _, _, target) | events.Clashed(seat, _, _, target):
            return _in_run(board, seat, target, event.attacker_lost, _ATTACK)
        case events.Conquered(seat, defender, _, target) if defender in (you, NEUTRAL):
            return _in_run(board, seat, target, 0, _LOSS if defender == you else _CONQUEST)
        case events.Conquered(seat, defender, _, target):
            return _in_run(board, seat, target, 0, _CONQUEST_FROM, name=seats[defender].name)
        case events.Placed(seat, country, count):
            return _in_run(board, seat, country, count, _PLACING)
        case events.TakenBack(seat, country, count):
            return _in_run(board, seat, country, -count, _PLACING)
        case events.Dealt(first) | events.DraftBegan(first):
            return _said(first, messages.LOG_FIRST())
        case events.RoundBegan(number):
            return _said(None, messages.LOG_ROUND(round=number))
        case events.Claimed(seat, country):
            return _at(board, seat, country, messages.LOG_CLAIMED)
        case events.CapitalNamed(seat, country):
            return _at(board, seat, country, messages.LOG_CAPITAL)
        case events.CardDrawn(seat):
            return _said(seat, messages.LOG_DREW())
        case events.Traded(seat, _, count):
            return _said(seat, messages.LOG_TRADED(count=count))
        case events.BonusPlaced(seat, country, count):
            return _at(board, seat, country, messages.LOG_BONUS, count=count)
        case events.CardsTaken(seat, _, count) if count:
            return _said(seat, messages.LOG_WON_CARDS(count=count))
        case events.RedistributionBegan(seat):
            return _said(seat, messages.LOG_REDISTRIBUTE())
        case events.Moved(seat, _, target, count) if target == UNSEEN:
            return _said(seat, messages.LOG_MOVED_TO_FOG(count=count))
        case events.Moved(seat, _, target, count):
            return _at(board, seat, target, messages.LOG_MOVED, count=count)
        case events.PutOut(seat, by):
            return _said(by, messages.LOG_PUT_YOU_OUT() if seat == you else messages.LOG_PUT_OUT(name=seats[seat].name))
        case events.Resigned(seat):
            return _said(seat, messages.LOG_RESIGNED())
        case events.EndAnswered(seat, agree):
            return _said(seat, messages.LOG_AGREED() if agree else messages.LOG_PLAYS_ON())
        case events.EndLapsed():
            return _said(None, messages.LOG_LAPSED())
        case events.Ended():
            return _said(None, messages.LOG_END())
    return None
