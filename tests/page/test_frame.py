"""What every game's table has: chat, people, votes, the rules, saving, and the end."""

import gettext

import pytest
from playwright.async_api import expect

from boardroom_protocol.cubes.manual import pages
from tests.page.browser import press, says, serious_faults


async def from_menu(page, item):
    await press(page, "Menu")
    await press(page, item)


async def test_chat_counts_what_is_unread_stays_text_and_can_be_muted(server, visitors):
    page, (guest,) = await visitors.seated(server, "cubes", ["me", "open"], company=True)
    await guest.ok("say", table=guest.table, text="<img src=x> hello")
    await press(page, "Chat, 1 unread line")
    await expect(page.locator(".chat-line span")).to_have_text(["<img src=x> hello"])
    await page.get_by_label("Say something").fill("Good luck")
    await press(page, "Send")
    await guest.next("chat", lambda chat: any(line["text"] == "Good luck" for line in chat["lines"]))
    assert await serious_faults(page) == []
    await press(page, "Close")
    await from_menu(page, "Who is here")
    await press(page, "Mute")
    await press(page, "Close")
    await guest.ok("say", table=guest.table, text="unwanted")
    await press(page, "Chat")
    await expect(page.locator(".chat-line span")).to_have_text(["Good luck"])


@pytest.mark.slow
async def test_the_menu_has_the_rules_log_pace_and_a_file(server, visitors):
    page, (guest,) = await visitors.seated(server, "cubes", ["me", "open"], terms={"clock": 300})
    await expect(page.get_by_role("timer")).to_contain_text(":")
    await press(page, "Menu")
    await says(page, "This game counts for your rating.")
    assert await serious_faults(page) == []
    await press(page, "How to play")
    await says(page, pages()["The rules"]["The aim"])
    assert await serious_faults(page) == []
    await press(page, "Close")
    await from_menu(page, "Settings…")
    await page.get_by_label("The bots' pace").select_option("Slow")
    await guest.until(lambda now: now["pace"] == "slow")
    assert await serious_faults(page) == []
    await press(page, "Close")

    await from_menu(page, "Save to a file")
    async with page.expect_download() as saving:
        await press(page, "Save")
    saved = await saving.value
    digest = (await guest.ok("export", table=guest.table))["digest"]
    begins = (await guest.ok("get_attachment", table=guest.table, digest=digest))["piece"]["data"][:2]
    assert (saved.suggested_filename.endswith(".boardroom"), (await saved.path()).read_bytes()[:2]) == (True, begins)
    await press(page, "Menu")
    await says(page, "It was saved to a file before its end. A loss still counts.")


@pytest.mark.slow
async def test_the_log_has_what_came_before_the_page_and_keeps_up(server, visitors):
    wires = await server.table(["me", "open"], game="cubes")
    first, second = sorted(wires, key=lambda wire: wire.snapshot["waiting_on"] != wire.snapshot["you"])
    await first.act({"type": "drop", "pile": "a1"})
    page = await visitors.take_over(server, first)
    await from_menu(page, "Log")
    log = page.get_by_role("dialog").locator(".log-line")
    await expect(log.last).to_contain_text("a1")
    await second.act({"type": "drop", "pile": "b2"})
    await expect(log.last).to_contain_text("b2")
    await expect(log.filter(has_text="a1")).to_have_count(1)
    await expect(page.locator("dialog [aria-live]")).to_contain_text("b2")
    assert await serious_faults(page) == []


@pytest.mark.slow
async def test_f13_a_vote_is_answered_and_a_seat_taken_back(server, visitors):
    wires = await server.table(["me", "open"], game="cubes")
    slow, other = sorted(wires, key=lambda wire: wire.snapshot["waiting_on"] != wire.snapshot["you"])
    page, seat = await visitors.take_over(server, slow), slow.snapshot["seat"]
    await expect(page).to_have_title("● Your move · Cubes")
    await server.skip(30)
    await other.ok("hand_over", table=other.table, seat=seat)
    await expect(page).to_have_title("● Are you there? · Cubes")
    await says(page, "Are you still there?")
    assert await serious_faults(page) == []
    await server.skip(120)
    await other.until(lambda now: now["seats"][seat].get("stand_in") == "vote")
    await press(page, "Take my seat back")
    await other.until(lambda now: not now["seats"][seat].get("stand_in"))


@pytest.mark.slow
async def test_a_watcher_asks_for_a_seat_gets_it_and_is_removed(server, visitors):
    host, _ = await visitors.seated(server, "cubes", ["me", "bot:beginner"])
    guest = await visitors.open(server, host.url.partition("#")[2], stored={"name": "Bob"})
    await press(guest, "Watch")
    await from_menu(guest, "Who is here")
    await press(guest, "Ask for this seat")
    await press(host, "Let them in")
    await from_menu(host, "Who is here")
    await expect(host.get_by_role("dialog", name="At this table")).to_be_visible()
    assert await serious_faults(host) == []
    await press(host, "Remove Bob")
    await says(host, "A bot takes their seat for good.")
    await press(host, "Remove")
    await says(guest, "has removed you from the table.")


@pytest.mark.slow
async def test_the_end_shows_the_rating_and_a_rematch_starts_by_itself(server, visitors):
    page, (guest,) = await visitors.seated(server, "cubes", ["me", "open"])
    await expect(page.get_by_role("button", name="Menu")).to_be_visible()
    await guest.act({"type": "resign"})
    await says(page, "Your rating: 1")
    await press(page, "Rematch")
    table = (await guest.until(lambda now: now.get("rematch")))["rematch"]["table"]
    await guest.ok("join", table=table)
    await guest.ok("add_entropy", table=table, entropy="00")
    await guest.until(lambda now: now["table"] == table and now["status"] == "playing")
    assert page.url.endswith(f"#{table}")


async def test_words_follow_the_plural_rule_that_the_server_hands_over(server, visitors):
    rule = gettext.c2py("n%10==1 && n%100!=11 ? 0 : n%10>=2 && n%10<=4 && (n%100<10 || n%100>=20) ? 1 : 2")
    words = {"army": {"forms": ["0", "1", "2"]}}
    russian = {"locales": ["ru"], "plural_forms": [*map(rule, range(200))], "translations": words}
    page = await visitors.blank()
    await page.route("**/messages.json", lambda route: route.fulfill(json={"locale": "ru", "messages": {}} | russian))
    await page.goto(f"http://127.0.0.1:{server.port}/")
    await says(page, "Your name")
    counts = [0, 1, 2, 5, 11, 21, 112, 201, 211, 1000, 1024]
    forms = await page.evaluate(
        """async counts => {
            const {ngettext} = await import(document.querySelector("[href$='words.js']").href);
            return counts.map(count => ngettext("army", "armies", count));
        }""",
        counts,
    )
    assert forms == [str(rule(count)) for count in counts]


@pytest.mark.slow
async def test_the_log_merges_a_run_of_lines(server, visitors):
    wires = await server.table(["me", "open"])
    up = next(wire for wire in wires if wire.snapshot["waiting_on"] == wire.snapshot["you"])
    country = up.snapshot["view"]["owners"].index(up.snapshot["seat"])
    for _ in range(3):
        await up.act({"type": "place", "country": country, "armies": 1})
    page = await visitors.take_over(server, up)
    await from_menu(page, "Log")
    await expect(page.get_by_role("dialog").get_by_text("placed")).to_contain_text(["placed 3 on"])
