"""The page's check of the dice."""

import json

import pytest
from playwright.async_api import expect

from tests.page.browser import join
from tests.page.conquest_taps import at_rest

OPTIONS = {"rules": "classic", "deal": "auto", "goal": "missions", "round_limit": 4}


async def finished_game(server, **options):
    (wire,) = await server.table(["me", "bot:beginner", "bot:beginner"], options=OPTIONS | options)
    await wire.play_to_the_end()
    return wire


def first_event(answer, kind):
    records = answer.get("history", {}).get("records", [])
    return next((event for record in records for event in record["events"] if event["type"] == kind), None)


def change_a_die(answer):
    if roll := first_event(answer, "rolled"):
        roll["attack"][0] = roll["attack"][0] % 6 + 1


def change_a_card(answer):
    if drawn := first_event(answer, "card_drawn"):
        drawn["card"]["id"] += 1


def change_the_deal(answer):
    if dealt := first_event(answer, "dealt"):
        dealt["owners"].reverse()


def change_a_neutral(answer):
    if drawn := first_event(answer, "neutrals_drawn"):
        drawn["countries"] = sorted([*drawn["countries"][1:], min(set(range(42)) - set(drawn["countries"]))])


def change_the_seed(answer):
    if answer.get("chance", {}).get("seed"):
        answer["chance"]["seed"] = "00" * 32


async def reload_with_changed_answers(page, change):
    def relay(socket):
        def pass_on(text):
            change(answer := json.loads(text))
            socket.send(json.dumps(answer))

        socket.connect_to_server().on_message(pass_on)

    await page.route_web_socket(lambda url: True, relay)
    await page.reload()


@pytest.mark.slow
async def test_honest_draws_pass_and_each_changed_one_fails(visitors, server):
    page = await visitors.take_over(server, await finished_game(server, neutrals=3, closed=2))
    verdict = page.locator(".cq-verdict")
    await expect(verdict).to_contain_text("rolls follow from the seed. But this device did not see the game")
    for change, cause in (
        (change_a_die, "A roll is not"),
        (change_a_card, "A card is not"),
        (change_the_deal, "The deal is not"),
        (change_a_neutral, "The neutral countries are not"),
        (change_the_seed, "The seed is not"),
    ):
        await reload_with_changed_answers(page, change)
        await expect(verdict).to_contain_text(f"The dice fail the check. {cause}")


@pytest.mark.slow
async def test_a_roll_that_was_shown_otherwise_fails(visitors, server):
    def show_other_dice(answer):
        for event in answer.get("events", []):
            if event["type"] == "rolled":
                event["attack"][0] = event["attack"][0] % 6 + 1

    player, watcher = (await server.table(["me", "bot:beginner"], options=OPTIONS))[0], await server.player("Wim")
    await watcher.ok("join", table=player.table)
    await watcher.until()
    page = await visitors.take_over(server, watcher)
    await page.get_by_role("button", name="Watch", exact=True).tap()
    await at_rest(page)
    await reload_with_changed_answers(page, show_other_dice)
    await at_rest(page)
    await player.play_to_the_end()
    await expect(page.locator(".cq-verdict")).to_contain_text("The game's record differs from what you were shown.")


@pytest.mark.slow
async def test_on_plain_http_it_says_that_it_has_not_checked_and_offers_the_file(visitors, server):
    page = await visitors.take_over(server, await finished_game(server))
    await page.add_init_script("delete Crypto.prototype.subtle")
    await page.reload()
    await expect(page.locator(".cq-verdict")).to_contain_text("The dice have not been checked")
    await expect(page.locator(".cq-verdict").get_by_role("button", name="Save to a file")).to_be_visible()


@pytest.mark.slow
async def test_a_players_own_bytes_make_the_dice_fair_and_are_missed_if_left_out(visitors, server):
    def leave_the_bytes_out(answer):
        if "chance" in answer:
            answer["chance"]["entropy"] = []

    host = await server.player()
    await host.ok("create", game="conquest", seats=["me", "open"], options=OPTIONS)
    await host.until()
    page = await visitors.open(server, host.table)
    await join(page)
    await host.until(lambda now: now["chance"]["entropy"])
    await host.ok("start", table=host.table)
    await at_rest(page)
    await host.act({"type": "resign"})
    await expect(page.locator(".cq-verdict")).to_contain_text("It was fixed before you added your own random bytes.")
    await reload_with_changed_answers(page, leave_the_bytes_out)
    await expect(page.locator(".cq-verdict")).to_contain_text("yours left out")
