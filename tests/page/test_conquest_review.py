"""The graph and the sentence on the page's end screen."""

from playwright.async_api import expect

from boardroom_server.bots.conquest import bot

OPTIONS = {"rules": "classic", "map": "spice-islands", "deal": "auto", "round_limit": 3}


async def test_the_end_screen_draws_the_chances_and_sums_the_game_up(visitors, server):
    bot.prepare(["master"])
    (wire,) = await server.table(["me", "bot:beginner", "bot:advanced"], options=OPTIONS)
    await wire.play_to_the_end()
    page = await visitors.take_over(server, wire)
    winners = wire.snapshot["winners"]
    result = "You lost" if 0 not in winners else "You won" if winners == [0] else "You shared a draw"
    await expect(page.locator(".cq-summary")).to_contain_text(result, timeout=60_000)
    await expect(page.locator(".cq-review polyline")).to_have_count(3)
    await expect(page.locator(".cq-review figcaption")).to_contain_text("Chance to win in round 1")
    drawing = page.locator(".cq-review [role=img] > svg")
    await drawing.click(position={"x": (await drawing.bounding_box())["width"] - 3, "y": 20})
    await expect(page.locator(".cq-review figcaption")).to_contain_text("Chance to win in round 3")
    first_words = await page.evaluate("performance.getEntriesByType('resource').map((each) => each.name)")
    url = next(name for name in first_words if name.endswith("/messages.json"))
    assert "conquest_review" not in await (await page.request.get(url)).text()


async def test_a_review_whose_words_do_not_arrive_says_so(visitors, server):
    bot.prepare(["master"])
    (wire,) = await server.table(["me", "bot:beginner"], options=OPTIONS)
    await wire.play_to_the_end()
    page = await visitors.take_over(server, wire)
    await expect(page.locator(".cq-review figcaption")).to_be_attached(timeout=60_000)
    await page.route("**/messages-conquest_review.json", lambda route: route.abort())
    await page.reload()
    await expect(page.locator(".cq-review")).to_contain_text("The review could not be loaded.")
