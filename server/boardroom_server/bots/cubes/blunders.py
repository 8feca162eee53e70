"""From Master's opinions of single positions to the move that lost the game, and the words for both."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from msgspec.structs import replace

from boardroom_protocol.cubes import messages
from boardroom_protocol.cubes.explanations import Explanation, Kind
from boardroom_protocol.cubes.views import Appraisal, Judged, ReviewVerdict
from boardroom_protocol.words import Message, Text
from boardroom_server.bots.cubes.explaining import colour_of, name_of

# Below this a side is losing, as far as Master can tell.
_LOSING = 0.35
_LEAST_BLUNDER = 0.1
_LEAST_LEAD = 0.55
OPPOSITE: dict[str | None, str] = {"win": "loss", "loss": "win", "draw": "draw"}
# By whether the mover went on to lose, and what was proved for them before: of a colour, and of the reader.
_VERDICTS = {
    (True, "win"): (messages.LOST_A_WIN, messages.YOU_LOST_A_WIN),
    (True, "draw"): (messages.LOST_A_DRAW, messages.YOU_LOST_A_DRAW),
    (True, None): (messages.LOST, messages.YOU_LOST),
    (False, "win"): (messages.MISSED_A_WIN, messages.YOU_MISSED_A_WIN),
    (False, "draw"): (messages.MISSED_A_DRAW, messages.YOU_MISSED_A_DRAW),
    (False, None): (messages.SLIPPED, messages.YOU_SLIPPED),
}
_EXPLAINED_VERDICTS: dict[str, tuple[Message, Message]] = {
    Kind.NOT_BLOCKED: (messages.DID_NOT_BLOCK, messages.YOU_DID_NOT_BLOCK),
    Kind.UNDER_WINNING_FIELD: (messages.PLAYED_UNDER, messages.YOU_PLAYED_UNDER),
    Kind.ALLOWED_DOUBLE_THREAT: (messages.ALLOWED_DOUBLE, messages.YOU_ALLOWED_DOUBLE),
    Kind.ALLOWED_WIN: (messages.ALLOWED_WIN, messages.YOU_ALLOWED_WIN),
}


class Blunder(NamedTuple):
    before: Judged
    after: Judged

    @property
    def is_proved(self) -> bool:
        return self.explanation is not None or (self.before.value is not None and self.after.value is not None)

    @property
    def explanation(self) -> Explanation | None:
        explanation = self.before.explanation
        return explanation if explanation is not None and explanation.is_mistake else None

    @property
    def cost(self) -> float:
        before, after = self
        return before.score - after.score_of(before.seat) if before.best != before.played else 0


def judged(
    step: int,
    appraisal: Appraisal,
    later: Judged | None,
    played: str | None,
    you: int | None = None,
    explanation: Explanation | None = None,
    *,
    is_forced: bool = False,
) -> Judged:
    """`later` is the position that the move led to. Master saw further from there, so that has the last word.

    A move that `is_forced` was the only one that did not lose at once.
    """
    score, value, best = appraisal.score, appraisal.value, appraisal.best
    is_mistake = explanation is not None and explanation.is_mistake
    if later is not None and not is_mistake:
        proved = OPPOSITE.get(later.value)
        if value is None and (played == best or 1 - later.score > score):
            # If there was a choice, only a win carries over: another move might have been better than a loss or a draw.
            score, best, value = 1 - later.score, played, proved if is_forced or proved == "win" else None
        elif value is not None and proved == value:
            best = played
    now = Judged(step, len(appraisal.moves), score, value, best, played, you, explanation=explanation)
    is_mistake = is_mistake or (later is not None and Blunder(now, later).cost >= _LEAST_BLUNDER)
    return replace(now, mistake=is_mistake, sentences=(standing(now), *_advice(now)))


def verdict_on(line: Sequence[Judged]) -> ReviewVerdict:
    """About the side that stands lost at the end, which after a resignation may be neither."""
    last = line[-1]
    blunder = losing_move(line, min((0, 1), key=last.score_of)) or _missed_win(line)
    if blunder is None:
        return ReviewVerdict(messages.NO_LOSING_MOVE.key)
    move = blunder.before
    is_lost = last.value is not None and last.score_of(move.seat) == 0
    forms = _VERDICTS.get((is_lost, move.value), _VERDICTS[is_lost, None])
    args = {"colour": _colour(move, move.seat), "played": move.played, "move": move.cubes // 2 + 1, "best": move.best}
    if (explanation := blunder.explanation) is not None:
        forms = _EXPLAINED_VERDICTS.get(explanation.kind, forms)
        args |= {"line": name_of(explanation.threats[0])} if explanation.kind == Kind.NOT_BLOCKED else {}
    text = forms[move.seat == move.you](**args)
    return ReviewVerdict(text.key, text.args, move.cubes, blunder.is_proved)


def losing_move(line: Sequence[Judged], loser: int) -> Blunder | None:
    """The last move that took the loser from a playable position to one that was never good again."""
    mistakes = [Blunder(before, after) for before, after in pairwise(line) if before.seat == loser and before.mistake]
    last_chance = max((each.cubes for each in line if each.score_of(loser) >= _LOSING), default=-1)
    final = [move for move in mistakes if move.before.cubes >= last_chance - 1]
    if not final and line[-1].score_of(loser) >= _LOSING:
        return None
    # What the board can show goes before what only Master can prove, and that before any estimate.
    proved = [move for move in final if move.is_proved and move.after.value == "win"]
    shown = [move for move in proved if move.explanation and move.explanation.threats]
    # A slow slide has no such move, and then it is the largest slip.
    return next(iter(shown + proved), None) or max(final or mistakes, key=lambda move: move.cost, default=None)


def _missed_win(line: Sequence[Judged]) -> Blunder | None:
    """The last one, for a game that nobody lost."""
    missed = [Blunder(before, after) for before, after in pairwise(line) if before.value == "win" and before.mistake]
    return missed[-1] if missed else None


def _colour(now: Judged, seat: int) -> Text:
    return colour_of(seat, now.you)


def standing(now: Judged) -> Text:
    leader = max((0, 1), key=now.score_of)
    if now.value is not None:
        return messages.PROVED_DRAW() if now.value == "draw" else messages.PROVED_WIN(colour=_colour(now, leader))
    if now.score_of(leader) < _LEAST_LEAD:
        return messages.ABOUT_EVEN()
    return messages.ESTIMATED(percent=min(99, round(100 * now.score_of(leader))), colour=_colour(now, leader))


def _advice(now: Judged) -> list[Text]:
    if now.best is None or now.value == "loss":
        return []
    colour = _colour(now, now.seat)
    if now.played in (None, now.best):
        return [(messages.BEST_PLAYED if now.played else messages.BEST)(best=now.best, colour=colour)]
    return [messages.BEST_NOT_PLAYED(best=now.best, colour=colour, played=now.played)]
