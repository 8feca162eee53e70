"""From a link to a seat, and what the page says when that fails."""

import pytest
from playwright.async_api import expect

from boardroom_server.limits import Limits
from tests.page.browser import DESKTOP, LANDSCAPE, SMALL_PHONE, join, press, says, serious_faults

MARKUP = "<b>Amber</b> {name}"


async def waiting_table(server, name="Amber", **hello):
    host = await server.player(name, company=True, **hello)
    await host.ok("create", game="cubes", seats=["me", "open"])
    await host.until()
    return host


async def test_a_friend_takes_a_seat_adds_entropy_and_returns_straight_to_it(server, visitors):
    host = await waiting_table(server, MARKUP)
    page = await visitors.open(server, host.table)
    await says(page, f"{MARKUP} invites you")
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
    await page.reload()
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


@pytest.mark.slow
@pytest.mark.parametrize("size", [SMALL_PHONE, LANDSCAPE, DESKTOP])
async def test_join_is_in_sight_and_accessible_at_a_crowded_table(server, visitors, size):
    host = await server.player("W" * 40)
    await host.ok("create", game="conquest", seats=["me", *["bot:master"] * 3, "open", "open"])
    page = await visitors.open(server, (await host.until())["table"], size)
    await expect(page.get_by_role("button", name="Join")).to_be_in_viewport(ratio=1)
    assert await page.locator(".join").evaluate("form => form.scrollWidth <= innerWidth")
    assert await serious_faults(page) == []


@pytest.mark.slow
async def test_a_phone_opens_a_table_from_the_lobby_and_finds_it_again(server, visitors):
    other = await server.player("Amber")
    await other.ok("create", game="cubes", seats=["me", "open"], terms={"public": True})
    page = await visitors.open(server)
    await join(page, button="Enter the lobby")
    await says(page, "Cubes · 1 seat free")
    assert await serious_faults(page) == []
    await press(page, "New table · Conquest")
    await press(page, "Maps…")
    await page.get_by_role("button", name="Europe").click()
    await press(page, "Quick")
    await press(page, "All options…")
    await page.get_by_label("Fog").select_option("On")
    assert await serious_faults(page) == []
    await press(page, "Close")
    await says(page, "Quick · Fog: On")
    await page.get_by_label("Seat 2").select_option("Beginner")
    await page.get_by_role("button", name="Remove this seat").last.click()
    await page.get_by_label("Time for a turn").select_option("5 minutes")
    await page.get_by_label("Allow hints").check()
    assert await serious_faults(page) == []
    await other.ok("join", table=(table := page.url.partition("#")[2]))
    await says(page, "Every seat is filled.")
    await press(page, "Start the game")

    now = await other.until(lambda now: now["table"] == table and now["status"] == "playing")
    assert [now["options"][name] for name in ("map", "fog", "deal")] == ["europe", True, "auto"]
    assert (now["terms"]["clock"], now["terms"]["hints"]) == (300, True)
    assert [seat.get("level") for seat in now["seats"]] == [None, "beginner", None]
    await press(page, "Menu")
    await press(page, "Go to the lobby")
    await press(page, "Remove from the list")
    await press(page, "Remove")
    await expect(page.get_by_text("Your games")).to_be_hidden()


@pytest.mark.slow
async def test_links_begin_with_the_public_address_whichever_way_the_browser_came(serve, visitors):
    server = await serve(public_address="https://games.example.org")
    host = await waiting_table(server)
    page = await visitors.open(server, host.table)
    await join(page)
    await expect(page.get_by_label("The table’s link")).to_have_value(f"https://games.example.org/#{host.table}")
