"""What a seat sees of the state."""

from boardroom_protocol.conquest import views
from boardroom_protocol.conquest.secrets import UNSEEN
from boardroom_protocol.conquest.views import Offers, Phase
from boardroom_server.games.conquest import cards, fog, missions, people
from boardroom_server.games.conquest.offers import offers
from boardroom_server.games.conquest.state import Player, State
from boardroom_server.games.interface import Seats


def view(state: State, seats: Seats, viewer: int | None) -> views.View:
    own = Player() if viewer is None else state.players[viewer]
    owners, armies = fog.seen_map(state, viewer)
    phase = fog.seen_phase(state, viewer)
    return views.View(
        seat=viewer,
        phase=phase.value,
        round=state.round,
        first=state.first,
        turn=state.turn,
        owners=owners,
        armies=armies,
        players=tuple(_player_view(state, seat, viewer) for seat in range(len(state.players))),
        offers=Offers() if viewer is None else offers(state, seats, viewer),
        redistributions=state.redistributions,
        battle=fog.seen_battle(state, viewer),
        always_go_on=own.always_go_on,
        always_most=own.always_most,
        only_bots_left=bool(people.awaited(state, seats)) and not people.living_people(state, seats),
        result=_result(state),
        rules=state.rules,
        next_trade=cards.next_trade(state),
        card_earned=state.rules.has_cards and state.is_in_turn and state.has_conquered and viewer == state.turn,
        places_in_turn=state.places_in_turn and phase is Phase.PLACE,
    )


def _player_view(state: State, seat: int, viewer: int | None) -> views.PlayerView:
    player = state.players[seat]
    is_open = seat == viewer or state.phase is Phase.OVER
    is_veiled = fog.is_down(state) and not is_open
    countries, armies = (UNSEEN, UNSEEN) if is_veiled else state.strength(seat)
    is_voting = state.phase in (Phase.PLACE, Phase.VOTE) and not state.places_in_turn
    return views.PlayerView(
        countries=countries,
        armies=armies,
        income=UNSEEN if is_veiled else state.board.income(state.owners, seat),
        to_place=UNSEEN if is_veiled else player.to_place,
        vote=player.vote if is_voting else None,
        resigned=player.resigned,
        lost_in=player.lost_in,
        agrees_to_end=player.agrees_to_end,
        cards=UNSEEN if is_veiled and state.rules.has_cards else len(player.hand),
        hand=player.hand if is_open else (),
        mission=missions.progress(state, seat) if is_open else None,
        capital=fog.seen_capital(state, viewer, seat),
    )


def _result(state: State) -> views.Result | None:
    if state.ending is None:
        return None
    # A mission or the capitals can win for a player who is not the strongest.
    scores = {seat: (seat in state.ending.winners, state.strength(seat)) for seat in state.contenders}
    standing = sorted(scores, key=scores.__getitem__, reverse=True)
    ranked = [scores[seat] for seat in standing]
    places = (*(ranked.index(each) + 1 for each in ranked), *range(len(standing) + 1, len(state.players) + 1))
    return views.Result(state.ending.winners, state.ending.reason, (*standing, *reversed(state.losers)), places)
