"""How friends get to a table: the link and its code, asking to join, a tunnel, and coming back on another device."""

import json
import sys
from dataclasses import replace

import psutil
import pygame
import pytest
import trustme
import zxingcpp

from boardroom_client.hosting.guest_access import GuestAccess
from boardroom_client.screens.setup import guest_addresses
from boardroom_protocol.links import parse_link
from tests.support import stand_in_cloudflared
from tests.support.servers import ServerProcess
from tests.support.untranslated import pseudo_windows
from tests.support.window_steps import host, paste_and_join, sees


def scanned(driver):
    """What a camera reads from the window."""
    driver.reads()
    pixels = pygame.surfarray.array3d(driver.window.native.get_surface()).swapaxes(0, 1).copy()
    return [code.text for code in zxingcpp.read_barcodes(pixels, zxingcpp.BarcodeFormat.QRCode)]


@pytest.fixture
def in_another_language():
    with pseudo_windows("Ada", "Bob", "Laptop", "Third", "Games club", "KsirK", "World") as drawn:
        yield drawn
    ours = ("screens/setup/invitation", "screens/setup/guest_addresses", "screens/dialogs/moving", "screens/home/lobby")
    assert not [text for text, source in drawn.untranslated.items() if source.startswith(ours)]


@pytest.mark.parametrize("size", [(1440, 900), (1280, 720)])
def test_one_click_shows_a_code_for_the_link_and_the_invitation_can_be_pasted_whole(new_window, size):
    ada, bob = new_window(size=size), new_window("Bob")
    ada.click("Host a game")
    (link,) = ada.wait_for(lambda: scanned(ada))
    assert link == f"http://127.0.0.1:{ada.app.own_server.port_for_guests}/#{ada.app.table.snapshot.table}"
    ada.click("Show a larger code")
    assert link in scanned(ada)
    ada.click("Copy invitation")
    text = pygame.scrap.get_text()
    notes = "The rules are KsirK, and the map is World. Only this computer can use this link."
    assert text == f"Play Conquest with me, in any browser: {link}\n{notes}"
    paste_and_join(bob, text)
    sees(bob, "You have a seat")


def test_a_window_hosts_games_that_have_had_a_password_and_only_its_guests_are_asked(new_window, tmp_path):
    ServerProcess(tmp_path / "home-Ada/server", "--password", "open sesame").kill()
    (log := tmp_path / "home-Ada/server.log").touch(0o644)
    ada, bob = new_window(), new_window("Bob")
    link = host(ada)
    sees(ada, "Tell them the password too")
    ada.click("Copy invitation")
    assert "It will want a password" in pygame.scrap.get_text()
    ada.click("Needs password")
    sees(ada, "--no-password")
    assert sys.platform == "win32" or log.stat().st_mode & 0o077 == 0

    paste_and_join(bob, link)
    sees(bob, "needs a password")
    bob.type("open sesame")
    bob.press(pygame.K_RETURN)
    sees(bob, "You have a seat")


def test_a_host_with_a_certificate_hands_out_https(new_window, tmp_path, monkeypatch):
    (folder := tmp_path / "home-Ada/server").mkdir(parents=True)
    (authority := trustme.CA()).cert_pem.write_to_path(tmp_path / "authority.pem")
    authority.issue_cert("127.0.0.1").private_key_and_cert_chain_pem.write_to_path(folder / "key.pem")
    (folder / "settings.toml").write_text('certificate = "key.pem"')
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "authority.pem"))
    assert host(new_window()).startswith("https://127.0.0.1:")


def test_a_guest_without_a_link_asks_and_the_host_answers_with_one_click(in_another_language, new_window):
    ada, bob = new_window(), new_window("Bob")
    paste_and_join(bob, replace(parse_link(host(ada)), table=None).web)
    bob.click("Ask to join")
    sees(bob, "Waiting for Ada to let you in")
    sees(ada, "Bob asks to join")
    ada.click("Decline")
    sees(bob, "Ada has not let you in.")
    bob.click("Ask to join")
    ada.click("Let them in")
    sees(bob, "You have a seat")
    assert "Let them in" not in ada.labels


def test_f6_a_guest_on_a_new_computer_asks_for_their_seat_back(in_another_language, new_window, dedicated):
    ada, bob, laptop = new_window(size=(1280, 720)), new_window("Bob"), new_window("Laptop")
    dedicated.start(ada, link := dedicated.open_table(ada), bob)
    bob.app.navigation.go_home()
    ada.wait_for(lambda: len(ada.app.table.chat_state.people) == 1)
    dedicated.skip(20)
    paste_and_join(laptop, link)
    sees(laptop, "Were you playing here?")
    laptop.click("I am Bob")
    sees(laptop, "You have asked for Bob’s seat back")
    sees(ada, "Someone asks for Bob’s seat back")
    ada.click("Give it back")
    laptop.wait_for(lambda: laptop.app.table.snapshot.you == (1,))
    sees(ada, "The host has given Bob’s seat back")


def test_a_player_moves_by_a_private_link_and_on_by_a_typed_code(new_window, dedicated):
    ada, bob, laptop, third = new_window(), new_window("Bob"), new_window("Laptop", newcomer=True), new_window("Third")
    dedicated.start(ada, dedicated.open_table(ada), bob)
    bob.click("Menu")
    bob.click("Move to another device…")
    (link,) = bob.wait_for(lambda: scanned(bob))
    paste_and_join(laptop, link)
    sees(laptop, "Play here as Bob?")
    laptop.click("Play here")
    laptop.wait_for(lambda: laptop.game and laptop.app.table.snapshot.you == (1,))
    paste_and_join(third, link)
    sees(third, "That code is wrong, used or too old")
    third.click("OK")

    laptop.click("Menu")
    laptop.click("Move to another device…")
    code = laptop.wait_for(lambda: laptop.app.table.move_code).code
    paste_and_join(third, dedicated.link)
    third.click("Another device")
    third.click("Enter a code…")
    third.type(code.lower())
    third.press(pygame.K_RETURN)
    sees(third, "It gives up any seats that it has had as someone else at 127.0.0.1")
    third.click("Play here")
    third.wait_for(lambda: third.game and third.app.table.snapshot.you == (1,))


def test_a_phone_is_suggested_only_for_an_address_that_it_can_reach(new_window):
    host(ada := new_window(), "Cubes")
    sees(ada, "A phone cannot reach it.")
    assert "Scan it" not in ada.reads()
    ada.click("Change the address")
    ada.click("Type an address…")
    ada.type("ada.example.org")
    ada.press(pygame.K_RETURN)
    sees(ada, "Scan it with a phone")


def test_moving_says_when_no_other_device_can_come(new_window, monkeypatch):
    ada, bob = new_window(), new_window("Bob")
    paste_and_join(bob, host(ada, "Cubes"))
    sees(bob, "You have a seat")
    ada.click("Start the game")
    ada.click("Menu")
    ada.click("Move to another device…")
    sees(ada, "No other device can reach")
    assert "Scan this" not in ada.reads()
    ada.app.guest_access.choose_typed("ada.example.org")
    sees(ada, "Scan this with your other device")
    monkeypatch.setattr(GuestAccess, "addresses", [])
    sees(ada, "This computer is on no network")


def test_without_cloudflared_the_host_is_told_how_to_get_it(new_window, monkeypatch):
    monkeypatch.setattr(guest_addresses, "find_cloudflared", lambda: None)
    host(ada := new_window())
    ada.click("Change the address")
    ada.click("Open a tunnel…")
    sees(ada, "brew install cloudflared")


@pytest.mark.slow
def test_a_tunnel_gives_an_https_link_and_the_host_is_told_when_it_drops(new_window, tmp_path, monkeypatch):
    stand_in_cloudflared.install(tmp_path / "bin", monkeypatch)
    ada, bob = new_window(), new_window("Bob")
    at_home = host(ada)
    ada.click("Change the address")
    ada.click("Open a tunnel…")
    sees(ada, "Cloudflare carries the traffic")
    ada.click("Open the tunnel")
    sees(ada, "Opening the tunnel…")
    sees(ada, "Friends anywhere can join")
    (link,) = scanned(ada)
    assert link.startswith("https://localhost:")
    paste_and_join(bob, link)
    sees(bob, "You have a seat")
    psutil.Process(json.loads((tmp_path / "bin/events").read_text())["pid"]).kill()
    sees(ada, "The tunnel has dropped")
    ada.click("OK")
    assert scanned(ada) == [at_home]
