"""A seat that takes one continent, piles its armies on the gates, and comes out only for a card."""

import math

from boardroom_server.bots.conquest.compiled import survey
from boardroom_server.bots.conquest.compiled.jit import Memory, called
from boardroom_server.bots.conquest.compiled.records import NONE
from boardroom_server.bots.conquest.compiled.simulator import all_armies
from tools.fit_conquest import plain_player

_CAUTION, _NO_SECOND_ATTACK = 0.05, 1.0
# Its armies in a continent, against the others' armies and countries there, before it goes for it.
_FORCE_FOR_A_HOME = 0.9
_WINNING_SHARE = 0.5


@called
def is_waiting(world: Memory, position: Memory) -> bool:
    survey.count_holdings(world, position)
    return bool(world.tally[survey.ARMIES, position.turn] < _WINNING_SHARE * all_armies(world, position))


@called
def _weakest_gate(world: Memory, position: Memory) -> int:
    survey.count_holdings(world, position)
    gate, least = NONE, math.inf
    for country in range(world.size):
        if position.owners[country] == position.turn and world.holder[world.continent_of[country]] != NONE:
            threat, targets, _ = plain_player.outlook(world, position, country, NONE)
            if targets and position.armies[country] - threat < least:
                gate, least = country, position.armies[country] - threat
    return gate


@called
def place(world: Memory, position: Memory) -> None:
    gate = _weakest_gate(world, position)
    if gate != NONE:
        position.armies[gate], position.reserve = position.armies[gate] + position.reserve, 0
    plain_player.place(world, position)


@called
def play_turn(world: Memory, position: Memory) -> None:
    if position.reserve:
        place(world, position)
    aim, side = plain_player.best_continent(world, position), world.side[position.turn]
    if aim != NONE and _weakest_gate(world, position) == NONE:
        force = world.armies_in[aim, side]
        if force >= _FORCE_FOR_A_HOME * (world.all_in[aim] - force + world.extent[aim]):
            plain_player.attack(world, position, _CAUTION, 0.0)
            return
    if position.next_trade:
        plain_player.attack(world, position, _CAUTION, _NO_SECOND_ATTACK)
    else:
        plain_player.march(world, position)
