"""K2, K23, K27, K30, K37 and K38: from the empty map to the starting armies, and the naming of capitals."""

from boardroom_protocol.conquest import events, messages
from boardroom_protocol.conquest.draws import deal, draw_neutrals
from boardroom_protocol.conquest.options import Rules
from boardroom_protocol.conquest.views import NOBODY, Phase
from boardroom_server.games.conquest.placement.seen_position import position_of
from boardroom_server.games.conquest.placement.strategy import choose_capital, choose_claim, plan_opening
from boardroom_server.games.conquest.rules import missions, rounds
from boardroom_server.games.conquest.rules.closing import choose_closed
from boardroom_server.games.conquest.rules.play import Play, illegal
from boardroom_server.games.conquest.state import State

_CLASSIC_ARMIES = {2: 40, 3: 35, 4: 30, 5: 25, 6: 20, 7: 18, 8: 16}
_CLASSIC_COUNTRIES = 42
NEUTRAL_ARMIES = 3


def begin(play: Play) -> None:
    seat_count, board, rules = len(play.seats), play.state.board, play.state.rules
    if rules.closed:
        play.emit(events.CountriesClosed(choose_closed(board, play.chance.shuffled(range(board.size)), rules.closed)))
    if rules.neutrals:
        play.emit(events.NeutralsDrawn(draw_neutrals(play.chance, play.state.owners, rules.neutrals), NEUTRAL_ARMIES))
    first = play.chance.below(seat_count)
    if rules.deal == "draft":
        play.emit(events.DraftBegan(first))
        play.emit(events.ClaimerUp(first))
        return
    play.emit(events.Dealt(first, deal(play.chance, first, play.state.owners, seat_count)))
    _grant_starting_armies(play)


def starting_armies(rules: Rules, size: int, seat_count: int) -> int:
    """Counting the one on each country."""
    if rules.reinforces_each_turn:
        return -(-_CLASSIC_ARMIES[seat_count] * size // _CLASSIC_COUNTRIES)
    return 5 * size // (2 * seat_count)


def _grant_starting_armies(play: Play) -> None:
    state, armies = play.state, starting_armies(play.state.rules, play.state.board.size, len(play.seats))
    if state.rules.goal == "missions":
        missions.deal(play, armies)
    play.emit(events.RoundBegan(1, tuple(armies - state.owners.count(seat) for seat in range(len(play.seats)))))
    if state.rules.deal == "auto":
        place_for_everyone(play)
    else:
        rounds.call_placer(play, state.order)


def place_for_everyone(play: Play) -> None:
    """All plans are made before any army is down, so that coming later is no advantage."""
    state = play.state
    for seat in state.order:
        for country, armies in plan_opening(position_of(state, seat), state.players[seat].to_place):
            play.emit(events.Placed(seat, country, armies))
    rounds.call_placer(play, [])


def free_countries(state: State) -> list[int]:
    return state.countries_of(NOBODY)


def claim(play: Play, seat: int, country: int) -> None:
    name = play.name_of(country)
    if play.state.owners[country] != NOBODY:
        raise illegal(messages.COUNTRY_TAKEN(country=name))
    play.emit(events.Claimed(seat, country))
    if NOBODY in play.state.owners:
        play.emit(events.ClaimerUp((seat + 1) % len(play.seats)))
    else:
        _grant_starting_armies(play)


def name_capital(play: Play, seat: int, country: int) -> None:
    play.check_own(seat, country, messages.CAPITAL_OF_OWN)
    play.emit(events.CapitalNamed(seat, country))
    rounds.begin_turns(play)


def choose_for(play: Play, seat: int) -> None:
    """Claims a country or names the capital as a bot would."""
    state = play.state
    if state.phase is Phase.DRAFT:
        claim(play, seat, choose_claim(state.board, state.countries_of(seat), free_countries(state)))
    else:
        name_capital(play, seat, choose_capital(position_of(state, seat)))
