import os
import socket
import subprocess
import sys

import psutil
import pygame
import pytest

from boardroom_protocol import local
from boardroom_protocol.links import parse_link
from tests.support.window_steps import go_home, host, paste_and_join, sees


def seats_of(driver):
    return [(seat.control, seat.name) for seat in driver.app.table.snapshot.seats]


def test_a_newcomer_is_asked_for_name_and_flag_once(new_window):
    driver = new_window(newcomer=True)
    driver.click("Play Conquest")
    driver.press(pygame.K_BACKSPACE)
    driver.press(pygame.K_RETURN)
    assert "at least one letter" in driver.reads()
    driver.type("<b>Zoë")
    driver.click("Peak")
    driver.click("KsirK")
    driver.wait_for(lambda: driver.game)
    assert (driver.app.table.snapshot.seats[0].name, driver.app.table.snapshot.seats[0].flag) == ("<b>Zoë", "peak")
    assert len(driver.app.table.snapshot.chance.entropy) == 1
    driver.close()

    driver = new_window(newcomer=True)
    assert "<b>Zoë" in driver.reads()
    driver.click("Play Conquest")
    driver.wait_for(lambda: driver.game)


def test_play_repeats_the_last_set_up_in_one_click(new_window):
    driver = new_window()
    driver.click("3 bots")
    driver.click("Add a seat")
    driver.wait_for(lambda: len(driver.spots("Advanced")) == 4)
    driver.click("Advanced")
    driver.click("Me")
    driver.type("Cy")
    driver.press(pygame.K_RETURN)
    driver.click("All options…")
    driver.click("Always go on")
    driver.click("Done")
    driver.wait_for(lambda: driver.app.table.snapshot.options["always_go_on"])
    assert "Copy link" not in driver.labels
    driver.click("Start the game")
    driver.wait_for(lambda: driver.game)
    first = driver.app.table.snapshot

    go_home(driver)
    driver.click("Play Conquest")
    driver.wait_for(lambda: driver.game)
    second = driver.app.table.snapshot
    assert second.table != first.table
    assert (second.seats, second.options) == (first.seats, first.options)
    assert [seat.name for seat in second.seats][:3] == ["Ada", "Cy", "Teal Bot"]


def test_a_table_has_two_to_eight_seats(new_window):
    driver = new_window()
    driver.click("Host a game")
    for label, count in [
        *(("Add a seat", n) for n in range(5, 9)),
        *(("Remove this seat", n) for n in range(7, 1, -1)),
    ]:
        driver.click(label, -1)
        driver.wait_for(lambda count=count: len(seats_of(driver)) == count)
        assert ("Add a seat" in driver.labels, "Remove this seat" in driver.labels) == (count < 8, count > 2)


def test_opening_a_seat_lets_a_friend_in_and_leaving_frees_it(new_window):
    ada, bob = new_window("Ada"), new_window("Bob")
    ada.click("3 bots")
    ada.click("Advanced")
    ada.click("Open")
    ada.click("Copy link")
    paste_and_join(bob, f"Come and play!\n{pygame.scrap.get_text()}\n")
    ada.wait_for(lambda: ("person", "Bob") in seats_of(ada))
    bob.wait_for(lambda: "You have a seat. Waiting for Ada" in bob.reads())
    assert "Start the game" not in bob.labels

    bob.click("Back")
    ada.wait_for(lambda: seats_of(ada)[1] == ("open", ""))


def test_resume_restarts_a_hosted_table_and_the_guest_carries_on_by_itself(new_window):
    ada, bob = new_window("Ada"), new_window("Bob")
    link = host(ada)
    paste_and_join(bob, link)
    ada.wait_for(lambda: ("person", "Bob") in seats_of(ada))
    ada.click("Start the game")
    bob.wait_for(lambda: bob.game and ada.game)
    server = psutil.Process(ada.app.own_server.process.pid)

    ada.post(pygame.WINDOWCLOSE)
    ada.post(pygame.QUIT)
    assert ada.app.is_running
    ada.click("Stop the server")
    assert not ada.app.is_running
    ada.close()
    assert not server.is_running()
    bob.wait_for(lambda: "goes on when its host starts it again" in bob.reads())

    ada = new_window("Ada")
    assert "Conquest · round 1 World · KsirK With Bob, Teal Bot and Rust Bot · on this computer" in ada.reads()
    ada.click("Resume")
    ada.wait_for(lambda: ada.game and not bob.app.table.trouble)
    assert (ada.app.table.snapshot.you, bob.app.table.snapshot.you) == ((0,), (1,))
    assert ada.app.table.link.web == link


def test_a_second_window_shares_the_first_ones_server_and_takes_over_its_table(new_window):
    first = new_window()
    first.click("Play Conquest")
    first.wait_for(lambda: first.app.profile.tables and first.game)
    second = new_window()
    second.click("Resume")
    second.wait_for(lambda: second.game)
    first.wait_for(lambda: "in another window" in first.reads())

    first.close()
    second.wait_for(lambda: second.app.own_server.process and second.app.own_server.process.poll() is None)
    second.wait_for(lambda: not second.app.table.trouble)


def test_hosting_moves_to_another_port_when_the_usual_one_is_in_use(new_window):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        driver = new_window()
        driver.app.profile.change_settings(port=taken.getsockname()[1])
        assert parse_link(host(driver)).port == driver.app.profile.settings.port != taken.getsockname()[1]


@pytest.mark.parametrize(
    ("link", "advice"),
    [
        ("hello", "Ask your friend to press Copy link"),
        ("boardroom://127.0.0.1:{port}/nothing", "Check that the link is complete"),
        ("boardroom://127.0.0.1:{port}/t?server=another", "Ask the host for a new link"),
        ("boardroom://127.0.0.1:{dead}/t", "Ask the host to open Boardroom"),
    ],
)
def test_a_wrong_link_or_a_server_that_is_down_says_what_to_do(new_window, process, link, advice):
    driver = new_window()
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        paste_and_join(driver, link.format(port=process.port, dead=unused.getsockname()[1]))
        driver.wait_for(lambda: {"OK", "Try again"} & set(driver.labels))
    assert advice in driver.reads()
    driver.press(pygame.K_ESCAPE)
    assert "Play Conquest" in driver.labels


def test_a_server_that_never_answers_does_not_freeze_the_window(new_window):
    driver = new_window()
    with socket.create_server(("127.0.0.1", 0)) as silent:
        paste_and_join(driver, f"boardroom://127.0.0.1:{silent.getsockname()[1]}/t")
        assert "Connecting to 127.0.0.1" in driver.reads()
        driver.click("Cancel")
    assert "Play Conquest" in driver.labels


def test_a_token_goes_to_a_new_address_only_after_asking(new_window):
    ada, bob = new_window("Ada"), new_window("Bob")
    link = host(ada)
    paste_and_join(bob, link)
    bob.wait_for(lambda: "You have a seat" in bob.reads())
    player = bob.app.table.player
    bob.click("Back")

    paste_and_join(bob, link.replace("127.0.0.1", "localhost"))
    bob.wait_for(lambda: "This server has moved" in bob.reads())
    bob.click("Go on")
    bob.wait_for(lambda: "You have a seat" in bob.reads())
    assert bob.app.table.player == player


def test_a_server_that_has_forgotten_the_token_takes_the_player_anew_after_asking(new_window):
    ada, bob = new_window("Ada"), new_window("Bob")
    link = parse_link(host(ada))
    bob.app.profile.keep_token(ada.app.table.welcome.server, "forgotten", link.url)
    paste_and_join(bob, str(link))
    bob.wait_for(lambda: "no longer knows you" in bob.reads())
    bob.click("Go on")
    bob.wait_for(lambda: "You have a seat" in bob.reads())
    assert "forgotten" in (bob.app.profile.folder / "identities.json").read_text()


def test_a_guest_who_closes_the_window_before_the_start_frees_the_seat(new_window):
    ada, bob = new_window("Ada"), new_window("Bob")
    paste_and_join(bob, host(ada))
    ada.wait_for(lambda: ("person", "Bob") in seats_of(ada) and "You have a seat" in bob.reads())
    bob.close()
    ada.wait_for(lambda: seats_of(ada)[1] == ("open", ""))


@pytest.mark.parametrize("text", ["\u200d", "\ufe0f", "❤\ufe0f"])
def test_text_of_no_width_does_not_stop_the_typing(new_window, text):
    driver = new_window()
    driver.type(text)
    for key in (pygame.K_HOME, pygame.K_DELETE, pygame.K_END):
        driver.press(key)
    driver.type("x")
    driver.click("Join")
    assert "not a Boardroom link" in driver.reads()


def test_a_game_leaves_the_resume_list_only_after_asking(new_window):
    driver = new_window()
    driver.click("Play Conquest")
    driver.wait_for(lambda: driver.game)
    go_home(driver)
    driver.click("Remove from the list")
    assert driver.app.profile.tables
    driver.click("Remove")
    assert "Resume" not in driver.labels


@pytest.mark.skipif(sys.platform != "linux", reason="Other systems always have a display.")
@pytest.mark.parametrize(("arguments", "advice"), [([], "boardroom-server serve"), (["nonsense"], "Copy link")])
def test_no_display_or_a_bad_argument_is_one_line(tmp_path, arguments, advice):
    blind = {"BOARDROOM_HOME": str(tmp_path), "PATH": os.environ["PATH"], "XDG_RUNTIME_DIR": str(tmp_path)}
    command = [sys.executable, "-m", "boardroom_client", *arguments]
    ran = subprocess.run(command, env=blind, capture_output=True, text=True, timeout=60)
    assert (ran.returncode, ran.stdout, ran.stderr.count("\n")) == (1, "", 1)
    assert advice in ran.stderr


def test_a_kept_server_that_has_died_is_not_said_to_run(new_window, tmp_path):
    (folder := tmp_path / "home-Ada/server").mkdir(parents=True)
    (folder / local.KEEP_FILE).touch()
    sees(new_window(), "Open a table and share its link")
