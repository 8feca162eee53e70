from contextlib import suppress

import psutil
import pygame
import pytest

from tests.support.servers import assert_ended
from tests.support.window_driver import drop
from tests.support.window_steps import choose, go_home, host, paste_and_join, sees


def test_a_public_table_appears_in_the_lobby_and_f11_its_guests_come_back_when_it_closes(new_window, dedicated):
    ada, bob = new_window("Ada"), new_window("Bob")
    paste_and_join(bob, dedicated.link)
    dedicated.open_table(ada, "Conquest")
    sees(bob, "No public table just now")
    ada.click("List in the lobby")
    sees(bob, "Conquest · 3 seats free World · KsirK · Ada’s table")
    bob.click("Join")
    sees(bob, "You have a seat")

    ada.click("Back")
    ada.click("Close the table")
    sees(bob, "Ada left the table before the game began")
    bob.click("OK")
    for driver in (ada, bob):
        sees(driver, "No public table just now")
        assert not driver.app.profile.tables
    assert ada.app.own_server.process is None


def test_f11_a_guest_is_told_when_the_hosts_window_closes_with_its_server(new_window):
    ada, bob = new_window("Ada"), new_window("Bob")
    paste_and_join(bob, host(ada))
    sees(ada, "Bob")
    ada.post(pygame.QUIT)
    ada.click("Close Boardroom")
    ada.close()
    sees(bob, "Ada left the table before the game began")
    bob.click("OK")
    bob.wait_for(lambda: "Play Conquest" in bob.labels)


def test_a_table_can_be_made_on_a_remembered_server(new_window, dedicated):
    ada = new_window()
    paste_and_join(ada, dedicated.link)
    sees(ada, "Games club")
    ada.click("Back")
    sees(ada, "Games club No public table")
    ada.click("On this computer")
    ada.click("On Games club · 127.0.0.1")
    assert f":{dedicated.server.port}/" in host(ada)


def test_links_use_the_servers_public_address_and_resume_the_one_that_worked(new_window, start_dedicated):
    dedicated, ada = start_dedicated(public_address="https://games.example.org"), new_window()
    assert dedicated.open_table(ada).startswith("https://games.example.org/#")
    assert ada.app.profile.tables[0].link.startswith(dedicated.link)


def test_the_password_is_asked_for_until_it_is_right_and_then_remembered(new_window, start_dedicated):
    dedicated, ada = start_dedicated(password="open sesame"), new_window()
    paste_and_join(ada, dedicated.link)
    for prompt, answer in (("needs a password", "barley"), ("not this server's password", "open sesame")):
        sees(ada, prompt)
        ada.type(answer)
        ada.press(pygame.K_RETURN)
    sees(ada, "Public tables")
    ada.close()
    ada = new_window()
    ada.click("Lobby")
    sees(ada, "Public tables")


def test_the_creator_removes_a_guest(new_window):
    ada, bob = new_window("Ada"), new_window("Bob")
    paste_and_join(bob, host(ada))
    ada.click("Remove Bob")
    ada.click("Remove")
    sees(bob, "Ada has removed you")
    ada.wait_for(lambda: "Bob" not in ada.reads())


def test_resume_marks_ones_turn_in_a_game_that_went_on_and_remove_reaches_the_server(new_window, dedicated):
    ada, bob = new_window("Ada"), new_window("Bob")
    link = dedicated.open_table(ada)
    choose(ada, "No clock", "1 day")
    dedicated.start(ada, link, bob)
    go_home(bob)
    assert "Your turn" not in bob.reads()
    bob.close()
    drop(ada, "a1")

    bob = new_window("Bob")
    sees(bob, "Your turn Cubes · move 1 With Ada · on Games club")
    bob.click("Remove from the list")
    bob.click("Remove")
    player = ada.app.table.snapshot.seats[1].player
    bob.wait_for(lambda: not dedicated.run(dedicated.server.store.index.unfinished_of(player, 9)))
    bob.wait_for(lambda: not bob.app.profile.removed_tables)
    assert not bob.app.profile.tables


def test_a_player_moves_to_another_computer_with_their_key(new_window, dedicated):
    ada = new_window("Ada")
    dedicated.start(ada, dedicated.open_table(ada))
    go_home(ada)
    for label in ("Ada", "Move…", "Copy my key"):
        ada.click(label)
    key = pygame.scrap.get_text()

    laptop = new_window("Laptop", newcomer=True)
    for broken, cause in ((key[:-9], "cut short"), (key.replace(":1:", ":2:"), "format 2")):
        pygame.scrap.put_text(broken)
        laptop.click("Paste")
        assert cause in laptop.reads()
        laptop.click("OK")
    pygame.scrap.put_text(f"My key:\r\n{key[:40]}\r\n{key[40:]}\r\nBye")
    laptop.press(pygame.K_v, pygame.KMOD_LCTRL)
    laptop.click("Use this key")
    laptop.click("Resume")
    drop(laptop, "a1")
    assert (laptop.app.profile.settings.name, laptop.app.table.snapshot.you) == ("Ada", (0,))


@pytest.mark.filterwarnings("ignore::ResourceWarning")
def test_the_server_runs_on_for_the_guests_until_a_later_window_stops_it(new_window):
    ada, bob = new_window("Ada"), new_window("Bob")
    paste_and_join(bob, host(ada, "Cubes"))
    sees(ada, "Bob")
    ada.click("Start the game")
    drop(ada, "a1")
    server = psutil.Process(ada.app.own_server.process.pid)
    try:
        ada.post(pygame.QUIT)
        ada.click("Keep it running")
        ada.close()
        drop(bob, "b2")

        ada = new_window("Ada")
        sees(ada, "Your turn Cubes · move 2")
        assert "Your server is still running" in ada.reads()
        ada.click("Resume")
        drop(ada, "c3")
        assert ada.app.own_server.process.poll() is not None, "It has found the one that was running."
        ada.post(pygame.QUIT)
        ada.click("Stop the server")
        assert_ended([server])
    finally:
        with suppress(psutil.NoSuchProcess):
            server.kill()


def test_the_host_can_type_the_address_that_goes_into_the_link(new_window):
    ada = new_window()
    host(ada)
    sees(ada, "Only this computer can use this link")
    ada.click("Change the address")
    ada.click("Type an address…")
    ada.type("my home")
    ada.press(pygame.K_RETURN)
    assert "is not an address" in ada.reads()
    ada.press(pygame.K_a, pygame.KMOD_LCTRL)
    ada.type("Me.Example.org:9000")
    ada.press(pygame.K_RETURN)
    ada.click("Copy link")
    assert pygame.scrap.get_text().startswith("http://me.example.org:9000/#")
    assert "if port 9000 is forwarded" in ada.reads()
