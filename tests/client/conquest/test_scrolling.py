import time

import pygame
import pytest


@pytest.fixture
def driver(table_with):
    """Zoomed in, with room to scroll every way."""
    driver = table_with({"Peru": (0, 5)}).driver
    driver.move((720, 440))
    for _ in range(3):
        driver.press(pygame.K_PLUS)
    return driver


def shift_by(driver, action):
    """The signs of how far the view has moved right and down."""
    before = driver.game.board.camera.centre.copy()
    action()
    return tuple((side > 1e-6) - (side < -1e-6) for side in driver.game.board.camera.centre - before)


def linger(driver, point):
    driver.move(point)
    time.sleep(0.01)
    driver.step()


def test_k14_it_starts_fitted_and_zooms_by_keys_wheel_and_buttons(table_with):
    driver = table_with({"Peru": (0, 5)}, size=(1280, 720)).driver
    camera = driver.game.board.camera
    driver.wait_for(lambda: driver.game.board.is_settled)
    boxes, fitted = driver.game.board.outlines.boxes, (camera.zoom, camera.centre.copy())
    corners = [camera.to_window(corner) for box in boxes for corner in (box.topleft, box.bottomright)]
    assert all(map(camera.viewport.collidepoint, corners))
    xs, ys = zip(*corners, strict=True)
    assert max((max(xs) - min(xs)) / camera.viewport.width, (max(ys) - min(ys)) / camera.viewport.height) > 0.8

    china = tuple(map(round, driver.at("China")))
    driver.move(china)
    driver.wheel(6, mod=pygame.KMOD_LCTRL)
    assert camera.zoom > 2
    assert driver.at("China") == pytest.approx(china, abs=2)
    zoomed = camera.zoom
    driver.press(pygame.K_MINUS)
    assert camera.zoom < zoomed
    driver.click("Fit the map")
    assert (camera.zoom, camera.centre) == fitted


def test_k14_the_wheel_scrolls_down_and_with_a_modifier_sideways(driver):
    assert shift_by(driver, lambda: driver.wheel(-1)) == (0, 1)
    for mod in (pygame.KMOD_LSHIFT, pygame.KMOD_LALT, pygame.KMOD_LGUI):
        assert shift_by(driver, lambda mod=mod: driver.wheel(-1, mod=mod)) == (1, 0)
    assert shift_by(driver, lambda: driver.wheel(0.4, x=-0.3)) == (-1, -1)


def test_k14_the_arrow_keys_scroll_while_held(driver):
    keys = {pygame.K_LEFT: (-1, 0), pygame.K_RIGHT: (1, 0), pygame.K_UP: (0, -1), pygame.K_DOWN: (0, 1)}
    for key, way in keys.items():
        driver.key(key, down=True)
        assert shift_by(driver, lambda: linger(driver, (720, 440))) == way
        driver.key(key, down=False)
        assert shift_by(driver, driver.step) == (0, 0)


def test_k14_the_edges_scroll_but_not_over_a_button_or_without_focus(driver, monkeypatch):
    for point, way in {(2, 400): (-1, 0), (1438, 400): (1, 0), (700, 1): (0, -1), (500, 898): (0, 1)}.items():
        assert shift_by(driver, lambda point=point: linger(driver, point)) == way
    monkeypatch.setattr("boardroom_client.games.conquest.map.scrolling._EDGE", 60)
    button = driver.spots("End turn")[0].rect
    assert shift_by(driver, lambda: linger(driver, button.center)) == (0, 0)
    assert shift_by(driver, lambda: linger(driver, (300, button.centery))) == (0, 1)
    driver.post(pygame.WINDOWFOCUSLOST)
    assert shift_by(driver, lambda: linger(driver, (2, 400))) == (0, 0)


def test_k14_dragging_the_sea_pans_both_ways(driver):
    sea = driver.game.board.camera.to_window((520, 420))
    assert shift_by(driver, lambda: driver.drag(sea, (sea[0] + 50, sea[1] - 40))) == (-1, 1)
    assert shift_by(driver, lambda: driver.move((600, 300))) == (0, 0)
