"""Whole games of Cubes through the window, with a server process and the real bots."""

import pygame
import pytest

from boardroom_client.games.cubes import screen
from boardroom_client.games.cubes.colours import RED, WHITE
from tests.support.window_driver import drop


def play_carelessly_to_the_end(driver):
    while not driver.wait_for(lambda: not driver.game.is_locked and driver.view).result:
        piles = driver.view.offers.drop
        drop(driver, piles[len(driver.view.moves) * 7 % len(piles)])


@pytest.mark.slow
def test_a_game_with_a_change_of_strength_a_take_back_after_the_loss_and_a_change_of_sides(new_window, monkeypatch):
    monkeypatch.setattr(screen, "YELLOW_SECONDS", 0)
    driver = new_window()
    driver.click("Play Cubes")
    driver.click("You")
    drop(driver, "b2")
    driver.click("Advanced")
    driver.click("Master")
    driver.wait_for(lambda: driver.app.table.snapshot.seats[1].level == "master")
    play_carelessly_to_the_end(driver)
    lost = driver.view.moves
    assert "The computer wins" in driver.reads()

    driver.click("Take back")
    driver.settle()
    assert (driver.view.moves, driver.view.result) == (lost[:-2], None)
    drop(driver, lost[-2])
    winning_pile = driver.wait_for(lambda: driver.view.result and driver.view.moves)[-1]
    driver.click("Change sides")
    driver.settle()
    drop(driver, winning_pile)
    assert "You win!" in driver.reads()

    driver.click("End of game")
    driver.wait_for(lambda: "Who moves first?" in driver.reads())


def test_a_game_between_two_remote_clients(new_window):
    ada, bob = new_window("Ada"), new_window("Bob", size=(1280, 720))
    ada.click("Conquest")
    ada.click("Cubes")
    ada.click("Host a game")
    ada.click("Copy link")
    bob.press(pygame.K_v, pygame.KMOD_LCTRL)
    bob.click("Join")
    ada.wait_for(lambda: "Bob" in ada.reads())
    ada.click("Start the game")
    for driver, pile in [(ada, "a1"), (bob, "a2"), (ada, "b1"), (bob, "b2"), (ada, "c1"), (bob, "c2"), (ada, "d1")]:
        drop(driver, pile)
    bob.wait_for(lambda: "Ada wins" in bob.reads())
    assert "Change sides" not in bob.labels
    assert [next(c.colour for p, c in h.game.cubes.items() if p.pile == "a2") for h in (ada, bob)] == [RED, WHITE]

    bob.click("Take back")
    ada.click("Decline")
    bob.wait_for(lambda: "Ada does not allow" in bob.reads())
    bob.click("Take back")
    ada.click("Allow")
    drop(bob, "d1")
    assert bob.view.moves[-2:] == ("c1", "d1")

    ada.click("End of game")
    ada.click("Resign")
    bob.wait_for(lambda: "Ada resigned" in bob.reads())
    assert "You win!" in bob.reads()
