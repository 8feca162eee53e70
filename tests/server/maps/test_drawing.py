import io
import math
import random

import pytest
from PIL import Image
from shapely import Point

from boardroom_server.maps.faults import MapError
from tests.support.map_checks import assert_well_drawn, shapes_of
from tests.support.map_files import BOXES, DOMINATION, FOLDERS, OCONNOR, grid_map, picture, read_map, write


def grey(number):
    return (number + 1,) * 3


def with_mask(folder, mask, text=DOMINATION):
    return read_map(write(folder, {"five.map": text.encode(), "five_map.gif": mask}))


def saved(image):
    image.save(data := io.BytesIO(), "PNG")
    return data.getvalue()


@pytest.mark.parametrize("kind", ["domination", "oconnor", "ksirk"])
def test_shapes_come_from_the_picture(tmp_path, kind):
    game_map = read_map(write(tmp_path, FOLDERS[kind])).game_map
    assert_well_drawn(game_map)
    shapes = shapes_of(game_map)
    assert all(shape.area > 0.95 * shape.envelope.area for shape in shapes)
    assert shapes[4].area / shapes[1].area == pytest.approx(60 * 30 / 50**2, abs=0.08)
    assert sorted(route.countries for route in game_map.routes) == [(0, 4), (3, 4)]
    assert len(game_map.divides) == 1
    assert -90 < game_map.arrows[0].heading < 0  # From the Isle, up and right to Fell.


def test_countries_of_many_colours_are_found_by_their_outlines(tmp_path):
    painted = picture("PNG", "navy", lambda n: (250 - 40 * n, 200, 40 * n), "black")
    shapes = shapes_of(read_map(write(tmp_path, {"five.map": OCONNOR.encode(), "five.bmp": painted})).game_map)
    assert all(shape.area > 0.95 * shape.envelope.area for shape in shapes)


def test_a_one_way_land_border_has_an_arrow_across_it(tmp_path):
    text = DOMINATION.replace("2 1 3", "2 1").replace("4 3\n", "4 3 5\n")
    game_map = with_mask(tmp_path, picture("GIF", "white", grey), text).game_map
    (arrow,) = game_map.arrows
    assert abs(arrow.heading) == pytest.approx(180, abs=5)
    assert all(shape.distance(Point(arrow.at)) < 1 for shape in shapes_of(game_map)[1:3])


def test_water_parts_countries_that_touch_in_the_mask_but_are_not_neighbours(tmp_path):
    text = DOMINATION.replace("2 1 3", "2 1").replace("3 2 4", "3 4")
    shapes = shapes_of(with_mask(tmp_path, picture("GIF", "white", grey), text).game_map)
    assert shapes[1].distance(shapes[2]) > 4


def test_a_border_between_the_far_ends_goes_round_the_edge(tmp_path):
    boxes = [(5, 20, 40, 69), (41, 20, 119, 69), (120, 20, 199, 69), (200, 20, 235, 69), BOXES[4]]
    text = DOMINATION.replace("1 2 5", "1 2 4 5").replace("4 3\n", "4 1 3\n")
    game_map = with_mask(tmp_path, picture("GIF", "white", grey, boxes=boxes), text).game_map
    leaving, arriving = next(route.lines for route in game_map.routes if route.countries == (0, 3))
    assert (leaving[-1][0], arriving[0][0]) == (0, game_map.size[0])


@pytest.mark.parametrize(
    ("mask", "warning"),
    [
        (picture("GIF", "white", grey, boxes=BOXES[:4]), "It does not show Isle. Each gets a round shape"),
        (picture("GIF", "white", grey, boxes=BOXES[:1]), "It does not show Heath, High Moor, Fell, Isle, so regions"),
        (picture("GIF", "white", grey)[:40], "It is damaged"),
        (saved(Image.frombytes("L", (300, 300), bytes(random.Random(0).choices(range(1, 6), k=90_000)))), "no clear"),
    ],
    ids=["one missing", "most missing", "damaged", "noise"],
)
def test_a_poor_mask_gets_a_warning_and_still_makes_a_map(tmp_path, mask, warning):
    reading = with_mask(tmp_path, mask)
    assert warning in reading.warnings[-1]
    assert_well_drawn(reading.game_map)


def test_a_picture_of_too_many_pixels_is_refused(tmp_path):
    with pytest.raises(MapError, match=r"five_map.gif: A picture can have 16,000,000 pixels"):
        with_mask(tmp_path, saved(Image.new("1", (4001, 4000))))


def test_without_a_picture_near_neighbours_share_land_and_labels_keep_apart(tmp_path):
    game_map = read_map(write(tmp_path, {"grid.map": grid_map(10, 6)})).game_map
    assert_well_drawn(game_map)
    assert game_map.routes == ()
    labels = [continent.label for continent in game_map.continents]
    assert all(abs(a[0] - b[0]) > 110 or abs(a[1] - b[1]) > 24 for n, a in enumerate(labels) for b in labels[:n])


@pytest.mark.parametrize("layout", ["scattered", "in a line", "all alike"])
def test_any_points_and_any_borders_can_be_drawn(tmp_path, layout):
    chance, count = random.Random(layout), 24
    at = {"scattered": lambda n: f"{chance.randrange(900)} {chance.randrange(500)}", "in a line": lambda n: f"{n} 0"}
    lines = ["[continents]", "All 5 red", "[countries]"]
    lines += [f"{n} C{n} 1 {at.get(layout, lambda _: '0 0')(n)}" for n in range(1, count + 1)]
    lines += ["[borders]", *(f"{n} {n % count + 1} {chance.randint(1, count)}" for n in range(1, count + 1))]
    game_map = read_map(write(tmp_path, {"odd.map": "\n".join(lines).encode()})).game_map
    assert_well_drawn(game_map)
    tokens = [country.token for country in game_map.countries]
    assert min(math.dist(a, b) for n, a in enumerate(tokens) for b in tokens[:n]) > 35
