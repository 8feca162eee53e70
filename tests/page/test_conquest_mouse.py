"""Conquest on the page with a mouse and a keyboard: K14, K15, K18, K21 and K32."""

import pytest
from playwright.async_api import expect

from boardroom_protocol.conquest.options import CLASSIC
from boardroom_server.games.conquest.odds import outlook
from tests.page.browser import DESKTOP, serious_faults
from tests.page.conquest_taps import at_rest, control, middle_of, tap, token
from tests.page.positions import TurnOpens
from tests.support.conquest import C
from tests.support.fixed_position import FixedPosition

OPTIONS = {"rules": "classic", "always_most": True}
ALWAYS_WINS = [6, 6, 6, 1]


async def at_a_desk(visitors, serve, held, faces=(), **position):
    game = FixedPosition(held, **position)
    game.dice.faces = list(faces)
    page, (other,) = await visitors.seated(await serve(game=game), "conquest", ["me", "open"], DESKTOP, options=OPTIONS)
    await at_rest(page)
    return page, other


async def click(page, country):
    await page.mouse.click(*await middle_of(token(page, country)))
    return await at_rest(page)


async def drag(page, source, target):
    await page.mouse.move(*await middle_of(token(page, source)))
    await page.mouse.down()
    await page.mouse.move(*await middle_of(token(page, target)), steps=4)
    await page.mouse.up()
    return await at_rest(page)


async def test_a_round_of_four_conquests_takes_at_most_nine_inputs(visitors, serve):
    game = TurnOpens({"Argentina": (0, 14)})
    game.dice.faces = ALWAYS_WINS * 4
    server = await serve(game=game)
    page, (other,) = await visitors.seated(server, "conquest", ["me", "open"], DESKTOP, options=OPTIONS)
    await at_rest(page)
    await page.evaluate("""() => {
        window.inputs = 0;
        for (const type of ["pointerdown", "keydown", "wheel"]) addEventListener(type, () => inputs++, true);
    }""")
    await click(page, "Argentina")
    await tap(page, control(page, "all"))
    await tap(page, control(page, "done"))
    conquests = ["Brazil", "North Africa", "Egypt", "Middle East"]
    for country in conquests:
        assert await click(page, country) == "occupy"
    await tap(page, control(page, "finish"))
    await tap(page, control(page, "end-turn"))
    view = (await other.until(lambda snapshot: snapshot["view"]["turn"] == 1))["view"]
    assert [(view["owners"][C[each]], view["armies"][C[each]]) for each in conquests] == [(0, 1)] * 3 + [(0, 13)]
    assert await page.evaluate("inputs") <= 9


@pytest.mark.slow
async def test_k32_the_odds_count_the_armies_above_the_limit_and_the_way_to_attack_is_remembered(visitors, serve):
    page, other = await at_a_desk(visitors, serve, {"Brazil": (0, 18), "Peru": (1, 14)})
    card = page.locator(".cq-odds-card")

    async def expect_odds(attackers):
        await page.mouse.move(*await middle_of(token(page, "Peru")))
        odds, left = outlook(CLASSIC, attackers, 14)
        await expect(card).to_contain_text(f"{odds:.0%} to take it{attackers} against 14 · about {left} arm")

    await click(page, "Brazil")
    await expect_odds(17)
    await tap(page, control(page, "keep"))
    await tap(page, page.locator("dialog").get_by_role("button", name="10", exact=True))
    await expect_odds(8)
    await expect(card).to_contain_text("down to 10")
    assert await serious_faults(page) == []

    await page.keyboard.press("2")
    await page.reload()
    await at_rest(page)
    await click(page, "Brazil")
    await expect_odds(17)
    await expect(card).to_contain_text("A click is a single roll, with 2 dice.")
    await click(page, "Peru")
    events = (
        await other.until(
            lambda snapshot: snapshot["view"]["armies"][C["Brazil"]] + snapshot["view"]["armies"][C["Peru"]] < 32
        )
    )["events"]
    assert [event["type"] for event in events] == ["rolled"]


@pytest.mark.slow
async def test_k21_a_drag_attacks_and_buttons_the_wheel_and_digits_say_how_many_move_in(visitors, serve):
    page, other = await at_a_desk(visitors, serve, {"Brazil": (0, 30)}, ALWAYS_WINS)
    assert await drag(page, "Brazil", "Peru") == "occupy"
    finish = control(page, "finish")
    await expect(finish).to_have_text("Move 29 in")
    for key, armies in (("by-10", 19), ("by5", 24), ("by-10", 14), ("by-10", 4), ("by-5", 3)):
        await control(page, key).click()
        await expect(finish).to_have_text(f"Move {armies} in")
    await page.keyboard.type("20")
    await expect(finish).to_have_text("Move 20 in")
    await page.mouse.wheel(0, 100)
    await expect(finish).to_have_text("Move 19 in")
    # D, under a Russian layout.
    await page.locator("body").dispatch_event("keydown", {"key": "\N{CYRILLIC SMALL LETTER VE}", "code": "KeyD"})
    await other.until(lambda snapshot: snapshot["view"]["armies"][C["Peru"]] == 19)
    await at_rest(page)
    assert await drag(page, "Brazil", "Peru") == "march"
    await expect(finish).to_have_text("Move 10")


@pytest.mark.slow
async def test_end_turn_asks_once_before_it_throws_away_an_easy_card(visitors, serve):
    page, other = await at_a_desk(visitors, serve, {"Brazil": (0, 9)})
    assert await tap(page, control(page, "end-turn")) == "turn"
    await expect(page.get_by_role("dialog", name="Go without a card?")).to_contain_text("Brazil takes")
    await tap(page, page.get_by_role("button", name="Cancel"))
    assert other.snapshot["view"]["turn"] == 0
    assert await tap(page, control(page, "end-turn")) == "waiting"


@pytest.mark.slow
async def test_k14_k15_the_map_scrolls_three_ways_and_two_settings_change_the_wheel_and_the_tokens(visitors, serve):
    page, _ = await at_a_desk(visitors, serve, {"Brazil": (0, 9)})
    land = page.locator(".cq-map-sheet")

    async def change_after(*inputs):
        before = await land.bounding_box()
        for each in inputs:
            await each
        await page.wait_for_function(
            "x => x !== (({x, y}) => x + y)(document.querySelector('.cq-map-sheet').getBoundingClientRect())",
            arg=before["x"] + before["y"],
        )
        await at_rest(page)
        after = await land.bounding_box()
        return tuple((after[key] > before[key] + 1) - (after[key] < before[key] - 1) for key in ("x", "y", "width"))

    async def choose(item):
        await page.get_by_role("button", name="Menu").click()
        await page.get_by_role("button", name=item).click()
        await page.mouse.move(800, 400)

    await expect(page.locator(".cq-figures .flag")).to_have_count(42)
    await choose("Use plain tokens")
    await expect(page.locator(".cq-figures")).to_have_count(0)
    for _ in range(2):
        assert await change_after(page.keyboard.press("+")) == (-1, -1, 1)
    await expect(page.locator(".cq-figures")).to_have_count(42)
    keys, mouse = page.keyboard, page.mouse
    assert await change_after(mouse.wheel(0, 60)) == (0, -1, 0)
    assert await change_after(keys.down("Alt"), mouse.wheel(0, 60), keys.up("Alt")) == (-1, 0, 0)
    assert await change_after(keys.press("ArrowLeft")) == (1, 0, 0)
    assert await change_after(mouse.move(800, 2)) == (0, 1, 0)
    await choose("Zoom with the wheel")
    assert (await change_after(mouse.wheel(0, 60)))[2] == -1
