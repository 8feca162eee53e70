from itertools import combinations
from unittest import mock

import pygame
import pytest

from boardroom_client.games.conquest.map.tokens import figures, token
from boardroom_client.games.conquest.panels import floating
from boardroom_client.ui.widgets import Style
from boardroom_protocol.seats import FLAGS
from tests.support.conquest import NAMES, C

SIX = {name: (number % 6, 1 + number % 19) for number, name in enumerate(NAMES)}


@pytest.mark.parametrize(
    ("armies", "in_full", "fitted"),
    [
        (3, "infantry infantry infantry", "infantry"),
        (5, "cavalry", "cavalry"),
        (27, "cannon cannon cavalry infantry infantry", "cannon cavalry"),
    ],
)
def test_k15_an_infantryman_is_1_a_cavalryman_5_and_a_cannon_10(armies, in_full, fitted):
    assert (figures(armies, in_full=True), figures(armies, in_full=False)) == (in_full.split(), fitted.split())


def test_k15_owners_can_be_told_apart_without_colour(new_window):
    new_window()
    emblems = [pygame.mask.from_threshold(token(flag, 1, 2, False, False), "#0B1420", (24, 24, 24)) for flag in FLAGS]
    for one, other in combinations(emblems, 2):
        assert one.count() + other.count() - 2 * one.overlap_area(other, (0, 0)) > 25


@pytest.mark.parametrize("size", [(1280, 720), (1440, 900), (1920, 1080)])
def test_six_players_fit_and_no_panel_hides_a_token(table_with, size):
    driver = table_with(SIX, ["me"] + ["open"] * 5, size=size).driver
    driver.click("Attack 1")
    driver.drag(driver.at("Western United States"), driver.at("Alberta"))
    driver.settle()
    assert driver.game.dice.rolls

    window, spots = driver.app.ui.canvas.rect, driver.app.ui.hit_areas
    assert all(window.contains(spot.rect) for spot in spots)
    assert not any(a.rect.colliderect(b.rect) for a, b in combinations([s for s in spots if s.action], 2))
    for country in range(42):
        assert not any(spot.rect.collidepoint(driver.at(country)) for spot in spots), NAMES[country]
        assert driver.game.board.country_at(driver.at(country)) == country


def test_f19_put_out_then_resized_zoomed_and_reloaded(table_with):
    fixed = table_with({"Peru": (0, 1), "Brazil": (1, 9), "Japan": (2, 9)}, ["me", "open", "open"])
    driver = fixed.driver
    driver.click("End turn")
    driver.settle()
    fixed.dice.faces = [6, 6, 6, 1]
    fixed.rival_plays({"type": "attack", "source": C["Brazil"], "target": C["Peru"], "armies": 3})
    assert "You are out" in driver.reads()

    for size in [(1280, 720), (2000, 1300), (1333, 777)]:
        driver.window.native.size = size
        driver.move((600, 400))
        driver.wheel(3, mod=pygame.KMOD_LCTRL)
        driver.click_at((600, 400))
        driver.wait_for(lambda: driver.game.board.land.is_sharp)
    driver.click("Menu")
    assert "Resign…" not in driver.labels
    driver.click("Save and go home")
    driver.click("Resume")
    driver.wait_for(lambda: "put you out" in driver.reads())
    assert "Out in round 2" in driver.reads()


def test_k13_a_proposal_to_end_is_answered_and_the_end_screen_ranks_everyone(table_with):
    fixed = table_with({"Peru": (0, 5), "Brazil": (0, 2)})
    driver = fixed.driver
    fixed.rival_plays({"type": "end_now"})
    assert "Rival 1 would end the game now" in driver.reads()
    driver.click("End the game")
    driver.wait_for(lambda: "Look at the map" in driver.labels)
    assert "40 countries · 40 armies Rival 1 2 2 countries · 7 armies You" in driver.reads()

    driver.click("Look at the map")
    driver.click("Home")
    driver.wait_for(lambda: not driver.app.profile.tables)


@pytest.mark.parametrize(
    ("held", "fog", "words", "style"),
    [
        (30, False, "You would win.", Style.MAIN),
        (2, False, "You would lose. Rival 1 would win.", Style.PLAIN),
        (21, False, "You would share a draw.", Style.PLAIN),
        (30, True, "The fog hides if that is you.", Style.PLAIN),
    ],
)
def test_k13_a_proposal_says_who_would_win_and_tempts_only_the_leader(table_with, held, fog, words, style):
    fixed = table_with(dict.fromkeys(NAMES[:held], (0, 1)), options={"fog": fog})
    fixed.rival_plays({"type": "end_now"})
    with mock.patch.object(floating, "draw_question", wraps=floating.draw_question) as drawn:
        assert words in fixed.driver.reads()
    assert drawn.call_args.args[-1][-1].style is style


@pytest.mark.parametrize(("rival", "button"), [("open", "Propose it"), ("bot:beginner", "End it")])
def test_k13_the_dialog_says_whether_it_ends_the_game_or_only_proposes_that(table_with, rival, button):
    driver = table_with({"Peru": (0, 5)}, ["me", rival]).driver
    driver.click("Menu")
    driver.click("End the game now…")
    assert ("you can lose rating points" in driver.reads(), "ahead of a bot" in driver.reads()) == (
        True,
        rival != "open",
    )
    driver.click(button)
    driver.settle()
    assert (driver.view.result is None) == (rival == "open")


def test_k13_resigning_asks_first_and_the_rest_can_be_skipped(table_with):
    lopsided = {name: (n % 3, 30 if n % 3 == 1 else 1) for n, name in enumerate(NAMES)}
    driver = table_with(lopsided, ["me", "bot:master", "bot:master"]).driver
    driver.press(pygame.K_ESCAPE)
    driver.click("Resign…")
    driver.click("Resign")
    driver.click("Skip to the end")
    driver.wait_for(lambda: "Look at the map" in driver.labels, seconds=120)
    assert "Resigned in round 2" in driver.reads()


def test_the_log_joins_the_rolls_of_a_battle_and_scrolls_back_through_pages(table_with):
    fixed = table_with({"Peru": (0, 300), "Brazil": (1, 300), "Argentina": (1, 300)})
    driver = fixed.driver
    driver.click("End turn")
    driver.settle()
    fixed.dice.faces = [1] * 500
    for source in ["Brazil", "Argentina"] * 105 + ["Brazil"] * 3:
        intent = {"type": "attack", "source": C[source], "target": C["Peru"], "armies": 1}
        fixed.run(fixed.rivals[0].ok("act", table=fixed.table, intent=intent))
    driver.click("Menu")
    driver.click("Save and go home")
    driver.click("Resume")
    driver.wait_for(lambda: "attacked Peru, lost 200" in driver.reads())

    driver.move((100, 750))
    driver.wheel(1)
    driver.wait_for(lambda: "attacked Peru, lost 213" in driver.reads())
    driver.wheel(50)
    assert "won the draw to go first" in driver.reads()


def test_an_idle_window_draws_no_frames(table_with):
    driver = table_with({"Peru": (0, 5)}).driver
    driver.wait_for(lambda: driver.game.board.land.is_sharp and driver.game.log.lines)
    driver.wait_for(lambda: driver.app.ui.redraw_at == float("inf"))
    assert not any(driver.window.step() for _ in range(20))


def test_a_card_from_the_table_hides_no_token_and_takes_no_click_from_one(table_with):
    scene = table_with({"Peru": (0, 3)}, size=(1280, 720))
    driver = scene.driver
    scene.rival_plays({"type": "end_now", "agree": True})
    driver.wait_for(lambda: "End the game" in driver.labels)
    controls = [spot.rect for spot in driver.app.ui.reachable]
    assert [plate for plate in driver.game.board.plates if plate.collidelist(controls) >= 0] == []
