"""Who may tell whom what in private, and who may point. Watchers take no part in either."""

from collections.abc import Mapping

from boardroom_protocol import TABLE_TALK, messages
from boardroom_protocol.refusals import Code, Refusal
from boardroom_protocol.seats import Status
from boardroom_server.model.state import TableState
from boardroom_server.model.viewers import Visitor


def team_of(state: TableState, player: str) -> tuple[str, ...]:
    """The players of their team, themselves included, or nobody if they are its only one.

    Before the start the creator can still change the teams. A screen that rivals share belongs to no team.
    """
    if not state.started or not (teams := state.teams):
        return ()
    sides = {each: {teams[seat] for seat in seats} for each, seats in state.seats_by_player.items()}
    if len(own := sides.get(player, ())) != 1:
        return ()
    team = tuple(each for each, side in sides.items() if side == own)
    return team if len(team) > 1 else ()


def seats_to_tell(state: TableState, player: str) -> tuple[int, ...]:
    """The first seat of each person to whom this player can send a private message."""
    if not state.terms.private_messages or not state.seats_of(player):
        return ()
    others = (seats[0] for other, seats in state.seats_by_player.items() if seats and other != player)
    return tuple(sorted(seat for seat in others if not state.seats[seat].outside_bot))


def may_point(state: TableState, player: str) -> bool:
    is_playing = state.status is Status.PLAYING and bool(state.seats_of(player))
    return is_playing and state.game.place_count(state.position) > 0


def checked_team(state: TableState, player: str) -> tuple[str, ...]:
    if not (team := team_of(state, player)):
        raise Refusal(Code.NOT_YOUR_SEAT, messages.NO_TEAM_TO_TELL())
    return team


def hearers(state: TableState, player: str, to: str | None, present: Mapping[str, Visitor]) -> tuple[str, ...]:
    """Of a line for that player, or without one for the team. It is refused if it is sure to go unseen."""
    if to is None:
        group = checked_team(state, player)
    elif not state.terms.private_messages:
        raise Refusal(Code.WRONG_PHASE, messages.PRIVATE_IS_OFF())
    elif any(state.seats[seat].player == to for seat in seats_to_tell(state, player)):
        group = (player, to)
    else:
        raise Refusal(Code.NOT_YOUR_SEAT, messages.PRIVATE_IS_FOR_PLAYERS())
    others = [other for other in group if other != player]
    if all(other in present and TABLE_TALK not in present[other].person.features for other in others):
        raise Refusal(Code.NEEDS_UPDATE, messages.CANNOT_SHOW_PRIVATE(name=state.name_of(others[0])))
    return group


def check_point(state: TableState, player: str, place: int) -> None:
    """It asks nothing of the position, so under fog no refusal tells anything."""
    if not state.seats_of(player):
        raise Refusal(Code.NOT_YOUR_SEAT, messages.POINTING_IS_FOR_PLAYERS())
    if place >= state.game.place_count(state.position):
        raise Refusal(Code.ILLEGAL_MOVE, messages.NO_SUCH_PLACE(place=place))
