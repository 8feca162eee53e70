"""What a seat may do now."""

from collections.abc import Sequence

from msgspec.structs import replace

from boardroom_protocol.conquest import views
from boardroom_protocol.conquest.views import Offers, Phase
from boardroom_server.games.conquest import dice
from boardroom_server.games.conquest.odds import outlook_under
from boardroom_server.games.conquest.rules import battle, cards, dealing, people, placing
from boardroom_server.games.conquest.state import State
from boardroom_server.games.conquest.views.zones import zones_of
from boardroom_server.games.interface import Seats

_EASY_ODDS = 0.8
_NONE = Offers()
_WHILE_WAITING = Offers(prefer=True, resign=True, end_now=(True,))
# Looking up a member of an enum is slow, and each viewer of each move comes here.
_WITHOUT_PLAY, _WITH_VOTE, _VOTE = (Phase.WAITING, Phase.OVER), (Phase.PLACE, Phase.VOTE), Phase.VOTE


def offers(state: State, seats: Seats, seat: int, awaited: Sequence[int]) -> Offers:
    if state.phase in _WITHOUT_PLAY:
        return _NONE
    of_turn = _turn_offers(state, seats, seat, awaited) if seat in awaited or state.phase is _VOTE else _NONE
    if seat in state.losers:
        return of_turn
    end_now: tuple[bool, ...] = ()
    if seats[seat].is_persons:
        may_agree = () if state.players[seat].agrees_to_end else (True,)
        has_to_answer = state.proposal is not None and any(player.agrees_to_end for player in state.players)
        end_now = (*may_agree, False) if has_to_answer else may_agree
    vote = placing.open_choices(state, seats, seat) if state.phase in _WITH_VOTE else ()
    if of_turn is _NONE and not vote and end_now == _WHILE_WAITING.end_now:
        return _WHILE_WAITING
    return replace(of_turn, vote=vote, prefer=True, resign=True, end_now=end_now)


def _turn_offers(state: State, seats: Seats, seat: int, awaited: Sequence[int]) -> Offers:
    if people.may_go_on_by_playing(state, seats, seat):
        return _attack_offers(state, seat)
    if seat not in awaited:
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
        place=views.PlaceOffer(tuple(state.countries_of_side(seat)), left) if left and not must_trade else None,
        take_back=tuple(views.TakeBackOffer(country, placed[country]) for country in sorted(placed)),
        next_player=not left and not must_trade,
        trade=cards.trade_offers(state, seat),
        must_trade=must_trade,
        place_rest=state.is_rotating,
    )


def _attack_offers(state: State, seat: int) -> Offers:
    own, rules, side = state.countries_of(seat), state.rules, state.rules.side_of(seat)
    attacks, moves, has_dice, outlook = [], [], rules.has_dice, outlook_under(rules)
    of_mates = set(state.countries_of_side(seat)).difference(own) if len(side) > 1 else set()
    zones, zone_of = zones_of(state.board, own, of_mates) if rules.moves_along_chains else ((), {})
    for source in own:
        armies = state.armies[source]
        if armies < 2:
            continue
        friends, most = [], dice.most_attackers(armies) if has_dice else armies - 1
        for target in state.board.neighbours[source]:
            if state.owners[target] in side:
                friends.append(target)
            elif not state.moves:
                attacks.append(views.AttackOffer(source, target, most, *outlook(armies - 1, state.armies[target])))
        if friends:
            moves.append(views.MoveOffer(source, tuple(friends), armies - 1, zone_of.get(source)))
    return Offers(
        attack=tuple(attacks),
        move=tuple(moves),
        end_turn=True,
        zones=zones if moves else (),
        moved=state.moves,
        easy_card=_easy_card(state, attacks),
    )


def _easy_card(state: State, attacks: list[views.AttackOffer]) -> views.AttackOffer | None:
    if (
        not state.rules.has_cards
        or (state.is_in_turn and state.has_conquered)
        or state.round == state.rules.round_limit
    ):
        return None
    return max((offer for offer in attacks if offer.odds >= _EASY_ODDS), key=lambda offer: offer.odds, default=None)
