import math

import pygame
import pytest
from msgspec.structs import replace

from boardroom_client.games.conquest.map.camera import MOST_ZOOM, Camera
from boardroom_client.games.conquest.map.ground import Ground
from boardroom_client.games.conquest.map.outlines import Outlines
from boardroom_client.games.conquest.map.painting import Painter
from boardroom_client.games.conquest.setup.thumbnail import thumbnail
from boardroom_client.ui import theme
from boardroom_protocol.maps import Arrow, decode_map
from boardroom_server.maps.adding import add_map
from boardroom_server.maps.library import MapLibrary, packed_map
from tests.support.map_files import grid_map, read_map, write
from tests.support.map_window import window_on_map

SPICE = decode_map(packed_map("spice-islands"))
BLUE = (40, 80, 160)


def painted(game_map, lit):
    return Painter(game_map).paint(0.5, 2, [BLUE] * len(game_map.countries), lit, lambda: True)


def test_a_crowded_map_can_be_read_and_played_and_shows_more_when_zoomed_in(tmp_path):
    game_map = read_map(write(tmp_path, {"grid.map": grid_map(22, 12)})).game_map
    name, _ = add_map(tmp_path / "maps", "grid", game_map)
    with window_on_map(tmp_path, tmp_path / "maps", name, size=(1280, 720)) as driver:
        board, country = driver.game.board, min(driver.view.offers.place.countries, key=lambda n: abs(n - 120))
        # A bot that went first has piled its armies up, and a longer number may touch its neighbour.
        plates = [plate for plate, armies in zip(board.plates, driver.view.armies, strict=True) if armies < 10]
        assert len(plates) > 200
        assert all(plate.collidelistall(plates) == [n] for n, plate in enumerate(plates))
        driver.move(driver.at(country))
        assert game_map.countries[country].name in driver.reads()
        driver.click_at(driver.at(country))
        driver.wait_for(lambda: driver.view.armies[country] == 2)

        fitted = board.plates[country].width
        driver.wheel(30, mod=pygame.KMOD_LCTRL)
        assert board.camera.zoom > MOST_ZOOM
        driver.wait_for(lambda: board.plates[country].width > 1.5 * fitted)


def test_every_continent_is_named_in_the_smallest_window_also_above_the_cards(table_with):
    driver = table_with({"Brazil": (0, 9)}, size=(1280, 720), options={"cards": "fixed"}).driver
    driver.wait_for(lambda: driver.game.board.is_settled)
    assert [label.width > 70 for label in driver.game.board.pills.values()] == [True] * 6


def test_a_country_whose_owner_is_not_known_shows_no_token_and_no_seats_colour(table_with):
    driver = table_with({"Brazil": (0, 9)}).driver
    scene, board, surface = driver.game.scene, driver.game.board, driver.window.native.get_surface()
    x, y = driver.at("Siberia")
    driver.wait_for(lambda: board.land.is_sharp and driver.reads())
    assert surface.get_at((round(x), round(y) + 6)) != surface.get_at((round(x), round(y) + 40))
    scene.view = replace(scene.view, owners=tuple(-1 if owner else 0 for owner in scene.view.owners))
    board.show(scene)
    spots = [(round(x) + dx, round(y) + dy) for dx, dy in ((-10, 6), (0, 6), (10, 0), (0, 40))]
    driver.wait_for(lambda: driver.reads() and all(surface.get_at(spot) == pygame.Color("#3A4C62") for spot in spots))


@pytest.mark.parametrize("heading", [0, 90, 180])
def test_a_one_way_arrow_points_along_its_heading(new_window, heading):
    new_window()
    sheet = painted(replace(SPICE, arrows=(Arrow((1200, 100), heading),)), {}).shown
    middle = pygame.Vector2(600, 50) - sheet.rect.topleft
    barb, beside_tail = (middle + pygame.Vector2(along, 4).rotate(heading) for along in (2.5, -6))
    assert sheet.sprite.get_at((math.floor(barb.x), math.floor(barb.y))).r > 150
    assert sheet.sprite.get_at((math.floor(beside_tail.x), math.floor(beside_tail.y))).r < 60


def test_changing_the_lights_leaves_no_trace_of_the_old_ones(new_window):
    new_window()
    changed, fresh = painted(SPICE, {7: 1, 8: 0.5, 9: 1}), painted(SPICE, {9: 1, 10: 0.4})
    assert changed.shown.sprite.get_buffer().raw != fresh.shown.sprite.get_buffer().raw
    changed.light({9: 1, 10: 0.4})
    assert changed.shown.sprite.get_buffer().raw == fresh.shown.sprite.get_buffer().raw


def test_the_rough_look_up_agrees_with_the_exact_one():
    world = decode_map(packed_map("world"))
    outlines, ground = Outlines(world), Ground(world)

    def roughly_at(point):
        cells = pygame.Rect(point, (1, 1))
        return next((n for n in range(42) if ground.share_of(n, cells)), None) if ground.land_share(cells) else None

    points = [(x, y) for x in range(-20, 1500, 17) for y in range(-20, 800, 17)]
    assert sum(roughly_at(point) != outlines.country_at(point) for point in points) < 0.03 * len(points)


def test_lines_are_as_wide_whatever_a_maps_units():
    small, usual = (Camera(size, pygame.FRect((0, 0), size), []) for size in ((144, 75.6), (1440, 756)))
    for camera in (small, usual):
        camera.set_viewport(pygame.Rect(0, 0, 1280, 576))
    assert small.pen * small.scale == pytest.approx(usual.pen * usual.scale)


def test_a_thumbnail_shows_each_continent_on_the_sea(new_window):
    new_window()
    picture = thumbnail(decode_map(MapLibrary().preview("spice-islands")), 240, 150)
    colours = {tuple(picture.get_at((x, y))) for x in range(240) for y in range(150)}
    assert (picture.size, picture.get_at((0, 0))) == ((240, 150), pygame.Color(theme.SEA))
    assert {tuple(pygame.Color(continent.colour)) for continent in SPICE.continents} <= colours


@pytest.mark.parametrize("height", [95, 100])
def test_a_small_thumbnails_sea_routes_stay_on_the_map(new_window, height):
    new_window()
    picture = thumbnail(decode_map(MapLibrary().packed("world")), 318, height)
    assert {tuple(picture.get_at((x, y))) for x in (3, 314) for y in range(height)} == {tuple(pygame.Color(theme.SEA))}
