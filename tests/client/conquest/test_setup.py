"""Presets, teams and house rules in the window's set-up, and what the home screen and the lists say of them."""

import pygame
import pytest

from boardroom_client.games.conquest.setup import own_presets
from boardroom_client.profile.profile import TablePlan
from boardroom_client.screens.history.game_list import _place
from boardroom_protocol.answers import Listing
from boardroom_protocol.conquest import intents
from boardroom_protocol.seats import Seat
from boardroom_protocol.terms import Terms
from tests.support.window_steps import choose, go_home, host, paste_and_join, sees

BOT = "bot:beginner"


def table_of(driver):
    driver.settle()
    return driver.app.table.snapshot


def enter(driver, text):
    driver.type(text)
    driver.press(pygame.K_RETURN)


def test_a_newcomer_chooses_a_preset_and_moves_with_the_third_click(new_window, monkeypatch):
    driver, clicks = new_window(newcomer=True), []
    click_at = driver.click_at
    monkeypatch.setattr(driver, "click_at", lambda point: (clicks.append(point), click_at(point)))
    driver.app.profile.set_pace("instant")
    driver.click("Play Conquest")
    assert {"KsirK", "Classic", "Quick", "Teams", "Duel"} <= set(driver.labels)
    assert "All place, then all attack. No cards." in driver.reads()
    driver.click("Classic")
    offer = driver.wait_for(lambda: driver.game and driver.game.board.plates and driver.view.offers.place)
    country = offer.countries[0]
    before = driver.view.armies[country]
    driver.click_at(driver.at(country))
    driver.wait_for(lambda: driver.view.armies[country] == before + 1)
    assert (len(clicks), driver.view.rules.cards) == (3, "escalating")

    go_home(driver)
    assert "Classic · Cards, and new armies" in driver.reads()
    assert "World · Classic" in driver.reads()
    driver.click("Play Conquest")
    driver.wait_for(lambda: driver.game)
    assert driver.view.rules.cards == "escalating"


def test_teams_for_eight_a_clash_a_house_rule_and_what_a_guest_sees(new_window):
    ada, bob = new_window(size=(1008, 668)), new_window("Bob")
    paste_and_join(bob, host(ada))
    sees(bob, "You have a seat")
    ada.click("Duel")
    ada.wait_for(lambda: len(ada.app.table.snapshot.seats) == 2)
    assert table_of(ada).options["neutrals"] == 14
    ada.click("Teams")
    ada.wait_for(lambda: ada.app.table.snapshot.teams == (1, 2, 1, 2))
    for count in range(5, 9):
        ada.click("Add a seat")
        ada.wait_for(lambda count=count: len(ada.app.table.snapshot.seats) == count)
    ada.click("Team 2")
    ada.click("Team 1")
    ada.wait_for(lambda: ada.app.table.snapshot.teams == (1, 1, 1, 2, 1, 2, 1, 2))

    ada.click("All options…")
    assert "No neutrals" not in ada.reads()
    ada.click("Whole map")
    ada.click("Missions")
    sees(ada, "Teams and missions do not mix")
    for label in ("House rules", "No neutrals", "Another number…"):
        ada.click(label)
    enter(ada, "15")
    assert ("from 0 to 14" in ada.reads(), "Continue" in ada.labels) == (True, True)
    ada.press(pygame.K_BACKSPACE)
    enter(ada, "1")
    sees(ada, "House rules (1)")
    assert "do not mix" not in ada.reads()
    ada.click("Done")

    sees(bob, "Teams · Neutrals: 11 neutrals")
    assert (bob.reads().count("Team 1"), {"Team 1", "Duel"} & set(bob.labels)) == (5, set())
    ada.click("Copy invitation")
    assert "The rules are Teams with 1 change, and the map is World." in pygame.scrap.get_text()
    ada.click("Start the game")
    ada.wait_for(lambda: ada.game)
    (saved,) = ada.app.profile.tables
    assert (saved.mates, saved.others[0], saved.description.preset) == (4, "Bob", "teams")


@pytest.mark.slow
def test_a_preset_is_saved_used_in_the_next_window_and_deleted(new_window, monkeypatch):
    monkeypatch.setattr(own_presets, "MOST_PRESETS", 1)
    ada = new_window()
    for label in ("3 bots", "Teams", "All options…"):
        ada.click(label)
    choose(ada, "Off", "On")
    for label in ("Done", "My presets", "Save these rules…"):
        ada.click(label)
    ada.type("Friday ")
    ada.click("Save")
    wanted = table_of(ada).options
    for name, answer in (("Monday", "There is room for 1 presets"), ("Friday", "Replace Friday?")):
        ada.click("Friday")
        ada.click("Save these rules…")
        enter(ada, name)
        sees(ada, answer)
        ada.click("Cancel")
    ada.close()

    ada = new_window()
    ada.click("3 bots")
    ada.click("Duel")
    ada.wait_for(lambda: len(ada.app.table.snapshot.seats) == 2)
    choose(ada, "My presets", "Friday")
    assert (table_of(ada).options, len(table_of(ada).seats)) == (wanted, 4)
    ada.click("Start the game")
    ada.wait_for(lambda: ada.game)
    go_home(ada)
    assert "Friday · Teams with 1 change" in ada.reads()
    for label in ("3 bots", "Friday", "Delete a preset…", "Friday", "Delete"):
        ada.click(label)
    assert ("My presets" in ada.labels, ada.app.profile.own_presets("conquest")) == (True, {})


def test_a_remembered_set_up_that_no_longer_fits_keeps_what_it_can(new_window):
    ada = new_window()
    options = {"rules": "classic", "map": "gone", "teams": [1, 2, 2], "neutrals": 30, "later": 1}
    ada.app.profile.remember_plan("conquest", TablePlan((*[BOT] * 9, "me"), options))
    ada.click("Play Conquest")
    ada.wait_for(lambda: ada.game)
    table = ada.app.table.snapshot
    assert (table.you, table.teams, table.description.map) == ((7,), (1, 2, 2, 1, 2, 2, 1, 2), "World")
    assert (ada.view.rules.neutrals, ada.view.rules.cards) == (14, "escalating")


def test_history_shows_the_map_the_rules_the_place_and_the_rating(new_window):
    ada = new_window()
    options = {"rules": "classic", "deal": "auto", "round_limit": 1}
    ada.app.profile.remember_plan("conquest", TablePlan(("me", BOT, BOT), options, pace="instant"))
    ada.click("Play Conquest")
    ada.wait_for(lambda: ada.game)
    ada.app.table.act(intents.Resign(), None, any_time=True)
    ada.wait_for(lambda: ada.view.result)
    ada.click("Home")
    ada.click("History")
    sees(ada, "World · Quick with 1 change · With")
    assert ("Place 3 of 3" in ada.reads(), "(−" in ada.reads()) == (True, True)


@pytest.mark.parametrize(
    ("teams", "places", "said"),
    [((1, 2, 3) * 2, (5, 1, 3) * 2, "Place 3 of 3"), ((1, 2) * 2, (3, 1) * 2, ""), ((1, 1, 2, 3), (4, 1, 2, 3), "")],
)
def test_a_place_counts_teams(teams, places, said):
    seats = (Seat("bot"),) * len(teams)
    assert _place(Listing("t", "conquest", "finished", "", "", seats, Terms(), teams=teams, places=places), 0) == said


def test_no_tip_repeats_what_the_set_up_shows(new_window):
    ada = new_window()
    host(ada)
    ada.click("Classic")
    ada.wait_for(lambda: table_of(ada).options["rules"] == "classic")
    ada.step()
    assert (ada.spots("Classic")[0].tip, ada.spots("KsirK")[0].tip) == ("", "All place, then all attack. No cards.")
    ada.click("Maps…")
    assert ada.wait_for(lambda: ada.spots("Spice Islands"))[0].tip == ""
