"""Settings, sounds, the rules in the window, tips, and playing by keys alone."""

import pygame
import pytest

from boardroom_client.games.conquest.map import effects
from boardroom_client.profile.profile import TablePlan
from boardroom_client.ui import sound
from tests.support.window_steps import sees

SHIFT, CTRL = pygame.KMOD_LSHIFT, pygame.KMOD_LCTRL
SMALL = {"rules": "classic", "map": "spice-islands", "deal": "draft", "goal": "capitals", "round_limit": 3}


def tab_to(driver, label):
    driver.wait_for(lambda: label in driver.labels)
    for _ in range(len(driver.labels)):
        driver.press(pygame.K_TAB)
        if driver.app.ui.focused.label == label:
            return driver.press(pygame.K_RETURN)
    pytest.fail(f"Tab never reaches {label}.")


def point_at(driver, country):
    for _ in driver.view.owners:
        if driver.game.cursor.country == country:
            return
        driver.press(pygame.K_n)
    pytest.fail(f"N never reaches country {country}.")


def key_step(driver, done):
    if not (driver.app.table.is_settled and driver.game.scene.is_up):
        return
    offers = driver.view.offers
    best = max(offers.attack, key=lambda offer: offer.odds, default=None)
    if offers.claim or offers.capital or offers.place:
        point_at(driver, (offers.claim or offers.capital or offers.place.countries)[0])
        driver.press(pygame.K_SPACE, CTRL)
        done.add("claim" if offers.claim else "capital" if offers.capital else "place")
    elif offers.next_player and "take back" not in done:
        driver.press(pygame.K_BACKSPACE)
        driver.settle()
        done.add("take back" if driver.view.offers.place else "")
    elif best and best.odds > 0.6:
        driver.press(pygame.K_b)
        driver.press(pygame.K_BACKSPACE)
        for country in (best.source, best.target):
            point_at(driver, country)
            driver.press(pygame.K_SPACE)
        done.add("attack")
    elif offers.move and offers.end_turn:
        driver.press(pygame.K_BACKSPACE)
        driver.press(pygame.K_m)
        for country in (offers.move[0].source, offers.move[0].targets[0]):
            point_at(driver, country)
            driver.press(pygame.K_SPACE)
        driver.press(pygame.K_RETURN)
        done.add("move")
    else:
        driver.press(pygame.K_e if offers.end_turn else pygame.K_RETURN)


@pytest.mark.slow
def test_conquest_is_played_to_its_end_by_keys_alone(new_window):
    ada, done = new_window(), set()
    ada.app.profile.remember_plan("conquest", TablePlan(("me", "bot:beginner"), SMALL, pace="instant"))
    tab_to(ada, "Play Conquest")
    ada.wait_for(lambda: ada.game and (ada.view.result or key_step(ada, done)), seconds=90)
    assert done >= {"claim", "capital", "place", "take back", "attack"}
    tab_to(ada, "Home")
    assert "Play Conquest" in ada.labels


def test_the_arrows_move_the_cursor_and_a_zoomed_map_follows(new_window):
    ada = new_window()
    ada.click("Play Conquest")
    ada.wait_for(lambda: ada.game and ada.game.board.plates)
    for key in (*[pygame.K_PLUS] * 5, pygame.K_SPACE, *[pygame.K_RIGHT] * 12):
        ada.press(key)
    country, scene = ada.game.cursor.country, ada.game.scene
    assert scene.map.countries[country].token[0] > 0.85 * scene.map.size[0]
    assert ada.game.board.camera.viewport.collidepoint(ada.at(country))
    ada.move((700, 400))
    assert ada.game.cursor.country is None


def test_cubes_and_its_menu_are_played_by_keys_alone(new_window):
    ada = new_window()
    tab_to(ada, "Play Cubes")
    ada.press(pygame.K_RETURN)
    ada.wait_for(lambda: ada.game and "a1 level 1" in ada.labels)
    for key in (pygame.K_c, pygame.K_4, pygame.K_RETURN):
        ada.press(key)
    ada.wait_for(lambda: ada.view.moves[:1] == ("c4",))
    for key in (pygame.K_ESCAPE, pygame.K_DOWN, pygame.K_RETURN):
        ada.press(key)
    sees(ada, "How to play Cubes")


@pytest.mark.parametrize("game", ["Conquest", "Cubes"])
def test_every_page_of_the_rules_fits_its_sheet(new_window, game, monkeypatch):
    ada, ends = new_window(size=(1280, 720)), []
    ada.click(f"How to play {game}")
    canvas = type(ada.app.ui.canvas)
    paragraph = canvas.paragraph

    def measured(canvas, text, font, colour, at, room):
        used = paragraph(canvas, text, font, colour, at, room)
        ends.extend([at[1] + used] * ada.app.ui.is_covered)
        return used

    monkeypatch.setattr(canvas, "paragraph", measured)
    pages = set()
    while (page := ada.reads()) not in pages:
        pages.add(page)
        ada.press(pygame.K_DOWN)
    assert len(pages) >= 3
    assert max(ends) < ada.spots("Done")[0].rect.top - 24


def test_a_tip_comes_once_and_the_settings_bring_it_back(new_window):
    ada = new_window(newcomer=True)
    for label in ("Play Cubes", "You"):
        ada.click(label)
    ada.click("Got it")
    assert "Got it" not in ada.labels
    for label in ("Menu", "Settings…", "Tips for new players", "Tips for new players", "Done", "No more tips"):
        ada.click(label)
    assert not ada.app.profile.settings.tips


def test_the_settings_hold_at_once_and_for_the_next_window(new_window, monkeypatch):
    ada, played = new_window(size=(1920, 1080)), []
    monkeypatch.setattr(sound, "play", lambda *how: played.append(how))
    assert ada.window.zoom == 1.2
    for label in ("Settings", "20%", "Instant", "Reduced motion", "2×", "Done"):
        ada.click(label)
    assert (ada.window.zoom, ada.app.ui.canvas.rect.size) == (1.5, (1280, 720))
    ada.close()

    ada = new_window(size=(1920, 1080))
    for label in ("Play Cubes", "You", "a1 level 1", "Turn left"):
        ada.click(label)
    assert (ada.app.table.snapshot.pace, ada.game.picture.angle) == ("instant", -65)
    ada.wait_for(lambda: (sound.DROP, 0.2) in played)
    ada.press(pygame.K_F11)
    assert ada.app.profile.settings.full_screen
    assert ada.window.native.size == pygame.display.get_desktop_sizes()[0]


SOUNDS = [each for module in (sound, effects) for each in vars(module).values() if isinstance(each, sound.Sound)]


@pytest.mark.parametrize("which", SOUNDS)
def test_each_sound_is_short_quiet_and_dies_away(which):
    sound.play(which, 1.0)
    samples = memoryview(sound._samples(which)).cast("h")
    assert 0.05 < pygame.mixer.Sound(buffer=samples).get_length() < 1
    assert 1000 < max(map(abs, samples)) < 2**15 / 2
    assert max(map(abs, samples[-50:])) < 100
