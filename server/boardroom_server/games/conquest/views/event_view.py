"""What a viewer may know of an event. Of the state it takes only the rules, the map and whether the game is over."""

from collections.abc import Sequence

from msgspec.structs import replace

from boardroom_protocol.conquest import events
from boardroom_protocol.conquest.events import Event
from boardroom_protocol.conquest.secrets import UNSEEN
from boardroom_server.games.conquest import fog
from boardroom_server.games.conquest.state import State

_OWN = (events.Preferred, events.Delegated)
# Whom an event concerns. A seat that is missing here is told only what a watcher is.
_PERSONAL: dict[type[Event], tuple[str, ...]] = {
    events.Preferred: ("seat",),
    events.Delegated: ("seat",),
    events.MissionGiven: ("seat",),
    events.CardDrawn: ("seat",),
    events.CardsTaken: ("seat", "loser"),
    events.Conquered: ("defender",),
    events.PutOut: ("seat",),
}


def view_event(state: State, event: Event, viewer: int | None) -> Event | None:
    if isinstance(event, _OWN):
        return event if event.seat == viewer else None
    side = state.rules.side_of(viewer)
    seen = event if state.ending else _without_secrets(event, side)
    if seen is None or not state.rules.fog:
        return seen
    if not state.ending:
        seen = _through_fog(state, seen, viewer, side)
    # Who else saw it would tell who stands near.
    return replace(seen, seen_by=(), source_seen_by=()) if isinstance(seen, events.Local) else seen


def insiders(state: State, happened: Sequence[Event]) -> set[int]:
    """The seats that see more of these events than a watcher does, or that their log calls "you"."""
    if state.rules.fog:
        return set(range(len(state.players)))
    found: set[int] = set()
    for event in happened:
        if type(event) in _PERSONAL:
            found.update(*(state.rules.side_of(getattr(event, field)) for field in _PERSONAL[type(event)]))
    return found


def _without_secrets(event: Event, side: tuple[int, ...]) -> Event | None:
    match event:
        case events.MissionGiven(seat) if seat not in side:
            return None
        case events.CardDrawn(seat) if seat not in side:
            return events.CardDrawn(seat)
        case events.CardsTaken(seat, loser) if seat not in side and loser not in side:
            return replace(event, cards=())
    return event


def _through_fog(state: State, event: Event, viewer: int | None, side: tuple[int, ...]) -> Event | None:
    if isinstance(event, fog.InACountry):
        return event if event.seat in side or viewer in event.seen_by else None
    if isinstance(event, fog.InABattle | events.Moved):
        return _across_border(event, viewer)
    match event:
        case events.Dealt(first, owners):
            return events.Dealt(first, fog.veiled(owners, fog.in_sight(state, owners, viewer)))
        case events.RoundBegan(number, grants):
            return events.RoundBegan(number, tuple(n if seat in side else UNSEEN for seat, n in enumerate(grants)))
        case events.Reinforced(seat) if seat not in side:
            return events.Reinforced(seat, UNSEEN)
        case events.CardDrawn(seat) | events.Traded(seat) | events.TradeForced(seat) | events.AttacksBegan(seat):
            return event if seat in side else None
        case events.CardsTaken(seat, loser) if seat not in side and loser not in side:
            return None
        case events.Reshuffled() | events.NeutralsDrawn():
            return None
    return event


def _across_border(event: fog.InABattle | events.Moved, viewer: int | None) -> Event | None:
    sees_source = viewer in event.source_seen_by
    if viewer not in event.seen_by:
        return replace(event, target=UNSEEN) if sees_source and isinstance(event, events.Moved) else None
    if sees_source:
        return event
    if isinstance(event, events.DefenceAsked):
        return replace(event, source=UNSEEN, down_to=None)
    return replace(event, source=UNSEEN)
