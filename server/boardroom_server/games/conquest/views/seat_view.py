"""What a seat sees of the state."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from boardroom_protocol.conquest import messages, views
from boardroom_protocol.conquest.events import Ending
from boardroom_protocol.conquest.secrets import UNSEEN
from boardroom_protocol.conquest.views import CLOSED, Offers, Phase
from boardroom_server.games.conquest import fog
from boardroom_server.games.conquest.rules import agreement, cards, goals, missions, people
from boardroom_server.games.conquest.state import Player, State
from boardroom_server.games.conquest.views import standing
from boardroom_server.games.conquest.views.goal_view import with_goals
from boardroom_server.games.conquest.views.offers import offers
from boardroom_server.games.interface import Seats

_MOST_NAMED = 3


def views_of(state: State, seats: Seats) -> Callable[[int | None], views.View]:
    """Without fog all see the same map, which is worked out once."""
    shared = None if fog.is_down(state) else _in_sight(state, seats, None, is_open=False)
    awaited, has_goals = people.awaited(state, seats), state.rules.goal != "world" or state.ending is not None

    def view(viewer: int | None) -> views.View:
        seen = shared or _in_sight(state, seats, viewer, is_open=False)
        if viewer is not None:
            seen = _with_own(seen, state, seats, viewer, offers(state, seats, viewer, awaited))
        return with_goals(seen, state.board, seats, is_live=True) if has_goals else seen

    return view


def past_view(state: State, seats: Seats, viewer: int | None, *, is_open: bool) -> views.View:
    state = replace(state, rules=replace(state.rules, fog=False)) if is_open else state
    seen = _in_sight(state, seats, viewer, is_open=is_open)
    return with_goals(seen if viewer is None else _with_own(seen, state, seats, viewer, Offers()), state.board, seats)


def _in_sight(state: State, seats: Seats, viewer: int | None, *, is_open: bool) -> views.View:
    """What a watcher would see who stood where the viewer does."""
    owners, armies = fog.seen_map(state, viewer)
    phase = fog.seen_phase(state, viewer)
    holders = state.board.holders(owners, state.rules, state.first)
    players = _player_views(state, viewer, holders, is_open)
    return views.View(
        seat=None,
        phase=phase.value,
        round=state.round,
        first=state.first,
        turn=state.turn,
        owners=owners,
        armies=armies,
        players=players,
        offers=Offers(),
        redistributions=state.redistributions,
        battle=fog.seen_battle(state, viewer),
        only_bots_left=not people.has_living_people(state, seats) and bool(people.awaited(state, seats)),
        result=standing.result(state),
        rules=state.rules,
        next_trade=cards.next_trade(state),
        places_in_turn=state.places_in_turn and phase is Phase.PLACE,
        proposal=_proposal(state, seats),
        teams=_team_views(state, players) if state.rules.teams else (),
        holders=holders,
    )


def _with_own(seen: views.View, state: State, seats: Seats, viewer: int, offered: Offers) -> views.View:
    own, players = state.players[viewer], seen.players
    mates = tuple(seat for seat in state.rules.side_of(viewer) if seat != viewer) if state.rules.teams else ()
    for seat in (viewer, *mates):
        if state.players[seat].hand or state.players[seat].mission:
            players = (*players[:seat], _with_secrets(players[seat], state, seat), *players[seat + 1 :])
    return replace(
        seen,
        seat=viewer,
        players=players,
        offers=offered,
        always_go_on=own.always_go_on,
        always_most=own.always_most,
        card_earned=viewer == state.turn and state.has_conquered and state.rules.has_cards and state.is_in_turn,
        card_bonus=cards.bonus(state, viewer) if offered.trade else None,
        mates=mates,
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
    losses = []
    for taker, lost in by_taker.items():
        if len(lost) > _MOST_NAMED:
            text = messages.LOST_MANY(name=seats[taker].name, count=len(lost))
        else:
            text = messages.LOST(name=seats[taker].name, countries=[state.board.short_names[each] for each in lost])
        losses.append(views.Loss(taker, tuple(lost), text))
    return tuple(losses)


def _proposal(state: State, seats: Seats) -> views.ProposalView | None:
    if state.proposal is None or state.ending:
        return None
    leaders = () if fog.is_down(state) else goals.by_score(state, Ending.AGREED).winners
    return views.ProposalView(agreement.yet_to_agree(state, seats), leaders, draw=state.are_rivals(leaders))


def _player_views(
    state: State, viewer: int | None, holders: tuple[int, ...], is_open: bool
) -> tuple[views.PlayerView, ...]:
    """`holders` need only be those in sight: a side sees all of its own continents."""
    countries = list(map(state.owners.count, range(len(state.players))))
    armies = [0] * (len(state.players) - CLOSED)  # The owners below zero count at its end.
    for owner, count in zip(state.owners, state.armies, strict=True):
        armies[owner] += count
    incomes, has_fog = state.board.incomes(countries, holders), fog.is_down(state)
    is_voting = state.phase in (Phase.PLACE, Phase.VOTE) and not state.places_in_turn
    is_open, found = is_open or state.phase is Phase.OVER, []
    for seat, player in enumerate(state.players):
        seen = views.PlayerView(
            countries=countries[seat],
            armies=armies[seat],
            income=incomes[seat],
            to_place=player.to_place,
            vote=player.vote if is_voting else None,
            resigned=player.resigned,
            lost_in=player.lost_in,
            agrees_to_end=player.agrees_to_end,
            cards=len(player.hand),
            capital=fog.seen_capital(state, viewer, seat) if has_fog else player.capital,
        )
        if is_open:
            seen = _with_secrets(seen, state, seat)
        elif has_fog and seat not in state.rules.side_of(viewer):
            hand = UNSEEN if state.rules.has_cards else seen.cards
            seen = replace(seen, countries=UNSEEN, armies=UNSEEN, income=UNSEEN, to_place=UNSEEN, cards=hand)
        found.append(seen)
    return tuple(found)


def _with_secrets(seen: views.PlayerView, state: State, seat: int) -> views.PlayerView:
    player = state.players[seat]
    return replace(seen, hand=player.hand, mission=player.mission and missions.progress(state, seat))
