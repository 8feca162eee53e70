"""The map stays readable where room is short."""

from itertools import combinations

import pygame
import pytest

from tests.support.conquest import C
from tests.support.staged_table import LONG_NAMES, staged_table


def test_at_1024_a_crowded_table_has_plain_tokens_and_a_roomy_one_keeps_its_figures(tmp_path, new_window, table_with):
    def has_figures(driver):
        before = list(driver.game.board.plates)
        driver.app.profile.change_settings(plain_tokens=True)
        driver.reads()
        driver.wait_for(lambda: driver.game.board.is_settled)
        return driver.game.board.plates != before

    roomy = table_with({}, size=(1024, 768)).driver
    assert has_figures(roomy)
    roomy.close()
    crowded = new_window(size=(1024, 768))
    (folder := tmp_path / "crowded").mkdir()
    with staged_table(folder, crowded, LONG_NAMES, {}):
        crowded.wait_for(lambda: crowded.game.board.is_settled)
        assert not has_figures(crowded)


@pytest.mark.slow
def test_on_europe_a_tip_hides_no_token_and_the_wide_log_never_jumbles_the_names(tmp_path, new_window):
    driver = new_window(size=(1280, 720))
    driver.app.profile.change_settings(tips=True)
    with staged_table(tmp_path, driver, LONG_NAMES, {"map": "europe"}):
        board = driver.game.board
        for button in ("Place for me", "On to the attack"):
            driver.wait_for(lambda: board.is_settled)
            assert driver.app.overlays.placement.placed["Your cards make a set"].collidelistall(board.plates) == []
            driver.click(button)
            driver.settle()
        (tip,) = driver.app.overlays.placement.placed.values()
        assert tip.collidelistall(board.plates) == []

        driver.press(pygame.K_l)
        for _ in range(3):
            driver.reads()
            assert not any(a.inflate(-4, -4).colliderect(b) for a, b in combinations(board.names.boxes.values(), 2))
        assert LONG_NAMES[1] in driver.reads()


@pytest.mark.slow
def test_alone_the_wide_log_takes_the_small_ones_place(new_window):
    driver = new_window("Ada")
    driver.click("Play Conquest")
    driver.wait_for(lambda: "Fold away" in driver.labels)
    driver.press(pygame.K_l)
    assert "Fold away" not in driver.wait_for(lambda: "Close the log" in driver.labels and driver.labels)
    driver.press(pygame.K_l)
    driver.wait_for(lambda: "Fold away" in driver.labels)


def test_k21_after_a_conquest_n_goes_to_the_next_enemy_and_the_dice_hide_no_label(table_with):
    fixed = table_with({"Venezuela": (0, 9)}, ["me", "bot:beginner"], size=(1280, 720), options={"cards": "fixed"})
    driver, fixed.dice.faces = fixed.driver, [6, 6, 6, 1]
    driver.drag(driver.at("Venezuela"), driver.at("Brazil"))
    driver.wait_for(lambda: driver.game.orders.march and driver.game.board.is_settled)
    assert driver.game.dice.last_rect.collidelistall(list(driver.game.board.pills.values())) == []
    stops = set()
    for _ in range(5):
        driver.press(pygame.K_n)
        stops.add(driver.game.cursor.country)
    assert stops == {C["Peru"], C["Argentina"], C["North Africa"]}
