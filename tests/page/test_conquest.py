"""Conquest on the page: whole games by taps, and each part of a turn."""

import re

import pytest
from playwright.async_api import expect

from tests.page.browser import DESKTOP, LANDSCAPE, PHONE, SMALL_PHONE, serious_faults
from tests.page.conquest_taps import (
    at_rest,
    control,
    play_one_step,
    play_until,
    press,
    tap,
    tap_at,
    within_reach,
)
from tests.support.wire_client import eager_intent

ALONE = ["me", "bot:beginner"]
QUICK = {"rules": "classic", "deal": "auto"}


async def two_people(visitors, server, size=PHONE, **options):
    """The page has the seat that is up first, and a wire the other."""
    wires = await server.table(["me", "open"], options=options)
    first, other = sorted(wires, key=lambda wire: wire.snapshot["seat"] not in wire.snapshot["waiting_on"])
    return await visitors.take_over(server, first, size), other


async def view_after(page, wire):
    await at_rest(page)
    seq = int(await page.locator(".conquest").get_attribute("data-seq"))
    return (await wire.until(lambda snapshot: snapshot["seq"] >= seq))["view"]


async def chosen_country(page):
    return int(await page.locator(".cq-tokens .is-chosen.is-own").get_attribute("data-country"))


async def choose_from_menu(page, item):
    await page.get_by_role("button", name="Menu").tap()
    await page.get_by_role("button", name=item).tap()


@pytest.mark.slow
@pytest.mark.parametrize(
    ("size", "options", "panels"),
    [
        (PHONE, {"rules": "classic", "goal": "missions", "fog": True}, {"place", "turn", "attack"}),
        # A bot that plays first can take the capital before our first turn.
        (PHONE, {"rules": "ksirk", "goal": "capitals", "deal": "draft"}, {"draft", "place", "capital"}),
        (SMALL_PHONE, QUICK | {"map": "europe", "cards": "fixed"}, {"place", "turn"}),
        (LANDSCAPE, {"rules": "ksirk", "fog": True}, {"place", "turn"}),
        (DESKTOP, QUICK, {"place", "turn"}),
    ],
)
async def test_a_game_is_played_to_its_end_and_axe_finds_nothing_serious(visitors, server, size, options, panels):
    options = options | {"round_limit": 2}
    page, _ = await visitors.seated(server, "conquest", ALONE, size, options=options, pace="instant")
    met = set()
    while "end" not in met:
        if (panel := await at_rest(page)) not in met:
            assert await serious_faults(page) == [], panel
        met |= {panel, await play_one_step(page)}
    await expect(page.locator(".cq-results li")).to_have_count(2)
    await expect(page.locator(".cq-verdict")).to_contain_text(re.compile("follows? from the seed"))
    assert await serious_faults(page) == []
    assert panels <= met


@pytest.mark.slow
async def test_armies_are_placed_and_taken_back_and_then_attack(visitors, server):
    page, other = await two_people(visitors, server, **QUICK, always_most=True)
    await at_rest(page)
    start = other.snapshot["view"]["armies"]
    await tap_at(page, max(await within_reach(page), key=lambda token: token["armies"])["at"])
    country = await chosen_country(page)
    for key, added in (("plus", 2), ("minus", 1), ("undo", 0)):
        await press(page, key)
        assert (await view_after(page, other))["armies"][country] == start[country] + added
    await press(page, "all")
    added = (await view_after(page, other))["armies"][country] - start[country]
    await expect(page.locator(".cq-added")).to_have_text(f"+{added}")
    assert added >= 3

    await play_until(page, "attack")
    await press(page, "dice-1")
    await press(page, "roll")
    await view_after(page, other)
    assert [len(event["attack"]) for event in other.snapshot["events"] if event["type"] == "rolled"] == [1]
    await expect(page.locator(".cq-dice")).to_have_attribute("aria-label", re.compile("The attacker lost"))


@pytest.mark.slow
async def test_holding_plus_places_all_and_no_more(visitors, server):
    page, _ = await two_people(visitors, server, DESKTOP, **QUICK)
    await at_rest(page)
    await tap_at(page, (await within_reach(page))[0]["at"])
    await control(page, "plus").hover()
    await page.mouse.down()
    await expect(control(page, "done")).to_be_enabled()
    await page.mouse.up()
    assert await at_rest(page) == "place"
    await expect(page.locator(".toast")).to_have_count(0)


@pytest.mark.slow
async def test_a_blitz_keeps_its_limit_and_the_slider_moves_both_tokens(visitors, server):
    page, other = await two_people(visitors, server, **QUICK, always_most=True)
    await play_until(page, "attack")
    source = await chosen_country(page)
    await press(page, "keep")
    await tap(page, page.locator("dialog").get_by_role("button", name="5", exact=True))
    if await press(page, "blitz") == "occupy":
        await press(page, "finish")
    assert (await view_after(page, other))["armies"][source] == 5

    await press(page, "step")
    await play_until(page, "march")
    before = (await view_after(page, other))["armies"]
    await page.get_by_role("slider").fill("1")
    shown = {each["country"]: each["armies"] for each in await within_reach(page, ".cq-tokens .is-chosen")}
    assert sorted(armies - before[country] for country, armies in shown.items()) == [-1, 1]
    await press(page, "finish")
    after = await view_after(page, other)
    assert {country: after["armies"][country] for country in shown} == shown
    assert after["turn"] == other.snapshot["seat"]


@pytest.mark.slow
async def test_the_defender_chooses_and_can_stop_being_asked(visitors, server):
    page, other = await two_people(visitors, server, **QUICK)
    await play_until(page, "turn")
    await press(page, "end-turn")
    await other.until_up()
    for intent in ("place_for_me", "next_player"):
        await other.act({"type": intent})
    view = (await other.until(lambda snapshot: "attack" in snapshot["view"]["offers"]))["view"]
    offer = max(
        view["offers"]["attack"], key=lambda each: min(view["armies"][each[end]] for end in ("source", "target"))
    )
    attack = {"type": "attack", "source": offer["source"], "target": offer["target"], "armies": 1}
    await other.act(attack)
    await expect(control(page, "defend-2")).to_be_visible()
    assert await serious_faults(page) == []
    await press(page, "always")
    await expect(page.locator(".cq-dice")).to_be_visible()
    assert await page.evaluate("localStorage['boardroom.conquest.always_most']") == "true"


@pytest.mark.slow
async def test_a_redistribution_is_asked_for(visitors, server):
    page, other = await two_people(visitors, server)
    await at_rest(page)
    await press(page, "for-me")
    await other.until_up()
    await other.act({"type": "place_for_me"})
    await expect(page.locator('.cq-sheet.is-asking[data-panel="vote"]')).to_be_visible()
    assert await serious_faults(page) == []
    await press(page, "redistribute")
    assert (await view_after(page, other))["redistributions"] == 1
    await expect(page.locator(".cq-sheet h2")).to_have_text("Place your armies again")


@pytest.mark.slow
async def test_a_set_of_cards_is_traded(visitors, server):
    wire = await wire_with_a_set(server)
    offer = wire.snapshot["view"]["offers"]["trade"][0]
    held = len(wire.snapshot["view"]["players"][wire.snapshot["seat"]]["hand"])
    page = await visitors.take_over(server, wire)
    await at_rest(page)
    await tap(page, page.get_by_role("button", name=f"Your {held} cards"))
    assert await serious_faults(page) == []
    card, trade = page.locator('dialog [aria-pressed="true"]').first, page.locator('dialog [data-key="trade"]')
    name = await card.get_attribute("data-key")
    await card.tap()
    await expect(trade).to_be_disabled()
    await page.locator(f'[data-key="{name}"]').tap()
    await expect(trade).to_have_text(f"Trade these for +{offer['armies']}")
    await tap(page, trade)
    await expect(page.locator(".cq-fan .cq-card")).to_have_count(held - 3)


async def wire_with_a_set(server):
    """Two people take one country in each turn, until one of them can trade."""
    wires = await server.table(["me", "open"], options=QUICK | {"always_most": True})
    while True:
        wire = next(each for each in wires if each.snapshot["seat"] in each.snapshot["waiting_on"])
        view = wire.snapshot["view"]
        if "trade" in view["offers"]:
            return wire
        await wire.act(
            {"type": "end_turn"}
            if view.get("card_earned") and "end_turn" in view["offers"]
            else eager_intent(view["offers"])
        )
        for each in wires:
            await each.until(lambda snapshot, seq=wire.snapshot["seq"]: snapshot["seq"] >= seq)


@pytest.mark.slow
async def test_a_hint_is_shown_and_followed(visitors, server):
    page, _ = await visitors.seated(server, "conquest", ALONE, options=QUICK, terms={"hints": True})
    await play_until(page, "place")
    await page.get_by_role("button", name="Hint").tap()
    await page.get_by_role("button", name="Show the hint").tap()
    await expect(page.locator(".cq-question")).to_contain_text("Master would place")
    await tap(page, page.get_by_role("button", name="Do it"))
    await expect(page.locator(".cq-added")).to_have_count(1)
    await expect(page.locator(".cq-question")).to_have_count(0)


@pytest.mark.slow
async def test_a_proposal_to_end_is_declined_and_then_made(visitors, server):
    page, other = await two_people(visitors, server, **QUICK)
    await at_rest(page)
    await other.act({"type": "end_now"})
    await expect(page.locator(".cq-question")).to_contain_text("would end the game now")
    await tap(page, page.get_by_role("button", name="Play on"))
    assert "proposal" not in await view_after(page, other)
    await choose_from_menu(page, "End the game now…")
    await page.get_by_role("button", name="Propose it").tap()
    await other.until(lambda snapshot: "proposal" in snapshot["view"])
    await other.act({"type": "end_now"})
    await expect(page.locator(".cq-results")).to_contain_text("agreement")


@pytest.mark.slow
async def test_whoever_resigns_can_skip_to_the_end(visitors, server):
    options = QUICK | {"round_limit": 3}
    page, _ = await visitors.seated(server, "conquest", [*ALONE, "bot:beginner"], options=options, pace="slow")
    await at_rest(page)
    await choose_from_menu(page, "Resign…")
    await page.get_by_role("button", name="Resign", exact=True).tap()
    await control(page, "skip").tap()
    await expect(page.locator(".cq-results li").last).to_contain_text("Resigned in round")


@pytest.mark.slow
async def test_k22_a_shared_device_covers_the_map_and_the_mission_until_their_owner_asks(visitors, server):
    options = QUICK | {"fog": True, "goal": "missions", "always_most": True}
    page, _ = await visitors.seated(server, "conquest", ["me", "me"], options=options, names=["Ann", "Bob"])
    names, lands = [], []
    for _ in range(2):
        assert await at_rest(page) == "covered"
        assert await serious_faults(page) == []
        assert await page.locator(".cq-token:visible, .cq-goal:visible").count() == 0
        assert not re.search(r"\d", await page.locator(".cq-players").inner_text())
        names.append(await page.locator(".cq-cover h2").inner_text())
        await tap(page, page.get_by_role("button", name="I am"))
        await expect(page.locator(".cq-extras .cq-goal")).to_be_visible()
        lands.append(
            set(await page.locator(".cq-tokens .is-own").evaluate_all("all => all.map(a => a.dataset.country)"))
        )
        await play_until(page, "turn")
        await press(page, "end-turn")
    assert sorted(names) == ["Over to Ann", "Over to Bob"]
    assert [len(each) for each in lands] == [21, 21]
    assert not lands[0] & lands[1]


@pytest.mark.slow
async def test_the_keyboard_alone_plays_a_turn(visitors, server):
    page, other = await two_people(visitors, server, DESKTOP, **QUICK, always_most=True)
    focused = page.locator(":focus")

    async def keys(*names):
        for name in names:
            await page.keyboard.press(name)
            await at_rest(page)

    async def press_until(key, selector):
        for _ in range(60):
            if await page.locator(f"{selector}:focus").count():
                return
            await keys(key)
        raise AssertionError(f"{key} never reached {selector}")

    await at_rest(page)
    await press_until("Tab", ".cq-token")
    first = await focused.get_attribute("data-country")
    await keys("ArrowDown" if (await focused.bounding_box())["y"] < 400 else "ArrowUp")
    assert await focused.get_attribute("data-country") != first
    await keys("n", "Enter", "Enter", "Backspace")
    await expect(focused).to_have_attribute("aria-label", re.compile(r", yours, \d+ armies"))
    await expect(page.locator(".cq-added")).to_have_text("+1")
    await keys("a", "d", "n", "Enter", "n")
    await expect(focused).to_have_attribute("aria-label", re.compile("% to take it"))
    await keys("Enter")
    await press_until("Tab", '[data-key="roll"]')
    await keys("Enter")
    await expect(page.locator("#announcements")).to_contain_text("The attacker lost")
    if await at_rest(page) == "occupy":
        await keys("d")
    await keys("Escape", "e")
    if await page.get_by_role("dialog", name="Go without a card?").count():
        await keys("Escape", "e")
    assert (await view_after(page, other))["turn"] == other.snapshot["seat"]
