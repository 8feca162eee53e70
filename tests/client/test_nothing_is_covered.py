"""No banner, tip or notice covers a player's card, a button or the country in play."""

from itertools import combinations

import pygame
import pytest

from boardroom_client.ui import overlays, placement, theme
from tests.support.staged_table import LONG_NAMES, staged_table
from tests.support.window_driver import drop
from tests.support.window_steps import sees

NOTICE = "Maximilian Montmoren is placing · It is not your move."


def covered(driver, least, *others):
    """What the cards lie over: any control or player's card that was there before them, `others`, or each other."""
    areas = []
    draw = driver.app.overlays.draw
    driver.app.overlays.draw = lambda ui, trouble: (areas.extend(ui.hit_areas), draw(ui, trouble))
    driver.app.overlays.notify(NOTICE, theme.WARN)
    driver.reads()
    del driver.app.overlays.draw
    cards, window = driver.app.overlays.placement.placed, driver.app.ui.canvas.rect
    assert len(cards) >= least
    assert all(window.contains(rect) for rect in (*cards.values(), *(area.rect for area in areas)))
    things = [(area.label or area.tip, area.rect) for area in areas if area.label or area.tip]
    things += [("in play", rect) for rect in others]
    found = [(card, name) for card, at in cards.items() for name, rect in things if at.colliderect(rect)]
    return found + [(a, b) for a, b in combinations(cards, 2) if cards[a].colliderect(cards[b])]


@pytest.mark.parametrize(
    ("seats", "options", "size"),
    [
        (6, {}, (1280, 720)),
        (8, {"teams": [1, 2] * 4, "goal": "share"}, (1024, 768)),
        pytest.param(
            8, {"teams": [1, 2, 3, 4] * 2, "map": "europe", "neutrals": 3}, (1280, 720), marks=pytest.mark.slow
        ),
        pytest.param(4, {}, (1920, 1080), marks=pytest.mark.slow),
    ],
)
def test_in_conquest(tmp_path, new_window, monkeypatch, seats, options, size):
    monkeypatch.setattr(overlays, "_TIP_AFTER_SECONDS", 0)
    driver = new_window(size=size)
    driver.app.profile.change_settings(tips=True)
    with staged_table(tmp_path, driver, LONG_NAMES[:seats], options, terms={"hints": True, "clock": 300}) as table:
        table.plays(1, "end_now")
        driver.move(driver.spots("Place for me")[0].rect.center)
        assert covered(driver, 4) == []
        buttons = [area for area in driver.app.ui.hit_areas if area.action]
        assert [(a.label, b.label) for a, b in combinations(buttons, 2) if a.rect.colliderect(b.rect)] == []
        driver.click("Place for me")
        driver.click("On to the attack")
        driver.settle()
        driver.click("Hint")
        plates = driver.game.board.plates
        for source in sorted({offer.source for offer in driver.view.offers.attack}):
            driver.game.orders.source = source  # A card may lie over it until it is chosen.
            driver.move((size[0] / 2, -10))
            assert covered(driver, 4, *(plates[each] for each in (source, *driver.game.orders.targets))) == []

        monkeypatch.setattr(placement, "obstacles", lambda ui: {})
        driver.app.overlays.placement.begin_frame()
        assert covered(driver, 4) != []


@pytest.mark.parametrize("size", [pytest.param((1024, 768), marks=pytest.mark.slow), (1280, 720)])
def test_in_cubes(new_window, dedicated, size):
    ada, bob = new_window("Ada", size), new_window("Bob")
    ada.app.profile.change_settings(tips=True)
    link = dedicated.open_table(ada)
    ada.click("Allow hints")
    dedicated.start(ada, link, bob)
    drop(ada, "a1")
    drop(bob, "b2")
    bob.click("Take back")
    sees(ada, "would like to take back")
    ada.press(pygame.K_h)
    assert "Take a hint?" in ada.reads()
    window = ada.app.ui.canvas.rect
    assert covered(ada, 3, window.move_to(width=272), window.move_to(height=68)) == []

    ada.click("No, thanks")
    ada.settle()
    assert ada.app.table.can_gain
    ada.click("Hint")
    ada.click("Show the hint")
    sees(ada, "Master would")
    ada.click("Close the hint")
    ada.click("Hint")
    assert "Take a hint?" not in ada.reads()
