"""A game of Cubes: lays the parts out, and turns clicks into intents."""

import time
from collections.abc import Iterable
from functools import partial

import pygame
from pygame import Rect

from boardroom_client.games.cubes import manual, side_panel, tips
from boardroom_client.games.cubes.colours import YELLOW, Cube, Place, cubes_of, last_place
from boardroom_client.games.cubes.frame import Frame, draw_frame, draw_result, draw_status
from boardroom_client.games.cubes.notation import copy_moves, paste_moves
from boardroom_client.games.cubes.picture import Picture, draw_line, turns
from boardroom_client.games.cubes.planes import draw_planes
from boardroom_client.games.cubes.scene import Scene
from boardroom_client.games.cubes.start import StartScreen
from boardroom_client.games.cubes.typed_pile import TypedPile
from boardroom_client.phrases import shortened
from boardroom_client.profile.profile import Profile
from boardroom_client.screens.dialogs.manual import open_manual
from boardroom_client.screens.history.missed import draw_missed
from boardroom_client.screens.history.sources import of_table
from boardroom_client.screens.screen import Navigator, Screen
from boardroom_client.screens.table import title_bar
from boardroom_client.screens.table.attention import play_sound
from boardroom_client.screens.table.banners import draw_banners, rematch_button
from boardroom_client.screens.table.chat_panel import ChatPanel
from boardroom_client.screens.table.hints import Hints, hint_note
from boardroom_client.screens.table.menu import table_items
from boardroom_client.screens.table.people import has_seat_to_ask_for, open_people, people_button
from boardroom_client.screens.table.result_lookup import ResultLookup
from boardroom_client.screens.table.tips import Tips
from boardroom_client.session.puzzle_lists import PlayedGame
from boardroom_client.session.table_session import TableSession
from boardroom_client.session.updates import Answered, SessionUpdate
from boardroom_client.ui import art, sound, theme
from boardroom_client.ui.controls import NEVER, Ui
from boardroom_client.ui.overlays import Item, Overlays, draw_question, switch
from boardroom_client.ui.widgets import ESCAPE, Button, Style, Widget
from boardroom_protocol.answers import Snapshot
from boardroom_protocol.codec import Family
from boardroom_protocol.cubes import events, intents, messages
from boardroom_protocol.formats import sentences
from boardroom_protocol.seats import Level
from boardroom_protocol.words import _

YELLOW_SECONDS = 2.0
_SHORT_YELLOW_SECONDS = 0.5
_SHORT_YELLOW = "cubes.short_yellow"
_FLASH_SECONDS = 0.15
DOUBLE_CLICK_SECONDS = 0.4
_EVENTS = Family[events.Event]("event", events.EVENTS)
_INTENTS = Family[intents.Intent]("intent", intents.INTENTS)


class CubesScreen(Screen):
    def __init__(self, ui: Ui, overlays: Overlays, profile: Profile, navigator: Navigator, table: TableSession) -> None:
        self._ui, self._overlays, self._profile, self._navigator = ui, overlays, profile, navigator
        self._table = table
        self.scene = Scene(table.snapshot)
        self.picture = Picture()
        self.flash_until = 0.0
        self.ghost: Place | None = None
        self._moves = side_panel.MoveList()
        self.chat_panel = ChatPanel(ui, overlays, profile, table)
        self.hints = Hints(table, _INTENTS, self._act)
        self._yellow_until = 0.0
        self._picture_rect = Rect()
        self._clicked_at = time.monotonic()
        self._is_leaving = self._was_rated = False
        self._typed = TypedPile()
        self._tip_texts = tips.texts()
        self._tips = Tips(profile, table.snapshot.game, self._tip_texts)
        self._result_lookup = None if self.scene.view.result is None else ResultLookup(table)

    @property
    def is_yellow(self) -> bool:
        return time.monotonic() < self._yellow_until

    @property
    def is_locked(self) -> bool:
        """C15."""
        return self.scene.strength is not None and (self.is_yellow or self.scene.is_computer_thinking)

    @property
    def cubes(self) -> dict[Place, Cube]:
        return cubes_of(self.scene.view, self.scene.white, is_last_yellow=self.is_yellow)

    def on_update(self, update: SessionUpdate) -> None:
        self.hints.on_update(update)
        if isinstance(update, Answered) and update.refusal is not None:
            self.flash_until = time.monotonic() + _FLASH_SECONDS
        elif isinstance(update, Snapshot) and update.seq >= self.scene.snapshot.seq:
            self.scene = Scene(update)
            for event in _EVENTS.read_known(update.events):
                self._show(event)
            for line in update.log:
                if line.key == messages.DECLINES.key:
                    self._overlays.notify(self.scene.say(line), theme.LOSS)

    def update(self) -> None:
        if self._is_leaving and self._table.is_settled:
            self._navigator.show(StartScreen(self._ui, self._overlays, self._profile, self._navigator))
            if self._was_rated:
                self._overlays.notify(_("A cancelled game counts as a loss for your rating."))

    def close(self) -> None:
        if self._result_lookup is not None:
            self._result_lookup.server_requests.close()

    def _show(self, event: events.Event) -> None:
        scene = self.scene
        if isinstance(event, events.Dropped | events.TakenBack):
            self._yellow_until = 0.0
            self._overlays.withdraw_complaint()
        if isinstance(event, events.Dropped) and (place := last_place(scene.view)):
            self.picture.drop(place)
            play_sound(self._profile, sound.DROP)
            if event.seat not in scene.snapshot.you:
                is_short = self._profile.settings.choices.get(_SHORT_YELLOW)
                self._yellow_until = time.monotonic() + (_SHORT_YELLOW_SECONDS if is_short else YELLOW_SECONDS)
        elif isinstance(event, events.Ended):
            play_sound(self._profile, sound.WIN if event.winner in scene.snapshot.you else sound.END)
            self._result_lookup = self._result_lookup or ResultLookup(self._table)

    def intercept(self, event: pygame.Event) -> bool:
        return self.chat_panel.intercept(event)

    def handle(self, event: pygame.Event) -> None:
        ui, position = self._ui, self._ui.pointer.position
        if self.picture.handle(event, position, self._picture_rect):
            self._click_picture()
        if event.type == pygame.MOUSEWHEEL and position and self._moves.rect.collidepoint(position):
            self._moves.scroll(event.y)
        elif event.type == pygame.KEYDOWN and not ui.pointer.command:
            self._typed.take_key(event.key, ui, self.scene.view)
        elif event.type == pygame.KEYDOWN and event.key == pygame.K_c:
            copy_moves(self._overlays, self.scene.view)
        elif event.type == pygame.KEYDOWN and event.key == pygame.K_v:
            paste_moves(self._overlays, self._navigator, self._table)

    def _click_picture(self) -> None:
        """The second half of a double click, here or on the start dialog, must not drop a cube."""
        now = time.monotonic()
        if now - self._clicked_at >= DOUBLE_CLICK_SECONDS and (place := self._landing_in_picture()):
            self._clicked_at = now
            self._act(intents.Drop(place.pile))

    def _landing_in_picture(self) -> Place | None:
        """C14, while the board takes clicks."""
        if not self.scene.snapshot.you or self.is_locked:
            return None
        return self.picture.landing_under(self._ui.pointer.position, self._picture_rect, self.cubes)

    def _act(self, intent: intents.Intent, seat: int | None = None) -> None:
        any_time = isinstance(intent, intents.SetStrength | intents.Resign)
        self._table.act(intent, self.scene.snapshot.seat if seat is None else seat, any_time=any_time)

    def _drop(self, place: Place) -> None:
        self._act(intents.Drop(place.pile, place.level + 1))

    def _take_back(self) -> None:
        """Of two people at one screen, it is the one who has just moved."""
        self._act(intents.TakeBack(), 1 - self.scene.view.turn if self.scene.you is None else None)

    def _take_back_button(self, *, takes_clicks: bool) -> Button:
        """Greyed whenever it would be refused. C5: with no cube to take, a click still earns its flash."""
        view, you = self.scene.view, self.scene.you
        has_cube = len(view.moves) > (you or 0)
        is_offered = has_cube if you is None else view.offers.take_back
        action = self._take_back if takes_clicks and (is_offered or not has_cube) else None
        tip = ""
        if has_cube and not is_offered:
            is_asked = view.take_back_asked_by is not None
            tip = _("Waiting for the answer.") if is_asked else _("The other player must be here to allow it.")
        return Button(_("Take back"), action, Style.PLAIN if is_offered else Style.DISABLED, "undo", tip=tip)

    def _set_strength(self, level: Level) -> None:
        self._profile.remember_strength(self.scene.snapshot.game, level)
        self._act(intents.SetStrength(level))

    def _end_of_game(self) -> None:
        """C8, C9."""
        if self._table.trouble and self.scene.view.offers.resign:
            text = _("The server cannot be reached, so the game cannot be ended now. It stays in your Resume list.")
            self._overlays.confirm(_("Leave the game as it is?"), text, _("Leave"), self._navigator.go_home)
        elif self._table.has_guests and self.scene.view.offers.resign:
            self._overlays.confirm(_("Resign this game?"), _("The other player wins."), _("Resign"), self._leave)
        else:
            self._leave()

    def _leave(self) -> None:
        if self.scene.view.offers.resign and not self._is_leaving:
            self._was_rated = self.scene.snapshot.offers.can_lose
            self._act(intents.Resign())
        self._is_leaving = True

    def _open_menu(self, anchor: Rect) -> None:
        profile = self._profile
        is_short = bool(profile.settings.choices.get(_SHORT_YELLOW))
        shorten = switch(_("Short yellow flash"), partial(profile.choose, _SHORT_YELLOW, not is_short), is_short)
        own = [
            Item(
                _("How to play"), partial(open_manual, self._overlays, self.scene.snapshot.game, manual.pages), "book"
            ),
            Item(_("Copy the moves"), partial(copy_moves, self._overlays, self.scene.view), "copy"),
            Item(_("Paste a game"), partial(paste_moves, self._overlays, self._navigator, self._table), "folder"),
        ]
        self._overlays.open_menu(
            anchor, [*own, shorten, None, *table_items(self._overlays, self._profile, self._navigator, self._table)]
        )

    def draw(self, ui: Ui) -> None:
        # First: if the yellow ended while this frame is drawn, nothing would unlock the board.
        if self.is_yellow:
            ui.redraw(self._yellow_until - time.monotonic())
        frame, scene, cubes, is_locked = draw_frame(ui, ui.canvas.rect), self.scene, self.cubes, self.is_locked
        self._picture_rect = frame.picture_rect
        plays = bool(scene.snapshot.you)
        takes_clicks = plays and not is_locked
        click, result = self._drop if takes_clicks else None, scene.view.result
        hint, last = self.hints.intent, last_place(scene.view)
        marks = {_landing(hint.pile, cubes): theme.GOOD} if isinstance(hint, intents.Drop) else None
        self.ghost = self._ghost(ui)
        lit = {**(marks or {}), self.ghost: theme.FOCUS} if self.ghost else marks
        pointed = draw_planes(ui, frame.planes, cubes, last, click, is_over=result is not None, marks=lit)
        self.picture.draw(ui, frame.picture_rect, cubes, pointed or self.ghost, marks=marks)
        draw_line(ui.canvas, frame.picture_rect, self.picture.angle, map(Place.of, result.line if result else ()))
        self._draw_switches(ui, frame)
        self._draw_side(ui, frame, cubes)
        if scene.strength is not None:
            change = partial(self._act, intents.ChangeSides()) if takes_clicks else None
            Button(_("Change sides"), change, icon="swap").draw(ui, frame.change_sides)
        if result is not None and self._table.is_member:
            again, end = rematch_button(self._table), frame.end_of_game
            again.draw(ui, end.move_to(left=frame.picture_rect.left + 16, width=min(again.width, 176)))
            played = PlayedGame(self._table.server, scene.snapshot.table)
            puzzles = Button(
                _("Puzzles"), partial(self._navigator.open_puzzles, scene.snapshot.game, played), icon="target"
            )
            puzzles.draw(ui, end.move_to(width=min(puzzles.width, 176), right=frame.picture_rect.right - 16))
        if has_seat_to_ask_for(self._table):
            Button(
                _("Ask for a seat"), partial(open_people, self._overlays, self._profile, self._table), icon="person"
            ).draw(ui, frame.take_back)
        if plays:
            self._take_back_button(takes_clicks=takes_clicks).draw(ui, frame.take_back)
            Button(
                _("End of game"),
                self._end_of_game,
                icon="stop",
                tip=_("It counts as a loss") if scene.snapshot.offers.can_lose else "",
            ).draw(ui, frame.end_of_game)
        else:
            Button(_("Stop watching"), self._navigator.go_home, icon="home").draw(ui, frame.end_of_game)
        menu = Button(
            _("Menu"), partial(self._open_menu, frame.menu), Style.OUTLINE, "menu", keys=ESCAPE, icon_only=True
        )
        menu.draw(ui, frame.menu)
        people = [people_button(self._overlays, self._profile, self._table)] if self._table.is_shared else []
        title_bar.draw_buttons(ui, [*people, title_bar.sound_button(self._profile)])
        draw_banners(ui, frame.picture_rect, self._table)
        self.hints.draw(ui, frame.picture_rect)
        draw_missed(ui, frame.picture_rect, self._navigator, self._table)
        self._draw_status(ui, frame)
        if hint is None:  # Its card has the same place.
            self._tip_texts.update(tips.texts())  # The language may have changed.
            self._tips.draw(ui, (frame.picture_rect.left + 12, frame.picture_rect.top + 200), tips.situation_of(scene))
        if result is not None:
            self._draw_result_lookup(ui, frame.picture_rect)
        if pointed is not None or not (ui.hovered and ui.hovered.action):
            ui.cursor = "hourglass" if is_locked else "magnifier"
        self._draw_flash(ui)

    def _ghost(self, ui: Ui) -> Place | None:
        place = self._landing_in_picture() if ui.hovered is None else None
        return place if place and place.pile in self.scene.view.offers.drop else None

    def _draw_switches(self, ui: Ui, frame: Frame) -> None:
        x, top = frame.picture_rect.centerx, frame.end_of_game.top
        ui.canvas.text(_("or drag the board"), theme.HINT, theme.MUTED, (x, top - 18), "centre")
        for (label, icon, degrees), key, left in zip(
            turns(), (pygame.K_LEFT, pygame.K_RIGHT), (x - 172, x + 8), strict=True
        ):
            Button(label, partial(self.picture.turn, degrees), icon=icon, keys=(key,)).draw(
                ui, Rect(left, top, 164, 44)
            )

    def _draw_side(self, ui: Ui, frame: Frame, cubes: dict[Place, Cube]) -> None:
        scene = self.scene
        sides = [
            scene.side(seat, is_paused=self.is_locked and self.is_yellow) for seat in (scene.white, 1 - scene.white)
        ]
        room = side_panel.draw_players(ui, frame.side, sides)
        if scene.strength is not None:
            room = side_panel.draw_strength(ui, room, self._overlays, scene.strength, self._set_strength)
        moves = side_panel.listed_moves(scene.view, scene.white, cubes)
        if self.chat_panel.has_chat:
            chat = room.inflate(24, 0).move_to(
                height=max(176, room.height * 3 // 5) if self._table.chat_state.lines else 120, bottom=room.bottom
            )
            self.chat_panel.draw(ui, chat)
            room.height -= chat.height + theme.GAP
        self._moves.draw(ui, room, moves)

    def _draw_status(self, ui: Ui, frame: Frame) -> None:
        scene, result = self.scene, self.scene.view.result
        title, detail = scene.status()
        if result is not None:
            winner = None if result.winner is None else scene.side(result.winner)
            emblem = (winner.icon, winner.colour) if winner else ("swap", theme.LINE)
            draw_result(ui, *emblem, title, sentences(detail, hint_note(scene.snapshot)))
        elif self.is_yellow:
            draw_status(ui, "hourglass" if self.is_locked else "bolt", YELLOW, *scene.last_move())
        else:
            may_click = scene.view.offers.drop and not scene.snapshot.seats[scene.view.turn].stand_in
            detail = _("Click a pile or a lit field") if may_click else detail
            draw_status(ui, "magnifier" if scene.view.offers.drop else "hourglass", theme.FOCUS, title, detail)
        if scene.view.take_back_asked_by is not None:
            self._draw_take_back_request(ui, frame.picture_rect, scene.view.take_back_asked_by)

    def _draw_result_lookup(self, ui: Ui, picture_rect: Rect) -> None:
        source = of_table(self._table.server, self.scene.snapshot.table, reviews=True)
        review = Button(
            _("Review the game"), partial(self._navigator.replay, source), icon="magnifier", keys=(pygame.K_r,), tip="R"
        )
        review.draw(ui, Rect(0, picture_rect.top + 12, review.width, 40).move_to(right=picture_rect.right - 12))
        if self._result_lookup is not None and self._table.is_member and (remark := self._result_lookup.rating).words:
            ui.canvas.icon(remark.icon, (picture_rect.left + 26, picture_rect.top + 32), 20, remark.colour)
            room = picture_rect.width - review.width - 68
            ui.keep_clear.append((picture_rect.move_to(height=52), NEVER))
            ui.canvas.text(
                remark.words, theme.BODY, theme.TEXT, (picture_rect.left + 44, picture_rect.top + 32), room=room
            )

    def _draw_take_back_request(self, ui: Ui, picture_rect: Rect, asker: int) -> None:
        """C9."""
        answers: list[Widget] = []
        hint = _("Waiting for the answer.")
        if self.scene.view.offers.consent:
            is_answered = self.scene.view.turn == asker
            hint = (
                _("Their last cube would go, and your answer to it.") if is_answered else _("Their last cube would go.")
            )
            answers = [
                Button(_("Decline"), partial(self._act, intents.Consent(agree=False))),
                Button(_("Allow"), partial(self._act, intents.Consent(agree=True)), Style.MAIN, least_width=88),
            ]
        name, is_own = shortened(self.scene.name(asker)), asker == self.scene.you
        title = _("You would like to take back") if is_own else _("{name} would like to take back", name=name)
        draw_question(ui, picture_rect, title, hint, answers)

    def _draw_flash(self, ui: Ui) -> None:
        """C4: once, and softly."""
        left = (self.flash_until - time.monotonic()) / _FLASH_SECONDS
        if left > 0 and ui.has_motion:
            ui.canvas.surface.blit(art.faded(art.box(*ui.canvas.surface.size, 0, theme.LOSS + "50", None, 0), left))
            ui.redraw()


def _landing(pile: str, cubes: Iterable[Place]) -> Place:
    return Place.on(pile, sum(place.pile == pile for place in cubes))
