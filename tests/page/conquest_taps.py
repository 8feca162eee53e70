"""Plays Conquest on the page as a person would: by what the screen shows, with a finger or else the mouse."""

import re

from playwright.async_api import expect

_AT_REST = """async () => {
    const isBusy = () => !document.querySelector(".conquest[data-seq]")
        || document.querySelector(".is-sending, .is-settling, .cq-viewport[data-moving]");
    do await new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done))); while (isBusy());
}"""
_WITHIN_REACH = """selector => [...document.querySelectorAll(selector)].flatMap(each => {
    const {x, y, width, height} = each.getBoundingClientRect();
    const at = [x + width / 2, y + height / 2];
    const found = {at, name: each.ariaLabel, country: Number(each.dataset.country), armies: parseInt(each.textContent)};
    return each.contains(document.elementFromPoint(...at)) ? [found] : [];
})"""
_TAPS_SINCE_A_MOVE = """() => {
    const {seq} = document.querySelector(".conquest").dataset;
    window.tapsSince = {[seq]: (window.tapsSince?.[seq] ?? 0) + 1};
    return window.tapsSince[seq];
}"""
_WAYS_ON = '.cq-sheet :is([data-key="for-me"], [data-key="end-turn"], [data-key="blitz"]):enabled:visible'
LEGAL = ".cq-tokens .is-legal:not(.is-chosen)"


async def at_rest(page):
    """Waits until the server has answered and the camera has arrived. Returns which panel the sheet shows."""
    await page.wait_for_selector(".conquest[data-seq]")
    await page.evaluate(_AT_REST)
    return await page.locator(".cq-sheet").get_attribute("data-panel")


async def within_reach(page, selector=LEGAL):
    """Those that are on the screen with nothing over them."""
    return await page.evaluate(_WITHIN_REACH, selector)


async def tap_at(page, at):
    has_touch = await page.evaluate("navigator.maxTouchPoints > 0")
    await (page.touchscreen.tap if has_touch else page.mouse.click)(*at)
    return await at_rest(page)


async def tap(page, locator):
    has_touch = await page.evaluate("navigator.maxTouchPoints > 0")
    await (locator.tap if has_touch else locator.click)()
    return await at_rest(page)


def control(page, key):
    return page.locator(f'.cq-sheet [data-key="{key}"]')


async def press(page, key):
    return await tap(page, control(page, key))


async def can_press(page, key):
    return await page.locator(f'.cq-sheet [data-key="{key}"]:enabled').count() > 0


async def play_one_step(page):
    """Returns the panel that it met. At "waiting" and "end" there is nothing to do."""
    panel = await at_rest(page)
    lift = page.locator('[data-key="lift"]:visible')
    if await lift.count():
        await tap(page, lift)
    elif await _goes_in_circles(page, panel):
        await tap(page, page.locator(_WAYS_ON).first)
    elif panel in _STEPS:
        await _STEPS[panel](page)
    else:
        await page.wait_for_timeout(50)
    return panel


async def play_until(page, *panels, most_steps=600):
    """Returns the panels that it met on the way."""
    met = set()
    for _ in range(most_steps):
        if await at_rest(page) in panels:
            return met
        met.add(await play_one_step(page))
    raise AssertionError(f"The sheet never showed {panels}, only {met}.")


async def _goes_in_circles(page, panel):
    """We tap only what is in sight, and on a small screen that can lead from country to country without a move."""
    is_free_to_go_on = panel in _STEPS and await page.locator(_WAYS_ON).count() > 0
    return is_free_to_go_on and await page.evaluate(_TAPS_SINCE_A_MOVE) > 8


async def _tap_strongest(page, otherwise):
    tokens = await within_reach(page)
    if not tokens:
        return await press(page, otherwise)
    return await tap_at(page, max(tokens, key=lambda token: token["armies"])["at"])


async def _draft(page):
    if await page.locator(".cq-tokens .is-own").count() and await can_press(page, "rest"):
        await press(page, "rest")
    else:
        await _tap_strongest(page, "for-me")


async def _capital(page):
    await (press(page, "capital") if await can_press(page, "capital") else _tap_strongest(page, "for-me"))


async def _trade(page):
    await press(page, "cards")
    await tap(page, page.locator('dialog [data-key="trade"]'))
    await expect(page.locator("dialog")).to_have_count(0)


async def _place(page):
    if await control(page, "cards").is_visible():
        return await _trade(page)
    for key in ("done", "rest", "all"):
        if await can_press(page, key):
            return await press(page, key)
    return await _tap_strongest(page, "for-me")


async def _turn(page):
    if not await page.locator(".cq-tokens .is-chosen").count():
        return await _tap_strongest(page, "end-turn")
    targets = await within_reach(page) or await within_reach(page, ".cq-chip")
    if not targets:
        return await press(page, "end-turn")
    return await tap_at(page, min(targets, key=lambda token: token["armies"])["at"])


async def _attack(page):
    odds = int(re.search(r"\d+", await page.locator(".cq-odds b").inner_text())[0])
    await press(page, "blitz" if odds > 50 and await can_press(page, "blitz") else "step")


async def _vote(page):
    """An early vote is left for later, as the panel may be gone before the finger lands."""
    if await page.locator(".cq-sheet.is-asking").count() and await can_press(page, "go-on"):
        await press(page, "go-on")


_STEPS = {
    "draft": _draft,
    "capital": _capital,
    "trade": _trade,
    "place": _place,
    "vote": _vote,
    "turn": _turn,
    "attack": _attack,
    "defend": lambda page: tap(page, page.locator(".cq-sheet .main")),
    "occupy": lambda page: press(page, "finish"),
    "move": lambda page: _tap_strongest(page, "end-turn"),
    "march": lambda page: press(page, "finish"),
}
