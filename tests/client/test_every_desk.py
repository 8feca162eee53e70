"""Small screens, and keyboards without Latin letters."""

import os

import pygame
import pytest

from boardroom_client.ui import theme
from boardroom_client.ui.canvas import Canvas
from boardroom_client.ui.keyboard import use_latin_key
from boardroom_client.window import first_size, in_points
from tests.support.window_steps import host, sees

TITLE_BAR, TASK_BAR, BORDERS = 38, 48, 16


def strike(driver, letter, scancode, mod=0):
    takes_text = driver.app.ui.typing_area is not None
    driver.post(pygame.KEYDOWN, key=ord(letter), scancode=scancode, mod=mod, unicode=letter)
    if takes_text and not mod:
        driver.type(letter)
    driver.post(pygame.KEYUP, key=ord(letter), scancode=scancode, mod=0, unicode=letter)


@pytest.mark.parametrize("desktop", [(1024, 768), (1280, 720), (1280, 800), (1366, 768), (1920, 1080)])
def test_the_window_fits_the_screen_and_its_controls_fit_the_window(new_window, desktop):
    width, height = size = first_size(desktop)
    assert width + BORDERS <= desktop[0]
    assert height + TITLE_BAR + TASK_BAR <= desktop[1]
    driver = new_window(size=size)
    room = driver.app.ui.canvas.rect
    assert driver.window.native.size == size
    assert room.contains(pygame.Rect((0, 0), theme.SMALLEST_WINDOW))
    assert all(room.contains(spot.rect) for spot in driver.app.ui.reachable)
    driver.click("Play Cubes")
    assert "The computer" in driver.labels


@pytest.mark.parametrize(("c", "v", "t"), ["ψωτ", "сме"])
def test_letter_keys_go_by_their_place_under_a_greek_or_russian_layout(new_window, c, v, t):
    ada, bob = new_window("Ada"), new_window("Bob")
    host(ada, "Cubes")
    strike(bob, v, pygame.KSCAN_V, pygame.KMOD_LCTRL)
    bob.press(pygame.K_RETURN)
    sees(bob, "You have a seat")
    ada.click("Start the game")
    ada.wait_for(lambda: ada.game and bob.game)
    strike(ada, c, pygame.KSCAN_C)
    ada.press(pygame.K_RETURN)
    ada.wait_for(lambda: ada.view.moves == ("c1",))
    strike(ada, c, pygame.KSCAN_C, pygame.KMOD_LCTRL)
    assert pygame.scrap.get_text() == "c1"
    for letter, place in ((t, pygame.KSCAN_T), (c, pygame.KSCAN_C), (v, pygame.KSCAN_V)):
        strike(ada, letter, place)
    ada.press(pygame.K_RETURN)
    bob.wait_for(lambda: bob.app.table.chat_state.lines and bob.app.table.chat_state.lines[-1].text == c + v)


@pytest.mark.parametrize(("letter", "place"), [("a", pygame.KSCAN_Q), (",", pygame.KSCAN_M), ("ğ", pygame.KSCAN_E)])
def test_a_latin_layout_keeps_its_own_letters(letter, place):
    event = pygame.Event(pygame.KEYDOWN, key=ord(letter), scancode=place)
    use_latin_key(event)
    assert event.key == ord(letter)


def test_no_thin_line_is_lost_in_a_small_window():
    for top in range(20):
        canvas = Canvas(pygame.Surface((20, 20)), 0.78)
        canvas.fill(pygame.Rect(0, top, 10, 1), "#FFFFFF")
        assert canvas.surface.get_at((0, canvas.px(top))) == pygame.Color("white")


@pytest.mark.parametrize("density", [1.25, 1.5, 1.75, 2])
def test_p3_the_first_window_fits_a_scaled_display(density):
    width, height = first_size(in_points((1920, 1080), density, "win32"), density)
    assert (width + BORDERS) * density <= 1921
    assert (height + TITLE_BAR + TASK_BAR) * density <= 1080


def test_p9_text_is_taken_only_while_a_field_has_the_keyboard(new_window, monkeypatch):
    changes = []
    monkeypatch.setattr(pygame.key, "start_text_input", lambda: changes.append("on"))
    monkeypatch.setattr(pygame.key, "stop_text_input", lambda: changes.append("off"))
    ada = new_window()
    assert (changes, os.environ["SDL_IME_SHOW_UI"]) == (["off", "on"], "1")
    ada.click("Settings")
    assert changes == ["off", "on", "off"]
    ada.click("Done")
    assert changes == ["off", "on", "off", "on"]
