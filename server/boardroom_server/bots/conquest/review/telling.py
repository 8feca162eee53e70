"""From a ledger to the review that one asker gets."""

from msgspec.structs import replace

from boardroom_protocol.conquest import review_messages as messages
from boardroom_protocol.conquest.review import SeatReview, WholeReview
from boardroom_protocol.words import Text
from boardroom_server.bots.conquest.review.addressing import addressed
from boardroom_server.bots.conquest.review.ledger import Ledger
from boardroom_server.games.interface import Seats

_SHARE_OF_THE_FIRST_PASS = 0.6
# In points of a hundred.
_NOTABLE_DICE, _WORTH_PLAYING_ON = 10, 10


def told(ledger: Ledger, seats: Seats, last_step: int, you: int | None, *, is_done: bool) -> WholeReview:
    if not is_done:
        glanced = (ledger.next_step - 1) / last_step
        looked = ledger.looks / max(1, len(ledger.suspects))
        progress = _SHARE_OF_THE_FIRST_PASS * glanced + (1 - _SHARE_OF_THE_FIRST_PASS) * looked
        return WholeReview(round(progress, 3), tuple(ledger.points), next_step=last_step)
    by_seat = [_of_seat(ledger, seat, sitter.name) for seat, sitter in enumerate(seats)]
    if you is not None:
        mistakes = tuple(replace(each, text=addressed(each.text)) for each in by_seat[you].mistakes)
        by_seat[you] = replace(by_seat[you], text=addressed(by_seat[you].text), mistakes=mistakes)
    summary = (max(by_seat, key=lambda each: each.end) if you is None else by_seat[you]).text
    sampled = (
        messages.SAMPLED(percent=max(1, 100 * ledger.judged // ledger.seen)) if ledger.judged < ledger.seen else None
    )
    return WholeReview(1.0, tuple(ledger.points), None, tuple(by_seat), summary, sampled)


def _of_seat(ledger: Ledger, seat: int, name: str) -> SeatReview:
    start, dice, own, end = (
        round(100 * each[seat]) for each in (ledger.start, ledger.dice, ledger.own, ledger.chances)
    )
    others = end - start - dice - own
    given_up = round(100 * ledger.given_up.get(seat, 0))
    is_early = given_up >= _WORTH_PLAYING_ON
    text = messages.RESIGNED(name=name, percent=given_up) if is_early else _summed_up(name, start, dice, own, others)
    return SeatReview(start / 100, dice / 100, own / 100, others / 100, end / 100, text, tuple(ledger.mistakes[seat]))


def _summed_up(name: str, start: int, dice: int, own: int, others: int) -> Text:
    """It names the part that did the most for the result."""
    end = start + dice + own + others
    if 0 < end < 100:
        return messages.DREW(name=name, percent=start)
    if end == start:
        return messages.AS_DEALT(name=name, percent=start)
    way = 1 if end else -1
    most = max(way * own, way * dice, way * others)
    if most == way * own and way * dice <= -_NOTABLE_DICE:
        return (messages.WON_DESPITE_DICE if end else messages.LOST_DESPITE_DICE)(name=name, count=abs(dice))
    if most == way * own:
        return (messages.WON_BY_CHOICES if end else messages.LOST_BY_CHOICES)(name=name, count=most)
    if most == way * dice:
        return (messages.WON_BY_DICE if end else messages.LOST_BY_DICE)(name=name, count=most)
    return (messages.WON_BY_OTHERS if end else messages.LOST_BY_OTHERS)(name=name, count=most)
