"""Conquest on the page with teams and house rules, and what the map points out: K33 to K42."""

import re

import pytest
from playwright.async_api import expect

from boardroom_protocol.conquest import events
from boardroom_protocol.conquest.secrets import Mission
from tests.page.browser import DESKTOP, SMALL_PHONE, serious_faults
from tests.page.conquest_taps import at_rest, middle_of, play_until, press, tap, token, within_reach
from tests.page.positions import TurnOpens
from tests.support.conquest import C
from tests.support.fixed_position import FixedPosition

pytestmark = pytest.mark.slow

CLASSIC = {"rules": "classic", "always_most": True}


async def choose(page, country):
    """As a screen reader does, which needs no camera."""
    await token(page, country).dispatch_event("click")
    return await at_rest(page)


async def test_k35_k40_k42_a_mate_gets_armies_a_battle_needs_no_dice_and_moves_go_on(visitors, serve):
    held = {"Brazil": (0, 10), "Argentina": (0, 1), "Peru": (2, 2), "Venezuela": (1, 3), "Japan": (3, 1)}
    server = await serve(game=TurnOpens(held, cards=2))
    options = CLASSIC | {"teams": [1, 2, 1, 2], "luck": "none", "fortify": "unlimited"}
    own, rival, mate, _ = await server.table(["me", "open", "open", "open"], options=options)
    page = await visitors.take_over(server, own, SMALL_PHONE)
    await at_rest(page)
    await expect(page.locator(".cq-tokens .is-mates")).to_have_attribute("aria-label", "Peru, P2, 2 armies · Your team")
    await choose(page, "Peru")
    await press(page, "all")
    await press(page, "done")
    await choose(page, "Peru")
    await expect(page.locator(".toast")).to_contain_text("Mates cannot attack each other.")

    assert await choose(page, "Venezuela") == "assault"
    await page.get_by_role("slider").fill("3")
    await expect(page.locator(".cq-detail")).to_have_text("It holds: you lose all 3. It takes 4 to win.")
    await page.get_by_role("slider").fill("5")
    assert await serious_faults(page) == []
    assert await press(page, "send") == "turn"
    await expect(page.locator(".cq-dice")).to_have_attribute("aria-label", "The attacker lost 3, the defender 3.")

    await press(page, "step")
    for source, target in (("Venezuela", "Argentina"), ("Brazil", "Peru")):
        await choose(page, source)
        assert await choose(page, target) == "march"
        assert await press(page, "finish") == "move"
    await press(page, "end-turn")
    armies = (await rival.until(lambda snapshot: snapshot["view"]["turn"] == 1))["view"]["armies"]
    assert [armies[C[name]] for name in ("Brazil", "Venezuela", "Argentina", "Peru")] == [1, 1, 2, 9]

    page = await visitors.take_over(server, mate, SMALL_PHONE)
    await at_rest(page)
    await tap(page, page.get_by_role("button", name="Team’s cards"))
    await expect(page.locator(".cq-mates-hand .cq-card")).to_have_count(3)


async def test_eight_play_in_teams_among_neutral_and_closed_countries_and_the_draws_pass(visitors, server):
    options = CLASSIC | {"map": "europe", "deal": "auto", "teams": [1, 2] * 4, "round_limit": 1}
    options |= {"neutrals": 9, "closed": 5, "goal": "share"}
    seats = ["me", *["bot:beginner"] * 7]
    page, _ = await visitors.seated(server, "conquest", seats, SMALL_PHONE, options=options, pace="instant")
    await play_until(page, "place")
    await expect(page.get_by_role("button", name=re.compile(", closed$"))).to_have_count(5)
    await expect(page.locator(".cq-tokens .is-neutral").first).to_have_attribute(
        "aria-label", re.compile(", neutral, ")
    )
    friendly = await page.locator(".cq-tokens :is(.is-own, .is-mates)").count()
    await expect(page.locator(".cq-extras .cq-goal b")).to_contain_text(f"{friendly} of ")
    assert len(await within_reach(page, ".cq-player")) == 8
    assert await serious_faults(page) == []
    await play_until(page, "end")
    await expect(page.locator(".cq-verdict")).to_contain_text(re.compile("follows? from the seed"))
    await expect(page.locator(".cq-results .cq-team")).to_have_count(2)
    await expect(page.locator(".cq-results ol").first.locator(".has-won")).to_have_count(4)


async def test_the_map_shows_ones_losses_and_a_line_of_the_log(visitors, serve):
    game = FixedPosition({"Brazil": (0, 1), "Japan": (0, 1), "Peru": (1, 9)})
    game.dice.faces = [6, 6, 6, 1]
    server = await serve(game=game)
    own, other = await server.table(["me", "open"], options=CLASSIC)
    await own.act({"type": "end_turn"})
    await other.until_up()
    blitz = {"type": "blitz", "source": C["Peru"], "target": C["Brazil"]}
    for intent in ("place_for_me", "next_player", blitz, {"type": "occupy", "armies": 3}, "end_turn"):
        await other.act({"type": intent} if isinstance(intent, str) else intent)
    page = await visitors.take_over(server, own, DESKTOP)
    await at_rest(page)
    await expect(page.locator(".cq-losses")).to_contain_text("P1 took Brazil.")
    await expect(page.locator(".cq-tokens .is-lost")).to_have_attribute("data-country", str(C["Brazil"]))
    assert len(await within_reach(page, ".cq-tokens .cq-token")) == 42
    lit = page.locator(".cq-lit .cq-chosen")
    await page.mouse.move(*await middle_of(page.locator(".log-line", has_text="Brazil").last))
    await expect(lit).to_have_attribute(
        "d", await page.locator(f'path[data-country="{C["Brazil"]}"]').get_attribute("d")
    )
    await tap(page, page.locator('.cq-losses [data-key="dismiss"]'))
    await expect(page.locator(".cq-tokens .is-lost, .cq-lit .cq-chosen")).to_have_count(0)

    await page.get_by_role("group", name="Log").focus()
    for _ in range(await page.locator(".log p").count()):
        await page.keyboard.press("ArrowUp")
        if "Brazil" in await page.locator(".log p:focus").inner_text():
            break
    await expect(lit).to_have_count(1)
    await page.keyboard.press("Enter")
    await page.keyboard.press("Tab")
    await expect(lit).to_have_count(1)
    await page.keyboard.press("Escape")
    await expect(lit).to_have_count(0)


async def test_a_mission_lights_what_it_needs(visitors, serve):
    mission = Mission("continents", continents=(1, 3))

    class WithMission(FixedPosition):
        def begin(self, state, seats, chance):
            given = [events.MissionGiven(seat, Mission("countries", countries=42)) for seat in (1, 2)]
            return [*super().begin(state, seats, chance), events.MissionGiven(0, mission), *given]

    server = await serve(game=WithMission({"Brazil": (0, 5), "Egypt": (0, 1), "Japan": (2, 1)}))
    options = CLASSIC | {"goal": "missions"}
    page, _ = await visitors.seated(server, "conquest", ["me", "open", "open"], SMALL_PHONE, options=options)
    await at_rest(page)
    await tap(page, page.locator(".cq-extras .cq-goal"))
    await expect(page.locator(".cq-lit .cq-chosen")).to_have_count(8)
