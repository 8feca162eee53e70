"""A game of Conquest at one moment."""

from collections import Counter
from collections.abc import Iterable

from msgspec import Struct

from boardroom_protocol.conquest.draws import JOKERS
from boardroom_protocol.conquest.events import Ended
from boardroom_protocol.conquest.options import Options, Rules
from boardroom_protocol.conquest.secrets import Card, Mission
from boardroom_protocol.conquest.views import NOBODY, Battle, Phase
from boardroom_server.games.conquest.board import Board
from boardroom_server.games.conquest.memory import Memory, is_needed


class Player(Struct, frozen=True):
    """`placed` holds (country, armies) for the present placing, in the order they went down.

    `had_bonus` says that a traded card has put its armies on a country in this turn or placing.
    `losses` holds (country, taker) since the end of their last turn.
    """

    always_go_on: bool = False
    always_most: bool = False
    to_place: int = 0
    placed: tuple[tuple[int, int], ...] = ()
    vote: str | None = None
    resigned: bool = False
    lost_in: int | None = None
    agrees_to_end: bool = False
    put_out_by: int | None = None
    has_delegated: bool = False
    hand: tuple[Card, ...] = ()
    had_bonus: bool = False
    mission: Mission | None = None
    capital: int | None = None
    losses: tuple[tuple[int, int], ...] = ()

    @property
    def placed_by_country(self) -> Counter[int]:
        totals: Counter[int] = Counter()
        for country, armies in self.placed:
            totals[country] += armies
        return totals


class Proposal(Struct, frozen=True):
    """To end the game. It was made at that `moment`, when so many seats had lost."""

    moment: tuple[int, int]
    losers: int


class State(Struct, frozen=True):
    """`turn` is the seat that places or attacks. `losers` lists those who are out or have resigned, in that order.

    `quota` is the most that may go down before the next placer is up. `deck` and `discards` hold card ids.
    `moves` counts those of this turn. `memories` has one for each seat, or none.
    """

    board: Board
    rules: Rules
    owners: tuple[int, ...]
    armies: tuple[int, ...]
    players: tuple[Player, ...]
    phase: Phase = Phase.WAITING
    prompt: int = 0
    round: int = 0
    first: int = 0
    turn: int = 0
    turns_begun: int = 0
    turn_prompt: int = 0
    redistributions: int = 0
    battle: Battle | None = None
    losers: tuple[int, ...] = ()
    ending: Ended | None = None
    quota: int | None = None
    places_in_turn: bool = False
    has_conquered: bool = False
    deck: tuple[int, ...] = ()
    discards: tuple[int, ...] = ()
    trades: int = 0
    proposal: Proposal | None = None
    moves: int = 0
    memories: tuple[Memory, ...] = ()
    map_option: str = ""

    @property
    def moment(self) -> tuple[int, int]:
        """The round, and which of its turns it is. What comes before the first counts as turn 0."""
        return self.round, self.order.index(self.turn) + 1 if self.is_in_turn else 0

    @property
    def is_drawn(self) -> bool:
        return self.ending is not None and self.are_rivals(self.ending.winners)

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
        """The seats that are neither out nor resigned. Resigned armies stay on the map."""
        return [seat for seat in range(len(self.players)) if seat not in self.losers]

    @property
    def sides_left(self) -> list[tuple[int, ...]]:
        """K36: those that are not beaten, each with all of its seats."""
        return sorted(set(map(self.rules.side_of, self.contenders)))

    @property
    def holders(self) -> tuple[int, ...]:
        return self.board.holders(self.owners, self.rules, self.first)

    @property
    def is_opening(self) -> bool:
        return self.round == 1 and not self.redistributions and not self.places_in_turn

    @property
    def is_rotating(self) -> bool:
        """Whether players take many short turns: in the draft, or placing a few starting armies at a time."""
        return self.phase is Phase.DRAFT or (self.phase is Phase.PLACE and self.quota is not None)

    @property
    def is_in_turn(self) -> bool:
        """Whether the seat that is up is having its turn, and not its part in a placing of everybody."""
        return self.places_in_turn or self.phase in (Phase.ATTACK, Phase.DEFEND, Phase.OCCUPY)

    @property
    def awaits_capitals(self) -> bool:
        return self.rules.goal == "capitals" and any(player.capital is None for player in self.players)

    @property
    def placeable(self) -> int:
        """The armies that the seat that is up has to place before play goes on."""
        player = self.players[self.turn]
        if self.quota is None:
            return player.to_place
        return min(player.to_place, self.quota - player.placed_by_country.total())

    def countries_of(self, seat: int) -> list[int]:
        return [country for country, owner in enumerate(self.owners) if owner == seat]

    def countries_of_side(self, seat: int) -> list[int]:
        side = self.rules.side_of(seat)
        return [country for country, owner in enumerate(self.owners) if owner in side]

    def are_rivals(self, seats: Iterable[int]) -> bool:
        """Whether they are on more than one side."""
        return len(set(map(self.rules.side_of, seats))) > 1

    def incomes(self) -> list[int]:
        return self.board.incomes(list(map(self.owners.count, range(len(self.players)))), self.holders)

    def income(self, seat: int) -> int:
        return self.incomes()[seat]

    def strength(self, *seats: int) -> tuple[int, int]:
        """Their countries and armies, in the order that K29 scores them."""
        armies = [count for count, owner in zip(self.armies, self.owners, strict=True) if owner in seats]
        return len(armies), sum(armies)


def initial(board: Board, options: Options, seat_count: int) -> State:
    player = Player(always_go_on=options.always_go_on, always_most=options.always_most)
    size, rules = len(board.names), options.in_force
    deck = tuple(range(size + JOKERS)) if rules.has_cards else ()
    memories = (Memory(),) * seat_count if is_needed(rules) else ()
    owners, armies, players = (NOBODY,) * size, (0,) * size, (player,) * seat_count
    return State(board, rules, owners, armies, players, deck=deck, memories=memories, map_option=options.map)
