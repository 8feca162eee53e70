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


def lit(hands):
    hands.move((1, 1))
    return {country for country, brightness in hands.game.board.land._lit.items() if brightness == 1}


def drawn(hands, holder, name):
    """The arguments of each call to that function, in one frame."""
    with mock.patch.object(holder, name, autospec=True, side_effect=getattr(holder, name)) as spy:
        hands.reads()
    return [call.args for call in spy.call_args_list]


def test_k15_k20_each_country_shows_its_owners_flag_and_its_number_and_a_conquest_changes_them(table_with):
    fixed = table_with(FRONT, ["me", "bot:master"])
    hands, fixed.dice.faces = fixed.hands, [6, 6, 6, 1, 1]
    own, theirs = (seat.flag for seat in hands.app.table.snapshot.seats)
    shown = [call[1:3] for call in drawn(hands, tokens.Form, "sprite")]
    assert (shown[C["Peru"]], shown[C["Brazil"]]) == ((own, 20), (theirs, 2))
    tokens.token.cache_clear()
    assert "20" in hands.reads().split()
    hands.drag(hands.at("Peru"), hands.at("Brazil"))
    hands.wait_for(lambda: drawn(hands, tokens.Form, "sprite")[C["Brazil"]][1] == own)


def test_k4_k16_the_bar_has_the_flag_of_who_is_up_and_a_vote_can_come_early(table_with):
    fixed = table_with(FRONT, grants=(3, 3))
    hands = fixed.hands
    for seat, label in enumerate(["Place for me", "Next player"]):
        hands.click(label)
        hands.settle()
        flags = [call[1] for call in drawn(hands, Canvas, "flag") if call[3] == 48]
        assert flags == [hands.app.table.snapshot.seats[seat].flag]
    hands.click("Redistribute")
    hands.settle()
    for intent in ("place_for_me", "next_player"):
        fixed.rival_plays({"type": intent})
    assert hands.view.redistributions == 1


def test_k19_always_go_on_is_remembered_and_can_be_changed(table_with):
    hands = table_with(FRONT).hands
    for label in ("Menu", "Always go on", "Menu", "Save and go home", "Play Conquest"):
        hands.click(label)
    hands.wait_for(lambda: hands.game and hands.view.always_go_on)
    hands.click("Menu")
    hands.click("Always go on")
    hands.wait_for(lambda: not hands.view.always_go_on)


def test_k17_left_places_and_right_takes_back_one_five_or_all(table_with):
    hands = table_with(FRONT, grants=(12, 3)).hands
    for button, mod, armies in [
        (1, 0, 2),
        (1, SHIFT, 7),
        (RIGHT, 0, 6),
        (1, CTRL, 13),
        (RIGHT, SHIFT, 8),
        (RIGHT, CTRL, 1),
    ]:
        hands.click_at(hands.at("Argentina"), button, mod)
        assert hands.armies("Argentina") == (armies,)


def test_k17_on_macos_cmd_stands_for_ctrl_and_ctrl_click_takes_back(table_with):
    hands = table_with(FRONT, grants=(12, 3)).hands
    hands.app.ui.pointer.is_mac = True
    assert "Cmd all" in hands.reads()
    hands.click_at(hands.at("Argentina"), mod=CMD)
    assert hands.armies("Argentina") == (13,)
    hands.click_at(hands.at("Argentina"), mod=CTRL)
    assert hands.armies("Argentina") == (12,)


def test_k17_quick_clicks_all_count_and_undo_and_place_for_me_work(table_with):
    hands = table_with(FRONT, grants=(12, 3)).hands
    for name in ["Peru"] * 6 + ["Argentina"] * 2:
        hands.click_at(hands.at(name))
    assert hands.armies("Peru", "Argentina") == (26, 3)
    hands.click("Undo")
    hands.press(pygame.K_z, CTRL)
    assert hands.armies("Peru", "Argentina") == (26, 1)
    hands.click("Place for me")
    assert sum(hands.armies("Peru", "Argentina")) == 33
    assert "Next player" in hands.labels


def test_k16_the_status_names_who_is_up_what_is_expected_and_the_armies_left(table_with):
    fixed = table_with(FRONT, grants=(12, 3))
    hands = fixed.hands
    assert "Your turn: place 12 armies" in hands.reads()
    hands.click("Place for me")
    hands.click("Next player")
    hands.settle()
    assert "Rival 1 is placing 3 armies left to place." in hands.reads()


def test_f18_a_refused_click_says_why(table_with):
    hands = table_with(FRONT, grants=(12, 3)).hands
    hands.click_at(hands.at("China"))
    hands.settle()
    assert "China belongs to Rival 1. Place armies on your own countries." in hands.reads()

    hands.click("Place for me")
    hands.click("Next player")
    hands.settle()
    hands.click_at(hands.at("Peru"))
    assert "Rival 1 is placing · It is not your move." in hands.reads()


def at_the_vote(table_with):
    fixed = table_with(FRONT, grants=(3, 3))
    hands = fixed.hands
    hands.click("Place for me")
    hands.click("Next player")
    hands.settle()
    fixed.rival_plays({"type": "place_for_me"})
    fixed.rival_plays({"type": "next_player"})
    return fixed


def test_f18_the_status_says_when_a_vote_is_due(table_with):
    fixed = at_the_vote(table_with)
    hands = fixed.hands
    assert "Go on, or redistribute? The game goes on in" in hands.reads()
    hands.click("Go on")
    hands.settle()
    assert "Waiting for Rival 1" in hands.reads()
    hands.click("Redistribute")
    hands.settle()
    assert "place your armies again" in hands.reads().lower()


def test_a_vote_that_comes_too_late_does_not_count_in_the_next_one(table_with):
    fixed = at_the_vote(table_with)
    hands = fixed.hands
    (button,) = hands.spots("Redistribute")
    fixed.run(fixed.rivals[0].ok("act", table=fixed.table, intent={"type": "vote", "choice": "redistribute"}))
    button.action()  # The window has not heard of the rival's vote yet.
    hands.settle()
    assert (hands.view.redistributions, hands.view.players[0].vote) == (1, None)


@pytest.mark.parametrize("dice", [1, 2, 3])
def test_k18_the_buttons_choose_the_armies_and_a_drag_attacks(table_with, dice):
    hands = table_with(FRONT, ["me", "bot:master"]).hands
    hands.click(f"Attack {dice}")
    hands.drag(hands.at("Peru"), hands.at("Venezuela"))
    assert sum(hands.armies("Peru", "Venezuela")) == 29 - min(2, dice)
    assert len(hands.game.dice.rolls[0].attack) == dice


def test_k18_a_click_on_each_works_too_and_legal_targets_light_up(table_with):
    hands = table_with(FRONT, ["me", "bot:master"]).hands
    surface, inside_brazil = hands.window.native.get_surface(), (460, 600)
    hands.wait_for(lambda: hands.game.board.land.is_sharp)
    unlit = surface.get_at(inside_brazil)
    hands.click_at(hands.at("Peru"))
    assert lit(hands) == {C["Brazil"], C["Venezuela"]}
    assert surface.get_at(inside_brazil).b > unlit.b + 20

    hands.click_at(hands.at("Japan"))
    hands.settle()
    assert "Peru does not border on Japan." in hands.reads()
    hands.click_at(hands.at("Venezuela"))
    assert sum(hands.armies("Peru", "Venezuela")) == 27


def test_k32_pointing_at_a_target_shows_the_odds(table_with):
    hands = table_with({"Peru": (0, 11), "Brazil": (1, 10)}).hands
    hands.move(hands.at("Brazil"))
    assert "Attack Brazil 10 against 10 57.3% to take it" in hands.reads()


def test_k31_blitz_goes_down_to_the_chosen_number(table_with):
    fixed = table_with(FRONT, ["me", "bot:master"])
    hands, fixed.dice.faces = fixed.hands, [1] * 99
    hands.click("down to 1")
    hands.click("Blitz down to 5")
    hands.drag(hands.at("Peru"), hands.at("Venezuela"))
    assert hands.armies("Peru", "Venezuela") == (5, 9)
    hands.wait_for(lambda: "8 ROLLS" in hands.reads())
    assert "−15" in hands.reads()


def test_k19_the_defender_gets_the_defend_buttons_and_the_tick_is_remembered(table_with):
    fixed = table_with(FRONT)
    hands = fixed.hands
    attack = {"type": "attack", "source": C["Venezuela"], "target": C["Peru"], "armies": 2}
    hands.click("End turn")
    hands.settle()
    fixed.rival_plays(attack)
    assert "Defend Peru Rival 1 attacks with 2 armies from Venezuela." in hands.reads()
    assert [label for label in hands.labels if label.startswith(("Attack", "Defend"))] == ["Defend 2", "Defend 1"]
    hands.click("Defend 1")
    assert sum(hands.armies("Peru", "Venezuela")) == 28

    fixed.rival_plays(attack)
    hands.click("Always the most")
    hands.settle()
    fixed.rival_plays(attack)
    assert sum(hands.armies("Peru", "Venezuela")) == 24

    hands.click("Menu")
    hands.click("Save and go home")
    hands.click("Play Conquest")
    hands.wait_for(lambda: hands.game and hands.view.always_most)
    hands.click("Menu")
    hands.click("Always defend with the most")
    hands.wait_for(lambda: not hands.view.always_most)


def test_k20_both_sides_dice_show_paired_with_the_losses_and_a_click_skips(table_with, monkeypatch):
    monkeypatch.setattr(dice_panel, "_TUMBLE_SECONDS", 600)
    fixed = table_with(FRONT, ["me", "bot:master"])
    hands, fixed.dice.faces = fixed.hands, [6, 3, 1, 5, 3]
    hands.drag(hands.at("Peru"), hands.at("Venezuela"))
    hands.settle()
    assert "beats" not in hands.reads()
    hands.click_at((700, 790))
    assert "LAST ROLL Venezuela −1 −1 beats tie" in hands.reads()
    assert sorted(call[0] for call in drawn(hands, art, "die") if call[1] > 20) == [1, 3, 3, 5, 6]


def test_k20_k21_a_conquest_changes_the_colour_and_brings_the_move_buttons(table_with):
    fixed = table_with(FRONT, ["me", "bot:master"])
    hands, fixed.dice.faces = fixed.hands, [6, 6, 6, 1, 1]
    hands.wait_for(lambda: hands.game.board.land.is_sharp)
    hands.drag(hands.at("Peru"), hands.at("Brazil"))
    hands.settle()
    assert not {"Cancel", "−1"} & set(hands.labels)
    for label, armies in [
        ("+10", 11),
        ("+5", 16),
        ("−1", 15),
        ("All", 19),
        ("−10", 9),
        ("−5", 4),
        ("−10", 1),
        ("+1", 2),
    ]:
        hands.click(label)
        assert hands.game.orders.march.armies == armies
    hands.click("Finish")
    assert hands.armies("Peru", "Brazil") == (18, 2)

    hands.press(pygame.K_ESCAPE)
    surface, own_land = hands.window.native.get_surface(), pytest.approx(pygame.Color("#80AEE0")[:3], abs=2)
    hands.wait_for(lambda: hands.reads() and surface.get_at((460, 600))[:3] == own_land)


def test_k11_k21_a_move_can_be_cancelled_until_it_is_finished(table_with):
    hands = table_with(FRONT).hands
    hands.drag(hands.at("Peru"), hands.at("Argentina"))
    hands.click("+5")
    hands.click("Cancel")
    assert (hands.armies("Peru", "Argentina"), "End turn" in hands.labels) == ((20, 1), True)

    hands.click("Move")
    hands.click_at(hands.at("Peru"))
    assert lit(hands) == {C["Argentina"]}
    hands.click_at(hands.at("Argentina"))
    hands.click("+5")
    hands.click("Finish")
    assert (hands.armies("Peru", "Argentina"), hands.view.turn) == ((14, 7), 1)


def test_a_double_click_on_finish_does_not_end_the_turn(table_with, monkeypatch):
    monkeypatch.setattr("boardroom_client.ui.controls._DOUBLE_CLICK_SECONDS", 60)
    fixed = table_with(FRONT, ["me", "bot:master"])
    hands, fixed.dice.faces = fixed.hands, [6, 6, 6, 1, 1]
    hands.drag(hands.at("Peru"), hands.at("Brazil"))
    hands.click("Finish")
    hands.settle()
    point = hands.app.ui.pointer.position
    assert hands.spots("End turn")[0].rect.collidepoint(point)
    hands.button(point, 1, down=True)
    hands.button(point, 1, down=False)
    hands.settle()
    assert hands.view.turn == 0


def test_k22_two_people_attack_and_defend_at_one_screen(table_with):
    hands = table_with(FRONT, ["me", "me"]).hands
    assert "Ada: attack" in hands.reads()
    hands.drag(hands.at("Peru"), hands.at("Venezuela"))
    hands.settle()
    assert "Cy: defend Venezuela" in hands.reads()
    hands.click("Defend 2")
    hands.click("Blitz")
    hands.click("End turn")
    hands.settle()
    assert hands.game.orders.dice == 3
    assert "Cy: attack" in hands.reads()
    assert "Over to Cy" in hands.reads()
