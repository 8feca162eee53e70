"""In another language, no word of Conquest's stays English."""

import pygame
import pytest

from boardroom_client.games.conquest import manual
from tests.support.conquest import C
from tests.support.untranslated import pseudo_windows
from tests.support.window_driver import play_one_step
from tests.support.window_steps import choose, sees


@pytest.fixture
def drawn():
    with pseudo_windows("Ada", "Cy", "Rival 1") as drawn:
        yield drawn
    ours = {text: source for text, source in drawn.sources.items() if source.startswith("games/conquest")}
    assert len(ours) > 20
    assert drawn.untranslated == {}


def look(driver, *labels):
    for label in labels:
        driver.click(label)
        driver.settle()
        driver.reads()


def test_the_set_up_and_the_opening(drawn, new_window):
    driver = new_window()
    driver.app.profile.change_settings(name="Ada")
    look(driver, "3 bots", "Classic")
    choose(driver, "Normal", "Instant")
    look(driver, "All options…")
    for now, wanted in (("Dealt", "Draft"), ("Whole map", "Capitals"), ("No limit", "5 rounds")):
        choose(driver, now, wanted)
    look(driver, "Done", "Start the game")
    driver.wait_for(lambda: driver.game)
    for phase in ("claim", "place", "capital", "attack"):
        driver.wait_for(lambda offer=phase: getattr(driver.view.offers, offer) or (play_one_step(driver) and False), 60)
        driver.reads()


def test_a_turn_the_menus_the_end_and_the_replay(drawn, table_with):
    options = {"cards": "fixed", "goal": "missions"}
    fixed = table_with(
        {"Peru": (0, 9), "Argentina": (0, 2), "Venezuela": (1, 9)}, grants=(3, 0), options=options, cards=5
    )
    driver = fixed.driver
    driver.reads()
    driver.press(pygame.K_c)
    driver.settle()
    look(driver, "Place for me", "Next player")
    fixed.rival_plays({"type": "vote", "choice": "go_on"})
    look(driver, "Go on", "down to 1", "Blitz down to 2", "Move", "Attack 3")
    driver.move(driver.at("Brazil"))
    driver.reads()
    fixed.dice.faces = [6, 6, 6, 1]
    driver.drag(driver.at("Peru"), driver.at("Brazil"))
    look(driver, "−10", "Finish", "End turn")
    fixed.rival_plays({"type": "attack", "source": C["Venezuela"], "target": C["Peru"], "armies": 3})
    look(driver, "Defend 2", "Menu", "This table's rules…")
    sees(driver, "Missions")
    look(driver, "Done", "Menu", "Resign…", "Cancel", "Menu", "End the game now…", "Propose it")
    fixed.rival_plays({"type": "end_now"})
    driver.wait_for(lambda: driver.game.game_over.dice.icon != "hourglass")
    look(driver, "Armies", "Income", "Luck", "Replay", "Results and graphs", "Back to the replay")


def test_two_people_at_one_screen_in_the_fog(drawn, table_with):
    driver = table_with(
        {"Peru": (0, 9), "Brazil": (1, 2)}, ["me", "me"], options={"fog": True, "goal": "missions"}
    ).driver
    driver.reads()
    look(driver, "I am Ada")
    driver.drag(driver.at("Peru"), driver.at("Brazil"))
    look(driver, "Defend 2", "Menu", "Resign as Cy…")


def test_the_manual():
    with pseudo_windows() as drawn:
        for title, page in manual.pages().items():
            for text in (title, *page, *page.values()):
                drawn.note(text)
    assert (len(drawn.sources) > 50, drawn.untranslated) == (True, {})
