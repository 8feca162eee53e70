"""What each request means for a table: pure functions from its state to new facts, or to a `Refusal`."""

from collections.abc import Mapping

from boardroom_protocol import messages, requests
from boardroom_protocol.chance import Chance
from boardroom_protocol.refusals import Code, Refusal
from boardroom_protocol.seats import StandIn
from boardroom_server.model import features
from boardroom_server.model.decisions import flags, guests, pauses, stand_ins, table_setup
from boardroom_server.model.decisions.decision import Decision, check_creator, check_own_seat, play
from boardroom_server.model.entries import PauseEnded
from boardroom_server.model.seating import Person
from boardroom_server.model.state import TableState, applied
from boardroom_server.model.viewers import Visitor

Leaving = requests.Leave | requests.Forget
TableChange = (
    requests.Act
    | Leaving
    | requests.AddEntropy
    | requests.SetPace
    | requests.SetTerms
    | requests.RemoveGuest
    | requests.GiveSeat
    | requests.HandOver
    | requests.Reclaim
    | requests.AskForPause
    | requests.EndPause
    | requests.GiveTime
    | requests.PickFlag
    | table_setup.Arrangement
)


def decide(
    state: TableState,
    chance: Chance,
    person: Person,
    request: TableChange,
    present: Mapping[str, Visitor],
    idle: float,
    now: float = 0.0,
) -> Decision:
    """No record holds who is `present`, or for how many seconds the game has been `idle`. `now` is served time."""
    match request:
        case requests.Act():
            return _act(state, chance, person, request)
        case requests.Leave():
            return guests.leave(state, chance, person)
        case requests.Forget():
            return guests.forget(state, chance, person)
        case requests.AddEntropy():
            return table_setup.add_entropy(state, person, request.entropy)
        case requests.SetPace():
            return table_setup.set_pace(state, person, request.pace)
        case requests.SetTerms():
            return table_setup.set_terms(state, chance, person, request.terms)
        case requests.RemoveGuest():
            return guests.remove(state, chance, person, request.player, is_here=request.player in present)
        case requests.GiveSeat():
            return _give_seat(state, chance, person, request, present)
        case requests.HandOver():
            return stand_ins.vote(state, chance, person, request, idle)
        case requests.Reclaim():
            return stand_ins.reclaim(state, chance, person.id)
        case requests.AskForPause():
            return pauses.ask(state, person.id, present, now)
        case requests.EndPause():
            return pauses.end(state, person.id)
        case requests.GiveTime():
            return pauses.give_time(state, person.id, request.seat)
        case requests.PickFlag():
            return flags.pick(state, person, request, present.values())
    return flags.fitted(state, table_setup.arrange(state, chance, person, request), person, present.values())


def _act(state: TableState, chance: Chance, person: Person, request: requests.Act) -> Decision:
    features.check_can_show(state, person)
    intent = state.game.intents.read(request.intent)
    own = state.seats_of(person.id)
    check_own_seat(state, person, request.seat)
    if not own:
        raise Refusal(Code.NOT_YOUR_SEAT, messages.ONLY_WATCHING())
    if not state.started:
        raise Refusal(Code.NOT_STARTED, messages.NOT_STARTED())
    progress = state.progress
    if request.prompt is not None and request.prompt != state.prompt_as_seen_by(person.id):
        raise Refusal(Code.STALE, messages.STALE())
    meant = own if len(own) == 1 else [seat for seat in own if seat in progress.waiting_on] or own
    if request.seat is None and len(meant) > 1:
        raise Refusal(Code.SEAT_NEEDED, messages.SEAT_NEEDED(choices=list(meant)))
    seat = meant[0] if request.seat is None else request.seat
    if state.seats[seat].stand_in == StandIn.CLOCK:
        raise Refusal(Code.OUT_OF_TIME, messages.OUT_OF_TIME())
    if state.pause.is_on and seat in progress.waiting_on and not state.seats[seat].outside_bot:
        # Nobody plays with the clock stopped. A program cannot know of the pause, so its move leaves that on.
        return _act(applied(state, [PauseEnded()], {}), chance, person, request).after(PauseEnded())
    may_reclaim = state.motion.seat is not None or state.seats[seat].stand_in is not None
    if not may_reclaim or not (reclaimed := stand_ins.reclaim(state, chance, person.id).facts):
        return play(state, chance, seat, intent)
    return play(applied(state, reclaimed, {}), chance, seat, intent).after(*reclaimed)


def _give_seat(
    state: TableState, chance: Chance, person: Person, request: requests.GiveSeat, present: Mapping[str, Visitor]
) -> Decision:
    check_creator(state, person)
    if not request.agree:
        return Decision()
    asker = present.get(request.player)
    if asker is None or asker.wants is None or request.seat not in (None, asker.wants):
        raise Refusal(Code.BAD_SEATS, messages.NO_LONGER_ASKING())
    seat = state.seats[asker.wants]
    # Or a watcher could ask for a bot's seat, and change their wish just before the answer.
    if seat.player is not None and request.seat is None:
        raise Refusal(Code.BAD_SEATS, messages.NOT_A_BOTS_SEAT(name=seat.name))
    if seat.player in present:
        raise Refusal(Code.BAD_SEATS, messages.OWNER_IS_HERE(name=seat.name))
    return guests.give_seat(state, chance, asker.person, asker.wants)
