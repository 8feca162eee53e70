"""Conquest on a small screen: nothing hides what the player needs."""

import pytest
from playwright.async_api import expect

from tests.page.browser import LANDSCAPE, SMALL_PHONE
from tests.page.conquest_taps import at_rest, play_until, within_reach

pytestmark = pytest.mark.slow

CROWDED = ["me", *["bot:beginner"] * 5]
OPTIONS = {"rules": "classic", "deal": "auto", "goal": "missions", "always_most": True}
TERMS = {"hints": True, "clock": 900}


async def placing(visitors, server, size):
    page, _ = await visitors.seated(server, "conquest", CROWDED, size, options=OPTIONS, terms=TERMS, pace="instant")
    await play_until(page, "place")
    return page


async def test_on_its_side_the_clock_mission_and_hint_cover_no_token(visitors, server):
    page = await placing(visitors, server, LANDSCAPE)
    await page.locator(".clock").evaluate("clock => clock.style.pointerEvents = 'auto'")
    assert len(await within_reach(page, ".cq-corner :is(.clock, .button), .cq-hint .button")) == 3
    assert len(await within_reach(page, ".cq-tokens .cq-token")) == 42


async def test_a_hint_is_not_covered_by_the_warning_that_was_just_accepted(visitors, server):
    page = await placing(visitors, server, SMALL_PHONE)
    await page.get_by_role("button", name="Hint").tap()
    await page.get_by_role("button", name="Show the hint").tap()
    await expect(page.locator(".cq-question")).to_contain_text("Master would")
    await at_rest(page)
    assert await page.locator(".toast").count() == 0


@pytest.mark.parametrize("size", [SMALL_PHONE, LANDSCAPE])
async def test_play_again_is_in_sight_below_long_standings(visitors, server, size):
    page = await placing(visitors, server, size)
    await page.get_by_role("button", name="Menu").tap()
    await page.get_by_role("button", name="End the game now…").tap()
    await page.get_by_role("button", name="End it").tap()
    await expect(page.locator(".cq-results li")).to_have_count(6)
    await expect(page.locator("dialog").get_by_role("button", name="Play again")).to_be_in_viewport(ratio=1)


async def test_upright_the_opening_has_a_large_map_with_nothing_over_it(visitors, server):
    options = OPTIONS | {"deal": "draft", "goal": "share", "map": "europe"}
    page, _ = await visitors.seated(
        server, "conquest", CROWDED, SMALL_PHONE, options=options, terms=TERMS, pace="instant"
    )
    await play_until(page, "draft")
    assert (await page.locator(".cq-map-sheet").bounding_box())["width"] > 2 * SMALL_PHONE[0]
    label = await page.locator(".cq-continent:visible").first.bounding_box()
    assert min(label["width"], label["height"]) >= 44
    await page.get_by_role("button", name="Hint").tap()
    await page.get_by_role("button", name="Show the hint").tap()
    await expect(page.locator(".cq-question")).to_be_visible()
    await at_rest(page)
    top = (await page.locator(".cq-board").bounding_box())["y"]
    for selector in (".clock", ".cq-extras .cq-goal", ".cq-hint", ".cq-question"):
        box = await page.locator(selector).bounding_box()
        assert box["y"] + box["height"] <= top, selector
    await play_until(page, "place")
    await expect(page.locator(".cq-step")).to_have_count(0)
