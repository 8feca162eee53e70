"""Whole games of Cubes through the window, with a server process and the real bots."""

import pygame
import pytest

from boardroom_client.games.cubes import screen
from boardroom_client.games.cubes.colours import RED, WHITE
from tests.support.hands import drop


def play_carelessly_to_the_end(hands):
    while not hands.wait_for(lambda: not hands.game.is_locked and hands.view).result:
        piles = hands.view.offers.drop
        drop(hands, piles[len(hands.view.moves) * 7 % len(piles)])


@pytest.mark.slow
def test_a_game_with_a_change_of_strength_a_take_back_after_the_loss_and_a_change_of_sides(windows, monkeypatch):
    monkeypatch.setattr(screen, "YELLOW_SECONDS", 0)
    hands = windows()
    hands.click("Play Cubes")
    hands.click("You")
    drop(hands, "b2")
    hands.click("Advanced")
    hands.click("Master")
    hands.wait_for(lambda: hands.app.table.snapshot.seats[1].level == "master")
    play_carelessly_to_the_end(hands)
    lost = hands.view.moves
    assert "The computer wins" in hands.reads()

    hands.click("Take back")
    hands.settle()
    assert (hands.view.moves, hands.view.result) == (lost[:-2], None)
    drop(hands, lost[-2])
    winning_pile = hands.wait_for(lambda: hands.view.result and hands.view.moves)[-1]
    hands.click("Change sides")
    hands.settle()
    drop(hands, winning_pile)
    assert "You win!" in hands.reads()

    hands.click("End of game")
    hands.wait_for(lambda: "Who moves first?" in hands.reads())


def test_a_game_between_two_remote_clients(windows):
    ada, bob = windows("Ada"), windows("Bob", size=(1280, 720))
    ada.click("Conquest")
    ada.click("Cubes")
    ada.click("Host a game")
    ada.click("Copy link")
    bob.press(pygame.K_v, pygame.KMOD_LCTRL)
    bob.click("Join")
    ada.wait_for(lambda: "Bob" in ada.reads())
    ada.click("Start the game")
    for hands, pile in [(ada, "a1"), (bob, "a2"), (ada, "b1"), (bob, "b2"), (ada, "c1"), (bob, "c2"), (ada, "d1")]:
        drop(hands, pile)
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
