"""Team chat, private messages, pointing, pauses and flags on the page."""

import pytest
from playwright.async_api import expect

from tests.page.browser import DESKTOP, press, says, serious_faults
from tests.page.conquest_taps import at_rest, tap, tap_at, within_reach
from tests.support.talk import drained, heard, id_of, talking_table

TEAMS = {"teams": [1, 2, 1, 2]}


async def send(page, to, text):
    await page.get_by_role("group", name="Send to").get_by_role("button", name=to).click()
    await page.locator(".chat input").fill(text)
    await page.get_by_role("button", name="Send", exact=True).click()
    await says(page, text)


@pytest.mark.slow
async def test_a_phone_writes_to_the_team_or_one_player_and_points(server, visitors):
    ada, bob, cy, dee = await talking_table(server, 4, options=TEAMS)
    await dee.ok("say_to_player", table=dee.table, player=id_of(ada), text="psst")
    page = await visitors.take_over(server, ada)
    await press(page, "Chat, 1 unread line")
    await send(page, "Team", "our plan")
    await send(page, "P1", "a deal")
    await expect(page.locator(".chat-line i")).to_have_text(["Private", "Team", "To P1"])
    assert await serious_faults(page) == []
    await drained(bob, cy, dee)
    assert [heard(each) + heard(each, "chat") for each in (bob, cy, dee)] == [["a deal"], ["our plan"], ["psst"]]
    await press(page, "Close")

    await tap(page, page.get_by_role("button", name="Point at a country"))
    token = (await within_reach(page, ".cq-tokens [data-country]"))[0]
    await tap_at(page, token["at"])
    pointed = await cy.next("pointed")
    assert (pointed["place"], pointed["team"]) == (token["country"], True)
    await expect(page.locator(".cq-point-label")).to_contain_text("P0 points the team to")


@pytest.mark.slow
async def test_keys_and_the_mouse_point_at_once(server, visitors):
    ada, _, cy, _ = await talking_table(server, 4, options=TEAMS)
    page = await visitors.take_over(server, ada, DESKTOP)
    await at_rest(page)
    await expect(page.get_by_role("button", name="Point at a country")).to_be_visible()
    await page.locator('.cq-tokens [data-country="7"]').click(modifiers=["Alt"])
    assert (await cy.next("pointed")).items() >= {"place": 7, "team": True}.items()
    await page.keyboard.press("n")
    country = int(await page.locator(":focus").get_attribute("data-country"))
    await page.keyboard.press("Shift+G")
    pointed = await cy.next("pointed")
    assert (pointed["place"], pointed.get("team")) == (country, None)


async def test_picking_a_flag_pausing_and_giving_time(server, visitors):
    ada, bob = await talking_table(server, 2, game="cubes", start=False, terms={"clock": 300})
    page = await visitors.take_over(server, bob)
    await press(page, "Change flag")
    await expect(page.get_by_role("button", name="Star")).to_be_disabled()
    await press(page, "Moon")
    await ada.until(lambda now: now["seats"][1]["flag"] == "moon")
    await ada.ok("start", table=ada.table)
    await press(page, "Menu")
    await press(page, "Give P0 more time (+2:30)")
    await ada.until(lambda now: now.get("clock", {}).get("left", 0) > 300)
    await ada.ok("ask_for_pause", table=ada.table)
    await press(page, "Agree")
    await says(page, "The game is paused")
    await press(page, "End the pause")
    assert (await ada.next("notice", lambda notice: notice["key"] != "time_given"))["key"] == "pause_ended_by"


@pytest.mark.slow
async def test_k22_the_cover_hides_the_log_and_the_announcements(server, visitors):
    options = {"rules": "classic", "deal": "auto", "fog": True}
    page, _ = await visitors.seated(server, "conquest", ["me", "me"], options=options)
    assert await at_rest(page) == "covered"
    await press(page, "Menu")
    await expect(page.get_by_role("button", name="Who is here")).to_be_visible()
    assert await page.get_by_role("button", name="Log", exact=True).count() == 0
    assert await page.locator("#announcements").text_content() == ""
    await press(page, "Close")
    await tap(page, page.get_by_role("button", name="I am"))
    await expect(page.locator("#announcements")).not_to_be_empty()
    await press(page, "Menu")
    await press(page, "Log")
    await expect(page.locator("dialog .log p").first).to_be_visible()
