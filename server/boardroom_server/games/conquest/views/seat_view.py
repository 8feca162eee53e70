"""What a seat sees of the state."""

from collections.abc import Sequence

from msgspec.structs import replace

from boardroom_protocol.conquest import messages, views
from boardroom_protocol.conquest.events import Ending
from boardroom_protocol.conquest.secrets import UNSEEN
from boardroom_protocol.conquest.views import Offers, Phase
from boardroom_protocol.words import Text
from boardroom_server.games.conquest import fog
from boardroom_server.games.conquest.rules import agreement, cards, goals, missions, people
from boardroom_server.games.conquest.state import Player, State
from boardroom_server.games.conquest.views import standing
from boardroom_server.games.conquest.views.goal_view import with_goals
from boardroom_server.games.conquest.views.offers import offers
from boardroom_server.games.interface import Seats

_MOST_NAMED = 3


def view(state: State, seats: Seats, viewer: int | None) -> views.View:
    seen = _view(state, seats, viewer, Offers() if viewer is None else offers(state, seats, viewer), is_open=False)
    return with_goals(seen, state.board, seats, is_live=True)


def past_view(state: State, seats: Seats, viewer: int | None, *, is_open: bool) -> views.View:
    state = replace(state, rules=replace(state.rules, fog=False)) if is_open else state
    return with_goals(_view(state, seats, viewer, Offers(), is_open=is_open), state.board, seats)


def _view(state: State, seats: Seats, viewer: int | None, offered: Offers, *, is_open: bool) -> views.View:
    own = Player() if viewer is None else state.players[viewer]
    owners, armies = fog.seen_map(state, viewer)
    phase, side = fog.seen_phase(state, viewer), state.rules.side_of(viewer)
    holders = state.board.holders(owners, state.rules, state.first)
    players = _player_views(state, side, holders, is_open)
    return views.View(
        seat=viewer,
        phase=phase.value,
        round=state.round,
        first=state.first,
        turn=state.turn,
        owners=owners,
        armies=armies,
        players=players,
        offers=offered,
        redistributions=state.redistributions,
        battle=fog.seen_battle(state, viewer),
        always_go_on=own.always_go_on,
        always_most=own.always_most,
        only_bots_left=bool(people.awaited(state, seats)) and not people.living_people(state, seats),
        result=standing.result(state),
        rules=state.rules,
        next_trade=cards.next_trade(state),
        card_earned=state.rules.has_cards and state.is_in_turn and state.has_conquered and viewer == state.turn,
        places_in_turn=state.places_in_turn and phase is Phase.PLACE,
        card_bonus=cards.bonus(state, viewer) if offered.trade and viewer is not None else None,
        proposal=_proposal(state, seats),
        mates=tuple(seat for seat in side if seat != viewer) if len(side) > 1 else (),
        teams=_team_views(state, players),
        holders=holders,
        losses=_losses(state, seats, own, viewer) if own.losses and not state.ending else (),
    )


def _team_views(state: State, players: Sequence[views.PlayerView]) -> tuple[views.TeamView, ...]:
    found = []
    for number in sorted(set(state.rules.teams)):
        side = state.rules.side_of(state.rules.teams.index(number))
        strength = (UNSEEN, UNSEEN) if players[side[0]].countries == UNSEEN else state.strength(*side)
        found.append(views.TeamView(number, side, *strength, is_beaten=set(side) <= set(state.losers)))
    return tuple(found)


def _losses(state: State, seats: Seats, player: Player, seat: int | None) -> tuple[views.Loss, ...]:
    by_taker: dict[int, list[int]] = {}
    for country, taker in dict(player.losses).items():
        if state.owners[country] != seat:
            by_taker.setdefault(taker, []).append(country)

    def told(name: str, countries: list[int]) -> Text:
        if len(countries) > _MOST_NAMED:
            return messages.LOST_MANY(name=name, count=len(countries))
        return messages.LOST(name=name, countries=[state.board.short_names[country] for country in countries])

    return tuple(views.Loss(taker, tuple(lost), told(seats[taker].name, lost)) for taker, lost in by_taker.items())


def _proposal(state: State, seats: Seats) -> views.ProposalView | None:
    if state.proposal is None or state.ending:
        return None
    leaders = () if fog.is_down(state) else goals.by_score(state, Ending.AGREED).winners
    return views.ProposalView(agreement.yet_to_agree(state, seats), leaders, draw=state.are_rivals(leaders))


# What everyone sees of the players in the state that was viewed last. All its viewers ask in a row.
_public: tuple[State | None, tuple[views.PlayerView, ...]] = (None, ())


def _player_views(
    state: State, side: tuple[int, ...], holders: tuple[int, ...], is_open: bool
) -> tuple[views.PlayerView, ...]:
    """`holders` need only be those in sight: a side sees all of its own continents."""
    global _public
    seats = range(len(state.players))
    if is_open or fog.is_down(state):
        return tuple(_player_view(state, seat, side, holders, is_open) for seat in seats)
    viewed, players = _public
    if viewed is not state:
        _public = (state, players := tuple(_player_view(state, seat, (), holders, False) for seat in seats))
    return tuple(_player_view(state, seat, side, holders, False) if seat in side else players[seat] for seat in seats)


def _player_view(
    state: State, seat: int, side: tuple[int, ...], holders: tuple[int, ...], is_open: bool
) -> views.PlayerView:
    player = state.players[seat]
    is_open = is_open or seat in side or state.phase is Phase.OVER
    is_veiled = fog.is_down(state) and not is_open
    countries, armies = (UNSEEN, UNSEEN) if is_veiled else state.strength(seat)
    is_voting = state.phase in (Phase.PLACE, Phase.VOTE) and not state.places_in_turn
    return views.PlayerView(
        countries=countries,
        armies=armies,
        income=UNSEEN if is_veiled else state.board.income(countries, holders, seat),
        to_place=UNSEEN if is_veiled else player.to_place,
        vote=player.vote if is_voting else None,
        resigned=player.resigned,
        lost_in=player.lost_in,
        agrees_to_end=player.agrees_to_end,
        cards=UNSEEN if is_veiled and state.rules.has_cards else len(player.hand),
        hand=player.hand if is_open else (),
        mission=missions.progress(state, seat) if is_open else None,
        capital=fog.seen_capital(state, side[0] if side else None, seat),
    )
