"""Fills in what the fog hides, so that Master has a whole map to plan on."""

from boardroom_protocol.conquest.secrets import UNSEEN
from boardroom_protocol.conquest.views import View
from boardroom_server.games.conquest.board import Board

_ARMIES_IN_THE_FOG = 2


def guess_map(board: Board, view: View, seat: int) -> tuple[list[int], list[int]]:
    """Owners and armies. A hidden country goes to the nearest rival in sight, but each living rival gets one."""
    owners = list(view.owners)
    if UNSEEN not in owners:
        return owners, list(view.armies)
    side = view.rules.side_of(seat)
    rivals = [other for other, player in enumerate(view.players) if other not in side and player.lost_in is None]
    hidden = [country for country, owner in enumerate(owners) if owner == UNSEEN]
    for rival, country in zip([rival for rival in rivals if rival not in owners], reversed(hidden), strict=False):
        owners[country] = rival
    reached = [country for country, owner in enumerate(owners) if owner >= 0 and owner not in side]
    for country in reached:
        for near in board.surroundings[country]:
            if owners[near] == UNSEEN:
                owners[near] = owners[country]
                reached.append(near)
    # Parts of a map may have no border with the rest.
    stranger = rivals[0] if rivals else next(other for other in range(len(view.players)) if other not in side)
    armies = [_ARMIES_IN_THE_FOG if count == UNSEEN else count for count in view.armies]
    return [stranger if owner == UNSEEN else owner for owner in owners], armies
