"""From a link to a seat, and what the page says when that fails."""

import pytest
from playwright.async_api import expect

from boardroom_server.limits import Limits
from tests.page.browser import press, says, serious_faults

MARKUP = "<b>Amber</b> {name}"


async def waiting_table(server, name="Amber", **hello):
    host = await server.player(name, company=True, **hello)
    await host.ok("create", game="cubes", seats=["me", "open"])
    await host.until()
    return host


async def join(page, name="Sky", button="Join"):
    await page.get_by_label("Your name").fill(name)
    await press(page, button)


async def test_a_friend_takes_a_seat_adds_entropy_and_returns_straight_to_it(server, visitors):
    host = await waiting_table(server, MARKUP)
    page = await visitors.open(server, host.table)
    await says(page, f"{MARKUP} invites you to")
    await join(page, " ")
    await says(page, "Type a name first.")
    await page.get_by_role("button", name="Your flag").click()
    await press(page, "Peak")
    await join(page)
    seat = (await host.until(lambda now: now["chance"]["entropy"]))["seats"][1]
    assert (seat["name"], seat["flag"]) == ("Sky", "peak")
    await page.reload()
    await says(page, f"You have a seat. Waiting for {MARKUP} to start the game.")

    await host.ok("leave", table=host.table)
    await says(page, "left the table before the game began. Ask for a new link")
    await page.reload()
    await says(page, "This table is closed to you")
    await page.goto(f"http://127.0.0.1:{server.port}/#mistyped")
    await says(page, "Check that the link is complete")


@pytest.mark.slow
async def test_a_watcher_leaves_the_open_seat_alone(server, visitors):
    host = await waiting_table(server)
    page = await visitors.open(server, host.table)
    await join(page, button="Just watch")
    await says(page, "Take an open seat")
    await host.ok("start", table=host.table)
    assert (await host.until(lambda now: now["status"] == "playing"))["seats"][1]["control"] == "bot"
    await expect(page.get_by_role("button", name="Menu")).to_be_visible()


@pytest.mark.slow
async def test_the_password_is_asked_for_once_and_hides_the_table_until_then(serve, visitors):
    server = await serve(password="sesame")
    host = await waiting_table(server, password="sesame")
    page = await visitors.open(server, host.table)
    await page.get_by_label("Password").fill("wrong")
    await press(page, "Go on")
    await says(page, "That is not the password. Ask the host for it.")
    assert "Amber" not in await page.content()
    assert await serious_faults(page) == []
    await page.get_by_label("Password").fill("sesame")
    await press(page, "Go on")
    await join(page)
    await says(page, "You have a seat.")
    await page.reload()
    await says(page, "You have a seat.")


@pytest.mark.slow
async def test_a_full_table_and_an_unknown_token_say_what_to_do(serve, visitors):
    server = await serve(limits=Limits(people_a_table=1))
    host = await waiting_table(server)
    page = await visitors.open(server, host.table, stored={f"token.{host.welcome['server']}": "forgotten"})
    await join(page)
    await says(page, "This server no longer knows you")
    await press(page, "Join as a new player")
    await join(page)
    await says(page, "Try again when somebody has left.")


@pytest.mark.slow
async def test_without_storage_one_is_warned_and_can_still_play(server, visitors):
    host = await waiting_table(server)
    page = await visitors.blank()
    await page.add_init_script("Object.defineProperty(window, 'localStorage', {get() { throw new DOMException() }})")
    await page.goto(f"http://127.0.0.1:{server.port}/#{host.table}")
    await says(page, "This browser blocks storage")
    await join(page)
    await says(page, "You have a seat.")


async def test_an_old_browser_and_one_without_javascript_are_told_so(server, visitors):
    page = await visitors.blank()
    await page.add_init_script("delete window.DecompressionStream")
    await page.goto(f"http://127.0.0.1:{server.port}/")
    await says(page, "This browser is too old")
    page = await visitors.open(server, java_script_enabled=False)
    await expect(page.get_by_role("heading")).to_have_text("Boardroom needs JavaScript")
