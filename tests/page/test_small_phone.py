"""On a small phone: naming a capital, defending against the clock, a pause, and a row of eight in the lobby."""

import re

import pytest
from playwright.async_api import expect

from boardroom_protocol.conquest import events
from tests.page.browser import SMALL_PHONE, press
from tests.page.conquest_taps import at_rest, control, tap_at, within_reach
from tests.support.conquest import C
from tests.support.fixed_position import FixedPosition
from tests.support.talk import talking_table

pytestmark = pytest.mark.slow

EIGHT = ["me", *["bot:beginner"] * 7]
OPTIONS = {"rules": "classic", "map": "europe", "deal": "auto", "teams": [1, 2] * 4, "goal": "capitals"}


class CapitalIsAsked(FixedPosition):
    def begin(self, state, seats, chance):
        return [*super().begin(state, seats, chance), events.CapitalAsked(0)]


async def test_the_countries_that_can_be_the_capital_are_signposted(visitors, serve):
    server = await serve(game=CapitalIsAsked({"Argentina": (0, 9), "Japan": (0, 2)}))
    page, _ = await visitors.seated(server, "conquest", ["me", "open"], SMALL_PHONE, options={"goal": "capitals"})
    await expect(control(page, "capital")).to_be_disabled()
    await at_rest(page)
    await expect(page.locator(".cq-chip")).to_have_text(["Japan2"])
    await tap_at(page, (await within_reach(page, ".cq-chip"))[0]["at"])
    await expect(control(page, "capital")).to_be_enabled()
    assert [each["country"] for each in await within_reach(page, ".cq-tokens .is-chosen")] == [C["Japan"]]


async def test_a_defender_sees_the_time_to_answer_and_a_pause_leaves_room_for_the_map(visitors, serve):
    server = await serve(game=FixedPosition({"Brazil": (0, 10), "Peru": (1, 4)}))
    attacker, defender = await talking_table(server, 2, terms={"clock": 300})
    page = await visitors.take_over(server, defender, SMALL_PHONE)
    await at_rest(page)
    await attacker.act({"type": "attack", "source": C["Brazil"], "target": C["Peru"], "armies": 3})
    await expect(control(page, "defend-2")).to_be_visible()
    await expect(page.locator(".cq-sheet").get_by_role("timer")).to_have_text(re.compile(r"^1\d s$"))

    await attacker.ok("ask_for_pause", table=attacker.table)
    await press(page, "Agree")
    banner = page.locator(".banner", has_text="The game is paused")
    assert (await banner.bounding_box())["height"] < 100


async def test_a_row_of_the_lobby_shows_all_eight_and_has_room_for_its_words(visitors, server):
    (wire,) = await server.table(EIGHT, options=OPTIONS, terms={"clock": 300})
    page = await visitors.open(server, "", SMALL_PHONE, stored=visitors.storage_of(wire))
    row = page.locator(".row:has(.emblems)")
    await expect(row.locator(".emblem")).to_have_count(8)
    assert (await row.locator(".two-lines").bounding_box())["height"] < 65
    assert await row.evaluate("row => row.scrollWidth <= row.clientWidth")
