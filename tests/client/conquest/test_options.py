import shutil
from pathlib import Path

import pygame
import pytest

from boardroom_protocol.conquest.options import CLASSIC, QUICK
from boardroom_protocol.requests import Act
from tests.support.conquest import C
from tests.support.window_driver import play_one_step
from tests.support.window_steps import choose, go_home, host, paste_and_join, sees

SAMPLE = Path(__file__).parents[2] / "samples" / "map-v1.toml"


def set_up(driver, *changes, preset="Classic", second_person=None):
    driver.click("3 bots")
    driver.click(preset)
    choose(driver, "Normal", "Instant")
    if second_person:
        driver.click("Remove this seat", -1)
        driver.settle()
        driver.click("Advanced")
        driver.click("Me")
        driver.type(second_person)
        driver.press(pygame.K_RETURN)
    driver.click("All options…")
    for now, wanted in changes:
        choose(driver, now, wanted)
    driver.click("Done")
    driver.click("Start the game")
    driver.wait_for(lambda: driver.game)


def play_until(driver, condition, seconds=120):
    driver.wait_for(lambda: (driver.app.table.is_settled and condition()) or (play_one_step(driver) and False), seconds)


def drop_on(driver, *paths):
    for path in paths:
        pygame.event.post(pygame.Event(pygame.DROPFILE, file=str(path)))
    driver.step()


def test_quick_is_one_click_and_the_last_choice_is_remembered(new_window):
    driver = new_window()
    set_up(driver, ("Whole map", "Capitals"), preset="Quick")
    assert "Round 1 of 15" in driver.reads()
    go_home(driver)
    driver.click("3 bots")
    sees(driver, "Quick · Goal: Capitals")
    driver.click("Quick")
    sees(driver, "in 15 rounds")
    driver.click("Start the game")
    driver.wait_for(lambda: driver.game)
    assert driver.view.rules == QUICK.in_force


def test_k30_k27_a_draft_and_a_capital_are_clicks_on_the_map(new_window):
    driver = new_window()
    set_up(driver, ("Dealt", "Draft"), ("Whole map", "Capitals"))
    sees(driver, "Your turn: claim a country")
    driver.click_at(driver.at(country := driver.view.offers.claim[-1]))
    driver.wait_for(lambda: driver.view.owners[country] == 0)
    play_until(driver, lambda: driver.view.offers.capital)
    driver.click_at(driver.at(country))
    driver.wait_for(lambda: driver.view.players[0].capital == country)
    assert "Hold every capital" in driver.reads()


def test_k26_armies_are_dragged_along_a_chain(table_with):
    held = {"Peru": (0, 9), "Brazil": (0, 1), "North Africa": (0, 1)}
    driver = table_with(held, options={"fortify": "connected"}).driver
    driver.drag(driver.at("Peru"), driver.at("North Africa"))
    driver.click("All")
    driver.click("Finish")
    assert driver.armies("Peru", "North Africa") == (1, 9)


@pytest.mark.slow
def test_k22_k25_k27_k28_two_at_one_screen_play_a_classic_game_with_missions_and_fog(new_window):
    driver = new_window(size=(1280, 720))
    changes = ("Whole map", "Missions"), ("Off", "On"), ("No limit", "5 rounds")
    set_up(driver, *changes, second_person="Cy")
    assert (driver.view.rules.cards, len(driver.view.players)) == (CLASSIC.cards, 3)
    uncovered, seen = None, set()

    def watch_for_leaks():
        nonlocal uncovered
        view, cover = driver.view, driver.game.cover
        if view.result or len(driver.app.table.snapshot.you) < 2:
            return view.result
        if cover.hides_map and view.seat not in (None, uncovered):
            seen.add("cover")
            words, names = driver.reads(), [country.name for country in driver.game.scene.map.countries]
            assert not cover.hides_map or not any(word in words for word in ("Hold", "Put ", "armies ·", "Log", *names))
        if not cover.hides_map and view.seat != uncovered:
            painting = driver.game.board.land._painting
            assert cover._is_lifted
            assert painting is None or painting.colours == driver.game.board.land._colours
            uncovered = view.seat
            seen.add(view.seat)
            assert any(word in driver.reads() for word in ("Hold ", "Put "))
        return False

    play_until(driver, watch_for_leaks, 300)
    assert seen == {"cover", 0, 1}
    sees(driver, "Look at the map")
    assert (min(driver.view.owners) >= 0, driver.reads().count("Hold ") + driver.reads().count("Put ") >= 3) == (
        True,
        True,
    )


def test_k22_without_fog_a_mission_is_covered_until_asked_for_and_again_for_the_next_person(new_window):
    driver = new_window()
    set_up(driver, ("Whole map", "Missions"), preset="KsirK", second_person="Cy")
    seat = None
    for _ in range(2):
        play_until(driver, lambda last=seat: driver.game.scene.is_up and driver.view.seat != last)
        seat, words = driver.view.seat, driver.reads()
        assert ("The mission is covered" in words, "Hold " in words or "Put " in words) == (True, False)
        driver.click(f"Show {driver.game.scene.name(seat)}’s secrets")
        assert any(word in driver.reads() for word in ("Hold ", "Put "))


def test_f18_a_forced_trade_is_named_and_a_click_on_the_map_says_why_it_waits(table_with):
    driver = table_with({"Peru": (0, 3)}, grants=(3, 3), options={"cards": "fixed"}, cards=5).driver
    assert "trade cards" in driver.reads()
    driver.click_at(driver.at("Peru"))
    sees(driver, "must trade")


def test_k22_k25_the_hand_is_covered_until_asked_for_and_the_best_trade_is_picked(table_with):
    driver = table_with(
        {"Peru": (0, 3), "Brazil": (1, 3)}, ["me", "me"], (3, 3), options={"cards": "fixed"}, cards=5
    ).driver
    assert not any(word in driver.reads() for word in ("Best set", "Trade for"))
    driver.click("Show my cards")
    best = driver.view.offers.trade[0]
    assert f"Best set: {best.armies} armies" in driver.reads()
    driver.click(next(label for label in driver.labels if label.startswith("Cannon")))
    assert "Pick three alike" in driver.reads()
    driver.click(next(label for label in driver.labels if label.startswith("Cannon")))
    driver.click(f"Trade for {best.armies}")
    driver.settle()
    assert (len(driver.game.hand.cards), driver.view.offers.place.most) == (2, 3 + best.armies)


def test_f16_a_dropped_map_is_added_reaches_a_guest_once_and_outlasts_its_file(new_window, tmp_path):
    ada, bob = new_window("Ada"), new_window("Bob")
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
    bob = new_window("Bob")
    bob.click("Resume")
    bob.wait_for(lambda: bob.game)
    assert bob.game.scene.map == ada.game.scene.map
    assert cached.read_bytes() == bob.app.table.attachment("map")

    go_home(ada)
    ada.click("Host a game")
    sees(ada, "lacks part of your last set-up")


def test_a_cached_map_is_not_fetched_again(new_window, dedicated, monkeypatch):
    driver = new_window()
    dedicated.start(driver, dedicated.open_table(driver, "Conquest"))
    go_home(driver)
    monkeypatch.delattr("boardroom_server.history.queries.History._attachment")
    driver.click("Resume")
    driver.wait_for(lambda: driver.game)


def test_a_dropped_file_that_is_no_map_says_why(new_window, tmp_path):
    driver = new_window()
    (tmp_path / "bad.map").write_text("[Continents]\nA=1\n[Territories]\nX,1,1,A,Nowhere\n")
    drop_on(driver, tmp_path / "bad.map")
    sees(driver, "bad.map cannot be played")
    assert all(word in driver.reads() for word in ("line 4", "Nowhere"))


def test_a_hint_says_what_master_would_do_and_can_be_played(new_window):
    driver = new_window()
    set_up(driver, preset="KsirK")
    driver.click("Hint")
    driver.click("Show the hint")
    sees(driver, "Master would place")
    advised = driver.game.hints.intent
    driver.click("Do it")
    driver.settle()
    assert (driver.view.armies[advised.country], driver.app.table.snapshot.hinted) == (1 + advised.armies, (0,))
    assert "Master would" not in driver.reads()


def test_k22_a_defence_from_behind_the_cover_names_no_country(table_with):
    scene = table_with(
        {"Peru": (0, 1), "Brazil": (1, 5), "Venezuela": (2, 9)}, ["open", "me", "me"], options={"fog": True}
    )
    scene.rival_plays({"type": "end_turn"})
    scene.driver.wait_for(lambda: scene.driver.game.scene.is_up)
    for seat, intent in (
        (1, {"type": "end_turn"}),
        (2, {"type": "attack", "source": C["Venezuela"], "target": C["Brazil"], "armies": 3}),
    ):
        scene.driver.app.table.request(Act, intent, seat)
    sees(scene.driver, "Ada: defend One of your countries")
    assert not any(name in scene.driver.reads() for name in ("Brazil", "Venezuela"))
    scene.driver.click("Defend 2")
    sees(scene.driver, "Over to Cy")


def test_k22_a_double_press_lifts_no_cover_and_ending_a_turn_or_resigning_lowers_it(table_with):
    held = {"Peru": (0, 1), "Brazil": (1, 5), "Venezuela": (2, 9), "Japan": (3, 1)}
    driver = table_with(held, ["me", "me", "open", "open"], options={"fog": True, "cards": "fixed"}).driver
    driver.click("I am Ada")
    driver.click("Hide")
    driver.press(pygame.K_RETURN)
    assert driver.game.cover.hides_map
    driver.click("I am Ada")
    for label in ("Menu", "Resign as Ada…", "Resign"):
        driver.click(label)
    driver.wait_for(lambda: driver.game.scene.is_up and driver.view.seat == 1)
    driver.click("I am Cy")
    driver.click("End turn")
    driver.click("End turn anyway")
    sees(driver, "The others are playing")


def test_the_dice_let_clicks_through(table_with):
    driver = table_with({"Peru": (0, 30), "Brazil": (1, 30)}, options={"always_most": True}).driver
    driver.click("Attack 3")
    for _ in range(2):
        driver.drag(driver.at("Peru"), driver.at("Brazil"))
        driver.settle()
    assert sum(driver.armies("Peru", "Brazil")) == 56
    driver.move(driver.game.dice.last_rect.center)
    assert driver.app.ui.hit_area_at_pointer() is None
