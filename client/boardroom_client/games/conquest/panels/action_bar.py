"""The bar below the map: the status, and a button for each offer."""

from functools import partial

import pygame
from pygame import Rect

from boardroom_client.games.conquest.commands import Commands
from boardroom_client.games.conquest.model.orders import March, Orders
from boardroom_client.games.conquest.model.status import covered_status, status
from boardroom_client.games.conquest.panels.cover import Cover
from boardroom_client.games.conquest.panels.hand import Hand
from boardroom_client.ui import theme
from boardroom_client.ui.controls import Action, Ui
from boardroom_client.ui.overlays import Item, Overlays
from boardroom_client.ui.widgets import (
    ENTER,
    ESCAPE,
    Button,
    Divider,
    Readout,
    Style,
    Tick,
    Widget,
    row_from_right,
)
from boardroom_protocol.conquest import intents
from boardroom_protocol.conquest.views import Phase, Range
from boardroom_protocol.formats import sentences
from boardroom_protocol.words import _, pgettext

HEIGHT = 76
_MAIN_WIDTH = 128
_BLITZ_LIMITS = (1, 2, 3, 5, 10, 20)
_STEPS = (1, 5, 10)


class ActionBar:
    def __init__(self, commands: Commands, orders: Orders, hand: Hand, cover: Cover, overlays: Overlays) -> None:
        self._hand = hand
        self._cover = cover
        self._commands = commands
        self._orders = orders
        self._overlays = overlays

    def draw(self, ui: Ui, rect: Rect, seconds_left: float | None, extra: list[Widget]) -> None:
        canvas, scene = ui.canvas, self._commands.scene
        ui.place("", rect)
        canvas.fill(rect, theme.WINDOW)
        canvas.fill(rect.move_to(height=1), theme.LINE)
        ui.moment = scene.snapshot.prompt
        right = row_from_right(ui, extra or self._widgets(ui), rect.right - 16, rect.centery)
        ui.moment = 0
        told = covered_status(scene) if self._cover.hides_map else status(scene, self._orders, ui.pointer.command_name)
        hint = told.hint
        if seconds_left is not None:
            hint = sentences(_("The game goes on in {seconds} s.", seconds=round(seconds_left)), hint)
            ui.redraw(0.25)
        canvas.flag(scene.flag(told.seat), (rect.left + 39, rect.centery), 48)
        room = right - 72 - 12
        canvas.text(told.title, theme.STATUS, theme.TEXT, (72, rect.top + 26), room=room)
        canvas.text(hint, theme.SMALL, theme.MUTED, (72, rect.top + 52), room=room)

    def _widgets(self, ui: Ui) -> list[Widget]:
        commands, view = self._commands, self._commands.scene.view
        offers = view.offers
        if commands.is_cut_off or commands.scene.is_played_for:
            return []
        if self._orders.march:
            return self._march(self._orders.march)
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
            return self._trade(Style.MAIN) or [
                Button(_("Show my cards"), self._cover.lifter(ui), Style.MAIN, "eye", keys=ENTER)
            ]
        undo = self._send(intents.Undo()) if offers.take_back else None
        widgets = [*self._trade(Style.CHOSEN), Button(_("Undo"), undo, icon="undo", tip=f"{ui.pointer.command_name}+Z")]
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
        hand = self._hand
        if not self._commands.scene.view.offers.trade or self._cover.hides_secrets:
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
        is_tight = view.phase == Phase.VOTE and ui.canvas.rect.width < theme.USUAL_WINDOW[0]

        def mode(dice: int | None) -> Style:
            return Style.CHOSEN if orders.dice == dice and not orders.is_moving else Style.PLAIN

        def choose(dice: int | None) -> Action | None:
            return partial(orders.choose_attack, dice) if view.offers.attack else None

        widgets: list[Widget] = [self._redistribute(), Divider()] if view.phase == Phase.VOTE else []
        for dice in (1, 2, 3):
            tip = _("Each attack rolls once, with {dice} at most ({dice})", dice=dice)
            label = str(dice) if is_tight else _("Attack {dice}", dice=dice)
            keys = (pygame.K_0 + dice,)
            widgets.append(Button(label, choose(dice), mode(dice), die=dice, keys=keys, tip=tip))
        blitz_tip = _("Each attack goes on until the country falls, or yours is down to the limit (B)")
        move_style = Style.CHOSEN if orders.is_moving else Style.PLAIN
        move = orders.toggle_moving if view.offers.move else None
        return [
            *widgets,
            Button(
                _("Blitz"),
                choose(None),
                mode(None),
                "bolt",
                keys=(pygame.K_b,),
                tip=blitz_tip,
            ),
            Button(
                _("down to {armies}", armies=orders.down_to),
                partial(self._choose_limit, ui) if view.offers.attack else None,
                Style.OUTLINE,
                opens=True,
            ),
            Divider(),
            Button(
                pgettext("button: move armies", "Move"),
                move,
                move_style,
                "arrow",
                keys=(pygame.K_m,),
                tip=_("Move armies once, which ends your turn (M)"),
            ),
            Button(
                _("End turn"),
                self._send(intents.EndTurn()),
                Style.MAIN,
                keys=(pygame.K_e,),
                tip="E",
                least_width=112,
            ),
        ]

    def _choose_limit(self, ui: Ui) -> None:
        orders = self._orders
        items = [
            Item(
                _("Blitz down to {armies}", armies=n),
                partial(orders.choose_blitz_limit, n),
                is_checked=n == orders.down_to,
            )
            for n in _BLITZ_LIMITS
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

    def _march(self, march: March) -> list[Widget]:
        def step(label: str, armies: int, *keys: int) -> Button:
            has_room = march.armies < march.allowed.most if armies > 0 else march.armies > march.allowed.least
            return Button(label, partial(march.step, armies) if has_room else None, keys=keys, least_width=52)

        cancel: list[Widget] = [] if march.is_conquest else [Button(_("Cancel"), self._orders.cancel, keys=ESCAPE)]
        return [
            *(step(f"−{armies}", -armies) for armies in reversed(_STEPS)),
            Readout(str(march.armies)),
            *(step(f"+{armies}", armies) for armies in _STEPS),
            step(pgettext("all armies", "All"), march.allowed.most, pygame.K_a),
            Divider(),
            *cancel,
            Button(
                pgettext("finish a move", "Finish"),
                self._orders.finish_march,
                Style.MAIN,
                keys=ENTER,
                tip=_("Enter"),
                least_width=112,
            ),
        ]
