"""What a viewer may ask of the table itself. The decisions that refuse a request also say when it is on offer."""

import math

from boardroom_protocol.answers import TableOffers
from boardroom_protocol.seats import StandIn, Status
from boardroom_server.model import talk
from boardroom_server.model.decisions import flags, guests, lost_seats, pauses, stand_ins
from boardroom_server.model.state import TableState


def table_offers(state: TableState, player: str) -> TableOffers:
    is_creator, is_member, own = player == state.creator, state.is_member(player), state.seats_of(player)
    seats = range(len(state.seats))
    rivals = [(number, seat.player) for number, seat in enumerate(state.seats) if seat.player not in (None, player)]
    removable = [
        (number, guest)
        for number, guest in (rivals if is_creator else ())
        if guest and guest not in state.barred and not guests.refusal_to_remove(state, guest)
    ]
    remove = tuple(number for number, _ in removable)
    say_to_team, say_to_player = bool(talk.team_of(state, player)), talk.seats_to_tell(state, player)
    if state.status is not Status.PLAYING:
        return TableOffers(
            start=is_creator and not state.started,
            rematch=is_member and state.started and player not in state.barred,
            export=state.started,
            remove=remove,
            remove_watchers=is_creator,
            say_to_team=say_to_team,
            say_to_player=say_to_player,
            flags=flags.free_flags(state, player),
        )
    can_gain, has_clock = state.can_gain(player), state.terms.clock is not None
    return TableOffers(
        say_to_team=say_to_team,
        say_to_player=say_to_player,
        point=talk.may_point(state, player),
        ask_for_pause=has_clock and pauses.may_ask(state, player),
        end_pause=has_clock and bool(own) and pauses.may_end(state, player),
        give_time=pauses.time_to_give(state, player) if has_clock else None,
        hint=state.terms.hints and not set(own).isdisjoint(state.progress.waiting_on),
        export=state.may_export(player),
        reclaim=any(state.seats[seat].stand_in == StandIn.VOTE for seat in own),
        remove=remove,
        remove_watchers=is_creator,
        replaced_by_bot=tuple(
            number
            for number, guest in removable
            if state.is_in_the_game(guest) and not state.earlier_holders.get(guest)
        ),
        hand_over=tuple(
            n for n, _ in rivals if is_member and not stand_ins.refusal_to_open_vote(state, player, n, math.inf)
        ),
        ask_for_seat=() if own else tuple(n for n in seats if not guests.refusal_to_seat(state, player, n)),
        ask_for_own_seat=()
        if own
        else tuple(n for n in seats if not lost_seats.refusal_to_give_back(state, player, n)),
        can_gain=can_gain,
        can_lose=can_gain or (state.is_at_stake(player) and state.stakes.only_loss_counts_for(player)),
    )
