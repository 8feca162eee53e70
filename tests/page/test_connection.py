"""The page comes back by itself, and plays no move twice."""

import asyncio
import json

import pytest
from playwright.async_api import expect

from tests.page.browser import press, says


async def started(server):
    """Two people at Cubes, the one who is up first."""
    ada, bob = await server.player("Ada", company=True), await server.player("Bob", company=True)
    table = (await ada.ok("create", game="cubes", seats=["me", "open"]))["table"]
    await bob.ok("join", table=table)
    await ada.ok("start", table=table)
    for wire in (ada, bob):
        await wire.until(lambda now: now["status"] == "playing")
    return (ada, bob) if ada.snapshot["waiting_on"] == [0] else (bob, ada)


async def drop(page, pile):
    await expect(page.get_by_role("button", name="Menu")).to_be_visible()
    for key in (*pile, "Enter"):
        await page.keyboard.press(key)


class FlakyLink:
    """Stands between the page and its server. A socket that has gone dead stays open, and carries nothing."""

    def __init__(self):
        self.sent, self._dead, self._sockets = [], set(), []
        self.dies_after = None

    def __call__(self, near):
        far = near.connect_to_server()
        self._sockets.append(near)

        def up(text):
            if near not in self._dead:
                self.sent.append(json.loads(text))
                far.send(text)
                if self.sent[-1]["type"] == self.dies_after:
                    self.dies_after = None
                    self.die()

        near.on_message(up)
        far.on_message(lambda text: near in self._dead or near.send(text))
        far.on_close(lambda code, reason: None)

    def die(self):
        self._dead.update(self._sockets)

    def ids_of(self, kind):
        return [request["id"] for request in self.sent if request["type"] == kind]


async def behind_a_flaky_link(visitors, server, wire):
    page = await visitors.blank(stored=visitors.storage_of(wire))
    await page.route_web_socket("**", link := FlakyLink())
    await page.goto(f"http://127.0.0.1:{server.port}/#{wire.table}")
    await expect(page.get_by_role("button", name="Menu")).to_be_visible()
    return page, link


@pytest.mark.slow
async def test_f3_a_move_whose_answer_was_lost_is_sent_again_with_its_id(server, visitors):
    first, second = await started(server)
    page, link = await behind_a_flaky_link(visitors, server, first)
    link.dies_after = "act"
    await drop(page, "a1")
    await second.until_up()
    await page.evaluate("dispatchEvent(new Event('online'))")
    await expect(page).to_have_title("Cubes · Boardroom")
    await server.notices(lambda: len(link.ids_of("act")) == 2)
    assert len(set(link.ids_of("act"))) == 1
    await expect(page.locator(".toast.refusal")).to_have_count(0)


@pytest.mark.slow
async def test_f4_after_a_kill_the_page_comes_back_and_reloads_if_its_version_is_gone(process, visitors):
    first, second = await started(process)
    page = await visitors.take_over(process, first)
    await expect(page.get_by_role("button", name="Menu")).to_be_visible()
    process.kill()
    await says(page, "The connection is lost. Reconnecting…")
    await drop(page, "a1")
    await asyncio.to_thread(process.start)
    await expect(page).to_have_title("Cubes · Boardroom")
    await expect(page.locator(".banner.trouble")).to_have_count(0)
    back = await process.player("Bob", second.token)
    await back.ok("join", table=second.table)
    assert (await back.until())["waiting_on"] == second.snapshot["you"]

    await page.route(f"http://127.0.0.1:{process.port}/", lambda route: route.fulfill(body='"/page/newer/"'), times=1)
    async with page.expect_event("load"):
        process.kill()
        await asyncio.to_thread(process.start)
    await expect(page.get_by_role("button", name="Menu")).to_be_visible()


async def test_f2_a_second_tab_takes_the_table_and_the_first_waits_to_be_asked(server, visitors):
    first, _ = await started(server)
    page = await visitors.take_over(server, first)
    await expect(page).to_have_title("● Your move · Cubes")
    other = await page.context.new_page()
    await other.goto(page.url)
    await says(page, "This table is open elsewhere")
    await page.evaluate("dispatchEvent(new Event('online'))")
    await press(other, "Menu")
    await press(page, "Play here")
    await says(other, "This table is open elsewhere")


@pytest.mark.slow
async def test_a_tab_that_wakes_does_not_take_the_table_from_a_newer_one(server, visitors):
    first, second = await started(server)
    page, link = await behind_a_flaky_link(visitors, server, first)
    link.die()
    other = await page.context.new_page()
    await other.goto(page.url)
    await expect(other).to_have_title("● Your move · Cubes")
    await page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    await says(page, "This table is open elsewhere")
    await drop(other, "a1")
    assert (await second.until_up())["status"] == "playing"


@pytest.mark.slow
async def test_a_page_that_lost_the_network_while_loading_finishes_by_itself(server, visitors):
    first, _ = await started(server)
    page = await visitors.blank(stored=visitors.storage_of(first))

    async def go_offline(route):
        await page.context.set_offline(True)
        await route.abort()

    await page.route("**/cubes/game.js", go_offline, times=1)
    await page.goto(f"http://127.0.0.1:{server.port}/#{first.table}")
    await says(page, "The page did not load fully")
    await page.context.set_offline(False)
    await expect(page.get_by_role("button", name="Menu")).to_be_visible()
