"""Short-lived marks that show what has just happened on the map."""

import time
from dataclasses import dataclass

from boardroom_client.games.conquest.map.board import Board
from boardroom_client.games.conquest.model.scene import Scene
from boardroom_client.ui import art, sound, theme
from boardroom_client.ui.controls import Ui
from boardroom_client.ui.sound import Sound
from boardroom_client.ui.text import rendering
from boardroom_protocol.conquest import events
from boardroom_protocol.conquest.secrets import UNSEEN

_FLOAT_SECONDS = 0.9
_ARROW_SECONDS = 0.9
_RISE = 16
_MOST_FLOATS = 24

Action = events.Rolled | events.Clashed | events.Moved


@dataclass(frozen=True)
class _Float:
    country: int
    armies: int
    since: float


class Effects:
    """If it `lingers`, the arrow stays until the next action."""

    def __init__(self, *, lingers: bool = False) -> None:
        self._lingers = lingers
        self._floats: list[_Float] = []
        self._arrow: Action | None = None
        self._arrow_until = 0.0

    @property
    def arrow(self) -> Action | None:
        return self._arrow if self._lingers or time.monotonic() < self._arrow_until else None

    def show(self, happened: list[events.Event]) -> None:
        now = time.monotonic()
        changes: dict[int, int] = {}
        for event in happened:
            if isinstance(event, Action):
                self._arrow, self._arrow_until = event, now + _ARROW_SECONDS
            for country, armies in _changes(event):
                changes[country] = changes.get(country, 0) + armies
        fresh = [_Float(country, armies, now) for country, armies in changes.items() if armies and country != UNSEEN]
        self._floats = [*(old for old in self._floats if old.country not in changes), *fresh][-_MOST_FLOATS:]

    def skip(self) -> None:
        self._floats, self._arrow = [], None

    def draw(self, ui: Ui, board: Board) -> None:
        now, canvas = time.monotonic(), ui.canvas
        self._floats = [mark for mark in self._floats if now - mark.since < _FLOAT_SECONDS]
        for mark in self._floats:
            age = (now - mark.since) / _FLOAT_SECONDS
            x, y = board.token_at(mark.country)
            at = (x + 14, y - 24 - _RISE * (1 - (1 - age) ** 2) * ui.has_motion)
            text, colour = (f"+{mark.armies}", theme.GOOD) if mark.armies > 0 else (f"−{-mark.armies}", theme.LOSS)
            words = rendering.sprite(text, theme.NUMBER, theme.INK, canvas.scale)
            plate = art.box(words.width + canvas.px(12), canvas.px(20), canvas.px(10), colour, theme.INK, 1.0)
            for sprite in (plate, words):
                canvas.put(art.faded(sprite, 3 * (1 - age)), at)
        if self._floats or (self.arrow and not self._lingers):
            ui.redraw()


def _changes(event: events.Event) -> list[tuple[int, int]]:
    match event:
        case events.Placed(_, country, armies) | events.BonusPlaced(_, country, armies):
            return [(country, armies)]
        case events.TakenBack(_, country, armies):
            return [(country, -armies)]
        case events.Rolled() | events.Clashed():
            return [(event.source, -event.attacker_lost), (event.target, -event.defender_lost)]
    return []


_PLACE_SOUND = Sound(0.5, 6.0, ((0.0, 420.0),))
_DICE_SOUND = Sound(
    0.35, 12.0, ((0.0, 1250.0), (0.05, 1480.0), (0.085, 1120.0), (0.15, 1390.0), (0.2, 1180.0), (0.28, 1320.0))
)
_CLASH_SOUND = Sound(0.5, 6.0, ((0.0, 330.0), (0.06, 262.0)))
_CONQUEST_SOUND = Sound(0.55, 1.6, ((0.0, 392.0), (0.08, 587.3)))


def sound_of(happened: list[events.Event], scene: Scene) -> Sound | None:
    """One for each record. Of the bots' doings, only their battles with people are worth a sound."""
    for event in reversed(happened):
        match event:
            case events.Ended(winners):
                return sound.WIN if set(winners) & set(scene.held_seats) else sound.END
            case events.Conquered(seat) if seat in scene.held_seats:
                return _CONQUEST_SOUND
            case events.Rolled(seat, defender) if _has_a_person(scene, seat, defender):
                return _DICE_SOUND
            case events.Clashed(seat, defender) if _has_a_person(scene, seat, defender):
                return _CLASH_SOUND
            case events.Placed(seat) | events.Claimed(seat) | events.Moved(seat) if seat in scene.held_seats:
                return _PLACE_SOUND
            case events.TurnBegan(seat) | events.PlacerUp(seat, None) if seat in scene.held_seats and scene.is_up:
                return sound.YOUR_TURN
    return None


def _has_a_person(scene: Scene, *owners: int) -> bool:
    return any(owner >= 0 and scene.seats[owner].is_persons for owner in owners)
