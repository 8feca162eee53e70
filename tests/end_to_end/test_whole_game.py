"""A server process, two windows worked by mouse and keys alone, and two bots."""

import psutil
import pygame
import pytest

from tests.support.window_driver import play_one_step


@pytest.fixture
def table(new_window):
    host, guest = new_window("Ada", newcomer=True), new_window("Bob", size=(1280, 720), newcomer=True)
    host.click("Host a game")
    host.type("Ada")
    host.click("Continue")
    host.click("Copy link")

    guest.press(pygame.K_v, pygame.KMOD_LCTRL)
    guest.click("Join")
    guest.type("Bob")
    guest.press(pygame.K_RETURN)

    host.wait_for(lambda: "Bob" in host.reads() and len(host.app.table.snapshot.chance.entropy) == 2)
    host.click("Normal")
    host.click("Instant")
    host.click("Start the game")
    host.wait_for(lambda: host.game and guest.game)
    return host, guest


def play_until(table, condition):
    actions = set()

    def play():
        if not (result := condition()):
            actions.update(map(play_one_step, table))
        return result

    table[0].wait_for(play, seconds=400)
    return actions


@pytest.mark.slow
def test_two_people_and_two_bots_play_to_a_winner(table):
    actions = play_until(table, lambda: all("Look at the map" in driver.labels for driver in table))

    host, guest = table
    assert [seat.control for seat in host.app.table.snapshot.seats] == ["person", "person", "bot", "bot"]
    assert host.view.result == guest.view.result
    (winner,) = host.view.result.winners
    assert set(host.view.owners) == set(guest.view.owners) == {winner}
    assert all(f"{driver.game.scene.name(winner)} win" in driver.reads() for driver in table)
    assert {"place", "next_player", "vote", "attack", "occupy"} <= actions


@pytest.mark.slow
def test_f4_after_a_kill_in_mid_battle_both_windows_carry_on_by_themselves(table):
    host, guest = table

    def is_in_mid_battle():
        is_same = host.app.table.snapshot.seq == guest.app.table.snapshot.seq
        is_quiet = all(driver.app.table.is_settled for driver in table)
        return is_same and is_quiet and any(h.view.offers.defend or h.view.offers.occupy for h in table)

    play_until(table, is_in_mid_battle)
    before = [driver.view for driver in table]
    psutil.Process(host.app.own_server.process.pid).kill()
    host.wait_for(lambda: guest.app.table.trouble)
    host.wait_for(lambda: not any(driver.app.table.trouble for driver in table))

    assert [driver.view for driver in table] == before
    play_until(table, lambda: all(driver.view.round > before[0].round for driver in table))
