"""The strip under the map, with the goal and the cards."""

from pygame import Rect

from boardroom_client.games.conquest.model.scene import Scene
from boardroom_client.games.conquest.panels.cover import Cover
from boardroom_client.games.conquest.panels.hand import Hand, card_name, draw_figure
from boardroom_client.phrases import shortened
from boardroom_client.ui import theme
from boardroom_client.ui.controls import Ui
from boardroom_client.ui.text import rendering
from boardroom_client.ui.widgets import Button, Style
from boardroom_protocol.conquest.options import Rules
from boardroom_protocol.conquest.views import PlayerView
from boardroom_protocol.words import _, ngettext

_HEIGHT = 48
_WIDEST_GOAL = 340
_TRACK = 72


def height_for(rules: Rules) -> int:
    return _HEIGHT if rules.has_cards or rules.goal != "world" else 0


def open_height_for(rules: Rules) -> int:
    return _HEIGHT if rules.has_cards or rules.goal == "missions" else 0


def draw_open_secrets(ui: Ui, rect: Rect, scene: Scene) -> None:
    """For a replay: the cards and mission of every seat whose secrets the view has."""
    canvas, view, count = ui.canvas, scene.view, len(scene.seats)
    ui.place("", rect)
    canvas.fill(rect, theme.PANEL)
    canvas.fill(rect.move_to(height=1), theme.LINE)
    width = min(_WIDEST_GOAL, (rect.width - 32) // count)
    for place in range(count):
        seat = (view.first + place) % count
        player, cell = (
            view.players[seat],
            Rect(rect.centerx - width * count // 2 + place * width, rect.top, width - 12, rect.height),
        )
        canvas.flag(scene.flag(seat), (cell.left + 12, cell.centery), 24, 1 if player.lost_in is None else 0.4)
        has_both = view.rules.has_cards and view.rules.goal == "missions"
        if view.rules.goal == "missions":
            words = scene.mission(seat) or _("A secret mission")
            line = Rect(cell.left + 32, cell.centery - 10 - 10 * has_both, cell.width - 32, 20)
            canvas.text(words, theme.HINT, theme.TEXT if player.mission else theme.FAINT, line.midleft, room=line.width)
            ui.place("", line, tip=words)
        if view.rules.has_cards:
            _draw_open_hand(
                ui, Rect(cell.left + 32, cell.centery - 10 + 11 * has_both, cell.width - 32, 20), scene, player
            )


def hidden_cards(player: PlayerView) -> str:
    """For a player whose hand the view does not have."""
    if player.cards < 0:
        return _("Cards unknown")
    return ngettext("{count} face down", "{count} face down", player.cards) if player.cards else _("No cards")


def _draw_open_hand(ui: Ui, line: Rect, scene: Scene, player: PlayerView) -> None:
    if not player.hand:
        ui.canvas.text(hidden_cards(player), theme.HINT, theme.FAINT, line.midleft)
    for number, card in enumerate(player.hand):
        slot = line.move_to(width=26).move(number * min(28, line.width // len(player.hand)), 0)
        ui.place("", slot, tip=card_name(scene, card))
        draw_figure(ui.canvas, card, slot.center, 20)


def draw_secrets_bar(ui: Ui, rect: Rect, scene: Scene, hand: Hand, cover: Cover) -> tuple[int, ...]:
    """Returns the countries that are pointed at."""
    canvas, view = ui.canvas, scene.view
    ui.place("", rect)
    canvas.fill(rect, theme.PANEL)
    canvas.fill(rect.move_to(height=1), theme.LINE)
    room, goal = rect.inflate(-32, -12), view.goal
    left, hand.pointed_country = room.left, None
    pointed: tuple[int, ...] = ()
    if cover.hides_secrets and view.rules.goal == "missions":
        left = _draw_goal(ui, room, "target", _("The mission is covered")) + 24
    elif goal:
        icon = "crown" if view.rules.goal == "capitals" else "target"
        left = _draw_goal(ui, room, icon, scene.say(goal.text), goal.have, goal.need) + 24
        if view.seat is not None and ui.hovered and ui.hovered.rect.topleft == room.topleft:
            pointed = scene.needed_by(view.seat)
    advice, colour = card_advice(scene, hand, is_covered=cover.hides_secrets)
    words = rendering.width(advice, theme.SMALL) + 16
    if cover.hides_secrets and view.seat is not None:
        button = Button(
            _("Show {name}’s secrets", name=shortened(scene.name(view.seat))), cover.lifter(ui), Style.OUTLINE, "eye"
        )
        button.draw(ui, room.move_to(width=button.width, right=room.right))
        right = room.right - button.width
    else:
        if cover.is_needed:
            hide = Button(_("Hide"), cover.lower, Style.OUTLINE, least_width=68)
            hide.draw(ui, room.move_to(width=hide.width, right=room.right))
            room.width -= hide.width + theme.GAP
        right = hand.draw(ui, room.move_to(width=max(0, room.right - left - round(words)), right=room.right))
    canvas.text(advice, theme.SMALL, colour, (right - 14, room.centery), "right")
    return pointed if hand.pointed_country is None else (hand.pointed_country,)


def card_advice(scene: Scene, hand: Hand, *, is_covered: bool) -> tuple[str, str]:
    view, worth = scene.view, scene.view.next_trade
    if worth is None or view.result is not None:
        return "", theme.MUTED
    if view.offers.trade and not is_covered:
        return hand.advice, theme.GOOD if hand.offer else theme.WARN
    pays = _("The next set pays {armies}", armies=worth.least)
    if worth.least != worth.most:
        pays = _("The next set pays {least} to {most}", least=worth.least, most=worth.most)
    has_none = view.seat is not None and not is_covered and not hand.cards
    note = _("You have earned a card") if view.card_earned else _("A conquest earns a card") if has_none else ""
    return " · ".join(filter(None, (note, pays))), theme.MUTED


def _draw_goal(ui: Ui, room: Rect, icon: str, words: str, have: int = 0, need: int = 0) -> int:
    """Returns where it ends."""
    canvas = ui.canvas
    canvas.icon(icon, (room.left + 22, room.centery), 20, theme.WARN)
    used = canvas.text(words, theme.LABEL, theme.TEXT, (room.left + 56, room.centery), room=_WIDEST_GOAL)
    right = room.left + 56 + round(used)
    ui.place("", room.move_to(width=right - room.left), tip=words)
    if need <= 0:
        return right
    track = Rect(right + 14, room.centery - 3, _TRACK, 6)
    canvas.box(track, theme.LINE)
    if have > 0:
        canvas.box(track.move_to(width=max(6, track.width * min(have, need) // need)), theme.WARN)
    count = _("{have} of {need}", have=have, need=need)
    return track.right + 8 + round(canvas.text(count, theme.SMALL, theme.MUTED, (track.right + 8, room.centery)))
