import shutil
from pathlib import Path

import pygame
import pytest

from boardroom_protocol.conquest.options import CLASSIC, QUICK
from boardroom_protocol.requests import Act
from tests.support.conquest import C
from tests.support.evening import choose, go_home, host, paste_and_join, sees
from tests.support.hands import play_one_step

SAMPLE = Path(__file__).parents[2] / "samples" / "map-v1.toml"


def set_up(hands, *changes, preset="Classic", second_person=None):
    hands.click("3 bots")
    hands.click(preset)
    choose(hands, "Normal", "Instant")
    if second_person:
        hands.click("Remove this seat", -1)
        hands.settle()
        hands.click("Advanced")
        hands.click("Me")
        hands.type(second_person)
        hands.press(pygame.K_RETURN)
    hands.click("All options…")
    for now, wanted in changes:
        choose(hands, now, wanted)
    hands.click("Done")
    hands.click("Start the game")
    hands.wait_for(lambda: hands.game)


def play_until(hands, condition, seconds=120):
    hands.wait_for(lambda: (hands.app.table.is_settled and condition()) or (play_one_step(hands) and False), seconds)


def drop_on(hands, *paths):
    for path in paths:
        pygame.event.post(pygame.Event(pygame.DROPFILE, file=str(path)))
    hands.step()


def test_quick_is_one_click_and_the_last_choice_is_remembered(windows):
    hands = windows()
    set_up(hands, ("Whole map", "Capitals"), preset="Quick")
    assert "Round 1 of 15" in hands.reads()
    go_home(hands)
    hands.click("3 bots")
    sees(hands, "Quick · Goal: Capitals")
    hands.click("Quick")
    sees(hands, "in 15 rounds")
    hands.click("Start the game")
    hands.wait_for(lambda: hands.game)
    assert hands.view.rules == QUICK.in_force


def test_k30_k27_a_draft_and_a_capital_are_clicks_on_the_map(windows):
    hands = windows()
    set_up(hands, ("Dealt", "Draft"), ("Whole map", "Capitals"))
    sees(hands, "Your turn: claim a country")
    hands.click_at(hands.at(country := hands.view.offers.claim[-1]))
    hands.wait_for(lambda: hands.view.owners[country] == 0)
    play_until(hands, lambda: hands.view.offers.capital)
    hands.click_at(hands.at(country))
    hands.wait_for(lambda: hands.view.players[0].capital == country)
    assert "Hold every capital" in hands.reads()


def test_k26_armies_are_dragged_along_a_chain(table_with):
    held = {"Peru": (0, 9), "Brazil": (0, 1), "North Africa": (0, 1)}
    hands = table_with(held, options={"fortify": "connected"}).hands
    hands.drag(hands.at("Peru"), hands.at("North Africa"))
    hands.click("All")
    hands.click("Finish")
    assert hands.armies("Peru", "North Africa") == (1, 9)


@pytest.mark.slow
def test_k22_k25_k27_k28_two_at_one_screen_play_a_classic_game_with_missions_and_fog(windows):
    hands = windows(size=(1280, 720))
    changes = ("Whole map", "Missions"), ("Off", "On"), ("No limit", "5 rounds")
    set_up(hands, *changes, second_person="Cy")
    assert (hands.view.rules.cards, len(hands.view.players)) == (CLASSIC.cards, 3)
    uncovered, seen = None, set()

    def watch_for_leaks():
        nonlocal uncovered
        view, cover = hands.view, hands.game.cover
        if view.result or len(hands.app.table.snapshot.you) < 2:
            return view.result
        if cover.hides_map and view.seat not in (None, uncovered):
            seen.add("cover")
            words, names = hands.reads(), [country.name for country in hands.game.scene.map.countries]
            assert not cover.hides_map or not any(word in words for word in ("Hold", "Put ", "armies ·", "Log", *names))
        if not cover.hides_map and view.seat != uncovered:
            painting = hands.game.board.land._painting
            assert cover._is_lifted
            assert painting is None or painting.colours == hands.game.board.land._colours
            uncovered = view.seat
            seen.add(view.seat)
            assert any(word in hands.reads() for word in ("Hold ", "Put "))
        return False

    play_until(hands, watch_for_leaks, 300)
    assert seen == {"cover", 0, 1}
    sees(hands, "Look at the map")
    assert (min(hands.view.owners) >= 0, hands.reads().count("Hold ") + hands.reads().count("Put ") >= 3) == (
        True,
        True,
    )


def test_k22_without_fog_a_mission_is_covered_until_asked_for_and_again_for_the_next_person(windows):
    hands = windows()
    set_up(hands, ("Whole map", "Missions"), preset="KsirK", second_person="Cy")
    seat = None
    for _ in range(2):
        play_until(hands, lambda last=seat: hands.game.scene.is_up and hands.view.seat != last)
        seat, words = hands.view.seat, hands.reads()
        assert ("The mission is covered" in words, "Hold " in words or "Put " in words) == (True, False)
        hands.click(f"Show {hands.game.scene.name(seat)}’s secrets")
        assert any(word in hands.reads() for word in ("Hold ", "Put "))


def test_f18_a_forced_trade_is_named_and_a_click_on_the_map_says_why_it_waits(table_with):
    hands = table_with({"Peru": (0, 3)}, grants=(3, 3), options={"cards": "fixed"}, cards=5).hands
    assert "trade cards" in hands.reads()
    hands.click_at(hands.at("Peru"))
    sees(hands, "must trade")


def test_k22_k25_the_hand_is_covered_until_asked_for_and_the_best_trade_is_picked(table_with):
    hands = table_with(
        {"Peru": (0, 3), "Brazil": (1, 3)}, ["me", "me"], (3, 3), options={"cards": "fixed"}, cards=5
    ).hands
    assert not any(word in hands.reads() for word in ("Best set", "Trade for"))
    hands.click("Show my cards")
    best = hands.view.offers.trade[0]
    assert f"Best set: {best.armies} armies" in hands.reads()
    hands.click(next(label for label in hands.labels if label.startswith("Cannon")))
    assert "Pick three alike" in hands.reads()
    hands.click(next(label for label in hands.labels if label.startswith("Cannon")))
    hands.click(f"Trade for {best.armies}")
    hands.settle()
    assert (len(hands.game.hand.cards), hands.view.offers.place.most) == (2, 3 + best.armies)


def test_f16_a_dropped_map_is_added_reaches_a_guest_once_and_outlasts_its_file(windows, tmp_path):
    ada, bob = windows("Ada"), windows("Bob")
    link = host(ada)
    for _ in range(2):
        ada.click("Remove this seat", -1)
        ada.settle()
    paste_and_join(bob, link)
    (tmp_path / "notes.txt").write_text("dropped along with it")
    drop_on(ada, tmp_path / "notes.txt", shutil.copy(SAMPLE, tmp_path / "isles.toml"))
    ada.click("Use it at this table")
    sees(bob, "4 countries")
    ada.click("Maps…")
    sees(ada, "Europe")
    assert "4 countries" in ada.reads()
    ada.click("Cancel")
    ada.click("Start the game")
    bob.wait_for(lambda: bob.game)
    digest = bob.app.table.snapshot.attachments["map"]

    shutil.rmtree(ada.app.own_server.folder / "maps")
    bob.close()
    ada.app.own_server.process.kill()
    cached = bob.app.profile.folder / "cache" / digest
    cached.write_bytes(cached.read_bytes()[:-1])
    ada.wait_for(lambda: ada.app.table.trouble)
    ada.wait_for(lambda: not ada.app.table.trouble)
    bob = windows("Bob")
    bob.click("Resume")
    bob.wait_for(lambda: bob.game)
    assert bob.game.scene.map == ada.game.scene.map
    assert cached.read_bytes() == bob.app.table.attachment("map")

    go_home(ada)
    ada.click("Host a game")
    sees(ada, "lacks part of your last set-up")


def test_a_cached_map_is_not_fetched_again(windows, club, monkeypatch):
    hands = windows()
    club.start(hands, club.open_table(hands, "Conquest"))
    go_home(hands)
    monkeypatch.delattr("boardroom_server.history.queries.History._attachment")
    hands.click("Resume")
    hands.wait_for(lambda: hands.game)


def test_a_dropped_file_that_is_no_map_says_why(windows, tmp_path):
    hands = windows()
    (tmp_path / "bad.map").write_text("[Continents]\nA=1\n[Territories]\nX,1,1,A,Nowhere\n")
    drop_on(hands, tmp_path / "bad.map")
    sees(hands, "bad.map cannot be played")
    assert all(word in hands.reads() for word in ("line 4", "Nowhere"))


def test_a_hint_says_what_master_would_do_and_can_be_played(windows):
    hands = windows()
    set_up(hands, preset="KsirK")
    hands.click("Hint")
    sees(hands, "Master would place")
    advised = hands.game.hints.intent
    hands.click("Do it")
    hands.settle()
    assert (hands.view.armies[advised.country], hands.app.table.snapshot.hinted) == (1 + advised.armies, (0,))
    assert "Master would" not in hands.reads()


def test_k22_a_defence_from_behind_the_cover_names_no_country(table_with):
    scene = table_with(
        {"Peru": (0, 1), "Brazil": (1, 5), "Venezuela": (2, 9)}, ["open", "me", "me"], options={"fog": True}
    )
    scene.rival_plays({"type": "end_turn"})
    scene.hands.wait_for(lambda: scene.hands.game.scene.is_up)
    for seat, intent in (
        (1, {"type": "end_turn"}),
        (2, {"type": "attack", "source": C["Venezuela"], "target": C["Brazil"], "armies": 3}),
    ):
        scene.hands.app.table.request(Act, intent, seat)
    sees(scene.hands, "Ada: defend One of your countries")
    assert not any(name in scene.hands.reads() for name in ("Brazil", "Venezuela"))
    scene.hands.click("Defend 2")
    sees(scene.hands, "Over to Cy")


def test_k22_a_double_press_lifts_no_cover_and_ending_a_turn_or_resigning_lowers_it(table_with):
    held = {"Peru": (0, 1), "Brazil": (1, 5), "Venezuela": (2, 9), "Japan": (3, 1)}
    hands = table_with(held, ["me", "me", "open", "open"], options={"fog": True, "cards": "fixed"}).hands
    hands.click("I am Ada")
    hands.click("Hide")
    hands.press(pygame.K_RETURN)
    assert hands.game.cover.hides_map
    hands.click("I am Ada")
    for label in ("Menu", "Resign as Ada…", "Resign"):
        hands.click(label)
    hands.wait_for(lambda: hands.game.scene.is_up and hands.view.seat == 1)
    hands.click("I am Cy")
    hands.click("End turn")
    sees(hands, "The others are playing")


def test_the_dice_let_clicks_through(table_with):
    hands = table_with({"Peru": (0, 30), "Brazil": (1, 30)}, options={"always_most": True}).hands
    for _ in range(2):
        hands.drag(hands.at("Peru"), hands.at("Brazil"))
        hands.settle()
        hands.game._dice_rect.center = hands.at("Brazil")
    assert sum(hands.armies("Peru", "Brazil")) == 56
