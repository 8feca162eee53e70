"""Presets, teams and house rules at the page's waiting table."""

import pytest
from playwright.async_api import expect

from tests.page.browser import SMALL_PHONE, join, press, says, serious_faults


async def waiting_table(server, visitors, seats, **create):
    wire = await server.player("Sky")
    table = (await wire.ok("create", game="conquest", seats=seats, **create))["table"]
    return await visitors.open(server, table, SMALL_PHONE, stored=visitors.storage_of(wire)), table


def field(page, label):
    return page.get_by_label(label, exact=True)


@pytest.mark.slow
async def test_eight_seats_in_teams_are_set_up_and_a_guest_sees_them(serve, visitors):
    server = await serve()
    host, table = await waiting_table(server, visitors, ["me", *["open"] * 6])
    await press(host, "Add a seat")
    await expect(field(host, "Seat 8")).to_be_visible()
    await expect(host.get_by_role("button", name="Add a seat")).to_have_count(0)
    await press(host, "Teams")
    await field(host, "Team of seat 2").select_option(label="Team 3")
    await expect(field(host, "Team of seat 8").locator("option")).to_have_count(4)
    assert await host.evaluate("document.documentElement.scrollWidth") <= SMALL_PHONE[0]
    assert await serious_faults(host) == []

    await press(host, "All options…")
    await field(host, "Goal").select_option(label="Missions")
    await says(host, "Teams and missions do not mix")
    await expect(field(host, "Goal")).to_have_value("Whole map")
    await expect(field(host, "Neutrals")).to_be_hidden()
    await host.get_by_text("House rules").click()
    await field(host, "Neutrals").select_option(label="Another number…")
    await host.get_by_role("spinbutton").fill("5")
    await press(host, "Done")
    await says(host, "House rules (1)")
    await expect(host.locator(".clash")).to_be_hidden()

    guest = await visitors.open(server, table, SMALL_PHONE)
    await says(guest, "Teams with 1 change")
    await expect(guest.locator(".seat-cards .yours")).to_contain_text("Team 3")
    await join(guest, "Amber")
    await says(guest, "Teams · Neutrals: 5 neutrals")
    await expect(guest.locator(".team-line b")).to_have_text([f"Team {n}" for n in (1, 3, 1, 2, 1, 2, 1, 2)])
    await expect(guest.locator(".team-line select")).to_have_count(0)


@pytest.mark.slow
async def test_a_preset_is_saved_used_after_a_reload_and_deleted(serve, visitors):
    host, _ = await waiting_table(await serve(), visitors, ["me", "open", "open"])
    await press(host, "Duel")
    await says(host, "Classic for two")
    await press(host, "My presets")
    await press(host, "Save")
    await says(host, "Type a name first.")
    await field(host, "A name for these rules").fill("<i>Friday")
    await press(host, "Save")
    await press(host, "Teams")
    await expect(field(host, "Seat 4")).to_be_visible()
    await host.reload()
    await press(host, "My presets")
    await press(host, "<i>Friday")
    await says(host, "<i>Friday · Classic for two")
    await expect(field(host, "Seat 3")).to_have_count(0)
    await press(host, "My presets")
    await press(host, "Delete <i>Friday")
    await press(host, "Delete")
    await expect(host.locator(".own-presets li")).to_have_count(0)
    assert await host.evaluate("localStorage['boardroom.presets.conquest']") == "[]"


@pytest.mark.slow
async def test_a_russian_key_counts_by_its_place_and_a_finished_game_offers_play_again(serve, visitors):
    page, _ = await visitors.seated(await serve(), "cubes", ["me", "bot:beginner"])
    await page.get_by_role("button", name="Pile a1").wait_for(state="attached")
    keyboard = await page.context.new_cdp_session(page)
    await keyboard.send("Input.dispatchKeyEvent", {"type": "keyDown", "key": "\u0432", "code": "KeyD"})
    await expect(page.get_by_role("button", name="Pile d1")).to_be_focused()
    await press(page, "Menu")
    await press(page, "Resign")
    await page.get_by_role("dialog").get_by_role("button", name="Resign").click()
    await expect(page.get_by_role("button", name="Play again")).to_be_visible()


async def test_a_private_link_can_be_tried_again_only_if_the_server_was_unreachable(serve, visitors):
    server, page = await serve(), await visitors.blank()
    is_down = True
    await page.route_web_socket("**/*", lambda socket: socket.close() if is_down else socket.connect_to_server())
    await page.goto(f"http://127.0.0.1:{server.port}/#move=ABCDE-12345")
    await says(page, "The server does not answer")
    is_down = False
    await press(page, "Try again")
    await says(page, "That code does not work")
    await expect(page.get_by_role("button", name="Try again")).to_have_count(0)
