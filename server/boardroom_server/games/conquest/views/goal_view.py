"""K27 and K39: the goal, the missions and the ending in words. They come from a view, so they tell no secret."""

from msgspec.structs import replace

from boardroom_protocol.conquest import messages
from boardroom_protocol.conquest.events import Ending
from boardroom_protocol.conquest.secrets import Mission
from boardroom_protocol.conquest.views import CLOSED, GoalView, View
from boardroom_protocol.words import Text
from boardroom_server.games.conquest.board import Board
from boardroom_server.games.conquest.rules.goals import winning_share
from boardroom_server.games.interface import Seats


def with_goals(view: View, board: Board, seats: Seats, *, is_live: bool = False) -> View:
    """Only a live view calls its seat "you": a replay can be seen from anybody's."""
    if view.result is not None:
        reason = messages.ENDINGS.get(view.result.reason, messages.ENDED_IN)
        if view.rules.teams and view.result.reason == Ending.LAST_ONE_LEFT:
            reason = messages.LAST_TEAM_LEFT
        view = replace(view, reason_text=reason(round=view.round))
    if view.rules.goal != "world" or view.needed:
        view = replace(view, needed=tuple(_needed(view, board, seat) for seat in range(len(view.players))))
    if view.rules.goal == "capitals":
        return replace(view, goal=_capitals(view))
    if view.rules.goal == "share":
        return replace(view, goal=_share(view, board))
    if view.rules.goal != "missions":
        return view
    holder = None if view.seat is None else seats[view.seat].player
    you = view.seat if is_live and sum(seat.player == holder for seat in seats) == 1 else None
    missions = [player.mission for player in view.players]
    texts = tuple(_mission(each.mission, board, seats, you) if each else None for each in missions)
    goal = GoalView(messages.SECRET_MISSIONS())
    if view.seat is not None and (own := missions[view.seat]) and (text := texts[view.seat]):
        goal = GoalView(text, own.have, own.need) if own.mission.rival is None else GoalView(text)
    return replace(view, goal=goal, mission_texts=texts)


def _needed(view: View, board: Board, seat: int) -> tuple[int, ...]:
    """Only for a mission that is open, or the viewer's own goal."""
    progress, owners, side = view.players[seat].mission, view.owners, view.rules.side_of(seat)
    if progress is None and (seat != view.seat or view.rules.goal not in ("capitals", "share")):
        return ()
    own = [country for country in range(len(board.names)) if owners[country] in side] if owners else []
    next_to_own = {near for country in own for near in board.neighbours[country]}
    undermanned: set[int] = set()
    if progress is None:
        capitals = {player.capital for player in view.players if player.capital is not None and player.capital >= 0}
        wanted = capitals if view.rules.goal == "capitals" else next_to_own
    elif (mission := progress.mission).rival is not None:
        wanted = {country for country in range(len(board.names)) if owners[country] == mission.rival}
    elif mission.continents:
        wanted = {country for number in mission.continents for country in board.continents[number].countries}
    else:
        undermanned = {country for country in own if view.armies[country] < mission.armies}
        wanted = next_to_own if len(own) < mission.countries else set()
    return tuple(sorted(undermanned.union(country for country in wanted if owners[country] not in (*side, CLOSED))))


def _capitals(view: View) -> GoalView:
    named = [player.capital for player in view.players if player.capital is not None]
    if not named or view.seat is None:
        return GoalView(messages.HOLD_CAPITALS())
    side = view.rules.side_of(view.seat)
    held = sum(0 <= capital < len(view.owners) and view.owners[capital] in side for capital in named)
    return GoalView(messages.HOLD_CAPITALS(), held, len(view.players))


def _share(view: View, board: Board) -> GoalView:
    needed, side = winning_share(view.rules, len(board.names)), view.rules.side_of(view.seat)
    text = messages.HOLD_COUNTRIES(count=needed)
    return GoalView(text, sum(owner in side for owner in view.owners), needed) if side else GoalView(text)


def _mission(mission: Mission, board: Board, seats: Seats, you: int | None) -> Text:
    if mission.rival is not None:
        return (
            messages.PUT_YOU_OUT() if mission.rival == you else messages.PUT_RIVAL_OUT(name=seats[mission.rival].name)
        )
    if mission.continents:
        return messages.HOLD_CONTINENTS(continents=[board.continent_names[each] for each in mission.continents])
    if mission.armies > 1:
        return messages.HOLD_GARRISONS(count=mission.countries, armies=mission.armies)
    return messages.HOLD_COUNTRIES(count=mission.countries)
