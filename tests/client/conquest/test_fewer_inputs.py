from unittest import mock

import pygame
import pytest

from tests.support.conquest import C
from tests.support.window_driver import MODIFIER_KEYS
from tests.support.window_steps import go_home, sees

CHAIN = ("Brazil", "North Africa", "Egypt", "Middle East")
WINS = [6, 6, 6, 1]


@pytest.mark.parametrize("luck", ["dice", pytest.param("none", marks=pytest.mark.slow)])
def test_k21_a_round_of_four_conquests_takes_nine_inputs(table_with, luck):
    fixed = table_with({"Peru": (0, 20)}, ["me", "bot:beginner"], grants=(5, 0), options={"luck": luck})
    driver, fixed.dice.faces = fixed.driver, WINS * 4
    with mock.patch.object(driver, "post", wraps=driver.post) as posted:
        driver.click_at(driver.at("Peru"), mod=pygame.KMOD_LCTRL)
        driver.click("Next player")
        driver.wait_for(lambda: driver.view.offers.attack)
        for country in ("Peru", *CHAIN):
            driver.click_at(driver.at(country))
            driver.settle()
        driver.press(pygame.K_RETURN)
        assert driver.armies("Peru", *CHAIN) == (1, 1, 1, 1, 21 if luck == "dice" else 17)
        assert all(driver.view.owners[C[country]] == 0 for country in CHAIN)
        driver.click("End turn")
        driver.wait_for(lambda: not driver.view.offers.end_turn)
    kinds = (pygame.MOUSEBUTTONDOWN, pygame.KEYDOWN, pygame.MOUSEWHEEL)
    inputs = [
        c for c in posted.call_args_list if c.args[0] in kinds and c.kwargs.get("key") not in MODIFIER_KEYS.values()
    ]
    assert len(inputs) == 9


def test_k21_the_number_starts_at_all_and_the_slider_the_wheel_and_digits_change_it(table_with):
    fixed = table_with({"Peru": (0, 26)}, ["me", "bot:beginner"])
    driver, fixed.dice.faces = fixed.driver, WINS * 2
    driver.drag(driver.at("Peru"), driver.at("Brazil"))
    march = driver.wait_for(lambda: driver.game.orders.march)
    assert march.armies == 25
    driver.wheel(-2)
    assert march.armies == 23
    for key, armies in [(pygame.K_1, 1), (pygame.K_KP7, 17), (pygame.K_9, 9)]:
        driver.press(key)
        assert march.armies == armies
    track = next(spot.rect for spot in driver.app.ui.reachable if spot.label == "How many armies")
    driver.drag(track.center, (track.left - 40, track.centery))
    assert march.armies == 1
    driver.click_at(driver.at("North Africa"))
    assert "Send more armies to attack on from Brazil." in driver.reads()
    driver.drag(track.midleft, track.center)
    assert march.armies == 13
    driver.click_at(driver.at("Japan"))
    assert "First say how many armies go to Brazil." in driver.reads()
    driver.drag(driver.at("Brazil"), driver.at("North Africa"))
    assert driver.armies("Peru", "Brazil", "North Africa") == (13, 12, 1)


def test_k21_no_attack_follows_by_itself_once_a_trade_has_come_between(table_with):
    held = {"Peru": (0, 20), "Brazil": (2, 1)}
    fixed = table_with(held, ["me", "open", "open"], options={"cards": "fixed"}, cards=6)
    driver, fixed.dice.faces = fixed.driver, WINS * 2
    for country in ("Peru", "Brazil", "North Africa"):
        driver.click_at(driver.at(country))
        driver.settle()
    assert driver.view.offers.must_trade
    driver.press(pygame.K_c)
    driver.settle()
    driver.click_at(driver.at("Peru"), mod=pygame.KMOD_LCTRL)
    driver.click("On to the attack")
    driver.settle()
    assert (driver.view.offers.end_turn, driver.view.owners[C["North Africa"]]) == (True, 1)


def test_newcomers_blitz_and_the_choice_outlasts_the_screen(table_with):
    driver = table_with({"Peru": (0, 9)}).driver
    assert (driver.game.orders.dice, driver.game.orders.down_to) == (None, 1)
    for labels, choice in [(("Attack 2",), (2, 1)), (("down to 1", "Blitz down to 3"), (None, 3))]:
        for label in labels:
            driver.click(label)
        go_home(driver)
        driver.click("Resume")
        driver.wait_for(lambda: driver.game)
        assert (driver.game.orders.dice, driver.game.orders.down_to) == choice
    driver.app.profile.flush()
    assert '"conquest.down_to"' in (driver.app.profile.folder / "settings.json").read_text()


def test_k32_the_card_counts_the_armies_above_the_limit_and_tells_of_a_single_roll(table_with):
    held = {"Peru": (0, 18), "Japan": (0, 9), "Brazil": (1, 14), "Mongolia": (1, 14)}
    driver = table_with(held, options={"battle": "classic"}).driver

    def card(country):
        driver.move(driver.at(country))
        words = driver.wait_for(lambda: "attacker" in (shown := driver.reads()) and shown)
        return words[words.index(f"Attack {country}") :].removeprefix(f"Attack {country} ").split(" left")[0]

    eight = card("Mongolia")
    assert eight.startswith("8 against 14 ")
    assert card("Brazil").startswith("17 against 14 78.1% to take it About ")
    assert "single roll" not in driver.reads()
    driver.click("down to 1")
    driver.click("Blitz down to 10")
    assert card("Brazil") == eight
    driver.move(driver.at("Mongolia"))
    assert "0 against 14 0% to take it No army is above the limit." in driver.reads()
    driver.click("Attack 2")
    assert card("Brazil").startswith("17 against 14 78.1%")
    assert "This is a single roll of 2 dice." in driver.reads()


@pytest.mark.parametrize(("armies", "asks"), [(9, True), (2, False)])
def test_end_turn_asks_once_before_it_throws_away_an_easy_card(table_with, armies, asks):
    driver = table_with({"Peru": (0, armies)}, options={"cards": "fixed"}).driver
    driver.click("End turn")
    if asks:
        assert "Go without a card?" in driver.reads()
        driver.click("Keep playing")
        driver.settle()
        assert driver.view.turn == 0
        driver.click("End turn")
    driver.settle()
    assert driver.view.turn == 1


def test_a_turn_opens_with_who_took_what_and_the_wide_log_shows_it_on_the_map(table_with):
    fixed = table_with({"Peru": (0, 1), "Japan": (0, 1), "Brazil": (1, 2)})
    driver, fixed.dice.faces = fixed.driver, [6, 1]
    driver.click("End turn")
    driver.settle()
    fixed.rival_plays({"type": "attack", "source": C["Brazil"], "target": C["Peru"], "armies": 1})
    assert "Since your last turn" not in driver.reads()
    fixed.rival_plays({"type": "end_turn"})
    sees(driver, "Since your last turn Rival 1 took Peru.")
    driver.click_at(driver.at("Japan"))
    driver.settle()
    assert "Since your last turn" not in driver.reads()

    driver.press(pygame.K_l)
    (line,) = (spot for spot in driver.app.ui.reachable if "took your Peru" in spot.label)
    with mock.patch.object(driver.game.board, "draw", wraps=driver.game.board.draw) as drawn:
        driver.move(line.rect.center)
    assert drawn.call_args.args[2].spotlight == (C["Peru"],)
    assert min(driver.at(country)[0] for country in C.values()) > line.rect.right


def test_who_took_what_does_not_come_back_when_one_country_is_won_back(table_with):
    held = {"Peru": (0, 1), "Japan": (0, 1), "Venezuela": (0, 9), "Brazil": (1, 2), "Mongolia": (1, 2)}
    fixed = table_with(held, options={"always_go_on": True})
    driver, fixed.dice.faces = fixed.driver, [6, 1, 6, 1, *WINS]
    driver.click("End turn")
    driver.settle()
    for source, target in (("Brazil", "Peru"), ("Mongolia", "Japan")):
        fixed.rival_plays({"type": "attack", "source": C[source], "target": C[target], "armies": 1})
    fixed.rival_plays({"type": "end_turn"})
    sees(driver, "Since your last turn")
    driver.click("Place for me")
    driver.click("Next player")
    driver.settle()
    fixed.rival_plays({"type": "place", "country": C["Brazil"], "armies": driver.view.players[1].to_place})
    fixed.rival_plays({"type": "next_player"})
    driver.settle()
    driver.drag(driver.at("Venezuela"), driver.at("Peru"))
    driver.click("Finish")
    driver.settle()
    assert [loss.countries for loss in driver.view.losses] == [(C["Japan"],)]
    assert "Since your last turn" not in driver.reads()


@pytest.mark.slow
def test_the_wide_log_scrolls_to_the_first_line_and_back(table_with):
    driver = table_with({name: (n % 2, 3) for n, name in enumerate(C)}, size=(1280, 720)).driver
    driver.click("The whole log")
    driver.wait_for(lambda: "Earlier" in driver.labels)
    assert "won the draw" not in driver.reads()
    driver.move((100, 300))
    driver.wheel(99)
    assert "won the draw" in driver.reads()
    assert "Earlier" not in driver.labels
    driver.wheel(-99)
    assert "Later" not in driver.labels
    driver.press(pygame.K_ESCAPE)
    assert "Close the log" not in driver.labels


def test_enter_ends_the_turn_once_the_window_has_asked_about_the_card(table_with):
    driver = table_with({"Peru": (0, 9)}, options={"cards": "fixed"}).driver
    driver.press(pygame.K_e)
    sees(driver, "Go without a card?")
    driver.press(pygame.K_RETURN)
    driver.wait_for(lambda: not driver.view.offers.end_turn)
