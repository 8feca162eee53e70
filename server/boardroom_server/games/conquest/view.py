"""What a seat sees of the state and the events, and what it is offered."""

from msgspec.structs import replace

from boardroom_protocol.conquest import views
from boardroom_protocol.conquest.events import Event, Preferred
from boardroom_protocol.conquest.views import Offers, Phase
from boardroom_server.games.conquest import battle, dice, people, placing
from boardroom_server.games.conquest.odds import chance_to_take
from boardroom_server.games.conquest.state import Player, State
from boardroom_server.games.interface import Seats


def view(state: State, seats: Seats, viewer: int | None) -> views.View:
    own = Player() if viewer is None else state.players[viewer]
    return views.View(
        seat=viewer,
        phase=state.phase.value,
        round=state.round,
        first=state.first,
        turn=state.turn,
        owners=state.owners,
        armies=state.armies,
        players=tuple(_player_view(state, seat) for seat in range(len(state.players))),
        offers=Offers() if viewer is None else offers(state, seats, viewer),
        redistributions=state.redistributions,
        battle=state.battle,
        always_go_on=own.always_go_on,
        always_most=own.always_most,
        only_bots_left=bool(people.awaited(state, seats)) and not people.living_people(state, seats),
        result=_result(state),
    )


def view_event(event: Event, viewer: int | None) -> Event | None:
    return None if isinstance(event, Preferred) and event.seat != viewer else event


def offers(state: State, seats: Seats, seat: int) -> Offers:
    if state.phase in (Phase.WAITING, Phase.OVER):
        return Offers()
    of_turn = _turn_offers(state, seats, seat)
    if seat not in state.contenders:
        return of_turn
    end_now: tuple[bool, ...] = ()
    if seats[seat].is_persons:
        may_agree = () if state.players[seat].agrees_to_end else (True,)
        may_decline = (False,) if any(player.agrees_to_end for player in state.players) else ()
        end_now = may_agree + may_decline
    vote = placing.open_choices(state, seats, seat)
    return replace(of_turn, vote=vote, prefer=True, resign=True, end_now=end_now)


def _turn_offers(state: State, seats: Seats, seat: int) -> Offers:
    if people.may_go_on_by_playing(state, seats, seat):
        return _attack_offers(state, seat)
    if seat not in people.awaited(state, seats):
        return Offers()
    match state.phase:
        case Phase.PLACE:
            return _placing_offers(state, seat)
        case Phase.ATTACK:
            return _attack_offers(state, seat)
        case Phase.DEFEND if state.battle:
            return Offers(defend=battle.defence_range(state, state.battle))
        case Phase.OCCUPY if state.battle:
            return Offers(occupy=battle.occupation_range(state, state.battle))
    return Offers()


def _placing_offers(state: State, seat: int) -> Offers:
    player = state.players[seat]
    placed_on = sorted({country for country, _ in player.placed})
    return Offers(
        place=views.PlaceOffer(tuple(state.countries_of(seat)), player.to_place) if player.to_place else None,
        take_back=tuple(views.TakeBackOffer(country, player.placed_on(country)) for country in placed_on),
        next_player=not player.to_place,
    )


def _attack_offers(state: State, seat: int) -> Offers:
    attacks, moves = [], []
    for source in state.countries_of(seat):
        armies = state.armies[source]
        if armies < 2:
            continue
        friends = []
        for target in state.board.neighbours[source]:
            if state.owners[target] == seat:
                friends.append(target)
            else:
                odds = chance_to_take(armies - 1, state.armies[target])
                attacks.append(views.AttackOffer(source, target, dice.most_attackers(armies), odds))
        if friends:
            moves.append(views.MoveOffer(source, tuple(friends), armies - 1))
    return Offers(attack=tuple(attacks), move=tuple(moves), end_turn=True)


def _player_view(state: State, seat: int) -> views.PlayerView:
    player = state.players[seat]
    countries, armies = state.strength(seat)
    return views.PlayerView(
        countries=countries,
        armies=armies,
        income=state.board.income(state.owners, seat),
        to_place=player.to_place,
        vote=player.vote if state.phase in (Phase.PLACE, Phase.VOTE) else None,
        resigned=player.resigned,
        lost_in=player.lost_in,
        agrees_to_end=player.agrees_to_end,
    )


def _result(state: State) -> views.Result | None:
    if state.ending is None:
        return None
    standing = sorted(state.contenders, key=state.strength, reverse=True)
    strengths = [state.strength(seat) for seat in standing]
    places = (*(strengths.index(each) + 1 for each in strengths), *range(len(standing) + 1, len(state.players) + 1))
    return views.Result(state.ending.winners, state.ending.reason, (*standing, *reversed(state.losers)), places)
