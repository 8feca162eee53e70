"""The general screens in the pseudo-language, where any letter a to z has bypassed the catalogue."""

import os
import shutil
from pathlib import Path

import pygame
import pytest

from boardroom_client.screens.dialogs.manual import open_manual
from boardroom_client.ui import theme
from boardroom_protocol.formats import duration
from boardroom_protocol.words import _
from boardroom_server.net import client_handler
from tests.support.ports import reserved_port
from tests.support.untranslated import pseudo_windows
from tests.support.window_driver import drop
from tests.support.window_steps import choose, go_home, open_people, paste_and_join, say, sees

SAMPLES = Path(__file__).parents[1] / "samples"
SIZE = (1280, 720)


@pytest.fixture
def drawn():
    with pseudo_windows("Ada", "Bob", "Wes", "Games club", *"abcd") as drawn:  # The letters name Cubes' piles.
        yield drawn
    found = drawn.untranslated
    assert not found, "\n".join(f"{source}: {text}" for text, source in found.items())


def shows(driver, text):
    sees(driver, text)
    if folder := os.environ.get("SCREENSHOTS"):
        driver.screenshot(Path(folder, f"{''.join(filter(str.isalnum, text))[:24]}.png"))


def test_a_word_that_bypasses_the_catalogue_is_found(new_window):
    with pseudo_windows("Ada Lovelace") as drawn:
        ada = new_window()
        for level in ("Ada Love…", "Master"):
            ada.app.overlays.notify(_("Bot ({level})", level=level), theme.GOOD)
            sees(ada, f"Bot ({level})")
    assert [text for text in drawn.untranslated if "Ḃóťťť (" in text] == ["Ḃóťťť (Master)"]


def test_home_and_its_dialogs(drawn, new_window, tmp_path):
    shutil.copytree(SAMPLES / "window-v2", tmp_path / "home-Ada")
    ada = new_window("Ada", SIZE)
    shows(ada, "Conquest · not started")
    assert "Amber Bot" in ada.reads()
    for label, text in (("Settings", "Reduced motion"), ("Remove from the list", "Remove this game?")):
        ada.click(label)
        shows(ada, text)
        ada.press(pygame.K_ESCAPE)
    ada.click("Ada")
    ada.type(" ")
    ada.click("Continue")
    shows(ada, "A name needs")
    ada.click("Move…")
    shows(ada, "Move to another computer")
    ada.click("Copy my key")
    ada.press(pygame.K_v, pygame.KMOD_LCTRL)
    shows(ada, "Play here as")
    ada.click("Use this key")
    open_manual(ada.app.overlays, "cubes", lambda: {_("Seats"): {_("Away"): _("Every seat is filled.")}})
    shows(ada, "How to play Cubes Seats Away Every seat is filled.")


def test_what_release_1_stored_is_shown_as_written(new_window, tmp_path):
    (tmp_path / "home-Bob").mkdir()
    shutil.copy(SAMPLES / "window-v1/tables.json", tmp_path / "home-Bob")
    sees(new_window("Bob"), "Conquest · round 7 With Ada")


@pytest.fixture
def port():
    with reserved_port() as port:
        yield port


def test_failures(drawn, new_window, dedicated, port):
    ada = new_window("Ada", SIZE)
    for pasted, text in (
        ("123", "not a Boardroom link"),
        ("boardroom://1:x", "is damaged"),
        ("boardroom-key:1:", "That key does not work"),
        (f"boardroom://127.0.0.1:{port}/1", "No server is running"),
        (f"{dedicated.link}/1", "no such table"),
    ):
        pygame.scrap.put_text(pasted)
        ada.press(pygame.K_v, pygame.KMOD_LCTRL)
        if ada.app.overlays.dialog is None:
            ada.press(pygame.K_RETURN)
        shows(ada, text)
        ada.press(pygame.K_ESCAPE)


def test_the_password(drawn, new_window, start_dedicated):
    ada = new_window("Ada", SIZE)
    paste_and_join(ada, start_dedicated(password="456").link)
    shows(ada, "needs a password")
    ada.type("123")
    ada.press(pygame.K_RETURN)
    shows(ada, "not this server's password")


def test_a_server_that_is_too_old_is_explained(drawn, new_window, dedicated, monkeypatch):
    monkeypatch.setattr(client_handler, "_FEATURES", ())
    ada = new_window("Ada", SIZE)
    paste_and_join(ada, dedicated.link)
    shows(ada, "Ask its host to update")


def test_hosting(drawn, new_window):
    ada = new_window("Ada", SIZE)
    choose(ada, "Conquest", "Cubes")
    ada.click("Host a game")
    ada.click("Copy invitation")
    shows(ada, "Invitation copied")
    for line in pygame.scrap.get_text().splitlines():
        drawn.note(line)
    ada.click("Change the address")
    ada.click("Type an address…")
    ada.type("? ?")
    ada.click("Continue")
    drawn.allow("games.example.org")
    shows(ada, "is not an address")
    ada.click("Cancel")
    ada.click("Back")
    shows(ada, "Close this table?")
    ada.click("Cancel")
    ada.click("Start the game")
    ada.wait_for(lambda: ada.game)
    ada.post(pygame.QUIT)
    shows(ada, "Keep the server running?")


def test_lobby_set_up_and_banners(drawn, new_window, dedicated):
    ada, bob = new_window("Ada", SIZE), new_window("Bob", SIZE)
    link = dedicated.open_table(ada)
    ada.click("List in the lobby")
    paste_and_join(bob, dedicated.link)
    shows(bob, "1 seat free")
    bob.click("Join")
    shows(bob, "Waiting for Ada")
    say(bob, "123")
    shows(ada, "Bob: 123")
    ada.click("Start the game")
    ada.wait_for(lambda: ada.game and bob.game)
    dedicated.skip(30)
    bob.settle()
    bob.app.table.received_at -= 30
    open_people(bob)
    shows(bob, "At this table")
    bob.click("Let a bot play")
    ada.post(pygame.WINDOWFOCUSLOST)
    shows(ada, "Are you still there?")
    shows(bob, "Let a bot play for Ada?")
    dedicated.skip(16)
    ada.click("Take my seat back")
    sees(bob, "Ada is back")
    ada.close()
    drop(bob, "d4")
    dedicated.skip(10)
    shows(bob, "Ada is away")
    go_home(bob)
    paste_and_join(bob, link)
    bob.click("Menu")
    shows(bob, "Save and go home")


def test_a_seat_is_asked_for(drawn, new_window, dedicated):
    ada, wes = new_window("Ada", SIZE), new_window("Wes", SIZE)
    link = dedicated.open_table(ada)
    dedicated.start(ada, link)
    paste_and_join(wes, link)
    wes.click("Ask for a seat")
    wes.click("Ask for this seat")
    shows(wes, "You have asked to take over")
    shows(ada, "but a loss still counts.")


def test_both_sides_are_told_what_a_removal_does_to_the_ratings(drawn, new_window, dedicated):
    ada, bob = new_window("Ada", SIZE), new_window("Bob", SIZE)
    link = dedicated.open_table(ada)
    ada.click("Allow hints")
    choose(ada, "Normal", "Instant")
    dedicated.start(ada, link, bob)
    ada.click("Hint")
    ada.click("Show the hint")
    sees(ada, "Master would")
    open_people(ada)
    ada.click("Remove Bob")
    shows(ada, "They are rated as having beaten you")
    ada.click("Remove")
    shows(bob, "The game counts as a win for you")


def test_the_clock_the_result_and_a_rematch(drawn, new_window, dedicated):
    ada, bob = new_window("Ada", SIZE), new_window("Bob", SIZE)
    link = dedicated.open_table(ada)
    ada.click("Allow hints")
    choose(ada, "No clock", duration(300))
    dedicated.start(ada, link, bob)
    ada.click("Hint")
    ada.click("Show the hint")
    sees(ada, "Master would")
    shows(ada, "Your time")
    for pile in ("c1", "c2", "d3"):
        drop(ada, "a1")
        drop(bob, pile)
    drop(ada, "a1")
    shows(ada, "You had hints.")
    ada.wait_for(lambda: "Your rating stays as it was. A hint was given." in map(ada.understand, drawn.sources))
    sees(bob, "Ada had hints.")
    bob.click("Rematch")
    shows(bob, "The game starts by itself")
