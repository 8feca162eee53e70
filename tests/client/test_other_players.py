import time

import pygame
import pytest

from boardroom_client.ui import sound as sounds
from boardroom_server.store.backup import checked_copy
from tests.support.window_driver import drop
from tests.support.window_steps import choose, go_home, open_people, paste_and_join, say, sees


@pytest.fixture
def duel(new_window, dedicated):
    ada, bob = new_window("Ada"), new_window("Bob")
    dedicated.start(ada, dedicated.open_table(ada), bob)
    return ada, bob


@pytest.mark.parametrize("game", ["Conquest", "Cubes"])
def test_chat_stays_text_follows_into_the_game_and_can_be_muted(new_window, dedicated, game):
    ada, bob = new_window("Ada"), new_window("Bob")
    link = dedicated.open_table(ada, game)
    say(ada, '<img src="x">\x1b[0m')
    dedicated.start(ada, link, bob)
    bob.wait_for(lambda: bob.app.table.chat_state.lines)
    assert bob.app.table.chat_state.lines[0].text == '<img src="x">[0m'
    ada.press(pygame.K_t)
    for line in ("first", "Ελλάδα a<b"):
        ada.press(pygame.K_p)
        ada.type(line)
        ada.press(pygame.K_RETURN)
    ada.press(pygame.K_RETURN)
    if game == "Conquest":
        bob.click("Chat tab")
    sees(bob, "Ada: Ελλάδα a<b")
    assert not ada.game.chat_panel.is_typing

    open_people(bob)
    bob.click("Mute")
    bob.click("Close")
    say(bob, "quiet")
    sees(ada, "quiet")
    sees(bob, "Bob: quiet")
    assert "Ελλάδα" not in bob.reads()


def test_a_latecomer_watches_asks_for_a_seat_and_plays_on(new_window, dedicated):
    ada, wes = new_window("Ada"), new_window("Wes")
    link = dedicated.open_table(ada)
    dedicated.start(ada, link)
    paste_and_join(wes, link)
    wes.click("Ask for a seat")
    sees(wes, "Wes Watching · you")
    wes.click("Ask for this seat")
    sees(ada, "Wes would like to play")
    ada.click("Let them in")
    drop(ada, "a1")
    drop(wes, "b2")
    ada.wait_for(lambda: ada.view.moves == ("a1", "b2"))


def test_f1_the_others_see_who_is_away_and_when_a_bot_steps_in(new_window, dedicated, duel):
    ada, bob = duel
    bob.close()
    drop(ada, "a1")
    dedicated.skip(10)
    sees(ada, "Bob is away In 0:")
    dedicated.skip(60)
    ada.wait_for(lambda: len(ada.view.moves) == 2)
    assert "a bot plays" in ada.reads()
    bob = new_window("Bob")
    bob.click("Resume")
    sees(bob, "A bot has stood in for you")
    sees(ada, "Bob is back")
    ada.wait_for(lambda: "a bot plays" not in ada.reads())


def test_f13_a_player_who_walked_off_is_voted_to_a_bot_and_takes_the_seat_back(dedicated, duel):
    ada, bob = duel
    bob.app.table.received_at = time.monotonic()
    open_people(bob)
    assert "Let a bot play" in bob.reads()
    assert "Let a bot play" not in bob.labels
    dedicated.skip(30)
    bob.app.table.received_at -= 30
    bob.click("Let a bot play")
    sees(ada, "Are you still there?")
    dedicated.skip(16)
    bob.wait_for(lambda: bob.view.moves)
    ada.click("Take my seat back")
    bob.wait_for(lambda: "a bot plays" not in bob.reads())


def test_the_clock_shows_for_both(new_window, dedicated):
    ada, bob = new_window("Ada"), new_window("Bob")
    link = dedicated.open_table(ada)
    choose(ada, "No clock", "5 minutes")
    dedicated.start(ada, link, bob)
    sees(ada, "Your time 4:5")
    sees(bob, "Ada 4:5")


def test_a_rematch_takes_one_click_from_each(duel):
    ada, bob = duel
    first = ada.app.table.snapshot.table
    for pile in "1234":
        drop(ada, "a1")
        if pile != "4":
            drop(bob, f"c{pile}")
    bob.click("Rematch")
    sees(bob, "Waiting for Ada. The game starts by itself")
    ada.click("Join the rematch")
    ada.wait_for(lambda: ada.game and bob.game)
    snapshot = ada.app.table.snapshot
    assert (snapshot.table != first, snapshot.you, len(snapshot.chance.entropy)) == (True, (1,), 2)
    assert ada.app.table.is_creator


@pytest.mark.parametrize("sound", [True, False])
def test_a_window_behind_others_calls_when_it_is_ones_move(duel, sound, monkeypatch):
    ada, bob = duel
    played, real_play = [], sounds.play
    calls = lambda: [volume for which, volume in played if which is sounds.YOUR_TURN]  # noqa: E731
    monkeypatch.setattr(sounds, "play", lambda *how: played.append(how) or real_play(*how))
    if not sound:
        bob.click("Turn the sound off")
    bob.post(pygame.WINDOWFOCUSLOST)
    drop(ada, "a1")
    for title in ("● Your move · Boardroom", "Boardroom", "● Your move · Boardroom"):
        bob.wait_for(lambda title=title: bob.window.native.title == title)
    assert calls() == [0.6 * sound]

    bob.post(pygame.WINDOWFOCUSGAINED)
    drop(bob, "a1")
    ada.wait_for(lambda: len(ada.view.moves) == 2)
    assert (bob.window.native.title, ada.window.native.title, len(calls())) == ("Boardroom", "Boardroom", 1)


def test_equal_long_names_stay_apart_when_they_are_shortened(new_window, dedicated):
    ada, twin = new_window("Bartholomew the Longwinded"), new_window("bartholomew the longwinded")
    paste_and_join(twin, dedicated.open_table(ada))
    say(twin, "me too")
    sees(ada, "… 2: me too")


def test_a_player_is_told_when_their_time_ran_out_and_the_log_names_the_bot(new_window, dedicated):
    ada = new_window()
    link = dedicated.open_table(ada, "Conquest")
    choose(ada, "No clock", "1 minute")
    choose(ada, "Normal", "Instant")
    dedicated.start(ada, link)
    ada.wait_for(lambda: ada.app.table.is_up)
    dedicated.skip(61)
    sees(ada, "Your time ran out")
    ada.wait_for(lambda: "Your bot" in [entry.name for entry in ada.game.log.newest_first()])


def test_a_window_follows_a_server_that_has_gone_back_to_a_backup(new_window, process, tmp_path):
    ada = new_window()
    paste_and_join(ada, f"boardroom://127.0.0.1:{process.port}")
    ada.click("New Cubes table")
    ada.click("Start the game")
    ada.wait_for(lambda: ada.game)
    checked_copy(process.folder / "boardroom.db", tmp_path / "backup")
    drop(ada, "a1")
    process.kill()
    for file in process.folder.glob("boardroom.db*"):
        file.unlink()
    checked_copy(tmp_path / "backup", process.folder / "boardroom.db")
    process.start()
    sees(ada, "gone back some moves")
    drop(ada, "d4")
    assert ada.view.moves[0] == "d4"


def test_the_longest_name_leaves_room_for_the_result(new_window, dedicated):
    ada, wide = new_window(), new_window("W" * 40)
    dedicated.start(ada, dedicated.open_table(ada), wide)
    for pile in ("a1", "b2", "a3", "c1"):
        drop(ada, pile)
        drop(wide, "d4")
    sees(ada, "W… wins")


def test_a_tip_makes_way_for_chat_and_a_used_link_leaves_the_join_field(new_window, dedicated):
    ada, bob = new_window("Ada"), new_window("Bob")
    dedicated.start(ada, dedicated.open_table(ada, "Conquest"), bob)
    up = ada.wait_for(lambda: next((each for each in (ada, bob) if each.game and each.view.offers.place), None))
    up.app.profile.change_settings(tips=True)
    sees(up, "Got it")
    say(bob if up is ada else ada, "Are you there?")
    sees(up, "Are you there?")
    tip = next(rect for rect in up.app.overlays.placement.placed.values() if rect.contains(up.spots("Got it")[0].rect))
    assert not tip.colliderect(up.spots("Chat tab")[0].rect.union(up.spots("Say something…")[0].rect))
    go_home(bob)
    assert "Paste" in bob.labels


def test_take_back_is_not_offered_while_it_would_be_refused(duel):
    ada, bob = duel
    drop(ada, "a1")
    ada.click("Take back")
    bob.wait_for(lambda: "Allow" in bob.labels)
    ada.settle()
    assert "Take back" not in ada.labels
    bob.click("Decline")
    ada.wait_for(lambda: "Take back" in ada.labels)
