"""A tip for each situation that is new to a player of Cubes."""

from boardroom_client.games.cubes.scene import Scene
from boardroom_protocol.words import _


def texts() -> dict[str, tuple[str, str]]:
    return {
        "drop": (
            _("Click a pile to drop a cube on it"),
            _("The four squares on the right are its levels. F1 shows the rules."),
        ),
        "lines": (_("Lines also climb through the levels"), _("Drag the board to look along its diagonals.")),
    }


def situation_of(scene: Scene) -> str | None:
    return None if not scene.view.offers.drop else "drop" if len(scene.view.moves) < 2 else "lines"
