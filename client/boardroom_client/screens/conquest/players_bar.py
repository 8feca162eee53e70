"""The bar above the map: the round, a card for each player, and the menu."""

from collections.abc import Callable
from functools import partial

from pygame import Rect

from boardroom_client.screens.conquest.scene import Scene
from boardroom_client.screens.conquest.status import armies
from boardroom_client.screens.title_bar import draw_buttons, draw_title_bar, menu_rect
from boardroom_client.ui import lettering, theme
from boardroom_client.ui.canvas import badge_width
from boardroom_client.ui.controls import Ui
from boardroom_client.ui.widgets import Button, Style
from boardroom_protocol.conquest.views import Phase
from boardroom_protocol.seats import Control
from boardroom_protocol.text import counted

_WIDEST_CARD = 266
_ROOMY_CARD = 240


def draw_players_bar(
    ui: Ui, rect: Rect, scene: Scene, open_menu: Callable[[Rect], None], buttons: list[Button]
) -> None:
    canvas, view, count = ui.canvas, scene.view, len(scene.seats)
    ui.place("", rect)
    menu = menu_rect(rect)
    right = menu.left - sum((40 if button.icon_only else button.width) + theme.GAP for button in buttons)
    is_crowded = count * (_ROOMY_CARD + theme.GAP) > right - 220
    detail = f"Round {view.round}" if is_crowded else f"Round {view.round} · {scene.map.name} map"
    draw_title_bar(canvas, "Conquest", detail, has_logo=not is_crowded)
    Button("Menu", partial(open_menu, menu), Style.OUTLINE, "menu", icon_only=True).draw(ui, menu)
    draw_buttons(ui, buttons)
    left = 112 if is_crowded else 220
    step = min(_WIDEST_CARD + theme.GAP, (right - left) // count)
    left += (right - left - step * count) // 2
    for place in range(count):
        card = Rect(left + place * step, rect.top + 8, step - theme.GAP, 52)
        _draw_card(ui, card, scene, (view.first + place) % count)


def _draw_card(ui: Ui, card: Rect, scene: Scene, seat: int) -> None:
    canvas, player, sitter = ui.canvas, scene.view.players[seat], scene.seats[seat]
    is_up = seat == scene.view.turn and scene.view.phase not in (Phase.VOTE, Phase.OVER)
    is_roomy, is_out = card.width >= _ROOMY_CARD, not player.countries
    colour = theme.seat_colours(sitter.flag).flag
    holdings = f"{counted(player.countries, 'country', 'countries')} · {armies(player.armies)}"
    ui.place("", card, tip=sitter.name if is_out else f"{sitter.name}: {holdings}, {player.income} more each round")
    canvas.box(card, "#223650" if is_up else theme.PANEL, colour if is_up else None, line_width=1.5)
    canvas.flag(
        sitter.flag,
        (card.left + (28 if is_roomy else 20), card.centery),
        36 if is_roomy else 30,
        0.4 if is_out else 1,
    )
    left, right = card.left + (52 if is_roomy else 38), card.right - (14 if is_roomy else 10)
    upper, lower = card.top + 17, card.top + 37
    room: float = right - left
    if not is_out:
        room -= (
            canvas.text(
                f"+{player.income}",
                theme.SUBHEADING if is_roomy else theme.NUMBER,
                theme.TEXT,
                (right, upper),
                "right",
            )
            + 6
        )
    if is_roomy and not is_out and lettering.width(f"{holdings} – a round", theme.HINT) <= right - left:
        canvas.text("a round", theme.HINT, theme.MUTED, (right, lower), "right")
    font = theme.NAME if is_roomy else theme.Font("Inter-SemiBold", 14)
    has_room_to_say = lettering.width(scene.name(seat), font) + badge_width("Playing") + 8 <= room
    badge = ("Playing", colour) if is_up and has_room_to_say else None
    if sitter.control == Control.ABSENT or sitter.stand_in:
        badge = ("Bot" if sitter.stand_in else "Away", theme.WARN)
    is_bot = sitter.control == Control.BOT
    room -= badge_width(badge[0]) + 8 if badge else 20 * is_bot
    end = left + canvas.text(scene.name(seat), font, theme.FAINT if is_out else theme.TEXT, (left, upper), room=room)
    if badge:
        canvas.badge(badge[0], badge[1], theme.INK, (end + 8, upper))
    elif is_bot:
        canvas.icon("chip", (end + 12, upper), 15, theme.MUTED)
    if is_out:
        canvas.text(f"Out in round {player.lost_in}", theme.HINT, theme.FAINT, (left, lower))
    elif is_roomy:
        canvas.text(holdings, theme.HINT, theme.MUTED, (left, lower), room=right - left)
    else:
        canvas.icon("flag", (left + 6, lower), 14, theme.MUTED)
        x = left + 16 + canvas.text(str(player.countries), theme.SMALL, theme.MUTED, (left + 16, lower))
        canvas.icon("infantry", (x + 14, lower), 16)
        canvas.text(str(player.armies), theme.SMALL, theme.MUTED, (x + 22, lower))
