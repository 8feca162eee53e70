"""Where the parts of the Conquest screen go: in bars above and below the map, or at a crowded table in a rail."""

from dataclasses import dataclass

from pygame import Rect

from boardroom_client.games.conquest.model.scene import Scene
from boardroom_client.screens.table import chat_panel, chat_rows, title_bar

EDGE = 12
_RAIL_WIDTH, _LOG_WIDTH, _CHAT_WIDTH, _FOLDED_CHAT_WIDTH = 216, 360, 288, 132
_BAR_HEIGHT, _FLOATING_HEIGHT = 76, 58
_MOST_SEATS_IN_A_BAR, _MOST_COUNTRIES_BETWEEN_BARS = 6, 60
_ZOOM_SIZE, _LOG_BUTTON = (56, 132), 36


@dataclass(frozen=True)
class Layout:
    """`players` is the top bar or the rail. A part that is not there has an empty rectangle."""

    has_rail: bool
    players: Rect
    map: Rect
    secrets: Rect
    actions: Rect
    log: Rect
    zoom: Rect
    log_button: Rect

    @property
    def beside_players(self) -> Rect:
        return self.map.unionall([part for part in (self.secrets, self.actions, self.log) if part])

    def chat(self, panel: chat_panel.ChatPanel, *, may_grow: bool = True) -> Rect:
        """Beside the rail it hangs from the top. Without `may_grow`, it is the room that the map leaves it."""
        if self.log and not panel.has_chat:  # It would only repeat the wide log.
            return Rect(self.map.topleft, (0, 0))
        rows = 7 if panel.is_typing and may_grow else (6 if self.map.height > 700 else 4) - panel.has_chat
        height = chat_panel.HEADER + 12 + chat_rows.ROW * rows + panel.has_chat * (chat_panel.INPUT - 4)
        if not self.has_rail:
            return Rect(self.map.left + EDGE, self.map.bottom - EDGE - height, _CHAT_WIDTH, height)
        width = _CHAT_WIDTH if may_grow else _FOLDED_CHAT_WIDTH
        return Rect(
            self.map.left + EDGE,
            self.map.top + EDGE,
            width,
            height if panel.is_open and may_grow else chat_panel.HEADER,
        )


def is_crowded(scene: Scene) -> bool:
    has_many = len(scene.seats) > _MOST_SEATS_IN_A_BAR or len(scene.map.countries) > _MOST_COUNTRIES_BETWEEN_BARS
    return has_many or bool(scene.view.rules.teams)


def lay_out(scene: Scene, window: Rect, secrets_height: int, *, has_actions: bool, has_log: bool) -> Layout:
    """The wide log takes its room from the map, so that it hides no country that a line points at."""
    if has_rail := is_crowded(scene):
        players, secrets = window.move_to(width=_RAIL_WIDTH), Rect()
        room = window.move_to(width=window.width - _RAIL_WIDTH, right=window.right)
        floating = Rect(room.left + EDGE, room.bottom - 8 - _FLOATING_HEIGHT, room.width - 2 * EDGE, _FLOATING_HEIGHT)
        actions = floating if has_actions else Rect()
    else:
        players = window.move_to(height=title_bar.HEIGHT)
        actions = window.move_to(height=_BAR_HEIGHT * has_actions, bottom=window.bottom)
        secrets = window.move_to(height=secrets_height, bottom=actions.top)
        room = Rect(window.left, players.bottom, window.width, secrets.top - players.bottom)
    log = room.move_to(width=_LOG_WIDTH * has_log)
    room = room.move_to(width=room.width - log.width, right=room.right)
    zoom, log_button = Rect((0, 0), _ZOOM_SIZE), Rect(room.right - 48, 0, _LOG_BUTTON, _LOG_BUTTON)
    if has_rail:
        zoom.topright = (room.right - 6, title_bar.HEIGHT - 12)
        log_button.topleft = (zoom.left + 8, zoom.bottom - 8)
    else:
        zoom.bottomright = room.bottomright
        log_button.bottom = zoom.top
    return Layout(has_rail, players, room, secrets, actions, log, zoom, log_button)
