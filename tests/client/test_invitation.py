import json
import sys

import pygame
import pytest

from boardroom_client.hosting.invitation_text import source_of
from tests.support.evening import host, paste_and_join, sees
from tests.support.servers import ServerProcess


def test_an_invitation_says_how_to_install_and_can_be_pasted_whole(windows, club):
    ada, bob = windows(), windows("Bob")
    link = club.open_table(ada)
    ada.click("Copy invitation")
    text = pygame.scrap.get_text()
    assert [
        part for part in (link, "Play Cubes", "Python 3.11", "make play", "Windows", "Join") if part not in text
    ] == []
    paste_and_join(bob, text)
    sees(bob, "You have a seat")


def test_a_window_hosts_games_that_have_had_a_password_and_only_its_guests_are_asked(windows, tmp_path):
    ServerProcess(tmp_path / "home-Ada/server", "--password", "open sesame").kill()
    (log := tmp_path / "home-Ada/server.log").touch(0o644)
    ada, bob = windows(), windows("Bob")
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


@pytest.mark.parametrize(
    ("origin", "source"),
    [
        ("https://example.org/games.git", "https://example.org/games.git"),
        ("https://ada:secret@example.org/games.git?key=secret", "https://example.org/games.git"),
        ("git@example.org:games.git", None),
        ("/home/ada/games", None),
    ],
)
def test_it_names_where_this_copy_came_from_but_no_secret_or_private_place(tmp_path, origin, source):
    clone = json.dumps({"url": tmp_path.as_uri(), "dir_info": {"editable": True}})
    assert source_of(clone) is None
    (tmp_path / ".git").mkdir()
    (tmp_path / ".git/config").write_text(
        f'[core]\n\tbare = false\n[remote "origin"]\n\turl = {origin}\n\tfetch = +a:b\n'
    )
    assert source_of(clone) == source_of(json.dumps({"url": origin, "vcs_info": {"vcs": "git"}})) == source
