"""K6-K11, K24, K26, K31, K40 and K42: attacking, defending, moving in and moving on."""

from typing import assert_never

from boardroom_protocol.conquest import events, intents, messages
from boardroom_protocol.conquest.views import NEUTRAL, Battle, Range
from boardroom_protocol.words import Message
from boardroom_server.games.conquest import dice
from boardroom_server.games.conquest.rules import cards, goals, missions
from boardroom_server.games.conquest.rules.people import chooses_defence
from boardroom_server.games.conquest.rules.play import Play, illegal
from boardroom_server.games.conquest.rules.rounds import end_turn
from boardroom_server.games.conquest.state import State

# Of one blitz. More would hold up the server, and not fit into a message.
_MOST_ROLLS = 1000
# From this revision on, a blitz begins with the dice that its defender was told of.
_FIRST_ROLL_AS_TOLD_SINCE = 3


def decide_turn(play: Play, seat: int, intent: intents.TurnIntent) -> None:
    rules = play.state.rules
    match intent:
        case intents.Attack(source, target, armies) if not rules.has_dice:
            _check_front(play, seat, source, target)
            _check_one_stays(play, source, armies, messages.FEWER_CAN_ATTACK, messages.NONE_CAN_ATTACK)
            _clash(play, source, target, armies)
        case intents.Blitz() if not rules.has_dice:
            raise illegal(messages.NO_BLITZ())
        case intents.Attack(source, target, armies):
            _check_front(play, seat, source, target)
            if armies > dice.MOST_ATTACKERS:
                raise illegal(messages.TOO_MANY_ATTACKERS(most=dice.MOST_ATTACKERS))
            _check_one_stays(play, source, armies, messages.FEWER_CAN_ATTACK, messages.NONE_CAN_ATTACK)
            _challenge(play, Battle(source, target, armies))
        case intents.Blitz(source, target, down_to):
            _check_front(play, seat, source, target)
            _check_one_stays(play, source, 1, messages.FEWER_CAN_ATTACK, messages.NONE_CAN_ATTACK)
            if (held := play.state.armies[source]) <= down_to:
                raise illegal(messages.TOO_WEAK_TO_BLITZ(country=play.name_of(source), count=held, down_to=down_to))
            armies = _blitz_dice(play.state, source, target, down_to, dice.MOST_DEFENDERS)
            _challenge(play, Battle(source, target, armies, down_to))
        case intents.Move(source, target, armies):
            play.check_own(seat, source, messages.MOVE_FROM_OWN)
            play.check_own_side(seat, target, messages.MOVE_TO_OWN, messages.MOVE_TO_TEAMS)
            _check_way(play, seat, source, target)
            _check_one_stays(play, source, armies, messages.FEWER_CAN_MOVE, messages.NONE_CAN_MOVE)
            play.emit(events.Moved(seat, source, target, armies))
            if not rules.has_unlimited_moves:
                end_turn(play)
        case intents.EndTurn():
            end_turn(play)
        case _:
            assert_never(intent)


def defence_range(state: State, battle: Battle) -> Range:
    return Range(1, _most_defenders(state, battle.armies, battle.target))


def defend(play: Play, battle: Battle, armies: int) -> None:
    most = defence_range(play.state, battle).most
    if armies > most:
        raise illegal(messages.TOO_MANY_DEFENDERS(count=most))
    fight(play, battle, armies)


def fight(play: Play, battle: Battle, defence: int) -> None:
    """Rolls one attack, or a whole blitz. The defender uses `defence` armies whenever that is allowed."""
    source, target, attackers = battle.source, battle.target, battle.armies
    if battle.down_to is None:
        _roll(play, source, target, attackers, defence)
    else:
        for roll in range(_MOST_ROLLS):
            if not play.state.armies[target] or play.state.armies[source] <= battle.down_to:
                break
            if roll or play.revision < _FIRST_ROLL_AS_TOLD_SINCE:
                attackers = _blitz_dice(play.state, source, target, battle.down_to, defence)
            _roll(play, source, target, attackers, defence)
    if not play.state.armies[target]:
        _conquer(play, source, target, attackers if play.state.rules.has_classic_battles else 1)
        if play.state.armies[source] > 1 and not goals.victory(play.state):
            play.emit(events.OccupationBegan(source, target))


def occupation_range(state: State, battle: Battle) -> Range:
    moved_in = state.armies[battle.target]
    return Range(moved_in, moved_in + state.armies[battle.source] - 1)


def occupy(play: Play, battle: Battle, armies: int) -> None:
    allowed = occupation_range(play.state, battle)
    if not allowed.least <= armies <= allowed.most:
        raise illegal(messages.BAD_OCCUPATION(least=allowed.least, most=allowed.most))
    play.emit(events.Occupied(play.state.turn, battle.source, battle.target, armies - allowed.least))


def _check_front(play: Play, seat: int, source: int, target: int) -> None:
    if play.state.moves:
        raise illegal(messages.ATTACKS_ARE_OVER())
    play.check_own(seat, source, messages.ATTACK_FROM_OWN)
    play.check_border(source, target)
    owner = play.state.owners[target]
    if owner == seat:
        raise illegal(messages.TARGET_IS_OWN(country=play.name_of(target)))
    if owner in play.state.rules.side_of(seat):
        raise illegal(messages.TARGET_IS_MATES(country=play.name_of(target), name=play.seats[owner].name))


def _check_way(play: Play, seat: int, source: int, target: int) -> None:
    """K35: the chain is of own countries, and only its end may be a mate's."""
    state = play.state
    if not state.rules.moves_along_chains:
        play.check_border(source, target)
    elif source == target:
        raise illegal(messages.ALREADY_THERE(country=play.name_of(source)))
    elif target not in state.board.reach([source], {target, *state.countries_of(seat)}):
        raise illegal(messages.NO_CHAIN(source=play.name_of(source), target=play.name_of(target)))


def _most_defenders(state: State, attackers: int, target: int) -> int:
    return dice.most_defenders(attackers, state.armies[target], state.rules.has_classic_battles)


def _check_one_stays(play: Play, source: int, armies: int, fewer_can: Message, none_can: Message) -> None:
    held = play.state.armies[source]
    if armies >= held:
        raise illegal((fewer_can if held > 1 else none_can)(country=play.name_of(source), count=held, spare=held - 1))


def _blitz_dice(state: State, source: int, target: int, down_to: int, defence: int) -> int:
    """The most dice that are sure to leave `down_to` armies.

    A roll costs at worst one army for each pair. In a classic battle, one that conquers takes an army for each die.
    """
    spare = state.armies[source] - down_to
    most = dice.most_attackers(state.armies[source])
    pairs = min(most, defence, _most_defenders(state, most, target))
    at_stake = most if state.rules.has_classic_battles and state.armies[target] <= pairs else pairs
    return most if at_stake <= spare else spare


def _challenge(play: Play, battle: Battle) -> None:
    state = play.state
    defender = state.owners[battle.target]
    if defence_range(state, battle).most > 1 and chooses_defence(state, play.seats, defender):
        play.emit(
            events.DefenceAsked(state.turn, defender, battle.source, battle.target, battle.armies, battle.down_to)
        )
    else:
        fight(play, battle, dice.MOST_DEFENDERS)


def _roll(play: Play, source: int, target: int, attackers: int, defence: int) -> None:
    state = play.state
    defenders = min(defence, _most_defenders(state, attackers, target))
    attack = dice.highest_first(play.chance.die() for _ in range(attackers))
    answer = dice.highest_first(play.chance.die() for _ in range(defenders))
    wins = dice.attacker_wins(attack, answer)
    play.emit(events.Rolled(state.turn, state.owners[target], source, target, attack, answer, wins))


def _clash(play: Play, source: int, target: int, armies: int) -> None:
    state, defenders = play.state, play.state.armies[target]
    losses = (defenders, defenders) if armies > defenders else (armies, min(armies, defenders - 1))
    play.emit(events.Clashed(state.turn, state.owners[target], source, target, armies, *losses))
    if armies > defenders:
        _conquer(play, source, target, armies - defenders)


def _conquer(play: Play, source: int, target: int, armies: int) -> None:
    seat, defender = play.state.turn, play.state.owners[target]
    play.emit(events.Conquered(seat, defender, source, target, armies))
    if defender != NEUTRAL and defender not in play.state.owners:
        play.emit(events.PutOut(defender, seat))
        cards.take_hand(play, seat, defender)
        missions.replace_lost_rival(play, defender, seat)
