"""Replays, saved games, history, ratings and the review, through the window."""

import pygame
import pytest

from boardroom_client.profile.profile import TablePlan
from boardroom_protocol.links import Link
from tests.support.window_driver import drop, play_one_step
from tests.support.window_steps import go_home, paste_and_join, sees

SHORT = {"rules": "classic", "map": "spice-islands", "deal": "auto", "goal": "missions", "fog": True, "round_limit": 2}


def finish_conquest(driver):
    driver.app.profile.remember_plan("conquest", TablePlan(("me", "bot:beginner"), SHORT, pace="instant"))
    driver.click("Play Conquest")
    driver.wait_for(lambda: not play_one_step(driver) and "Look at the map" in driver.labels)
    driver.move((5, 5))  # A winning attack leaves the pointer where the graph comes up, which then shows that round.


def replay_of(driver):
    playback, bar, replay_view = driver.wait_for(
        lambda: driver.app.navigation.replaying and driver.app.navigation.replaying.parts
    )
    driver.wait_for(lambda: playback.is_settled and "Close the replay" in driver.labels)
    return playback, bar, replay_view


def test_from_the_end_screen_to_a_replay_a_file_and_a_new_game_from_its_middle(new_window):
    ada = new_window(size=(1280, 720))
    finish_conquest(ada)
    final = ada.view
    for words in ("Dice checked", "before you added your own random bytes", "Your rating: ", "AT THE END"):
        sees(ada, words)
    ada.click("Luck")
    sees(ada, "EXPECTED")

    ada.click("Replay")
    playback, bar, replay_view = replay_of(ada)
    assert (playback.step, -2 in replay_view.scene.view.owners) == (0, False)
    assert all(player.mission for player in replay_view.scene.view.players)
    ada.click("All secrets")
    ada.click("As you saw it")
    ada.wait_for(lambda: replay_view.scene.view.players[1].mission is None)
    ada.press(pygame.K_RIGHT)
    ada.wait_for(lambda: playback.shown_step == 1)
    track = bar.slider.track
    ada.drag(track.midleft, track.center)
    assert abs(playback.step - playback.last_step / 2) <= 1
    for key in (*[pygame.K_UP] * 6, pygame.K_SPACE):
        ada.press(key)
    ada.wait_for(lambda: replay_view.scene.view.result and not playback.is_playing)
    assert replay_view.scene.view.armies == final.armies
    ada.click("Save to a file")
    sees(ada, "The game is saved")
    (file,) = ada.app.profile.saved_games.iterdir()

    bob = new_window("Bob")
    bob.post(pygame.DROPFILE, file=str(file))
    playback, _, replay_view = replay_of(bob)
    bob.click("Results and graphs")
    bob.click("Back to the replay")
    bob.wait_for(lambda: playback.is_settled)
    assert playback.step == 0
    then = replay_view.scene.view
    bob.click("Play on from here")
    bob.click("Play against bots")
    bob.wait_for(lambda: bob.game)
    assert (bob.view.seat, bob.app.table.snapshot.unrated) == (then.turn, "played_on")
    assert bob.view.players[then.turn].mission == then.players[then.turn].mission
    bob.click("Menu")
    bob.click("Instant bots")
    bob.wait_for(lambda: not play_one_step(bob) and "Look at the map" in bob.labels)
    sees(bob, "Not rated. It went on from another game.")
    sees(bob, "follow from the seed")
    assert "fail" not in bob.reads()


@pytest.mark.parametrize(("data", "cause"), [(b"\x1f\x8b\x08", "cut short"), (b"hello", "not a game that Boardroom")])
def test_a_bad_file_says_why_and_leaves_the_window_as_it_was(new_window, tmp_path, data, cause):
    (tmp_path / "Old.BOARDROOM").write_bytes(data)
    ada = new_window()
    ada.post(pygame.DROPFILE, file=str(tmp_path / "Old.BOARDROOM"))
    sees(ada, cause)
    ada.click("OK")
    assert "Play Conquest" in ada.labels


def test_who_comes_back_can_replay_what_they_missed_while_the_game_goes_on(new_window, dedicated):
    ada, bob = new_window(), new_window("Bob")
    link = dedicated.open_table(ada)
    dedicated.start(ada, link, bob)
    drop(ada, "a1")
    drop(bob, "b1")
    go_home(bob)
    drop(ada, "c1")
    paste_and_join(bob, link)
    sees(bob, "One move was made while you were away.")
    bob.click("Replay what I missed")
    _, _, replay_view = replay_of(bob)
    assert replay_view.scene.view.moves == ("a1", "b1")
    bob.wait_for(lambda: replay_view.scene.view.moves == ("a1", "b1", "c1"))
    assert "Play on from here" not in bob.reads()
    bob.click("Back to the game")
    drop(bob, "d1")
    assert "Welcome back" not in ada.reads()


def test_the_history_lists_a_game_from_another_server_and_its_leaderboard(new_window, dedicated):
    ada, bob = new_window(), new_window("Bob")
    dedicated.start(ada, dedicated.open_table(ada), bob)
    bob.click("End of game")
    bob.click("Resign")
    sees(ada, "Your rating: 1260 (+60)")
    ada.click("Menu")
    ada.click("Go home")
    ada.click("History")
    sees(ada, "With Bob · on Games club")
    assert "Won Rating 1" in ada.reads()
    for label in ("Ratings", "Cubes", "On this computer", "On Games club"):
        ada.click(label)
    sees(ada, "1 Ada You 1 win in 1 game 1260 ?")
    ada.click("My games")
    ada.click("Replay")
    assert replay_of(ada)[0].outline.finished


def test_pasted_moves_are_replayed_reviewed_and_copied_again(new_window):
    ada = new_window()
    pygame.scrap.put_text("1. a1 d4 2. a1 d4 3. a1 a4 4. a1\r\n")
    ada.press(pygame.K_v, pygame.KMOD_LCTRL)
    playback, _, replay_view = replay_of(ada)
    ada.press(pygame.K_r)
    sees(ada, "Master is going through the game")
    ada.wait_for(lambda: playback.shown_step < playback.last_step, seconds=90)
    sees(ada, "Red’s a4 in move 3 did not block the line up pile a1. Proved")
    assert len(replay_view.scene.view.moves) == 5
    ada.press(pygame.K_RIGHT)
    sees(ada, "Proved: White wins")
    ada.press(pygame.K_c, pygame.KMOD_LCTRL)
    assert pygame.scrap.get_text() == "a1 d4 a1 d4 a1 a4"


def test_the_history_tells_a_removed_player_why_the_game_is_neither_won_nor_lost(new_window, dedicated):
    creator, bob = dedicated.run(dedicated.server.player()), new_window("Bob")
    table = dedicated.run(creator.ok("create", game="cubes", seats=["me", "open"]))["table"]
    paste_and_join(bob, str(Link("127.0.0.1", dedicated.server.port, table)))
    sees(bob, "You have a seat")
    dedicated.run(creator.ok("start", table=table))
    bob.wait_for(lambda: bob.game)
    dedicated.run(creator.ok("remove_guest", table=table, player=bob.app.table.player))
    dedicated.run(creator.ok("act", table=table, intent={"type": "resign"}))
    bob.click("OK")
    bob.click("Back")
    bob.click("History")
    sees(bob, "won Rating 1260 (+60) no seat at the end")
    bob.move(next(spot for spot in bob.app.ui.reachable if spot.label.startswith("no seat")).rect.center)
    sees(bob, "The host removed you from the table")
