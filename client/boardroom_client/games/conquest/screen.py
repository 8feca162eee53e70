"""Puts the parts of the Conquest screen in their places, and hands each event to the part that it is for."""

import time
from collections.abc import Iterable
from functools import partial

import pygame
from pygame import Rect

from boardroom_client.games.conquest import tips
from boardroom_client.games.conquest.commands import Commands
from boardroom_client.games.conquest.end.game_over import GameOver
from boardroom_client.games.conquest.layout import EDGE, Layout, is_crowded, lay_out
from boardroom_client.games.conquest.map.board import Board
from boardroom_client.games.conquest.map.cursor import Cursor
from boardroom_client.games.conquest.map.effects import Effects, sound_of
from boardroom_client.games.conquest.map.marks import marks_for
from boardroom_client.games.conquest.map.pointing import Pointing
from boardroom_client.games.conquest.map.scrolling import Scrolling
from boardroom_client.games.conquest.model.orders import Orders
from boardroom_client.games.conquest.model.prospect import Prospects
from boardroom_client.games.conquest.model.scene import EVENTS, Scene, map_of
from boardroom_client.games.conquest.model.status import status
from boardroom_client.games.conquest.panels import action_bar, dice_panel, floating, players_bar, rail_foot, secrets_bar
from boardroom_client.games.conquest.panels.cover import Cover, staying_with
from boardroom_client.games.conquest.panels.hand import Hand
from boardroom_client.games.conquest.panels.log import Log
from boardroom_client.games.conquest.panels.losses import Losses
from boardroom_client.games.conquest.panels.rail import Rail
from boardroom_client.games.conquest.panels.wide_log import WideLog
from boardroom_client.net.connection import Online
from boardroom_client.profile.profile import Profile
from boardroom_client.screens.history.missed import draw_missed
from boardroom_client.screens.screen import Navigator, Screen
from boardroom_client.screens.table import chat_panel, title_bar
from boardroom_client.screens.table.attention import play_sound
from boardroom_client.screens.table.banners import draw_banners
from boardroom_client.screens.table.hints import Hints
from boardroom_client.screens.table.people import has_seat_to_ask_for, open_people, people_button
from boardroom_client.screens.table.tips import Tips
from boardroom_client.session.table_session import TableSession
from boardroom_client.session.updates import HistoryFetched, SessionUpdate
from boardroom_client.ui import theme
from boardroom_client.ui.controls import Ui
from boardroom_client.ui.overlays import Overlays
from boardroom_client.ui.widgets import Button, Style, Widget
from boardroom_protocol.answers import PastEvents, Snapshot
from boardroom_protocol.codec import Family
from boardroom_protocol.conquest import intents
from boardroom_protocol.lines import LogLine
from boardroom_protocol.words import _

_INTENTS = Family[intents.Intent]("intent", intents.INTENTS)
_HINT_ROOM = 96
# More countries to choose from than this cannot all be kept clear of cards.
_FEW = 10
_RESULT_AFTER_SECONDS = 1.2


class ConquestScreen(Screen):
    def __init__(self, ui: Ui, overlays: Overlays, profile: Profile, navigator: Navigator, table: TableSession) -> None:
        self._ui, self._overlays, self._profile, self._navigator = ui, overlays, profile, navigator
        self._table = table
        self._map = map_of(table.attachment("map"), table.snapshot)
        scene = Scene(table.snapshot, self._map, table.player)
        self.board = Board(self._map, ui)
        self._commands = Commands(overlays, profile, navigator, table, scene)
        self.orders = Orders(
            scene, ui.pointer, self._commands.act, self._commands.usual_attack, self._commands.remember_attack
        )
        self._prospects = Prospects(table.ask)
        self.dice = dice_panel.DicePanel()
        self.hand = Hand(scene)
        self.cover = Cover(scene)
        self.hints = Hints(table, _INTENTS, self._commands.act)
        self._logs: dict[int | None, Log] = {}
        self.chat_panel = chat_panel.ChatPanel(ui, overlays, profile, table, self.log)
        self._effects = Effects()
        self._scrolling = Scrolling(self.board.camera, ui)
        self._actions = action_bar.ActionBar(self._commands, self.orders, self.hand, self.cover, overlays)
        self._arranged: tuple[Rect, list[Rect]] | None = None
        self._rail, self._losses, self.wide_log = Rail(), Losses(scene), WideLog(self.board.bring_into_view)
        self.chat_panel.begins_open = not is_crowded(scene)
        self._deadline: float | None = None
        self.cursor = Cursor(self.board, self.orders)
        self._pointing = Pointing(ui, overlays, profile, table, self.board, self._map)
        self.chat_panel.draw_tool = self._pointing.draw_button
        self._tip_texts = tips.texts()
        self._tips = Tips(profile, scene.snapshot.game, self._tip_texts)
        self.game_over = None if scene.view.result is None else GameOver(overlays, navigator, table, scene, 0)
        self.board.show(scene)
        self._commands.restore_ticks()

    @property
    def scene(self) -> Scene:
        return self._commands.scene

    def on_update(self, update: SessionUpdate) -> None:
        self.hints.on_update(update)
        if isinstance(update, HistoryFetched) and update.seat in self._logs:
            self._logs[update.seat].add_past(update.page, is_latest=update.is_latest)
        elif isinstance(update, Online):
            self._refresh_logs(self._logs.keys() - {None})  # The session itself fetches the usual one.
        elif isinstance(update, Snapshot) and update.seq >= self.scene.snapshot.seq:
            self._show(Scene(staying_with(update, self.scene.snapshot.seat), self._map, self._table.player))

    @property
    def log(self) -> Log:
        """Under fog, each of several people at the screen has their own."""
        seat = self.scene.snapshot.seat if self.scene.view.rules.fog and self.scene.shares_screen else None
        if seat not in self._logs:
            self._logs[seat] = Log(partial(self._table.fetch_history, seat=seat), self.scene)
            self._refresh_logs({seat} - {None})
        return self._logs[seat]

    def _refresh_logs(self, seats: Iterable[int | None]) -> None:
        for seat in seats:
            self._table.fetch_history(None, seat)

    def _write_logs(self, snapshot: Snapshot) -> None:
        seen: dict[int | None, tuple[LogLine, ...]] = {view.seat: view.log for view in snapshot.views}
        for seat, each in self._logs.items():
            if seat in seen or seat in (None, snapshot.seat):
                each.add(PastEvents(snapshot.seq, (), snapshot.played_for, seen.get(seat, snapshot.log)))
        self.log.scene, self.chat_panel.game_log = self.scene, self.log

    def _show(self, scene: Scene) -> None:
        now, before, snapshot = time.monotonic(), self.scene, scene.snapshot
        self._commands.scene = scene
        self.board.show(scene, fades=self._ui.has_motion)
        for part in (self.orders, self.hand, self.cover, self._losses):
            part.follow(scene)
        if snapshot.seat != before.snapshot.seat or (scene.is_up and not before.is_up):
            self._rail.unpin()
        has_just_ended = scene.view.result and not before.view.result
        if scene.view.rules.fog and (snapshot.seat != before.snapshot.seat or has_just_ended):
            self.board.land.start_afresh()
            self.dice.clear()
            self._effects.skip()
        if scene.view.rules.fog and (has_just_ended or snapshot.you != before.snapshot.you):
            self._refresh_logs(self._logs)
        happened = EVENTS.read_known(snapshot.events)
        self._write_logs(snapshot)
        self._effects.show(happened)
        if (sound := sound_of(happened, scene)) and self._ui.pointer.has_focus:
            play_sound(self._profile, sound)
        has_fought = self.dice.show(happened)
        self._prospects.forget_refusals()
        self._deadline = None if snapshot.seconds_left is None else now + snapshot.seconds_left
        if has_just_ended:
            self._overlays.close()
            self.game_over = GameOver(
                self._overlays, self._navigator, self._table, scene, _RESULT_AFTER_SECONDS if has_fought else 0
            )
        is_handed_over = scene.shares_screen and scene.is_up and snapshot.seat != before.snapshot.seat
        if (
            is_handed_over
            and snapshot.seat is not None
            and not (scene.view.battle or has_fought or self.cover.hides_map)
        ):
            flag = theme.seat_colours(scene.flag(snapshot.seat)).flag
            self._overlays.notify(_("Over to {name}", name=scene.name(snapshot.seat)), flag)

    def update(self) -> None:
        self._scrolling.update()
        if self.board.land.update():
            self._ui.redraw()

    def close(self) -> None:
        self.board.land.close()
        if self.game_over is not None:
            self.game_over.close()

    def intercept(self, event: pygame.Event) -> bool:
        if event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
            self.dice.skip()
            self._effects.skip()
        ui = self._ui
        return (
            self.wide_log.intercept(event, ui) or self.chat_panel.intercept(event) or self._actions.intercept(event, ui)
        )

    def handle(self, event: pygame.Event) -> None:
        orders = self.orders
        if self.cover.hides_map and event.type == pygame.KEYDOWN and event.key == pygame.K_ESCAPE:
            self._open_menu()
        if self.cover.hides_map or self.cursor.handle(event, self.scene):
            return
        if self._pointing.handle(event, self.cursor.country, self._country_at_pointer):
            return
        self._scrolling.handle(event)
        if event.type == pygame.MOUSEBUTTONDOWN and event.button <= pygame.BUTTON_RIGHT:
            self._press(event)
        elif event.type == pygame.MOUSEMOTION:
            orders.drag(self._country_at_pointer())
        elif event.type == pygame.MOUSEBUTTONUP and event.button == pygame.BUTTON_LEFT:
            self._release(self._country_at_pointer())
        elif event.type == pygame.KEYDOWN:
            self._take_key(event.key)

    def _take_key(self, key: int) -> None:
        orders, country = self.orders, self.cursor.country
        if key == pygame.K_z and self._ui.pointer.command:
            self._commands.act(intents.Undo())
        elif key in (pygame.K_SPACE, pygame.K_BACKSPACE) and country is not None:
            self._choose(country, is_right=key == pygame.K_BACKSPACE)
            self._release(country)
        elif key == pygame.K_ESCAPE and orders.can_cancel:
            orders.cancel()
        elif key == pygame.K_ESCAPE and country is not None:
            self.cursor.country = None
        elif key == pygame.K_ESCAPE and self.wide_log.is_open:
            self.wide_log.toggle()
        elif key == pygame.K_ESCAPE:
            self._open_menu()

    def _open_menu(self) -> None:
        self._commands.open_menu(title_bar.menu_rect(self._ui.canvas.rect))

    def _press(self, event: pygame.Event) -> None:
        country, is_right = self._country_at_pointer(), self._ui.pointer.is_right_click(event)
        if country is None and is_right:
            self.orders.cancel()
        elif country is None or event.button == pygame.BUTTON_MIDDLE:
            self._scrolling.grab()
        else:
            self._choose(country, is_right=is_right)

    def _choose(self, country: int, *, is_right: bool) -> None:
        if self.orders.takes_clicks:
            self.orders.press(country, is_right=is_right)
        elif self.scene.view.result is None:
            told = status(self.scene, self.orders, self._ui.pointer.command_name)
            remark = _("Answer with the buttons below.") if self.scene.is_up else _("It is not your move.")
            self._overlays.notify(" · ".join((told.title, remark)), theme.LOSS)

    def _release(self, country: int | None) -> None:
        if remark := self.orders.release(country):
            self._overlays.notify(remark, theme.LOSS)

    def _country_at_pointer(self) -> int | None:
        ui = self._ui
        return None if ui.hit_area_at_pointer() else self.board.country_at(ui.pointer.position)

    def draw(self, ui: Ui) -> None:
        scene, cover = self.scene, self.cover
        has_log = self.wide_log.is_open and not cover.hides_map
        layout = lay_out(
            scene, ui.canvas.rect, secrets_bar.height_for(scene.view.rules), has_actions=True, has_log=has_log
        )
        room, buttons = layout.map, self._bar_buttons(layout)
        self._arrange(layout, buttons)
        spotlight = self._draw_sides(ui, layout)
        pointed = None
        if cover.hides_map:
            cover.draw(ui, layout.beside_players)
        else:
            pointed = self._draw_map(ui, layout, spotlight)
        menu = Button(_("Menu"), self._open_menu, Style.OUTLINE, "menu", icon_only=True)
        hint_corner, clock_corner, chat = room, room, layout.chat(self.chat_panel)
        if layout.has_rail:
            title_bar.draw_floating_buttons(ui, menu, buttons)
            hint_corner = Rect(0, 8, title_bar.floating_room(ui.canvas.rect, buttons).left + 4, title_bar.HEIGHT)
            clock_corner = room.move(*((chat.width + EDGE, 8) if self.chat_panel.is_open else (0, chat.bottom)))
        else:
            players_bar.draw_players_bar(ui, layout.players, scene, menu, buttons, is_covered=cover.hides_map)
        draw_banners(ui, room, self._table, clock_corner)
        floating.draw_proposal(ui, room, self._commands)
        if not cover.hides_map:
            self.hints.draw(ui, room, hint_corner)
            draw_missed(ui, room, self._navigator, self._table)
            self._losses.draw(ui, room)
            self._tip_texts.update(tips.texts())  # The language may have changed.
            self._tips.draw(ui, (room.left + EDGE, room.bottom - EDGE), tips.situation_of(scene))
        if not cover.hides_map or cover.lets_answer:
            seconds_left = None if self._deadline is None else max(0.0, self._deadline - time.monotonic())
            self._actions.draw(ui, layout.actions, seconds_left, self._ways_on(), floats=layout.has_rail)
        if prospect := self._prospects.of(scene, self.orders, pointed):
            lit = [*self.orders.targets, *self.orders.onward_targets]
            floating.draw_odds(
                ui, scene, prospect, self.board, lit, Rect() if self.dice.is_empty else self.dice.last_rect
            )
        if self.game_over is not None:
            self.game_over.draw(ui, scene)

    def _arrange(self, layout: Layout, buttons: list[Button]) -> None:
        """Tells the map its room, and what floats over it."""
        taken = [layout.chat(self.chat_panel, may_grow=False), layout.zoom, layout.log_button]
        if layout.has_rail:
            has_hints = self.scene.snapshot.terms.hints
            corner = title_bar.floating_room(self._ui.canvas.rect, buttons)
            taken += [layout.actions, corner.union(corner.move(-_HINT_ROOM * has_hints, 0))]
        if (layout.map, taken) != self._arranged:
            self._arranged, self._scrolling.buttons_room = (layout.map, taken), layout.zoom
            self.board.camera.set_viewport(layout.map)
            self.board.keep_clear_of(taken)
            self.dice.wish = dice_panel.place_on(self.board, self._map, taken)

    def _draw_sides(self, ui: Ui, layout: Layout) -> tuple[int, ...]:
        """The panels that can point at countries, which are returned."""
        scene, cover, rail = self.scene, self.cover, self._rail
        pointed: tuple[int, ...] = ()
        if layout.has_rail:
            foot = rail_foot.height_for(scene.view.rules)
            rail.draw(ui, layout.players, scene, foot, is_covered=cover.hides_map, hides_secrets=cover.hides_secrets)
            if rail.shown is not None:
                pointed = rail_foot.draw_open_foot(ui, layout.players, scene, rail.shown)
            else:
                act = None if self._commands.is_cut_off or scene.is_played_for else self._commands.act
                pointed = rail_foot.draw_foot(ui, layout.players, scene, self.hand, cover, act)
        elif layout.secrets and not cover.hides_map:
            pointed = secrets_bar.draw_secrets_bar(ui, layout.secrets, scene, self.hand, cover)
        if layout.log:
            pointed += self.wide_log.draw(ui, layout.log, self.log, min(layout.log.bottom, layout.actions.top))
        spot = self.chat_panel.pointed_spot if layout.chat(self.chat_panel) else None
        return pointed if spot is None else (spot,)

    def _draw_map(self, ui: Ui, layout: Layout, spotlight: tuple[int, ...]) -> int | None:
        """Returns the country that is pointed at."""
        canvas, scene, position = ui.canvas, self.scene, ui.pointer.position
        pointed = None if ui.hovered else self.board.country_at(position)
        if self.cursor.country is not None:
            pointed, position = self.cursor.country, self.board.token_at(self.cursor.country)
        advised = _countries_of(self.hints.intent)
        marks = marks_for(scene, self.orders, self._effects, pointed, advised)
        marks.spotlight = spotlight or marks.spotlight
        self.board.draw(canvas, scene, marks, position)
        self.cursor.draw(canvas)
        self._effects.draw(ui, self.board)
        self._pointing.draw(ui)
        in_play = [*(marks.arrow or ()), *advised, *spotlight, self.orders.source, self.cursor.country]
        choices = [*self.orders.targets, *self.orders.onward_targets]
        offered = [*(country for country in marks.lit if country != pointed), *self._losses.countries]
        offered += [offer.source for offer in scene.view.offers.attack]
        floating.keep_tokens_clear(ui, self.board, [*in_play, *choices * (len(choices) <= _FEW)], offered)
        if chat := layout.chat(self.chat_panel):
            self.chat_panel.draw(ui, chat, floats=True)
        self.dice.draw(ui, scene, self.board)
        self._scrolling.draw_buttons(ui)
        self.wide_log.draw_button(ui, layout.log_button)
        return pointed

    def _bar_buttons(self, layout: Layout) -> list[Button]:
        """With many players in the bar there is no room for the sound's, which the settings have too."""
        has_room = layout.has_rail or layout.players.width >= 560 + 200 * len(self.scene.seats)
        people = [people_button(self._overlays, self._profile, self._table)] if self._table.is_shared else []
        return [*people, title_bar.sound_button(self._profile)] if has_room or not people else people

    def _ways_on(self) -> list[Widget]:
        """What the action bar shows to someone who has no move to come."""
        if self.game_over is not None:
            return self.game_over.buttons()
        ask = Button(
            _("Ask for a seat"),
            partial(open_people, self._overlays, self._profile, self._table),
            icon="person",
        )
        return [ask] if has_seat_to_ask_for(self._table) else []


def _countries_of(intent: intents.Intent | None) -> tuple[int, ...]:
    """The one that it is about, or the two that it goes between."""
    if isinstance(intent, intents.Place | intents.Claim | intents.NameCapital):
        return (intent.country,)
    return (intent.source, intent.target) if isinstance(intent, intents.Attack | intents.Blitz | intents.Move) else ()
