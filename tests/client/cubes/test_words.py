"""Cubes and the history screens in the pseudo-language: no word of theirs bypasses the catalogue."""

import re

import pygame
import pytest

from boardroom_client.games.cubes import manual, screen
from boardroom_protocol.links import Link
from tests.support.cubes import cubes_bots
from tests.support.untranslated import pseudo_windows
from tests.support.window_driver import drop
from tests.support.window_steps import go_home, paste_and_join, sees

SIZE = (1280, 720)


@pytest.fixture
def drawn():
    with pseudo_windows("Ada", "Bob", "P0", "Games club", *"abcd") as drawn:
        yield drawn


def bypassing(drawn):
    own = ("games/cubes/", "screens/history/")
    assert any(source.startswith(own) for source in drawn.sources.values())
    return {text: source for text, source in drawn.untranslated.items() if source.startswith(own)}


def click_through(driver, *labels):
    for label in labels:
        driver.click(label)


def test_the_start_and_the_manual(drawn, new_window):
    ada = new_window(size=SIZE, newcomer=True)
    ada.click("Play Cubes")
    ada.click("You")
    sees(ada, "The four squares")
    click_through(ada, "Hint", "Show the hint")
    sees(ada, "play ")
    click_through(ada, "Advanced", "Beginner")
    assert not bypassing(drawn)
    for title, page in manual.pages().items():
        assert not re.search("[A-Za-z]", "".join([title, *page, *page.values()]))


def test_a_game_against_the_computer(drawn, new_window, start_dedicated, monkeypatch):
    monkeypatch.setattr(screen, "YELLOW_SECONDS", 600)
    dedicated, ada = start_dedicated(bots=cubes_bots("Drop('d4')")), new_window(size=SIZE)
    creator = dedicated.run(dedicated.server.player())
    table = dedicated.run(creator.ok("create", game="cubes", seats=["open", "bot:master"]))["table"]
    paste_and_join(ada, str(Link("127.0.0.1", dedicated.server.port, table)))
    ada.wait_for(lambda: ada.app.table and ada.app.table.has_arrived)
    dedicated.run(creator.ok("start", table=table))
    drop(ada, "a1")
    sees(ada, "The computer played d4 level 1")
    monkeypatch.setattr(screen, "YELLOW_SECONDS", 0)
    ada.game._yellow_until = 0
    ada.app.ui.redraw()
    for pile in ("b1", "a2", "b3"):
        drop(ada, pile)
    sees(ada, "The computer wins Four in a row, in move 4.")
    ada.click("Menu")
    ada.click("Copy the moves")
    sees(ada, "The moves are copied.")
    assert not bypassing(drawn)


def test_the_review_and_playing_on(drawn, new_window):
    ada = new_window(size=SIZE)
    pygame.scrap.put_text("a1 d4 a1 d4 a1 a4 a1")
    ada.press(pygame.K_v, pygame.KMOD_LCTRL)
    ada.click("Review the game")
    sees(ada, "Master is going through the game")
    ada.wait_for(lambda: "Show me" in ada.labels, seconds=90)
    sees(ada, "Master would play a1 for Red; a4 was played.")
    assert "You played" not in ada.reads()
    ada.click("b2 level 1")
    sees(ada, "Master answers b2 with a1.")
    ada.click("Back to the game")
    ada.press(pygame.K_HOME)
    sees(ada, "The empty board")
    ada.click("Play on from here")
    sees(ada, "Play on from here · move 1")
    assert not bypassing(drawn)


def test_a_game_of_two_people_and_its_history(drawn, new_window, dedicated):
    ada, bob = new_window(size=SIZE), new_window("Bob")
    link = dedicated.open_table(ada)
    dedicated.start(ada, link, bob)
    drop(ada, "a1")
    drop(bob, "b1")
    for answer in ("Decline", "Allow"):
        bob.click("Take back")
        sees(bob, "You would like to take back")
        sees(ada, "Bob would like to take back")
        ada.click(answer)
        bob.wait_for(lambda: bob.view.take_back_asked_by is None)
    drop(bob, "b1")
    go_home(bob)
    drop(ada, "c1")
    sees(ada, "Waiting for Bob They are away")
    paste_and_join(bob, link)
    sees(bob, "One move was made while you were away.")
    click_through(bob, "End of game", "Resign")
    sees(ada, "You win! Bob resigned.")

    click_through(ada, "Menu", "Go home", "History")
    sees(ada, "Cubes · move 2 Won not rated")
    ada.move(next(spot for spot in ada.app.ui.reachable if ada.understand(spot.label) == "not rated").rect.center)
    sees(ada, "A move was taken back.")
    click_through(ada, "Ratings", "Cubes", "On this computer", "On Games club")
    sees(ada, "Master Bot")
    ada.click("My record")
    sees(ada, "1 more game did not count")
    ada.click("Saved games")
    sees(ada, "No saved game yet")
    click_through(ada, "My games", "Replay", "Step on")
    sees(ada, "You played a1 level 1")
    click_through(ada, "Save to a file", "Done", "Close the replay", "Saved games")
    (file,) = ada.app.profile.saved_games.iterdir()
    drawn.allow(file.stem, str(file.parent))
    sees(ada, "Show the folder")
    assert not bypassing(drawn)
