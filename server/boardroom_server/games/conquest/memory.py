"""What a careful player would have noted during the game, for the bots.

It is kept with the state, so a restart changes nothing. It holds only what that seat has been shown.
"""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from boardroom_protocol.conquest import events
from boardroom_protocol.conquest.options import Rules

_CONQUESTS_KEPT = 60


class Memory(Struct, frozen=True):
    """`last_seen` has (owner, armies, round) for each country as it last went out of sight.

    `conquests` has the latest (taker, defender, country), and `trades` each (seat, armies, round).
    """

    last_seen: dict[int, tuple[int, int, int]] = {}
    conquests: tuple[tuple[int, int, int], ...] = ()
    trades: tuple[tuple[int, int, int], ...] = ()


def is_needed(rules: Rules) -> bool:
    """Otherwise the view has all that matters."""
    return rules.fog or rules.goal == "missions"


def after_conquest(
    memories: Sequence[Memory], event: events.Conquered, rules: Rules, shown: dict[int, tuple[int, int, int]]
) -> tuple[Memory, ...]:
    """`shown` is the countries round the target, as its defender sees them for the last time."""
    conquest, losers = (event.seat, event.defender, event.target), rules.side_of(event.defender)

    def noted(seat: int, memory: Memory) -> Memory:
        if rules.fog and seat in losers:
            memory = replace(memory, last_seen=memory.last_seen | shown)
        if rules.goal == "missions" and (not rules.fog or seat in event.seen_by):
            memory = replace(memory, conquests=(*memory.conquests[1 - _CONQUESTS_KEPT :], conquest))
        return memory

    return tuple(noted(seat, memory) for seat, memory in enumerate(memories))


def after_trade(memories: Sequence[Memory], event: events.Traded, rules: Rules, in_round: int) -> tuple[Memory, ...]:
    """Under fog a trade shows only by raising the next one's worth, while that seat is up."""
    if not rules.fog or rules.cards != "escalating" or event.armies == rules.card_cap:
        return tuple(memories)
    return tuple(replace(each, trades=(*each.trades, (event.seat, event.armies, in_round))) for each in memories)
