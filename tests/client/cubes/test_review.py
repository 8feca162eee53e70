"""The review of Cubes in the window: explanations on the board, the move list, and trying other moves."""

import pygame
import pytest
from msgspec.structs import replace

from boardroom_client.games.cubes.colours import Place
from boardroom_client.games.cubes.picture import straight_fours
from boardroom_client.games.cubes.projection import Projection
from boardroom_client.games.cubes.solid import centre_of
from boardroom_client.ui import theme
from boardroom_server.bots.cubes import opinion
from tests.client.test_history import replay_of
from tests.support.cubes import DRAW
from tests.support.window_driver import drop
from tests.support.window_steps import sees

GAME = "a1 d4 d4 d1 b2 a4 c2 b4 b1 c4"


@pytest.fixture(autouse=True)
def _quick_master(monkeypatch):
    monkeypatch.setattr(opinion, "SECONDS", 0.03)


def pasted(driver, moves):
    pygame.scrap.put_text(moves)
    driver.press(pygame.K_v, pygame.KMOD_LCTRL)
    return replay_of(driver)[2]


def shows(driver, replay_view, moves):
    driver.wait_for(lambda: " ".join(replay_view.scene.view.moves) == moves)


def in_picture(replay_view, point):
    room = replay_view._picture_room
    x, y = Projection(room.size, replay_view._picture.angle)(*point)
    return round(room.x + x), round(room.y + y)


def test_the_open_line_is_named_and_drawn_and_other_moves_can_be_tried(new_window):
    ada, before = new_window(), GAME.removesuffix(" b1 c4")
    replay_view = pasted(ada, GAME)
    ada.click("Review the game")
    shows(ada, replay_view, before)
    sees(ada, "White’s b1 in move 5 did not block the line a4 to d4 on level 1. Proved")
    assert ("b1 ?? c4" in ada.reads(), "Estimated" in ada.reads()) == (True, False)
    surface = ada.window.native.get_surface()
    for pile, is_on_the_line in (("a4", True), ("b4", True), ("d4", True), ("d1", False)):
        colour = surface.get_at(in_picture(replay_view, centre_of(Place.on(pile, 0))))
        assert (colour == pygame.Color(theme.WARN)) == is_on_the_line

    ada.click_at(in_picture(replay_view, (*centre_of(Place.on("c1", 0))[:2], 0)))
    sees(ada, "Master answers c1 with c4. Red has four in a row.")
    sees(ada, "c1 loses at once: the line a4 to d4 on level 1 is not blocked")
    assert "a2 level 1" not in ada.labels
    ada.click("Take back")
    shows(ada, replay_view, before)

    ada.click("c4 level 1")
    sees(ada, "Master answers c4 with")
    first = replay_view.scene.view.moves
    ada.click(f"a1 level {first.count('a1') + 1}")
    sees(ada, "Master answers a1 with")
    assert replay_view.scene.view.moves[:-1] == (*first, "a1")
    ada.press(pygame.K_BACKSPACE)
    shows(ada, replay_view, " ".join(first))
    ada.press(pygame.K_ESCAPE)
    shows(ada, replay_view, before)
    assert "Show me" not in ada.labels

    ada.click("c4 level 1")
    sees(ada, "Master answers c4 with")
    ada.click("Cube 1: a1")
    shows(ada, replay_view, "a1")
    assert ("Show me" in ada.labels, "Proved" in ada.reads()) == (True, False)
    ada.click("Cube 9: b1")
    shows(ada, replay_view, before)


def test_keys_try_a_move_and_go_from_mistake_to_mistake(new_window):
    ada, moves = new_window(), ["a1", "a2", "b1", "b2", "c1", "c2", "a4", "d2"]
    replay_view = pasted(ada, " ".join(moves))
    ada.press(pygame.K_r)
    ada.wait_for(lambda: replay_view.review.game.verdict)
    mistakes = [each.cubes for each in replay_view.review.game.positions if each.mistake]
    assert mistakes[-2:] == [5, 6]
    shows(ada, replay_view, " ".join(moves[:6]))
    for cubes in mistakes:
        ada.press(pygame.K_n)
        shows(ada, replay_view, " ".join(moves[:cubes]))
        ada.wait_for(lambda: "d1 level 1" in ada.labels)
    for key in (pygame.K_d, pygame.K_1, pygame.K_RETURN):
        ada.press(key)
    sees(ada, "White has four in a row.")


def test_an_estimated_mistake_says_what_it_cost(new_window):
    ada = new_window()
    replay_view = pasted(ada, GAME)
    ada.click("Review the game")
    shows(ada, replay_view, GAME.removesuffix(" b1 c4"))
    # Master's estimates depend on its time, so these are put in their place.
    review, scores = replay_view.review, {1: 0.6, 2: 0.75}
    positions = [
        replace(each, score=scores[each.cubes], mistake=each.cubes == 1) if each.cubes in scores else each
        for each in review.game.positions
    ]
    review.game = replace(review.game, positions=tuple(positions))
    ada.app.ui.redraw()
    ada.step()
    ada.click("Cube 2: d4")
    sees(ada, "d4 is a mistake by Master’s estimate: Red’s chance falls from 60% to 25%.")


def test_two_lines_that_one_cube_completes_are_told_apart():
    row, pile = [Place.on(f"{letter}1", 3) for letter in "abcd"], [Place.on("d1", level) for level in range(4)]
    assert sorted(straight_fours({*row, *pile})) == sorted([tuple(row), tuple(pile)])


def test_the_list_has_the_whole_game_without_a_review_and_follows_the_position(new_window):
    ada = new_window(size=(1280, 720))
    replay_view = pasted(ada, DRAW)
    assert ("Cube 64: a3" in ada.labels, "Cube 1: d2" in ada.labels) == (True, False)
    ada.press(pygame.K_HOME)
    ada.click("Cube 3: d2")
    shows(ada, replay_view, "d2 d4 d2")
    ada.wheel(-40)
    ada.click("Cube 64: a3")
    shows(ada, replay_view, DRAW)


def test_the_second_player_is_white_and_can_try_moves_where_the_other_resigned(new_window, dedicated):
    ada, bob = new_window(), new_window("Bob")
    dedicated.start(ada, dedicated.open_table(ada), bob)
    for driver, pile in zip((ada, bob, ada, bob, ada), ("a1", "d4", "a1", "d3", "a1"), strict=True):
        drop(driver, pile)
    for driver, label in ((ada, "End of game"), (ada, "Resign"), (bob, "Review the game")):
        driver.click(label)
    replay_view = replay_of(bob)[2]
    bob.wait_for(lambda: replay_view.review.game.verdict)
    bob.press(pygame.K_END)
    sees(bob, "White has to block the line up pile a1, at a1.")
    bob.click("b2 level 1")
    sees(bob, "Master answers b2 with a1. Red has four in a row.")
    bob.click("Back to the game")
    sees(bob, "Ada resigned.")
