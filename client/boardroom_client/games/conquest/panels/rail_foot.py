"""The foot of the rail: a key to the map, the goal, and the hand with its button."""

from collections.abc import Callable
from functools import lru_cache, partial

import pygame
from pygame import Rect

from boardroom_client.games.conquest.model.scene import Scene
from boardroom_client.games.conquest.panels import card_fan
from boardroom_client.games.conquest.panels.cover import Cover
from boardroom_client.games.conquest.panels.hand import Hand
from boardroom_client.games.conquest.panels.secrets_bar import card_advice, hidden_cards
from boardroom_client.phrases import shortened
from boardroom_client.ui import art, theme
from boardroom_client.ui.canvas import Canvas
from boardroom_client.ui.controls import Ui
from boardroom_client.ui.text import rendering
from boardroom_client.ui.widgets import ENTER, Button, Style
from boardroom_protocol.conquest import intents
from boardroom_protocol.conquest.options import Rules
from boardroom_protocol.conquest.views import GoalView
from boardroom_protocol.words import _, pgettext

_KEY, _GOAL, _LAST_ROW, _LINE = 24, 54, 52, 16


def height_for(rules: Rules) -> int:
    has_row = rules.has_cards or rules.goal == "missions"
    key, goal = _KEY * bool(rules.neutrals or rules.closed), _GOAL * (rules.goal != "world")
    return key + goal + card_fan.HEIGHT * rules.has_cards + _LAST_ROW * has_row


def _parts(rail: Rect, rules: Rules) -> tuple[Rect, Rect, Rect, Rect]:
    """The key, the goal, the cards and the last row."""
    key = Rect(
        rail.left + 12, rail.bottom - height_for(rules), rail.width - 24, _KEY * bool(rules.neutrals or rules.closed)
    )
    goal = key.move_to(top=key.bottom, height=_GOAL * (rules.goal != "world"))
    cards = key.move_to(top=goal.bottom, height=card_fan.HEIGHT * rules.has_cards).inflate(16, 0)
    return key, goal, cards, key.move_to(height=40, bottom=rail.bottom - 10)


def draw_open_foot(ui: Ui, rail: Rect, scene: Scene, seat: int) -> tuple[int, ...]:
    """What the view has of another seat's secrets. Returns the countries that are pointed at."""
    rules, player = scene.view.rules, scene.view.players[seat]
    key, goal, cards, last = _parts(rail, rules)
    _draw_key(ui.canvas, key, rules)
    pointed: tuple[int, ...] = ()
    if rules.goal == "missions":
        progress = (player.mission.have, player.mission.need) if player.mission else (0, 0)
        if _draw_goal(ui, goal, "target", scene.mission(seat) or _("A secret mission"), *progress):
            pointed = scene.needed_by(seat)
    elif scene.view.goal:
        _draw_own_goal(ui, goal, scene, scene.view.goal)
    if cards and not player.hand:
        ui.canvas.text(hidden_cards(player), theme.SMALL, theme.FAINT, cards.center, "centre", cards.width)
    elif cards and (country := card_fan.draw_fan(ui, cards, scene, player.hand, (), None)) is not None:
        pointed = (country,)
    if cards or rules.goal == "missions":
        ui.canvas.emblem(scene.flag(seat), (last.left + 14, last.centery), 22)
        ui.canvas.text(scene.name(seat), theme.LABEL, theme.TEXT, (last.left + 32, last.centery), room=last.width - 32)
    return pointed


def draw_foot(
    ui: Ui, rail: Rect, scene: Scene, hand: Hand, cover: Cover, act: Callable[[intents.Intent], None] | None
) -> tuple[int, ...]:
    """Returns the countries that are pointed at."""
    canvas, view = ui.canvas, scene.view
    key, goal, cards, last = _parts(rail, view.rules)
    _draw_key(canvas, key, view.rules)
    pointed: tuple[int, ...] = ()
    if cover.hides_secrets and view.rules.goal == "missions":
        _draw_goal(ui, goal, "target", _("The mission is covered"), 0, 0)
    elif view.goal and not cover.hides_map and _draw_own_goal(ui, goal, scene, view.goal) and view.seat is not None:
        pointed = scene.needed_by(view.seat)
    if cover.hides_secrets:
        if not cover.hides_map and view.seat is not None:
            card_fan.draw_backs(canvas, cards, view.players[view.seat].cards if cards else 0)
            label = _("Show {name}’s secrets", name=shortened(scene.name(view.seat)))
            Button(label, cover.lifter(ui), Style.OUTLINE, tip=label).draw(ui, last)
        return pointed
    if cover.is_needed:
        Button(_("Hide"), cover.lower, Style.OUTLINE, "lock", icon_only=True).draw(ui, Rect(rail.right - 40, 6, 32, 26))
    if not cards:
        return pointed
    if not hand.cards and view.seat is not None:
        slot = Rect(0, 0, 70, 96).move_to(center=cards.center)
        canvas.box(slot, None, theme.LINE, 8)
        canvas.text(_("No cards"), theme.HINT, theme.FAINT, slot.center, "centre", slot.width - 4)
    country = card_fan.draw_fan(ui, cards, scene, hand.cards, hand.picked, hand.pick if view.offers.trade else None)
    advice, colour = card_advice(scene, hand, is_covered=False)
    if hand.offer and hand.trade and act:
        keys = (pygame.K_c, *(ENTER if view.offers.must_trade else ()))
        label = _("Trade these for +{armies}", armies=hand.offer.armies)
        Button(label, partial(act, hand.trade), Style.MAIN, keys=keys, tip=f"{advice} (C)").draw(ui, last)
    else:
        lines = [line for part in advice.split(" · ") for line in rendering.wrapped(part, theme.HINT, last.width)][:3]
        for number, line in enumerate(lines):
            y = last.centery + _LINE * (number - (len(lines) - 1) / 2)
            canvas.text(line, theme.HINT, colour, (last.centerx, y), "centre")
    return pointed if country is None else (country,)


def _draw_own_goal(ui: Ui, rect: Rect, scene: Scene, goal: GoalView) -> bool:
    icon = "crown" if scene.view.rules.goal == "capitals" else "target"
    return _draw_goal(ui, rect, icon, scene.say(goal.text), goal.have, goal.need)


def _draw_goal(ui: Ui, rect: Rect, icon: str, words: str, have: int, need: int) -> bool:
    """Returns whether it is pointed at."""
    canvas, left = ui.canvas, rect.left + 24
    canvas.icon(icon, (rect.left + 9, rect.top + 18), 17, theme.WARN)
    first, *rest = rendering.wrapped(words, theme.BADGE, rect.right - left, most=2) or [""]
    canvas.text(first, theme.BADGE, theme.TEXT, (left, rect.top + (10 if rest else 18)))
    canvas.text("".join(rest), theme.BADGE, theme.TEXT, (left, rect.top + 25), room=rect.right - left)
    if need > 0:
        count = _("{have} of {need}", have=have, need=need)
        used = round(canvas.text(count, theme.HINT, theme.MUTED, (rect.right, rect.top + 41), "right"))
        track = Rect(left, rect.top + 38, rect.right - left - used - 8, 6)
        canvas.box(track, theme.LINE)
        if have > 0:
            canvas.box(track.move_to(width=max(6, track.width * min(have, need) // need)), theme.WARN)
    return ui.place("", rect, tip=words if rest[1:] else "")


def _draw_key(canvas: Canvas, rect: Rect, rules: Rules) -> None:
    x, unit = rect.left + 4.0, canvas.scale
    dots = "".join(
        f'<circle cx="{x}" cy="{y}" r="1" fill="{theme.NEUTRAL_DOTS}"/>'
        for x, y in ((5, 4), (15, 4), (10, 7), (5, 10), (15, 10))
    )
    hatch = f'<path d="M2 12L10 2M8 13L17 2M14 13L19 7" stroke="{theme.CLOSED_HATCH}" stroke-width="1.5"/>'
    for count, name, land, pattern in (
        (rules.neutrals, pgettext("a country", "Neutral"), theme.NEUTRAL_LAND, dots),
        (rules.closed, pgettext("a country", "Closed"), theme.CLOSED_LAND, hatch),
    ):
        if count:
            canvas.box(Rect(x, rect.centery - 9, 20, 14), land, theme.LINE, 3)
            canvas.put(_pattern(pattern, unit), (x + 10, rect.centery - 2))
            x += 42 + canvas.text(name, theme.HINT, theme.MUTED, (x + 26, rect.centery - 2), room=62)


@lru_cache(maxsize=4)
def _pattern(svg: str, scale: float) -> pygame.Surface:
    return art.shape(f'<g transform="scale({scale})">{svg}</g>', round(20 * scale), round(14 * scale))
