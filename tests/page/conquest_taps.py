"""Plays Conquest on the page as a person would: by what the screen shows, with a finger or else the mouse."""

import re
import time
from dataclasses import dataclass, field
from weakref import WeakKeyDictionary

from playwright.async_api import expect

from tests.support.conquest import C

# In sight of a test's own limit, so that whatever hangs is named.
_MOST_SECONDS_BUSY = 30
# However the dice fall, a turn then takes a bounded number of taps.
_ATTACKS_A_TURN = 3
_AT_REST = """async seconds => {
    const busy = () => document.querySelector(".is-sending, .is-settling, .cq-viewport[data-moving]");
    const frames = () => new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)));
    let timer;
    const late = new Promise(done => timer = setTimeout(done, 1000 * seconds, true));
    do {
        const isLate = await Promise.race([late, frames()]) === true;
        if (isLate) throw Error(`Never at rest: ${busy()?.className ?? "no frame is drawn"}`);
    } while (busy());
    clearTimeout(timer);
    return document.querySelector(".cq-sheet").dataset.panel;
}"""
_WITHIN_REACH = """selector => [...document.querySelectorAll(selector)].flatMap(each => {
    const {x, y, width, height} = each.getBoundingClientRect();
    const at = [x + width / 2, y + height / 2];
    const found = {at, name: each.ariaLabel, country: Number(each.dataset.country), armies: parseInt(each.textContent)};
    return each.contains(document.elementFromPoint(...at)) ? [found] : [];
})"""
_SIGHT = """() => [
    document.querySelector(".conquest").dataset.seq,
    document.querySelector(".cq-sheet").innerText,
    document.querySelector(".cq-map-sheet").style.cssText,
    ...[...document.querySelectorAll(".cq-tokens .is-chosen, .toast")].map(each => each.ariaLabel ?? each.textContent),
].join(" | ")"""
LEGAL = ".cq-tokens .is-legal:not(.is-chosen)"


@dataclass
class _Memory:
    sights: set[str] = field(default_factory=set)
    attacks: int = 0
    idle_sight: str = ""
    idle_since: float = 0.0


_MEMORIES = WeakKeyDictionary()


def _memory(page):
    return _MEMORIES.setdefault(page, _Memory())


async def at_rest(page):
    """Waits until the server has answered and the camera has arrived. Returns which panel the sheet shows."""
    await page.wait_for_selector(".conquest[data-seq]")
    return await page.evaluate(_AT_REST, _MOST_SECONDS_BUSY)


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


def token(page, name):
    """On the world."""
    return page.locator(f'.cq-tokens [data-country="{C[name]}"]')


async def middle_of(locator):
    box = await locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def control(page, key):
    return page.locator(f'.cq-sheet [data-key="{key}"]')


async def press(page, key):
    """It agrees to go without a card, if it is asked."""
    panel = await tap(page, control(page, key))
    question = page.get_by_role("dialog", name="Go without a card?")
    if key in ("end-turn", "finish") and await question.count():
        await tap(page, question.locator(".main"))
        await expect(question).to_have_count(0)
        return await at_rest(page)
    return panel


async def can_press(page, key):
    return await page.locator(f'.cq-sheet [data-key="{key}"]:enabled').count() > 0


async def play_one_step(page):
    """Returns the panel that it met. At "waiting" and "end" there is nothing to do.

    It fails if the page has ignored a tap, if the taps lead in a circle, or if the game stands still.
    """
    panel, memory = await at_rest(page), _memory(page)
    sight = await page.evaluate(_SIGHT)
    if panel not in ("turn", "attack", "assault", "occupy"):
        memory.attacks = 0
    lift = page.locator('[data-key="lift"]:visible')
    if await lift.count():
        await tap(page, lift)
    elif panel in _STEPS and (panel != "vote" or await _is_asked_to_vote(page)):
        assert sight not in memory.sights, f"The last taps have changed nothing: {sight}"
        memory.sights.add(sight)
        await _STEPS[panel](page)
    else:
        if sight != memory.idle_sight:
            memory.idle_sight, memory.idle_since = sight, time.monotonic()
        assert time.monotonic() - memory.idle_since < _MOST_SECONDS_BUSY, f"The game stands still: {sight}"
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


async def _tap_strongest(page, otherwise):
    tokens = await within_reach(page)
    if not tokens:
        return await press(page, otherwise)
    return await tap_at(page, max(tokens, key=lambda each: each["armies"])["at"])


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
    if _memory(page).attacks >= _ATTACKS_A_TURN:
        return await press(page, "step" if await can_press(page, "step") else "end-turn")
    if not await page.locator(".cq-tokens .is-chosen").count():
        return await _tap_strongest(page, "end-turn")
    targets = await within_reach(page) or await within_reach(page, ".cq-chip")
    if not targets:
        return await press(page, "end-turn")
    _memory(page).attacks += 1
    return await tap_at(page, min(targets, key=lambda each: each["armies"])["at"])


async def _attack(page):
    odds = int(re.search(r"\d+", await page.locator(".cq-odds b").inner_text())[0])
    await press(page, "blitz" if odds > 50 and await can_press(page, "blitz") else "step")


async def _assault(page):
    await press(page, "send" if await page.locator(".cq-detail .good").count() else "step")


async def _move(page):
    """Where moves are unlimited, one is enough."""
    has_moved = not await can_press(page, "step")
    await (press(page, "end-turn") if has_moved else _tap_strongest(page, "end-turn"))


async def _is_asked_to_vote(page):
    """An early vote is left for later, as the panel may be gone before the finger lands."""
    return await page.locator(".cq-sheet.is-asking").count() and await can_press(page, "go-on")


_STEPS = {
    "draft": _draft,
    "capital": _capital,
    "trade": _trade,
    "place": _place,
    "vote": lambda page: press(page, "go-on"),
    "turn": _turn,
    "attack": _attack,
    "assault": _assault,
    # Or else a bot that rolls singly would decide how many taps a game takes.
    "defend": lambda page: press(page, "always"),
    "occupy": lambda page: press(page, "finish"),
    "move": _move,
    "march": lambda page: press(page, "finish"),
}
