"""What a seat may do now."""

from msgspec.structs import replace

from boardroom_protocol.conquest import views
from boardroom_protocol.conquest.views import Offers, Phase
from boardroom_server.games.conquest import dice
from boardroom_server.games.conquest.odds import chance_to_take
from boardroom_server.games.conquest.rules import battle, cards, dealing, people, placing
from boardroom_server.games.conquest.state import State
from boardroom_server.games.conquest.views.zones import zones_of
from boardroom_server.games.interface import Seats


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
        case Phase.DRAFT:
            return Offers(claim=tuple(dealing.free_countries(state)), place_rest=True)
        case Phase.PLACE:
            return _placing_offers(state, seat)
        case Phase.CAPITAL:
            return Offers(capital=tuple(state.countries_of(seat)))
        case Phase.ATTACK:
            return _attack_offers(state, seat)
        case Phase.DEFEND if state.battle:
            return Offers(defend=battle.defence_range(state, state.battle))
        case Phase.OCCUPY if state.battle:
            return Offers(occupy=battle.occupation_range(state, state.battle))
    return Offers()


def _placing_offers(state: State, seat: int) -> Offers:
    left, must_trade = state.placeable, cards.must_trade(state, seat)
    placed = state.players[seat].placed_by_country
    return Offers(
        place=views.PlaceOffer(tuple(state.countries_of(seat)), left) if left and not must_trade else None,
        take_back=tuple(views.TakeBackOffer(country, placed[country]) for country in sorted(placed)),
        next_player=not left and not must_trade,
        trade=cards.trade_offers(state, seat),
        must_trade=must_trade,
        place_rest=state.is_rotating,
    )


def _attack_offers(state: State, seat: int) -> Offers:
    own, is_classic = state.countries_of(seat), state.rules.has_classic_battles
    zones, zone_of = zones_of(state.board, own) if state.rules.fortify == "connected" else ((), {})
    attacks, moves = [], []
    for source in own:
        armies = state.armies[source]
        if armies < 2:
            continue
        friends, most = [], dice.most_attackers(armies)
        for target in state.board.neighbours[source]:
            if state.owners[target] == seat:
                friends.append(target)
            else:
                odds = chance_to_take(armies - 1, state.armies[target], is_classic)
                attacks.append(views.AttackOffer(source, target, most, odds))
        if friends:
            moves.append(views.MoveOffer(source, tuple(friends), armies - 1, zone_of.get(source)))
    return Offers(attack=tuple(attacks), move=tuple(moves), end_turn=True, zones=zones if moves else ())
