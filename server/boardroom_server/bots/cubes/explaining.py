"""Finds what a person would point at in a move or a position: open lines, double threats and forced wins."""

from functools import reduce
from typing import NamedTuple

from boardroom_protocol.cubes import messages
from boardroom_protocol.cubes.events import Field
from boardroom_protocol.cubes.explanations import Cube, Explanation, Kind, Threat
from boardroom_protocol.cubes.notation import PILES
from boardroom_protocol.words import Text
from boardroom_server.bots.cubes.forcing import forcing_win
from boardroom_server.bots.cubes.position import LINES_THROUGH, PILE_COUNT, Position, fields_of, pile_of


class Proofs(NamedTuple):
    """What Master has proved for the mover, `before` and `after` the move.

    `best` is its pile in place of the move, and `reply` its answer to it.
    """

    before: str | None = None
    after: str | None = None
    best: str | None = None
    reply: str | None = None


def colour_of(seat: int, you: int | None) -> Text:
    """C11."""
    return messages.WHITE() if seat == (you or 0) else messages.RED()


def name_of(threat: Threat) -> Text:
    first, *_, last = threat.fields
    if first.pile == last.pile:
        return messages.UPRIGHT_LINE(pile=first.pile)
    if first.level != last.level:
        return messages.RISING_LINE(first=first.pile, last=last.pile)
    return messages.FLAT_LINE(first=min(first.pile, last.pile), last=max(first.pile, last.pile), level=first.level)


def explain_position(position: Position, you: int | None) -> Explanation | None:
    """Of a game that is not over."""
    seat = position.cubes % 2
    own, other = colour_of(seat, you), colour_of(1 - seat, you)
    if wins := _threats(position, seat, position.playable)[:1]:
        sentence = messages.CAN_COMPLETE(colour=own, pile=wins[0].gap.pile, line=name_of(wins[0]))
        return Explanation(Kind.CAN_WIN, (sentence,), wins)
    if not position.safe:
        end = _Ending.of(position)
        say = (messages.NO_SAFE_MOVE, messages.STACKED_STANDS, messages.DOUBLE_STANDS)[min(2, len(end.due))]
        kind = Kind.DOUBLE_THREAT if end.due else Kind.NO_SAFE_MOVE
        return Explanation(kind, (say(colour=other, **end.args),), end.threats)
    if win := _ForcedWin.of(position, you):
        return win.explained(Kind.CAN_WIN, (messages.HAS_DOUBLE if win.is_double else messages.HAS_FORCED)(colour=own))
    if due := _threats(position, 1 - seat, position.playable):
        sentence = messages.MUST_BLOCK(colour=own, line=name_of(due[0]), pile=due[0].gap.pile)
        return Explanation(Kind.MUST_BLOCK, (sentence,), due)
    return None


def explain_mistake(position: Position, played: str, you: int | None, proofs: Proofs) -> Explanation | None:
    """Nothing if no fault can be proved, or if there was no better move."""
    seat, field = position.cubes % 2, position.top_of(PILES.index(played))
    if position.own_threats >> field & 1:
        return None
    loss = None if position.safe >> field & 1 else _loss_at_once(position, field, you)
    if wins := _threats(position, seat, position.playable)[:1]:
        sentence = messages.MISSES_LINE(played=played, pile=wins[0].gap.pile, line=name_of(wins[0]))
        sentences, threats = (loss.sentences, loss.threats) if loss else ((), ())
        return Explanation(Kind.MISSED_WIN, (sentence, *sentences), wins + threats)
    if not position.safe:
        return None
    if loss is not None:
        already = (messages.ALREADY_LOST(),) * (proofs.before == "loss")
        return Explanation(loss.kind, loss.sentences + already, loss.threats)
    if position.safe.bit_count() == 1 or proofs.after == "win" or proofs.before == "loss" or proofs.best == played:
        return None
    return _slower_mistake(position, field, you, proofs)


def _loss_at_once(position: Position, field: int, you: int | None) -> Explanation:
    other, after = 1 - position.cubes % 2, position.play(field)
    unblocked = _threats(after, other, after.playable & position.playable)
    threats = unblocked or _threats(after, other, after.playable)
    kind, say = (
        (Kind.NOT_BLOCKED, messages.NOT_BLOCKED)
        if unblocked
        else (Kind.UNDER_WINNING_FIELD, messages.UNDER_WINNING_FIELD)
    )
    sentence = say(
        played=pile_of(field), line=name_of(threats[0]), colour=colour_of(other, you), pile=threats[0].gap.pile
    )
    return Explanation(kind, (sentence,), threats)


def _slower_mistake(position: Position, field: int, you: int | None, proofs: Proofs) -> Explanation | None:
    seat, played, after = position.cubes % 2, pile_of(field), position.play(field)
    if win := _ForcedWin.of(position, you):
        if _is_forced_to_lose(after):
            return None
        say = messages.MISSES_DOUBLE if win.is_double else messages.MISSES_FORCED
        return win.explained(Kind.MISSED_WIN, say(played=played))
    if win := _ForcedWin.of(after, you):
        if win.is_double:
            return win.explained(Kind.ALLOWED_DOUBLE_THREAT, messages.ALLOWS_DOUBLE(played=played))
        return win.explained(Kind.ALLOWED_WIN, messages.ALLOWS_FORCED(played=played))
    if proofs.before == "win" and proofs.after is not None and proofs.best is not None:
        sentence = messages.MISSES_DEEP(played=played, pile=proofs.best)
        return Explanation(Kind.MISSED_WIN, (sentence,), cubes=(_landing(position, proofs.best),))
    if proofs.after == "loss" and proofs.reply is not None:
        sentence = messages.ALLOWS_DEEP(played=played, colour=colour_of(1 - seat, you), pile=proofs.reply)
        return Explanation(Kind.ALLOWED_WIN, (sentence,), cubes=(_landing(after, proofs.reply),))
    return None


def _is_forced_to_lose(position: Position) -> bool:
    """Whether the last move began a forced win too, if perhaps a longer one."""
    if position.safe and position.playable & position.other_threats:
        return bool(forcing_win(position.play(next(fields_of(position.safe)))))
    return not position.safe


class _Ending(NamedTuple):
    """Why the side to move has no safe move. `due` are the piles that it would have to block now."""

    due: tuple[str, ...]
    threats: tuple[Threat, ...]

    @classmethod
    def of(cls, position: Position) -> "_Ending":
        due = position.playable & position.other_threats
        gaps = due if due.bit_count() > 1 else due | (due or position.playable) << PILE_COUNT
        return cls(tuple(sorted(map(pile_of, fields_of(due)))), _threats(position, 1 - position.cubes % 2, gaps))

    @property
    def args(self) -> dict[str, object]:
        return {"block": self.due[0]} if len(self.due) == 1 else {"piles": list(self.due)} if self.due else {}


class _ForcedWin(NamedTuple):
    cubes: tuple[Cube, ...]
    ending: _Ending
    colour: Text

    @classmethod
    def of(cls, position: Position, you: int | None) -> "_ForcedWin | None":
        if not (way := forcing_win(position)):
            return None
        cubes = tuple(Cube((position.cubes + number) % 2, _field(field)) for number, field in enumerate(way))
        return cls(cubes, _Ending.of(reduce(Position.play, way, position)), colour_of(position.cubes % 2, you))

    @property
    def is_double(self) -> bool:
        return len(self.cubes) == 1 and bool(self.ending.due)

    def explained(self, kind: Kind, headline: Text) -> Explanation:
        *forcing, last = (cube.field.pile for cube in self.cubes[::2])
        way = [messages.FORCING(colour=self.colour, piles=forcing, count=len(forcing))] if forcing else []
        endings = (messages.LEAVES_NO_SAFE_MOVE, messages.MAKES_STACKED, messages.MAKES_DOUBLE)
        end = endings[min(2, len(self.ending.due))](colour=self.colour, pile=last, **self.ending.args)
        return Explanation(kind, (headline, *way, end), self.ending.threats, self.cubes)


def _threats(position: Position, seat: int, gaps: int) -> tuple[Threat, ...]:
    """The lines that the seat would complete on one of those empty fields."""
    cubes = position.own if seat == position.cubes % 2 else position.other
    return tuple(
        Threat(seat, tuple(map(_field, fields_of(line))), _field(gap))
        for gap in fields_of(gaps)
        for line in LINES_THROUGH[gap]
        if line & ~cubes == 1 << gap
    )


def _landing(position: Position, pile: str) -> Cube:
    return Cube(position.cubes % 2, _field(position.top_of(PILES.index(pile))))


def _field(field: int) -> Field:
    return Field(pile_of(field), field // PILE_COUNT + 1)
