"""Conquest behind the Game interface."""

from collections.abc import Callable, Mapping, Sequence, Set
from copy import copy
from functools import partial
from itertools import chain
from typing import Any, Self

from msgspec import DecodeError, Struct
from msgspec.structs import asdict

from boardroom_protocol import HOUSE_RULES, TEAMS, conquest
from boardroom_protocol.chance import Chance
from boardroom_protocol.codec import Family, convert
from boardroom_protocol.conquest import Options, events, intents, messages
from boardroom_protocol.conquest.draws import DrawCheck
from boardroom_protocol.conquest.events import Event
from boardroom_protocol.conquest.intents import Intent
from boardroom_protocol.conquest.odds import Odds, OddsQuestion
from boardroom_protocol.conquest.options import RANDOM_MAP, Rules
from boardroom_protocol.conquest.presets import USUAL_SEATS, describe
from boardroom_protocol.conquest.views import Phase, View
from boardroom_protocol.lines import LogLine, StatusLine
from boardroom_protocol.maps import decode_map
from boardroom_protocol.presets import Description, Presets
from boardroom_protocol.refusals import Code, Refusal
from boardroom_protocol.text import plain
from boardroom_protocol.words import Text
from boardroom_server.games.conquest import fog
from boardroom_server.games.conquest.board import unpack_board
from boardroom_server.games.conquest.evolve import evolve
from boardroom_server.games.conquest.map_choice import choose_map, country_count
from boardroom_server.games.conquest.memory import Memory
from boardroom_server.games.conquest.odds import outlook
from boardroom_server.games.conquest.options import check_playable, read_options, rescaled, reseated_teams
from boardroom_server.games.conquest.presets import presets
from boardroom_server.games.conquest.rules import agreement, dealing, flow, people
from boardroom_server.games.conquest.rules.play import Play
from boardroom_server.games.conquest.state import State, initial
from boardroom_server.games.conquest.views import goal_view, hints, log, seat_view, standing, status
from boardroom_server.games.conquest.views.event_view import insiders, view_event
from boardroom_server.games.conquest.views.offers import offers
from boardroom_server.games.conquest.views.tally import Tally
from boardroom_server.games.interface import Game, Progress, Reader, Seats, SeatsSet, Setup, Turn
from boardroom_server.maps.library import MapLibrary
from boardroom_server.maps.preview import preview_of

_BETWEEN_TURNS = (Phase.WAITING, Phase.VOTE, Phase.OVER)
_PROMPTS_A_TURN = 1_000_000
_SHORT_PAUSE = 0.1
_PAUSE_IN_ROTATION = 0.06
_PAUSES: dict[type[Event], float] = {
    events.Dealt: 0.8,
    events.Traded: 0.6,
    events.Rolled: 0.55,
    events.Clashed: 0.55,
    events.Moved: 0.35,
    events.CapitalNamed: 0.35,
    events.Placed: 0.2,
}


class Conquest(Game[State, Intent, Event]):
    name = conquest.GAME
    revision = 4
    has_review = reviews_whole_game = True
    seat_counts = conquest.SEAT_COUNTS
    intents = Family[Intent]("intent", intents.INTENTS, Code.UNKNOWN_INTENT)
    events = Family[Event]("event", events.EVENTS)
    views: type[Struct] = View

    def __init__(self, library: MapLibrary | None = None) -> None:
        self._library = library or MapLibrary()

    def as_of(self, revision: int) -> Self:
        earlier = copy(self)
        earlier.revision = revision
        return earlier

    def configure(self, options: Mapping[str, Any], seat_count: int, before: Setup | None = None) -> Setup:
        chosen, packed = choose_map(self._library, read_options(options), seat_count, before)
        check_playable(chosen.in_force, unpack_board(packed), seat_count)
        return Setup(asdict(chosen), {"map": packed})

    def adopt(self, setup: Setup, seat_count: int) -> Setup:
        try:
            decode_map(setup.attachments.get("map", b""))
        except DecodeError as error:
            raise Refusal(Code.BAD_OPTION, messages.MAP_UNUSABLE(option="map", cause=plain(str(error))[:200])) from None
        options = asdict(read_options(setup.options))
        return self.configure(options, seat_count, Setup(options, setup.attachments))

    def presets(self, options: Mapping[str, Any], seat_count: int | None) -> Presets:
        return presets(seat_count or USUAL_SEATS, country_count(self._library, read_options(options)))

    def description(self, state: State, seats: Seats) -> Description:
        return describe(state.rules, len(seats), state.board.map_name, state.map_option)

    def reseated(self, options: Mapping[str, Any], origins: Sequence[int | None]) -> dict[str, Any]:
        teams = read_options(options).teams
        return {**options, "teams": reseated_teams(teams, origins)} if teams else dict(options)

    def changed(self, options: Mapping[str, Any], changes: Mapping[str, Any], seat_count: int) -> dict[str, Any]:
        merged = {**options, **changes}
        before, after = read_options(options), read_options(merged)
        sizes = country_count(self._library, before), country_count(self._library, after)
        return merged | rescaled(before.in_force, *sizes, seat_count) | dict(changes)

    def undrawn(self, options: Mapping[str, Any]) -> dict[str, Any]:
        return {} if options.get("map_seed") is None else {"map_seed": None}

    def features(self, setup: Setup) -> set[str]:
        rules = convert(setup.options, Options, "option").in_force
        return {name for name, is_used in ((TEAMS, rules.teams), (HOUSE_RULES, rules.has_house_rules)) if is_used}

    def teams(self, setup: Setup) -> tuple[int, ...]:
        return tuple(setup.options.get("teams") or ())

    def odds(self, battle: Mapping[str, Any]) -> Odds:
        asked = convert(battle, OddsQuestion, "battle")
        return Odds(*outlook(Rules(battle=asked.battle), asked.attackers, asked.defenders))

    def choices(self, option: str) -> dict[str, Callable[[], bytes]]:
        names = self._library.names() if option == "map" else []
        return {name: partial(self._library.preview, name) for name in names}

    def previews(self, setup: Setup) -> dict[str, bytes]:
        if (name := setup.options["map"]) == RANDOM_MAP:
            return {"map": preview_of(setup.attachments["map"])}
        return {"map": self._library.preview(name)} if name in self._library.names() else {}

    def initial(self, setup: Setup, seat_count: int) -> State:
        options = convert(setup.options, Options, "option")
        return initial(unpack_board(setup.attachments["map"]), options, seat_count)

    def begin(self, state: State, seats: Seats, chance: Chance) -> list[Event | SeatsSet]:
        play = Play(state, seats, chance, self.revision)
        dealing.begin(play)
        flow.settle(play)
        return play.facts

    def decide(self, state: State, seats: Seats, seat: int, intent: Intent, chance: Chance) -> list[Event | SeatsSet]:
        play = Play(state, seats, chance, self.revision)
        flow.decide(play, seat, intent)
        return play.played()

    def proceed(self, state: State, seats: Seats, chance: Chance, *, timed_out: bool) -> list[Event | SeatsSet]:
        play = Play(state, seats, chance, self.revision)
        flow.settle(play, timed_out=timed_out)
        return play.facts

    def evolve(self, state: State, event: Event) -> State:
        return evolve(state, event)

    def progress(self, state: State, seats: Seats) -> Progress:
        is_timed = state.phase is Phase.VOTE and people.at_several_screens(state, seats)
        contested = state.battle.target if state.battle and state.phase is Phase.DEFEND else None
        # Under fog a prompt must not count the steps of earlier turns.
        of_turn = state.turns_begun * _PROMPTS_A_TURN if state.rules.fog else None
        is_agreed = state.ending is not None and state.ending.reason == events.Ending.AGREED
        return Progress(
            prompt=state.prompt if of_turn is None else of_turn + state.prompt - state.turn_prompt,
            outsiders_prompt=of_turn,
            waiting_on=people.awaited(state, seats),
            winners=state.ending.winners if state.ending else (),
            draw=state.is_drawn,
            losers=tuple(chain.from_iterable(standing.defeats(state))) if state.rules.teams else state.losers,
            is_agreed=is_agreed,
            unasked=agreement.unasked(state, seats) if is_agreed else (),
            patience=people.VOTE_SECONDS if is_timed else None,
            turn=None if state.phase in _BETWEEN_TURNS else Turn(state.turns_begun, state.turn),
            known_to=fog.witnesses(state, contested) if contested is not None and state.rules.fog else None,
        )

    def stage(self, state: State) -> Text:
        return messages.STAGE(round=state.round)

    def view(self, state: State, seats: Seats, viewer: int | None) -> View:
        return seat_view.views_of(state, seats)(viewer)

    def views_of(self, state: State, seats: Seats) -> Callable[[int | None], View]:
        return seat_view.views_of(state, seats)

    def insiders(self, state: State, events: Sequence[Event]) -> Set[int]:
        return insiders(state, events)

    def view_event(self, state: State, event: Event, viewer: int | None) -> Event | None:
        return view_event(state, event, viewer)

    def past_view(self, state: State, seats: Seats, viewer: int | None, *, is_open: bool) -> View:
        return seat_view.past_view(state, seats, viewer, is_open=is_open)

    def memory(self, state: State, seat: int) -> Memory | None:
        return state.memories[seat] if state.memories else None

    def stored_view(self, state: State, seats: Seats, view: View) -> View:
        return goal_view.with_goals(view, state.board, seats)

    def status_line(self, state: State, seats: Seats, view: View, reader: Reader) -> StatusLine:
        return status.status_line(view, state.board, seats, reader)

    def hint_text(self, state: State, view: View, intent: Intent) -> Text:
        return hints.hint_text(intent, view, state.board)

    def log_lines(self, state: State, seats: Seats, seen: Sequence[Event], reader: Reader) -> list[LogLine]:
        you = status.addressed(reader, state.players)
        return log.log_lines(seen, state.board, seats, you)

    def place_count(self, state: State) -> int:
        return len(state.owners)

    def has_secrets(self, state: State) -> bool:
        return state.rules.has_secrets

    def places(self, state: State, seats: Seats) -> tuple[int, ...]:
        return standing.places(state)

    def tally(self, state: State) -> Tally:
        return Tally(len(state.players))

    def draw_check(self, state: State, chance: Chance) -> DrawCheck:
        return DrawCheck(chance, len(state.owners), len(state.players))

    def simple_move(self, state: State, seats: Seats, seat: int) -> Intent:
        offered = offers(state, seats, seat, people.awaited(state, seats))
        if offered.place or offered.must_trade or offered.claim or offered.capital:
            return intents.PlaceForMe()
        if offered.next_player:
            return intents.NextPlayer()
        if offered.defend:
            return intents.Defend(offered.defend.most)
        if offered.occupy:
            return intents.Occupy(offered.occupy.most)
        return intents.Vote("go_on") if offered.vote else intents.EndTurn()

    def pause_after(self, events: Sequence[Event]) -> float:
        if events and _calls_next_in_rotation(events[-1]):
            return _PAUSE_IN_ROTATION
        return max((_PAUSES.get(type(event), _SHORT_PAUSE) for event in events), default=0.0)


def _calls_next_in_rotation(event: Event) -> bool:
    return isinstance(event, events.ClaimerUp) or (isinstance(event, events.PlacerUp) and event.most is not None)
