"""A tip for each situation that is new to a player of Cubes."""

from boardroom_client.games.cubes.scene import Scene

TIPS = {
    "drop": ("Click a lit field on the right", "Those four squares are the board's levels. F1 shows the rules."),
    "lines": ("Lines also climb through the levels", "Drag the board to look along its diagonals."),
}


def situation_of(scene: Scene) -> str | None:
    return None if not scene.view.offers.drop else "drop" if len(scene.view.moves) < 2 else "lines"
