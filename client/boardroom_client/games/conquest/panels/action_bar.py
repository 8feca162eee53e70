"""The status, and a button for each offer: in a bar below the map, or floating over the sea."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import pygame
from pygame import Rect

from boardroom_client.games.conquest.commands import Commands
from boardroom_client.games.conquest.model.orders import BLITZ_LIMITS, March, Orders, Purpose
from boardroom_client.games.conquest.model.status import covered_status, status
from boardroom_client.games.conquest.panels.cover import Cover
from boardroom_client.games.conquest.panels.hand import Hand
from boardroom_client.ui import art, theme
from boardroom_client.ui.controls import NEVER, Action, Ui
from boardroom_client.ui.overlays import Item, Overlays
from boardroom_client.ui.slider import Slider
from boardroom_client.ui.text import rendering
from boardroom_client.ui.widgets import (
    ENTER,
    ESCAPE,
    Button,
    Divider,
    Readout,
    Style,
    Tick,
    Widget,
    panel,
    row_from_right,
)
from boardroom_protocol.conquest import intents
from boardroom_protocol.conquest.views import Phase, Range
from boardroom_protocol.formats import sentences
from boardroom_protocol.words import _, pgettext

_MAIN_WIDTH = 128
_STEPS = (1, 5, 10)
_DIGITS = {getattr(pygame, f"K_{pad}{digit}"): str(digit) for digit in range(10) for pad in ("", "KP")}


@dataclass(frozen=True, kw_only=True)
class _SlidingReadout(Readout):
    """The number, over its slider."""

    draw_track: Callable[[Rect], None]

    def draw(self, ui: Ui, rect: Rect) -> None:
        super().draw(ui, rect.move(0, -10))
        self.draw_track(Rect(rect.left + 10, rect.bottom - 10, rect.width - 20, 6))


class _DieButton(Button):
    """It shows only its die."""

    def draw(self, ui: Ui, rect: Rect) -> None:
        is_hovered = ui.place(self.label, rect, self.action, self.keys, self.tip)
        style = self.style if self.action else Style.DISABLED
        fill, hover_fill, line, colour = style.value
        ui.canvas.box(rect, hover_fill if is_hovered else fill, line, line_width=2 if style is Style.CHOSEN else 1)
        ui.canvas.put(art.die(self.die or 1, ui.canvas.px(22), colour, fill or theme.INK), rect.center)


class ActionBar:
    def __init__(self, commands: Commands, orders: Orders, hand: Hand, cover: Cover, overlays: Overlays) -> None:
        self._hand = hand
        self._cover = cover
        self._commands = commands
        self._orders = orders
        self._overlays = overlays
        self._slider = Slider(_("How many armies"), self._slide)
        self._floats = False

    def intercept(self, event: pygame.Event, ui: Ui) -> bool:
        """K21: the slider, the wheel and the digits."""
        march = self._orders.march
        if self._slider.handle(event, ui):
            return True
        if march is None or ui.is_covered or ui.pointer.command or self._cover.hides_map:
            return False
        if event.type == pygame.MOUSEWHEEL and not ui.pointer.sideways:
            march.step(event.y)
            return True
        if event.type == pygame.KEYDOWN and event.key in _DIGITS:
            march.type(_DIGITS[event.key])
            return True
        return False

    def draw(self, ui: Ui, rect: Rect, seconds_left: float | None, extra: list[Widget], *, floats: bool) -> None:
        """One that floats is only as wide as it needs."""
        canvas, scene, self._floats = ui.canvas, self._commands.scene, floats
        widgets = extra or self._widgets(ui)
        told = covered_status(scene) if self._cover.hides_map else status(scene, self._orders, ui.pointer.command_name)
        hint = told.hint
        if seconds_left is not None:
            hint = sentences(_("The game goes on in {seconds} s.", seconds=round(seconds_left)), hint)
            ui.redraw(0.25)
        font, hint_font, indent = (theme.SUBHEADING, theme.HINT, 52) if floats else (theme.STATUS, theme.SMALL, 72)
        if floats:
            words = max(rendering.width(told.title, font), rendering.width(hint, hint_font))
            needed = indent + round(words) + 24 + sum(widget.width + theme.GAP for widget in widgets)
            # In a turn the hint changes with each click, and the buttons must not move with it.
            is_fixed = scene.is_up and self._orders.is_playing_turn
            rect = rect.move_to(width=rect.width if is_fixed else min(rect.width, 40 * (needed // 40 + 1)))
            panel(ui, rect, floats=True)
            canvas.box(rect, None, theme.seat_colours(scene.flag(told.seat)).flag if scene.is_up else None, 12, 1.5)
        else:
            ui.place("", rect)
            canvas.fill(rect, theme.WINDOW)
            canvas.fill(rect.move_to(height=1), theme.LINE)
        ui.keep_clear.append((rect, NEVER))
        ui.moment = scene.snapshot.prompt
        right = row_from_right(ui, widgets, rect.right - (8 if floats else 16), rect.centery)
        ui.moment = 0
        canvas.flag(scene.flag(told.seat), (rect.left + indent * 0.54, rect.centery), 38 if floats else 48)
        left, apart = rect.left + indent, 10 if floats else 13
        room = right - left - 12
        canvas.text(told.title, font, theme.TEXT, (left, rect.centery - apart + 1), room=room)
        canvas.text(hint, hint_font, theme.MUTED, (left, rect.centery + apart + 1), room=room)
        if rendering.width(hint, hint_font) > room:
            ui.place("", Rect(left, rect.top, room, rect.height), tip=hint)

    def _slide(self, share: float) -> None:
        if march := self._orders.march:
            march.choose(march.allowed.least + round(share * (march.allowed.most - march.allowed.least)))

    def _widgets(self, ui: Ui) -> list[Widget]:
        commands, view = self._commands, self._commands.scene.view
        offers = view.offers
        if commands.is_cut_off or commands.scene.is_played_for:
            return []
        if self._orders.march:
            return self._march(ui, self._orders.march)
        if offers.defend:
            return self._defence(offers.defend)
        if offers.end_turn:
            return self._turn(ui)
        if offers.claim or offers.capital:
            return self._for_me(_("Choose for me"), _("As a bot would (P)"))
        if offers.place or offers.next_player or offers.must_trade:
            return self._placing(ui)
        if offers.vote:
            return self._vote()
        if view.only_bots_left and commands.may_set_pace and commands.scene.snapshot.pace != "instant":
            return [Button(_("Skip to the end"), partial(commands.set_pace, "instant"), Style.MAIN, "skip")]
        return []

    def _send(self, intent: intents.Intent) -> partial[None]:
        return partial(self._commands.act, intent)

    def _placing(self, ui: Ui) -> list[Widget]:
        view = self._commands.scene.view
        offers = view.offers
        if offers.must_trade:
            show = Button(_("Show my cards"), self._cover.lifter(ui), Style.MAIN, "eye", keys=ENTER)
            return [show] if self._cover.hides_secrets else self._trade(Style.MAIN)
        undo = self._send(intents.Undo()) if offers.take_back else None
        keys = f"{ui.pointer.command_name}+Z"
        tip = _("Undo ({keys})", keys=keys) if self._floats else keys
        widgets = [*self._trade(Style.CHOSEN), Button(_("Undo"), undo, icon="undo", tip=tip, icon_only=self._floats)]
        if offers.place:
            return [*widgets, *self._for_me(_("Place for me"), _("Places the rest as a bot would (P)"))]
        label, go_on = (
            _("On to the attack") if view.places_in_turn else _("Next player"),
            self._send(intents.NextPlayer()),
        )
        return [*widgets, Button(label, go_on, Style.MAIN, keys=ENTER, tip=_("Enter"), least_width=_MAIN_WIDTH)]

    def _for_me(self, label: str, tip: str) -> list[Widget]:
        once = Button(label, self._send(intents.PlaceForMe()), icon="chip", keys=(pygame.K_p,), tip=tip)
        if not self._commands.scene.view.offers.place_rest:
            return [once]
        tip = _("A bot does this for you until the game proper begins")
        return [once, Button(_("Do the rest for me"), self._send(intents.PlaceForMe(rest=True)), icon="skip", tip=tip)]

    def _trade(self, style: Style) -> list[Widget]:
        """Beside the rail, the button is under the cards."""
        hand = self._hand
        if not self._commands.scene.view.offers.trade or self._cover.hides_secrets or self._floats:
            return []
        label = (
            _("Trade for {armies}", armies=hand.offer.armies)
            if hand.offer
            else pgettext("button: trade cards", "Trade")
        )
        trade = self._send(hand.trade) if hand.trade else None
        return [Button(label, trade, style, "card", keys=(pygame.K_c,), tip=_("The three cards that are picked (C)"))]

    def _vote(self) -> list[Widget]:
        commands, view = self._commands, self._commands.scene.view
        always = partial(commands.set_tick, "always_go_on", not view.always_go_on)
        go_on = commands.go_on if "go_on" in view.offers.vote else None
        return [
            Tick(_("Always go on"), view.always_go_on, always, _("You can change this in the menu")),
            self._redistribute(),
            Button(_("Go on"), go_on, Style.MAIN, keys=ENTER, tip=_("Enter"), least_width=_MAIN_WIDTH),
        ]

    def _redistribute(self) -> Button:
        is_offered = "redistribute" in self._commands.scene.view.offers.vote
        ask = self._send(intents.Vote("redistribute")) if is_offered else None
        return Button(_("Redistribute"), ask, tip=_("Everyone may take back this round's armies and place them again"))

    def _turn(self, ui: Ui) -> list[Widget]:
        orders, view = self._orders, self._commands.scene.view
        end = Button(
            _("End turn"), self._send(intents.EndTurn()), Style.MAIN, keys=(pygame.K_e,), tip="E", least_width=104
        )
        if view.offers.moved:
            return [end]
        move = Button(
            pgettext("button: move armies", "Move"),
            orders.toggle_moving if view.offers.move else None,
            Style.CHOSEN if orders.is_moving else Style.PLAIN,
            "arrow",
            keys=(pygame.K_m,),
            tip=_("Move armies as often as you like, which ends your attacks (M)")
            if view.rules.has_unlimited_moves
            else _("Move armies once, which ends your turn (M)"),
        )
        vote: list[Widget] = [self._redistribute(), Divider()] if view.phase == Phase.VOTE else []
        is_tight = self._floats or (bool(vote) and ui.canvas.rect.width < theme.USUAL_WINDOW[0])
        return [*vote, *(self._attacks(ui, is_tight=is_tight) if view.rules.has_dice else ()), move, end]

    def _attacks(self, ui: Ui, *, is_tight: bool) -> list[Widget]:
        orders, can_attack = self._orders, self._commands.scene.view.offers.attack

        def mode(dice: int | None) -> Style:
            return Style.CHOSEN if orders.dice == dice and not orders.is_moving else Style.PLAIN

        def choose(dice: int | None) -> Action | None:
            return partial(orders.choose_attack, dice) if can_attack else None

        widgets: list[Widget] = []
        for dice in (1, 2, 3):
            tip = _("Each attack rolls once, with {dice} at most ({dice})", dice=dice)
            label, keys = _("Attack {dice}", dice=dice), (pygame.K_0 + dice,)
            kind = _DieButton if is_tight else Button
            widgets.append(kind(label, choose(dice), mode(dice), die=dice, keys=keys, tip=tip, icon_only=is_tight))
        tip = _("Each attack goes on until the country falls, or yours is down to the limit (B)")
        limit = partial(self._choose_limit, ui) if can_attack else None
        return [
            *widgets,
            Button(_("Blitz"), choose(None), mode(None), "bolt", keys=(pygame.K_b,), tip=tip),
            Button(_("down to {armies}", armies=orders.down_to), limit, Style.OUTLINE, opens=True),
            Divider(),
        ]

    def _choose_limit(self, ui: Ui) -> None:
        orders = self._orders
        items = [
            Item(
                _("Blitz down to {armies}", armies=n),
                partial(orders.choose_blitz_limit, n),
                is_checked=n == orders.down_to,
            )
            for n in BLITZ_LIMITS
        ]
        self._overlays.open_menu(ui.active_rect, items)

    def _defence(self, allowed: Range) -> list[Widget]:
        always = partial(self._commands.set_tick, "always_most", True, self._commands.scene.snapshot.seat)
        widgets: list[Widget] = [Tick(_("Always the most"), False, always, _("You can change this in the menu"))]
        for dice in range(allowed.least, allowed.most + 1):
            is_most = dice == allowed.most
            keys = (pygame.K_0 + dice, *(ENTER if is_most else ()))
            style = Style.MAIN if is_most else Style.PLAIN
            widgets.append(
                Button(_("Defend {dice}", dice=dice), self._send(intents.Defend(dice)), style, die=dice, keys=keys)
            )
        return widgets

    def _march(self, ui: Ui, march: March) -> list[Widget]:
        def step(label: str, armies: int, *keys: int) -> Button:
            has_room = march.armies < march.allowed.most if armies > 0 else march.armies > march.allowed.least
            return Button(label, partial(march.step, armies) if has_room else None, keys=keys, least_width=44)

        share = (march.armies - march.allowed.least) / max(1, march.allowed.most - march.allowed.least)
        is_attack = march.purpose is Purpose.ATTACK
        cancel: list[Widget] = [] if march.is_conquest else [Button(_("Cancel"), self._orders.cancel, keys=ESCAPE)]
        return [
            *(step(f"−{armies}", -armies) for armies in reversed(_STEPS)),
            _SlidingReadout(str(march.armies), 108, draw_track=partial(self._slider.draw, ui, share=share)),
            *(step(f"+{armies}", armies) for armies in _STEPS),
            Button(pgettext("all armies", "All"), partial(march.choose, march.allowed.most), keys=(pygame.K_a,)),
            Divider(),
            *cancel,
            Button(
                pgettext("button", "Attack") if is_attack else pgettext("finish a move", "Finish"),
                self._orders.finish_march,
                Style.MAIN,
                keys=ENTER,
                tip=_("Enter"),
                least_width=104,
            ),
        ]
