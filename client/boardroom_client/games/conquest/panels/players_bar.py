"""The bar above the map: the round, a card for each player, and the menu."""

from pygame import Rect

from boardroom_client.games.conquest.model.scene import Scene
from boardroom_client.phrases import level_name, seat_name
from boardroom_client.screens.table.title_bar import draw_buttons, draw_title_bar, menu_rect
from boardroom_client.ui import theme
from boardroom_client.ui.canvas import Canvas, badge_width
from boardroom_client.ui.controls import Ui
from boardroom_client.ui.text import rendering
from boardroom_client.ui.widgets import Button
from boardroom_protocol.conquest.secrets import UNSEEN
from boardroom_protocol.conquest.views import Phase, PlayerView
from boardroom_protocol.seats import Control
from boardroom_protocol.text import game_title
from boardroom_protocol.words import _, ngettext, pgettext

_WIDEST_CARD = 266
_ROOMY_CARD = 240


def draw_players_bar(
    ui: Ui, rect: Rect, scene: Scene, corner: Button, buttons: list[Button], *, is_covered: bool
) -> None:
    canvas, view, count = ui.canvas, scene.view, len(scene.seats)
    ui.place("", rect)
    menu = menu_rect(rect)
    right = menu.left - sum((40 if button.icon_only else button.width) + theme.GAP for button in buttons)
    title = game_title(scene.snapshot.game)
    is_crowded = count * (_ROOMY_CARD + theme.GAP) > right - 220
    detail = round_words(scene, is_short=is_crowded)
    detail = detail if is_crowded else f"{detail} · {scene.map.name}"
    draw_title_bar(
        canvas,
        title,
        detail,
        has_logo=not is_crowded,
        room=max(150, _cards_from(right, count) - 72),
    )
    corner.draw(ui, menu)
    draw_buttons(ui, buttons)
    left = max(112, round(rendering.width(title, theme.SUBHEADING)) + 26) if is_crowded else 220
    step = min(_WIDEST_CARD + theme.GAP, (right - left) // count)
    left += (right - left - step * count) // 2
    for place in range(count):
        card = Rect(left + place * step, rect.top + 8, step - theme.GAP, 52)
        _draw_card(ui, card, scene, (view.first + place) % count, is_covered=is_covered)


def round_words(scene: Scene, *, is_short: bool) -> str:
    view, limit = scene.view, scene.view.rules.round_limit
    if view.phase == Phase.DRAFT:
        return _("The draft")
    if not limit:
        return _("Round {round}", round=view.round)
    short = _("Round {round}/{limit}", round=view.round, limit=limit)
    return short if is_short else _("Round {round} of {limit}", round=view.round, limit=limit)


def is_out(player: PlayerView) -> bool:
    """One who has resigned is still on the map."""
    return player.lost_in is not None and not (player.resigned and player.countries)


def player_tip(scene: Scene, seat: int, *, is_covered: bool) -> str:
    player, sitter = scene.view.players[seat], scene.seats[seat]
    who = seat_name(sitter)
    if sitter.level:
        who = _("{name} ({level})", name=who, level=level_name(sitter.level))
    elif seat in scene.snapshot.hinted:
        who = _("{name} (had a hint)", name=who)
    return who if is_out(player) or is_covered or player.countries == UNSEEN else f"{who}: {_totals(scene, player)}"


def _cards_from(right: int, count: int) -> int:
    """Where roomy cards would begin."""
    return (220 + right - count * (_WIDEST_CARD + theme.GAP)) // 2


def _draw_card(ui: Ui, card: Rect, scene: Scene, seat: int, *, is_covered: bool) -> None:
    canvas, player, sitter = ui.canvas, scene.view.players[seat], scene.seats[seat]
    is_up = seat == scene.view.turn and scene.view.phase not in (Phase.VOTE, Phase.OVER)
    is_roomy = card.width >= _ROOMY_CARD
    is_gone = is_out(player)
    is_known = not (is_gone or is_covered or player.countries == UNSEEN)
    colour = theme.seat_colours(sitter.flag).flag
    ui.place("", card, tip=player_tip(scene, seat, is_covered=is_covered))
    canvas.box(card, "#223650" if is_up else theme.PANEL, colour if is_up else None, line_width=1.5)
    flag_at, flag_height = (card.left + (28 if is_roomy else 20), card.centery), 36 if is_roomy else 30
    canvas.flag(sitter.flag, flag_at, flag_height, 0.4 if is_gone else 1)
    left, right = card.left + (52 if is_roomy else 38), card.right - (14 if is_roomy else 10)
    upper, lower = card.top + 17, Rect(left, card.top + 29, right - left, 16)
    room: float = right - left
    is_missing = sitter.control == Control.ABSENT or sitter.stand_in
    # A narrow card cannot hold a name, a badge and the income, which its tip has too.
    if is_known and (is_roomy or not is_missing):
        font = theme.SUBHEADING if is_roomy else theme.NUMBER
        room -= canvas.text(f"+{player.income}", font, theme.TEXT, (right, upper), "right") + 6
    if is_known:
        _draw_totals(canvas, lower, scene, player, is_roomy=is_roomy)
    else:
        fate = _("Out in round {round}", round=player.lost_in) if is_gone else _("In the fog")
        canvas.text(fate, theme.HINT, theme.FAINT, lower.midleft, room=lower.width)
    font = theme.NAME if is_roomy else theme.Font("Inter-SemiBold", 14)
    has_room_to_say = rendering.width(scene.name(seat), font) + badge_width(pgettext("badge", "Playing")) + 8 <= room
    badge = (pgettext("badge", "Playing"), colour) if is_up and has_room_to_say and sitter.is_persons else None
    if is_missing:
        badge = (pgettext("badge", "Bot") if sitter.stand_in else pgettext("badge", "Away"), theme.WARN)
    is_bot, had_hint = sitter.control == Control.BOT or sitter.outside_bot, seat in scene.snapshot.hinted
    if sitter.control == Control.BOT and rendering.width(scene.name(seat), font) + 20 > room:
        is_bot = False  # Its whole name says as much as the chip.
    room -= badge_width(badge[0]) + 8 if badge else 20 * (is_bot or had_hint)
    end = left + canvas.text(scene.name(seat), font, theme.FAINT if is_gone else theme.TEXT, (left, upper), room=room)
    if badge:
        canvas.badge(badge[0], badge[1], theme.INK, (end + 8, upper))
    elif is_bot or had_hint:
        canvas.icon("chip" if is_bot else "bulb", (end + 12, upper), 15, theme.MUTED)


def holdings(player: PlayerView) -> str:
    countries = ngettext("{count} country", "{count} countries", player.countries)
    return " · ".join((countries, ngettext("{count} army", "{count} armies", player.armies)))


def _totals(scene: Scene, player: PlayerView) -> str:
    cards = [ngettext("{count} card", "{count} cards", player.cards)] * scene.view.rules.has_cards
    return " · ".join((holdings(player), *cards, _("{armies} more each round", armies=player.income)))


def _draw_totals(canvas: Canvas, row: Rect, scene: Scene, player: PlayerView, *, is_roomy: bool) -> None:
    room: float = row.width
    per_round = pgettext("under the income, such as +5", "a round")
    if scene.view.rules.has_cards:
        used = canvas.text(str(player.cards), theme.SMALL, theme.MUTED, row.midright, "right")
        canvas.icon("card", (row.right - used - 8, row.centery), 15, theme.MUTED)
        room -= used + 20
    elif is_roomy and rendering.width(f"{holdings(player)} – {per_round}", theme.HINT) <= room:
        canvas.text(per_round, theme.HINT, theme.MUTED, row.midright, "right")
    if is_roomy and rendering.width(holdings(player), theme.HINT) <= room:
        canvas.text(holdings(player), theme.HINT, theme.MUTED, row.midleft)
        return
    canvas.icon("flag", (row.left + 6, row.centery), 14, theme.MUTED)
    x = row.left + 16 + canvas.text(str(player.countries), theme.SMALL, theme.MUTED, (row.left + 16, row.centery))
    canvas.icon("infantry", (x + 14, row.centery), 16)
    canvas.text(str(player.armies), theme.SMALL, theme.MUTED, (x + 22, row.centery))
