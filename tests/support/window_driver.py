"""Works a window as a person does: by mouse and key events alone. It looks, but never reaches in."""

import time
from contextlib import contextmanager
from itertools import count
from unittest import mock

import pygame

from boardroom_client.app import App
from boardroom_client.games.conquest.screen import ConquestScreen
from boardroom_client.games.cubes.screen import CubesScreen
from boardroom_client.hosting.own_server import LOOPBACK, OwnServer
from boardroom_client.profile.profile import Profile
from boardroom_client.ui.text import rendering
from boardroom_client.window import Window

MODIFIER_KEYS = {
    pygame.KMOD_LSHIFT: pygame.K_LSHIFT,
    pygame.KMOD_LCTRL: pygame.K_LCTRL,
    pygame.KMOD_LALT: pygame.K_LALT,
    pygame.KMOD_LGUI: pygame.K_LGUI,
}


def open_window(folder, size=(1440, 900), name=None):
    """Guests are let in on loopback only, so that no test opens a port to the network."""
    profile = Profile(folder)
    if not profile.settings.name:
        profile.change_settings(
            port=0, name=name or "", tips=name is None, first_presets={"conquest": "ksirk"} if name else {}
        )
    return Window(App(profile, OwnServer(profile, guests_host=LOOPBACK)), size)


class WindowDriver:
    def __init__(self, window, all_drivers=None):
        self.window = window
        self.app = window.app
        self._all_drivers = [] if all_drivers is None else all_drivers
        self._all_drivers.append(self)
        self._is_gathering = False
        self.step()

    def close(self):
        if self in self._all_drivers:
            self._all_drivers.remove(self)
            self.window.close()

    def step(self):
        self.window.step()

    def post(self, kind, **fields):
        # pygame has one queue for all windows, so each event is taken by its own before the next is posted.
        pygame.event.post(pygame.Event(kind, **fields))
        if not self._is_gathering:
            self.step()

    @contextmanager
    def _in_one_frame(self):
        """As from a quick hand. A frame for each event would take most of a test's time."""
        self._is_gathering = True
        try:
            yield
        finally:
            self._is_gathering = False
        self.step()

    def wait_for(self, condition, seconds=30):
        deadline = time.monotonic() + seconds
        for tries in count():
            for driver in self._all_drivers:
                driver.step()
            if result := condition():
                return result
            assert time.monotonic() < deadline, f"Waited in vain. The window offers {self.labels}."
            time.sleep(min(0.003 * tries, 0.06))  # A long wait leaves the processor to the other tests.

    def settle(self):
        """Waits until the server has answered everything, and the window shows it."""
        self.wait_for(lambda: self.app.table is None or self.app.table.is_settled)

    def move(self, point):
        self.post(pygame.MOUSEMOTION, pos=self._in_window(point), rel=(0, 0), buttons=(0, 0, 0))

    def button(self, point, button, *, down):
        kind = pygame.MOUSEBUTTONDOWN if down else pygame.MOUSEBUTTONUP
        self.post(kind, pos=self._in_window(point), button=button)

    def key(self, key, *, down, mod=0):
        self.post(pygame.KEYDOWN if down else pygame.KEYUP, key=key, mod=mod, unicode="")

    def type(self, text):
        self.post(pygame.TEXTINPUT, text=text)

    def wheel(self, y, x=0, mod=0):
        self._hold(mod, down=True)
        self.post(pygame.MOUSEWHEEL, x=int(x), y=int(y), precise_x=x, precise_y=y, flipped=False)
        self._hold(mod, down=False)

    def press(self, key, mod=0):
        with self._in_one_frame():
            self._hold(mod, down=True)
            self.key(key, down=True, mod=mod)
            self.key(key, down=False, mod=mod)
            self._hold(mod, down=False)

    def click_at(self, point, button=pygame.BUTTON_LEFT, mod=0):
        with self._in_one_frame():
            self.move((point[0] + 6, point[1]))
            self._hold(mod, down=True)
            self.button(point, button, down=True)
        with self._in_one_frame():
            self.button(point, button, down=False)
            self._hold(mod, down=False)

    def drag(self, start, end):
        self.move(start)
        self.button(start, pygame.BUTTON_LEFT, down=True)
        self.move(end)
        self.button(end, pygame.BUTTON_LEFT, down=False)

    @staticmethod
    def understand(shown):
        """The English for a text on the screen. `pseudo_windows` replaces it."""
        return shown

    @property
    def labels(self):
        return [self.understand(spot.label) for spot in self.app.ui.reachable if spot.label and spot.action]

    def spots(self, label):
        return [
            spot for spot in reversed(self.app.ui.reachable) if self.understand(spot.label) == label and spot.action
        ]

    def click(self, label, index=0):
        self.click_at(self.wait_for(lambda: self.spots(label))[index].rect.center)

    @property
    def game(self):
        screen = self.app.navigation.screen
        return screen if isinstance(screen, ConquestScreen | CubesScreen) else None

    @property
    def view(self):
        return self.game.scene.view

    def at(self, country):
        if isinstance(country, str):
            country = [self.understand(entry.name) for entry in self.game.scene.map.countries].index(country)
        return self.game.board.token_at(country)

    def armies(self, *names):
        self.settle()
        countries = [self.understand(entry.name) for entry in self.game.scene.map.countries]
        return tuple(self.view.armies[countries.index(name)] for name in names)

    def reads(self):
        """All the text of a freshly drawn frame."""
        self.app.ui.redraw()
        with mock.patch.object(rendering, "sprite", wraps=rendering.sprite) as drawn:
            self.step()
        return self.understand(" ".join(call.args[0] for call in drawn.call_args_list))

    def screenshot(self, path):
        self.wait_for(
            lambda: (
                not isinstance(self.game, ConquestScreen) or self.game.cover.hides_map or self.game.board.land.is_sharp
            )
        )
        self.app.ui.redraw()
        self.step()
        pygame.image.save(self.window.native.get_surface(), path)

    def _hold(self, mod, *, down):
        if mod:
            self.key(MODIFIER_KEYS[mod], down=down, mod=mod if down else 0)

    def _in_window(self, point):
        return round(point[0] * self.window.zoom), round(point[1] * self.window.zoom)


def play_one_step(driver):
    """Does the next thing that an eager player would. Returns what it did, or None if it is not up."""
    if driver.game is None or not driver.app.table.is_settled or driver.app.table.trouble:
        return None
    view, offers = driver.view, driver.view.offers
    if anyway := [label for label in driver.labels if label.endswith(" anyway")]:
        driver.click(anyway[0])
        return "confirm"
    if not driver.game.scene.is_up:
        return None
    if driver.game.cover.hides_map or (offers.must_trade and driver.game.cover.hides_secrets):
        for label in [each for each in driver.labels if each.startswith(("I am", "Show my"))][:1]:
            driver.click(label)
        return "uncover"
    if offers.trade and not driver.game.cover.hides_secrets:
        driver.press(pygame.K_c)
        return "trade"
    if offers.place or offers.claim or offers.capital:
        driver.click("Do the rest for me" if offers.place_rest else "Place for me" if offers.place else "Choose for me")
        return "place"
    if offers.next_player:
        driver.click("On to the attack" if view.places_in_turn else "Next player")
        return "next_player"
    if offers.defend:
        driver.click(f"Defend {offers.defend.most}")
        return "defend"
    if offers.occupy:
        driver.click("Finish")
        return "occupy"
    if not offers.end_turn:
        driver.press(pygame.K_RETURN)
        return "vote"
    best = max(offers.attack, key=lambda offer: offer.odds, default=None)
    if best and best.odds > 0.6:
        driver.press(pygame.K_b)
        driver.drag(driver.at(best.source), driver.at(best.target))
        if not view.rules.has_dice:
            driver.press(pygame.K_RETURN)
        return "attack"
    fronts = {offer.source for offer in offers.attack}
    idle = max((offer for offer in offers.move if offer.source not in fronts), key=lambda o: o.most, default=None)
    if idle is None or offers.moved:
        driver.click("End turn")
        return "end_turn"
    driver.drag(driver.at(idle.source), driver.at(idle.targets[view.round % len(idle.targets)]))
    driver.press(pygame.K_a)
    driver.click("Finish")
    return "move"


def drop(driver, pile):
    """In Cubes: waits for the move, and clicks the lit field of that pile."""
    driver.wait_for(lambda: driver.game and driver.view.offers.drop and not driver.game.is_locked)
    driver.click(f"{pile} level {len(driver.view.piles.get(pile, ())) + 1}")
    driver.settle()
