"""One request's worth of play: the events so far, and the state that they lead to."""

from boardroom_protocol.chance import Chance
from boardroom_protocol.conquest import messages
from boardroom_protocol.conquest.events import Event
from boardroom_protocol.conquest.views import NEUTRAL
from boardroom_protocol.refusals import Code, Refusal
from boardroom_protocol.words import Message, Text
from boardroom_server.games.conquest import fog
from boardroom_server.games.conquest.evolve import evolve
from boardroom_server.games.conquest.state import State
from boardroom_server.games.interface import Played, Seats, SeatsSet


class Play:
    """`revision` is that of the rules to play by, which is an earlier one when a saved game is checked."""

    def __init__(self, state: State, seats: Seats, chance: Chance, revision: int) -> None:
        self.revision = revision
        self.state = state
        self.seats = seats
        self.chance = chance
        self.facts: list[Event | SeatsSet] = []
        self._before = state

    def played(self) -> Played[Event | SeatsSet]:
        return Played(self.facts, self._before, self.state)

    def emit(self, event: Event) -> None:
        event = fog.witnessed(self.state, event)
        self.facts.append(event)
        self.state = evolve(self.state, event)

    def reseat(self, seats: Seats) -> None:
        self.facts.append(SeatsSet(seats))
        self.seats = seats

    def name_of(self, country: int) -> str:
        """Refuses a country that the map lacks, or that is closed."""
        names = self.state.board.names
        if country >= len(names):
            raise illegal(messages.NO_SUCH_COUNTRY(given=country, last=len(names) - 1))
        if country in self.state.board.closed:
            raise illegal(messages.IS_CLOSED(country=names[country]))
        return names[country]

    def check_own(self, seat: int, country: int, advice: Message) -> None:
        self._check_owner(seat, country, (seat,), advice)

    def check_own_side(self, seat: int, country: int, advice: Message, advice_for_a_team: Message) -> None:
        """K35."""
        side = self.state.rules.side_of(seat)
        self._check_owner(seat, country, side, advice_for_a_team if len(side) > 1 else advice)

    def _check_owner(self, seat: int, country: int, allowed: tuple[int, ...], advice: Message) -> None:
        name = self.name_of(country)
        owner = self.state.owners[country]
        if owner in allowed:
            return
        if not fog.sees(self.state, seat, country):
            whose = messages.NOT_YOURS(country=name)
        elif owner == NEUTRAL:
            whose = messages.IS_NEUTRAL(country=name)
        else:
            whose = messages.BELONGS_TO(country=name, name=self.seats[owner].name)
        raise illegal(advice(whose=whose))

    def check_border(self, source: int, target: int) -> None:
        here, there = self.name_of(source), self.name_of(target)
        neighbours = self.state.board.neighbours
        if target in neighbours[source]:
            return
        if source in neighbours[target]:
            raise illegal(messages.ONE_WAY(source=here, target=there))
        raise illegal(messages.NO_BORDER(source=here, target=there))


def illegal(cause: Text) -> Refusal:
    return Refusal(Code.ILLEGAL_MOVE, cause)
