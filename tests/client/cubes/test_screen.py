from contextlib import ExitStack
from itertools import combinations
from types import SimpleNamespace
from unittest import mock

import pygame
import pytest

from boardroom_client.games.cubes import frame, screen, side_panel, solid
from boardroom_client.games.cubes.colours import RED, WHITE, YELLOW, Place
from boardroom_client.games.cubes.projection import Projection
from boardroom_protocol.cubes.notation import PILES
from boardroom_protocol.links import Link
from tests.support.cubes import DRAW, cubes_bots
from tests.support.servers import server_thread
from tests.support.window_driver import drop
from tests.support.window_steps import sees

STACKS_ON_D4 = "Drop('d4')"


@pytest.fixture
def against(tmp_path, new_window, monkeypatch):
    """A window at a real table, against a bot that plays as it is told."""
    with ExitStack() as stack:

        def sit_down(bot=STACKS_ON_D4, seats=("open", "bot:master"), yellow=0, size=(1440, 900)):
            monkeypatch.setattr(screen, "YELLOW_SECONDS", yellow)
            server, run = stack.enter_context(server_thread(tmp_path, bots=cubes_bots(bot)))
            creator, driver = run(server.player()), new_window(size=size)
            table = run(creator.ok("create", game="cubes", seats=seats))["table"]
            driver.type(str(Link("127.0.0.1", server.port, table)))
            driver.click("Join")
            driver.wait_for(lambda: driver.app.table.has_arrived)
            run(creator.ok("start", table=table))
            driver.wait_for(lambda: driver.game)
            return driver

        yield sit_down


def colours(driver):
    return {f"{place.pile}:{place.level + 1}": cube.colour for place, cube in driver.game.cubes.items()}


def spot(driver, label):
    return next(spot for spot in driver.app.ui.hit_areas if spot.label == label)


def pixels(driver, rect):
    driver.reads()
    return pygame.image.tobytes(driver.window.native.get_surface().subsurface(rect), "RGB")


def test_c10_the_start_dialog_offers_three_things_and_the_strength_menu_is_off(new_window):
    driver = new_window()
    driver.click("Advanced")
    driver.click("Beginner")
    driver.click("Play Cubes")
    assert driver.labels == ["Stop", "The computer", "You"]
    assert spot(driver, "Beginner").action is None
    driver.click("Stop")

    driver.click("Play Cubes")
    driver.click("The computer")
    driver.wait_for(lambda: driver.game and driver.view.moves)
    assert (driver.app.table.snapshot.you, driver.app.table.snapshot.seats[0].level) == ((1,), "beginner")


@pytest.mark.parametrize("seats", [("open", "bot:master"), ("bot:master", "open")])
def test_c11_c14_a_click_on_a_field_drops_a_white_cube_whoever_began(against, seats):
    driver = against(seats=seats)
    drop(driver, "b2")
    driver.wait_for(lambda: driver.view.offers.drop)
    assert (colours(driver)["b2:1"], colours(driver)["d4:1"]) == (WHITE, RED)
    assert driver.app.ui.cursor == "magnifier"
    assert "MOVES 1" in driver.reads()


def test_c12_the_position_shows_in_the_planes_and_in_the_picture(against):
    driver = against()
    drop(driver, "a1")
    driver.wait_for(lambda: len(driver.view.moves) == 2)
    driver.move((700, 30))
    driver.wait_for(lambda: driver.app.ui.redraw_at == float("inf"))
    surface = driver.window.native.get_surface()
    for label, colour in (("a1 level 1", WHITE), ("d4 level 1", RED)):
        assert surface.get_at(spot(driver, label).rect.move(8, 8).topleft) == pygame.Color(colour)
        in_picture = pygame.mask.from_threshold(surface.subsurface(280, 70, 880, 700), colour, (3, 3, 3))
        assert in_picture.count() > 500


def test_c13_the_switches_and_dragging_turn_the_picture_but_not_the_planes(against):
    driver = against()
    driver.move((700, 30))
    picture, planes = (280, 70, 880, 700), (1190, 140, 240, 680)
    first, before = driver.game.picture.angle, (pixels(driver, picture), pixels(driver, planes))
    driver.click("Turn right")
    driver.wait_for(lambda: driver.game.picture.angle == first + 45)
    assert (pixels(driver, picture) == before[0], pixels(driver, planes) == before[1]) == (False, True)
    driver.click("Turn left")
    driver.wait_for(lambda: driver.game.picture.angle == first)
    driver.drag((600, 400), (500, 400))
    assert driver.game.picture.angle == pytest.approx(first - 40)


def test_c13_the_labels_turn_with_the_board(new_window):
    new_window()

    def labels_from_left_to_right(degrees):
        drawn = []

        class Watched(pygame.Surface):
            def blit(self, sprite, place):
                drawn.append((place.centerx, sprite))

        with mock.patch.object(solid.rendering, "sprite", wraps=solid.rendering.sprite) as written:
            solid.Solid(Watched((800, 600)), degrees, 1, 1).paint({}, {})
        texts = (call.args[0] for call in written.call_args_list)
        placed = sorted((x, text) for (x, _), text in zip(drawn, texts, strict=True))
        return "".join(dict.fromkeys(text for _, text in placed if text.isalpha()))

    assert [labels_from_left_to_right(degrees) for degrees in (0, 180)] == ["abcd", "dcba"]


def test_pointing_at_a_field_shows_it_in_the_picture(against):
    driver, seen = against(), set()
    for point in [(700, 30), spot(driver, "b2 level 1").rect.center, spot(driver, "b2 level 3").rect.center]:
        driver.move(point)
        seen.add(pixels(driver, (280, 70, 880, 700)))
    assert len(seen) == 3


@pytest.mark.parametrize(
    ("label", "cause"), [("a1 level 2", "nothing under"), ("Take back", "no cube"), ("Change sides", "last cube")]
)
def test_c4_c5_c6_a_refusal_flashes_says_why_and_changes_nothing(against, monkeypatch, label, cause):
    driver, now, corner = against(), 1000.0, (0, 0, 4, 4)
    monkeypatch.setattr(screen, "time", SimpleNamespace(monotonic=lambda: now))
    calm = pixels(driver, corner)
    seq = driver.app.table.snapshot.seq
    driver.click(label)
    driver.settle()
    assert pixels(driver, corner) != calm
    now += 0.5
    assert pixels(driver, corner) == calm
    assert cause in driver.reads()
    assert driver.app.table.snapshot.seq == seq
    drop(driver, "a1")
    assert cause not in driver.reads()


def is_locked_out(driver):
    driver.move(spot(driver, "c3 level 1").rect.center)
    takes_clicks = {"c3 level 1", "Take back", "Change sides"} & set(driver.labels)
    return not takes_clicks and driver.app.ui.cursor == "hourglass"


def test_c15_the_computers_cube_is_yellow_and_locks_the_board_then_turns_red(against):
    driver = against(yellow=600)
    drop(driver, "a1")
    driver.wait_for(lambda: len(driver.view.moves) == 2)
    assert (colours(driver)["d4:1"], is_locked_out(driver)) == (YELLOW, True)
    assert "The computer played d4 level 1" in driver.reads()


def test_c15_the_yellow_lasts_two_seconds(against, monkeypatch):
    clock = SimpleNamespace(monotonic=lambda: now)
    driver, now = against(yellow=screen.YELLOW_SECONDS), 1000.0
    monkeypatch.setattr(screen, "time", clock)
    drop(driver, "a1")
    driver.wait_for(lambda: len(driver.view.moves) == 2)
    now += 1.99
    assert colours(driver)["d4:1"] == YELLOW
    now += 0.02
    assert colours(driver)["d4:1"] == RED


def test_c15_a_setting_shortens_the_yellow(against):
    driver = against(yellow=600)
    driver.click("Menu")
    driver.click("Short yellow flash")
    drop(driver, "a1")
    driver.wait_for(lambda: colours(driver).get("d4:1") == RED and "Take back" in driver.labels)


def test_c8_c15_while_the_computer_thinks_only_end_of_game_and_strength_answer(against):
    driver = against("(stop.wait(), Drop('d4'))[1]")
    drop(driver, "a1")
    assert is_locked_out(driver)
    driver.click("Master")
    driver.click("Beginner")
    driver.wait_for(lambda: "Bot (Beginner)" in driver.reads())

    driver.click("End of game")
    driver.wait_for(lambda: driver.labels == ["Stop", "The computer", "You"])
    driver.wait_for(lambda: not driver.app.profile.tables)


@pytest.mark.parametrize(
    ("piles", "line", "words", "icon"),
    [("a1 a1 a1 a1", "a1", "You win!", "brain"), ("a1 b1 a2 b3", "d4", "The computer wins", "chip")],
)
def test_c16_the_winning_line_turns_yellow_and_the_winners_icon_appears(against, monkeypatch, piles, line, words, icon):
    driver, emblems = against(), []
    for pile in piles.split():
        drop(driver, pile)
    driver.wait_for(lambda: driver.view.result)
    assert [field for field, colour in colours(driver).items() if colour == YELLOW] == [
        f"{line}:{n}" for n in range(1, 5)
    ]
    monkeypatch.setattr(frame, "draw_emblem", lambda ui, tile, name, colour: emblems.append(name))
    assert words in driver.reads()
    assert emblems == [icon]
    assert {"Turn left", "Take back", "End of game"} <= set(driver.labels)


def test_c6_after_changing_sides_the_computers_cubes_are_white(against):
    driver = against()
    for pile in ("a1", "b1"):
        drop(driver, pile)
    driver.click("Change sides")
    driver.settle()
    assert colours(driver) == {"a1:1": RED, "b1:1": RED, "d4:1": WHITE}
    assert Place(3, 3, 1) not in driver.game.cubes
    assert "Your move" in driver.reads()


def test_a_replay_calls_a_cube_yours_if_you_played_it_though_you_changed_sides_later(against):
    driver = against()
    drop(driver, "a1")
    driver.wait_for(lambda: "Change sides" in driver.labels and len(driver.view.moves) == 2)
    driver.click("Change sides")
    driver.wait_for(lambda: driver.game.scene.you == 1)
    for pile in ("b1", "c2", "a4", "c3"):
        drop(driver, pile)
    driver.click("Review the game")
    driver.wait_for(lambda: "Close the replay" in driver.labels)
    for key in (pygame.K_HOME, pygame.K_RIGHT):
        driver.press(key)
    sees(driver, "You played a1 level 1")


@pytest.mark.parametrize("size", [(1280, 720), (1920, 1080)])
def test_c17_the_buttons_have_their_places_and_nothing_overlaps(against, size):
    driver = against(size=size)
    window = driver.app.ui.canvas.rect
    top, bottom, end = (
        spot(driver, "a4 level 4").rect,
        spot(driver, "a1 level 1").rect,
        spot(driver, "End of game").rect,
    )
    assert spot(driver, "Change sides").rect.bottom < top.top < bottom.bottom < spot(driver, "Take back").rect.top
    assert (end.left < 40, end.bottom > window.bottom - 40, top.left > window.right - 264) == (True, True, True)
    assert not any(
        a.rect.colliderect(b.rect) for a, b in combinations([s for s in driver.app.ui.hit_areas if s.label], 2)
    )


def test_a_watcher_is_told_so_and_can_leave(against):
    driver = against("(stop.wait(), Drop('d4'))[1]", seats=("bot:master", "bot:master"))
    assert "You are watching" in driver.reads()
    assert not {"a1 level 1", "Take back", "End of game"} & set(driver.labels)
    driver.click("Stop watching")
    assert "Play Cubes" in driver.labels


def test_a_game_against_the_computer_is_resumed_under_its_strength(against):
    driver = against()
    drop(driver, "a1")
    driver.wait_for(lambda: len(driver.view.moves) == 2)
    driver.click("Menu")
    driver.click("Save and go home")
    assert "Cubes · move 2 With Bot (Master)" in driver.reads()
    driver.click("Resume")
    assert driver.wait_for(lambda: driver.game and driver.view.moves) == ("a1", "d4")


@pytest.mark.slow
def test_two_people_at_one_screen_take_back_a_cube_at_a_time_and_play_to_a_draw(new_window):
    driver = new_window()
    for label in ("Conquest", "Cubes", "Host a game", "Open", "Me", "Continue", "Start the game"):
        driver.click(label)
    for pile in DRAW.split():
        drop(driver, pile)
    assert "A draw" in driver.reads()
    driver.click("Take back")
    driver.settle()
    assert (len(driver.view.moves), "Player 2 to move" in driver.reads()) == (63, True)


def test_c10_the_start_dialog_has_a_brain_for_you_and_a_chip_for_the_computer(new_window):
    driver = new_window()
    driver.click("Play Cubes")
    driver.wait_for(lambda: "The computer" in driver.labels)
    with mock.patch.object(side_panel, "draw_emblem", wraps=side_panel.draw_emblem) as drawn:
        driver.reads()
    tiles = {call.args[2]: call.args[1] for call in drawn.call_args_list if call.args[1].width > 50}
    assert spot(driver, "You").rect.contains(tiles["brain"])
    assert spot(driver, "The computer").rect.contains(tiles["chip"])


def test_a_new_players_first_move_is_their_third_click(new_window):
    driver = new_window(newcomer=True)
    driver.click("Play Cubes")
    driver.click("You")
    drop(driver, "a1")
    assert (driver.view.moves[0], driver.app.profile.settings.name) == ("a1", "")


def in_picture(driver, pile, height=0):
    rect = frame.draw_frame(driver.app.ui, driver.app.ui.canvas.rect).picture_rect
    x, y = Projection(rect.size, driver.game.picture.angle)(*solid.centre_of(Place.on(pile, 0))[:2], height)
    return rect.x + x, rect.y + y


@pytest.mark.parametrize("size", [(1008, 668), (1440, 900)])
def test_c14_the_picture_shows_a_ghost_takes_a_click_and_only_turns_on_a_drag(against, monkeypatch, size):
    monkeypatch.setattr(screen, "DOUBLE_CLICK_SECONDS", 0)
    driver = against(size=size)
    for pile in PILES:
        driver.move(in_picture(driver, pile))
        assert driver.game.ghost == Place.on(pile, 0)
    x, y = in_picture(driver, "b2")
    driver.move((x, y))
    driver.button((x, y), pygame.BUTTON_LEFT, down=True)
    driver.move((x + 90, y))
    assert (driver.game.ghost, driver.game.picture.angle > -20) == (None, True)
    driver.move((x, y))
    driver.button((x, y), pygame.BUTTON_LEFT, down=False)
    driver.click_at((x, y), pygame.BUTTON_RIGHT)
    driver.settle()
    assert driver.view.moves == ()

    driver.button((x, y), pygame.BUTTON_LEFT, down=True)
    driver.move((x + 2, y + 1))
    driver.button((x + 2, y + 1), pygame.BUTTON_LEFT, down=False)
    driver.wait_for(lambda: driver.view.moves == ("b2", "d4"))
    top = in_picture(driver, "b2", solid.EDGE)
    driver.move(top)
    assert driver.game.ghost == Place.on("b2", 1)
    driver.click_at(top)
    driver.wait_for(lambda: driver.view.moves == ("b2", "d4", "b2", "d4"))


def test_c14_c15_the_picture_takes_no_double_click_and_none_while_yellow(against, monkeypatch):
    driver = against(yellow=60)
    for seconds in (60, 0):
        monkeypatch.setattr(screen, "DOUBLE_CLICK_SECONDS", seconds)
        driver.click_at(in_picture(driver, "b2" if seconds else "a1"))
        driver.settle()
    driver.wait_for(lambda: driver.game.is_yellow)
    driver.click_at(in_picture(driver, "c1"))
    driver.settle()
    assert (driver.view.moves, driver.game.ghost) == (("a1", "d4"), None)


def test_a_finished_game_offers_play_again_beside_end_of_game(new_window, monkeypatch):
    monkeypatch.setattr(screen, "YELLOW_SECONDS", 0)
    driver = new_window()
    driver.app.profile.set_pace("instant")
    driver.click("Play Cubes")
    driver.click("You")
    while not driver.wait_for(
        lambda: driver.game and (driver.view.result or driver.view.offers.drop) and driver.view
    ).result:
        assert "Play again" not in driver.labels
        drop(driver, driver.view.offers.drop[0])
    again, end = driver.wait_for(lambda: driver.spots("Play again"))[0].rect, spot(driver, "End of game").rect
    assert (again.top, 0 < again.left - end.right < 48) == (end.top, True)
    finished = driver.app.table.snapshot.table
    driver.click("Play again")
    driver.wait_for(lambda: driver.game and driver.app.table.snapshot.table != finished)
    assert driver.view.result is None
