"""K6-K11 and K31: attacking, defending, moving in and moving on."""

from typing import assert_never

from boardroom_protocol.conquest import events, intents
from boardroom_protocol.conquest.views import Battle, Range
from boardroom_protocol.text import counted
from boardroom_server.games.conquest import dice
from boardroom_server.games.conquest.people import chooses_defence
from boardroom_server.games.conquest.play import Play, illegal
from boardroom_server.games.conquest.rounds import call_attacker
from boardroom_server.games.conquest.state import State


def decide_turn(play: Play, seat: int, intent: intents.TurnIntent) -> None:
    match intent:
        case intents.Attack(source, target, armies):
            _check_front(play, seat, source, target)
            if armies > dice.MOST_ATTACKERS:
                raise illegal(f"An attack uses {dice.MOST_ATTACKERS} armies at most.")
            _check_one_stays(play, source, armies, "attack")
            _challenge(play, Battle(source, target, armies))
        case intents.Blitz(source, target, down_to):
            _check_front(play, seat, source, target)
            _check_one_stays(play, source, 1, "attack")
            if play.state.armies[source] <= down_to:
                raise illegal(f"{_holds(play, source)}, so it cannot blitz down to {down_to}.")
            armies = _blitz_dice(play.state, source, target, down_to, dice.MOST_DEFENDERS)
            _challenge(play, Battle(source, target, armies, down_to))
        case intents.Move(source, target, armies):
            play.check_own(seat, source, "Move armies from your own countries.")
            play.check_own(seat, target, "Move armies to your own countries.")
            play.check_border(source, target)
            _check_one_stays(play, source, armies, "move")
            play.emit(events.Moved(seat, source, target, armies))
            call_attacker(play, play.state.still_to_come)
        case intents.EndTurn():
            call_attacker(play, play.state.still_to_come)
        case _:
            assert_never(intent)


def defence_range(state: State, battle: Battle) -> Range:
    return Range(1, dice.most_defenders(battle.armies, state.armies[battle.target]))


def defend(play: Play, battle: Battle, armies: int) -> None:
    most = defence_range(play.state, battle).most
    if armies > most:
        raise illegal(f"You can defend with {most} armies at most.")
    fight(play, battle, armies)


def fight(play: Play, battle: Battle, defence: int) -> None:
    """Rolls one attack, or a whole blitz. The defender uses `defence` armies whenever that is allowed."""
    source, target = battle.source, battle.target
    if battle.down_to is None:
        _roll(play, source, target, battle.armies, defence)
    else:
        while play.state.armies[target] and play.state.armies[source] > battle.down_to:
            _roll(
                play,
                source,
                target,
                _blitz_dice(play.state, source, target, battle.down_to, defence),
                defence,
            )
    if not play.state.armies[target]:
        _conquer(play, source, target)


def occupation_range(state: State, battle: Battle) -> Range:
    moved_in = state.armies[battle.target]
    return Range(moved_in, moved_in + state.armies[battle.source] - 1)


def occupy(play: Play, battle: Battle, armies: int) -> None:
    allowed = occupation_range(play.state, battle)
    if not allowed.least <= armies <= allowed.most:
        raise illegal(f"From {allowed.least} to {allowed.most} armies can move in: one must stay behind.")
    play.emit(events.Occupied(play.state.turn, battle.source, battle.target, armies - allowed.least))


def _holds(play: Play, country: int) -> str:
    return f"{play.name_of(country)} has only {counted(play.state.armies[country], 'army', 'armies')}"


def _check_front(play: Play, seat: int, source: int, target: int) -> None:
    play.check_own(seat, source, "Attack from one of your own countries.")
    play.check_border(source, target)
    if play.state.owners[target] == seat:
        raise illegal(f"{play.name_of(target)} is yours. Attack a neighbour that is not.")


def _check_one_stays(play: Play, source: int, armies: int, verb: str) -> None:
    spare = play.state.armies[source] - 1
    if armies > spare:
        outcome = f"{spare} can {verb}" if spare else f"it cannot {verb}"
        raise illegal(f"{_holds(play, source)} and one must stay behind, so {outcome}.")


def _blitz_dice(state: State, source: int, target: int, down_to: int, defence: int) -> int:
    """The most dice whose worst roll leaves `down_to` armies. A roll costs one army for each pair."""
    spare = state.armies[source] - down_to
    most = dice.most_attackers(state.armies[source])
    pairs = min(defence, dice.most_defenders(most, state.armies[target]))
    return most if pairs <= spare else spare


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
    defenders = min(defence, dice.most_defenders(attackers, state.armies[target]))
    attack = dice.highest_first(play.chance.die() for _ in range(attackers))
    answer = dice.highest_first(play.chance.die() for _ in range(defenders))
    wins = dice.attacker_wins(attack, answer)
    play.emit(events.Rolled(state.turn, state.owners[target], source, target, attack, answer, wins))


def _conquer(play: Play, source: int, target: int) -> None:
    seat, defender = play.state.turn, play.state.owners[target]
    play.emit(events.Conquered(seat, defender, source, target, 1))
    if defender not in play.state.owners:
        play.emit(events.PutOut(defender, seat))
    if play.state.armies[source] > 1 and len(play.state.contenders) > 1:
        play.emit(events.OccupationBegan(source, target))
