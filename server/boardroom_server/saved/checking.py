"""Plays a saved game again: its draws against its seed, and its moves against the rules."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import zip_longest
from typing import Any

import msgspec
from msgspec.structs import replace

from boardroom_protocol.base import Tagged, tag_of
from boardroom_protocol.chance import Chance, Unfair, seed_hash
from boardroom_protocol.codec import convert, encode
from boardroom_protocol.refusals import Refusal
from boardroom_protocol.seats import FLAGS, LEVELS, Control
from boardroom_protocol.text import MAX_NAME_LENGTH, plain, quoted
from boardroom_server.games.interface import AnyGame, Reader, Seats, SeatsSet, Setup, check_seat_count
from boardroom_server.saved.reading import SavedGame
from boardroom_server.saved.shapes import BadFile, Header, Step

_HEX = re.compile("([0-9a-f]{2}){1,64}")
_LONGEST_ID = 64


class _Script(Chance):
    """Hands out the draws that a step has on record."""

    def __init__(self, draws: Sequence[tuple[int, int]]) -> None:
        super().__init__(b"")
        self.left = list(reversed(draws))

    def below(self, bound: int) -> int:
        if not self.left or self.left[-1][0] != bound or self.left[-1][1] >= bound:
            raise Unfair("Its draws are not those that its move needs.")
        return self.left.pop()[1]


class Check:
    """Run `steps` to its end. `legal` then counts the first steps that today's rules would have played alike."""

    def __init__(self, saved: SavedGame, games: Mapping[str, AnyGame]) -> None:
        self._saved, header = saved, saved.header
        if header.game not in games:
            raise BadFile(f"It is a game of {quoted(header.game)}, which this release lacks. Update Boardroom.")
        self.game = games[header.game]
        with _blaming("Its set-up"):
            check_seat_count(self.game, len(header.seats))
            self._seats = _checked_seats(header.seats, len(header.seats))
            self.setup = self.game.adopt(Setup(header.options, header.attachments), len(header.seats))
            self._position = self.game.initial(self.setup, len(header.seats))
            self._chance = _chance_of(header)
        audited = _chance_of(header)
        self._audit = None if audited is None else self.game.draw_check(self._position, audited)
        self._count = self.legal = self.inherited = self.draws = 0

    @property
    def is_finished(self) -> bool:
        return self.game.progress(self._position, self._seats).finished

    def steps(self) -> Iterator[Step]:
        """Each comes with its intent, events and views read into the game's own types."""
        revision = 0
        for step in self._saved.steps():
            self._count += 1
            if step.revision > self.game.revision:
                revisions = f"Its rules have revision {step.revision}, and ours {self.game.revision}"
                raise BadFile(f"A newer release saved it. {revisions}. Update Boardroom.")
            with _blaming(f"Step {self._count}"):
                if step.revision < revision:
                    raise Unfair("It claims older rules than the step before it.")
                revision = step.revision
                for seats in filter(None, (step.seats, step.then_seats)):
                    _checked_seats(seats, len(self._seats))
                step = self._take(step) if self._saved.header.viewers is None else self._take_views(step)
            yield step
        if not self._count:
            raise BadFile("It has no moves.")
        if self._chance is not None and not self.is_finished:
            raise BadFile("It has a seed, which only a finished game has, but its last moves are missing.")
        if self._chance is not None and self.inherited == self._count:
            raise BadFile("It has a seed, but no step that this seed decided.")
        self._saved.check_unedited()

    def _take_views(self, step: Step) -> Step:
        if tuple(each.seat for each in step.views) != self._saved.header.viewers:
            raise Unfair("It lacks the views that the file says it has.")
        views = tuple(
            replace(
                each,
                view=convert(each.view, self.game.views, "view"),
                events=tuple(map(self._event, each.events)),
            )
            for each in step.views
        )
        encode(views)  # A number too large to be stored fails here.
        return Step(step.revision, step.seats, views=views, stage=step.stage)

    def _take(self, step: Step) -> Step:
        intent = None if step.intent is None else self.game.intents.read(convert(step.intent, dict, "intent"))
        step = replace(step, intent=intent, events=tuple(map(self._event, step.events)), views=(), stage="")
        self._check_draws(step)
        try:
            if self.legal == self._count - 1 or step.revision >= self.game.judged_from:
                self._check_rules(step)
                self.legal += self.legal == self._count - 1
        except (Refusal, Unfair):
            if step.revision >= self.game.judged_from:
                raise
        for event in step.events:
            self._position = self.game.evolve(self._position, event)
        self._seats = step.then_seats or step.seats or self._seats
        if self.legal < self._count:
            self._check_can_be_shown(step)
        return step

    def _check_can_be_shown(self, step: Step) -> None:
        """For a step that no rule vouches for."""
        game, position, seats, reader = self.game, self._position, self._seats, Reader((), is_replay=True)
        view = game.past_view(position, seats, None, is_open=True)
        seen = [each for event in step.events if (each := game.view_event(position, event, None)) is not None]
        log = tuple(game.log_lines(position, seats, seen, reader))
        encode((step, view, game.status_line(position, seats, view, reader), log))

    def _event(self, raw: object) -> Tagged:
        event: Tagged = self.game.events.read(convert(raw, dict, "event"))
        return event

    def _check_draws(self, step: Step) -> None:
        if step.inherited and self.inherited != self._count - 1:
            raise Unfair("It is marked as inherited from another game, and the steps before it are not.")
        self.inherited += step.inherited
        if self._audit is not None:
            for event in step.events:
                (self._audit.note if step.inherited else self._audit.check)(event)
        if self._chance is None or step.inherited:
            return
        for bound, result in step.draws:
            if (due := self._chance.below(bound)) != result:
                raise Unfair(f"It drew {result} out of {bound}, and the seed gives {due}.")
        self._chance.draws.clear()
        self.draws += len(step.draws)

    def _check_rules(self, step: Step) -> None:
        """Asks the game in the order in which a table does."""
        game, script, position = self.game.as_of(step.revision), _Script(step.draws), self._position
        seats, due = step.seats or self._seats, list[Tagged]()

        def take(facts: Sequence[Any]) -> None:
            nonlocal position, seats
            for fact in facts:
                if isinstance(fact, SeatsSet):
                    seats = fact.seats
                else:
                    position = game.evolve(position, fact)
                    due.append(fact)

        if self._count == 1:
            take(game.begin(position, seats, script))
        elif step.seats or step.timed_out:
            take(game.proceed(position, seats, script, timed_out=step.timed_out))
        if step.intent is not None:
            if step.seat is None or step.seat >= len(seats):
                raise Unfair("Its move is made from no seat of this game.")
            take(game.decide(position, seats, step.seat, step.intent, script))
        while len(due) < len(step.events) and (silent := game.progress(position, seats).asked_out_of_turn(seats)):
            take(game.decide(position, seats, silent[0], game.simple_move(position, seats, silent[0]), script))
        _compare(step.events, due)
        if script.left:
            raise Unfair("It has more draws than its move needs.")


@contextmanager
def _blaming(part: str) -> Iterator[None]:
    try:
        yield
    except (Refusal, Unfair) as fault:
        raise BadFile(f"{part} is wrong. {fault}") from None
    # Evolving judges nothing, so the events of older rules can fail in any of these ways.
    except (LookupError, ValueError, ArithmeticError, AssertionError, StopIteration):
        raise BadFile(f"{part} is wrong. It does not fit the game so far.") from None


def _checked_seats(seats: Seats, count: int) -> Seats:
    flags = {seat.flag for seat in seats}
    if len(seats) != count or len(flags) != count or not flags <= set(FLAGS):
        raise Unfair(f"It needs {count} seats, each with a flag of its own.")
    for seat in seats:
        if len(seat.name) > MAX_NAME_LENGTH:
            raise Unfair(f"A name can have {MAX_NAME_LENGTH} characters, and {quoted(seat.name)} has more.")
        is_known = seat.control in (Control.PERSON, Control.ABSENT, Control.BOT) and seat.level in (None, *LEVELS)
        if not is_known or max(len(seat.player or ""), len(seat.stand_in or "")) > _LONGEST_ID:
            raise Unfair(f"The seat of {quoted(seat.name)} is like none that we know.")
    return seats


def _chance_of(header: Header) -> Chance | None:
    """None without a seed."""
    told = header.chance
    words = (told.hash, *told.entropy, "00" if told.seed is None else told.seed)
    if not all(map(_HEX.fullmatch, words)):
        raise Unfair("Its seed, hash and entropy must be written in lower-case hex.")
    if header.viewers is not None and not (header.viewers and max(header.viewers) < len(header.seats)):
        raise Unfair("Its views are from no seat of this game.")
    if told.seed is None:
        return None
    if seed_hash(seed := bytes.fromhex(told.seed)) != told.hash:
        raise Unfair("Its seed does not have the hash that the table showed at the start.")
    return Chance(seed, told.entropy)


def _compare(written: Sequence[Tagged], due: Sequence[Tagged]) -> None:
    for is_there, should_be in zip_longest(written, due):
        if is_there == should_be:
            continue
        if type(is_there) is not type(should_be):
            found, wanted = (f'"{tag_of(type(each))}"' if each else "nothing" for each in (is_there, should_be))
            raise Unfair(f"It has {found} where the rules give {wanted}.")
        name = next(name for name in is_there.__struct_fields__ if getattr(is_there, name) != getattr(should_be, name))
        found, wanted = (
            plain(msgspec.json.encode(getattr(each, name)).decode())[:80] for each in (is_there, should_be)
        )
        raise Unfair(f'Its "{tag_of(type(is_there))}" has {name} {found}, and the rules give {wanted}.')
