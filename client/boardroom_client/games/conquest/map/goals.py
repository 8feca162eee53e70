"""K27: missions and capitals, in words and on the map."""

from dataclasses import dataclass

from pygame import Rect

from boardroom_client.games.conquest.map.board import Board
from boardroom_client.games.conquest.model.scene import Scene
from boardroom_client.phrases import listed, shortened
from boardroom_client.ui import theme
from boardroom_client.ui.canvas import Canvas
from boardroom_protocol.conquest.secrets import Mission, MissionKind


@dataclass(frozen=True)
class Goal:
    icon: str
    words: str
    have: int = 0
    need: int = 0


def mission_words(scene: Scene, mission: Mission) -> str:
    if mission.kind == MissionKind.CONTINENTS:
        return f"Hold {listed([scene.map.continents[continent].name for continent in mission.continents])}"
    if mission.kind == MissionKind.RIVAL and mission.rival is not None:
        return f"Put {'you' if scene.is_you(mission.rival) else shortened(scene.name(mission.rival))} out"
    if mission.kind == MissionKind.COUNTRIES:
        return f"Hold {mission.countries} countries" + f" with {mission.armies} armies on each" * (mission.armies > 1)
    return "A mission that needs a newer Boardroom"


def goal_of(scene: Scene) -> Goal | None:
    """That of the seat that is shown. None if the goal is the whole map."""
    view = scene.view
    if view.rules.goal == "capitals":
        named = [player.capital for player in view.players if player.capital is not None]
        held = sum(capital >= 0 and scene.owns(capital) for capital in named)
        return Goal("crown", "Hold every capital", held, len(view.players) * bool(named and view.seat is not None))
    if view.rules.goal != "missions":
        return None
    told = None if view.seat is None else view.players[view.seat].mission
    if told is None:
        return Goal("target", "Each player gets a secret mission")
    is_counted = told.mission.kind != MissionKind.RIVAL
    return Goal("target", mission_words(scene, told.mission), told.have, told.need * is_counted)


def draw_capitals(canvas: Canvas, scene: Scene, board: Board) -> None:
    """In the colour of the player who named it, whoever holds it now."""
    for seat, player in enumerate(scene.view.players):
        if player.capital is not None and player.capital >= 0:
            plate = board.plates[player.capital]
            badge = Rect(0, 0, 22, 22).move_to(center=(plate.right + 2, plate.top + 2))
            if board.camera.viewport.contains(badge):
                canvas.box(badge, theme.seat_colours(scene.flag(seat)).flag, theme.INK, 11, 2)
                canvas.icon("crown", (badge.centerx, badge.centery - 0.5), 14, theme.INK)
