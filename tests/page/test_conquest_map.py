"""Conquest's map on the page: its gestures, picking and names."""

from itertools import combinations

import pytest
from msgspec.structs import replace
from playwright.async_api import expect

from boardroom_protocol.maps import decode_map
from boardroom_server.games.conquest.game import Conquest
from boardroom_server.maps.adding import add_map
from boardroom_server.maps.library import MapLibrary
from tests.page.browser import DESKTOP, PHONE
from tests.page.conquest_taps import at_rest, play_until, tap, tap_at, within_reach

ALONE = ["me", "bot:beginner"]
QUICK = {"rules": "classic", "deal": "auto", "always_most": True}
HOSTILE = '<img src=x onerror="alert(1)">{count}'
BOXES = "all => all.map(each => each.getBoundingClientRect().toJSON()).filter(box => box.width)"


async def placing(visitors, server, size=PHONE, **options):
    page, _ = await visitors.seated(server, "conquest", ALONE, size, options=QUICK | options)
    await play_until(page, "place")
    return page


async def land_box(page):
    return await page.locator(".cq-map-sheet").bounding_box()


async def slide(page, starts, ends):
    """One finger for each start."""
    session = await page.context.new_cdp_session(page)
    for step in range(7):
        points = [
            {"id": finger, "x": x + (to_x - x) * step / 6, "y": y + (to_y - y) * step / 6}
            for finger, ((x, y), (to_x, to_y)) in enumerate(zip(starts, ends, strict=True))
        ]
        await session.send(
            "Input.dispatchTouchEvent", {"type": "touchMove" if step else "touchStart", "touchPoints": points}
        )
    await session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    await at_rest(page)


async def test_names_from_a_map_stay_text(visitors, serve, tmp_path):
    world = decode_map(MapLibrary(tmp_path / "maps").packed("world"))
    hostile = replace(
        world,
        name=HOSTILE,
        countries=tuple(replace(country, name=HOSTILE, short_name=HOSTILE) for country in world.countries),
        continents=tuple(replace(continent, name=HOSTILE) for continent in world.continents),
    )
    name, _ = add_map(tmp_path / "maps", "hostile", hostile)
    page = await placing(visitors, await serve(game=Conquest(MapLibrary(tmp_path / "maps"))), map=name)
    await tap_at(page, (await within_reach(page))[0]["at"])
    await expect(page.locator(".cq-stepper small")).to_have_text(HOSTILE)
    await page.get_by_role("button", name="Players").tap()
    await expect(page.locator("dialog .cq-round")).to_contain_text(HOSTILE)
    assert await page.locator('img[src="x"], [onerror]').count() == 0
    assert (await page.locator(".cq-sheet").bounding_box())["width"] == PHONE[0]


@pytest.mark.slow
async def test_the_overview_jumps_a_drag_pans_and_a_pinch_zooms_without_placing(visitors, server):
    page = await placing(visitors, server, map="europe")
    await tap(page, page.locator(".cq-overview"))
    centred = await land_box(page)
    assert centred["x"] + centred["width"] / 2 == pytest.approx(PHONE[0] / 2, abs=20)
    await slide(page, [(200, 300)], [(120, 330)])
    dragged = await land_box(page)
    assert (dragged["x"] - centred["x"], dragged["y"] - centred["y"]) == pytest.approx((-80, 30), abs=2)
    await slide(page, [(100, 300), (300, 300)], [(140, 300), (260, 300)])
    assert (await land_box(page))["width"] == pytest.approx(0.6 * centred["width"], rel=0.02)
    assert await page.locator(".cq-added").count() == 0


@pytest.mark.slow
async def test_tokens_names_and_labels_do_not_collide_at_any_zoom_of_the_wheel(visitors, server):
    page = await placing(visitors, server, DESKTOP, map="europe")
    await page.mouse.move(800, 400)
    widths = []
    for _ in range(3):
        widths.append((await land_box(page))["width"])
        boxes = await page.locator(".cq-tokens .cq-token, .cq-names span, .cq-continent").evaluate_all(BOXES)
        assert len(boxes) > 150
        for a, b in combinations(boxes, 2):
            across = min(a["right"], b["right"]) - max(a["left"], b["left"])
            down = min(a["bottom"], b["bottom"]) - max(a["top"], b["top"])
            assert min(across, down) < 4, (a, b)
        await page.keyboard.down("Control")
        await page.mouse.wheel(0, -150)
        await page.keyboard.up("Control")
        await page.wait_for_function(
            "width => document.querySelector('.cq-map-sheet').offsetWidth > width + 9", arg=widths[-1]
        )
        await at_rest(page)


@pytest.mark.slow
async def test_a_continents_label_counts_ones_countries(visitors, server):
    page = await placing(visitors, server, DESKTOP)
    await page.get_by_role("button", name="Africa, bonus 3").click()
    world = decode_map(MapLibrary(None).packed("world"))
    own = await page.locator(".cq-tokens .is-own").evaluate_all("all => all.map(each => +each.dataset.country)")
    held = sum(world.continents[world.countries[country].continent].name == "Africa" for country in own)
    await expect(page.locator(".cq-continent-card strong")).to_have_text(f"You hold {held} of 6")


@pytest.mark.slow
async def test_a_watcher_in_the_fog_sees_the_bare_map(visitors, server):
    (player,) = await server.table(ALONE, options=QUICK | {"fog": True})
    watcher = await server.player("Wim")
    await watcher.ok("join", table=player.table)
    await watcher.until()
    page = await visitors.take_over(server, watcher)
    await page.get_by_role("button", name="Watch", exact=True).tap()
    assert await at_rest(page) == "waiting"
    await expect(page.get_by_role("button", name=", in the fog")).to_have_count(42)
    assert await page.locator(".cq-tokens b").count() == 0
