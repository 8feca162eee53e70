"""K22: whose secrets a shared screen shows, and what hides them while it changes hands."""

from msgspec.structs import replace
from pygame import Rect

from boardroom_client.screens.conquest.scene import Scene
from boardroom_client.screens.words import shortened
from boardroom_client.ui import theme
from boardroom_client.ui.controls import Ui
from boardroom_client.ui.widgets import ENTER, Button, Style
from boardroom_protocol.answers import SeatView, Snapshot
from boardroom_protocol.conquest.views import Phase


def staying_with(snapshot: Snapshot, seat: int | None) -> Snapshot:
    """While nobody at the screen is awaited, it stays with whoever has it."""
    other = next((view for view in snapshot.views if view.seat == seat), None)
    if other is None or snapshot.seat is None or snapshot.seat in snapshot.waiting_on:
        return snapshot
    rest = (SeatView(snapshot.seat, snapshot.view, snapshot.events), *(v for v in snapshot.views if v is not other))
    return replace(snapshot, seat=other.seat, view=other.view, events=other.events, views=rest)


class Cover:
    def __init__(self, scene: Scene) -> None:
        self._scene = scene
        self._is_lifted = False

    def follow(self, scene: Scene) -> None:
        self._is_lifted &= scene.snapshot.seat == self._scene.snapshot.seat
        self._scene = scene

    def lift(self) -> None:
        self._is_lifted = True

    @property
    def hides_secrets(self) -> bool:
        view = self._scene.view
        is_shared = len(self._scene.snapshot.you) > 1
        return is_shared and view.rules.has_secrets and view.result is None and not self._is_lifted

    @property
    def hides_map(self) -> bool:
        return self.hides_secrets and self._scene.view.rules.fog

    @property
    def lets_answer(self) -> bool:
        """A defence or a vote can be given without anybody leaving the room."""
        return self._scene.is_up and self._scene.view.phase in (Phase.DEFEND, Phase.VOTE)

    def draw(self, ui: Ui, room: Rect) -> None:
        canvas, scene, seat = ui.canvas, self._scene, self._scene.snapshot.seat or 0
        name = shortened(scene.name(seat), 28)
        canvas.fill(room, theme.SEA)
        ui.place("", room)
        x, y = room.centerx, room.centery - 40
        canvas.flag(scene.flag(seat), (x, y - 64), 88)
        canvas.text(f"Over to {name}", theme.DISPLAY, theme.TEXT, (x, y + 12), "centre")
        advice = "Answer below, or look at the map first." if self.lets_answer else "Everyone else, please look away."
        canvas.text(advice, theme.BODY, theme.MUTED, (x, y + 48), "centre")
        style, keys = (Style.PLAIN, ()) if self.lets_answer else (Style.MAIN, ENTER)
        button = Button(f"I am {name}", self.lift, style, keys=keys, least_width=180)
        button.draw(ui, Rect(0, y + 84, button.width, theme.BUTTON_HEIGHT).move_to(centerx=x))
