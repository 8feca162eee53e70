"""K33-K42 in the window."""

from contextlib import ExitStack

import pygame
import pytest

from boardroom_protocol.conquest.views import NEUTRAL
from boardroom_protocol.links import Link
from tests.support.conquest import C
from tests.support.staged_table import LONG_NAMES, staged_table
from tests.support.window_driver import play_one_step
from tests.support.window_steps import sees

TEAMS = {"teams": [1, 2, 1, 2]}
FOUR = {"Peru": (0, 9), "Brazil": (2, 2), "Japan": (3, 1)}


@pytest.fixture
def staged(tmp_path, new_window):
    with ExitStack() as stack:
        yield lambda seats, options: stack.enter_context(
            staged_table(tmp_path, new_window(size=(1280, 720)), LONG_NAMES[:seats], options)
        )


def test_k35_armies_are_placed_on_and_moved_into_a_mates_country(table_with):
    fixed = table_with(FOUR, ["me", "open", "open", "open"], grants=(3, 0, 0, 0), options=TEAMS)
    driver = fixed.driver
    driver.click_at(driver.at("Brazil"), mod=pygame.KMOD_LCTRL)
    assert driver.armies("Brazil") == (5,)
    driver.click("Next player")
    driver.click("Go on")
    for rival in range(3):
        fixed.rival_plays({"type": "vote", "choice": "go_on"}, rival)
    driver.drag(driver.at("Peru"), driver.at("Brazil"))
    assert "They become Rival 2’s, in Brazil." in driver.reads()
    driver.click("Finish")
    assert (driver.armies("Peru", "Brazil"), driver.view.owners[C["Brazil"]]) == ((1, 13), 2)


def test_k33_k34_k39_the_rail_has_the_teams_the_goal_the_hand_and_a_mates_cards(staged):
    table = staged(8, {"teams": [1, 2] * 4, "goal": "share"})
    driver = table.driver
    assert all(words in driver.reads() for words in ("Your team", "Rivals", "Hold 30 countries", "22 of 30"))
    assert driver.game.board.camera.viewport.size == (1064, 720)

    def cards():
        return {
            spot.label for spot in driver.app.ui.reachable if spot.label.startswith(("Infantry", "Caval", "Cannon"))
        }

    own = cards()
    assert {label for label in driver.labels if label.startswith("Show ")} == {
        f"Show {LONG_NAMES[mate]}’s secrets" for mate in (2, 4, 6)
    }
    driver.move(driver.spots(f"Show {LONG_NAMES[2]}’s secrets")[0].rect.center)
    assert (len(own), len(cards()), own & cards()) == (4, 3, set())
    driver.move((700, 20))
    driver.click("Trade these for +4")
    driver.settle()
    assert (len(cards()), driver.view.offers.place.most) == (1, 11)

    for seat in range(1, 8):
        table.plays(seat, "end_now")
    driver.click("End the game")
    driver.wait_for(lambda: "By team" in driver.labels)
    by_team = driver.wait_for(lambda: "AT THE END" in (words := driver.reads()) and words)
    assert "AT THE END 22 20" in by_team
    driver.click("By team")
    assert "AT THE END 6 5 5 5 6 5 5 5" in driver.reads()
    driver.click("Replay")
    driver.click("Results and graphs")
    sees(driver, "AT THE END 22 20")


@pytest.mark.parametrize("luck", ["dice", pytest.param("none", marks=pytest.mark.slow)])
def test_k37_a_neutral_country_is_taken_with_two_seats(staged, luck):
    table = staged(2, {"neutrals": 3, "closed": 1, "luck": luck})
    driver, table.dice.faces = table.driver, [6, 6, 6, 1, 1] * 3
    source, target = next(
        (source, target)
        for source, country in enumerate(driver.game.scene.map.countries)
        for target in country.neighbours
        if (driver.view.owners[source], driver.view.owners[target]) == (0, NEUTRAL)
    )
    driver.click_at(driver.at(source), mod=pygame.KMOD_LCTRL)
    driver.click("On to the attack")
    driver.settle()
    driver.drag(driver.at(source), driver.at(target))
    driver.click("Finish" if luck == "dice" else "Attack")
    driver.settle()
    assert driver.view.owners[target] == 0
    sees(driver, "2 ROLLS" if luck == "dice" else "It fell −3")


def test_k40_moves_follow_each_other_and_end_the_attacks(table_with):
    held = {"Peru": (0, 9), "Brazil": (0, 1), "North Africa": (0, 1)}
    driver = table_with(held, options={"fortify": "unlimited"}).driver
    driver.drag(driver.at("Peru"), driver.at("North Africa"))
    assert "This ends your attacks." in driver.reads()
    driver.click("Finish")
    driver.settle()
    assert "Blitz" not in driver.reads()
    for country in ("North Africa", "Brazil"):
        driver.click_at(driver.at(country))
    driver.press(pygame.K_3)
    driver.click("Finish")
    assert (driver.armies(*held), driver.view.turn) == ((1, 4, 6), 0)
    driver.click("End turn")
    driver.wait_for(lambda: driver.view.turn == 1)


def test_k42_the_attacker_chooses_how_many_to_send(table_with):
    driver = table_with({"Peru": (0, 12), "Brazil": (1, 4)}, options={"luck": "none"}).driver
    assert not {"Blitz", "Attack 3"} & set(driver.labels)
    driver.move(driver.at("Brazil"))
    assert "11 against 4 100% to take it 7 armies move in" in driver.reads()
    driver.drag(driver.at("Peru"), driver.at("Brazil"))
    driver.press(pygame.K_4)
    assert "4 against 4 0% to take it It takes 5 or more." in driver.reads()
    driver.click("Attack")
    assert driver.armies("Peru", "Brazil") == (8, 1)
    assert "4 sent −4 It held −3" in driver.reads()


def test_k22_mates_at_one_screen_see_no_cards_through_the_cover(table_with):
    fixed = table_with(FOUR, ["me", "me", "open", "open"], options={"teams": [1, 2, 2, 1], "cards": "fixed"}, cards=2)
    driver = fixed.driver

    def shows_cards():
        return any("Infantry" in spot.label + spot.tip for spot in driver.app.ui.reachable)

    assert not shows_cards()
    driver.click("Show Ada’s secrets")
    assert shows_cards()
    driver.click("Hide")
    assert not shows_cards()


@pytest.mark.slow
@pytest.mark.parametrize("fog", [False, True])
def test_the_dice_check_follows_the_draws_of_closed_and_neutral_countries(new_window, dedicated, fog):
    driver, creator = new_window(), dedicated.run(dedicated.server.player())
    options = {"rules": "classic", "deal": "auto", "neutrals": 6, "closed": 4, "fog": fog}
    made = creator.ok("create", game="conquest", seats=["open", "bot:beginner"], options=options, pace="instant")
    table = dedicated.run(made)["table"]
    driver.type(str(Link("127.0.0.1", dedicated.server.port, table)))
    driver.click("Join")
    driver.wait_for(lambda: driver.app.table.has_arrived and driver.app.table.snapshot.chance.entropy)
    dedicated.run(creator.ok("start", table=table))
    driver.wait_for(lambda: driver.game and (driver.view.offers.end_turn or not [play_one_step(driver)]))
    for label in ("Menu", "End the game now…", "End it"):
        driver.click(label)
    driver.wait_for(lambda: driver.game.game_over and "Checking" not in driver.game.game_over.dice.words)
    assert "from the seed. It was fixed before you added" in driver.game.game_over.dice.words
