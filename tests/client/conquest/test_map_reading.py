"""What a glance at the map tells: tokens, names, continents and losses."""

from itertools import combinations
from unittest import mock

import pygame
import pytest
from msgspec.structs import replace
from pygame import FRect, Rect

from boardroom_client.games.conquest.map import badges, continent_card, tokens
from boardroom_client.games.conquest.map.camera import Camera
from boardroom_client.games.conquest.map.effects import Effects, sound_of
from boardroom_client.games.conquest.map.ground import Ground
from boardroom_client.games.conquest.map.painting import Painter
from boardroom_client.games.conquest.map.plain_token import plain_token
from boardroom_client.games.conquest.map.textures import rgb
from boardroom_client.ui import theme
from boardroom_protocol.conquest import events
from boardroom_protocol.conquest.secrets import UNSEEN
from boardroom_protocol.conquest.views import CLOSED, NEUTRAL
from boardroom_protocol.maps import decode_map
from boardroom_server.maps.library import packed_map
from tests.support.conquest import C
from tests.support.map_window import window_on_map

SOUTH = {"Peru": (0, 20), "Argentina": (0, 1), "Brazil": (0, 2)}
SOUTH_AMERICA = {C[name] for name in ("Peru", "Argentina", "Brazil", "Venezuela")}


def settled(driver):
    driver.reads()
    driver.wait_for(lambda: driver.game.board.is_settled and driver.reads() and driver.game.board.is_settled, 90)
    return driver.game.board


def continent_of(driver, name):
    return driver.game.scene.map.countries[C[name]].continent


def with_owners(scene, **owners):
    changed = {C[name]: owner for name, owner in owners.items()}
    scene.view = replace(scene.view, owners=tuple(changed.get(n, old) for n, old in enumerate(scene.view.owners)))
    return scene


def test_k15_a_plain_token_grows_with_its_stack_and_is_round_and_ivory_for_ones_own_side(new_window):
    new_window()
    heights = [plain_token("star", armies, 1, True, False).height for armies in (1, 4, 5, 9, 10, 19, 20)]
    assert heights == [20, 20, 22, 22, 27, 27, 29]
    own, rivals = (plain_token("star", 1, 2, is_friendly, False) for is_friendly in (True, False))
    assert (own.get_at((3, 3)).a, rivals.get_at((3, 3)).a) == (0, 255)
    assert [each.get_at((each.width - 7, 20)) for each in (own, rivals)] == [
        *map(pygame.Color, (theme.TEXT, theme.INK))
    ]


def test_k15_plain_tokens_of_all_eight_flags_differ_without_colour(new_window):
    new_window()
    caps = [plain_token(flag, 1, 2, False, False).subsurface(0, 0, 32, 40) for flag in theme.SEATS]
    for one, other in combinations([pygame.mask.from_threshold(cap, theme.INK, (24, 24, 24)) for cap in caps], 2):
        assert one.count() + other.count() - 2 * one.overlap_area(other, (0, 0)) > 40


def test_neutral_and_closed_land_have_patterns_that_leave_no_trace(new_window):
    new_window()
    spice, blue = decode_map(packed_map("spice-islands")), (40, 80, 160)
    painting = Painter(spice).paint(1, 1, [blue] * 20, {}, lambda: True)
    sheet, before = painting.sheet, painting.sheet.sprite.get_buffer().raw
    country = max(range(20), key=Ground(spice).areas.__getitem__)
    spot = Rect(0, 0, 12, 12).move_to(center=pygame.Vector2(spice.countries[country].token) - sheet.rect.topleft)
    for land in (theme.NEUTRAL_LAND, theme.CLOSED_LAND):
        painting.recolour(country, rgb(land))
        seen = {sheet.sprite.get_at((x, y))[:3] for x in range(spot.x, spot.right) for y in range(spot.y, spot.bottom)}
        assert rgb(land) in seen
        assert max(map(sum, seen)) > sum(rgb(land)) + 60
    painting.recolour(country, blue)
    assert sheet.sprite.get_buffer().raw == before


def test_k14_k15_the_settings_give_plain_tokens_and_a_wheel_that_zooms(table_with):
    driver = table_with(SOUTH).driver
    with_figures = settled(driver).plates[C["Argentina"]]
    for label in ("Menu", "Settings…", "Plain tokens", "The wheel zooms", "Done"):
        driver.click(label)
    board = settled(driver)
    plain = board.plates[C["Argentina"]]
    assert (plain.width < 0.8 * with_figures.width, plain.height < with_figures.height) == (True, True)

    unchosen = board.plates[C["Peru"]]
    driver.click_at(driver.at("Peru"))
    assert board.plates[C["Peru"]].height > unchosen.height + 15
    assert board.plates[C["Argentina"]] == plain

    driver.move(driver.at("Egypt"))
    driver.wheel(6)
    zoom, centre = board.camera.zoom, board.camera.centre.copy()
    assert zoom > 2
    driver.wait_for(lambda: board.plates[C["Egypt"]].height > plain.height + 15)
    driver.wheel(0.5, x=0.5)
    assert (board.camera.zoom, board.camera.centre != centre) == (zoom, True)


def test_pointing_at_a_continents_label_lights_it_and_counts_ones_countries(table_with):
    driver = table_with(SOUTH).driver
    board, surface = settled(driver), driver.window.native.get_surface()
    spots = [(round(x), round(y) + 36) for x, y in map(driver.at, ("Brazil", "China"))]
    before = [sum(surface.get_at(spot)) for spot in spots]
    south = continent_of(driver, "Peru")
    driver.move(board.pills[south].center)
    settled(driver)
    assert set(board.land.spotlit) == SOUTH_AMERICA
    assert sum(surface.get_at(spots[0])) > before[0]
    assert sum(surface.get_at(spots[1])) < before[1]
    assert "You hold 3 of 4 Take Venezuela for +2." in driver.reads()
    driver.move((1, 1))
    assert "You hold" not in driver.reads()
    assert sum(surface.get_at(spots[1])) == before[1]

    scene = with_owners(driver.game.scene, Brazil=CLOSED, Venezuela=UNSEEN)
    assert continent_card.words_for(scene, south) == (
        "You hold 2 of 3",
        "Take Venezuela for +2. 1 is out of sight. 1 closed country does not count.",
    )
    scene.view = replace(scene.view, seat=None)
    assert continent_card.words_for(scene, south)[0] == "3 countries"


def test_k35_a_team_counts_together_and_the_label_wears_the_emblem_of_whom_it_pays(table_with):
    held = SOUTH | {"Venezuela": (2, 1), "Japan": (3, 1)}
    driver = table_with(held, ["me", "open", "open", "open"], options={"teams": [1, 2, 1, 2]}).driver
    board, south = settled(driver), continent_of(driver, "Peru")
    label = driver.window.native.get_surface().subsurface(board.pills[south])
    colour = theme.seat_colours(driver.game.scene.flag(0)).flag
    assert pygame.mask.from_threshold(label, colour, (4, 4, 4)).count() > 60
    driver.move(board.pills[south].center)
    assert "Your team holds 4 of 4 It pays you +2." in driver.reads()
    with mock.patch.object(tokens.Form, "token", autospec=True, side_effect=tokens.Form.token) as spy:
        driver.reads()
    stacks = [call.args[1] for call in spy.call_args_list[-42:]]
    assert {n for n, stack in enumerate(stacks) if stack.is_friendly} == SOUTH_AMERICA


def test_the_countries_lost_since_ones_last_turn_are_marked_when_the_next_opens(table_with):
    fixed = table_with({"Peru": (0, 1), "Argentina": (0, 1), "Brazil": (1, 9)}, options={"luck": "none"})
    driver = fixed.driver
    driver.click("End turn")
    driver.settle()
    fixed.rival_plays({"type": "attack", "source": C["Brazil"], "target": C["Peru"], "armies": 4})
    assert driver.game._effects.arrow.target == C["Peru"]
    assert badges.lost_countries(driver.game.scene) == []
    fixed.rival_plays({"type": "end_turn"})
    driver.wait_for(lambda: driver.game.scene.is_up)
    assert badges.lost_countries(driver.game.scene) == [C["Peru"]]
    ring = Rect(settled(driver).plates[C["Peru"]]).inflate(8, 8)
    assert driver.window.native.get_surface().get_at((ring.right - 3, ring.centery)) == pygame.Color(theme.LOSS)


def test_pointing_at_the_goal_lights_what_it_needs_and_neutrals_are_fought(table_with):
    driver = table_with(SOUTH, options={"goal": "share"}).driver
    driver.move(next(spot.rect.center for spot in driver.app.ui.reachable if spot.tip.startswith("Hold 30")))
    assert set(settled(driver).land.spotlit) == {C["Venezuela"], C["North Africa"]}
    scene = driver.game.scene
    effects, clash = Effects(), events.Clashed(1, NEUTRAL, C["Mongolia"], C["Japan"], 5, 3, 3)
    effects.show([clash])
    assert (effects.arrow, sound_of([clash], scene) is not None) == (clash, True)


def test_the_map_gives_way_to_a_panel_and_a_country_is_brought_out_from_under_one():
    places = [(100, 100), (500, 400), (900, 560)]
    camera, panel = Camera((1000, 600), FRect(0, 0, 1000, 600), places), Rect(700, 540, 300, 60)
    camera.set_viewport(Rect(0, 0, 1000, 600))
    assert panel.collidepoint(camera.to_window(places[2]))
    camera.set_floating([panel])
    assert camera.to_window(places[2])[1] < panel.top - 20
    camera.zoom_by(2.5, (0, 0))
    camera.reveal([places[2]])
    token = Rect(0, 0, 60, 40).move_to(center=camera.to_window(places[2]))
    assert (camera.viewport.contains(token), token.colliderect(panel)) == (True, False)


@pytest.mark.slow
@pytest.mark.parametrize("name", ["world", "europe", "spice-islands"])
def test_every_country_has_its_name_and_no_label_covers_anything(tmp_path, name):
    with window_on_map(tmp_path, tmp_path / "maps", name, ("me", *["bot:beginner"] * 7)) as driver:
        game_map = driver.game.scene.map
        ground = Ground(game_map)
        for size in ((1024, 768), (1280, 720), (1920, 1080)):
            driver.window.native.size = size
            board = settled(driver)
            assert (len(board.names.boxes), len(board.pills)) == (len(game_map.countries), len(game_map.continents))
            labels = [*board.names.boxes.values(), *board.pills.values()]
            for number, label in enumerate(labels):
                assert label.inflate(-1, -1).collidelistall(labels + board.plates + board.camera.floating) == [number]
                assert FRect(board.camera.viewport).contains(label)
            corner = pygame.Vector2(board.camera.to_window((0, 0)))
            for label in board.pills.values():
                assert not ground.has_route(ground.cells(label.move(-corner).inflate(-2, -2), board.camera.scale))
            for country, box in board.names.boxes.items():
                assert board.country_at(box.center) == country
