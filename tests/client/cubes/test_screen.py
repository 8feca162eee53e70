from contextlib import ExitStack
from itertools import combinations
from types import SimpleNamespace
from unittest import mock

import pygame
import pytest

from boardroom_client.games.cubes import frame, screen, side_panel, solid
from boardroom_client.games.cubes.colours import RED, WHITE, YELLOW, Place
from boardroom_protocol.links import Link
from tests.support.cubes import DRAW, cubes_bots
from tests.support.evening import sees
from tests.support.hands import drop
from tests.support.servers import server_thread

STACKS_ON_D4 = "Drop('d4')"


@pytest.fixture
def against(tmp_path, windows, monkeypatch):
    """A window at a real table, against a bot that plays as it is told."""
    with ExitStack() as stack:

        def sit_down(bot=STACKS_ON_D4, seats=("open", "bot:master"), yellow=0, size=(1440, 900)):
            monkeypatch.setattr(screen, "YELLOW_SECONDS", yellow)
            server, run = stack.enter_context(server_thread(tmp_path, bots=cubes_bots(bot)))
            creator, hands = run(server.player()), windows(size=size)
            table = run(creator.ok("create", game="cubes", seats=seats))["table"]
            hands.type(str(Link("127.0.0.1", server.port, table)))
            hands.click("Join")
            hands.wait_for(lambda: hands.app.table.has_arrived)
            run(creator.ok("start", table=table))
            hands.wait_for(lambda: hands.game)
            return hands

        yield sit_down


def colours(hands):
    return {f"{place.pile}:{place.level + 1}": cube.colour for place, cube in hands.game.cubes.items()}


def spot(hands, label):
    return next(spot for spot in hands.app.ui.hit_areas if spot.label == label)


def pixels(hands, rect):
    hands.reads()
    return pygame.image.tobytes(hands.window.native.get_surface().subsurface(rect), "RGB")


def test_c10_the_start_dialog_offers_three_things_and_the_strength_menu_is_off(windows):
    hands = windows()
    hands.click("Advanced")
    hands.click("Beginner")
    hands.click("Play Cubes")
    assert hands.labels == ["Stop", "The computer", "You"]
    assert spot(hands, "Beginner").action is None
    hands.click("Stop")

    hands.click("Play Cubes")
    hands.click("The computer")
    hands.wait_for(lambda: hands.game and hands.view.moves)
    assert (hands.app.table.snapshot.you, hands.app.table.snapshot.seats[0].level) == ((1,), "beginner")


@pytest.mark.parametrize("seats", [("open", "bot:master"), ("bot:master", "open")])
def test_c11_c14_a_click_on_a_field_drops_a_white_cube_whoever_began(against, seats):
    hands = against(seats=seats)
    drop(hands, "b2")
    hands.wait_for(lambda: hands.view.offers.drop)
    assert (colours(hands)["b2:1"], colours(hands)["d4:1"]) == (WHITE, RED)
    assert hands.app.ui.cursor == "magnifier"
    assert "MOVES 1" in hands.reads()


def test_c12_the_position_shows_in_the_planes_and_in_the_picture(against):
    hands = against()
    drop(hands, "a1")
    hands.wait_for(lambda: len(hands.view.moves) == 2)
    hands.move((700, 30))
    hands.wait_for(lambda: hands.app.ui.redraw_at == float("inf"))
    surface = hands.window.native.get_surface()
    for label, colour in (("a1 level 1", WHITE), ("d4 level 1", RED)):
        assert surface.get_at(spot(hands, label).rect.move(8, 8).topleft) == pygame.Color(colour)
        in_picture = pygame.mask.from_threshold(surface.subsurface(280, 70, 880, 700), colour, (3, 3, 3))
        assert in_picture.count() > 500


def test_c13_the_switches_and_dragging_turn_the_picture_but_not_the_planes(against):
    hands = against()
    hands.move((700, 30))
    picture, planes = (280, 70, 880, 700), (1190, 140, 240, 680)
    first, before = hands.game.picture.angle, (pixels(hands, picture), pixels(hands, planes))
    hands.click("Turn right")
    hands.wait_for(lambda: hands.game.picture.angle == first + 45)
    assert (pixels(hands, picture) == before[0], pixels(hands, planes) == before[1]) == (False, True)
    hands.click("Turn left")
    hands.wait_for(lambda: hands.game.picture.angle == first)
    hands.drag((600, 400), (500, 400))
    assert hands.game.picture.angle == pytest.approx(first - 40)


def test_c13_the_labels_turn_with_the_board(windows):
    windows()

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
    hands, seen = against(), set()
    for point in [(700, 30), spot(hands, "b2 level 1").rect.center, spot(hands, "b2 level 3").rect.center]:
        hands.move(point)
        seen.add(pixels(hands, (280, 70, 880, 700)))
    assert len(seen) == 3


@pytest.mark.parametrize(
    ("label", "cause"), [("a1 level 2", "nothing under"), ("Take back", "no cube"), ("Change sides", "last cube")]
)
def test_c4_c5_c6_a_refusal_flashes_says_why_and_changes_nothing(against, monkeypatch, label, cause):
    hands, now, corner = against(), 1000.0, (0, 0, 4, 4)
    monkeypatch.setattr(screen, "time", SimpleNamespace(monotonic=lambda: now))
    calm = pixels(hands, corner)
    seq = hands.app.table.snapshot.seq
    hands.click(label)
    hands.settle()
    assert pixels(hands, corner) != calm
    now += 0.5
    assert pixels(hands, corner) == calm
    assert cause in hands.reads()
    assert hands.app.table.snapshot.seq == seq
    drop(hands, "a1")
    assert cause not in hands.reads()


def is_locked_out(hands):
    hands.move(spot(hands, "c3 level 1").rect.center)
    takes_clicks = {"c3 level 1", "Take back", "Change sides"} & set(hands.labels)
    return not takes_clicks and hands.app.ui.cursor == "hourglass"


def test_c15_the_computers_cube_is_yellow_and_locks_the_board_then_turns_red(against):
    hands = against(yellow=600)
    drop(hands, "a1")
    hands.wait_for(lambda: len(hands.view.moves) == 2)
    assert (colours(hands)["d4:1"], is_locked_out(hands)) == (YELLOW, True)
    assert "The computer played d4 level 1" in hands.reads()


def test_c15_the_yellow_lasts_two_seconds(against, monkeypatch):
    clock = SimpleNamespace(monotonic=lambda: now)
    hands, now = against(yellow=screen.YELLOW_SECONDS), 1000.0
    monkeypatch.setattr(screen, "time", clock)
    drop(hands, "a1")
    hands.wait_for(lambda: len(hands.view.moves) == 2)
    now += 1.99
    assert colours(hands)["d4:1"] == YELLOW
    now += 0.02
    assert colours(hands)["d4:1"] == RED


def test_c15_a_setting_shortens_the_yellow(against):
    hands = against(yellow=600)
    hands.click("Menu")
    hands.click("Short yellow flash")
    drop(hands, "a1")
    hands.wait_for(lambda: colours(hands).get("d4:1") == RED and "Take back" in hands.labels)


def test_c8_c15_while_the_computer_thinks_only_end_of_game_and_strength_answer(against):
    hands = against("(stop.wait(), Drop('d4'))[1]")
    drop(hands, "a1")
    assert is_locked_out(hands)
    hands.click("Master")
    hands.click("Beginner")
    hands.wait_for(lambda: "Bot (Beginner)" in hands.reads())

    hands.click("End of game")
    hands.wait_for(lambda: hands.labels == ["Stop", "The computer", "You"])
    hands.wait_for(lambda: not hands.app.profile.tables)


@pytest.mark.parametrize(
    ("piles", "line", "words", "icon"),
    [("a1 a1 a1 a1", "a1", "You win!", "brain"), ("a1 b1 a2 b3", "d4", "The computer wins", "chip")],
)
def test_c16_the_winning_line_turns_yellow_and_the_winners_icon_appears(against, monkeypatch, piles, line, words, icon):
    hands, emblems = against(), []
    for pile in piles.split():
        drop(hands, pile)
    hands.wait_for(lambda: hands.view.result)
    assert [field for field, colour in colours(hands).items() if colour == YELLOW] == [
        f"{line}:{n}" for n in range(1, 5)
    ]
    monkeypatch.setattr(frame, "draw_emblem", lambda ui, tile, name, colour: emblems.append(name))
    assert words in hands.reads()
    assert emblems == [icon]
    assert {"Turn left", "Take back", "End of game"} <= set(hands.labels)


def test_c6_after_changing_sides_the_computers_cubes_are_white(against):
    hands = against()
    for pile in ("a1", "b1"):
        drop(hands, pile)
    hands.click("Change sides")
    hands.settle()
    assert colours(hands) == {"a1:1": RED, "b1:1": RED, "d4:1": WHITE}
    assert Place(3, 3, 1) not in hands.game.cubes
    assert "Your move" in hands.reads()


def test_a_replay_calls_a_cube_yours_if_you_played_it_though_you_changed_sides_later(against):
    hands = against()
    drop(hands, "a1")
    hands.wait_for(lambda: "Change sides" in hands.labels and len(hands.view.moves) == 2)
    hands.click("Change sides")
    hands.wait_for(lambda: hands.game.scene.you == 1)
    for pile in ("b1", "c2", "a4", "c3"):
        drop(hands, pile)
    hands.click("Review the game")
    hands.wait_for(lambda: "Close the replay" in hands.labels)
    for key in (pygame.K_HOME, pygame.K_RIGHT):
        hands.press(key)
    sees(hands, "You played a1 level 1")


@pytest.mark.parametrize("size", [(1280, 720), (1920, 1080)])
def test_c17_the_buttons_have_their_places_and_nothing_overlaps(against, size):
    hands = against(size=size)
    window = hands.app.ui.canvas.rect
    top, bottom, end = spot(hands, "a4 level 4").rect, spot(hands, "a1 level 1").rect, spot(hands, "End of game").rect
    assert spot(hands, "Change sides").rect.bottom < top.top < bottom.bottom < spot(hands, "Take back").rect.top
    assert (end.left < 40, end.bottom > window.bottom - 40, top.left > window.right - 264) == (True, True, True)
    assert not any(
        a.rect.colliderect(b.rect) for a, b in combinations([s for s in hands.app.ui.hit_areas if s.label], 2)
    )


def test_a_watcher_is_told_so_and_can_leave(against):
    hands = against("(stop.wait(), Drop('d4'))[1]", seats=("bot:master", "bot:master"))
    assert "You are watching" in hands.reads()
    assert not {"a1 level 1", "Take back", "End of game"} & set(hands.labels)
    hands.click("Stop watching")
    assert "Play Cubes" in hands.labels


def test_a_game_against_the_computer_is_resumed_under_its_strength(against):
    hands = against()
    drop(hands, "a1")
    hands.wait_for(lambda: len(hands.view.moves) == 2)
    hands.click("Menu")
    hands.click("Save and go home")
    assert "Cubes · move 2 With Bot (Master)" in hands.reads()
    hands.click("Resume")
    assert hands.wait_for(lambda: hands.game and hands.view.moves) == ("a1", "d4")


@pytest.mark.slow
def test_two_people_at_one_screen_take_back_a_cube_at_a_time_and_play_to_a_draw(windows):
    hands = windows()
    for label in ("Conquest", "Cubes", "Host a game", "Open", "Me", "Continue", "Start the game"):
        hands.click(label)
    for pile in DRAW.split():
        drop(hands, pile)
    assert "A draw" in hands.reads()
    hands.click("Take back")
    hands.settle()
    assert (len(hands.view.moves), "Player 2 to move" in hands.reads()) == (63, True)


def test_c10_the_start_dialog_has_a_brain_for_you_and_a_chip_for_the_computer(windows):
    hands = windows()
    hands.click("Play Cubes")
    hands.wait_for(lambda: "The computer" in hands.labels)
    with mock.patch.object(side_panel, "draw_emblem", wraps=side_panel.draw_emblem) as drawn:
        hands.reads()
    tiles = {call.args[2]: call.args[1] for call in drawn.call_args_list if call.args[1].width > 50}
    assert spot(hands, "You").rect.contains(tiles["brain"])
    assert spot(hands, "The computer").rect.contains(tiles["chip"])


def test_a_new_players_first_move_is_their_third_click_and_the_picture_says_where_to_click(windows):
    hands = windows(newcomer=True)
    hands.click("Play Cubes")
    hands.click("You")
    hands.wait_for(lambda: hands.game and hands.view.offers.drop)
    hands.drag((700, 500), (600, 500))
    assert "To drop a cube" not in hands.reads()
    hands.click_at((700, 500))
    assert "To drop a cube" in hands.reads()
    drop(hands, "a1")
    assert (hands.view.moves[0], hands.app.profile.settings.name) == ("a1", "")
