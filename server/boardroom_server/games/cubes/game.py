"""Cubes behind the Game interface. Nothing in it is secret, and nothing is left to chance."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from boardroom_protocol import cubes
from boardroom_protocol.chance import Chance
from boardroom_protocol.codec import Family
from boardroom_protocol.cubes import events, intents, messages
from boardroom_protocol.cubes.events import Event
from boardroom_protocol.cubes.intents import Intent
from boardroom_protocol.cubes.notation import split_moves
from boardroom_protocol.cubes.views import Offers, View
from boardroom_protocol.lines import LogLine, StatusLine
from boardroom_protocol.refusals import Code, Refusal
from boardroom_protocol.seats import LEVELS
from boardroom_protocol.words import Text
from boardroom_server.games.cubes import rules
from boardroom_server.games.cubes.lines import LineWriter
from boardroom_server.games.cubes.puzzles import CubesPuzzles
from boardroom_server.games.cubes.state import State, evolve
from boardroom_server.games.cubes.symmetry import images_of
from boardroom_server.games.cubes.tally import Tally
from boardroom_server.games.interface import Game, Progress, Reader, Seats, Setup, Turn


class Cubes(Game[State, Intent, Event]):
    name = cubes.GAME
    seat_counts = cubes.SEAT_COUNTS
    intents = Family[Intent]("intent", intents.INTENTS, Code.UNKNOWN_INTENT)
    events = Family[Event]("event", events.EVENTS)
    views: type[Struct] = View
    has_review = True
    has_steady_status = True
    puzzles = CubesPuzzles()

    def initial(self, setup: Setup, seat_count: int) -> State:
        return State()

    def begin(self, state: State, seats: Seats, chance: Chance) -> rules.Facts:
        return [events.Began()]

    def decide(self, state: State, seats: Seats, seat: int, intent: Intent, chance: Chance) -> rules.Facts:
        return rules.decide(state, seats, seat, intent)

    def proceed(self, state: State, seats: Seats, chance: Chance, *, timed_out: bool) -> rules.Facts:
        has_lapsed = state.take_back_asked_by is not None and not all(seat.is_attended for seat in seats)
        return [events.TakeBackLapsed()] if has_lapsed else []

    def evolve(self, state: State, event: Event) -> State:
        return evolve(state, event)

    def progress(self, state: State, seats: Seats) -> Progress:
        prompt, turn, gone_back = state.prompt, state.board.turn, state.has_gone_back
        if state.ending is not None:
            return Progress(prompt, (), state.ending.winners, state.ending.draw, has_gone_back=gone_back)
        if not state.started:
            return Progress(prompt, ())
        return Progress(prompt, (turn,), turn=Turn(prompt, turn), has_gone_back=gone_back)

    def stage(self, state: State) -> Text:
        cubes = len(state.board.fields)
        return messages.STAGE(move=(cubes + (1 if state.ending and cubes else 2)) // 2)

    def view(self, state: State, seats: Seats, viewer: int | None) -> View:
        turn = state.board.turn
        offers = _offers(state, seats, viewer, turn) if viewer is not None and state.started else Offers()
        return View(viewer, state.moves, turn, state.piles, offers, state.take_back_asked_by, state.ending)

    def past_view(self, state: State, seats: Seats, viewer: int | None, *, is_open: bool) -> View:
        return replace(self.view(state, seats, None), seat=viewer)

    def status_line(self, state: State, seats: Seats, view: View, reader: Reader) -> StatusLine:
        return LineWriter(seats, reader).status_line(view)

    def hint_text(self, state: State, view: View, intent: Intent) -> Text | None:
        return messages.MASTER_PLAYS(pile=intent.pile) if isinstance(intent, intents.Drop) else None

    def log_lines(self, state: State, seats: Seats, seen: Sequence[Event], reader: Reader) -> list[LogLine]:
        return LineWriter(seats, reader).log_lines(state, seen)

    def tally(self, state: State) -> Tally:
        return Tally()

    def check_gives_no_help(self, reviewed: State, running: State) -> None:
        """A few cubes are in most positions, so they stand only for what can follow soon."""
        first, second = reviewed.board.cubes
        is_soon = len(reviewed.moves) <= 2 * len(running.moves)
        if is_soon and any(not (own & ~first or other & ~second) for own, other in images_of(running.moves)):
            raise Refusal(Code.NO_HINTS, messages.LIKE_A_RUNNING_GAME())

    def read_moves(self, text: str) -> list[tuple[str, Intent]]:
        if not (piles := split_moves(text)):
            raise Refusal(Code.ILLEGAL_MOVE, messages.NO_MOVES())
        return [(pile, intents.Drop(pile)) for pile in piles]

    def simple_move(self, state: State, seats: Seats, seat: int) -> Intent:
        return intents.Drop(state.open_piles[0])


def _offers(state: State, seats: Seats, seat: int, turn: int) -> Offers:
    is_running, has_company = state.ending is None, seats[1 - seat].is_attended
    faces_computer = not has_company and rules.faces_computer(seats, seat)
    return Offers(
        drop=state.open_piles if is_running and turn == seat else (),
        take_back=rules.has_cube(state, seat)
        and state.take_back_asked_by is None
        and (has_company or not rules.is_away(seats, 1 - seat)),
        consent=state.take_back_asked_by == 1 - seat,
        change_sides=faces_computer and rules.may_change_sides(state, seats, seat),
        set_strength=LEVELS if faces_computer else (),
        resign=is_running,
    )
