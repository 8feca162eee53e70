"""How play passes on: from placer to placer, from turn to turn, and from round to round."""

from boardroom_protocol.conquest import events
from boardroom_server.games.conquest.rules import cards, goals
from boardroom_server.games.conquest.rules.people import living_people
from boardroom_server.games.conquest.rules.play import Play

LAST_ROUND_OF_BOTS = 300
_ARMIES_AT_A_TIME = 3


def call_placer(play: Play, candidates: list[int]) -> None:
    """K3: whoever has no armies in this placing is skipped. K23: the starting armies go round until all are down."""
    state, players = play.state, play.state.players
    if not state.rules.reinforces_each_turn:
        placer = next((seat for seat in candidates if players[seat].to_place or players[seat].placed), None)
        play.emit(events.AllPlaced() if placer is None else events.PlacerUp(placer))
    elif waiting := [seat for seat in (*candidates, *state.order) if players[seat].to_place]:
        play.emit(events.PlacerUp(waiting[0], _ARMIES_AT_A_TIME))
    else:
        begin_turns(play)


def begin_turns(play: Play) -> None:
    """After a placing of everybody. K27: the first is followed by the naming of capitals."""
    state = play.state
    if state.awaits_capitals:
        play.emit(events.CapitalAsked(next(seat for seat in state.order if state.players[seat].capital is None)))
    else:
        _call_attacker(play, state.order)


def end_turn(play: Play) -> None:
    state = play.state
    # The turn's last move may have met a mission, and it would not be judged once the turn has passed.
    if goals.victory(state):
        return
    if state.has_conquered and state.rules.has_cards:
        cards.draw(play, state.turn)
    _call_attacker(play, state.still_to_come)


def _call_attacker(play: Play, candidates: list[int]) -> None:
    state = play.state
    attacker = next((seat for seat in candidates if seat in state.owners), None)
    if attacker is None:
        _end_round(play)
        return
    play.emit(events.TurnBegan(attacker))
    if state.rules.reinforces_each_turn:
        play.emit(events.Reinforced(attacker, state.income(attacker)))


def _end_round(play: Play) -> None:
    """K12 and K29."""
    state, seats = play.state, range(len(play.seats))
    has_run_out = state.rules.round_limit is not None and state.round >= state.rules.round_limit
    if has_run_out or (state.round >= LAST_ROUND_OF_BOTS and not living_people(state, play.seats)):
        play.emit(goals.by_score(state, events.Ending.ROUND_LIMIT))
    elif state.rules.reinforces_each_turn:
        play.emit(events.RoundBegan(state.round + 1, (0,) * len(seats)))
        _call_attacker(play, state.order)
    else:
        play.emit(events.RoundBegan(state.round + 1, tuple(state.incomes())))
        call_placer(play, state.order)
