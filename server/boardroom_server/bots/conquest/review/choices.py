"""Cuts a game's steps into choices: a placing, a battle, a moving in, or the end of a turn."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import reduce

from boardroom_protocol.codec import Family
from boardroom_protocol.conquest import events, intents
from boardroom_protocol.conquest.views import Phase
from boardroom_server.bots.question import PastStep
from boardroom_server.games.conquest.evolve import evolve
from boardroom_server.games.conquest.odds import outlook
from boardroom_server.games.conquest.state import State

LONG_ODDS = 0.5
_EVENTS = Family[events.Event]("event", events.EVENTS)
_BLITZ = intents.Blitz.__struct_config__.tag
_OfAPlacing = events.Placed | events.TakenBack | events.Traded | events.BonusPlaced
_OfAConquest = events.Conquered | events.PutOut | events.CardsTaken | events.MissionGiven | events.OccupationBegan
_AfterATurn = events.Reshuffled | events.CardDrawn | events.TurnBegan | events.RoundBegan


class Kind(Enum):
    SETTING_UP = auto()
    PLACING = auto()
    BATTLE = auto()
    MOVING_IN = auto()
    ENDING = auto()
    RESIGNING = auto()
    AGREEING = auto()


@dataclass
class Choice:
    """It is made in `before`, and its own `happened` lead to `after`. `outset` is the state before its first step.

    `down_to` is where its last blitz would have stopped.
    """

    kind: Kind
    seat: int
    first: int
    last: int
    outset: State
    before: State
    after: State
    by_stand_in: bool
    front: tuple[int, int] | None = None
    down_to: int | None = None
    happened: list[events.Event] = field(default_factory=list)

    @property
    def is_judged(self) -> bool:
        return self.kind in (Kind.PLACING, Kind.BATTLE, Kind.MOVING_IN, Kind.ENDING)

    @property
    def is_placing_of_a_round(self) -> bool:
        return self.kind is Kind.PLACING and not self.before.places_in_turn

    @property
    def makers(self) -> tuple[int, ...]:
        """The draft and the opening are too interwoven to tell apart, so they count as everybody's own."""
        return tuple(range(len(self.before.players))) if self.kind in (Kind.SETTING_UP, Kind.AGREEING) else (self.seat,)

    @property
    def has_long_odds(self) -> bool:
        if self.front is None:
            return False
        attackers, defenders = (self.before.armies[country] for country in self.front)
        return outlook(self.before.rules, attackers - 1, defenders)[0] < LONG_ODDS

    def goes_on_in(self, later: "Choice") -> bool:
        """To fight on once the dice have turned the odds is a new choice, and says nothing against the first."""
        is_same = (self.kind, self.makers, self.front) == (later.kind, later.makers, later.front)
        if is_same and later.before.phase is not Phase.DEFEND and later.has_long_odds and not self.has_long_odds:
            return False
        return is_same and (self.kind is Kind.SETTING_UP or self.before.turns_begun == later.before.turns_begun)


def choices_in(state: State, first: int, steps: tuple[PastStep, ...]) -> Iterator[Choice]:
    """`state` is that before the step `first`. Steps that hold no choice go with the one before them."""
    going: Choice | None = None
    for number, step in enumerate(steps, first):
        found, state = _choice_of(state, number, step)
        if going is not None and found is not None and going.goes_on_in(found):
            # A blitz that waited for its defender was ordered a step before its dice.
            is_defence = found.before.phase is Phase.DEFEND
            going.after, going.down_to = found.after, going.down_to if is_defence else found.down_to
            going.happened += found.happened
            going.by_stand_in |= found.by_stand_in and not is_defence
        elif found is not None:
            if going is not None:
                yield going
            going = found
        if going is not None:
            going.last = number
    if going is not None:
        yield going


def state_after(state: State, steps: tuple[PastStep, ...]) -> State:
    return reduce(evolve, (_EVENTS.read(event) for step in steps for event in step.events), state)


def _choice_of(outset: State, number: int, step: PastStep) -> tuple[Choice | None, State]:
    found, state, is_open = None, outset, True
    for event in map(_EVENTS.read, step.events):
        before, state = state, evolve(state, event)
        kind = _kind_of(before, event)
        if found is None and kind is not None:
            seat = event.seat if isinstance(event, events.Resigned) else before.turn
            found = Choice(kind, seat, number, number, outset, before, before, step.by_stand_in)
            if isinstance(event, events.DefenceAsked | events.Rolled | events.Clashed):
                found.front = event.source, event.target
                found.down_to = step.intent.get("down_to", 1) if (step.intent or {}).get("type") == _BLITZ else None
        if found is not None:
            is_open = is_open and kind is found.kind and not isinstance(event, _AfterATurn | events.Ended)
            if is_open:
                found.after = state
                found.happened.append(event)
    return found, state


def _kind_of(state: State, event: events.Event) -> Kind | None:
    if isinstance(event, events.Resigned):
        return Kind.RESIGNING
    if isinstance(event, events.Ended) and event.reason == events.Ending.AGREED:
        return Kind.AGREEING
    if state.is_rotating or state.phase is Phase.CAPITAL:
        return Kind.SETTING_UP
    if isinstance(event, _OfAPlacing):
        return Kind.PLACING
    if isinstance(event, events.DefenceAsked | events.Rolled | events.Clashed | _OfAConquest):
        return Kind.BATTLE
    if isinstance(event, events.Occupied):
        return Kind.MOVING_IN
    is_last = isinstance(event, events.Ended) and event.reason == events.Ending.ROUND_LIMIT
    ends_turn = (is_last or isinstance(event, _AfterATurn)) and state.phase is Phase.ATTACK
    return Kind.ENDING if ends_turn or isinstance(event, events.Moved) else None
