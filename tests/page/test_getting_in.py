"""Without a link or a token: asking to join, asking for one's seat back, and moving by a code."""

import pytest
from playwright.async_api import expect

from boardroom_client.net.dialling import redeem
from boardroom_protocol.links import parse_link
from boardroom_server.net.tunnel import TunnelTiming
from tests.page.browser import DESKTOP, SMALL_PHONE, press, says, serious_faults


async def test_a_newcomer_asks_to_join_and_is_let_in(serve, visitors):
    server = await serve(for_window=TunnelTiming())
    ada = await server.player("<b>Ada")
    await ada.ok("create", game="cubes", seats=["me", "open"])
    await ada.until()
    page = await visitors.open(server, size=SMALL_PHONE, stored={"name": "Sky"})
    await says(page, "Enter a code")
    await press(page, "Enter the lobby")
    for agree in (False, True):
        await press(page, "Ask to join")
        (asker,) = (await ada.next("join_asked", lambda asked: asked["people"]))["people"]
        await says(page, "Waiting for <b>Ada to let you in…")
        await ada.ok("let_in", table=ada.table, player=asker["player"], agree=agree)
        if not agree:
            await expect(page.locator(".toast")).to_have_text("<b>Ada has not let you in.")
    await says(page, "A table for Cubes")
    await ada.until(lambda now: now["seats"][1].get("name") == "Sky")


@pytest.mark.slow
async def test_a_browser_on_the_hosts_computer_answers_those_who_ask(serve, visitors):
    server = await serve(for_window=TunnelTiming())
    (ada,), bob = await server.table(["me", "bot:beginner"], game="cubes", start=False), await server.player("Bob")
    await ada.ok("set_seat", table=ada.table, seat=1, kind="open")
    page = await visitors.take_over(server, ada, SMALL_PHONE)
    await says(page, "A table for Cubes")
    await bob.ok("watch_lobby")
    await bob.ok("ask_to_join", key=(await bob.next("lobby"))["hosted"][0]["key"])
    await says(page, "They are on your network.")
    await press(page, "Let them in")
    assert (await bob.next("join_answer"))["table"] == ada.table


@pytest.mark.slow
async def test_f6_a_browser_that_has_forgotten_its_player_gets_the_seat_back(server, visitors):
    host, (guest,) = await visitors.seated(server, "cubes", ["me", "open"], SMALL_PHONE)
    await says(host, "P1")
    await server.loses(guest)
    await server.skip(20)
    page = await visitors.open(server, guest.table, SMALL_PHONE, stored={"name": "Sky"})
    await says(page, "ask for your seat back")
    await press(page, "Go to the table")
    await says(page, "Were you playing here?")
    assert await serious_faults(page) == []
    await press(page, "I am P1")
    await says(page, "You have asked for P1’s seat back")
    await says(host, "Someone asks for P1’s seat back")
    await press(host, "Give it back")
    await expect(host.locator(".toast")).to_contain_text("The host has given P1’s seat back")
    await press(page, "Menu")
    await press(page, "Who is here")
    await says(page, "Here · you · seat given back")


@pytest.mark.slow
async def test_a_player_moves_by_link_then_by_code_and_on_to_a_window(server, visitors):
    async def private_link(page):
        await press(page, "Menu")
        await press(page, "Move to another device…")
        return await page.get_by_label("Your private link").input_value()

    first, (guest,) = await visitors.seated(server, "cubes", ["me", "open"], SMALL_PHONE)
    link = await private_link(first)
    assert await serious_faults(first) == []
    second = await visitors.blank(DESKTOP)
    requested = []
    second.on("request", lambda request: requested.append(request.url.partition("#")[0] + str(request.headers)))
    await second.goto(link)
    await says(second, "Play here as Sky?")
    assert parse_link(link).move_code not in str([second.url, *requested])
    await press(second, "Play here")
    await says(first, "This table is open elsewhere")
    await first.goto(link)
    await says(first, "That code is wrong, used or too old")

    code = parse_link(await private_link(second)).move_code
    third = await visitors.open(server, size=SMALL_PHONE)
    await press(third, "Enter a code")
    await third.get_by_role("textbox", name="Code").fill("wrong")
    await press(third, "Go on")
    await expect(third.locator("dialog .complaint")).to_contain_text("That code is wrong")
    assert await serious_faults(third) == []
    await third.get_by_role("textbox", name="Code").fill(code.lower())
    await press(third, "Go on")
    await says(third, "Play here as Sky?")
    await press(third, "Play here")

    moved = (await redeem(parse_link(await private_link(third)))).moved
    assert (moved.player, moved.table) == (guest.snapshot["creator"], guest.table)


@pytest.mark.slow
async def test_an_older_tab_leaves_the_token_that_has_moved_in(server, visitors):
    page, _ = await visitors.seated(server, "cubes", ["me", "open"])
    await expect(page.get_by_role("button", name="Menu")).to_be_visible()
    key = await page.evaluate("Object.keys(localStorage).find((key) => key.includes('.token.'))")
    await page.evaluate("""(key) => localStorage.setItem(key, '"moved in"')""", key)
    async with page.expect_websocket() as coming:
        await page.evaluate("""() => {
            const send = WebSocket.prototype.send;
            WebSocket.prototype.send = function () { WebSocket.prototype.send = send; this.close(); };
            dispatchEvent(new Event("online"));
        }""")
    await (await coming.value).wait_for_event("framereceived", lambda frame: '"snapshot"' in frame)
    assert await page.evaluate("(key) => localStorage.getItem(key)", key) == '"moved in"'
