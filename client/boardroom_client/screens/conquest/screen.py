"""Puts the parts of the Conquest screen in their places, and hands each event to the part that it is for."""

import time
from functools import partial

import msgspec
import pygame
from pygame import FRect, Rect

from boardroom_client.connection import Online
from boardroom_client.screens import title_bar
from boardroom_client.screens.company import feed
from boardroom_client.screens.company.calls import draw_calls, rematch_button
from boardroom_client.screens.company.hints import Hints
from boardroom_client.screens.company.people import has_seat_to_ask_for, open_people, people_button
from boardroom_client.screens.conquest import (
    action_bar,
    advice,
    dice_panel,
    goals,
    log,
    panels,
    players_bar,
    secrets_bar,
)
from boardroom_client.screens.conquest.board import Board
from boardroom_client.screens.conquest.commands import Commands
from boardroom_client.screens.conquest.cover import Cover, staying_with
from boardroom_client.screens.conquest.effects import Effects
from boardroom_client.screens.conquest.hand import Hand
from boardroom_client.screens.conquest.marks import marks_for
from boardroom_client.screens.conquest.orders import Orders
from boardroom_client.screens.conquest.scene import Scene
from boardroom_client.screens.conquest.scrolling import ZOOM_STEP, Scrolling
from boardroom_client.screens.conquest.status import status
from boardroom_client.screens.screen import Screen, Shell
from boardroom_client.table import Table
from boardroom_client.ui import theme
from boardroom_client.ui.controls import Action, Ui
from boardroom_client.ui.widgets import ESCAPE, Button, Style, Widget, panel
from boardroom_client.visit import News, Past
from boardroom_protocol.answers import PastEvents, Snapshot
from boardroom_protocol.codec import Family
from boardroom_protocol.conquest import events, intents
from boardroom_protocol.maps import decode_map
from boardroom_protocol.refusals import Code, Refusal

_INTENTS = Family[intents.Intent]("intent", intents.INTENTS)
_EDGE, _FEED_WIDTH = 16, 288
_RESULT_AFTER_SECONDS = 1.2


class ConquestScreen(Screen):
    def __init__(self, shell: Shell, table: Table) -> None:
        self._shell = shell
        self._table = table
        try:
            self._map = decode_map(table.attachment("map"))
        except msgspec.DecodeError as error:
            raise Refusal(Code.MALFORMED, f"Its map cannot be read: {error}.") from None
        scene = Scene(table.snapshot, self._map, table.player)
        self.board = Board(self._map)
        self._commands = Commands(shell, table, scene)
        self.orders = Orders(scene, shell.ui.pointer, self._commands.act)
        self.dice = dice_panel.DicePanel()
        self.hand = Hand(scene)
        self.cover = Cover(scene)
        self.hints = Hints(table, _INTENTS, lambda intent: advice.intent_words(self.scene, intent), self._commands.act)
        self.log = log.Log(self._fetch_history, scene)
        self.feed = feed.Feed(shell, table, self.log)
        self._effects = Effects()
        self._scrolling = Scrolling(self.board.camera, shell.ui)
        self._actions = action_bar.ActionBar(self._commands, self.orders, self.hand, self.cover, shell.overlays)
        self._dice_rect = Rect()
        self._deadline: float | None = None
        self._result_from: float | None = 0.0
        self.board.show(scene)
        self._commands.restore_ticks()

    @property
    def scene(self) -> Scene:
        return self._commands.scene

    def hear(self, news: News) -> None:
        self.hints.hear(news)
        if isinstance(news, Past) and news.seat == self._log_seat:
            self.log.add_past(news.page, is_latest=news.is_latest)
        elif isinstance(news, Online) and self._log_seat is not None:
            self._fetch_history(None)
        elif isinstance(news, Snapshot) and news.seq >= self.scene.snapshot.seq:
            self._show(Scene(staying_with(news, self.scene.snapshot.seat), self._map, self._table.player))

    @property
    def _log_seat(self) -> int | None:
        """Under fog, each of several people at the screen has a log of their own."""
        return self.scene.snapshot.seat if self.scene.view.rules.fog and self.scene.shares_screen else None

    def _fetch_history(self, before: int | None) -> None:
        self._table.fetch_history(before, self._log_seat)

    def _show(self, scene: Scene) -> None:
        now, before, snapshot = time.monotonic(), self.scene, scene.snapshot
        self._commands.scene = self.log.scene = scene
        self.board.show(scene)
        for part in (self.orders, self.hand, self.cover):
            part.follow(scene)
        has_just_ended = scene.view.result and not before.view.result
        if scene.view.rules.fog and (snapshot.seat != before.snapshot.seat or has_just_ended):
            self.board.land.start_afresh()
            self.log.clear()
            self.dice.show([])
            self._effects.skip()
            self._fetch_history(None)
        happened = log.EVENTS.read_known(snapshot.events)
        self.log.add(PastEvents(snapshot.seq, snapshot.events, snapshot.played_for))
        self._effects.show(happened)
        if rolls := [event for event in happened if isinstance(event, events.Rolled)]:
            self.dice.show(rolls)
        self._deadline = None if snapshot.seconds_left is None else now + snapshot.seconds_left
        if has_just_ended:
            self._shell.overlays.close()
            self._result_from = now + (_RESULT_AFTER_SECONDS if rolls else 0)
        is_handed_over = scene.shares_screen and scene.is_up and snapshot.seat != before.snapshot.seat
        if is_handed_over and snapshot.seat is not None and not (scene.view.battle or rolls or self.cover.hides_map):
            flag = theme.seat_colours(scene.flag(snapshot.seat)).flag
            self._shell.overlays.notify(f"Over to {scene.name(snapshot.seat)}", flag)

    def update(self) -> None:
        self._scrolling.update()
        if self.board.land.update():
            self._shell.ui.redraw()

    def close(self) -> None:
        self.board.land.close()

    def intercept(self, event: pygame.Event) -> bool:
        if event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
            self.dice.skip()
            self._effects.skip()
        return self.feed.intercept(event)

    def handle(self, event: pygame.Event) -> None:
        ui, orders = self._shell.ui, self.orders
        if self.cover.hides_map:
            return
        self._scrolling.handle(event)
        if event.type == pygame.MOUSEBUTTONDOWN and event.button <= pygame.BUTTON_RIGHT:
            self._press(event)
        elif event.type == pygame.MOUSEMOTION:
            orders.drag(self._country_at_pointer())
        elif event.type == pygame.MOUSEBUTTONUP and event.button == pygame.BUTTON_LEFT:
            if remark := orders.release(self._country_at_pointer()):
                self._shell.overlays.notify(remark, theme.LOSS)
        elif event.type == pygame.KEYDOWN and event.key == pygame.K_z and ui.pointer.command:
            self._commands.act(intents.Undo())
        elif event.type == pygame.KEYDOWN and event.key == pygame.K_ESCAPE:
            if orders.can_cancel:
                orders.cancel()
            else:
                self._commands.open_menu(title_bar.menu_rect(ui.canvas.rect))

    def _press(self, event: pygame.Event) -> None:
        country, offers, pointer = self._country_at_pointer(), self.scene.view.offers, self._shell.ui.pointer
        is_right = pointer.is_right_click(event)
        if country is None and is_right:
            self.orders.cancel()
        elif country is None or event.button == pygame.BUTTON_MIDDLE:
            self._scrolling.grab()
        elif offers.place or offers.take_back or offers.end_turn or offers.occupy or offers.claim or offers.capital:
            self.orders.press(country, is_right=is_right)
        elif self.scene.view.result is None:
            told = status(self.scene, self.orders, pointer.command_name)
            remark = "Answer with the buttons below." if self.scene.is_up else "It is not your move."
            self._shell.overlays.notify(f"{told.title.rstrip('?')}. {remark}", theme.LOSS)

    def _country_at_pointer(self) -> int | None:
        ui = self._shell.ui
        return None if ui.spot_at_pointer() else self.board.country_at(ui.pointer.position)

    def draw(self, ui: Ui) -> None:
        scene, window = self.scene, ui.canvas.rect
        bar = window.move_to(height=action_bar.HEIGHT, bottom=window.bottom)
        strip = bar.move_to(height=secrets_bar.height_for(scene.view.rules), bottom=bar.top)
        room = Rect(0, title_bar.HEIGHT, window.width, strip.top - title_bar.HEIGHT)
        if room != self.board.camera.viewport or not self._dice_rect:
            self._lay_out(room)
        if self.cover.hides_map:
            self.cover.draw(ui, room.union(bar))
        else:
            self._draw_map(ui, room)
            self.hand.pointed_country = None
            if strip:
                uncover = self.cover.lift if self.cover.hides_secrets else None
                secrets_bar.draw_secrets_bar(ui, strip, scene, self.hand, uncover)
        draw_calls(ui, room, self._table)
        panels.draw_proposal(ui, room, self._commands)
        if not self.cover.hides_map:
            self.hints.draw(ui, room)
        top, buttons = window.move_to(height=room.top), self._bar_buttons(window)
        players_bar.draw_players_bar(ui, top, scene, self._commands.open_menu, buttons, is_covered=self.cover.hides_map)
        if not self.cover.hides_map or self.cover.lets_answer:
            seconds_left = None if self._deadline is None else max(0.0, self._deadline - time.monotonic())
            self._actions.draw(ui, bar, seconds_left, self._ways_on())
        self._draw_result(ui)

    def _draw_map(self, ui: Ui, room: Rect) -> None:
        canvas, scene, position = ui.canvas, self.scene, ui.pointer.position
        pointed = None if ui.hovered else self.board.country_at(position)
        lit = self.hand.pointed_country if pointed is None else pointed
        marks = marks_for(scene, self.orders, self._effects, lit, advice.countries_of(self.hints.intent))
        self.board.draw(canvas, scene, marks, position)
        goals.draw_capitals(canvas, scene, self.board)
        self._effects.draw(ui, self.board)
        self.feed.draw(ui, self._feed_rect(room), floats=True)
        if self.dice.rolls:
            self.dice.draw(ui, self._dice_rect, scene)
        self._draw_zoom(ui, Rect(room.right - 48, room.bottom - _EDGE - 108, 36, 108))
        if offer := self.orders.attack_on(pointed):
            panels.draw_odds(canvas, scene, offer, self.board, self.orders.targets, self._dice_rect)

    def _feed_rect(self, room: Rect) -> Rect:
        rows = 7 if self.feed.is_typing else (6 if room.height > 700 else 4) - self.feed.has_chat
        height = feed.HEADER + 12 + feed.ROW * rows + self.feed.has_chat * (feed.INPUT - 4)
        return Rect(_EDGE, room.bottom - _EDGE - height, _FEED_WIDTH, height)

    def _bar_buttons(self, window: Rect) -> list[Button]:
        """With many players there is no room for the sound's, which the menu has too."""
        has_room = window.width >= 560 + 200 * len(self.scene.seats)
        people = [people_button(self._shell, self._table, self.scene.lost)] if self._table.is_shared else []
        return [*people, title_bar.sound_button(self._shell.profile)] if has_room or not people else people

    def _lay_out(self, room: Rect) -> None:
        camera = self.board.camera
        camera.set_viewport(room)
        # The dice lie where they hide the least of the fitted map.
        middle = pygame.Vector2(self._map.size) / 2
        coast = [
            FRect(room.center + (p - middle) * camera.fitted_scale, (1, 1)) for p in self.board.outlines.coast_points
        ]
        places = [
            Rect((left, room.bottom - 8 - dice_panel.SIZE[1]), dice_panel.SIZE)
            for left in range(self._feed_rect(room).right + theme.GAP, room.right - 56 - dice_panel.SIZE[0], 4)
        ]
        self._dice_rect = min(
            reversed(places), key=lambda rect: len(rect.inflate(8, 0).collidelistall(coast)), default=Rect()
        )

    def _draw_zoom(self, ui: Ui, rect: Rect) -> None:
        camera = self.board.camera
        panel(ui, rect, floats=True)
        deeds: tuple[tuple[str, str, Action], ...] = (
            ("Zoom in", "plus", partial(camera.zoom_by, ZOOM_STEP)),
            ("Zoom out", "minus", partial(camera.zoom_by, 1 / ZOOM_STEP)),
            ("Fit the map", "fit", camera.fit),
        )
        for number, (label, icon, action) in enumerate(deeds):
            button = Button(label, action, Style.BARE, icon, icon_only=True)
            button.draw(ui, Rect(rect.left + 2, rect.top + 2 + 36 * number, 32, 32))

    def _ways_on(self) -> list[Widget]:
        """What the action bar shows to someone who has no move to come."""
        shell, table, lost = self._shell, self._table, self.scene.lost
        if self.scene.view.result is None:
            ask = Button("Ask for a seat", partial(open_people, shell, table, lost), icon="person")
            return [ask] if has_seat_to_ask_for(table, lost) else []
        results = Button("Results", partial(setattr, self, "_result_from", 0.0), icon="trophy")
        return [results, *self._farewells()]

    def _farewells(self) -> list[Widget]:
        if not self._table.is_member:
            return [Button("Home", self._shell.go_home, Style.MAIN, least_width=128)]
        return [Button("Home", self._shell.go_home), rematch_button(self._table)]

    def _draw_result(self, ui: Ui) -> None:
        result, wait = self.scene.view.result, (self._result_from or 0) - time.monotonic()
        if result is None or self._result_from is None:
            return
        if wait > 0:
            ui.redraw(wait)
            return
        look = Button("Look at the map", partial(setattr, self, "_result_from", None), Style.OUTLINE, keys=ESCAPE)
        panels.draw_result(ui, self.scene, result, [look, *self._farewells()])
