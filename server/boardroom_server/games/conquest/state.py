"""A game of Conquest at one moment."""

from msgspec import Struct

from boardroom_protocol.conquest import Options
from boardroom_protocol.conquest.events import Ended
from boardroom_protocol.conquest.views import NOBODY, Battle, Phase
from boardroom_server.games.conquest.board import Board


class Player(Struct, frozen=True):
    """`placed` holds (country, armies) for the present placing, in the order they went down."""

    always_go_on: bool = False
    always_most: bool = False
    to_place: int = 0
    placed: tuple[tuple[int, int], ...] = ()
    vote: str | None = None
    resigned: bool = False
    lost_in: int | None = None
    agrees_to_end: bool = False

    def placed_on(self, country: int) -> int:
        return sum(armies for where, armies in self.placed if where == country)


class State(Struct, frozen=True):
    """`turn` is the seat that places or attacks. `losers` lists the seats in the order that they lost."""

    board: Board
    options: Options
    owners: tuple[int, ...]
    armies: tuple[int, ...]
    players: tuple[Player, ...]
    phase: Phase = Phase.WAITING
    prompt: int = 0
    round: int = 0
    first: int = 0
    turn: int = 0
    turns_begun: int = 0
    redistributions: int = 0
    battle: Battle | None = None
    losers: tuple[int, ...] = ()
    ending: Ended | None = None

    @property
    def order(self) -> list[int]:
        """Every seat, from the first player on."""
        count = len(self.players)
        return [(self.first + step) % count for step in range(count)]

    @property
    def still_to_come(self) -> list[int]:
        """The seats after the one that is up."""
        order = self.order
        return order[order.index(self.turn) + 1 :]

    @property
    def contenders(self) -> list[int]:
        """The seats that can still win. Resigned armies stay on the map, but are not among them."""
        return [seat for seat in range(len(self.players)) if seat not in self.losers]

    @property
    def is_opening(self) -> bool:
        return self.round == 1 and not self.redistributions

    def countries_of(self, seat: int) -> list[int]:
        return [country for country, owner in enumerate(self.owners) if owner == seat]

    def strength(self, seat: int) -> tuple[int, int]:
        """Countries and armies, in the order that K29 scores them."""
        countries = self.countries_of(seat)
        return len(countries), sum(self.armies[country] for country in countries)


def initial(board: Board, options: Options, seat_count: int) -> State:
    player = Player(always_go_on=options.always_go_on, always_most=options.always_most)
    size = len(board.names)
    return State(board, options, (NOBODY,) * size, (0,) * size, (player,) * seat_count)
