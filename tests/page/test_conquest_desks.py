"""Conquest on the page at small desks, with eight long names and large stacks."""

from itertools import combinations

import pytest
from playwright.async_api import expect

from tests.page.browser import DESKTOP
from tests.page.conquest_taps import at_rest, control, middle_of, tap
from tests.support.staged_table import LONG_NAMES, StagedGame

pytestmark = pytest.mark.slow

BOXES = "all => all.map(each => each.getBoundingClientRect().toJSON()).filter(box => box.width)"


async def staged(visitors, serve, size, **options):
    game = StagedGame()
    game.dice.faces = [6, 6, 6, 1, 1] * 20
    server = await serve(game=game)
    creator, *guests = [await server.player(name) for name in LONG_NAMES]
    options |= {"rules": "classic", "always_most": True}
    table = (await creator.ok("create", game="conquest", seats=["me"] + ["open"] * 7, options=options))["table"]
    for guest in guests:
        await guest.ok("join", table=table)
    await creator.ok("start", table=table)
    page = await visitors.open(server, table, DESKTOP, stored=visitors.storage_of(creator))
    await page.set_viewport_size({"width": size[0], "height": size[1]})
    await at_rest(page)
    return page


def token(page, country):
    return page.locator(f'.cq-tokens [aria-label^="{country},"]')


async def test_k21_at_1024_the_map_stays_under_the_mouse_and_enter_ends_a_number(visitors, serve):
    page = await staged(visitors, serve, (1024, 768))
    land = await page.locator(".cq-map-sheet").bounding_box()

    async def expect_panel(panel):
        await expect(page.locator(".cq-sheet")).to_have_attribute("data-panel", panel)
        await at_rest(page)
        assert await page.locator(".cq-map-sheet").bounding_box() == land
        assert await page.locator(".cq-tokens :is(.is-tiny, .flag)").count() == 0

    await expect(page.locator(".cq-continent:visible")).to_have_count(6)
    await page.mouse.click(*await middle_of(token(page, "Ontario")))
    await expect_panel("place")
    await page.keyboard.press("a")
    await expect(control(page, "done")).to_be_enabled()
    await page.keyboard.press("Enter")
    await expect_panel("turn")
    await page.mouse.click(*await middle_of(token(page, "Eastern United States")))
    await expect_panel("occupy")
    await page.keyboard.type("12")
    await page.keyboard.press("Enter")
    await expect_panel("turn")
    await expect(token(page, "Eastern United States")).to_have_text("12")

    await page.mouse.click(*await middle_of(token(page, "Central America")))
    await expect_panel("occupy")
    await page.keyboard.press("n")
    await expect(token(page, "Western United States")).to_be_focused()


async def test_at_1280_europe_has_every_name_and_none_lies_under_a_stack(visitors, serve):
    page = await staged(visitors, serve, (1280, 720), map="europe")
    assert await page.locator(".cq-names [hidden]").all_text_contents() == []
    names = await page.locator(".cq-names span").evaluate_all(BOXES)
    stacks = await page.locator(".is-stacked-twice").evaluate_all(BOXES)
    assert stacks
    # The layers are shadows, which reach this far below the token's box.
    for box in stacks:
        box["bottom"] += 5
    for a, b in combinations([*names, *stacks], 2):
        across, down = (
            min(a[end], b[end]) - max(a[start], b[start]) for start, end in [("left", "right"), ("top", "bottom")]
        )
        assert min(across, down) <= 2, (a, b)


async def test_l_opens_the_log_and_the_blitzs_limit_outlasts_a_reload(visitors, serve):
    page = await staged(visitors, serve, (1280, 720))
    await page.keyboard.press("l")
    await expect(page.get_by_role("dialog", name="Log")).to_be_visible()
    await page.keyboard.press("Escape")
    for key in ("for-me", "done", "keep"):
        await tap(page, control(page, key))
    await page.locator("dialog").get_by_role("button", name="10", exact=True).click()
    await page.reload()
    await expect(control(page, "keep")).to_have_text("Keep 10")
