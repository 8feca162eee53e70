from unittest import mock

import pygame
import pytest

from boardroom_client.games.conquest.map import tokens
from boardroom_client.games.conquest.panels import dice_panel
from boardroom_client.ui import art
from boardroom_client.ui.canvas import Canvas
from tests.support.conquest import C

FRONT = {"Peru": (0, 20), "Argentina": (0, 1), "Brazil": (1, 2), "Venezuela": (1, 9)}
RIGHT, SHIFT, CTRL, CMD = pygame.BUTTON_RIGHT, pygame.KMOD_LSHIFT, pygame.KMOD_LCTRL, pygame.KMOD_LGUI


def lit(driver):
    driver.move((1, 1))
    return {country for country, brightness in driver.game.board.land._lit.items() if brightness == 1}


def drawn(driver, holder, name):
    """The arguments of each call to that function, in one frame."""
    with mock.patch.object(holder, name, autospec=True, side_effect=getattr(holder, name)) as spy:
        driver.reads()
    return [call.args for call in spy.call_args_list]


def test_k15_k20_each_country_shows_its_owners_flag_and_its_number_and_a_conquest_changes_them(table_with):
    fixed = table_with(FRONT, ["me", "bot:master"])
    driver, fixed.dice.faces = fixed.driver, [6, 6, 6, 1, 1]
    own, theirs = (seat.flag for seat in driver.app.table.snapshot.seats)
    shown = [call[1][:2] for call in drawn(driver, tokens.Form, "token")[-42:]]
    assert (shown[C["Peru"]], shown[C["Brazil"]]) == ((own, 20), (theirs, 2))
    tokens.token.cache_clear()
    assert "20" in driver.reads().split()
    driver.drag(driver.at("Peru"), driver.at("Brazil"))
    driver.wait_for(lambda: drawn(driver, tokens.Form, "token")[C["Brazil"] - 42][1].flag == own)


def test_k4_k16_the_bar_has_the_flag_of_who_is_up_and_a_vote_can_come_early(table_with):
    fixed = table_with(FRONT, grants=(3, 3))
    driver = fixed.driver
    for seat, label in enumerate(["Place for me", "Next player"]):
        driver.click(label)
        driver.settle()
        flags = [call[1] for call in drawn(driver, Canvas, "flag") if call[3] == 48]
        assert flags == [driver.app.table.snapshot.seats[seat].flag]
    driver.click("Redistribute")
    driver.settle()
    for intent in ("place_for_me", "next_player"):
        fixed.rival_plays({"type": intent})
    assert driver.view.redistributions == 1


def test_k19_always_go_on_is_remembered_and_can_be_changed(table_with):
    driver = table_with(FRONT).driver
    for label in ("Menu", "Always go on", "Menu", "Save and go home", "Play Conquest"):
        driver.click(label)
    driver.wait_for(lambda: driver.game and driver.view.always_go_on)
    driver.click("Menu")
    driver.click("Always go on")
    driver.wait_for(lambda: not driver.view.always_go_on)


def test_k17_left_places_and_right_takes_back_one_five_or_all(table_with):
    driver = table_with(FRONT, grants=(12, 3)).driver
    for button, mod, armies in [
        (1, 0, 2),
        (1, SHIFT, 7),
        (RIGHT, 0, 6),
        (1, CTRL, 13),
        (RIGHT, SHIFT, 8),
        (RIGHT, CTRL, 1),
    ]:
        driver.click_at(driver.at("Argentina"), button, mod)
        assert driver.armies("Argentina") == (armies,)


def test_k17_on_macos_cmd_stands_for_ctrl_and_ctrl_click_takes_back(table_with):
    driver = table_with(FRONT, grants=(12, 3)).driver
    driver.app.ui.pointer.is_mac = True
    assert "Cmd all" in driver.reads()
    driver.click_at(driver.at("Argentina"), mod=CMD)
    assert driver.armies("Argentina") == (13,)
    driver.click_at(driver.at("Argentina"), mod=CTRL)
    assert driver.armies("Argentina") == (12,)


def test_k17_quick_clicks_all_count_and_undo_and_place_for_me_work(table_with):
    driver = table_with(FRONT, grants=(12, 3)).driver
    for name in ["Peru"] * 6 + ["Argentina"] * 2:
        driver.click_at(driver.at(name))
    assert driver.armies("Peru", "Argentina") == (26, 3)
    driver.click("Undo")
    driver.press(pygame.K_z, CTRL)
    assert driver.armies("Peru", "Argentina") == (26, 1)
    driver.click("Place for me")
    assert sum(driver.armies("Peru", "Argentina")) == 33
    assert "Next player" in driver.labels


def test_k16_the_status_names_who_is_up_what_is_expected_and_the_armies_left(table_with):
    fixed = table_with(FRONT, grants=(12, 3))
    driver = fixed.driver
    assert "Your turn: place 12 armies" in driver.reads()
    driver.click("Place for me")
    driver.click("Next player")
    driver.settle()
    assert "Rival 1 is placing 3 armies left to place." in driver.reads()


def test_f18_a_refused_click_says_why(table_with):
    driver = table_with(FRONT, grants=(12, 3)).driver
    driver.click_at(driver.at("China"))
    driver.settle()
    assert "China belongs to Rival 1. Place armies on your own countries." in driver.reads()

    driver.click("Place for me")
    driver.settle()
    driver.click_at(driver.at("China"))
    driver.settle()
    assert "All your armies are down. Take some back" in driver.reads()
    driver.click("Next player")
    driver.settle()
    driver.click_at(driver.at("Peru"))
    assert "Rival 1 is placing · It is not your move." in driver.reads()


def at_the_vote(table_with):
    fixed = table_with(FRONT, grants=(3, 3))
    driver = fixed.driver
    driver.click("Place for me")
    driver.click("Next player")
    driver.settle()
    fixed.rival_plays({"type": "place_for_me"})
    fixed.rival_plays({"type": "next_player"})
    return fixed


def test_f18_the_status_says_when_a_vote_is_due(table_with):
    fixed = at_the_vote(table_with)
    driver = fixed.driver
    assert "Go on, or redistribute? The game goes on in" in driver.reads()
    driver.click("Go on")
    driver.settle()
    assert "Waiting for Rival 1" in driver.reads()
    driver.click("Redistribute")
    driver.settle()
    assert "place your armies again" in driver.reads().lower()


def test_a_vote_that_comes_too_late_does_not_count_in_the_next_one(table_with):
    fixed = at_the_vote(table_with)
    driver = fixed.driver
    (button,) = driver.spots("Redistribute")
    fixed.run(fixed.rivals[0].ok("act", table=fixed.table, intent={"type": "vote", "choice": "redistribute"}))
    button.action()  # The window has not heard of the rival's vote yet.
    driver.settle()
    assert (driver.view.redistributions, driver.view.players[0].vote) == (1, None)


@pytest.mark.parametrize("dice", [1, 2, 3])
def test_k18_the_buttons_choose_the_armies_and_a_drag_attacks(table_with, dice):
    driver = table_with(FRONT, ["me", "bot:master"]).driver
    driver.click(f"Attack {dice}")
    driver.drag(driver.at("Peru"), driver.at("Venezuela"))
    assert sum(driver.armies("Peru", "Venezuela")) == 29 - min(2, dice)
    assert len(driver.game.dice.rolls[0].attack) == dice


def test_k18_a_click_on_each_works_too_and_legal_targets_light_up(table_with):
    driver = table_with(FRONT, ["me", "bot:master"]).driver
    surface, inside_brazil = driver.window.native.get_surface(), (460, 600)
    driver.wait_for(lambda: driver.game.board.land.is_sharp)
    unlit = surface.get_at(inside_brazil)
    driver.click_at(driver.at("Peru"))
    assert lit(driver) == {C["Brazil"], C["Venezuela"]}
    assert surface.get_at(inside_brazil).b > unlit.b + 20

    driver.click("Attack 3")
    driver.click_at(driver.at("Japan"))
    driver.settle()
    assert "Peru does not border on Japan." in driver.reads()
    driver.click_at(driver.at("Venezuela"))
    assert sum(driver.armies("Peru", "Venezuela")) == 27


def test_k32_pointing_at_a_target_shows_the_odds(table_with):
    driver = table_with({"Peru": (0, 11), "Brazil": (1, 10)}).driver
    driver.move(driver.at("Brazil"))
    assert "Attack Brazil 10 against 10 57.3% to take it" in driver.reads()


def test_k31_blitz_goes_down_to_the_chosen_number(table_with):
    fixed = table_with(FRONT, ["me", "bot:master"])
    driver, fixed.dice.faces = fixed.driver, [1] * 99
    driver.click("down to 1")
    driver.click("Blitz down to 5")
    driver.drag(driver.at("Peru"), driver.at("Venezuela"))
    assert driver.armies("Peru", "Venezuela") == (5, 9)
    driver.wait_for(lambda: "8 ROLLS" in driver.reads())
    assert "−15" in driver.reads()


def test_k19_the_defender_gets_the_defend_buttons_and_the_tick_is_remembered(table_with):
    fixed = table_with(FRONT)
    driver = fixed.driver
    attack = {"type": "attack", "source": C["Venezuela"], "target": C["Peru"], "armies": 2}
    driver.click("End turn")
    driver.settle()
    fixed.rival_plays(attack)
    assert "Defend Peru Rival 1 attacks with 2 armies from Venezuela." in driver.reads()
    assert [label for label in driver.labels if label.startswith(("Attack", "Defend"))] == ["Defend 2", "Defend 1"]
    driver.click("Defend 1")
    assert sum(driver.armies("Peru", "Venezuela")) == 28

    fixed.rival_plays(attack)
    driver.click("Always the most")
    driver.settle()
    fixed.rival_plays(attack)
    assert sum(driver.armies("Peru", "Venezuela")) == 24

    driver.click("Menu")
    driver.click("Save and go home")
    driver.click("Play Conquest")
    driver.wait_for(lambda: driver.game and driver.view.always_most)
    driver.click("Menu")
    driver.click("Always defend with the most")
    driver.wait_for(lambda: not driver.view.always_most)


def test_k20_both_sides_dice_show_paired_with_the_losses_and_a_click_skips(table_with, monkeypatch):
    monkeypatch.setattr(dice_panel, "_TUMBLE_SECONDS", 600)
    fixed = table_with(FRONT, ["me", "bot:master"])
    driver, fixed.dice.faces = fixed.driver, [6, 3, 1, 5, 3]
    driver.click("Attack 3")
    driver.drag(driver.at("Peru"), driver.at("Venezuela"))
    driver.settle()
    assert "beats" not in driver.reads()
    driver.click_at((700, 790))
    assert "LAST ROLL Venezuela −1 −1 beats tie" in driver.reads()
    assert sorted(call[0] for call in drawn(driver, art, "die") if call[1] > 20) == [1, 3, 3, 5, 6]


def test_k20_k21_a_conquest_changes_the_colour_and_brings_the_move_buttons(table_with):
    fixed = table_with(FRONT, ["me", "bot:master"])
    driver, fixed.dice.faces = fixed.driver, [6, 6, 6, 1, 1]
    driver.wait_for(lambda: driver.game.board.land.is_sharp)
    driver.drag(driver.at("Peru"), driver.at("Brazil"))
    driver.settle()
    assert not {"Cancel", "+1"} & set(driver.labels)
    for label, armies in [
        ("−10", 9),
        ("−10", 1),
        ("+10", 11),
        ("+5", 16),
        ("−1", 15),
        ("All", 19),
        ("−10", 9),
        ("−5", 4),
        ("−10", 1),
        ("+1", 2),
    ]:
        driver.click(label)
        assert driver.game.orders.march.armies == armies
    driver.click("Finish")
    assert driver.armies("Peru", "Brazil") == (18, 2)

    driver.press(pygame.K_ESCAPE)
    surface, own_land = driver.window.native.get_surface(), pytest.approx(pygame.Color("#80AEE0")[:3], abs=2)
    driver.wait_for(lambda: driver.reads() and surface.get_at((460, 600))[:3] == own_land)


def test_k11_k21_a_move_can_be_cancelled_until_it_is_finished(table_with):
    driver = table_with(FRONT).driver
    driver.drag(driver.at("Peru"), driver.at("Argentina"))
    driver.click("−5")
    driver.click("Cancel")
    assert (driver.armies("Peru", "Argentina"), "End turn" in driver.labels) == ((20, 1), True)

    driver.click("Move")
    driver.click_at(driver.at("Peru"))
    assert lit(driver) == {C["Argentina"]}
    driver.click_at(driver.at("Argentina"))
    driver.press(pygame.K_6)
    driver.click("Finish")
    assert (driver.armies("Peru", "Argentina"), driver.view.turn) == ((14, 7), 1)


def test_a_double_click_on_finish_does_not_end_the_turn(table_with, monkeypatch):
    monkeypatch.setattr("boardroom_client.ui.controls._DOUBLE_CLICK_SECONDS", 60)
    fixed = table_with(FRONT, ["me", "bot:master"])
    driver, fixed.dice.faces = fixed.driver, [6, 6, 6, 1, 1]
    driver.drag(driver.at("Peru"), driver.at("Brazil"))
    driver.click("Finish")
    driver.settle()
    point = driver.app.ui.pointer.position
    assert driver.spots("End turn")[0].rect.collidepoint(point)
    driver.button(point, 1, down=True)
    driver.button(point, 1, down=False)
    driver.settle()
    assert driver.view.turn == 0


def test_k22_two_people_attack_and_defend_at_one_screen(table_with):
    driver = table_with(FRONT, ["me", "me"]).driver
    assert "Ada: attack" in driver.reads()
    driver.click("Attack 3")
    driver.drag(driver.at("Peru"), driver.at("Venezuela"))
    driver.settle()
    assert "Cy: defend Venezuela" in driver.reads()
    driver.click("Defend 2")
    driver.click("End turn")
    driver.settle()
    assert driver.game.orders.dice is None
    assert "Cy: attack" in driver.reads()
    assert "Over to Cy" in driver.reads()
